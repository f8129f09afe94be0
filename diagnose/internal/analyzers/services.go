package analyzers

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"culprit/diagnose/internal/graph"
	"culprit/diagnose/snapshot"
	"culprit/knowledge/cause"
)

// service tests a Service, and then the pods behind it.
func (p *Pass) service(c call, to graph.Destination) *Finding {
	p.Enter(to.Ref.Namespace)
	service, presence := snapshot.Get[*corev1.Service](p.Reader, to.Ref)
	switch {
	case strings.Contains(c.address.Host, "$("):
		return p.undefinedVariable(c)
	case presence == snapshot.Unknown:
		if f := p.parkedNamesake(to.Ref); f != nil && !c.answered() {
			return f
		}
		p.untold(to.Ref, "Services in namespace %s could not be read, so %s was not followed", to.Ref.Namespace, c)
		return nil
	case c.answered() && service == nil: // something else resolves the name, such as a mesh or hostAliases
		return nil
	case service != nil && skipsSearchPath(c):
		to.Malformed = true
		return p.missingName(c, to)
	case service == nil || to.Malformed:
		return p.missingName(c, to)
	case service.Spec.Type == corev1.ServiceTypeExternalName:
		return p.externalName(c, service)
	}
	p.RulesOut[dnsNameUnknown] = "Service " + service.Name + " exists"
	port, f := p.servicePort(c, service)
	if f == nil {
		f = cmp.Or(p.podName(c, to, service), p.cachedAddress(c, service))
	}
	if f != nil {
		return f
	}
	p.sound(to.Ref, "Service %s exists%s", service.Name, prefixed(" and has port ", number(port.Port)))
	if f = p.backends(c, service, port); f != nil && f.Culprit != to.Ref {
		state := "has no ready endpoints"
		if p.Endpoints(to.Ref).Ready {
			state = "leads to " + joined(p.Backends(service).Workloads, named)
		}
		f.Via = slices.Insert(f.Via, 0, note(to.Ref, "Service %s %s", service.Name, state))
	}
	return f
}

// externalName follows an alias. If its target is wrong, the Service is the setting to change.
func (p *Pass) externalName(c call, service *corev1.Service) *Finding {
	ref := serviceRef(service)
	if c.address.Source.Kind == snapshot.Service { // aliases can be made to loop
		return nil
	}
	c.address.Host, c.address.Source, c.address.Setting = strings.TrimSuffix(service.Spec.ExternalName, "."), ref, "externalName"
	c.address.PortSource = cmp.Or(c.address.PortSource, p.Seen.Workload)
	var f *Finding
	if to := p.Resolve(service.Namespace, c.address.Host); to.Place == graph.InService {
		to.Malformed = to.Malformed || !strings.Contains(c.address.Host, ".svc.") // an alias gets no search path
		f = p.service(c, to)
	} else {
		f = p.outside(c, ref)
	}
	if f != nil {
		f.Facts["host"], f.Facts["address"], f.Facts["setting"] = c.address.Host, c.String(), c.address.Setting
		if p.Resolve(service.Namespace, f.Facts["meant"]).Ref == ref { // an alias for itself leads nowhere
			delete(f.Facts, "meant")
			delete(f.Facts, "hint")
		}
		if f.Culprit != ref {
			f.Via = slices.Insert(f.Via, 0, note(ref, "Service %s is an alias for %s", service.Name, c.address.Host))
		}
	}
	return f
}

// ownEndpoints deals with a Service whose endpoints are written by hand, or by the API server for itself.
func (p *Pass) ownEndpoints(c call, service *corev1.Service) *Finding {
	ref := serviceRef(service)
	switch {
	case ref.Namespace == metav1.NamespaceDefault && ref.Name == "kubernetes":
		return p.policies(c, graph.Peer{}, 0, "the API server")
	case !p.Endpoints(ref).Ready && p.Knows(snapshot.Ref{Kind: snapshot.EndpointSlice, Namespace: ref.Namespace}):
		return &Finding{
			Cause: serviceNoEndpoints, Culprit: ref, Proof: Proved, Down: true, Facts: map[string]string{"mismatch": "none"},
			For: []Note{note(ref, "Service %s has no selector and no endpoints", ref.Name)},
		}
	}
	c.attempt.Target.IP = "" // it is the Service's, and policies see the endpoint's
	return p.outside(c, ref)
}

// emptyService explains a Service with no endpoints. One that is empty on purpose is no incident until something calls it.
func emptyService(p *Pass) {
	service, ok := p.Seen.Object.(*corev1.Service)
	if !ok || p.Seen.State != cause.NoEndpoints {
		return
	}
	b := p.Backends(service)
	switch dns, _, _ := p.ClusterDNS(); {
	case p.Seen.Ref == dns && len(b.Parked) > 0 && len(b.Parked) == len(b.Workloads): // every pod depends on it
		f := p.scaledToZero(b.Parked[0])
		f.Facts["service"], f.Facts["caller"] = service.Name, "any pod"
		p.report(f)
	case len(b.Workloads) == 0 && p.parkedNamesake(p.Seen.Ref) != nil:
		p.report(p.justParked(p.parkedNamesake(p.Seen.Ref).Culprit, service))
	case len(b.Workloads) == 0:
		f := p.selectsNothing(service)
		// An operator or a platform ships Services for parts that it may never start.
		shipped := len(service.OwnerReferences) > 0 || slices.ContainsFunc(slices.Collect(maps.Keys(service.Annotations)), func(key string) bool {
			return strings.HasPrefix(key, "include.release.openshift.io/")
		})
		// Any note after the first is about a workload that the selector was meant for.
		meant := len(f.For) > 1 || slices.ContainsFunc(p.Templates(service.Namespace), func(t graph.Template) bool {
			return nearLabels(service.Spec.Selector, t.Labels)
		})
		f.Latent, f.Down = shipped || graph.Headless(service) && !meant, meant
		p.report(f)
	case len(b.Parked) == len(b.Workloads) && p.Gathered:
		p.report(p.justParked(b.Parked[0], service))
	case len(b.Ready) > 0 && len(service.Spec.Ports) > 0:
		p.report(p.namedTargetPort(service, service.Spec.Ports[0], b.Ready[0]))
	}
}
