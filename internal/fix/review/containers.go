package review

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

func statusOf(pod *corev1.Pod, container string) (corev1.ContainerStatus, bool) {
	statuses := snapshot.Statuses(pod)
	at := slices.IndexFunc(statuses, func(s corev1.ContainerStatus) bool { return s.Name == container })
	if at < 0 {
		return corev1.ContainerStatus{}, false
	}
	return statuses[at], true
}

// works reports whether a container runs and is not itself failing, whatever the others of its pod do.
func works(pod *corev1.Pod, c *corev1.Container, now time.Time) bool {
	if status, known := statusOf(pod, c.Name); known {
		return status.State.Running != nil && status.Ready && !betweenCrashes(status, now)
	}
	ended := c.RestartPolicy == nil && slices.ContainsFunc(pod.Spec.InitContainers, func(init corev1.Container) bool { return init.Name == c.Name })
	return snapshot.PodReady(pod) && !ended
}

// hasRun reports whether a container's program has started at least once.
func hasRun(pod *corev1.Pod, container string) bool {
	status, known := statusOf(pod, container)
	ran := func(ended *corev1.ContainerStateTerminated) bool { return ended != nil && ended.Reason != "StartError" }
	return status.State.Running != nil || ran(status.State.Terminated) || ran(status.LastTerminationState.Terminated) || !known && snapshot.PodReady(pod)
}

// neverReady holds for a pod whose Ready condition has been false since it started.
func neverReady(pod *corev1.Pod) bool {
	return pod.Status.StartTime != nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionFalse && c.LastTransitionTime.Sub(pod.Status.StartTime.Time) <= time.Second
	})
}

// stillRuns holds for a container that has never crashed, though it may not be ready.
func stillRuns(pod *corev1.Pod, container string) bool {
	status, _ := statusOf(pod, container)
	return status.State.Running != nil && status.RestartCount == 0
}

// wasReady holds for a container that still runs, and whose pod stopped being ready well after it had started.
func wasReady(pod *corev1.Pod, container string) bool {
	status, _ := statusOf(pod, container)
	return status.State.Running != nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionFalse && c.LastTransitionTime.Sub(status.State.Running.StartedAt.Time) > 10*time.Second
	})
}
