package analyzers

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"culprit/diagnose/internal/graph"
	"culprit/diagnose/internal/order"
	"culprit/diagnose/internal/timeline"
	"culprit/diagnose/snapshot"
	"culprit/knowledge/failure"
)

// policies tests a call against the NetworkPolicies at both of its ends.
func (p *Pass) policies(c call, to graph.Peer, port int32, callee string) *Finding {
	connection := graph.Connection{To: to, Port: port}
	if p.fromRouter(c) && p.sealed(connection) {
		return p.blocked(c, networkingv1.PolicyTypeIngress, connection, callee)
	}
	if c.answered() || c.pod == nil && c.attempt.Mode != failure.TimedOut || c.attempt.Op == failure.Resolve {
		return nil
	}
	return cmp.Or(p.blocked(c, networkingv1.PolicyTypeEgress, connection, callee), p.blocked(c, networkingv1.PolicyTypeIngress, connection, callee))
}

func (p *Pass) fromRouter(c call) bool {
	return c.pod == nil && slices.Contains(graph.RoutingKinds, p.Seen.Ref.Kind)
}

// sealed reports whether policies let nobody at all reach a pod, so that it does not matter where a router runs.
// A network plugin's own kind of policy could still allow it.
func (p *Pass) sealed(connection graph.Connection) bool {
	ruling := p.Rule(networkingv1.PolicyTypeIngress, connection)
	return ruling.Passage == graph.Blocked &&
		!slices.ContainsFunc(ruling.Policies, func(policy *networkingv1.NetworkPolicy) bool { return len(policy.Spec.Ingress) > 0 }) &&
		!slices.ContainsFunc(p.APIKinds(), func(kind snapshot.Kind) bool {
			return kind.Name != snapshot.NetworkPolicy && strings.HasSuffix(kind.Name.String(), "NetworkPolicy")
		})
}

// blocked tests a connection against the policies at one of its ends.
func (p *Pass) blocked(c call, direction networkingv1.PolicyType, connection graph.Connection, callee string) *Finding {
	caller := "the API server"
	if c.pod != nil {
		connection.From, caller = graph.PeerOf(c.pod), p.Seen.Workload.Name
	} else if p.fromRouter(c) {
		caller = named(p.Seen.Ref)
	}
	what := fmt.Sprintf("%s from %s to %s%s", strings.ToLower(string(direction)), caller, callee, prefixed(" on port ", number(connection.Port)))
	ruling := p.Rule(direction, connection)
	switch {
	case ruling.Passage == graph.Undecided:
		p.untold(p.Seen.Workload, "Whether NetworkPolicies allow %s could not be told from what could be read", what)
		return nil
	case ruling.Passage == graph.Allowed && len(ruling.Policies) > 0:
		p.sound(snapshot.RefTo(snapshot.NetworkPolicy, ruling.Policies[0]), "NetworkPolicy %s allows %s", ruling.Policies[0].Name, what)
		return nil
	case ruling.Passage == graph.Allowed:
		if direction == networkingv1.PolicyTypeIngress && connection.To.Namespace != "" {
			p.sound(p.Seen.Workload, "No NetworkPolicy restricts %s", what)
		}
		return nil
	}
	policy := policyToChange(ruling.Policies)
	ref, edit := snapshot.RefTo(snapshot.NetworkPolicy, policy), timeline.LastEdit(policy)
	f := &Finding{
		Cause: "networkpolicy-blocks", Culprit: ref, Proof: Proved, Down: true, Changed: edit.At,
		Facts: map[string]string{
			"policy": policy.Name, "policyNamespace": policy.Namespace,
			"direction": strings.ToLower(string(direction)), "caller": caller, "backend": callee,
			"podPort": number(connection.Port), "callerNamespace": connection.From.Namespace, "backendNamespace": connection.To.Namespace,
		},
		For: []Note{note(ref, "No rule of NetworkPolicy %s allows %s", joined(ruling.Policies, (*networkingv1.NetworkPolicy).GetName), what)},
	}
	if dialled := (graph.Connection{From: connection.From, To: connection.To, Port: c.address.Port}); dialled.Port != 0 && connection.Protocol == "" {
		if other := p.Rule(direction, dialled); other.Passage == graph.Allowed && len(other.Policies) > 0 {
			f.Culprit, f.Changed = snapshot.RefTo(snapshot.NetworkPolicy, other.Policies[0]), timeline.LastEdit(other.Policies[0]).At
			f.Facts["policy"], f.Facts["servicePort"] = f.Culprit.Name, number(dialled.Port)
			f.For = slices.Insert(f.For, 0, note(f.Culprit, "NetworkPolicy %s allows port %d, which is the Service's, but the pods get the traffic on %d",
				f.Culprit.Name, dialled.Port, connection.Port))
		}
	}
	if c.attempt.Mode == failure.Refused || c.pod == nil { // a plugin may not enforce policies, or may let nodes through
		f.Proof = Inferred
	}
	if !p.Knows(snapshot.Ref{Kind: snapshot.NetworkPolicy, Namespace: policy.Namespace}) { // one that was not read may allow it
		f.Proof = Inferred
	}
	if c.pod != nil {
		f.Facts["callerLabels"], f.Facts["backendLabels"] = lastingLabels(connection.From), lastingLabels(connection.To)
		p.blameRelabelling(f, direction, connection, ruling.Policies, callee)
	}
	return f
}

