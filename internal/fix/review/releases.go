package review

import (
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/rollout"
	"culprit/internal/text/errorline"
	"culprit/internal/text/pattern"
)

// A revision has worked with the data, the configuration and the image that it had then. These questions are for a
// rollback whose target has no serving pod to show that it still does.

var (
	// versionSetting matches the variables that only say which release this is.
	versionSetting = regexp.MustCompile(`(?i)(^|[_.-])(version|ver|release|build|commit|sha|tag|rev|revision|deployed|timestamp)([_.-]|$)`)
	// mends matches a reason that tells of a flaw in the release before.
	mends = regexp.MustCompile(`(?i)\bCVE-|\bGHSA-|vulnerab|security|exploit|\b(rce|xss|sqli)\b|injection|bypass|corrupt|data[ -]loss|leak(s|ed|ing)? (\w+ )?(data|secret|token|credential|pii)|double[ -](charg|bill)`)
	// stopgap matches a reason that tells of a revision which was not meant to stay, and idles a program that does nothing.
	stopgap = regexp.MustCompile(`(?i)\b(debug\w*|temp|temporar\w+|placeholder|maintenance|one[ -]off|experiment\w*|load[ -]?test|break[ -]?glass)\b`)
	idles   = regexp.MustCompile(`^((\S*/)?(ba)?sh -c )?(exec )?((\S*/)?sleep \w+|tail -f /dev/null|while (true|:); do sleep \w+; done)$`)
	// debugSwitch matches the settings that open a console or a debugger, or that turn real work into pretence.
	debugSwitch = regexp.MustCompile(`(?i)(^|[_.-])(debug(ger)?|inspect|dev[_-]?mode|maintenance|mock\w*|fake\w*|stub\w*|test[_-]?mode|dry[_-]?run)([_.-]|$)`)
	// converted matches a log's word that the data has a new form.
	converted = pattern.MustCompile(`(?i)\b(applied|applying|ran|running|executed|executing) (\d+ )?(\w+ )?migrations?\b|\bmigrat(ed|ing)\b|\bmigrations? \S+ (applied|complete|done|succe)|\balter table\b|\bdrop(ped)? column\b|` +
		`\b(convert|upgrad|rewr[io]t|re-?encrypt)\w* .{0,40}\b(format|schema)|\b(schema|format|database) (\w+ ){0,2}(upgraded|converted)`)
	unconverted = pattern.MustCompile(`(?i)\b(no|0|zero) (\w+ )?migrations?\b|up[ -]to[ -]date|nothing to`)
)

// mixedRelease doubts the taking back of what came along with a release, and that nothing shows to be at fault.
func (r *review) mixedRelease(w *workload) {
	var also []string
	for _, present := range w.from.Spec.Containers {
		earlier := snapshot.Container(&w.to.Spec, present.Name)
		if earlier == nil && slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool { return stillRuns(pod, present.Name) && works(pod, &present, r.cluster.Now) }) {
			r.doubt("%s then does without container %s, which works, and may have been added to guard or to back up the others.", w.Ref.Name, present.Name)
		}
		// Settings with which nothing has run have served no purpose yet.
		if earlier == nil || !w.presentRan(present.Name) {
			continue
		}
		log := r.logOf(w, present.Name)
		if r.innocentSettings(w, r.changedSettings(w, &present, earlier), log); same(images(w.from), images(w.to)) {
			continue
		}
		if limit := earlier.Resources.Limits.Memory(); !limit.IsZero() && limit.Cmp(*present.Resources.Limits.Memory()) < 0 {
			also = append(also, "a lower memory limit")
		}
		for _, v := range earlier.Env {
			if is, _ := variable(&present, v.Name); !same(is, v) && !versionSetting.MatchString(v.Name) && !strings.Contains(log, v.Name) {
				also = append(also, "the earlier "+v.Name)
			}
		}
	}
	if len(also) > 0 {
		r.doubt("Beside its earlier image, %s gets %s back, which nothing shows to be at fault. That may have been changed for a reason.", w.Ref.Name, some(also))
	}
}

// innocentSettings doubts the taking back of a release's other settings, where its errors name the one that is at fault.
func (r *review) innocentSettings(w *workload, changed []string, log string) {
	var errors string
	for line := range strings.Lines(log) {
		if _, line, _ = snapshot.CutStamp(line); errorline.Alarming(line) {
			errors += line
		}
	}
	innocent := slices.DeleteFunc(slices.Clone(changed), func(name string) bool { return strings.Contains(errors, name) })
	if len(innocent) > 0 && len(innocent) < len(changed) {
		r.doubt("The errors of %s blame %s, and a rollback also takes back %s. That may have been changed for a reason.", w.Ref.Name, some(added(innocent, changed)), some(innocent))
	}
}

func (w *workload) presentRan(container string) bool {
	return len(w.revisions) > 0 && slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool { return w.revisions[0].Made(pod) && hasRun(pod, container) })
}

// logOf is all that diagnosis has read of a container's logs, in any of a workload's pods.
func (r *review) logOf(w *workload, container string) string {
	var log strings.Builder
	for _, pod := range w.pods {
		for _, previous := range []bool{true, false} {
			log.WriteString(r.cluster.Logs[snapshot.LogRef{Namespace: pod.Namespace, Pod: pod.Name, Container: container, Previous: previous}].Text + "\n")
		}
	}
	return log.String()
}

