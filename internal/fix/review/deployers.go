package review

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/edit"
)

// exclusive are the sets of a template's fields of which only one may be set. A volume's sources are left out, since
// a merge patch clears the others.
var exclusive = [][]string{
	{"value", "valueFrom"},
	{"configMapKeyRef", "secretKeyRef", "fieldRef", "resourceFieldRef", "fileKeyRef"},
	{"exec", "httpGet", "tcpSocket", "grpc", "sleep"},
}

// mergers are the field managers that deploy by a three-way merge unless they apply on the server, each with its
// deploy and the better way to make the change.
var mergers = map[string]struct{ deploy, instead string }{
	"helm":                      {"helm upgrade", "Use helm rollback instead"},
	"helm-controller":           {"Helm upgrade by Flux", "Make the change in Git instead"},
	"argocd-controller":         {"sync by Argo CD", "Make the change in Git instead"},
	"kubectl-client-side-apply": {"kubectl apply", "Apply a manifest with this change instead"},
}

// nextDeploy doubts the swap of one field for another that excludes it. A three-way merge removes only what its last
// manifest had, so it would set the one again beside the other, and the server would refuse that.
func (r *review) nextDeploy(w *workload) {
	if w.Before == nil || r.basis == Undoing {
		return
	}
	for _, write := range snapshot.Writes(w.Before) {
		merger, merges := mergers[write.By]
		if !merges || write.Applied {
			continue
		}
		if swaps := exclusiveSwaps(snapshot.Fields(w.from), snapshot.Fields(w.to)); len(swaps) > 0 {
			r.doubt("The next %s of %s would fail, since it merges on the client and would set fields that exclude each other: %s. %s, or undo this before then.",
				merger.deploy, w.Ref.Name, some(swaps), merger.instead)
		}
		if name := renumbered(w.from, w.to); name != "" {
			r.doubt("The next %s of %s would fail, since it merges ports by their numbers and would have two named %s. %s, or undo this before then.",
				merger.deploy, w.Ref.Name, name, merger.instead)
		}
	}
}

// exclusiveSwaps lists the fields that give way to one which excludes them.
func exclusiveSwaps(from, to edit.Object) []string {
	var swaps []string
	for _, e := range edit.Between(from, to) {
		for i, field := range e.Path {
			path := e.Path[:i+1]
			set := slices.IndexFunc(exclusive, func(set []string) bool { return slices.Contains(set, field.Name) })
			if set < 0 || field.Key != "" || edit.At(to, path) != nil {
				continue
			}
			for _, other := range exclusive[set] {
				if edit.At(to, slices.Concat(e.Path[:i], edit.Fields(other))) != nil {
					swaps = append(swaps, strings.TrimPrefix(path.String(), "spec.")+" and "+other)
				}
			}
		}
	}
	return slices.Compact(swaps)
}

// renumbered names a container's port that keeps its name and gets another number, or is empty.
func renumbered(from, to *corev1.PodTemplateSpec) string {
	for _, c := range to.Spec.Containers {
		old := snapshot.Container(&from.Spec, c.Name)
		for _, port := range c.Ports {
			if old != nil && port.Name != "" && slices.ContainsFunc(old.Ports, func(p corev1.ContainerPort) bool { return p.Name == port.Name && p.ContainerPort != port.ContainerPort }) {
				return port.Name
			}
		}
	}
	return ""
}
