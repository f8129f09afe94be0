package review

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/edit"
	"culprit/diagnose/snapshot/rollout"
)

// workload is a change to something that makes pods.
type workload struct {
	Change
	// from and to are the pod template before and after.
	from, to *corev1.PodTemplateSpec
	// pods are those that hold a place now. Of them, serving are at work, and current were made from to.
	pods, serving, current []*corev1.Pod
	// revisions are newest first.
	revisions []rollout.Revision
	// overlaps is set if its one pod gets its successor beside it.
	overlaps bool
}

func (r *review) describe(c Change) *workload {
	w := &workload{Change: c, from: snapshot.PodTemplate(c.Before), to: snapshot.PodTemplate(c.After), pods: podsOf(r.cluster, c.Ref)}
	if w.from == nil {
		w.from = &corev1.PodTemplateSpec{}
	}
	w.revisions = rollout.History(r.cluster, c.Ref)
	target, known := w.target()
	for _, pod := range w.pods {
		if Serves(pod, r.cluster.Now) {
			w.serving = append(w.serving, pod)
		}
		if known && target.Made(pod) || len(w.revisions) == 0 && same(w.from, w.to) {
			w.current = append(w.current, pod)
		}
	}
	return w
}

func podsOf(cluster *snapshot.Reader, workload snapshot.Ref) []*corev1.Pod {
	var pods []*corev1.Pod
	cluster.Each(snapshot.Pod, workload.Namespace, func(obj snapshot.Object) {
		if pod, ok := obj.(*corev1.Pod); ok && holdsPlace(pod) && (snapshot.Controller(pod) == workload || cluster.Workload(snapshot.RefTo(snapshot.Pod, pod), pod) == workload) {
			pods = append(pods, pod)
		}
	})
	slices.SortFunc(pods, func(a, b *corev1.Pod) int { return strings.Compare(a.Name, b.Name) })
	return pods
}

func without(pods, others []*corev1.Pod) []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return slices.Contains(others, pod) })
}

func holdsPlace(pod *corev1.Pod) bool {
	return pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
}

func (r *review) workload(c Change) {
	w := r.describe(c)
	if owner := snapshot.Controller(c.After); owner.Name != "" && !same(w.from, w.to) && (c.Ref.Kind == snapshot.ReplicaSet || c.Ref.Kind == snapshot.Pod) {
		r.object("%s is made by %s %s, which would put it back. Make the change there.", c.Ref, owner.Kind, owner.Name)
		return
	}
	before, after := strategyOf(c.Before), strategyOf(c.After)
	r.settings(c)
	if same(w.from, w.to) && before == after {
		return
	}
	if c.Before != nil && same(w.from, w.to) && after.unlocks(before) {
		r.unlock(w)
	}
	if !same(w.from, w.to) {
		r.newTemplate = true
		r.raise(diagnose.Disruptive)
		r.evidence(w)
		r.credentials(w)
		r.literalCredentials(w)
		r.destinations(w)
		r.privileges(w)
		r.storage(w)
		r.newOwner(w)
		r.overcommitted(w)
		r.heldBack(w, after)
		r.relabelled(w)
		r.portLeft(w)
		r.nextDeploy(w)
	} else if after.replicas > before.replicas {
		r.guessed()
	}
	r.warnedOff(w)
	if c.Before != nil && before.replicas == 0 && after.replicas > 0 {
		r.started(w)
		r.emptyStart(w, after)
	}
	if after.replicas < before.replicas {
		r.raise(diagnose.Disruptive)
		r.scaledDown(w, after)
		if serving := r.servingCount(w); serving > after.replicas {
			r.stop(serving-after.replicas, "It stops %d of the %s of %s.", serving-after.replicas, count(serving, "serving pod"), c.Ref.Name)
		}
	}
	r.scaledClaims(w, before, after)
	r.rollOut(w, before, after)
	r.rolledAway(w, before, after)
}

// followed are the fields beside the template that the review has judged, or that no running pod can mind.
var followed = []string{
	"spec.template", "spec.jobTemplate.spec.template", "spec.replicas", "spec.strategy", "spec.updateStrategy", "spec.paused", "spec.minReadySeconds",
	"spec.progressDeadlineSeconds", "spec.revisionHistoryLimit", "spec.backoffLimit", "spec.startingDeadlineSeconds",
}

// settings doubts a change to any other field of a workload, such as suspend.
func (r *review) settings(c Change) {
	if c.Before == nil || c.Ref.Kind == snapshot.Pod {
		return
	}
	for _, e := range edit.Between(body(c.Before), body(c.After)) {
		if under(e.Path, "spec.suspend") && resumes(c) {
			r.raise(diagnose.Disruptive)
			r.undo = "Undo suspends it again, but stops no Job."
			r.doubt("Someone has suspended %s. If it has missed a run since, that may start at once.", c.Ref.Name)
		} else if !under(e.Path, followed...) {
			r.raise(diagnose.Disruptive)
			r.doubt("What %s does to the pods of %s is unchecked.", e.Path, c.Ref.Name)
		}
	}
}

