package review

import (
	"regexp"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
	"culprit/diagnose/snapshot/rollout"
)

var migration = regexp.MustCompile(`(?i)migrat|flyway|liquibase|alembic|schema|db[-_: ]?(upgrade|prepare|sync)`)

func migrates(c *corev1.Container) bool {
	return migration.MatchString(c.Name + " " + c.Image + " " + commandOf(c))
}

// downgrade doubts a return to an earlier program once the present one may have changed the data's format or schema.
// Pods of the earlier revision that still serve show that it can do with that.
func (r *review) downgrade(w *workload) {
	if target, known := w.target(); !known || w.servesFrom(target) {
		return
	}
	var left []string
	changed := false
	for _, c := range snapshot.Containers(&w.from.Spec) {
		earlier := snapshot.Container(&w.to.Spec, c.Name)
		if earlier != nil && earlier.Image == c.Image && commandOf(earlier) == commandOf(c) {
			continue
		}
		if changed = true; earlier != nil && earlier.Image != c.Image {
			left = append(left, c.Image)
		}
		if persists(w, &w.from.Spec, c) && w.presentRan(c.Name) {
			r.doubt("The present release of container %s has run on the data of %s and may have converted it. The earlier one may refuse or damage that.", c.Name, w.Ref.Name)
		}
	}
	if !changed {
		return
	}
	const stays = "A rollback leaves the schema as it is, and the earlier image has not run with that."
	for _, c := range snapshot.Containers(&w.from.Spec) {
		if migrates(c) && w.presentRan(c.Name) {
			r.doubt("Container %s of %s has run, and looks like a migration. %s", c.Name, w.Ref.Name, stays)
		}
	}
	jobs, _ := list[*batchv1.Job](r.now, snapshot.Job, w.Ref.Namespace)
	for _, job := range jobs {
		containers := snapshot.Containers(&job.Spec.Template.Spec)
		ownImage := slices.ContainsFunc(containers, func(c *corev1.Container) bool { return slices.Contains(left, c.Image) })
		together := job.CreationTimestamp.Sub(w.revisions[0].Created).Abs() < 15*time.Minute // a hook runs just before or after
		started := job.Status.Succeeded+job.Status.Active+job.Status.Failed > 0
		named := migration.MatchString(job.Name) || slices.ContainsFunc(containers, migrates)
		oneOff := snapshot.Controller(job).Name == "" && (ownImage || together && job.Annotations["helm.sh/hook"] != "")
		if started && (oneOff || named && (ownImage || together)) {
			r.doubt("Job %s ran with the present release, and may have been a migration. %s", job.Name, stays)
		}
	}
}

// releasedTogether doubts the return of one part of a Helm release, whose other parts went to new images with it.
func (r *review) releasedTogether(w *workload) {
	const release = "meta.helm.sh/release-name"
	if target, _ := w.target(); w.Before.GetAnnotations()[release] == "" || w.servesFrom(target) || same(images(w.from), images(w.to)) {
		return
	}
	for _, kind := range serverKinds {
		for _, obj := range r.cluster.Objects(kind, w.Ref.Namespace) {
			other := snapshot.RefTo(kind, obj)
			if other == w.Ref || obj.GetAnnotations()[release] != w.Before.GetAnnotations()[release] {
				continue
			}
			previous, current, known := rollout.Last(r.cluster, other)
			if known && current.Created.Sub(w.revisions[0].Created).Abs() < time.Minute && !same(images(previous.Template), images(current.Template)) {
				r.doubt("%s got a new image in the same upgrade, and keeps it. The earlier %s has never run beside that; helm rollback takes both back.", other, w.Ref.Name)
			}
		}
	}
}

func images(template *corev1.PodTemplateSpec) (all []string) {
	for _, c := range snapshot.Containers(&template.Spec) {
		all = append(all, c.Image)
	}
	return all
}
