package diagnose

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/internal/graph"
	"culprit/diagnose/snapshot"
)

// wanted reports whether a group touches the namespace, and the object or the labels, that the user asked about.
func (r *run) wanted(g *group) bool {
	var touched []Ref
	for _, h := range g.members {
		touched = append(append(touched, h.seen.Ref, h.seen.Workload, h.subject()), h.seen.Owners...)
		if h.finding != nil {
			for _, hop := range h.finding.Via {
				touched = append(touched, hop.Object)
			}
		}
	}
	if r.opts.Selector != "" {
		return slices.ContainsFunc(touched, func(ref Ref) bool { return r.selected[ref] })
	}
	namespace, only := r.opts.Namespace, r.opts.Only
	if only.Name != "" {
		return slices.ContainsFunc(g.roots, r.cutsOff) || slices.ContainsFunc(touched, func(ref Ref) bool {
			asked := ref.Kind == only.Kind && ref.Name == only.Name && (only.Namespace == "" || ref.Namespace == only.Namespace)
			inScope := namespace == "" || ref.Namespace == namespace || ref.Namespace == ""
			return asked && inScope || slices.Contains(r.focus, ref)
		})
	}
	return namespace == "" || slices.ContainsFunc(touched, func(ref Ref) bool {
		return ref.Namespace == namespace || ref == Ref{Kind: snapshot.Namespace, Name: namespace} || r.strands(ref, namespace)
	})
}

// cutsOff reports whether an incident is of a Service or a route, and keeps requests from the workload that the
// user asked about. A Service whose selector is wrong is known by having the workload's name.
func (r *run) cutsOff(root *hypothesis) bool {
	subject := root.subject()
	services := []string{subject.Name}
	if slices.Contains(graph.RoutingKinds, root.seen.Ref.Kind) {
		services = []string{root.facts["host"], root.facts["meant"]}
	} else if subject.Kind != snapshot.Service {
		return false
	}
	named := func(service *corev1.Service) bool { return slices.Contains(services, service.Name) }
	return slices.ContainsFunc(r.askedAbout(), func(workload Ref) bool {
		podLabels := snapshot.PodLabels(r.Object(workload))
		return podLabels != nil && workload.Namespace == subject.Namespace &&
			(slices.Contains(services, workload.Name) || slices.ContainsFunc(r.Selecting(workload.Namespace, podLabels), named))
	})
}

// inScope reports whether a workload is among those that the user asked about.
func (r *run) inScope(workload Ref) bool {
	inFocus := r.opts.Only.Name == "" || slices.Contains(r.focus, workload)
	inNamespace := r.opts.Namespace == "" || workload.Namespace == r.opts.Namespace
	return inFocus && inNamespace && (r.opts.Selector == "" || r.selected[workload])
}

// strands reports whether an object is a node that is not ready, and has pods of a namespace. They stay Ready for as
// long as its kubelet reports.
func (r *run) strands(ref Ref, namespace string) bool {
	return ref.Kind == snapshot.Node && r.observer != nil && r.observer.Lost(ref.Name) &&
		slices.ContainsFunc(r.Pods(namespace), func(pod *corev1.Pod) bool { return pod.Spec.NodeName == ref.Name })
}

// askedAbout is the object that the user named, with its workload: only a sample of that one's pods is diagnosed.
func (r *run) askedAbout() []Ref {
	only := r.opts.Only
	if only.Name == "" {
		return nil
	}
	var refs []Ref
	for _, obj := range r.Objects(only.Kind, r.Scoped(Ref{Kind: only.Kind, Namespace: cmp.Or(only.Namespace, r.opts.Namespace)}).Namespace) {
		if ref := snapshot.RefTo(only.Kind, obj); ref.Name == only.Name {
			refs = append(refs, ref, r.Workload(ref, obj))
		}
	}
	return slices.Compact(refs)
}
