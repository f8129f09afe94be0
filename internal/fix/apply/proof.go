package apply

import (
	"context"
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	revisions "culprit/diagnose/snapshot/rollout"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/edit"
	"culprit/internal/fix/journal"
	"culprit/internal/fix/plan"
	"culprit/internal/fix/review"
)

// doubt says why ready pods do not prove that a change has worked, or is empty.
func (c *client) doubt(ctx context.Context, snap *snapshot.Snapshot, entry *journal.Entry, before baseline) string {
	for _, workload := range servers(entry) {
		template := snapshot.PodTemplate(snap.Object(workload))
		if template == nil {
			continue
		}
		if why := unprobedPort(snap, workload, templateBefore(snap, workload, entry), template); why != "" {
			return why
		}
		if pod := heldFailing(snap, workload, entry, before); pod != "" {
			return fmt.Sprintf("pod %s has failed and still has the old template, which the update strategy of %s does not replace", pod, workload.Name)
		}
		started, onlyOld := lastStart(podsOf(snap, workload), before)
		for _, config := range snapshot.References(&template.Spec) {
			ref := snapshot.Ref{Kind: config.Kind, Namespace: workload.Namespace, Name: *config.Name}
			if !onlyOld || !slices.Contains(entry.Objects, workload) && !slices.Contains(entry.Objects, ref) {
				continue
			}
			kind, _ := snapshot.BuiltinKind(ref.Kind)
			switch obj, err := c.metadata.Resource(kind.GroupVersionResource()).Namespace(workload.Namespace).Get(ctx, ref.Name, metav1.GetOptions{}); {
			case apierrors.IsNotFound(err) && !config.Optional:
				return fmt.Sprintf("only old pods of %s are serving, and a new one would need %s, which does not exist", workload.Name, ref)
			case err == nil && dataWritten(obj).After(started):
				return fmt.Sprintf("the pods of %s that are serving started before %s was changed, so the next one may fail. Check that %s", workload.Name, ref, ref.Kind)
			}
		}
	}
	return ""
}

// stillLogging finds a workload that a fix has made ready, and whose log says that it does not work.
func stillLogging(erring []snapshot.Ref, entry *journal.Entry) string {
	for _, workload := range erring {
		if entry.Action == "" && slices.Contains(entry.Affected, workload) {
			return fmt.Sprintf("%s is ready, but keeps logging errors. Look closer: culprit scan -n %s %s", workload.Name, workload.Namespace, workload.Arg())
		}
	}
	return ""
}

// heldFailing names a StatefulSet's pod that has not got the new template, as below a partition, and that has crashed
// lately or was made again. It may be ready only between two failures.
func heldFailing(snap *snapshot.Snapshot, workload snapshot.Ref, entry *journal.Entry, before baseline) string {
	const lately = 10 * time.Minute
	set, ok := snap.Object(workload).(*appsv1.StatefulSet)
	if !ok || set.Status.UpdateRevision == "" || equality.Semantic.DeepEqual(templateBefore(snap, workload, entry), &set.Spec.Template) || !slices.Contains(entry.Objects, workload) {
		return ""
	}
	for _, pod := range podsOf(snap, workload) {
		crashed := slices.ContainsFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool {
			return s.LastTerminationState.Terminated != nil && snap.Now.Sub(s.LastTerminationState.Terminated.FinishedAt.Time) < lately
		})
		if !(revisions.Revision{Name: set.Status.UpdateRevision}).Made(pod) && (crashed || !before.pods[pod.UID]) {
			return pod.Name
		}
	}
	return ""
}

// lastStart is when a ready pod last started, and whether all such pods were there before the change.
func lastStart(pods []*corev1.Pod, before baseline) (started time.Time, onlyOld bool) {
	for _, pod := range pods {
		if !snapshot.PodReady(pod) {
			continue
		}
		if _, old := before.pods[pod.UID]; !old {
			return started, false
		}
		at := readySince(pod) // a snapshot has no container statuses for a pod that never restarted
		for _, status := range pod.Status.ContainerStatuses {
			if running := status.State.Running; running != nil && running.StartedAt.Time.Before(at) {
				at = running.StartedAt.Time
			}
		}
		if at.After(started) {
			started = at
		}
	}
	return started, !started.IsZero()
}

// dataWritten is when a ConfigMap's or a Secret's data may last have changed.
func dataWritten(obj metav1.Object) time.Time {
	written := obj.GetCreationTimestamp().Time
	for _, entry := range obj.GetManagedFields() {
		fields := fieldsOf(entry)
		writes := entry.Manager == fieldManager || manages(fields, edit.Fields("data")) || manages(fields, edit.Fields("stringData")) || manages(fields, edit.Fields("binaryData"))
		if writes && entry.Time != nil && entry.Time.After(written) {
			written = entry.Time.Time
		}
	}
	return written
}

// templateBefore is a workload's pod template without the change. It is empty if that cannot be told.
func templateBefore(snap *snapshot.Snapshot, workload snapshot.Ref, entry *journal.Entry) *corev1.PodTemplateSpec {
	template := &corev1.PodTemplateSpec{}
	for _, step := range entry.Steps {
		if step.Object == workload && step.Action == plan.Patch {
			was, _ := edit.Apply(snapshot.Fields(snap.Object(workload)), edit.Reversed(step.Edits)) // after a conflict there is none
			fields, _ := edit.At(was, plan.TemplatePath(workload.Kind)).(edit.Object)
			_ = runtime.DefaultUnstructuredConverter.FromUnstructured(fields, template) // the server has accepted it before
		}
	}
	return template
}

// unprobedPort finds a readiness probe that the change took away from the port that a Service sends its traffic to.
// The pods are then Ready whether or not anything answers there.
func unprobedPort(snap *snapshot.Snapshot, workload snapshot.Ref, before, after *corev1.PodTemplateSpec) string {
	for _, obj := range snap.Objects(snapshot.Service, workload.Namespace) {
		service, ok := obj.(*corev1.Service)
		if !ok || !review.Selects(service, after.Labels) {
			continue
		}
		for _, port := range service.Spec.Ports {
			if target := portNumber(&after.Spec, port.TargetPort); probes(&before.Spec, target) && !probes(&after.Spec, target) {
				return fmt.Sprintf("the pods of %s are Ready, but their probe no longer checks port %d, where Service %s sends its traffic", workload.Name, target, service.Name)
			}
		}
	}
	return ""
}

// probes reports whether a pod's readiness depends on a port.
func probes(spec *corev1.PodSpec, port int32) bool {
	return port != 0 && slices.ContainsFunc(spec.Containers, func(container corev1.Container) bool {
		probe := ptr.Deref(container.ReadinessProbe, corev1.Probe{})
		return probe.HTTPGet != nil && portNumber(spec, probe.HTTPGet.Port) == port ||
			probe.TCPSocket != nil && portNumber(spec, probe.TCPSocket.Port) == port ||
			probe.GRPC != nil && probe.GRPC.Port == port
	})
}

func portNumber(spec *corev1.PodSpec, port intstr.IntOrString) int32 {
	for _, container := range spec.Containers {
		for _, declared := range container.Ports {
			if port.Type == intstr.String && declared.Name == port.StrVal {
				return declared.ContainerPort
			}
		}
	}
	return port.IntVal
}
