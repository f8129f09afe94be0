package review

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
)

func (r *review) service(c Change) {
	before, after := sides[corev1.Service](c)
	pods, complete := list[*corev1.Pod](r.now, snapshot.Pod, c.Ref.Namespace)
	var was, will []*corev1.Pod
	for _, pod := range pods {
		if Selects(before, pod.Labels) && Serves(pod, r.cluster.Now) {
			was = append(was, pod)
		}
		if Selects(after, pod.Labels) && holdsPlace(pod) {
			will = append(will, pod)
		}
	}
	r.exposure(before, after)
	if maps.Equal(before.Spec.Selector, after.Spec.Selector) && same(before.Spec.Ports, after.Spec.Ports) && before.Spec.ExternalName == after.Spec.ExternalName {
		return
	}
	r.raise(diagnose.Disruptive)
	r.Serving += len(was)
	switch dropped := without(was, will); {
	case !complete:
		r.doubt("Pods could not be read, so which of them Service %s would reach is unchecked.", c.Ref.Name)
	case len(dropped) > 0:
		r.stop(len(dropped), "Service %s stops sending traffic to %s (%s).", c.Ref.Name, count(len(dropped), "serving pod"), names(dropped))
	case before.Spec.ExternalName != after.Spec.ExternalName:
		r.doubt("The clients of Service %s are sent to another host.", c.Ref.Name)
	}
	if !maps.Equal(before.Spec.Selector, after.Spec.Selector) {
		r.newBackends(before, after, without(will, was))
	}
	r.ports(before, after, was, will)
}

// newBackends asks whether the pods that a Service starts to select are somebody else's.
func (r *review) newBackends(before, after *corev1.Service, pods []*corev1.Pod) {
	against := r.doubt
	if r.basis == Spelling {
		against = r.object
		for key, value := range before.Spec.Selector {
			if now, kept := after.Spec.Selector[key]; kept && !slip(value, now) {
				r.object("Only its spelling points to %s=%s, and those may well be other pods than %s=%s. If they were meant, correct the selector in the manifest.", key, now, key, value)
				return
			}
		}
		r.doubt("Only their spelling points to the labels of %s.", names(pods))
	}
	services, _ := list[*corev1.Service](r.now, snapshot.Service, after.Namespace)
	if created := before.Name == ""; created && !slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return pod.Spec.Subdomain != after.Name }) {
		return // they have their names under it
	}
	for _, other := range services {
		headless := other.Spec.ClusterIP == corev1.ClusterIPNone // a StatefulSet's pods have one beside their own
		if other.Name != after.Name && !headless && slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return Selects(other, pod.Labels) }) {
			against("The pods that Service %s would select are those of Service %s.", after.Name, other.Name)
		}
	}
	var workloads []snapshot.Ref
	for _, pod := range pods {
		if ref := r.cluster.Workload(snapshot.RefTo(snapshot.Pod, pod), pod); !slices.Contains(workloads, ref) {
			workloads = append(workloads, ref)
		}
	}
	if len(workloads) > 1 {
		against("Service %s would spread its traffic over %s and %s.", after.Name, workloads[0], workloads[1])
	} else if len(workloads) == 1 && workloads[0].Name != after.Name && r.basis != Spelling {
		r.doubt("Service %s then sends its traffic to %s, and nothing shows that the two belong together.", after.Name, workloads[0])
	}
}

