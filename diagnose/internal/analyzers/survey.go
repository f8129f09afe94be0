package analyzers

import (
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/internal/graph"
	"culprit/diagnose/internal/health"
	"culprit/diagnose/internal/timeline"
	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/rollout"
	"culprit/knowledge/cause"
)

// The budgets keep the reads on a healthy cluster from growing with it.
const (
	mostLogs         = 20
	mostControllers  = 10
	mostCertificates = 20
	mostDependencies = 25
	// chosenLogs is how many logs may be sent and still be taken as picked for their errors. More were sent for completeness.
	chosenLogs = 3
	// lately is how long a change makes its neighbours worth a look.
	lately = 30 * time.Minute
)

// Survey adds observations of what shows no failure by itself, and may have one: routes, Services that may send to
// the wrong port, controllers with no lease, and workloads near something that is broken or was just changed.
func Survey(v *health.Observer) {
	// troubled has the namespaces in which a Service is broken, or something was just changed.
	troubled := map[string]bool{}
	for _, o := range v.Found {
		troubled[o.Ref.Namespace] = troubled[o.Ref.Namespace] || o.State == cause.NoEndpoints
	}
	surveyRoutes(v)
	markNetworkChanges(v, troubled)
	surveyServices(v)
	restarted := map[snapshot.Ref]bool{}
	for workload, pod := range v.Serving() {
		if restartedLately(v, workload, pod) {
			restarted[workload] = true
		}
		if restarted[workload] || joinedLately(v, workload, pod) {
			troubled[workload.Namespace] = true
		}
	}
	slices.SortStableFunc(v.Found, health.Compare)
	surveyWorkloads(v, troubled, restarted)
}

// surveyServices adds those that have endpoints, and may send to the wrong port.
func surveyServices(v *health.Observer) {
	misdirected := func(service *corev1.Service) bool { return inScope(v, service) && missesItsPods(v, service) }
	for _, service := range snapshot.Filter(v.Reader, "misdirected", snapshot.Service, misdirected) {
		if ref := serviceRef(service); v.Endpoints(ref).Ready && v.Afford("services", ref.String(), mostLogs) {
			v.Add(snapshot.Service, service, cause.Routing).Wait = health.ForCause
		}
	}
}

func inScope(v *health.Observer, obj snapshot.Object) bool {
	return v.Namespace == "" || obj.GetNamespace() == v.Namespace
}

// missesItsPods reports whether none of a Service's ports is one that its pods are known to have, or one has been lost,
// is bound to the loopback address or has another protocol.
func missesItsPods(v *health.Observer, service *corev1.Service) bool {
	return len(service.Spec.Ports) > 0 && slices.ContainsFunc(v.Templates(service.Namespace), func(t graph.Template) bool {
		if !t.Picked(service.Spec.Selector) {
			return false
		}
		settings := graph.Settings{Workload: t.Workload, Holder: t.Workload, Spec: t.Spec}
		if slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool { return bindsLoopback(v, settings, graph.TargetPort(port, t.Spec)) }) {
			return true
		}
		known := knownPorts(t.Spec)
		_, wrongProtocol := udpAsTCP(service, t.Spec)
		return wrongProtocol || portless(v, service, t.Workload, t.Spec) || lostPortName(v, service, t) || len(known) > 0 && !slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
			return slices.Contains(known, graph.TargetPort(port, t.Spec))
		})
	})
}

// lostPortName reports whether a workload's last rollout took away a port that a Service names. Charts often name one
// that no pod ever had.
func lostPortName(v *health.Observer, service *corev1.Service, t graph.Template) bool {
	return slices.ContainsFunc(service.Spec.Ports, func(port corev1.ServicePort) bool {
		if graph.TargetPort(port, t.Spec) != 0 || snapshot.SidePort(port.TargetPort.StrVal) {
			return false
		}
		previous, _, known := rollout.Last(v.Reader, t.Workload)
		return known && graph.TargetPort(port, &previous.Template.Spec) != 0
	})
}

// surveyRoutes adds each route and webhook. The newest come first, since only so many certificates are read.
func surveyRoutes(v *health.Observer) {
	type router struct {
		kind snapshot.GroupKind
		obj  snapshot.Object
	}
	var routers []router
	for _, kind := range graph.RoutingKinds {
		for _, obj := range v.Objects(kind, v.Namespace) {
			routers = append(routers, router{kind, obj})
		}
	}
	for _, kind := range []snapshot.GroupKind{snapshot.ValidatingWebhookConfiguration, snapshot.MutatingWebhookConfiguration} {
		for _, obj := range v.Survey(kind, "", "") {
			routers = append(routers, router{kind, obj})
		}
	}
	slices.SortStableFunc(routers, func(a, b router) int { return timeline.LastEdit(b.obj).At.Compare(timeline.LastEdit(a.obj).At) })
	for _, r := range routers {
		all, certificates := graph.Routes(r.kind, r.obj)
		routesHere := slices.ContainsFunc(all, func(route graph.Route) bool { return v.Namespace == "" || route.Service.Namespace == v.Namespace })
		neverApplied := r.obj.GetUID() == "" && v.Live
		outOfScope := r.obj.GetNamespace() == "" && !routesHere
		if r.obj.GetDeletionTimestamp() != nil || neverApplied || outOfScope {
			continue
		}
		o := v.Add(r.kind, r.obj, cause.Routing)
		o.Since, o.Wait, o.Impact = timeline.LastEdit(r.obj).At, health.ForCause, health.Degraded
		for _, certificate := range certificates {
			if v.Afford("certificates", certificate.Secret.String(), mostCertificates) || v.Object(certificate.Secret) != nil && !v.Live {
				o.Scrutiny = health.Glance
			}
		}
	}
}

