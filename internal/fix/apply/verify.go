package apply

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/edit"
	"culprit/internal/fix"
	"culprit/internal/fix/journal"
	"culprit/internal/fix/plan"
	"culprit/internal/text/plain"
)

// Observer diagnoses the cluster as it is now. The snapshot is nil while its data is stale or incomplete.
type Observer func(ctx context.Context) (diagnose.Result, *snapshot.Snapshot)

// written is the Token of the Record of a change or an undo that has just been made.
type written struct {
	entry  *journal.Entry
	before baseline
	// unproven is as in previewed.
	unproven string
	// writes are those of the entry's steps. An undo has none.
	writes []write
}

// Verify implements fix.Fixer.
func (f *Fixer) Verify(ctx context.Context, change fix.Record, progress func(string)) (fix.Outcome, error) {
	token, ok := change.Token.(*written)
	if !ok {
		return fix.Outcome{}, errors.New("only a change that has just been made can be watched")
	}
	c, err := f.connect()
	if err != nil {
		return fix.Outcome{}, err
	}
	var outcome fix.Outcome
	if token.entry.Action != "" && len(servers(token.entry)) == 0 {
		outcome = c.watchObject(ctx, token.entry, progress)
	} else {
		outcome = f.watch(ctx, c, token, progress)
	}
	if outcome.Verdict == "" {
		return outcome, ctx.Err()
	}
	outcome.Says = plain.Line(outcome.Says)
	unlock, err := c.journal.Lock(change.ID)
	if errors.Is(err, journal.ErrBusy) { // only an undo works on a change that has been applied
		return fix.Outcome{}, fix.ErrUndone
	} else if err != nil {
		return outcome, err
	}
	defer unlock()
	entry, err := c.journal.Load(change.ID)
	switch {
	case err != nil:
		return outcome, err
	case entry.State != change.State:
		return fix.Outcome{}, fix.ErrUndone
	case entry.State == fix.Undone:
		entry.UndoOutcome = outcome
	default:
		entry.Outcome = outcome
		err = c.restorePace(context.WithoutCancel(ctx), entry, token.writes)
	}
	return outcome, errors.Join(err, c.journal.Save(entry))
}

// namespaceOf is the one namespace that shows how a change turns out, or empty if it takes all of them.
func namespaceOf(entry *journal.Entry) string {
	refs := slices.Concat(entry.Affected, servers(entry))
	if len(refs) == 0 {
		refs = entry.Objects
	}
	var names []string
	for _, ref := range refs {
		if ref.Kind == snapshot.Namespace {
			ref.Namespace = ref.Name
		}
		names = append(names, ref.Namespace)
	}
	if names = slices.Compact(names); len(names) == 1 {
		return names[0]
	}
	return ""
}

// shows reports whether a snapshot has the pods of the workloads that a change is judged by.
func shows(snap *snapshot.Snapshot, entry *journal.Entry) bool {
	return snap != nil && !slices.ContainsFunc(servers(entry), func(workload snapshot.Ref) bool {
		return !snap.Knows(snapshot.Ref{Kind: snapshot.Pod, Namespace: workload.Namespace})
	})
}

// watch returns no verdict if ctx is cancelled.
func (f *Fixer) watch(ctx context.Context, c *client, w *written, progress func(string)) (outcome fix.Outcome) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	observe, j := f.Observe(ctx, namespaceOf(w.entry)), newJudge(w.entry, w.before)
	var said string
	var seen *snapshot.Snapshot
	var erring []snapshot.Ref
	blind := "starting to watch the pods"
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		reverted, awaited := c.inspect(ctx, w.entry)
		if reverted != "" {
			outcome = fix.Outcome{Verdict: fix.Reverted, Says: reverted}
			return true, nil
		}
		result, snap := observe(ctx)
		if ctx.Err() != nil {
			return false, nil
		}
		news := blind
		if seen = nil; shows(snap, w.entry) {
			seen, erring, blind = snap, result.LogErrors, "the cluster cannot be read just now; trying again"
			c.measure(ctx, j, snap)
			outcome, news = j.look(result, snap, awaited)
		} else {
			j.interrupt()
		}
		if news != said && news != "" {
			said = news
			progress(plain.Line(news))
		}
		return outcome.Verdict != "", nil
	})
	switch {
	case !errors.Is(err, context.DeadlineExceeded):
	case seen == nil:
		outcome = unproven("the pods could not be read when the wait ended")
	default:
		outcome = j.timedOut()
	}
	if outcome.Verdict == fix.Recovered {
		if why := cmp.Or(w.unproven, stillLogging(erring, w.entry), c.doubt(context.WithoutCancel(ctx), seen, w.entry, w.before)); why != "" {
			return unproven(why)
		}
		if w.entry.Action != "" {
			return done("%s, and nothing is seen to fail there", j.count())
		}
	}
	return outcome
}

// inspect reads the objects of a standing change, and says who has put one back, or else what is awaited of them.
func (c *client) inspect(ctx context.Context, entry *journal.Entry) (reverted, awaited string) {
	for _, step := range entry.Steps {
		if entry.Action == plan.Remove {
			if live, err := c.get(ctx, step); err == nil && live.GetUID() == step.UID {
				awaited = lingering(step.Object, live)
			}
		}
		if entry.State == fix.Undone || step.Action != plan.Create && step.Action != plan.Patch {
			continue
		}
		live, err := c.get(ctx, step)
		switch {
		case apierrors.IsNotFound(err):
			return fmt.Sprintf("reverted by someone who deleted %s", step.Object), ""
		case err != nil:
			awaited = fmt.Sprintf("%s cannot be read", step.Object)
			continue
		case step.Object.Kind == snapshot.Secret && live.Object["data"] == nil:
			awaited = fmt.Sprintf("%s has not been filled", step.Object)
		}
		if at := slices.IndexFunc(step.Edits, func(e edit.Edit) bool { return !e.In(live.Object) }); at >= 0 {
			return revertedBy(live, step.Edits[at].Path, step.Object), ""
		}
	}
	return "", awaited
}

func revertedBy(live *unstructured.Unstructured, path edit.Path, ref snapshot.Ref) string {
	return fmt.Sprintf("reverted by %s, which changed %s of %s", cmp.Or(lastWriter(live, path), "another writer"), path, ref)
}
