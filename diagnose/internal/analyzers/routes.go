package analyzers

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"culprit/diagnose/internal/graph"
	"culprit/diagnose/internal/health"
	"culprit/diagnose/internal/timeline"
	"culprit/diagnose/snapshot"
	"culprit/knowledge/cause"
)

// routes tests the way from an Ingress, a Route, a webhook or a Service's own address to the pods, and the
// certificates that are served on it.
func routes(p *Pass) {
	o := p.Seen
	if o.State != cause.Routing {
		return
	}
	all, certificates := graph.Routes(o.Ref.Kind, o.Object)
	if service, ok := o.Object.(*corev1.Service); ok {
		p.report(p.droppedDatagrams(service))
		for _, port := range service.Spec.Ports {
			if cmp.Or(port.Protocol, corev1.ProtocolTCP) == corev1.ProtocolTCP {
				all = append(all, graph.Route{Service: o.Ref, Port: intstr.FromInt32(port.Port)})
			}
		}
	}
	for _, route := range all {
		c := call{
			address:  snapshot.Address{Host: route.Service.Name, Port: route.Port.IntVal, Source: o.Ref},
			portName: route.Port.StrVal, toTargetPort: route.ToTargetPort, namespace: route.Service.Namespace, proof: Proved,
		}
		f := p.hops(c)
		if f == nil {
			continue
		}
		f.Facts["caller"], f.Facts["requests"] = named(o.Ref), route.Requests
		if (f.Cause == addressNameWrong || f.Cause == addressPortWrong) && f.Culprit == o.Ref && o.Ref.Kind != snapshot.Service {
			p.wrongBackend(f, route)
		}
		if o.Scrutiny != health.Accuse {
			f.Latent = f.Latent || f.Proof == Suspected || f.Cause == scaledToZero && p.idles(f.Culprit)
		}
		if f.Changed.After(o.Since) {
			o.Since = f.Changed
		}
		p.report(f)
	}
	for _, certificate := range certificates {
		if o.Scrutiny != 0 {
			p.report(p.certificate(certificate, o.Ref))
		}
	}
	if ingress, ok := o.Object.(*networkingv1.Ingress); ok {
		p.report(p.ingressClass(ingress))
	}
}

// wrongBackend recasts a wrong address as a route's, which no DNS resolves.
func (p *Pass) wrongBackend(f *Finding, route graph.Route) {
	nameWrong := f.Cause == addressNameWrong
	f.Cause = "route-backend-wrong"
	switch {
	case !nameWrong:
	case f.Facts["hint"] == "namespace":
		_, f.Facts["elsewhere"], _ = strings.Cut(f.Facts["meant"], ".")
		delete(f.Facts, "meant")
	case f.Facts["meant"] == "":
		f.Proof = Proved
		if spare := p.unrouted(route); len(spare) == 1 {
			f.Facts["meant"] = spare[0].Name
			f.For = append(f.For, note(serviceRef(spare[0]), "Service %s is the only one with port %s that no route leads to", spare[0].Name, &route.Port))
		}
	}
}

// unrouted lists the Services that have a route's port, and that nothing sends requests from outside to.
func (p *Pass) unrouted(route graph.Route) []*corev1.Service {
	routed := map[snapshot.Ref]bool{}
	for _, kind := range graph.RoutingKinds {
		for _, obj := range p.Objects(kind, route.Service.Namespace) {
			others, _ := graph.Routes(kind, obj)
			for _, other := range others {
				routed[other.Service] = true
			}
		}
	}
	return slices.DeleteFunc(p.Services(route.Service.Namespace), func(service *corev1.Service) bool {
		return routed[serviceRef(service)] || !slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
			return route.Port == intstr.FromInt32(port.Port) || route.Port == intstr.FromString(port.Name)
		})
	})
}

// ingressClass finds an Ingress that names a class which does not exist. Some controllers make no class for themselves,
// so it counts only in a cluster that has others.
func (p *Pass) ingressClass(ingress *networkingv1.Ingress) *Finding {
	name := ptr.Deref(ingress.Spec.IngressClassName, "")
	if name == "" || len(ingress.Status.LoadBalancer.Ingress) > 0 && !timeline.LastEdit(ingress).At.After(timeline.LastStatus(ingress)) {
		return nil
	}
	classes := p.Survey(snapshot.IngressClass, "", "")
	if len(classes) == 0 || slices.ContainsFunc(classes, func(class snapshot.Object) bool { return class.GetName() == name }) {
		return nil
	}
	return &Finding{
		Cause: "ingress-class-missing", Culprit: p.Seen.Ref, Proof: Proved, Down: true,
		Facts: map[string]string{"ingress": ingress.Name, "class": name},
		For:   []Note{note(p.Seen.Ref, "There is no IngressClass %s, only %s", name, joined(classes, snapshot.Object.GetName))},
	}
}
