package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/edit"
	"culprit/internal/fix"
	"culprit/internal/fix/journal"
	"culprit/internal/fix/plan"
	"culprit/internal/text/plain"
)

var dryRun = []string{metav1.DryRunAll}

// previewed is the Token of a fix's preview.
type previewed struct {
	entry  journal.Entry
	writes []write
	// oneKey is the plan, if its review found nothing that needs consent.
	oneKey *plan.Plan
	// unproven is the review's reason, if it has one, why ready pods will prove nothing.
	unproven string
}

// write is what one of the entry's steps needs beyond what is journalled.
type write struct {
	plan.Change
	// seen is the content of the target that the diff was made from.
	seen edit.Object
}

// Preview implements fix.Fixer.
func (f *Fixer) Preview(ctx context.Context, incident diagnose.Incident, remedy diagnose.Remedy) (*fix.Preview, error) {
	if remedy.Plan == nil {
		return nil, fmt.Errorf("remedy %s is a list of steps, which culprit does not run", remedy.ID)
	}
	remedy, err := f.lookCloser(ctx, remedy)
	if err != nil {
		return nil, err
	}
	marked := *plan.Of(remedy)
	marked.Changes = adoptable(marked.Changes)
	remedy.Plan = &marked
	preview := fix.Outline(remedy)
	if f.ReadOnly {
		return refused(preview, readOnly), nil
	} else if preview.Refusal != "" {
		return preview, nil
	}
	c, err := f.connect()
	if err != nil {
		return nil, err
	}
	token := &previewed{entry: journal.Entry{Cluster: f.Cluster.ID, Affected: incident.Affected, Record: fix.Record{
		Context: f.Cluster.Name, Incident: incident.ID, Cause: incident.Cause, Remedy: remedy.ID, Title: remedy.Title, Reversible: remedy.Reversible,
		Fingerprint: fix.Fingerprint(remedy), Delay: marked.Verdict.WarmUp,
	}}, unproven: marked.Verdict.Unproven}
	token.entry.Stopped = marked.Verdict.Stopping > 0
	if marked.Verb != "" {
		token.entry.Action, token.entry.Affected = marked.Verb, []snapshot.Ref{marked.Watched}
	}
	if marked.Verb == plan.Set { // a Service or a ConfigMap has no pods of its own to be judged by
		token.entry.Affected = append(slices.DeleteFunc(slices.Clone(incident.Affected), func(ref snapshot.Ref) bool { return ref == marked.Watched }), marked.Watched)
	}
	changes, _ := f.History(ctx) // a damaged entry is no reason to hold up a fix
	if how := fix.FailedBefore(remedy, changes, time.Now()); how != "" {
		preview.Warnings = slices.Insert(preview.Warnings, 0, how)
		preview.TypeToConfirm = cmp.Or(preview.TypeToConfirm, plain.Line(incident.Subject.Name), remedy.ID)
	}
	for i, change := range plan.Of(remedy).Changes {
		step := journal.Step{Action: change.Action, Group: change.Kind.Name.Group(), Version: change.Kind.Version, Resource: change.Kind.Resource, Object: change.Ref, UID: change.Object.GetUID()}
		w, shown := write{Change: change}, &preview.Steps[i]
		lack := c.lacks(ctx, step, strings.Replace(string(change.Action), string(plan.Nudge), string(plan.Patch), 1))
		if lack == "" {
			err = c.rehearse(ctx, &step, &w, shown, preview)
		}
		switch {
		case change.Action == plan.Nudge && (lack != "" || err != nil):
			shown.Unchecked, err = "left out, since it would be refused; the controller retries by itself within 17 minutes", nil
			continue
		case lack != "":
			return refused(preview, lack+" Hand the commands below to someone who may."), nil
		case changedSince(err):
			return refused(preview, fmt.Sprintf("%s is no longer as it was diagnosed: %v. Look again.", change.Ref, err)), nil
		case answered(err):
			return refused(preview, fmt.Sprintf("The server refuses this in a dry run: %v", err)), nil
		case err != nil:
			return nil, f.Cluster.Explain(err)
		}
		token.entry.Steps, token.writes = append(token.entry.Steps, step), append(token.writes, w)
		token.entry.Objects = append(token.entry.Objects, change.Ref)
	}
	if preview.Token = token; !marked.Verdict.NeedsConsent() {
		token.oneKey = &marked
	}
	return preview, nil
}

// answered tells the server's refusal of a request from a failure to reach it or to log in.
func answered(err error) bool {
	_, status := errors.AsType[*apierrors.StatusError](err)
	return status && !apierrors.IsUnauthorized(err)
}