// policyToChange picks the newest of the policies that isolate a pod, or else the one that was written most closely for it.
func policyToChange(policies []*networkingv1.NetworkPolicy) *networkingv1.NetworkPolicy {
	return slices.MaxFunc(policies, func(a, b *networkingv1.NetworkPolicy) int {
		first, second := timeline.LastEdit(a), timeline.LastEdit(b)
		return cmp.Or(
			order.FalseFirst(first.After(second), second.After(first)),
			a.Spec.PodSelector.Size()-b.Spec.PodSelector.Size(),
			a.Spec.Size()-b.Spec.Size(),
		)
	})
}

// blameRelabelling moves the blame from a policy to a namespace or a workload whose labels were changed after it.
func (p *Pass) blameRelabelling(
	f *Finding, direction networkingv1.PolicyType, connection graph.Connection, policies []*networkingv1.NetworkPolicy, callee string,
) {
	otherEnd := connection.From
	if direction == networkingv1.PolicyTypeEgress {
		otherEnd = connection.To
	}
	if otherEnd.Namespace != "" {
		p.relabelledNamespace(f, policies, otherEnd.Namespace)
	}
	p.relabelledEnd(f, direction, p.Seen.Workload, func(was *corev1.PodTemplateSpec) graph.Connection {
		before := connection
		before.From.Labels = was.Labels
		return before
	})
	if connection.To.Spec == nil {
		return
	}
	for _, template := range p.Templates(connection.To.Namespace) {
		if template.Workload.Name == callee {
			p.relabelledEnd(f, direction, template.Workload, func(was *corev1.PodTemplateSpec) graph.Connection {
				before := connection
				before.To.Labels, before.To.Spec = was.Labels, &was.Spec
				return before
			})
		}
	}
}

// lastingLabels are those that a pod shares with the others of its workload, across rollouts and versions.
func lastingLabels(peer graph.Peer) string {
	set := labels.Set(maps.Clone(peer.Labels))
	maps.DeleteFunc(set, func(key, _ string) bool { return passingLabel.MatchString(key) })
	return set.String()
}

var passingLabel = regexp.MustCompile(`-hash$|pod-name$|pod-index$|-generation$|controller-uid$|job-name$|completion-index$|version$|chart$|revision$`)

// relabelledEnd blames the workload at one end of a connection, if the labels or the names of the ports in its previous
// revision let that through. with gives the connection as it would be if that end had some template.
func (p *Pass) relabelledEnd(f *Finding, direction networkingv1.PolicyType, workload snapshot.Ref, with func(*corev1.PodTemplateSpec) graph.Connection) {
	what := "labels"
	relabelled := p.specChange(workload, func(before, after *corev1.PodTemplateSpec) bool {
		if lastingLabels(graph.Peer{Labels: before.Labels}) == lastingLabels(graph.Peer{Labels: after.Labels}) {
			what = "port names"
		}
		return p.Rule(direction, with(before)).Passage == graph.Allowed
	})
	if relabelled.After(timeline.Change{At: f.Changed}) {
		f.Culprit, f.Changed, f.Facts["relabelled"] = workload, relabelled.At, workload.Name
		f.Facts["unlike"], f.For = what, append(f.For, note(workload, "The %s of its previous revision were allowed", what))
	}
}

// relabelledNamespace shows the labels that policies want of the other end's namespace, and blames the namespace if it
// was edited after them.
func (p *Pass) relabelledNamespace(f *Finding, policies []*networkingv1.NetworkPolicy, name string) {
	ref := snapshot.Ref{Kind: snapshot.Namespace, Name: name}
	namespace := p.Object(ref)
	for _, policy := range policies {
		for _, selector := range graph.NamespaceSelectors(policy) {
			wanted, err := metav1.LabelSelectorAsSelector(selector)
			_, byName := selector.MatchLabels[corev1.LabelMetadataName]
			if namespace == nil || err != nil || byName {
				continue
			}
			has := labels.Set(namespace.GetLabels())
			if wanted.Matches(has) {
				continue
			}
			f.For = append(f.For, note(ref, "NetworkPolicy %s allows namespaces with %s, and %s has %s", policy.Name, wanted, name, has))
			if edit := timeline.LastEdit(namespace); edit.Edit && edit.After(timeline.Change{At: f.Changed}) {
				f.Culprit, f.Facts["wantedLabels"], f.Facts["relabelledNamespace"] = ref, wanted.String(), name
				f.dateBy(ref, edit)
				return
			}
		}
	}
}
