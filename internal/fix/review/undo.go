package review

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/rollout"
)

// An undo goes back to the old template, and not to the cluster that was around it.

// untried finds an undo that puts old values into a template which has moved on since, as with a later release.
func (r *review) untried(w *workload) {
	known := slices.ContainsFunc(w.revisions, func(revision rollout.Revision) bool { return same(unrestarted(revision.Template), unrestarted(w.to)) })
	if known || len(w.revisions) < 2 || len(w.serving) == 0 {
		return
	}
	const says = "No revision of %s has run with the old values and the rest of its present template. A later release may need the values that this takes away."
	if newImage := !same(images(w.revisions[0].Template), images(w.revisions[1].Template)); newImage {
		add(&r.Unseen, says, w.Ref.Name)
	} else { // undo is meant to keep a teammate's additions
		r.lead(says, w.Ref.Name)
	}
}

// rewiredSince finds an undo that brings back labels or ports, where a Service or a NetworkPolicy has since been written
// for the present ones. The pods may then work, and be cut off.
func (r *review) rewiredSince(w *workload) {
	if len(w.serving) == 0 || !rewires(w.Change) && same(probePorts(w.from), probePorts(w.to)) {
		return
	}
	services, _ := list[*corev1.Service](r.now, snapshot.Service, w.Ref.Namespace)
	policies, _ := list[*networkingv1.NetworkPolicy](r.now, snapshot.NetworkPolicy, w.Ref.Namespace)
	fitted := func(kind snapshot.GroupKind, obj snapshot.Object) {
		if _, own := r.then.changed[snapshot.RefTo(kind, obj)]; !own && r.writtenSince(obj) {
			add(&r.Unseen, "%s %s was written after the change, and may not fit the labels or the ports that %s gets back.", kind, obj.GetName(), w.Ref.Name)
		}
	}
	for _, service := range services {
		if Selects(service, w.from.Labels) {
			fitted(snapshot.Service, service)
		}
	}
	for _, policy := range policies {
		fitted(snapshot.NetworkPolicy, policy)
	}
}

// probePorts shows where a program listens that declares no port.
func probePorts(template *corev1.PodTemplateSpec) (ports []*intstr.IntOrString) {
	for _, c := range template.Spec.Containers {
		ports = append(ports, ProbePort(c.ReadinessProbe))
	}
	return ports
}

// secretsSince finds a Secret that the pods get back, and that is no longer the one that they had.
func (r *review) secretsSince(w *workload) {
	for _, name := range usedMore(secretUses(&w.to.Spec), secretUses(&w.from.Spec)) {
		ref := snapshot.Ref{Kind: snapshot.Secret, Namespace: w.Ref.Namespace, Name: name}
		if r.now.has(ref) == snapshot.Present && r.cluster.Object(ref) != nil && r.writtenSince(r.cluster.Object(ref)) {
			add(&r.Unseen, "Secret %s was written after the change, so %s gets credentials that it has never had.", name, w.Ref.Name)
		}
	}
}

func (r *review) writtenSince(obj snapshot.Object) bool {
	made := r.aim.Made.Truncate(time.Second)
	return !made.IsZero() && (obj.GetCreationTimestamp().After(made) || snapshot.LastWrite(obj).At.After(made))
}

// rolledOutSince leaves out a bare restart, which gives a workload no new address to call.
func (r *review) rolledOutSince(workload snapshot.Ref) bool {
	previous, current, known := rollout.Last(r.cluster, workload)
	return known && current.Created.After(r.aim.Made) && !same(unrestarted(previous.Template), unrestarted(current.Template))
}
