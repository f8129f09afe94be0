package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// overcommitted doubts a higher memory limit that its nodes could not honour, so that a node would run out first.
func (r *review) overcommitted(w *workload) {
	pod := r.then.podFrom(w.Ref.Namespace, w.to)
	limit := new(totals(pod).Limits).Memory()
	if limit.Cmp(*new(totals(r.now.podFrom(w.Ref.Namespace, w.from)).Limits).Memory()) <= 0 {
		return
	}
	r.overBudget(w)
	nodes, known := r.then.usable(w, &pod.Spec)
	for _, node := range nodes {
		pressed := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeMemoryPressure && c.Status == corev1.ConditionTrue
		})
		if pressed && slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == node.Name }) {
			r.doubt("Node %s is short of memory already. If %s takes more there, other pods are evicted or killed.", node.Name, w.Ref.Name)
		}
	}
	if known && len(nodes) > 0 && !slices.ContainsFunc(nodes, func(node *corev1.Node) bool {
		size := node.Status.Allocatable.Memory()
		return size.IsZero() || size.Cmp(*limit) > 0
	}) {
		r.doubt("No node of %s has %s of memory. If it grows on, the node runs out first, and other pods are killed or evicted.", w.Ref.Name, limit)
	}
}

// budget matches how much memory a runtime or a datastore is told to use. Node.js counts in megabytes, with no unit.
var budget = regexp.MustCompile(`(?i)(-Xmx|max-old-space-size[= ]|maxmemory[= ]|GOMEMLIMIT=|shared_buffers ?= ?|buffer[_-]pool[_-]size ?= ?)(\d+)([kmg]?)`)

// overBudget finds a program that is set to use more than its new limit. It would be killed again once it has enough to do.
func (r *review) overBudget(w *workload) {
	for i, c := range w.to.Spec.Containers {
		text := r.now.scriptOf(w.Ref.Namespace, &w.to.Spec, &w.to.Spec.Containers[i])
		for _, v := range r.now.variablesOf(w.Ref.Namespace, &c) {
			text += " " + v.Name + "=" + v.Value
		}
		for _, found := range budget.FindAllStringSubmatch(text, -1) {
			unit := map[string]string{"k": "Ki", "m": "Mi", "g": "Gi"}[strings.ToLower(found[3])]
			if strings.HasPrefix(found[1], "max-old") {
				unit = "Mi"
			}
			if amount, err := resource.ParseQuantity(found[2] + unit); err == nil && !c.Resources.Limits.Memory().IsZero() && amount.Cmp(*c.Resources.Limits.Memory()) >= 0 {
				r.Unproven = fmt.Sprintf("container %s is set to use %s (%s), which does not fit its limit of %s, so it may be killed again under load",
					c.Name, &amount, strings.TrimRight(found[1], "= "), c.Resources.Limits.Memory())
				r.lead("This may not be enough: %s.", r.Unproven)
			}
		}
	}
}
