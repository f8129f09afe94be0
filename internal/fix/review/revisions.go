package review

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/rollout"
)

// target is the revision that has the new template, if there is one.
func (w *workload) target() (rollout.Revision, bool) {
	at := slices.IndexFunc(w.revisions, func(revision rollout.Revision) bool { return same(revision.Template, w.to) })
	if at < 0 {
		return rollout.Revision{}, false
	}
	return w.revisions[at], true
}

func (w *workload) servesFrom(revision rollout.Revision) bool {
	return slices.ContainsFunc(w.serving, func(pod *corev1.Pod) bool { return revision.Made(pod) })
}

// outgoing lists the templates of the serving pods that a rollout would replace. While one is stuck or paused,
// those are older than the workload's own.
func (w *workload) outgoing() []*corev1.PodTemplateSpec {
	var templates []*corev1.PodTemplateSpec
	for _, revision := range w.revisions {
		if w.servesFrom(revision) && !same(revision.Template, w.to) {
			templates = append(templates, revision.Template)
		}
	}
	if len(templates) == 0 {
		return []*corev1.PodTemplateSpec{w.from}
	}
	return templates
}

// provedBy reports whether pods of the new template serve now, with the configuration that new ones would get.
func (r *review) provedBy(w *workload) bool {
	target, known := w.target()
	return known && w.servesFrom(target) && changedChecksum(w.from, w.to) == ""
}

// returns reports whether the change goes back to an earlier template, so that the pods which go are those of a bad one.
func (r *review) returns(w *workload) bool {
	_, known := w.target()
	return r.basis == Undoing || r.basis == EarlierRevision || known && !same(snapshot.PodTemplate(w.Before), w.to)
}

// Serving returns the newest revision before the current one that has serving pods.
func Serving(cluster *snapshot.Reader, ref snapshot.Ref) (rollout.Revision, bool) {
	pods := podsOf(cluster, ref)
	for i, revision := range rollout.History(cluster, ref) {
		if i > 0 && slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return revision.Made(pod) && Serves(pod, cluster.Now) }) {
			return revision, true
		}
	}
	return rollout.Revision{}, false
}

// record is what the cluster remembers of an earlier revision. With neither field set, it worked.
type record struct {
	// against says why it is no place to go back to.
	against string
	// forgotten is set where nothing tells either way.
	forgotten bool
}

// eventLife is how long an API server keeps events unless it is told otherwise.
const eventLife = time.Hour

func (r *review) recordOf(w *workload, at int) record {
	revision, next, current := w.revisions[at], w.revisions[at-1], w.revisions[0]
	set := r.cluster.Object(snapshot.Ref{Kind: snapshot.ReplicaSet, Namespace: w.Ref.Namespace, Name: current.Name})
	if w.servesFrom(revision) && !w.servesFrom(current) {
		return record{}
	}
	// Going back to a template gives its old ReplicaSet or ControllerRevision a new number.
	if current.Created.Before(revision.Created) || set != nil && at == 1 && set.GetAnnotations()["deployment.kubernetes.io/revision-history"] != "" {
		return record{against: "it was rolled back or undone to reach the present one"}
	}
	if w.servesFrom(revision) {
		return record{}
	}
	if slices.ContainsFunc(w.revisions[at+1:], w.servesFrom) {
		return record{against: "its rollout never finished, and older pods still serve"}
	}
	if failure := cmp.Or(r.failureOf(w, revision, next), unavailableUnder(w, revision, next)); failure != "" {
		return record{against: failure}
	}
	if set, ok := w.Before.(*appsv1.StatefulSet); ok && set.Status.CurrentRevision == revision.Name {
		return record{}
	}
	watched := r.cluster.Knows(snapshot.Ref{Kind: snapshot.Event, Namespace: w.Ref.Namespace}) && r.cluster.Now.Sub(next.Created) < eventLife
	return record{forgotten: !watched && next.Created.Sub(revision.Created) < 24*time.Hour}
}

