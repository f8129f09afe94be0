package review

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"culprit/diagnose/snapshot"
)

var (
	// overwrites matches the steps that put data back to a starting point.
	overwrites = regexp.MustCompile(`(?i)(^|[^a-z])(seed|restore|reset|wipe|purge|truncate|flush(all|db)|drop[ _-]?(table|database|db|schema)|decommission)`)
	// erases is stricter, for the script of a program, which has such words for other reasons.
	erases = regexp.MustCompile(`(?i)\bflush(all|db)\b|\b(drop (table|database|schema)|truncate table)\b|\bdropdb\b|\b(db:(reset|drop|schema:load)|migrate:(fresh|refresh|reset))\b|\bmigrate reset\b|\bflyway clean\b`)
	// removes matches the folder that a script empties.
	removes = regexp.MustCompile(`\brm +-\w*r\w* +(?:-\w+ +)*["']?(/[\w./-]*\w)/?\*?["']?(?:$|[\s;&|])`)
	// erasingSwitch matches the settings that erase data when they are on, and schemaMode those that do so in erasingMode.
	erasingSwitch = regexp.MustCompile(`(?i)(^|[_.-])(reset|re-?(create|init|seed)\w*|wipe|purge|truncate|flush|drop|seed|bootstrap|restore|format)([_.-](all|db|database|data|schema|tables?|index|store|state|(on|at)[_.-]?(start(up)?|boot))|$)` +
		`|force[_-]?new[_-]?cluster|(orm|db)[_.-]?synchronize|clean[_-]?on[_-]?(start|validation)`)
	schemaMode  = regexp.MustCompile(`(?i)ddl|schema|generation|(init|start(up)?|boot|db)[_.-]?(mode|action|policy)`)
	erasingMode = regexp.MustCompile(`(?i)^((re)?create|create[_-]drop|drop([_-]and)?[_-]create|drop|reset|fresh|clean|bootstrap|wipe|seed|restore)$`)
	// retention matches the settings that say how much of the data is kept.
	retention = regexp.MustCompile(`(?i)retention|retain|keep[_.-]?(days|last|for|count)|(prune|purge|delete|expire)[_.-]?(after|older|days)|maxmemory[_-]?policy|offset[_.-]?reset|^append[_-]?only$|persist`)
	// preparesFolder matches a command that only makes a folder and hands it over.
	preparesFolder = regexp.MustCompile(`^((\S*/)?(ba)?sh -\w+\s+)?((chown|chmod|chgrp|mkdir)\s[^;&|\n]*([;&\n]+\s*|$))+$`)
)

// startUp judges what runs only when a pod is made or deleted. A container's restarts have not run it, so nothing shows
// that it may run again. A rollback makes no pod if its revision still has them all.
func (r *review) startUp(w *workload, after strategy, turn turnover) {
	spec := &w.to.Spec
	ran := turn.serving > 0 || slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool { return program(w.from) != nil && hasRun(pod, program(w.from).Name) })
	back := r.returns(w)
	if !ran && !back || same(w.from, w.to) || back && len(w.current) >= after.replicas || !slices.Contains(serverKinds, w.Ref.Kind) {
		return
	}
	for i := range spec.Containers {
		r.erasedAtStart(w, &spec.Containers[i])
	}
	for _, c := range spec.InitContainers {
		switch {
		case c.RestartPolicy != nil || meshName.MatchString(c.Name):
		case overwrites.MatchString(c.Name+" "+commandOf(&c)) || r.eraser(w, spec, &c) != "":
			r.dataAtRisk = true
			r.lose("Each new pod of %s runs init container %s again, which looks as if it overwrites data.", w.Ref.Name, c.Name)
		case !back && persists(w, spec, &c) && !preparesFolder.MatchString(commandOf(&c)):
			r.doubt("Each new pod of %s runs init container %s again, which can write to its persistent data.", w.Ref.Name, c.Name)
		}
	}
	if !ran {
		return
	}
	for _, c := range w.from.Spec.Containers {
		if hook := ptr.Deref(c.Lifecycle, corev1.Lifecycle{}).PreStop; hook != nil && hook.Exec != nil {
			if command := strings.Join(hook.Exec.Command, " "); overwrites.MatchString(command) || strings.Contains(command, "rm -") && persists(w, &w.from.Spec, &c) {
				r.doubt("Each pod of %s that goes runs the preStop hook of %s, which looks as if it removes data.", w.Ref.Name, c.Name)
			}
		}
	}
}

// eraser names the setting or the step by which a container erases data when it starts, or is empty.
func (r *review) eraser(w *workload, spec *corev1.PodSpec, c *corev1.Container) string {
	settings := r.now.settingsOf(w.Ref.Namespace, spec, c)
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if erasingSwitch.MatchString(name) && switchedOn.MatchString(settings[name]) || schemaMode.MatchString(name) && erasingMode.MatchString(settings[name]) {
			return "its setting " + name
		}
	}
	script := r.now.scriptOf(w.Ref.Namespace, spec, c)
	if step := erases.FindString(script); step != "" {
		return "the step " + strings.ToLower(step) + " in its script"
	}
	for _, found := range removes.FindAllStringSubmatch(script, -1) {
		if mount, mounted := mountOf(c, found[1]); mounted && lasts(w, spec, mount) && !Scratch(found[1]) && !bookkeeping.MatchString(found[1]) {
			return "the removal of " + found[1] + " in its script"
		}
	}
	return ""
}

// erasedAtStart judges a program that erases data when it starts. One that keeps restarting in the same way has done so already.
func (r *review) erasedAtStart(w *workload, c *corev1.Container) {
	present := snapshot.Container(&w.from.Spec, c.Name)
	if present == nil {
		present = &corev1.Container{}
	}
	is, will := r.now.settingsOf(w.Ref.Namespace, &w.from.Spec, present), r.now.settingsOf(w.Ref.Namespace, &w.to.Spec, c)
	restarts := slices.ContainsFunc(w.pods, func(pod *corev1.Pod) bool { return hasRun(pod, c.Name) && !works(pod, c, r.cluster.Now) })
	eraser := r.eraser(w, &w.to.Spec, c)
	if eraser != "" && (!restarts || eraser != r.eraser(w, &w.from.Spec, present)) {
		r.dataAtRisk = true
		r.lose("Container %s of %s looks as if it erases data whenever it starts, by %s.", c.Name, w.Ref.Name, eraser)
	}
	for _, name := range changedKeys(is, will) {
		if retention.MatchString(name) && r.returns(w) && !r.provedBy(w) && !onlyVariable(w, name) {
			add(&r.Unseen, "%s then has its earlier %s again, and may drop data that it keeps now.", w.Ref.Name, name)
		}
	}
}
