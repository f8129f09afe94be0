package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
)

// Serves reports whether a pod is ready, and not merely between two crashes.
func Serves(pod *corev1.Pod, now time.Time) bool {
	return snapshot.PodReady(pod) && pod.DeletionTimestamp == nil && !slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool {
		return betweenCrashes(s, now)
	})
}

func betweenCrashes(s corev1.ContainerStatus, now time.Time) bool {
	const margin, settled = 10 * time.Second, time.Minute
	last, running := s.LastTerminationState.Terminated, s.State.Running
	if last == nil || running == nil {
		return false
	}
	lasted := last.FinishedAt.Sub(last.StartedAt.Time)
	return lasted < settled && now.Sub(running.StartedAt.Time) < lasted+margin
}

// turnover counts a workload's serving pods, those of them that a rollout replaces, and those that it stops first.
type turnover struct{ serving, replaced, early int }

// servingCount falls back on the workload's status where its pods could not be listed.
func (r *review) servingCount(w *workload) int {
	if len(w.pods) > 0 || r.cluster.Knows(snapshot.Ref{Kind: snapshot.Pod, Namespace: w.Ref.Namespace}) {
		return len(w.serving)
	}
	switch o := w.Before.(type) {
	case *appsv1.Deployment:
		return int(o.Status.ReadyReplicas)
	case *appsv1.StatefulSet:
		return int(o.Status.ReadyReplicas)
	case *appsv1.ReplicaSet:
		return int(o.Status.ReadyReplicas)
	case *appsv1.DaemonSet:
		return int(o.Status.NumberReady)
	}
	return 0
}

func (r *review) turnover(w *workload, plan strategy) turnover {
	t := turnover{serving: r.servingCount(w)}
	if !plan.rolls || len(w.pods) == 0 && same(w.from, w.to) && len(w.revisions) < 2 {
		return t
	}
	t.replaced = t.serving
	for _, pod := range w.serving {
		if slices.Contains(w.current, pod) || !plan.updates(pod) {
			t.replaced--
		}
	}
	t.replaced = min(t.replaced, plan.replicas)
	if t.early = min(t.serving, plan.replicas) - (plan.replicas - plan.unavailable); plan.inPlace {
		t.early = t.replaced
	}
	t.early = max(0, min(t.early, t.replaced))
	return t
}

// replace says how many serving pods go before their successors have shown that they work. Successors that are
// doomed never get ready, so only the pods that stop first are lost. unread lists what could not be checked.
func (r *review) replace(w *workload, plan strategy, t turnover, doomed bool, unread []string) {
	r.joins(w)
	r.Replaced += t.replaced
	if t.replaced > 0 {
		r.raise(diagnose.Disruptive)
	}
	of := count(t.serving, "serving pod") + " of " + w.Ref.Name
	service, proved := r.unprobedService(w), doomed || r.provedBy(w)
	if service != "" && !proved {
		r.WarmUp = max(r.WarmUp, r.warmUp(w, t))
	}
	switch {
	case t.replaced == 0:
	case !proved && service != "" && !r.startsAtOnce(w):
		r.stop(t.replaced, "It replaces %d of the %s. No readiness probe holds the rollout back, so Service %s loses them, and sends requests to new pods that may not have opened their port.",
			t.replaced, of, service)
	case !proved && !gated(w.to, plan) && !w.runsAsBefore(unread):
		r.stop(t.replaced, "It replaces %d of the %s (%s). No readiness probe holds the rollout back, so they stop even if the new pods then crash.",
			t.replaced, of, names(without(w.serving, w.current)))
	case plan.inPlace:
		r.stop(t.early, "It stops %d of the %s in turn, each before its successor starts. What only that pod does is down meanwhile.", t.early, of)
	case t.early > 0:
		r.StopsEarly = true
		r.stop(t.early, "It stops %d of the %s before a new one is ready, as its update strategy says.", t.early, of)
	}
	if t.replaced > 0 {
		r.undisturbed(w)
	}
	if slices.Contains(unread, otherPods) {
		r.note("Only this namespace was read in full, so the room that other namespaces' pods take on the nodes is unchecked.")
	}
	if unread = slices.DeleteFunc(unread, func(what string) bool { return what == otherPods }); len(unread) > 0 {
		r.note("Unchecked, since they could not be read: %s.", strings.Join(slices.Compact(slices.Sorted(slices.Values(unread))), ", "))
	}
}

func names(pods []*corev1.Pod) string {
	var all []string
	for _, pod := range pods {
		all = append(all, pod.Name)
	}
	return cmp.Or(some(all), "which could not be listed")
}

// some lists the first few items.
func some(items []string) string {
	const shown = 4
	if len(items) > shown {
		return strings.Join(items[:shown], ", ") + " and " + strconv.Itoa(len(items)-shown) + " more"
	}
	return strings.Join(items, ", ")
}
