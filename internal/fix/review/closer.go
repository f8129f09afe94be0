package review

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

// Some questions cost a request for each pod or each neighbour. They wait until someone asks for the diff.

// logsPerWorkload bounds the wait for a diff. Replicas mostly say the same.
const logsPerWorkload = 4

// departure is a container that goes with its pod.
type departure struct {
	w   *workload
	pod *corev1.Pod
	// spec is what the pod was made from.
	spec      *corev1.PodSpec
	container *corev1.Container
	// running is false for one that has crashed, and so has nothing left but its pod's volumes.
	running bool
}

// CloserIn lists the namespaces in which Closer has something to look at.
func (v Verdict) CloserIn() []string {
	var namespaces []string
	for _, d := range v.departures {
		namespaces = append(namespaces, d.pod.Namespace)
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces)
}

// Closer adds to a verdict who depends on the very pods that go and, if logs may be read, what those say that they hold.
func (v Verdict) Closer(cluster *snapshot.Reader, readLogs bool) Verdict {
	v.Losses, v.Leads, v.Unseen = slices.Clone(v.Losses), slices.Clone(v.Leads), slices.Clone(v.Unseen)
	r := &review{Reviewer: &Reviewer{cluster: cluster}, Verdict: v, now: state{Reader: cluster}, then: state{Reader: cluster}}
	type replicas struct {
		w         *workload
		container string
		running   bool
	}
	read, said := map[replicas]int{}, map[string]bool{}
	for _, d := range v.departures {
		if !cluster.Knows(snapshot.Ref{Kind: snapshot.Pod, Namespace: d.pod.Namespace}) {
			continue
		}
		r.pinned(d.w, d.pod)
		alike := replicas{d.w, d.container.Name, d.running}
		if read[alike]++; !readLogs || read[alike] > logsPerWorkload {
			continue
		}
		log, known := cluster.Log(snapshot.LogRef{Namespace: d.pod.Namespace, Pod: d.pod.Name, Container: d.container.Name})
		if !known && d.running {
			r.lead("The log of %s could not be read, so what it holds in memory or is in the middle of is unchecked.", d.w.Ref.Name)
		}
		// The line itself is not quoted, since it may hold a credential.
		if loss := d.lossIn(log.Text); loss != "" && !said[loss] {
			said[loss], r.dataAtRisk = true, true
			r.lose("The log of container %s in pod %s says %s. Read it first.", d.container.Name, d.pod.Name, loss)
		}
	}
	return r.Verdict
}
