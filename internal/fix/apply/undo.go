package apply

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/duration"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/edit"
	"culprit/internal/fix"
	"culprit/internal/fix/journal"
	"culprit/internal/fix/plan"
	"culprit/internal/fix/review"
	"culprit/internal/text/plain"
)

// undoing is the Token of an undo's preview.
type undoing struct {
	id string
	// stuck deletes the failing pods that would hold up the restored template.
	stuck []journal.Step
}

// forgotten is the age from which the newest change is unlikely to be the one that a bare undo means.
const forgotten = 24 * time.Hour

func standing(entry *journal.Entry) bool {
	return entry.State == fix.Applied || entry.State == fix.HalfMade
}

func (f *Fixer) find(j *journal.Journal, id string) (*journal.Entry, error) {
	if id != "" {
		return j.Load(id)
	}
	entries, err := j.List(f.Cluster.ID)
	if err != nil { // the newest may be the one that cannot be read
		return nil, fmt.Errorf("%w; give the id of the change to undo", err)
	}
	namespace := f.Cluster.Namespace()
	at := slices.IndexFunc(entries, func(entry *journal.Entry) bool { return standing(entry) && entry.In(namespace) })
	if at < 0 && namespace != "" {
		return nil, fmt.Errorf("there is no change to undo in namespace %s on %s", namespace, f.Cluster.Name)
	} else if at < 0 {
		return nil, fmt.Errorf("there is no change to undo on %s", f.Cluster.Name)
	}
	return entries[at], nil
}

// PreviewUndo implements fix.Fixer.
func (f *Fixer) PreviewUndo(ctx context.Context, id string) (*fix.Preview, error) {
	c, err := f.connect()
	if err != nil {
		return nil, err
	}
	entry, err := f.find(c.journal, id)
	if err != nil {
		return nil, err
	}
	preview, changes, err := f.checkUndo(ctx, c, entry)
	if err != nil || preview.Refusal != "" {
		return preview, err
	}
	token := &undoing{id: entry.ID}
	pods := c.readPods(ctx, entry)
	for _, step := range stuckPods(pods, entry) {
		if c.lacks(ctx, step, string(plan.Delete)) != "" {
			preview.Warnings = append(preview.Warnings, plain.Line(fmt.Sprintf("%s stays broken until someone deletes it, which you may not.", step.Object)))
			continue
		}
		token.stuck, changes = append(token.stuck, step), append(changes, review.Change{Ref: step.Object, Before: pods.Object(step.Object)})
		preview.Steps = append(preview.Steps, fix.StepPreview{Object: step.Object, Says: "Delete the failing pod that the change made, which its controller would keep"})
		preview.Effects = append(preview.Effects, plain.Line(review.PodDeletion(step.Object.Name, true)))
	}
	if id == "" && time.Since(entry.At) > forgotten {
		preview.Warnings = append(preview.Warnings, "No id was given, and this is the newest change that has not been undone. Make sure that it is the one that you mean.")
		preview.TypeToConfirm = entry.ID
	}
	f.reviewUndo(ctx, entry, changes, preview)
	preview.Token = token
	return preview, nil
}