// failureOf looks for pods of a revision that were failing when the next one took its place.
func (r *review) failureOf(w *workload, revision, next rollout.Revision) string {
	const longestBackOff = 6 * time.Minute
	prefix, failed := w.Ref.Name+"-", false
	if w.Ref.Kind == snapshot.Deployment {
		prefix = revision.Name + "-"
	}
	r.cluster.Each(snapshot.Event, w.Ref.Namespace, func(obj snapshot.Object) {
		event, ok := obj.(*corev1.Event)
		if !ok || event.Reason != "BackOff" && event.Reason != "Failed" {
			return
		}
		suffix, own := strings.CutPrefix(event.InvolvedObject.Name, prefix)
		first, last := snapshot.EventTimes(event)
		inTime := last.After(next.Created.Add(-longestBackOff)) && (w.Ref.Kind == snapshot.Deployment || first.Before(next.Created))
		failed = failed || own && inTime && !strings.Contains(suffix, "-")
	})
	if failed || slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool { return revision.Made(pod) && pod.DeletionTimestamp == nil }) {
		return "its pods were failing too"
	}
	return ""
}

func unavailableUnder(w *workload, revision, next rollout.Revision) string {
	// Recreate stops the old pods, and waits for them, before it makes the next revision.
	handover := time.Minute
	if grace := revision.Template.Spec.TerminationGracePeriodSeconds; grace != nil {
		handover += time.Duration(*grace) * time.Second
	}
	for _, c := range snapshot.Conditions(w.Before) {
		since := c.LastTransitionTime.Time
		if c.Type == string(appsv1.DeploymentAvailable) && c.Status == string(corev1.ConditionFalse) && !since.IsZero() &&
			(!since.After(revision.Created.Add(time.Second)) || since.Before(next.Created.Add(-handover))) {
			return "the Deployment was not available under it either"
		}
	}
	return ""
}

// worked lists the earlier templates that are known to have worked.
func (r *review) worked(w *workload) []*corev1.PodTemplateSpec {
	var templates []*corev1.PodTemplateSpec
	for at, revision := range w.revisions {
		if w.servesFrom(revision) || at == 1 && r.recordOf(w, at) == (record{}) {
			templates = append(templates, revision.Template)
		}
	}
	return templates
}

func (r *review) rollback(w *workload) {
	at := slices.IndexFunc(w.revisions, func(revision rollout.Revision) bool { return same(revision.Template, w.to) })
	if at < 1 {
		r.doubt("The earlier revisions of %s could not be read, so nothing shows that this template worked.", w.Ref.Name)
		return
	}
	name := fmt.Sprintf("revision %d of %s", w.revisions[at].Number, w.Ref.Name)
	against := r.object
	if r.basis == Requested { // the user may know why it failed then
		against = r.doubt
	}
	switch past := r.recordOf(w, at); {
	case past.against != "":
		against("Nothing shows that %s was good: %s.", name, past.against)
	case past.forgotten:
		r.doubt("No pod or event is left to show that %s worked.", name)
	}
	r.downgrade(w)
	r.releasedTogether(w)
	r.leftBehind(w, w.revisions[at], w.revisions[at-1])
	r.movedOn(w, w.revisions[at], w.revisions[at-1])
	checksum := changedChecksum(w.from, w.to)
	if checksum == "" {
		return
	}
	var sources []string
	for _, ref := range snapshot.References(&w.to.Spec) {
		if name := ref.Kind.String() + " " + *ref.Name; !slices.Contains(sources, name) {
			sources = append(sources, name)
		}
	}
	config := cmp.Or(some(sources), "its configuration")
	if same(w.from.Spec, w.to.Spec) {
		r.object("The rollout changed only the annotation %s, so the real change is in %s, which a rollback of the template leaves as it is. "+
			"Put that back, as helm rollback does.", checksum, config)
	} else if same(snapshot.References(&w.from.Spec), snapshot.References(&w.to.Spec)) {
		r.doubt("The annotation %s shows that %s changed too. That stays as it is, and %s has never run with it.", checksum, config, name)
	}
}

var checksumKey = regexp.MustCompile(`(?i)checksum|hash|digest|sha\d|md5|reload|config.*(version|revision)`)

// changedChecksum names an annotation that differs, and that is there to restart pods when their configuration changes.
func changedChecksum(from, to *corev1.PodTemplateSpec) string {
	for _, key := range slices.Sorted(maps.Keys(from.Annotations)) {
		if from.Annotations[key] != to.Annotations[key] && checksumKey.MatchString(key) {
			return key
		}
	}
	return ""
}
