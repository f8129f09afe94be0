package review

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/rollout"
)

// deselected finds the Services that select a pod by a label which no template gave it, and which its successor lacks.
func (r *review) deselected(w *workload, pod *corev1.Pod, next *corev1.PodTemplateSpec) {
	services, _ := list[*corev1.Service](r.then, snapshot.Service, w.Ref.Namespace)
	services = slices.DeleteFunc(services, func(s *corev1.Service) bool { return !Selects(s, pod.Labels) || Selects(s, w.from.Labels) })
	if len(services) == 0 {
		return
	}
	successor := labels.Merge(next.Labels, nil)
	kept := []string{appsv1.StatefulSetPodNameLabel, appsv1.PodIndexLabel}
	if same(w.templateOf(pod), next) {
		kept = append(kept, appsv1.DefaultDeploymentUniqueLabelKey, appsv1.ControllerRevisionHashLabelKey)
	}
	for _, key := range kept {
		successor[key] = pod.Labels[key]
	}
	for _, service := range services {
		lost := labels.Set(maps.Clone(service.Spec.Selector))
		if maps.DeleteFunc(lost, func(key, value string) bool { return successor[key] == value }); len(lost) > 0 {
			add(&r.Unseen, "Service %s selects pods of %s by %s, which their template lacks. It loses each pod that is replaced, until someone labels a new one.",
				service.Name, w.Ref.Name, lost)
		}
	}
}

// versionLabels change with each release, so a write to an object that has one need not have changed its spec.
var versionLabels = []string{"helm.sh/chart", "chart", "app.kubernetes.io/version", "version"}

// leftBehind finds the Services that were changed with or since the rollout that a rollback takes back, and that send
// traffic to a port of which the earlier revision knows nothing.
func (r *review) leftBehind(w *workload, target, next rollout.Revision) {
	const together = time.Minute
	services, _ := list[*corev1.Service](r.now, snapshot.Service, w.Ref.Namespace)
	for _, service := range services {
		_, meant := r.then.changed[snapshot.RefTo(snapshot.Service, service)]
		write := snapshot.LastWrite(service)
		if meant || !Selects(service, w.to.Labels) || !write.At.After(service.CreationTimestamp.Time) || !write.At.After(target.Created) || write.At.Before(next.Created.Add(-together)) {
			continue
		}
		changed := fmt.Sprintf("Service %s was changed %s%s, with or since the rollout", service.Name, r.ago(write.At), by(write.By))
		for _, port := range service.Spec.Ports {
			switch to := targetOf(port); {
			case to.Type == intstr.String || namesPort(w.to, to.IntVal): // the second diagnosis judges a named port
			case namesPort(w.from, to.IntVal):
				r.doubt("%s. It sends traffic to port %d, which the present template names and revision %d does not. Put its targetPort back too.", changed, to.IntVal, target.Number)
				r.Unproven = fmt.Sprintf("Service %s sends its traffic to port %d, which came with the rollout that was taken back. Check its targetPort", service.Name, to.IntVal)
			case !slices.ContainsFunc(versionLabels, labels.Set(service.Labels).Has):
				r.doubt("%s, and stays as it is. Nothing shows that revision %d listens on its port %d.", changed, target.Number, to.IntVal)
			}
		}
	}
}

// portLeft finds a Service whose port the serving pods have, and their successors give up for another.
func (r *review) portLeft(w *workload) {
	if len(without(w.serving, w.current)) == 0 {
		return
	}
	services, _ := list[*corev1.Service](r.then, snapshot.Service, w.Ref.Namespace)
	for _, service := range services {
		for _, port := range service.Spec.Ports {
			to := targetOf(port) // the second diagnosis judges a named port
			had := slices.ContainsFunc(w.outgoing(), func(running *corev1.PodTemplateSpec) bool { return namesPort(running, to.IntVal) })
			if to.Type == intstr.Int && Selects(service, w.to.Labels) && had && !namesPort(w.to, to.IntVal) {
				add(&r.Unseen, "Service %s sends its traffic to port %d, which the serving pods of %s name and the new ones do not. They may be Ready and get no requests.",
					service.Name, to.IntVal, w.Ref.Name)
			}
		}
	}
}

// namesPort reports whether a template has a port's number among its ports, probes, commands or variables.
func namesPort(template *corev1.PodTemplateSpec, port int32) bool {
	number := intstr.FromInt32(port)
	_, listed := declared(number, template.Spec.Containers...)
	return listed || probed(&corev1.Pod{Spec: template.Spec}, number) ||
		slices.ContainsFunc(template.Spec.Containers, func(c corev1.Container) bool { return configuresPort(&c, port) })
}

// configuresPort reports whether a container's command or variables have a port's number.
func configuresPort(c *corev1.Container, port int32) bool {
	settings := slices.Concat(c.Command, c.Args)
	for _, variable := range c.Env {
		settings = append(settings, variable.Value)
	}
	numbers := strings.FieldsFunc(strings.Join(settings, " "), func(r rune) bool { return r < '0' || r > '9' })
	return slices.Contains(numbers, strconv.Itoa(int(port)))
}

// joins doubts the recovery of a workload that a Service selects along with the one that serves it. Its pods have been
// kept out only by not being ready.
func (r *review) joins(w *workload) {
	if r.basis == Undoing || r.servingCount(w) > 0 {
		return
	}
	services, _ := list[*corev1.Service](r.then, snapshot.Service, w.Ref.Namespace)
	for _, service := range services {
		if !Selects(service, w.to.Labels) || !r.servedByOthers(service, w) {
			continue
		}
		for _, port := range service.Spec.Ports {
			if to := targetOf(port); to.Type == intstr.Int && !namesPort(w.to, to.IntVal) && !snapshot.ForMonitoring(port.Name) {
				r.doubt("Service %s, which other pods serve, also selects %s, which does not name port %d. Once its pods are ready, their share of the requests may fail.",
					service.Name, w.Ref.Name, to.IntVal)
			}
		}
	}
}
