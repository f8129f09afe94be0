package review

import (
	"slices"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"culprit/diagnose/snapshot"
)

// operated doubts the replacing of serving pods behind the back of an operator, which may have an order of its own
// to keep, such as a failover. OLM only passes a template on.
func (r *review) operated(w *workload, turn turnover) {
	if owner := snapshot.Controller(w.After); turn.replaced > 0 && owner.Name != "" && owner.Kind != snapshot.CSV && slices.Contains(serverKinds, w.Ref.Kind) {
		r.doubt("%s %s controls %s. Its serving pods are replaced without that controller's care, and again when it puts the template back.", owner.Kind, owner.Name, w.Ref.Name)
	}
}

// autoscaled doubts a larger request where an autoscaler goes by the share of it that is used.
func (r *review) autoscaled(w *workload, plan strategy, turn turnover) {
	was, will := totals(r.now.podFrom(w.Ref.Namespace, w.from)).Requests, totals(r.then.podFrom(w.Ref.Namespace, w.to)).Requests
	autoscalers, _ := list[*autoscalingv2.HorizontalPodAutoscaler](r.then, snapshot.HPA, w.Ref.Namespace)
	for _, hpa := range autoscalers {
		least := int(ptr.Deref(hpa.Spec.MinReplicas, 1))
		if target := hpa.Spec.ScaleTargetRef; target.Kind != w.Ref.Kind.String() || target.Name != w.Ref.Name || turn.serving <= least {
			continue
		}
		for _, metric := range hpa.Spec.Metrics {
			if m := metric.Resource; m != nil && m.Target.AverageUtilization != nil && new(will[m.Name]).Cmp(was[m.Name]) > 0 {
				r.doubt("Autoscaler %s scales on the share of the %s request that is used. With a larger request it may cut %s from %d pods to %d.", hpa.Name, m.Name, w.Ref.Name, plan.replicas, least)
			}
		}
	}
}

// releasedJobs doubts the start of Jobs that have piled up, or have waited for so long that their work may have been done since.
func (r *review) releasedJobs(namespace string) {
	const stale = 24 * time.Hour
	waiting := map[snapshot.Ref]int{}
	for _, obj := range r.cluster.Objects(snapshot.Job, namespace) {
		job, ok := obj.(*batchv1.Job)
		if !ok || finished(job) || ptr.Deref(job.Spec.Suspend, false) || ptr.Deref(job.Status.Ready, 0) > 0 {
			continue
		}
		if !r.freed(r.describe(Change{snapshot.RefTo(snapshot.Job, job), job, job})) {
			continue
		}
		cron := snapshot.Controller(job)
		for _, marked := range []snapshot.Object{job, r.cluster.Object(cron)} {
			if marked != nil {
				r.heed(marked.GetName(), marksOf(marked), saysDown)
			}
		}
		switch waiting[cron]++; {
		case cron.Kind == snapshot.CronJob && waiting[cron] > 1:
			r.doubt("Several runs of %s have been waiting, and all start at once. Delete those that must not run first.", cron.Name)
		case !job.CreationTimestamp.IsZero() && r.cluster.Now.Sub(job.CreationTimestamp.Time) > stale:
			r.doubt("Job %s was created %s and has been waiting. It starts now, though its work may no longer be wanted.", job.Name, r.ago(job.CreationTimestamp.Time))
		default:
			r.lead("Job %s has been waiting, and starts now.", job.Name)
		}
	}
}

// preempts doubts larger pods of a raised priority, where the pods that they could push off their node are unknown.
func (r *review) preempts(w *workload, unread []string) {
	was, will := totals(r.now.podFrom(w.Ref.Namespace, w.from)).Requests, totals(r.then.podFrom(w.Ref.Namespace, w.to)).Requests
	if slices.Contains(unread, otherPods) && exceeds(will, was) && slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool {
		return ptr.Deref(pod.Spec.Priority, 0) > 0 && ptr.Deref(pod.Spec.PreemptionPolicy, "") != corev1.PreemptNever
	}) {
		r.doubt("The pods of %s have a raised priority. If a node has no room for the larger ones, they evict pods of other namespaces, which were not read.", w.Ref.Name)
	}
}
