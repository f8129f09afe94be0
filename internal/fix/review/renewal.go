package review

import (
	"slices"

	"culprit/diagnose/snapshot"
)

// mostRenewals keeps the requests for a healthy namespace few.
const mostRenewals = 20

// Unrenewable has a sentence for each workload of a namespace that is well only until it needs a new pod.
func Unrenewable(cluster *snapshot.Reader, namespace string) (sentences []string) {
	r := &review{Reviewer: &Reviewer{cluster: cluster}, now: state{Reader: cluster}, then: state{Reader: cluster}}
	checked := 0
	for ref := range r.untouched(namespace) {
		obj := cluster.Object(ref)
		if strategyOf(obj).replicas == 0 {
			continue
		}
		if checked++; checked > mostRenewals {
			break
		}
		w := r.describe(Change{ref, obj, obj})
		missing, _ := r.now.missing(w, &w.to.Spec, snapshot.ConfigMap) // a healthy pod is no reason to fetch a Secret's values
		refusals, _ := r.now.refusals(w, w.to)
		if faults := slices.Compact(slices.Concat(missing, refusals)); len(faults) > 0 {
			add(&sentences, "The next pods of %s %s would not start: %s.", ref.Kind, ref.Name, some(faults))
		}
	}
	return sentences
}
