package apply

import (
	"context"
	"regexp"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"culprit/diagnose/snapshot"
	"culprit/internal/fix"
	"culprit/internal/fix/journal"
	"culprit/internal/text/plain"
)

// automaticToken matches the end of the name of a token Secret that older clusters make for every account.
var automaticToken = regexp.MustCompile(`^-token-[bcdfghjklmnpqrstvwxz2456789]{5}$`)

// accountUser names something that has begun to rely on a ServiceAccount which a change created. What cannot be read
// does not close the way back.
func (f *Fixer) accountUser(ctx context.Context, c *client, entry *journal.Entry, account snapshot.Ref, preview *fix.Preview) (user snapshot.Ref) {
	_ = f.Read(ctx, account.Namespace, func(cluster *snapshot.Reader) {
		if user = otherUser(cluster.Snapshot, entry, account); user.Name == "" {
			user = laterBinding(cluster, entry, account)
		}
	})
	if user.Name != "" {
		return user
	}
	// Kubernetes deletes an account's tokens with it, and no new account makes them valid again.
	tokens, err := c.metadata.Resource(corev1.SchemeGroupVersion.WithResource("secrets")).Namespace(account.Namespace).
		List(ctx, metav1.ListOptions{FieldSelector: "type=" + string(corev1.SecretTypeServiceAccountToken)})
	if err != nil {
		preview.Warnings = append(preview.Warnings, plain.Line("Secrets could not be listed. Any token that has been issued for "+account.Name+" is deleted with it."))
		return user
	}
	for _, token := range tokens.Items {
		ref := snapshot.RefTo(snapshot.Secret, &token)
		if token.Annotations[corev1.ServiceAccountNameKey] == account.Name && !slices.Contains(entry.Objects, ref) && !automaticToken.MatchString(strings.TrimPrefix(token.Name, account.Name)) {
			return ref
		}
	}
	return user
}

func laterBinding(cluster *snapshot.Reader, entry *journal.Entry, account snapshot.Ref) snapshot.Ref {
	bindings, _ := snapshot.List[*rbacv1.RoleBinding](cluster, snapshot.RoleBinding, account.Namespace)
	for _, binding := range bindings {
		ref := snapshot.RefTo(snapshot.RoleBinding, binding)
		names := slices.ContainsFunc(binding.Subjects, func(s rbacv1.Subject) bool { return s.Kind == rbacv1.ServiceAccountKind && s.Name == account.Name })
		// culprit's own are undone by their own changes.
		if names && binding.CreationTimestamp.After(entry.At) && snapshot.LastWrite(binding).By != fieldManager {
			return ref
		}
	}
	return snapshot.Ref{}
}

// otherUser names a workload, other than those that a change was for, whose pods run or will run as an account that it created.
func otherUser(snap *snapshot.Snapshot, entry *journal.Entry, account snapshot.Ref) snapshot.Ref {
	for _, kind := range append([]snapshot.GroupKind{snapshot.Pod}, snapshot.WorkloadKinds...) {
		for _, obj := range snap.Objects(kind, account.Namespace) {
			workload := snap.Workload(snapshot.RefTo(kind, obj), obj)
			if spec := specToRun(obj); spec != nil && spec.ServiceAccountName == account.Name && !slices.Contains(concerned(entry), workload) {
				return workload
			}
		}
	}
	return snapshot.Ref{}
}

// specToRun is that of a pod or of a workload's pods. It is nil for one that has ended.
func specToRun(obj snapshot.Object) *corev1.PodSpec {
	if obj.GetDeletionTimestamp() != nil {
		return nil
	}
	switch o := obj.(type) {
	case *corev1.Pod:
		if o.Status.Phase == corev1.PodSucceeded || o.Status.Phase == corev1.PodFailed {
			return nil
		}
		return &o.Spec
	case *batchv1.Job:
		if o.Status.CompletionTime != nil {
			return nil
		}
	}
	if template := snapshot.PodTemplate(obj); template != nil {
		return &template.Spec
	}
	return nil
}