func changedSince(err error) bool {
	_, conflict := errors.AsType[*edit.Conflict](err)
	return conflict || errors.Is(err, errReplaced)
}

func refused(preview *fix.Preview, why string) *fix.Preview {
	preview.Refusal = plain.Line(why)
	return preview
}

// rehearse dry-runs one step, and fills in what the server made of it.
func (c *client) rehearse(ctx context.Context, step *journal.Step, w *write, shown *fix.StepPreview, preview *fix.Preview) error {
	switch {
	case w.Dependent:
		shown.Unchecked = "it depends on an earlier step"
		return nil
	case w.Action == plan.Create:
		_, err := c.resource(*step).Create(ctx, &unstructured.Unstructured{Object: w.Manifest()}, metav1.CreateOptions{FieldManager: fieldManager, DryRun: dryRun})
		return err
	case w.Action == plan.Delete:
		return c.remove(ctx, *step, dryRun)
	}
	before, after, err := c.rewrite(ctx, *step, dryRun, func(obj *unstructured.Unstructured) (edit.Object, error) {
		stamp(obj, "dry run")
		return edit.Apply(obj.Object, w.Edits)
	})
	if err != nil {
		return err
	}
	w.seen, step.Stamp = fix.Content(before.Object), before.GetAnnotations()[fix.Stamp]
	step.Edits, shown.Diff = edit.Between(w.seen, fix.Content(after.Object)), fix.Diff(before.Object, after.Object)
	if w.Action == plan.Patch && len(step.Edits) == 0 {
		return &edit.Conflict{Path: w.Edits[0].Path}
	}
	if w.Action == plan.Patch && slices.Contains(snapshot.WorkloadKinds, w.Ref.Kind) && !shrinks(before, after) {
		return c.rehearsePod(ctx, after, preview)
	}
	return nil
}

// rehearsePod tries a pod made from the new template, since a template's own dry run skips pod admission.
func (c *client) rehearsePod(ctx context.Context, workload *unstructured.Unstructured, preview *fix.Preview) error {
	var template corev1.PodTemplateSpec
	fields, _ := edit.At(workload.Object, plan.TemplatePath(snapshot.KindAt(workload.GetAPIVersion(), workload.GetKind()))).(edit.Object)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &template); err != nil {
		return err
	}
	pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	pod.Name, pod.GenerateName = "", workload.GetName()+"-"
	for _, claim := range snapshot.View[appsv1.StatefulSet](workload).Spec.VolumeClaimTemplates {
		pod.Spec.Volumes = slices.DeleteFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == claim.Name })
		source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}}
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: source})
	}
	admitted, err := c.typed.CoreV1().Pods(workload.GetNamespace()).Create(ctx, pod, metav1.CreateOptions{DryRun: dryRun})
	switch {
	case err == nil:
		if warning := uncheckedSCC(admitted); warning != "" {
			preview.Warnings = append(preview.Warnings, warning)
		}
	case strings.Contains(err.Error(), `cannot create resource "pods"`):
		preview.Warnings = append(preview.Warnings, "You may not create pods, so whether the new ones will be admitted is unchecked.")
	case strings.Contains(err.Error(), "exceeded quota"): // the old pods count against it until they go
		if snapshot.View[appsv1.Deployment](workload).Spec.Strategy.Type != appsv1.RecreateDeploymentStrategyType {
			preview.Warnings = append(preview.Warnings, plain.Line("A new pod does not fit beside the old ones, so the rollout may stall: "+err.Error()))
		}
	default:
		return fmt.Errorf("a pod made from the template would be refused: %w", err)
	}
	return nil
}

// uncheckedSCC warns of a trial pod that OpenShift may have admitted by the user's own SCCs. The controller's pods
// get only those of their ServiceAccount. Recent versions record whose SCC it was, and try the account first.
func uncheckedSCC(pod *corev1.Pod) string {
	scc := pod.Annotations["openshift.io/scc"]
	if scc == "" || pod.Annotations["security.openshift.io/validated-scc-subject-type"] == "serviceaccount" {
		return ""
	}
	return plain.Line(fmt.Sprintf("SCCs are unchecked: the trial pod was admitted under SCC %s, which you may use, but its ServiceAccount %s may not be allowed to.",
		scc, cmp.Or(pod.Spec.ServiceAccountName, "default")))
}

// remove deletes the very object that the step names, if it is still there.
func (c *client) remove(ctx context.Context, step journal.Step, dryRun []string) error {
	background := metav1.DeletePropagationBackground
	err := c.resource(step).Delete(ctx, step.Object.Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &step.UID}, PropagationPolicy: &background, DryRun: dryRun})
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return err
}
