package review

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"culprit/diagnose/snapshot"
)

var (
	// meshName matches the containers and volumes of service meshes and like sidecars, which rebuild all that they hold.
	meshName = regexp.MustCompile(`^(istio|linkerd|kuma|consul-connect)-|^(consul-dataplane|envoy-sidecar|vault-agent|daprd)$`)
	// rebuiltPath matches shared memory, logs, and the settings that are written when a pod starts.
	rebuiltPath = regexp.MustCompile(`^/(dev/shm|etc|vault/secrets)(/|$)|/log/?$`)
	// dataName matches the folders and volumes that are named for what must be kept.
	dataName = regexp.MustCompile(`(?i)(^|[/ _.-])((pg)?data|db|database|uploads?|store|storage|queue|spool|outbox|wal|backups?|audit|ledger|journal|sessions?|state|var/lib|datadir|dbpath|sqlite)($|[/ _.-])`)
	// pathSetting matches a variable or a flag whose value is a path.
	pathSetting = regexp.MustCompile(`(?:^|\s)([\w.-]+=|--[\w.-]+ )["']?(?:sqlite3?:/{0,3}|file:/{0,2})?(/[\w./-]+)`)
	// shipped matches the settings for files that come with an image, for credentials, and for the paths of URLs.
	shipped = regexp.MustCompile(`(?i) /(usr/(local/)?(share|lib|bin)|api|v\d)(/|$)|xdg|geo|nltk|tess|model|seed|fixture|migration|schema|static|cache|trust|key|cert|secret|passw|token|sock|route|prefix|endpoint`)
)

// holdsData takes any folder to hold data, unless it is known for something else and its own name does not say otherwise.
func holdsData(mount corev1.VolumeMount) bool {
	named := dataName.MatchString(path.Base(mount.MountPath)) || dataName.MatchString(mount.Name) && !Scratch("/"+mount.Name) && !strings.Contains(mount.Name, "tmp")
	return !mount.ReadOnly && !meshName.MatchString(mount.Name) && !rebuiltPath.MatchString(mount.MountPath) && (named || !Scratch(mount.MountPath))
}

// passingData lists a container's mounts that hold data on a volume which goes with the pod.
func passingData(w *workload, spec *corev1.PodSpec, c *corev1.Container) []corev1.VolumeMount {
	return slices.DeleteFunc(slices.Clone(c.VolumeMounts), func(mount corev1.VolumeMount) bool {
		return !goesWithPod(w, spec, mount.Name) || !holdsData(mount)
	})
}

func goesWithPod(w *workload, spec *corev1.PodSpec, name string) bool {
	v := volume(spec, name)
	return v != nil && (v.EmptyDir != nil || v.Ephemeral != nil) && !slices.Contains(claimTemplates(w.Before), name)
}

// mountOf is the innermost mount that holds a file.
func mountOf(c *corev1.Container, file string) (mount corev1.VolumeMount, mounted bool) {
	for _, m := range c.VolumeMounts {
		if strings.HasPrefix(file+"/", strings.TrimSuffix(m.MountPath, "/")+"/") && len(m.MountPath) > len(mount.MountPath) {
			mount, mounted = m, true
		}
	}
	return mount, mounted
}

func readOnlyRoot(c *corev1.Container) bool {
	return c.SecurityContext != nil && ptr.Deref(c.SecurityContext.ReadOnlyRootFilesystem, false)
}

// dataSettings lists the places that a container's variables and flags name for its data.
func dataSettings(c *corev1.Container) []string {
	settings := commandOf(c)
	for _, variable := range c.Env {
		settings += " " + variable.Name + "=" + variable.Value
	}
	var places []string
	for _, found := range pathSetting.FindAllStringSubmatch(settings, -1) {
		name, place := strings.TrimRight(found[1], "= "), path.Clean(found[2])
		if dataName.MatchString(name) && !shipped.MatchString(name+" "+place) && !rebuiltPath.MatchString(place) && !bookkeeping.MatchString(place) {
			places = append(places, place)
		}
	}
	return places
}