// overview is what a healthy workload's settings say, whatever the time.
type overview struct {
	settings                           graph.Settings
	electsLeader, callsSomethingBroken bool
}

// surveyWorkloads chooses the healthy workloads whose logs are read.
func surveyWorkloads(v *health.Observer, troubled map[string]bool, restarted map[snapshot.Ref]bool) {
	// The logs of these are read while the budget lasts, in this order.
	var callingBroken, changed, nearTrouble, calling []snapshot.Ref
	surveyLeases := sync.OnceFunc(func() { v.Survey(snapshot.Lease, v.Namespace, "") })
	for _, workload := range v.ServingWorkloads() {
		if v.Unwell(workload) || v.Namespace != "" && workload.Namespace != v.Namespace {
			continue
		}
		pod := v.Serving()[workload]
		look := snapshot.Remember(v.Reader, "survey", workload, pod, func() overview {
			settings := v.SettingsOf(pod)
			return overview{settings, electsLeader(workload, settings.Spec), callsSomethingBroken(v, settings)}
		})
		if look.electsLeader {
			surveyLeases()
			if !holdsLease(v, workload) && v.Afford("controllers", workload.String(), mostControllers) {
				v.Inspect(workload, health.Glance)
			}
		}
		switch sent := !v.Live && v.HasSentLog(pod); {
		case sent && len(v.Logs) <= chosenLogs:
			v.Inspect(workload, health.Accuse)
		case sent, !v.Live && len(pod.Spec.Containers) > 0 && hasLog(v, pod): // a log that is at hand costs no request
			skim(v, workload)
		case look.callsSomethingBroken:
			callingBroken = append(callingBroken, workload)
		case restarted[workload] || reconfiguredLately(v, look.settings):
			changed = append(changed, workload)
		case troubled[workload.Namespace] || v.Namespace != "" && (callsAnotherNamespace(v, look.settings) || filesEditedLately(v, look.settings)):
			nearTrouble = append(nearTrouble, workload)
		case v.Namespace != "" && hasDependencies(v, look.settings): // whoever names a namespace has a reason to
			calling = append(calling, workload)
		}
	}
	suspects := slices.Concat(callingBroken, changed, nearTrouble, calling)
	for _, workload := range suspects[:min(len(suspects), mostLogs)] {
		skim(v, workload)
	}
}

// skim glances at a workload's log, and looks closer if that shows it to be broken.
func skim(v *health.Observer, workload snapshot.Ref) {
	if o := v.Inspect(workload, health.Glance); o != nil && v.Broken(o) {
		v.Inspect(workload, health.Accuse)
	}
}

func hasLog(v *health.Observer, pod *corev1.Pod) bool {
	_, held := v.Logs[snapshot.LogRef{Namespace: pod.Namespace, Pod: pod.Name, Container: pod.Spec.Containers[0].Name}]
	return held
}

// callsSomethingBroken reports whether some settings name a Service that is missing, lacks the port, or has no endpoints.
func callsSomethingBroken(v *health.Observer, settings graph.Settings) bool {
	return slices.ContainsFunc(v.AddressesAtHand(settings), func(address snapshot.Address) bool {
		if address.Binds || isIP(address.Host) || telemetry(address) {
			return false
		}
		to := v.Resolve(settings.Workload.Namespace, address.Host)
		service, _ := v.Object(to.Ref).(*corev1.Service)
		if service == nil {
			return to.Place == graph.InService && v.Knows(to.Ref)
		}
		hasPort := address.Port == 0 || graph.Headless(service) || offersPort(service, address.Port)
		return len(service.Spec.Selector) > 0 && (!hasPort || !v.Endpoints(to.Ref).Ready)
	})
}

// callsAnotherNamespace holds for a workload whose dependency a diagnosis of one namespace would not otherwise see.
func callsAnotherNamespace(v *health.Observer, settings graph.Settings) bool {
	return slices.ContainsFunc(v.AddressesAtHand(settings), func(address snapshot.Address) bool {
		to := v.Resolve(settings.Workload.Namespace, address.Host)
		return !address.Binds && !telemetry(address) && to.Place == graph.InService && to.Ref.Namespace != settings.Workload.Namespace
	})
}

// hasDependencies reports whether a workload's settings name an address, or come from a ConfigMap or a Secret, which may hold one.
func hasDependencies(v *health.Observer, settings graph.Settings) bool {
	return slices.ContainsFunc(v.AddressesAtHand(settings), func(address snapshot.Address) bool { return !address.Binds && !telemetry(address) }) ||
		slices.ContainsFunc(graph.Mounts(settings.Workload.Namespace, settings.Spec), isConfiguration)
}
