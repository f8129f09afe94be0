package review

import (
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

var (
	// restraint matches the settings that keep a program from acting for real.
	restraint = regexp.MustCompile(`(?i)dry[_-]?run|read[_-]?only|sandbox`)
	// protection matches those that keep strangers out.
	protection = regexp.MustCompile(`(?i)(^|[_.-])(auth\w*|m?tls|ssl|verify|insecure|acl\w*|protected|encrypt\w*|require\w*|allow(ed|list)|security|rbac)([_.-]|$)|pass(word|wd)?($|[_.-])|api[_-]?key|token`)
)

// safeguards doubts a return to a container from before a safeguard. The earlier one would work, and so nothing would
// show that it is open again.
func (r *review) safeguards(w *workload, present, earlier *corev1.Container) {
	// A setting that kept the container from starting has protected nothing.
	ran := w.presentRan(present.Name)
	var lost []string
	for _, v := range present.Env {
		was, had := variable(earlier, v.Name)
		switch {
		case same(was, v):
		case protection.MatchString(v.Name) && !had && ran:
			lost = append(lost, v.Name)
		// If it is all that the rollout changed, its new value is the fault.
		case (restraint.MatchString(v.Name) || protection.MatchString(v.Name) && !credentialName.MatchString(v.Name)) && !onlyVariable(w, v.Name):
			lost = append(lost, v.Name)
		}
	}
	had := flagsOf(earlier)
	for _, flag := range flagsOf(present) {
		if ran && !slices.Contains(had, flag) && (protection.MatchString(flag) || restraint.MatchString(flag)) {
			lost = append(lost, flag)
		}
	}
	if len(lost) > 0 {
		r.doubt("%s also loses its present setting of %s, which may be a safeguard.", w.Ref.Name, some(lost))
		return
	}
	uses := secretUses(&w.to.Spec)
	dropped := slices.DeleteFunc(usedMore(secretUses(&w.from.Spec), uses), func(name string) bool {
		return uses[name] > 0 || r.now.has(snapshot.Ref{Kind: snapshot.Secret, Namespace: w.Ref.Namespace, Name: name}) == snapshot.Absent
	})
	if ran && len(dropped) > 0 && len(usedMore(uses, secretUses(&w.from.Spec))) == 0 {
		r.doubt("%s then does without Secret %s. If that holds its own password or certificate, it is no longer protected.", w.Ref.Name, some(dropped))
	}
}

// credentialName matches the settings whose other values credentials judges.
var credentialName = regexp.MustCompile(`(?i)pass|key|token`)

// flagsOf lists the names of the long flags in a container's command.
func flagsOf(c *corev1.Container) (flags []string) {
	for word := range strings.FieldsSeq(commandOf(c)) {
		if name, _, _ := strings.Cut(word, "="); strings.HasPrefix(name, "--") || strings.HasPrefix(name, "-D") {
			flags = append(flags, name)
		}
	}
	return flags
}

// narrowedSecrets finds a Secret of which the present template takes some keys, and the earlier one all.
func (r *review) narrowedSecrets(w *workload) {
	present := secretUses(&w.from.Spec)
	for _, name := range wholeSecrets(&w.to.Spec) {
		if present[name] > 0 && !slices.Contains(wholeSecrets(&w.from.Spec), name) {
			r.gain("%s then gets every key of Secret %s, and not only those that it has now.", w.Ref.Name, name)
		}
	}
}

// wholeSecrets lists those that a pod takes without naming their keys.
func wholeSecrets(spec *corev1.PodSpec) (names []string) {
	for _, ref := range snapshot.References(spec) {
		if ref.Kind == snapshot.Secret && ref.Whole {
			names = append(names, *ref.Name)
		}
	}
	return names
}

// explainedRelease quotes the reason that a person gave for changing more than an image. Such a change is often a
// correction, which a rollback would take back along with the slip in it.
func (r *review) explainedRelease(w *workload) {
	withoutImages := func(template *corev1.PodTemplateSpec) *corev1.PodSpec {
		spec := template.Spec.DeepCopy()
		for _, c := range snapshot.Containers(spec) {
			c.Image, c.ImagePullPolicy = "", ""
		}
		return spec
	}
	reason := w.Before.GetAnnotations()[changeCause]
	if len(strings.Fields(reason)) < 4 || byCommand.MatchString(reason) || same(withoutImages(w.from), withoutImages(w.to)) {
		return
	}
	r.doubt("The present release of %s changed its settings for a reason, and a rollback takes that back too: read its %s.", w.Ref.Name, changeCause)
	r.quote(changeCause, reason)
}

// byCommand matches what kubectl's --record and pipelines write as the cause of a change.
var byCommand = regexp.MustCompile(`(?i)^(\S*/)?(kubectl|oc|helm|kustomize|skaffold|deploy(ed|ment)?|release[ds]?|build|pipeline|commit)\b`)