// lostData finds the data that goes with a pod.
func (r *review) lostData(w *workload, pod *corev1.Pod) {
	const copyFirst = "Undo cannot bring it back, so copy it out first."
	r.lastHolder(pod)
	spec := &w.templateOf(pod).Spec
	// The pod of a bad release that has never been ready has had no requests, while the earlier release has served them.
	stillborn := neverReady(pod) && r.provedBy(w)
	for _, c := range snapshot.Containers(spec) {
		if meshName.MatchString(c.Name) {
			continue
		}
		alive, inVolume := works(pod, c, r.cluster.Now) || wasReady(pod, c.Name), false
		for _, mount := range passingData(w, spec, c) {
			// Such a volume outlasts a container's crashes, so one that is failing may have left data there. That is
			// unlikely in the pods of a bad release, and in a folder that an init container fills.
			kept := isDatastore(c) || dataName.MatchString(mount.Name+" "+mount.MountPath) || !r.returns(w) && !filledAtStart(spec, mount.Name)
			if alive || kept && isMain(spec, c) && hasRun(pod, c.Name) && !stillborn {
				r.dataLost, inVolume = true, true
				r.lose("All that container %s of %s keeps in %s is lost, since the volume %s goes with its pod. %s", c.Name, w.Ref.Name, mount.MountPath, mount.Name, copyFirst)
			}
		}
		if hasRun(pod, c.Name) {
			r.nodeData(w, spec, c)
		}
		d := departure{w, pod, spec, c, alive || stillRuns(pod, c.Name)}
		for _, place := range dataSettings(c) {
			if alive && !inVolume && d.losesFile(place) {
				r.dataLost, inVolume = true, true
				r.lose("Container %s of %s is set to keep data in %s, where it has no persistent volume, so that is lost with its pod. %s", c.Name, w.Ref.Name, place, copyFirst)
			}
		}
		if !inVolume && (d.running || hasRun(pod, c.Name) && len(c.VolumeMounts) > 0 && !r.returns(w)) {
			r.departures = append(r.departures, d)
		}
		if why := r.volatile(w, spec, c); alive && !inVolume && why != "" {
			r.dataLost = true
			r.lose("Container %s of %s looks like a datastore and %s, so all that it holds is lost with its pod. %s", c.Name, w.Ref.Name, why, copyFirst)
		}
	}
}

// lostByUndo says beforehand that an undo, which replaces the pods once more, loses the data that goes with them.
func (r *review) lostByUndo(w *workload) {
	spec := &w.to.Spec
	for _, c := range snapshot.Containers(spec) {
		if !meshName.MatchString(c.Name) && (len(passingData(w, spec, c)) > 0 || r.volatile(w, spec, c) != "") && slices.Contains(serverKinds, w.Ref.Kind) {
			r.undo = "Undo puts it back, and loses what the new pods have stored by then."
		}
	}
}

func filledAtStart(spec *corev1.PodSpec, volume string) bool {
	return slices.ContainsFunc(spec.InitContainers, func(c corev1.Container) bool {
		return c.RestartPolicy == nil && slices.ContainsFunc(c.VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.Name == volume })
	})
}

func isMain(spec *corev1.PodSpec, c *corev1.Container) bool {
	return slices.ContainsFunc(spec.Containers, func(main corev1.Container) bool { return main.Name == c.Name })
}

// interrupted judges the deletion of a pod that need not be ready to be at work.
func (r *review) interrupted(w *workload, pod *corev1.Pod) {
	for _, c := range snapshot.Containers(&pod.Spec) {
		status, _ := statusOf(pod, c.Name)
		switch {
		case status.State.Running == nil || status.RestartCount > 0 && !Serves(pod, r.cluster.Now) || meshName.MatchString(c.Name):
		case snapshot.Controller(pod).Kind == snapshot.Job:
			r.lose("Container %s of Job %s is cut off in mid-run, and any later run does its work again from the start.", c.Name, snapshot.Controller(pod).Name)
		case !status.Ready && isDatastore(c):
			r.doubt("The datastore in %s runs and has not crashed, so it may be recovering or catching up. Deleting the pod makes it start over.", pod.Name)
		}
	}
}

// scaledDown judges the data of the pods that a smaller count may stop. A Deployment may pick any.
func (r *review) scaledDown(w *workload, plan strategy) {
	for _, pod := range w.pods {
		if w.Ref.Kind != snapshot.StatefulSet || ordinalOf(pod) >= plan.first+plan.replicas {
			r.lostData(w, pod)
		}
	}
}

// emptyStart doubts the start of a datastore or a StatefulSet whose data has gone, since it would serve as if it had never had any.
func (r *review) emptyStart(w *workload, plan strategy) {
	for _, c := range snapshot.Containers(&w.to.Spec) {
		if r.volatile(w, &w.to.Spec, c) == "" {
			continue
		}
		if follower := r.followerOf(w); follower != "" {
			r.dataAtRisk = true
			r.lose("%s starts empty, and %s follows it as a replica. That then drops what it holds, which may be the only copy.", w.Ref.Name, follower)
		}
	}
	for _, name := range claimTemplates(w.After) {
		claim := snapshot.Ref{Kind: snapshot.PersistentVolumeClaim, Namespace: w.Ref.Namespace, Name: fmt.Sprintf("%s-%s-%d", name, w.Ref.Name, plan.first)}
		if r.now.has(claim) == snapshot.Absent {
			r.doubt("Claim %s does not exist, so %s starts with an empty volume, and its callers take that for their data.", claim.Name, w.Ref.Name)
		}
	}
}
