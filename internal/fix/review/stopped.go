package review

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
)

var (
	scaledDown = regexp.MustCompile(`^Scaled down .* to 0\b|(?i)^delete pod`)
	// toolManager matches the field managers that write what a manifest, a schedule or a metric tells them to.
	toolManager = regexp.MustCompile(`^(helm|argocd|flux|keda)|controller|operator|scaler`)
)

// started judges the scaling up of a workload from zero. Someone has put it there, so only what looks like a slip
// takes one key: a recent scale-down by hand, with nothing done around it.
func (r *review) started(w *workload) {
	r.raise(diagnose.Disruptive)
	stop, when := r.scaleDown(w), "at a time that is not recorded"
	if !stop.At.IsZero() {
		when = "about " + r.ago(stop.At)
	}
	if stop.By == "" {
		when += ", and nothing records by whom"
	}
	r.lead("%s was scaled to zero%s %s. Make sure that it was not stopped on purpose.", w.Ref.Name, by(stop.By), when)
	purpose := func(format string, args ...any) {
		r.doubt("%s may have been stopped on purpose: %s.", w.Ref.Name, fmt.Sprintf(format, args...))
	}
	const longAgo = 24 * time.Hour
	switch owner, shared, left := snapshot.Controller(w.Before), r.sharedService(w), r.movedAway(w); {
	case r.basis == Undoing:
		return
	case owner.Name != "":
		purpose("%s %s controls it", owner.Kind, owner.Name)
	case shared != "":
		purpose("other pods serve Service %s without it, and it would take a share of their traffic", shared)
	case left != "":
		purpose("the last rollout of %s stopped calling it, as in a move to a successor", left)
	case toolManager.MatchString(stop.By):
		purpose("%s sets its count, and may set it again", stop.By)
	case stop.At.IsZero():
		return
	case r.cluster.Now.Sub(stop.At) > longAgo:
		purpose("it has been at zero for over a day")
	case len(w.revisions) > 1 && w.revisions[0].Created.After(stop.At):
		purpose("its template has changed since, and the new one has never run")
	}
	// Only a manager's last write is dated, and not each key. People also write a note just before they act.
	since := stop.At.Add(-time.Minute)
	for _, entry := range w.Before.GetManagedFields() {
		if entry.Time == nil || !entry.Time.After(since) || toolManager.MatchString(entry.Manager) || entry.Time.Sub(w.Before.GetCreationTimestamp().Time) <= time.Second {
			continue
		}
		for _, noun := range snapshot.OwnedFields(entry)["metadata"] {
			if own := r.ownMarks(w, noun); len(own) > 0 {
				purpose("its %s were written%s with or after the scale-down. Read %s", noun, by(entry.Manager), some(own))
			}
		}
	}
	jobs, _ := list[*batchv1.Job](r.now, snapshot.Job, w.Ref.Namespace)
	for _, job := range jobs {
		if !finished(job) && snapshot.Controller(job).Name == "" && job.CreationTimestamp.After(since) {
			purpose("Job %s was started with or after the scale-down, and has not finished", job.Name)
		}
	}
}

// ownMarks lists and quotes the "labels" or the "annotations" of a workload that no tool has written, and that do not only name it.
func (r *review) ownMarks(w *workload, noun string) (own []string) {
	marks := map[string]map[string]string{"labels": w.Before.GetLabels(), "annotations": w.Before.GetAnnotations()}[noun]
	for _, key := range slices.Sorted(maps.Keys(marks)) {
		if value := marks[key]; byPerson(key) && (value == "" || w.from.Labels[key] != value) {
			own = append(own, key)
			r.quote(key, value)
		}
	}
	return own
}

// scaleDown finds who set the replicas last, and when. Either may be unknown.
func (r *review) scaleDown(w *workload) (stop snapshot.Write) {
	for _, seen := range slices.Backward(r.cluster.SightingsOf(w.Ref)) {
		for _, e := range seen.Edits {
			if e.Path.String() == "spec.replicas" && string(e.New) == "0" {
				return snapshot.Write{At: seen.At, By: seen.By}
			}
		}
	}
	var settled time.Time
	for _, entry := range w.Before.GetManagedFields() {
		var at time.Time
		if entry.Time != nil {
			at = entry.Time.Time
		}
		if entry.Subresource == "status" {
			settled = at
		} else if slices.Contains(snapshot.OwnedFields(entry)["spec"], "replicas") {
			stop = snapshot.Write{At: at, By: entry.Manager}
		}
	}
	// A write to the scale has no time, so it is dated by what the controller did about it.
	var acted time.Time
	r.cluster.Each(snapshot.Event, w.Ref.Namespace, func(obj snapshot.Object) {
		if event, ok := obj.(*corev1.Event); ok && snapshot.About(event) == w.Ref && scaledDown.MatchString(event.Message) {
			if _, last := snapshot.EventTimes(event); last.After(acted) {
				acted = last
			}
		}
	})
	if !acted.IsZero() {
		stop.At = acted
	} else if stop.At.IsZero() {
		stop.At = settled
	}
	return stop
}

func (r *review) ago(at time.Time) string {
	return duration.HumanDuration(max(0, r.cluster.Now.Sub(at))) + " ago"
}

func by(manager string) string {
	if manager == "" {
		return ""
	}
	return " by " + manager
}

// sharedService names a Service that selects a workload's pods and those of another, which serve.
func (r *review) sharedService(w *workload) string {
	services, _ := list[*corev1.Service](r.now, snapshot.Service, w.Ref.Namespace)
	for _, service := range services {
		if Selects(service, w.to.Labels) && r.servedByOthers(service, w) {
			return service.Name
		}
	}
	return ""
}
