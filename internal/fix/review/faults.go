package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

// faults lists what objects show would keep a pod of that template from starting, and the kinds that could not
// be read. A fault reads the same whatever the template, so that the lists of two can be compared.
func (s state) faults(w *workload, template *corev1.PodTemplateSpec) (faults, unread []string) {
	if len(template.Spec.Containers) == 0 {
		return nil, nil
	}
	faults, unread = s.missing(w, &template.Spec, snapshot.ConfigMap, snapshot.Secret)
	refusals, unknown := s.refusals(w, template)
	faults = slices.Concat(faults, refusals, stillFailing(w, &template.Spec), s.unplaceable(w, &template.Spec))
	return slices.Compact(slices.Sorted(slices.Values(faults))), append(unread, unknown...)
}

// missing checks the objects that a pod names, and the keys of those kinds that may be opened.
func (s state) missing(w *workload, spec *corev1.PodSpec, opened ...snapshot.GroupKind) (faults, unread []string) {
	exists := func(kind snapshot.GroupKind, name string) bool {
		switch s.has(snapshot.Ref{Kind: kind, Namespace: w.Ref.Namespace, Name: name}) {
		case snapshot.Present:
			return true
		case snapshot.Unknown:
			if !w.kubeletSays(strings.ToLower(kind.String()) + " " + strconv.Quote(name) + " not found") {
				unread = append(unread, kind.String()+"s")
				return false
			}
		case snapshot.Absent:
		}
		faults = append(faults, fmt.Sprintf("%s %s does not exist", kind, name))
		return false
	}
	for _, ref := range snapshot.References(spec) {
		if !ref.Optional && exists(ref.Kind, *ref.Name) && ref.Key != nil && slices.Contains(opened, ref.Kind) &&
			s.lacksKey(snapshot.Ref{Kind: ref.Kind, Namespace: w.Ref.Namespace, Name: *ref.Name}, *ref.Key) {
			faults = append(faults, fmt.Sprintf("%s %s has no key %s", ref.Kind, *ref.Name, *ref.Key))
		}
	}
	if account := Account(spec); account != "default" {
		exists(snapshot.ServiceAccount, account)
	}
	for _, v := range spec.Volumes {
		if v.PersistentVolumeClaim != nil && !slices.Contains(claimTemplates(w.After), v.Name) {
			if name := v.PersistentVolumeClaim.ClaimName; exists(snapshot.PersistentVolumeClaim, name) && s.claimIsGoing(w.Ref.Namespace, name) {
				faults = append(faults, "claim "+name+" is being deleted, and goes with its data as soon as no pod uses it")
			}
		}
	}
	return faults, unread
}

func (s state) lacksKey(ref snapshot.Ref, key string) bool {
	switch o := get[snapshot.Object](s, ref).(type) {
	case *corev1.Secret:
		_, has := o.Data[key]
		return !has
	case *corev1.ConfigMap:
		_, text := o.Data[key]
		_, binary := o.BinaryData[key]
		return !text && !binary
	}
	return false
}

// kubeletSays reports whether a container of the workload is waiting with that in its message.
func (w *workload) kubeletSays(text string) bool {
	return slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool {
		return slices.ContainsFunc(snapshot.Statuses(pod), func(s corev1.ContainerStatus) bool {
			return s.State.Waiting != nil && strings.Contains(s.State.Waiting.Message, text)
		})
	})
}

// stillFailing finds the containers that a kubelet cannot start now, and that the spec would ask for in the same way.
func stillFailing(w *workload, spec *corev1.PodSpec) []string {
	var faults []string
	for _, pod := range w.pods {
		for _, status := range snapshot.Statuses(pod) {
			waiting, tried, next := status.State.Waiting, snapshot.Container(&pod.Spec, status.Name), snapshot.Container(spec, status.Name)
			if waiting == nil || tried == nil || next == nil || tried.Image != next.Image {
				continue
			}
			// Admission adds the account's pull secrets to a pod, so it is the templates that are compared.
			pulledAlike := same(w.from.Spec.ImagePullSecrets, spec.ImagePullSecrets) && Account(&pod.Spec) == Account(spec) &&
				(next.ImagePullPolicy == "" || next.ImagePullPolicy == tried.ImagePullPolicy)
			switch {
			case pulledAlike && slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName"}, waiting.Reason):
				faults = append(faults, "the image "+next.Image+" cannot be pulled")
			case strings.Contains(waiting.Message, "runAsNonRoot") && same(userOf(&pod.Spec, tried), userOf(spec, next)):
				faults = append(faults, "container "+next.Name+" must not run as root, and its image may")
			}
		}
	}
	return faults
}