// checkUndo dry-runs each step of an undo, and returns what they change.
func (f *Fixer) checkUndo(ctx context.Context, c *client, entry *journal.Entry) (*fix.Preview, []review.Change, error) {
	preview := &fix.Preview{Title: plain.Line("Undo: " + entry.Title), Risk: diagnose.Disruptive, Reversible: true, Warnings: []string{plain.Line(fmt.Sprintf(
		"Change %s was made %s ago, by %s. %s", entry.ID, duration.HumanDuration(time.Since(entry.At)), entry.Author, undoEffect(entry.Action)))}}
	switch {
	case entry.Cluster != f.Cluster.ID:
		return refused(preview, fmt.Sprintf("It was made on another cluster, through context %s.", entry.Context)), nil, nil
	case !standing(entry):
		return refused(preview, fmt.Sprintf("It is already %s.", entry.State)), nil, nil
	case !entry.Reversible:
		return refused(preview, "It cannot be undone, as was said before it was made. To undo an earlier change, give its id."), nil, nil
	case f.ReadOnly:
		preview.Refusal = readOnly
	}
	var changes []review.Change
	for _, step := range slices.Backward(entry.Steps) {
		shown, live, err := c.previewRevert(ctx, entry, step)
		switch {
		case changedSince(err):
			return refused(preview, fmt.Sprintf("%s: %v since%s, so it is left alone.", step.Object, err, byWhom(live, step, err))), nil, nil
		case err != nil:
			return nil, nil, fmt.Errorf("reading %s: %w", step.Object, err)
		case shown == nil:
			continue
		}
		if step.Action == plan.Create && step.Object.Kind == snapshot.ServiceAccount {
			if user := f.accountUser(ctx, c, entry, step.Object, preview); user.Name != "" {
				return refused(preview, fmt.Sprintf("%s is now used by %s too, so it is left alone.", step.Object, user)), nil, nil
			}
		}
		change := review.Change{Ref: step.Object, Before: live}
		if step.Action == plan.Patch {
			after, _ := restored(live, step) // previewRevert has done the same
			change.After = &unstructured.Unstructured{Object: after}
			if manager := deployedSince(live, step.Edits, entry.At); manager != "" {
				preview.TypeToConfirm = plain.Line(step.Object.Name)
				preview.Warnings = slices.Insert(preview.Warnings, 0, plain.Line(fmt.Sprintf(
					"%s has been deployed again since, by %s, which now sets these fields too. Undo goes against that release.", step.Object, manager)))
			}
		}
		changes = append(changes, change)
		if preview.Steps = append(preview.Steps, *shown); preview.Refusal != "" {
			continue
		}
		if err := c.rehearseRevert(ctx, entry, step, live, preview); answered(err) {
			refused(preview, fmt.Sprintf("The server refuses this in a dry run: %v", err))
		} else if err != nil {
			return nil, nil, f.Cluster.Explain(err)
		}
	}
	return preview, changes, nil
}

// rehearseRevert dry-runs one step. Pods that would be refused are no reason to keep a change, but the user must know.
func (c *client) rehearseRevert(ctx context.Context, entry *journal.Entry, step journal.Step, live *unstructured.Unstructured, preview *fix.Preview) error {
	verb := plan.Patch
	if step.Action == plan.Create {
		verb = plan.Delete
	}
	if preview.Refusal = plain.Line(c.lacks(ctx, step, string(verb))); preview.Refusal != "" {
		return nil
	}
	if step.UID = live.GetUID(); step.Action == plan.Create {
		return c.remove(ctx, step, dryRun)
	}
	_, after, err := c.restore(ctx, entry, step, dryRun)
	if err != nil || !slices.Contains(snapshot.WorkloadKinds, step.Object.Kind) {
		return err
	}
	if err = c.rehearsePod(ctx, after, preview); answered(err) {
		preview.Warnings = slices.Insert(preview.Warnings, 0, plain.Line(fmt.Sprintf("Undo will not bring back the pods of %s: %v", step.Object.Name, err)))
		return nil
	}
	return err
}

// stuckPods are the failing pods that a change made in a StatefulSet that now serves less than before it. The
// controller waits for such a pod to become ready, even once the template has been restored.
func stuckPods(pods *snapshot.Snapshot, entry *journal.Entry) []journal.Step {
	var steps []journal.Step
	now := baselineOf(pods, entry)
	for _, workload := range entry.Objects {
		if workload.Kind != snapshot.StatefulSet || now.serving[workload] >= entry.Before(workload).Pods {
			continue
		}
		for _, pod := range podsOf(pods, workload) {
			if !now.pods[pod.UID] && madeSince(pod, entry) {
				steps = append(steps, journal.Step{Action: plan.Delete, Version: "v1", Resource: "pods", Object: snapshot.RefTo(snapshot.Pod, pod), UID: pod.UID})
			}
		}
	}
	return steps
}

func madeSince(pod *corev1.Pod, entry *journal.Entry) bool {
	return pod.DeletionTimestamp == nil && !pod.CreationTimestamp.Time.Before(entry.At.Truncate(time.Second))
}