// unlock prepares the judging of a template that was held back, which is a change to the one that the pods have.
func (r *review) unlock(w *workload) {
	if len(w.revisions) == 0 {
		r.doubt("The revisions of %s could not be read, so what it would roll out is unchecked.", w.Ref.Name)
	}
	if w.from = w.outgoing()[0]; !same(w.from, w.to) {
		add(&r.NoWayBack, "Undo holds the rollout of %s back again, but does not roll it back.", w.Ref.Name)
	}
}

// rollOut judges the pods that a workload will make, and what becomes of those that it has.
func (r *review) rollOut(w *workload, before, after strategy) {
	turn := r.turnover(w, after)
	r.Serving += turn.serving
	if after.replicas == 0 || same(w.from, w.to) && after.replicas <= before.replicas && turn.replaced == 0 {
		return
	}
	was, _ := r.now.faults(w, w.from)
	will, unread := r.then.faults(w, w.to)
	for _, fault := range will {
		// A change that mends one of two faults is progress, as long as no pod is given up for it.
		if slices.Contains(was, fault) && len(will) < len(was) && turn.replaced == 0 && r.basis != EarlierRevision {
			r.note("This is not enough for %s: %s.", w.Ref.Name, fault)
		} else {
			r.object("The new pods of %s would not start: %s.", w.Ref.Name, fault)
		}
	}
	unread = append(unread, r.capacity(w, before, after, turn)...)
	r.preempts(w, unread)
	r.replace(w, after, turn, len(will) > 0, unread)
	r.overlaps(w, after, turn)
	r.secondWriter(w, before, after, turn)
	r.autoscaled(w, after, turn)
	r.operated(w, turn)
	r.crowded(w, before, after)
	r.startUp(w, after, turn)
	r.lostByUndo(w)
	if turn.replaced > 0 && len(was) > 0 && !same(w.from, w.to) && r.basis != Undoing {
		add(&r.NoWayBack, "Undo will not bring %s back, since its old pods could not be made again: %s.", w.Ref.Name, was[0])
	}
}

// releasedRollouts judges the rollouts that were stuck for want of something that the changes supply, such as an
// account or quota. They go on at once, and replace the pods that serve.
func (r *review) releasedRollouts(changes []Change) {
	var namespaces []string
	for _, c := range changes {
		switch c.Ref.Kind {
		case snapshot.Namespace:
			namespaces = append(namespaces, c.Ref.Name)
		case snapshot.ServiceAccount, snapshot.Secret, snapshot.ConfigMap, snapshot.PersistentVolumeClaim, snapshot.ResourceQuota, snapshot.LimitRange:
			namespaces = append(namespaces, c.Ref.Namespace)
		}
	}
	slices.Sort(namespaces)
	for _, namespace := range slices.Compact(namespaces) {
		r.releasedJobs(namespace)
		for _, kind := range serverKinds {
			for _, obj := range r.cluster.Objects(kind, namespace) {
				ref := snapshot.RefTo(kind, obj)
				_, changed := r.then.changed[ref]
				if _, _, done := snapshot.RolledOut(obj); !done && !changed && snapshot.PodTemplate(obj) != nil {
					r.release(r.describe(Change{ref, obj, obj}))
				}
			}
		}
	}
}

// freed reports whether the changes supply the last thing that a workload's pods lack.
func (r *review) freed(w *workload) bool {
	was, _ := r.now.faults(w, w.to)
	will, _ := r.then.faults(w, w.to)
	return len(will) == 0 && (len(was) > 0 || r.now.quotaIsFull(w) && !r.then.quotaIsFull(w))
}

func (r *review) release(w *workload) {
	if !r.freed(w) {
		return
	}
	w.from = w.outgoing()[0]
	r.strayAccount(w)
	r.warnedOff(w)
	plan := strategyOf(w.After)
	turn := r.turnover(w, plan)
	r.Serving += turn.serving
	r.replace(w, plan, turn, false, nil)
	r.rolledAway(w, plan, plan)
}

// heldBack objects where a partition keeps the new template from a failing pod, or from all.
func (r *review) heldBack(w *workload, plan strategy) {
	if _, ok := w.After.(*appsv1.StatefulSet); !ok || plan.partition == 0 || len(w.pods) == 0 {
		return
	}
	const lower = "Lower spec.updateStrategy.rollingUpdate.partition, which also updates every pod above it."
	failing := without(w.pods, w.serving)
	if slices.ContainsFunc(failing, plan.updates) { // of the others, those that have the template already do not need it
		failing = without(failing, w.current)
	}
	if held := slices.DeleteFunc(failing, plan.updates); len(held) > 0 {
		r.object("Pod %s is below the partition (%d) of %s, so it comes back from the old revision whatever the template says. %s", held[0].Name, plan.partition, w.Ref, lower)
	} else if plan.partition >= plan.replicas && len(without(w.pods, w.current)) > 0 {
		r.object("The partition (%d) of %s keeps the new template from all its pods. %s", plan.partition, w.Ref, lower)
	}
}
