package review

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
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

// overcommitted doubts a memory limit that no node could honour, so that the node would run out first.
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

// preempts doubts larger pods of a raised priority, where the pods that they could push off their node are unknown.
func (r *review) preempts(w *workload, unread []string) {
	was, will := totals(r.now.podFrom(w.Ref.Namespace, w.from)).Requests, totals(r.then.podFrom(w.Ref.Namespace, w.to)).Requests
	if slices.Contains(unread, otherPods) && exceeds(will, was) && slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool {
		return ptr.Deref(pod.Spec.Priority, 0) > 0 && ptr.Deref(pod.Spec.PreemptionPolicy, "") != corev1.PreemptNever
	}) {
		r.doubt("The pods of %s have a raised priority. If a node has no room for the larger ones, they evict pods of other namespaces, which were not read.", w.Ref.Name)
	}
}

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