// failedSince says how a pod made after a change has failed, which a watch that was cut short has not seen.
func failedSince(pods *snapshot.Snapshot, entry *journal.Entry) string {
	for _, workload := range servers(entry) {
		for _, pod := range podsOf(pods, workload) {
			if failure := podFailure(pod); failure != "" && madeSince(pod, entry) && !serving(pod, pods.Now) {
				return "new pod " + pod.Name + " " + failure
			}
		}
	}
	return ""
}

func byWhom(live *unstructured.Unstructured, step journal.Step, err error) string {
	var manager string
	if conflict, ok := errors.AsType[*edit.Conflict](err); ok && step.Action == plan.Create {
		_, manager = addedByOthers(live)
	} else if ok {
		manager = lastWriter(live, conflict.Path)
	}
	return strings.TrimSuffix(" by "+manager, " by ")
}

// previewRevert returns no step if there is nothing to show.
func (c *client) previewRevert(ctx context.Context, entry *journal.Entry, step journal.Step) (*fix.StepPreview, *unstructured.Unstructured, error) {
	live, err := c.target(ctx, entry, step)
	switch {
	case live == nil || err != nil || step.Action == plan.Nudge:
		return nil, live, err
	case step.Action == plan.Create:
		return &fix.StepPreview{Object: step.Object, Says: "Delete what the change created", Diff: fix.Diff(live.Object, nil)}, live, nil
	}
	restored, err := restored(live, step)
	if err != nil {
		return nil, live, err
	}
	shown := &fix.StepPreview{Object: step.Object, Says: "Restore the fields that were changed", Diff: fix.Diff(live.Object, restored)}
	if shown.Diff == "" && len(edit.Between(live.Object, restored)) == 0 {
		shown.Says = "Its fields are already as they were"
	}
	return shown, live, nil
}

// Undo implements fix.Fixer. The Record is zero if nothing was sent.
func (f *Fixer) Undo(ctx context.Context, preview *fix.Preview) (fix.Record, error) {
	token, ok := preview.Token.(*undoing)
	if !ok || f.ReadOnly || preview.Refusal != "" {
		return fix.Record{}, errors.New("this undo has not been checked")
	}
	c, err := f.connect()
	if err != nil {
		return fix.Record{}, err
	}
	unlock, err := c.journal.Lock(token.id)
	if err != nil {
		return fix.Record{}, err
	}
	defer unlock()
	entry, err := c.journal.Load(token.id)
	if err != nil {
		return fix.Record{}, err
	}
	// Time has passed since the preview, and nothing is reverted unless all of it can be.
	if again, _, err := f.checkUndo(ctx, c, entry); err != nil {
		return fix.Record{}, err
	} else if again.Refusal != "" {
		return fix.Record{}, errors.New(again.Refusal)
	}
	pods := c.readPods(ctx, entry)
	before := baselineOf(pods, entry)
	if failure := failedSince(pods, entry); failure != "" && entry.State == fix.Applied && !entry.Outcome.Failed() {
		entry.Outcome = fix.Outcome{Verdict: fix.StillFailing, Says: plain.Line("still failing when it was undone: " + failure)}
	}
	entry.State, entry.Warnings = fix.HalfMade, nil
	if err := c.journal.Save(entry); err != nil {
		return fix.Record{}, err
	}
	if err := c.revert(context.WithoutCancel(ctx), entry); err != nil {
		return entry.Record, fmt.Errorf("%w. The undo is half made; try again: culprit undo %s", err, entry.ID)
	}
	if len(token.stuck) > 0 {
		c.awaitControllers(ctx, entry.Steps)
	}
	for _, step := range token.stuck {
		if live, err := c.get(ctx, step); err == nil && serving(new(snapshot.View[corev1.Pod](live)), time.Now()) {
			continue // it has come right since the diff
		}
		if err := c.remove(ctx, step, nil); err != nil {
			entry.Warnings = append(entry.Warnings, plain.Line(fmt.Sprintf("%s stays broken until it is deleted: %v", step.Object, err)))
		}
	}
	entry.State, entry.Token = fix.Undone, &written{entry: entry, before: before}
	return entry.Record, c.journal.Save(entry)
}
