package session

import (
	"context"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/internal/fix/review"
	"culprit/internal/source"
)

// NextPods gives the notes that go with the all-clear of a whole namespace: which workloads would fail at their next restart.
func NextPods(ctx context.Context, src source.Source, result diagnose.Result, opts diagnose.Options) (notes []string) {
	if opts.Namespace == "" || opts.Only.Name != "" || opts.Selector != "" || len(result.Incidents)+len(result.Settling)+result.Muted > 0 {
		return nil
	}
	Gather(ctx, src, func(cluster *snapshot.Reader) { notes = review.Unrenewable(cluster, opts.Namespace) })
	return notes
}
