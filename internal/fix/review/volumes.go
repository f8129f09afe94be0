package review

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

// writtenClaims lists the claims that a pod may write to.
func writtenClaims(spec *corev1.PodSpec) []string {
	var claims []string
	for _, c := range snapshot.Containers(spec) {
		for _, mount := range c.VolumeMounts {
			if v := volume(spec, mount.Name); v != nil && v.PersistentVolumeClaim != nil && !v.PersistentVolumeClaim.ReadOnly && !mount.ReadOnly {
				claims = append(claims, v.PersistentVolumeClaim.ClaimName)
			}
		}
	}
	return claims
}

// secondWriter doubts a new pod beside a serving one on a claim that is meant for one node. On that node both would
// write to the same files, and on any other the new pod cannot start.
func (r *review) secondWriter(w *workload, before, after strategy, turn turnover) {
	more, claims := after.replicas > before.replicas, writtenClaims(&w.to.Spec)
	for _, name := range claimTemplates(w.After) {
		if before.replicas == 0 { // a restore may be at work on the first one
			claims = append(claims, fmt.Sprintf("%s-%s-%d", name, w.Ref.Name, after.first))
		}
	}
	for _, name := range claims {
		claim := get[*corev1.PersistentVolumeClaim](r.now, snapshot.Ref{Kind: snapshot.PersistentVolumeClaim, Namespace: w.Ref.Namespace, Name: name})
		if claim == nil || !slices.ContainsFunc(claim.Spec.AccessModes, forOneNode) || slices.Contains(claim.Spec.AccessModes, corev1.ReadWriteMany) {
			continue
		}
		if before.replicas <= 1 && (more && after.replicas > 1 && slices.Contains(writtenClaims(&w.to.Spec), name) || turn.replaced > 0 && after.surges) {
			r.doubt("Two pods of %s then want claim %s, which is for one node: on the same node both write to it, and on another the new pod cannot start.", w.Ref.Name, name)
		}
		if before.replicas > 0 && slices.Contains(writtenClaims(&w.from.Spec), name) {
			continue
		}
		pods, _ := list[*corev1.Pod](r.now, snapshot.Pod, w.Ref.Namespace)
		for _, pod := range without(pods, w.pods) {
			if holdsPlace(pod) && mountsClaim(pod, name) {
				r.doubt("%s uses claim %s now, and the new pods of %s would write to it too.", r.cluster.Workload(snapshot.RefTo(snapshot.Pod, pod), pod), name, w.Ref.Name)
			}
		}
	}
}

// mountsClaim goes by the volumes, since a source keeps no mounts of a healthy pod.
func mountsClaim(pod *corev1.Pod, claim string) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
		return v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == claim && !v.PersistentVolumeClaim.ReadOnly
	})
}

// nodeData doubts the replacing of a pod that keeps data on its node, and may come back on another or beside itself.
func (r *review) nodeData(w *workload, spec *corev1.PodSpec, c *corev1.Container) {
	for _, mount := range c.VolumeMounts {
		if v := volume(spec, mount.Name); v != nil && v.HostPath != nil && holdsData(mount) && w.Ref.Kind != snapshot.DaemonSet && !strings.HasSuffix(v.HostPath.Path, ".sock") {
			r.doubt("Container %s of %s writes to %s on its node. A new pod may start on another node, without those files, or write to them beside the old one.", c.Name, w.Ref.Name, v.HostPath.Path)
		}
	}
}

func forOneNode(mode corev1.PersistentVolumeAccessMode) bool {
	return mode == corev1.ReadWriteOnce || mode == corev1.ReadWriteOncePod
}

func (s state) claimIsGoing(namespace, name string) bool {
	claim := get[*corev1.PersistentVolumeClaim](s, snapshot.Ref{Kind: snapshot.PersistentVolumeClaim, Namespace: namespace, Name: name})
	return claim != nil && claim.DeletionTimestamp != nil
}

// lastHolder finds a claim that has been deleted, and stays only for as long as a pod uses it.
func (r *review) lastHolder(pod *corev1.Pod) {
	for _, v := range pod.Spec.Volumes {
		if source := v.PersistentVolumeClaim; source != nil && pod.Spec.NodeName != "" && r.now.claimIsGoing(pod.Namespace, source.ClaimName) {
			r.dataLost = true
			r.lose("Claim %s is being deleted, and stays only while a pod uses it. Its data may go with pod %s, so copy it out first.", source.ClaimName, pod.Name)
		}
	}
}

// newOwner doubts another user for a container whose persistent files an earlier one has written.
func (r *review) newOwner(w *workload) {
	for _, c := range snapshot.Containers(&w.to.Spec) {
		old, context := snapshot.Container(&w.from.Spec, c.Name), w.to.Spec.SecurityContext
		if old == nil || same(userOf(&w.from.Spec, old).UID, userOf(&w.to.Spec, c).UID) || context != nil && context.FSGroup != nil || r.restores(w) {
			continue
		}
		if persists(w, &w.to.Spec, c) {
			r.doubt("Container %s of %s then runs as another user, and with no fsGroup may not be able to read or write its persistent files.", c.Name, w.Ref.Name)
		}
	}
}
