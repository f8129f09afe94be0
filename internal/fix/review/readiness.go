package review

import (
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
	"culprit/internal/text/pattern"
)

const (
	// A start that takes no longer than instantStart is over before a Service has dropped the old pod.
	instantStart = 2 * time.Second
	// untoldStart is allowed to a program whose log does not say how long it takes.
	untoldStart  = time.Minute
	longestStart = 5 * time.Minute
	// convincingSeconds is the least minReadySeconds that shows a program not to crash.
	convincingSeconds = 30
)

var opensPort = pattern.MustCompile(`(?i)\blistening (on|at)\b|\bstarted \w+ in \d|\bready to accept\b|\bserving (https? )?(on|at)\b|\bserver (started|running) (on|at)\b`)

var alwaysPasses = regexp.MustCompile(`^((\S*/)?(ba)?sh -c )?((\S*/)?true|exit 0|:|(\S*/)?echo( \w+)*)$`)

// program is the container that does a pod's work, which by convention comes first. It is nil if there is none.
func program(template *corev1.PodTemplateSpec) *corev1.Container {
	named := snapshot.Container(&template.Spec, template.Annotations["kubectl.kubernetes.io/default-container"])
	if named == nil && len(template.Spec.Containers) > 0 {
		return &template.Spec.Containers[0]
	}
	return named
}

// hasProbe leaves out a probe of a port such as that for metrics, which answers whether or not the program works.
func hasProbe(c *corev1.Container) bool {
	return c != nil && slices.ContainsFunc([]*corev1.Probe{c.ReadinessProbe, c.StartupProbe}, func(probe *corev1.Probe) bool {
		if ProbePort(probe) == nil {
			return probe != nil
		}
		port, _ := declared(*ProbePort(probe), *c)
		return len(c.Ports) < 2 || !snapshot.ForMonitoring(port.Name)
	})
}

// gated reports whether a new pod must show that it works before the rollout goes on. A sidecar's probe does not.
func gated(template *corev1.PodTemplateSpec, plan strategy) bool {
	return plan.minReadySeconds >= convincingSeconds || hasProbe(program(template))
}

// unprobedService names a Service that would send requests to a new container with no probe, or is empty. Such a
// container gets them from its first moment, whatever minReadySeconds says.
func (r *review) unprobedService(w *workload) string {
	services, _ := list[*corev1.Service](r.then, snapshot.Service, w.Ref.Namespace)
	for _, service := range services {
		if !Selects(service, w.to.Labels) {
			continue
		}
		for _, port := range service.Spec.Ports {
			behind := program(w.to)
			for i, c := range w.to.Spec.Containers {
				if _, listed := declared(targetOf(port), c); listed {
					behind = &w.to.Spec.Containers[i]
				}
			}
			if (!hasProbe(behind) || r.readyTooSoon(w, behind)) && !snapshot.ForMonitoring(port.Name) {
				return service.Name
			}
		}
	}
	return ""
}

// readyTooSoon holds for a container whose probe cannot fail, and whose log shows that it takes time to open its port.
func (r *review) readyTooSoon(w *workload, c *corev1.Container) bool {
	probe := c.ReadinessProbe
	if c.StartupProbe != nil || probe.Exec == nil || !alwaysPasses.MatchString(strings.Join(probe.Exec.Command, " ")) {
		return false
	}
	took, _ := r.startTime(w)
	return took > instantStart+time.Duration(probe.InitialDelaySeconds)*time.Second
}

func (r *review) startsAtOnce(w *workload) bool {
	took, told := r.startTime(w)
	return told && took <= instantStart
}

// warmUp is how long new pods with no probe may be Ready before they answer.
func (r *review) warmUp(w *workload, t turnover) time.Duration {
	took, told := r.startTime(w)
	if !told && t.replaced > 0 {
		return untoldStart
	}
	return min(took*3/2, longestStart)
}

// startTime is the longest that a workload's containers took to say that they listen, in the logs that diagnosis has read.
func (r *review) startTime(w *workload) (took time.Duration, told bool) {
	for _, pod := range w.pods {
		for _, status := range pod.Status.ContainerStatuses {
			if meshName.MatchString(status.Name) {
				continue
			}
			ref := snapshot.LogRef{Namespace: pod.Namespace, Pod: pod.Name, Container: status.Name}
			log := r.cluster.Logs[ref].Text
			ref.Previous = true
			for line := range strings.Lines(log + "\n" + r.cluster.Logs[ref].Text) {
				if at, text, stamped := snapshot.CutStamp(line); stamped && opensPort.MatchString(text) && !snapshot.ForMonitoring(text) {
					if start := startBefore(status, at); !start.IsZero() {
						took, told = max(took, at.Sub(start)), true
					}
				}
			}
		}
	}
	return took, told
}

// startBefore is when the run of a container began that wrote a line, or is zero.
func startBefore(status corev1.ContainerStatus, line time.Time) time.Time {
	if running := status.State.Running; running != nil && !running.StartedAt.After(line) {
		return running.StartedAt.Time
	}
	for _, ended := range []*corev1.ContainerStateTerminated{status.State.Terminated, status.LastTerminationState.Terminated} {
		if ended != nil && ended.StartedAt.Unix() > 0 && !ended.StartedAt.After(line) {
			return ended.StartedAt.Time
		}
	}
	return time.Time{}
}
