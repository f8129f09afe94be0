// Package apply is the only code that writes to a cluster: it dry-runs, journals, applies, watches and undoes.
package apply

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/user"
	"time"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/util/retry"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/edit"
	"culprit/internal/fix"
	"culprit/internal/fix/journal"
	"culprit/internal/fix/plan"
	"culprit/internal/source/cluster"
	"culprit/internal/text/plain"
	"culprit/knowledge"
)

const (
	fieldManager = "culprit"
	readOnly     = "culprit was started with --read-only."
)

// busyObject retries a write to an object whose controller keeps updating its status.
var busyObject = wait.Backoff{Steps: 12, Duration: 10 * time.Millisecond, Factor: 1.5, Jitter: 0.5}

// Fixer changes one cluster. It is a fix.Fixer.
type Fixer struct {
	Cluster  *cluster.Cluster
	Base     *knowledge.Base
	ReadOnly bool
	// NoLogs keeps the review from reading the logs of the pods that go.
	NoLogs bool
	// Read reads a namespace afresh, or all if that is empty, and calls consult until it has all that it looks up.
	Read func(ctx context.Context, namespace string, consult func(*snapshot.Reader)) error
	// Observe follows a namespace, or all if that is empty, until ctx ends. A watch has its own view of the cluster,
	// so that it does not depend on where the user is looking.
	Observe func(ctx context.Context, namespace string) Observer
}

// client holds the credentials as they were when one operation began.
type client struct {
	typed   *kubernetes.Clientset
	generic *dynamic.DynamicClient
	// metadata reads a Secret without its values.
	metadata metadata.Interface
	journal  *journal.Journal
}

func (f *Fixer) connect() (*client, error) {
	config, err := f.Cluster.Config()
	if err != nil {
		return nil, err
	}
	config.Timeout = max(config.Timeout, 40*time.Second) // longer than a webhook may take
	c := &client{}
	if c.typed, err = kubernetes.NewForConfig(config); err != nil {
		return nil, err
	}
	if c.generic, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	if c.metadata, err = metadata.NewForConfig(config); err != nil {
		return nil, err
	}
	c.journal, err = journal.Open()
	return c, err
}

// History implements fix.Fixer. Entries that cannot be read are in the error, beside those that can.
func (f *Fixer) History(context.Context) ([]fix.Record, error) {
	records := []fix.Record{}
	j, err := journal.Open()
	if err != nil {
		return records, err
	}
	entries, err := j.List(f.Cluster.ID)
	for _, entry := range entries {
		records = append(records, entry.Record)
	}
	return records, err
}

func (c *client) resource(step journal.Step) dynamic.ResourceInterface {
	return c.generic.Resource(schema.GroupVersionResource{Group: step.Group, Version: step.Version, Resource: step.Resource}).Namespace(step.Object.Namespace)
}

func (c *client) get(ctx context.Context, step journal.Step) (*unstructured.Unstructured, error) {
	return c.resource(step).Get(ctx, step.Object.Name, metav1.GetOptions{})
}

// rewrite sends the difference that change makes to a fresh copy of the object. The server refuses it if the
// object has moved on, and then it starts again. It returns the object before and after.
func (c *client) rewrite(ctx context.Context, step journal.Step, dryRun []string, change func(*unstructured.Unstructured) (edit.Object, error)) (before, after *unstructured.Unstructured, err error) {
	err = retry.RetryOnConflict(busyObject, func() error {
		if before, err = c.get(ctx, step); err != nil {
			return err
		}
		if step.UID != "" && before.GetUID() != step.UID {
			return errReplaced
		}
		wanted, err := change(before.DeepCopy())
		if after = before; err != nil || len(edit.Between(before.Object, wanted)) == 0 {
			return err
		}
		// Without its version in the original, the patch carries it, as a precondition.
		original := before.DeepCopy()
		original.SetResourceVersion("")
		from, _ := json.Marshal(original.Object) // they came from JSON
		to, _ := json.Marshal(wanted)
		patch, err := jsonpatch.CreateMergePatch(from, to)
		if err == nil {
			after, err = c.resource(step).Patch(ctx, step.Object.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: fieldManager, DryRun: dryRun})
		}
		return err
	})
	return before, after, err
}

// release hands back the fields of a write. If that fails the write still stands, so it only leaves a warning.
func (c *client) release(ctx context.Context, entry *journal.Entry, step journal.Step, before *unstructured.Unstructured) {
	if err := c.handBack(ctx, step, before.GetManagedFields()); err != nil {
		entry.Warnings = append(entry.Warnings, plain.Line(fmt.Sprintf(
			"culprit is still the field manager of what it changed in %s (%v). The next server-side apply or Helm 4 upgrade may need --force-conflicts.", step.Object, err)))
	}
}

var errReplaced = errors.New("it has been deleted and made again")

func digest(obj *unstructured.Unstructured) string {
	content := fix.Content(obj.Object)
	delete(content, "metadata") // controllers add labels and annotations, and OpenShift adds these
	delete(content, "secrets")
	delete(content, "imagePullSecrets")
	return edit.Digest(content)
}

func stamp(obj *unstructured.Unstructured, value string) {
	annotations := obj.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	if annotations[fix.Stamp] = value; value == "" {
		delete(annotations, fix.Stamp)
	}
	if len(annotations) == 0 {
		annotations = nil
	}
	obj.SetAnnotations(annotations)
}

func stampOf(record fix.Record) string {
	return fmt.Sprintf("%s by %s at %s", record.ID, record.Author, record.At.UTC().Format(time.RFC3339))
}

// lacks names the right that the user lacks for a step, or is empty. If the server will not say, the dry run does.
func (c *client) lacks(ctx context.Context, step journal.Step, verb string) string {
	asked := &authorizationv1.ResourceAttributes{Namespace: step.Object.Namespace, Verb: verb, Group: step.Group, Resource: step.Resource}
	if verb != string(plan.Create) {
		asked.Name = step.Object.Name
	}
	if step.Resource == "namespaces" {
		asked.Namespace = step.Object.Name
	}
	review, err := c.typed.AuthorizationV1().SelfSubjectAccessReviews().Create(ctx,
		&authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: asked}}, metav1.CreateOptions{})
	if err != nil || review.Status.Allowed {
		return ""
	}
	return fmt.Sprintf("You may not %s %s.", verb, step.Object)
}

func (c *client) author(ctx context.Context) string {
	review, err := c.typed.AuthenticationV1().SelfSubjectReviews().Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err == nil {
		return review.Status.UserInfo.Username
	}
	if local, err := user.Current(); err == nil {
		return local.Username
	}
	return "unknown"
}
