package review

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/rollout"
)

// untouched yields the pod spec of each workload in a namespace that the change leaves alone.
func (r *review) untouched(namespace string) iter.Seq2[snapshot.Ref, *corev1.PodSpec] {
	return func(yield func(snapshot.Ref, *corev1.PodSpec) bool) {
		for _, kind := range append(slices.Clone(serverKinds), snapshot.CronJob) {
			for _, obj := range r.cluster.Objects(kind, namespace) {
				ref, template := snapshot.RefTo(kind, obj), snapshot.PodTemplate(obj)
				if _, changed := r.then.changed[ref]; !changed && template != nil && !yield(ref, &template.Spec) {
					return
				}
			}
		}
	}
}

// mentions reports whether a pod's variables, commands or host aliases have a host as a word of its own.
func (r *review) mentions(namespace string, spec *corev1.PodSpec, host string) bool {
	var text strings.Builder
	for _, alias := range spec.HostAliases {
		text.WriteString(" " + alias.IP)
	}
	for _, c := range snapshot.Containers(spec) {
		text.WriteString(" " + commandOf(c))
		for _, v := range r.now.variablesOf(namespace, c) {
			text.WriteString(" " + v.Value)
		}
	}
	return strings.Contains(text.String(), host) && regexp.MustCompile(`[^\w.-]`+regexp.QuoteMeta(host)+`($|[^\w-])`).MatchString(text.String())
}

// pinned finds those who reach a serving pod by its IP address, which its successor does not get.
func (r *review) pinned(w *workload, pod *corev1.Pod) {
	ip := pod.Status.PodIP
	if ip == "" || pod.Spec.HostNetwork || !Serves(pod, r.cluster.Now) {
		return
	}
	const says = "%s has the IP address of pod %s, and loses it when that pod is replaced."
	endpoints, _ := list[*discoveryv1.EndpointSlice](r.now, snapshot.EndpointSlice, pod.Namespace)
	for _, slice := range endpoints {
		service := get[*corev1.Service](r.now, snapshot.Ref{Kind: snapshot.Service, Namespace: pod.Namespace, Name: slice.Labels[discoveryv1.LabelServiceName]})
		if service != nil && len(service.Spec.Selector) == 0 && slices.ContainsFunc(slice.Endpoints, func(e discoveryv1.Endpoint) bool { return slices.Contains(e.Addresses, ip) }) {
			add(&r.Unseen, says, "Service "+service.Name, pod.Name)
		}
	}
	for other, spec := range r.untouched(w.Ref.Namespace) {
		if other != w.Ref && r.mentions(pod.Namespace, spec, ip) {
			add(&r.Unseen, says, other, pod.Name)
		}
	}
}

// laterClients finds those who began to call a Service after the change that an undo takes back.
func (r *review) laterClients(service snapshot.Ref) {
	const says = "%s was written after the change and calls Service %s, so it may rely on what undo takes away."
	for other, spec := range r.untouched(service.Namespace) {
		obj := r.cluster.Object(other)
		if (obj.GetCreationTimestamp().After(r.aim.Made) || r.rolledOutSince(other)) && r.mentions(service.Namespace, spec, service.Name) {
			add(&r.Unseen, says, other, service.Name)
		}
	}
	ingresses, _ := list[*networkingv1.Ingress](r.now, snapshot.Ingress, service.Namespace)
	for _, ingress := range ingresses {
		ref := snapshot.RefTo(snapshot.Ingress, ingress)
		_, own := r.then.changed[ref]
		if !own && r.writtenSince(ingress) && slices.ContainsFunc(snapshot.Backends(ingress), func(b snapshot.Backend) bool { return b.Name == service.Name }) {
			add(&r.Unseen, says, ref, service.Name)
		}
	}
}

// serviceLinks doubts a new Service whose name gives each new pod a variable that some program reads as its own setting.
func (r *review) serviceLinks(service snapshot.Ref) {
	name := strings.ToUpper(strings.ReplaceAll(service.Name, "-", "_")) + "_PORT"
	for other, spec := range r.untouched(service.Namespace) {
		for _, c := range snapshot.Containers(spec) {
			if _, set := r.now.settingsOf(service.Namespace, spec, c)[name]; !set && ptr.Deref(spec.EnableServiceLinks, true) &&
				regexp.MustCompile(`\$\{?`+name+`\b`).MatchString(r.now.scriptOf(service.Namespace, spec, c)) {
				r.doubt("With Service %s, each new pod gets %s as a tcp:// URL. %s reads that variable, and may fail at its next start.", service.Name, name, other)
			}
		}
	}
}

// movedAway names a workload whose previous revision called a Service of w, and whose present one does not.
func (r *review) movedAway(w *workload) string {
	services, _ := list[*corev1.Service](r.now, snapshot.Service, w.Ref.Namespace)
	services = slices.DeleteFunc(services, func(service *corev1.Service) bool { return !Selects(service, w.to.Labels) })
	for other := range r.untouched(w.Ref.Namespace) {
		previous, current, known := rollout.Last(r.cluster, other)
		if known && slices.ContainsFunc(services, func(service *corev1.Service) bool {
			return r.mentions(other.Namespace, &previous.Template.Spec, service.Name) && !r.mentions(other.Namespace, &current.Template.Spec, service.Name)
		}) {
			return other.Name
		}
	}
	return ""
}