// ports judges each port that goes or is led elsewhere. was are the pods that serve it now, and will those it selects next.
func (r *review) ports(before, after *corev1.Service, was, will []*corev1.Pod) {
	listed := func(pods []*corev1.Pod, port corev1.ServicePort) bool {
		return slices.ContainsFunc(pods, func(pod *corev1.Pod) bool {
			_, found := declared(targetOf(port), pod.Spec.Containers...)
			return found
		})
	}
	counterpart := func(ports []corev1.ServicePort, port corev1.ServicePort) int {
		return slices.IndexFunc(ports, func(p corev1.ServicePort) bool {
			return p.Port == port.Port && cmp.Or(p.Protocol, corev1.ProtocolTCP) == cmp.Or(port.Protocol, corev1.ProtocolTCP)
		})
	}
	for _, port := range before.Spec.Ports {
		at, target := counterpart(after.Spec.Ports, port), targetOf(port)
		switch {
		case len(was) == 0:
		case at < 0:
			r.doubt("Clients that reach Service %s over %s on port %d lose it, with its %s.", after.Name, cmp.Or(port.Protocol, corev1.ProtocolTCP), port.Port, count(len(was), "serving pod"))
		case targetOf(after.Spec.Ports[at]) != target && listed(was, port):
			r.doubt("Service %s stops sending traffic to port %s, which its %s declare.", after.Name, &target, count(len(was), "serving pod"))
		case targetOf(after.Spec.Ports[at]) != target && probed(was[0], target):
			r.doubt("Service %s stops sending traffic to port %s, where its pods answer their probes.", after.Name, &target)
		}
	}
	for _, port := range after.Spec.Ports {
		at, target := counterpart(before.Spec.Ports, port), targetOf(port)
		moved := at >= 0 && targetOf(before.Spec.Ports[at]) != target
		switch {
		case len(will) == 0:
		case listed(will, port):
			if found, _ := declared(target, will[0].Spec.Containers...); moved && snapshot.SidePort(found.Name) && !snapshot.SidePort(port.Name) {
				r.doubt("Port %d is for %s, which is not what the clients of Service %s ask for.", found.ContainerPort, found.Name, after.Name)
			}
			if guard := bypassed(will[0], target); moved && guard != "" {
				r.gain("Service %s then sends its traffic to port %s, past container %s, which may be there to check the callers.", after.Name, &target, guard)
			}
		case moved && len(was) > 0 && !probed(was[0], target):
			r.doubt("No pod of Service %s declares port %s.", after.Name, &target)
		}
	}
}

// gatekeeper matches the sidecars that stand in front of a program.
var gatekeeper = regexp.MustCompile(`(?i)auth|rbac|oidc|sso|tls|tunnel|gatekeeper|waf|(^|[ /])(proxy|envoy|nginx)\b`)

// bypassed names such a sidecar of a pod, if the port is another container's.
func bypassed(pod *corev1.Pod, port intstr.IntOrString) string {
	for _, c := range pod.Spec.Containers {
		if _, own := declared(port, c); !own && gatekeeper.MatchString(c.Name+" "+imageName(&c)) && !meshName.MatchString(c.Name) {
			return c.Name
		}
	}
	return ""
}

func probed(pod *corev1.Pod, port intstr.IntOrString) bool {
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		return slices.ContainsFunc([]*corev1.Probe{c.ReadinessProbe, c.LivenessProbe, c.StartupProbe}, func(probe *corev1.Probe) bool {
			return ProbePort(probe) != nil && *ProbePort(probe) == port
		})
	})
}

func (r *review) exposure(before, after *corev1.Service) {
	outside := after.Spec.Type == corev1.ServiceTypeNodePort || after.Spec.Type == corev1.ServiceTypeLoadBalancer
	ranges := before.Spec.LoadBalancerSourceRanges
	opened := before.Spec.Type != after.Spec.Type || len(after.Spec.Ports) > len(before.Spec.Ports) ||
		len(ranges) > 0 && (len(after.Spec.LoadBalancerSourceRanges) == 0 || len(added(ranges, after.Spec.LoadBalancerSourceRanges)) > 0)
	switch {
	case outside && opened, len(added(before.Spec.ExternalIPs, after.Spec.ExternalIPs)) > 0:
		r.gain("More of Service %s can then be reached from outside the cluster.", after.Name)
	case before.Spec.Type != after.Spec.Type && before.Spec.Type != "":
		r.doubt("Service %s is no longer a %s, and clients that reach it so lose it.", after.Name, before.Spec.Type)
	case after.Spec.Type == corev1.ServiceTypeLoadBalancer && !maps.Equal(before.Annotations, after.Annotations):
		r.doubt("Annotations decide who can reach the load balancer of Service %s, and what this one does is unchecked.", after.Name)
	}
}
