package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
)

// ingress judges a change of backends, and assumes nothing of any other.
func (r *review) ingress(c Change) {
	before, after := sides[networkingv1.Ingress](c)
	withoutBackends := func(ingress *networkingv1.Ingress) networkingv1.IngressSpec {
		ingress = ingress.DeepCopy()
		for _, backend := range snapshot.Backends(ingress) {
			*backend.IngressServiceBackend = networkingv1.IngressServiceBackend{}
		}
		return ingress.Spec
	}
	if c.Before == nil || !same(withoutBackends(before), withoutBackends(after)) || !maps.Equal(before.Annotations, after.Annotations) {
		r.unknown(c)
		return
	}
	r.raise(diagnose.Disruptive)
	was := snapshot.Backends(before)
	for i, is := range snapshot.Backends(after) {
		if *is.IngressServiceBackend == *was[i].IngressServiceBackend {
			continue
		}
		requests := cmp.Or(is.Requests, "any other path")
		if _, working := r.backendPorts(c.Ref.Namespace, was[i]); working && r.basis != Undoing {
			r.doubt("Requests for %s no longer go to port %s of Service %s, which exists.", requests, new(was[i].ServicePort()), was[i].Name)
		}
		// With its one port, a Service that was named already offers nothing that was not meant, unless that is for administration.
		if ports, exists := r.backendPorts(c.Ref.Namespace, is); exists && (is.Name != was[i].Name || ports > 1 || r.onlySidePort(c.Ref.Namespace, is.Name)) {
			r.gain("Port %s of Service %s can then be reached from outside, at %s.", new(is.ServicePort()), is.Name, requests)
		}
	}
}

func (r *review) onlySidePort(namespace, name string) bool {
	service := get[*corev1.Service](r.now, snapshot.Ref{Kind: snapshot.Service, Namespace: namespace, Name: name})
	return service != nil && len(service.Spec.Ports) == 1 && snapshot.SidePort(service.Spec.Ports[0].Name+" "+service.Spec.Ports[0].TargetPort.StrVal)
}

// backendPorts counts the ports of a backend's Service, and says whether it may have the backend's own.
func (r *review) backendPorts(namespace string, backend snapshot.Backend) (ports int, exists bool) {
	ref := snapshot.Ref{Kind: snapshot.Service, Namespace: namespace, Name: backend.Name}
	service := get[*corev1.Service](r.now, ref)
	if service == nil {
		return 0, r.now.has(ref) != snapshot.Absent
	}
	return len(service.Spec.Ports), service.Spec.ExternalName != "" || slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
		return port.Port == backend.Port.Number || port.Name != "" && port.Name == backend.Port.Name
	})
}

// newPolicy says what a NetworkPolicy opens, and which pods it is the first to limit.
func (r *review) newPolicy(policy *networkingv1.NetworkPolicy) {
	r.raise(diagnose.Disruptive)
	r.gain("The new policy allows the traffic in its diff.")
	pods, podsKnown := list[*corev1.Pod](r.now, snapshot.Pod, policy.Namespace)
	others, _ := list[*networkingv1.NetworkPolicy](r.now, snapshot.NetworkPolicy, policy.Namespace)
	if !podsKnown {
		r.doubt("Pods could not be read. One that no policy limits yet would lose its other traffic.")
	}
	for _, direction := range []networkingv1.PolicyType{networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress} {
		first := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool {
			isolates := func(policy *networkingv1.NetworkPolicy) bool { return snapshot.Isolates(policy, direction, pod.Labels) }
			return !isolates(policy) || slices.ContainsFunc(others, isolates)
		})
		if len(first) > 0 {
			r.doubt("It is the first policy to limit the %s of %s, which then allows nothing else.", strings.ToLower(string(direction)), names(first))
		}
	}
}