// movedOn doubts a return to a revision whose surroundings have changed since it last ran.
func (r *review) movedOn(w *workload, target, next rollout.Revision) {
	if w.servesFrom(target) {
		return
	}
	for _, c := range snapshot.Containers(&w.to.Spec) {
		if floats(c) && !meshName.MatchString(c.Name) && !same(images(w.from), images(w.to)) {
			r.doubt("The tag of %s is pulled again, and may by now be another release than the one that worked.", c.Image)
		}
	}
	r.makeshift(w, target)
	for _, c := range snapshot.Containers(&w.from.Spec) {
		for line := range strings.Lines(r.logOf(w, c.Name)) {
			if converted.MatchString(line) && !unconverted.MatchString(line) {
				r.doubt("The log of container %s says that the present release has migrated or converted data. A rollback leaves that as it is, and the earlier one has not run with it.", c.Name)
			}
		}
	}
	if reason := w.Before.GetAnnotations()[changeCause]; mends.MatchString(reason) {
		r.doubt("The present release of %s may mend a flaw that a rollback brings back: read its %s.", w.Ref.Name, changeCause)
		r.quote(changeCause, reason)
	}
	if set := r.cluster.Object(snapshot.Ref{Kind: snapshot.ReplicaSet, Namespace: w.Ref.Namespace, Name: target.Name}); set != nil {
		own := marksOf(set)
		delete(own, changeCause) // it says why that revision was made
		for key, value := range marksOf(w.Before) {
			if own[key] == value {
				delete(own, key)
			}
		}
		r.heed("revision "+target.Name, own, mends, noReturn)
	}
	const together = time.Minute
	for _, used := range snapshot.References(&w.to.Spec) {
		ref := snapshot.Ref{Kind: used.Kind, Namespace: w.Ref.Namespace, Name: *used.Name}
		if _, meant := r.then.changed[ref]; meant || r.cluster.Has(ref) != snapshot.Present || slices.ContainsFunc(versionLabels, labels.Set(r.cluster.Object(ref).GetLabels()).Has) {
			continue
		}
		last := r.lastEdit(ref, used.Key, &corev1.Pod{})
		if last.At.After(target.Created.Add(time.Second)) && last.At.After(next.Created.Add(-together)) && last.At.After(r.cluster.Object(ref).GetCreationTimestamp().Time) {
			r.doubt("%s %s was changed %s%s, with or since the rollout. It stays as it is, and revision %d may never have run with it.", ref.Kind, ref.Name, r.ago(last.At), by(last.By), target.Number)
		}
	}
}

// makeshift doubts a revision whose pods were Ready, and that may not have done the work.
func (r *review) makeshift(w *workload, target rollout.Revision) {
	const says = "Revision %d of %s may have been a makeshift, and Ready without doing its work: %s."
	if set := r.cluster.Object(snapshot.Ref{Kind: snapshot.ReplicaSet, Namespace: w.Ref.Namespace, Name: target.Name}); set != nil && stopgap.MatchString(set.GetAnnotations()[changeCause]) {
		r.doubt(says, target.Number, w.Ref.Name, "read its "+changeCause)
		r.quote(changeCause, set.GetAnnotations()[changeCause])
	}
	earlier, present := program(w.to), program(w.from)
	if earlier == nil || present == nil {
		return
	}
	hadWorked := slices.ContainsFunc(w.revisions, func(revision rollout.Revision) bool {
		c := program(revision.Template)
		return revision.Number < target.Number && c != nil && !idles.MatchString(commandOf(c))
	})
	if hadWorked && idles.MatchString(commandOf(earlier)) && !idles.MatchString(commandOf(present)) {
		r.doubt(says, target.Number, w.Ref.Name, "its command only waits")
	}
	is, will := r.now.settingsOf(w.Ref.Namespace, &w.from.Spec, present), r.now.settingsOf(w.Ref.Namespace, &w.to.Spec, earlier)
	for _, name := range changedKeys(is, will) {
		if debugSwitch.MatchString(name) && switchedOn.MatchString(will[name]) {
			r.doubt("Revision %d of %s has %s on, which may open a debugger or keep it from doing real work.", target.Number, w.Ref.Name, name)
		}
	}
	if port := ProbePort(present.ReadinessProbe); port != nil && earlier.ReadinessProbe == nil && samePrograms(w.from, w.to) && r.sendsTo(w, *port) {
		r.doubt("Revision %d of %s runs the same program with no readiness probe. The probe may be right, and the program not answer.", target.Number, w.Ref.Name)
	}
}

// sendsTo reports whether a Service sends its traffic to that port of a workload's present pods.
func (r *review) sendsTo(w *workload, port intstr.IntOrString) bool {
	wanted, _ := declared(port, w.from.Spec.Containers...)
	services, _ := list[*corev1.Service](r.now, snapshot.Service, w.Ref.Namespace)
	return slices.ContainsFunc(services, func(service *corev1.Service) bool {
		return Selects(service, w.from.Labels) && slices.ContainsFunc(service.Spec.Ports, func(p corev1.ServicePort) bool {
			target, _ := declared(targetOf(p), w.from.Spec.Containers...)
			return target.ContainerPort == wanted.ContainerPort
		})
	})
}
