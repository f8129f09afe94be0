package analyzers

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"

	"culprit/diagnose/internal/graph"
	"culprit/diagnose/internal/timeline"
	"culprit/diagnose/snapshot"
)

// servicePort finds the port of a Service that a call is for. It is zero if the call gives none, and there are several.
func (p *Pass) servicePort(c call, service *corev1.Service) (corev1.ServicePort, *Finding) {
	ports, wanted := service.Spec.Ports, c.address.Port
	givesNone := wanted == 0 && c.portName == ""
	anyProtocol := c.mayBeUDP()
	var other *corev1.ServicePort
	for _, port := range ports {
		byName := c.portName != "" && port.Name == c.portName
		fits := port.Port == wanted || byName || givesNone && len(ports) == 1
		if c.toTargetPort && wanted != 0 {
			fits = fits || port.TargetPort.IntVal == wanted || port.TargetPort.Type == intstr.String
		}
		if fits && (anyProtocol || cmp.Or(port.Protocol, corev1.ProtocolTCP) == corev1.ProtocolTCP) {
			return port, nil
		} else if fits {
			other = &port
		}
	}
	if givesNone && other == nil || len(ports) == 0 || c.answered() || c.bypasses(service) {
		return corev1.ServicePort{Port: wanted}, nil
	}
	return corev1.ServicePort{}, p.missingPort(c, service, other)
}

// missingPort tells whether the caller or the Service has the wrong port. other has its number, and another protocol.
func (p *Pass) missingPort(c call, service *corev1.Service, other *corev1.ServicePort) *Finding {
	ref, edit := serviceRef(service), timeline.LastEdit(service)
	offered := joined(service.Spec.Ports, func(port corev1.ServicePort) string {
		if c.portName != "" {
			return cmp.Or(port.Name, number(port.Port))
		}
		return number(port.Port)
	})
	shown := note(ref, "Service %s offers port %s", service.Name, offered)
	if c.address.PortSetting != "" || c.address.Source.Kind == snapshot.Service {
		c.address.Source, c.address.Setting = c.address.PortSource, c.address.PortSetting
	}
	setting := p.settingChange(c.address.Source, c)
	f := &Finding{Cause: servicePortWrong, Culprit: ref, Proof: Proved, Down: true, Changed: edit.At, Facts: map[string]string{}}
	switch {
	case other != nil:
		f.Facts["protocol"], f.Facts["port"] = string(other.Protocol), number(other.Port)
		f.Facts["servicePort"], f.Facts["newProtocol"] = number(other.Port), string(corev1.ProtocolTCP)
		shown.Says += " over " + string(other.Protocol)
	case edit.After(setting) && p.Shown(ref) == snapshot.Whole || c.address.Source.Name == "":
		f.For = []Note{changed(ref, edit)}
		if len(service.Spec.Ports) == 1 {
			f.Facts["newPort"] = number(c.address.Port)
		}
	default:
		f = p.wrongSetting(c, addressPortWrong, Proved)
		f.Facts["setting"] = c.address.Setting
		if !setting.After(edit) {
			f.Proof = Inferred // they disagree, and nothing tells which of them is wrong
		}
		if len(service.Spec.Ports) == 1 {
			f.Facts["meant"] = offered
		}
		if f.Proof == Proved && len(service.Spec.Ports) == 1 {
			f.Facts["newPort"] = offered
		}
	}
	f.Facts["offered"], f.For = offered, append(f.For, shown)
	return f
}

// udpAsTCP finds a port that a Service offers only over TCP, and that a pod declares only for UDP. The other way round
// proves nothing, since TCP is also what a pod declares by default.
func udpAsTCP(service *corev1.Service, spec *corev1.PodSpec) (corev1.ServicePort, bool) {
	for _, port := range service.Spec.Ports {
		target := graph.TargetPort(port, spec)
		protocols := sets.New[corev1.Protocol]()
		for _, c := range spec.Containers {
			for _, declared := range c.Ports {
				if declared.ContainerPort == target {
					protocols.Insert(declared.Protocol)
				}
			}
		}
		offered := slices.ContainsFunc(service.Spec.Ports, func(other corev1.ServicePort) bool {
			return other.Protocol == corev1.ProtocolUDP && graph.TargetPort(other, spec) == target
		})
		if protocols.Equal(sets.New(corev1.ProtocolUDP)) && !offered && !graph.Headless(service) && !slices.Contains(probedPorts(spec), target) {
			return port, true
		}
	}
	return corev1.ServicePort{}, false
}

// droppedDatagrams reports such a port. No log shows it, since a datagram that is dropped gives no error.
func (p *Pass) droppedDatagrams(service *corev1.Service) *Finding {
	ref := serviceRef(service)
	for _, t := range p.Templates(service.Namespace) {
		port, found := udpAsTCP(service, t.Spec)
		if !found || !t.Picked(service.Spec.Selector) {
			continue
		}
		f := &Finding{
			Cause: servicePortWrong, Culprit: ref, Proof: Inferred, Down: true, Changed: timeline.LastEdit(service).At,
			Facts: map[string]string{
				"listener": t.Workload.Name, "port": number(port.Port), "servicePort": number(port.Port),
				"protocol": string(corev1.ProtocolTCP), "newProtocol": string(corev1.ProtocolUDP),
			},
			For: []Note{note(t.Workload, "%s declares port %d with the protocol UDP", t.Workload.Name, graph.TargetPort(port, t.Spec))},
		}
		f.withService(ref)
		return f
	}
	return nil
}
