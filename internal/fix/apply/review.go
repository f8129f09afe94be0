package apply

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/internal/fix"
	"culprit/internal/fix/journal"
	"culprit/internal/fix/plan"
	"culprit/internal/fix/review"
	"culprit/internal/text/plain"
)

// lookCloser finishes a remedy's review with the questions that wait for the diff.
func (f *Fixer) lookCloser(ctx context.Context, remedy diagnose.Remedy) (diagnose.Remedy, error) {
	change := *plan.Of(remedy)
	if len(change.Verdict.Objections) > 0 {
		return remedy, nil
	}
	for _, namespace := range change.Verdict.CloserIn() {
		known := change.Verdict
		if err := f.Read(ctx, namespace, func(cluster *snapshot.Reader) { change.Verdict = known.Closer(cluster, !f.NoLogs) }); err != nil {
			return remedy, err
		}
	}
	news := slices.DeleteFunc(slices.Concat(change.Verdict.Cautions(), change.Verdict.Leads), func(line string) bool { return slices.Contains(remedy.Warnings, line) })
	remedy.Plan, remedy.Warnings = &change, append(news, remedy.Warnings...)
	if change.Verdict.Risk.Exceeds(remedy.Risk) {
		remedy.Risk = change.Verdict.Risk
	}
	return remedy, nil
}

// reviewAgain refuses a change that was agreed to with one key, and that has become harmful since it was planned.
func (f *Fixer) reviewAgain(ctx context.Context, token *previewed) error {
	namespace := namespaceOf(&token.entry)
	if token.oneKey == nil || namespace == "" { // a whole cluster takes so long to read that it would be as old again
		return nil
	}
	again := *token.oneKey
	if err := f.Read(ctx, namespace, func(cluster *snapshot.Reader) {
		cluster.Sightings, again.Changes = again.Sightings, refreshed(token.oneKey, cluster)
		again.Review(review.New(cluster, f.Base, namespace))
		again.Verdict = again.Verdict.Closer(cluster, !f.NoLogs)
	}); err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	v := again.Verdict
	if harms := slices.Concat(v.Stops, v.Losses, v.Gains, v.Unseen, v.Objections); len(harms) > 0 {
		return fmt.Errorf("nothing was changed, because the cluster has moved on since the diff. %s Look again", strings.Join(harms, " "))
	}
	return nil
}

// refreshed is a plan's changes with their objects as they are now, and without the deletions that will be passed over.
func refreshed(p *plan.Plan, cluster *snapshot.Reader) []plan.Change {
	var changes []plan.Change
	for _, change := range p.Changes {
		live, _ := cluster.Get(change.Ref)
		pod, isPod := live.(*corev1.Pod)
		if change.Action == plan.Delete && (live == nil || live.GetUID() != change.Object.GetUID() || isPod && snapshot.PodReady(pod) && p.Verb != plan.Remove) {
			continue
		}
		if live != nil && change.Action != plan.Create {
			change.Object = live
		}
		changes = append(changes, change)
	}
	return changes
}

// reviewUndo puts the review's findings at the top of an undo's preview.
func (f *Fixer) reviewUndo(ctx context.Context, entry *journal.Entry, changes []review.Change, preview *fix.Preview) {
	var verdict review.Verdict
	namespace := namespaceOf(entry)
	if err := f.Read(ctx, namespace, func(cluster *snapshot.Reader) {
		verdict = review.New(cluster, f.Base, namespace).Review(changes, review.Undoing, review.Aim{Made: entry.At}).Closer(cluster, !f.NoLogs)
	}); err != nil { // the way back must stay open
		preview.Warnings = slices.Insert(preview.Warnings, 0, plain.Line("What this does to the pods is unchecked: "+err.Error()))
		return
	}
	preview.Summary, preview.SparesServing = verdict.Summary(), verdict.SparesServing()
	preview.Warnings = slices.Concat(verdict.Objections, verdict.Leads, verdict.Cautions(), preview.Warnings)
	if len(verdict.Losses)+len(verdict.Gains) > 0 {
		preview.Risk = verdict.Risk
	}
	if undoNeedsConsent(verdict, entry) {
		preview.TypeToConfirm = cmp.Or(preview.TypeToConfirm, plain.Line(changes[0].Ref.Name))
	}
}

// undoNeedsConsent reports whether an undo may leave things worse than they were before the change. To bring back the
// old failure, or the privileges that a fix set out to take away, is what it is asked for.
func undoNeedsConsent(verdict review.Verdict, entry *journal.Entry) bool {
	served := slices.ContainsFunc(entry.Serving, func(before journal.Serving) bool { return before.Pods > 0 })
	// As when the strategy has become Recreate since: the old failure would then take the whole service down.
	stopsAll := verdict.StopsEarly && verdict.Stopping >= verdict.Serving && !entry.Stopped && !entry.Outcome.Failed()
	// Those of a release that was rolled back may never have been in use.
	regains := len(verdict.Gains) > 0 && (entry.Remedy == string(plan.RollBack) || entry.Action == plan.RollBack)
	return len(verdict.Losses)+len(verdict.Unseen) > 0 || regains || served && (stopsAll || verdict.Stopping > 0 && len(verdict.Objections) > 0)
}
