package review

import (
	"maps"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

// crowded doubts larger or more pods that take the room in a quota which later pods need: a CronJob's next run, the
// surge of the next rollout, or an autoscaler's next step.
func (r *review) crowded(w *workload, before, after strategy) {
	namespace := w.Ref.Namespace
	old, pod := r.now.podFrom(namespace, w.from), r.then.podFrom(namespace, w.to)
	larger := exceeds(totals(pod).Requests, totals(old).Requests) || exceeds(totals(pod).Limits, totals(old).Limits)
	if quotas, _ := r.then.quotasOn(namespace, pod); len(quotas) == 0 || after.replicas <= before.replicas && !larger {
		return
	}
	was, will := r.now.settled(w, old, before.replicas), r.then.settled(w, pod, after.replicas)
	for _, kind := range append(slices.Clone(serverKinds), snapshot.CronJob) {
		for _, obj := range r.cluster.Objects(kind, namespace) {
			ref, template := snapshot.RefTo(kind, obj), snapshot.PodTemplate(obj)
			if template == nil {
				continue
			}
			present := r.now.podFrom(namespace, template)
			next, plan := present, strategyOf(obj)
			if ref == w.Ref {
				next, plan = pod, after
			}
			short := will.shortOf(namespace, next, 1, nil)
			if short == nil || was.shortOf(namespace, present, 1, nil) != nil {
				continue
			}
			switch {
			case ref != w.Ref && plan.replicas > len(podsOf(r.cluster, ref)):
				r.doubt("Quota %s then has too little %s left for the next pod of %s.", short.quota, short.name, ref)
			case !larger || r.returns(w): // the namespace has lived with that much before
			case plan.surges && plan.unavailable == 0 && plan.replicas > 0:
				r.doubt("Quota %s then has too little %s left for the extra pod of a rolling update, so the next deploy of %s would hang.", short.quota, short.name, ref.Name)
			case r.mayGrow(ref, plan):
				r.doubt("Quota %s then has too little %s left for the autoscaler of %s to add a pod.", short.quota, short.name, ref.Name)
			}
		}
	}
}

// settled is a state whose quotas count that many such pods in place of those that the workload has.
func (s state) settled(w *workload, pod *corev1.Pod, replicas int) state {
	settled := state{s.Reader, map[snapshot.Ref]snapshot.Object{}}
	maps.Copy(settled.changed, s.changed)
	quotas, _ := s.quotasOn(w.Ref.Namespace, pod)
	for _, quota := range quotas {
		quota = quota.DeepCopy()
		for name, used := range quota.Status.Used {
			taken, _ := charged(name, totals(pod))
			taken = taken.DeepCopy()
			taken.Mul(int64(replicas))
			used.Add(taken)
			for _, leaving := range w.pods {
				freed, _ := charged(name, totals(leaving))
				used.Sub(freed)
			}
			quota.Status.Used[name] = used
		}
		settled.changed[snapshot.RefTo(snapshot.ResourceQuota, quota)] = quota
	}
	return settled
}

func (r *review) mayGrow(workload snapshot.Ref, plan strategy) bool {
	autoscalers, _ := list[*autoscalingv2.HorizontalPodAutoscaler](r.then, snapshot.HPA, workload.Namespace)
	return slices.ContainsFunc(autoscalers, func(hpa *autoscalingv2.HorizontalPodAutoscaler) bool {
		target := hpa.Spec.ScaleTargetRef
		return target.Kind == workload.Kind.String() && target.Name == workload.Name && int(hpa.Spec.MaxReplicas) > plan.replicas
	})
}
