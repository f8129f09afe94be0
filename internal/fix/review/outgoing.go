package review

import (
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/rollout"
)

// rolledAway judges the pods that a rollout replaces, serving or not.
func (r *review) rolledAway(w *workload, before, after strategy) {
	if !after.rolls || same(w.from, w.to) {
		return
	}
	for _, pod := range without(w.pods, w.current) {
		if pod.DeletionTimestamp != nil || !after.updates(pod) {
			continue
		}
		r.goes(w, pod, w.to)
		// A serving pod of an older revision is there because a rollout is half done, and this finishes it.
		finishes := slices.Contains(w.serving, pod) && !r.returns(w)
		if finishes || !before.rolls || !before.updates(pod) {
			r.staged(w, pod, w.to)
		}
	}
}

// deleted judges a pod that is deleted for its controller to make again.
func (r *review) deleted(pod *corev1.Pod) {
	ref := r.cluster.Workload(snapshot.RefTo(snapshot.Pod, pod), pod)
	before, after := get[snapshot.Object](r.now, ref), get[snapshot.Object](r.then, ref)
	if snapshot.PodTemplate(before) == nil || snapshot.PodTemplate(after) == nil {
		before, after = pod, pod
	}
	w := r.describe(Change{ref, before, after})
	next := w.to
	if set, ok := after.(*appsv1.StatefulSet); ok && !strategyOf(set).updates(pod) {
		next = w.templateOf(pod)
		if at := slices.IndexFunc(w.revisions, func(revision rollout.Revision) bool { return revision.Name == set.Status.CurrentRevision }); at >= 0 {
			next = w.revisions[at].Template
		}
	}
	r.goes(w, pod, next)
	r.interrupted(w, pod)
	if faults, _ := r.then.faults(w, next); len(faults) > 0 && Serves(pod, r.cluster.Now) && before != snapshot.Object(pod) {
		add(&r.NoWayBack, "No pod would take the place of %s: %s.", pod.Name, faults[0])
	}
	// A Deployment's pod comes back from its own ReplicaSet, whatever is staged.
	if ref.Kind == snapshot.StatefulSet || ref.Kind == snapshot.DaemonSet {
		r.staged(w, pod, next)
	}
}

func (w *workload) revisionOf(pod *corev1.Pod) (rollout.Revision, bool) {
	at := slices.IndexFunc(w.revisions, func(revision rollout.Revision) bool { return revision.Made(pod) })
	if at < 0 {
		return rollout.Revision{}, false
	}
	return w.revisions[at], true
}

// templateOf is what a pod was made from. A source keeps too little of a healthy pod's own spec to go by.
func (w *workload) templateOf(pod *corev1.Pod) *corev1.PodTemplateSpec {
	if revision, known := w.revisionOf(pod); known {
		return revision.Template
	}
	return w.from
}

// goes judges what is lost with a pod, whose successor is made from next.
func (r *review) goes(w *workload, pod *corev1.Pod, next *corev1.PodTemplateSpec) {
	spec := &w.templateOf(pod).Spec
	for _, c := range snapshot.Containers(spec) {
		r.staleConfiguration(w, pod, spec, c, next)
		r.drifted(w, pod, c, next)
		if !works(pod, c, r.cluster.Now) || meshName.MatchString(c.Name) || Serves(pod, r.cluster.Now) {
			continue
		}
		if c.Name == program(w.templateOf(pod)).Name && len(snapshot.Statuses(pod)) > 1 && !r.returns(w) {
			r.doubt("Container %s of %s works, though its pod does not serve. It is stopped too, with the work that it is doing and what it holds.", c.Name, w.Ref.Name)
		} else {
			r.lead("Container %s of %s works, though its pod does not serve, and is stopped too.", c.Name, w.Ref.Name)
		}
	}
	byHand := marksOf(pod)
	maps.DeleteFunc(byHand, func(key, value string) bool {
		return w.templateOf(pod).Labels[key] == value || w.templateOf(pod).Annotations[key] == value
	})
	r.heed("pod "+pod.Name, byHand)
	r.deselected(w, pod, next)
	r.lostData(w, pod)
	r.newDefaults(w, pod, next)
}
