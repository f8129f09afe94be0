package review

import (
	"path"
	"regexp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

var scratchPath = regexp.MustCompile(`(?i)^(/var)?/(run|lock|log)(/|$)|[/._-](tmp|temp|caches?|scratch|logs|pids?|sockets?)(/|$)|/\.npm(/|$)`)

// Scratch reports whether a folder is, by convention, for files that a program can do without after a restart.
func Scratch(dir string) bool { return scratchPath.MatchString(path.Clean(dir)) }

func claimTemplates(obj snapshot.Object) []string {
	var names []string
	if set, ok := obj.(*appsv1.StatefulSet); ok {
		for _, claim := range set.Spec.VolumeClaimTemplates {
			names = append(names, claim.Name)
		}
	}
	return names
}

// Claim names the claim behind a volume of a workload's pods, or is empty.
func Claim(workload snapshot.Object, spec *corev1.PodSpec, name string) string {
	if slices.Contains(claimTemplates(workload), name) {
		return name
	}
	if v := volume(spec, name); v != nil && v.PersistentVolumeClaim != nil {
		return v.PersistentVolumeClaim.ClaimName
	}
	return ""
}

// storage keeps data that must last out of volumes that go with the pod.
func (r *review) storage(w *workload) {
	for _, c := range snapshot.Containers(&w.to.Spec) {
		old := snapshot.Container(&w.from.Spec, c.Name)
		if old == nil {
			continue
		}
		hint := "Give it a claim there."
		for _, mount := range old.VolumeMounts {
			claim := Claim(w.Before, &w.from.Spec, mount.Name)
			if claim == "" {
				continue
			}
			hint = "Its claim " + claim + " is mounted at " + mount.MountPath + ": point the program there, or mount the claim where it writes."
			kept := slices.ContainsFunc(c.VolumeMounts, func(m corev1.VolumeMount) bool {
				return m.MountPath == mount.MountPath && m.SubPath == mount.SubPath && Claim(w.After, &w.to.Spec, m.Name) == claim
			})
			if !kept && (slices.Contains(claimTemplates(w.Before), claim) || r.now.has(snapshot.Ref{Kind: snapshot.PersistentVolumeClaim, Namespace: w.Ref.Namespace, Name: claim}) != snapshot.Absent) {
				r.doubt("Container %s no longer finds the data of claim %s at %s.", c.Name, claim, mount.MountPath)
			}
		}
		for _, mount := range added(old.VolumeMounts, c.VolumeMounts) {
			if v := volume(&w.to.Spec, mount.Name); v == nil || v.EmptyDir == nil || r.basis == EarlierRevision || r.basis == Undoing {
				continue
			}
			if !Scratch(mount.MountPath) {
				r.object("%s is not a folder for scratch files, and an emptyDir there loses all that %s writes whenever its pod goes. %s", mount.MountPath, c.Name, hint)
			} else if place := r.dataUnder(w, c, mount.MountPath); place != "" {
				r.doubt("Container %s looks as if it keeps data in %s, and an emptyDir loses that whenever its pod goes. %s", c.Name, place, hint)
			}
		}
	}
}

// dataFile matches the files of embedded databases.
var dataFile = regexp.MustCompile(`\.(sqlite3?|rdb|aof|mdb|ldb)$`)

// dataUnder finds a place for data below a scratch folder, in a container's settings or its log. Many stores default to /tmp.
func (r *review) dataUnder(w *workload, c *corev1.Container, dir string) string {
	for _, place := range dataSettings(c) {
		if strings.HasPrefix(place+"/", dir+"/") {
			return place
		}
	}
	for _, found := range regexp.MustCompile(regexp.QuoteMeta(dir)+`/([\w./-]*\w)`).FindAllStringSubmatch(r.logOf(w, c.Name), -1) {
		first, _, _ := strings.Cut(found[1], "/")
		named := dataName.MatchString(found[1]) || dataFile.MatchString(found[1]) || datastoreImage.MatchString(first) && !strings.Contains(first, ".")
		if named && !bookkeeping.MatchString(found[1]) && !cached().MatchString(found[1]) {
			return found[0]
		}
	}
	return ""
}
