package review

import (
	"maps"
	"regexp"
	"slices"

	"culprit/diagnose/snapshot"
)

var (
	// alone matches a setting that says a program runs without others, and shares one that says it can run with them.
	alone  = regexp.MustCompile(`(?i)single[_.-]?(ton|instance|writer|node|replica)`)
	shares = regexp.MustCompile(`(?i)leader[_.-]?elect|(distributed|advisory)[_.-]?lock`)
)

// overlaps doubts a new pod beside the one pod of a program that is set to run alone.
func (r *review) overlaps(w *workload, plan strategy, turn turnover) {
	if plan.replicas != 1 || !plan.surges || turn.replaced == 0 {
		return
	}
	w.overlaps = true
	for _, c := range snapshot.Containers(&w.to.Spec) {
		settings := r.now.settingsOf(w.Ref.Namespace, &w.to.Spec, c)
		for _, name := range slices.Sorted(maps.Keys(settings)) {
			if alone.MatchString(name) && switchedOn.MatchString(settings[name]) || shares.MatchString(name) && switchedOff.MatchString(settings[name]) {
				r.doubt("By its setting %s, %s must run alone. A rolling update runs the new pod beside the old one.", name, w.Ref.Name)
			}
		}
	}
}
