package review

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"culprit/diagnose/snapshot"
	"culprit/internal/text/redact"
)

const changeCause = "kubernetes.io/change-cause"

const forbids = `(do[ _-]*not|don['’]?t|never|must[ _-]*not|cannot|can['’]t|\bno|not safe to|unsafe to)[ _-]+(\w+ ){0,3}`

var (
	// toolKey matches the labels and annotations that tools and controllers write.
	toolKey = regexp.MustCompile(`^([^/]+\.)?(kubernetes\.io|k8s\.io|helm\.sh|argoproj\.io|fluxcd\.io|openshift\.io|operators\.coreos\.com|cattle\.io|karpenter\.sh|culprit)/` +
		`|^(olm\.|deprecated\.daemonset\.)|^(chart|heritage|release)$`)
	// proseKeys are Kubernetes' own, but hold a person's words.
	proseKeys = []string{changeCause, "kubernetes.io/description"}
	// describes matches the keys whose words are there every day, so that only what they say can be a warning.
	describes = regexp.MustCompile(`(?i)descr|summary|purpose|about|title|name|owner|team|contact|maintainer|author|docs?\b|runbook|lint|check|commit|release|change-?(cause|log)`)
	noteKey   = regexp.MustCompile(`(?i)(^|[/._-])(notes?|comments?|reason|warning|why)$`)
	sentence  = regexp.MustCompile(`^[^{=]*\pL\S*\s+\S*\pL\S*\s+\S*\pL[^{=]*$`)

	handsOff = regexp.MustCompile(`(?i)on[ _-]purpose|deliberate|intentional|kill[ _-]?switch|quarantin|(^|[^a-z])(freeze|frozen|(on|legal)[ _-]hold)($|[^a-z])|` +
		forbids + `((re-?)?(start|enable|deploy)|run|touch|fix|change|edit|modify|patch|update|scale|delete|evict|disrupt|interrupt|kill)\b`)
	noReturn = regexp.MustCompile(`(?i)irreversible|forward[ _-]only|` + forbids + `(roll(ed|ing)?[ _-]*(\w+ )?back|revert|undo|downgrad)`)
	// saysDown leaves out a setting such as CACHE=disabled, and a key such as log-disabled.
	saysDown = regexp.MustCompile(`(?i)(^|[^=\w-])(stopped|disabled|paused|suspended|halted|retired|decommissioned|(switched|turned) off)\b`)
	// mayMeanDown is enough where the workload has been scaled to zero.
	mayMeanDown = regexp.MustCompile(`(?i)(^|[^a-z])((stop(s|ped|ping)?|paus(e[ds]?|ing)|suspen(ds?|ded|sion)|maintenance|standby|downscaler|don['’]?t)([^a-z]|$)|do[ _-]*not)`)
)

func byPerson(key string) bool { return !toolKey.MatchString(key) || slices.Contains(proseKeys, key) }

// marksOf is a copy of an object's labels and annotations.
func marksOf(obj snapshot.Object) map[string]string {
	return labels.Merge(obj.GetLabels(), obj.GetAnnotations())
}

// heed asks for consent where a person has left a note, in any language, or a label or an annotation with one of the
// signs. The review cannot tell what a note means, so it quotes it.
func (r *review) heed(on string, marks map[string]string, signs ...*regexp.Regexp) {
	for _, key := range slices.Sorted(maps.Keys(marks)) {
		value := marks[key]
		note := !describes.MatchString(key) && (noteKey.MatchString(key) || sentence.MatchString(value))
		signed := slices.ContainsFunc(append(signs, handsOff), func(sign *regexp.Regexp) bool { return sign.MatchString(key + " " + value) })
		switchedOff := value == "false" || value == "disabled" && strings.Contains(key, "/")
		if r.basis != Undoing && byPerson(key) && !switchedOff && value != on && (note || signed) {
			r.doubt("Someone may want %s left as it is: read its %s.", on, key)
			r.quote(key, value)
		}
	}
}

// held heeds what is written on a changed object, and on its namespace.
func (r *review) held(c Change) {
	if namespace := get[*corev1.Namespace](r.now, snapshot.Ref{Kind: snapshot.Namespace, Name: c.Ref.Namespace}); namespace != nil {
		r.heed("namespace "+namespace.Name, marksOf(namespace))
	}
	// OLM's objects are full of their publisher's prose.
	if c.Before != nil && c.Ref.Kind != snapshot.CSV && c.Ref.Kind != snapshot.Pod {
		r.heed(c.Ref.Name, marksOf(c.Before))
	}
}

// warnedOff heeds what is written around a workload that is to get new pods. A broken template is a quick way to stop
// one on purpose, so more words count where it is down, and against a rollback.
func (r *review) warnedOff(w *workload) {
	if w.Before == nil {
		return
	}
	var signs []*regexp.Regexp
	_, earlier := w.target()
	if earlier || r.restores(w) {
		signs = append(signs, noReturn)
	}
	if r.servingCount(w) == 0 {
		signs = append(signs, saysDown)
	}
	if strategyOf(w.Before).replicas == 0 {
		signs = append(signs, mayMeanDown)
	}
	r.heed(w.Ref.Name, marksOf(w.Before), signs...)
	r.heed(w.Ref.Name, w.from.Annotations, signs...)
	for _, revision := range w.revisions { // a later rollout overwrites the workload's own change-cause
		if !earlier || same(revision.Template, w.to) {
			break
		}
		if set := r.cluster.Object(snapshot.Ref{Kind: snapshot.ReplicaSet, Namespace: w.Ref.Namespace, Name: revision.Name}); set != nil {
			r.heed(w.Ref.Name, set.GetAnnotations(), signs...)
		}
	}
	for _, c := range snapshot.Containers(&w.from.Spec) {
		name := path.Base(c.Image)
		if next := snapshot.Container(&w.to.Spec, c.Name); next != nil && next.Image != c.Image && (handsOff.MatchString(name) || saysDown.MatchString(name)) {
			r.doubt("%s may have been stopped on purpose. Its image is %s.", w.Ref.Name, c.Image)
		}
	}
	if d, ok := w.After.(*appsv1.Deployment); ok && d.Spec.Paused && !same(w.from, w.to) {
		r.doubt("Someone has paused %s. The change mends nothing now, and goes out with whatever is staged when they resume it.", w.Ref.Name)
	}
}

// undisturbed heeds the ways in which a workload asks that its serving pods stay. A rollout is bound by none of them.
func (r *review) undisturbed(w *workload) {
	const rollout = "A rollout replaces them all the same."
	for key, value := range map[string]string{"cluster-autoscaler.kubernetes.io/safe-to-evict": "false", "karpenter.sh/do-not-disrupt": "true"} {
		if w.from.Annotations[key] == value {
			r.doubt("The pods of %s are marked as not safe to evict, so they may hold work or state. %s", w.Ref.Name, rollout)
		}
	}
	budgets, _ := list[*policyv1.PodDisruptionBudget](r.now, snapshot.PodDisruptionBudget, w.Ref.Namespace)
	for _, budget := range budgets {
		replicas := strategyOf(w.Before).replicas
		least, _ := intstr.GetScaledValueFromIntOrPercent(budget.Spec.MinAvailable, replicas, true) // 0 if it is not set
		most, unset := intstr.GetScaledValueFromIntOrPercent(budget.Spec.MaxUnavailable, replicas, true)
		if matches(budget.Spec.Selector, w.from.Labels) && (least >= replicas || unset == nil && most == 0) {
			r.doubt("PodDisruptionBudget %s allows no pod of %s ever to be stopped. %s", budget.Name, w.Ref.Name, rollout)
		}
	}
	services, _ := list[*corev1.Service](r.now, snapshot.Service, w.Ref.Namespace)
	for _, service := range services {
		if Selects(service, w.from.Labels) && service.Spec.SessionAffinity == corev1.ServiceAffinityClientIP {
			r.doubt("Service %s keeps each client on one pod, so the pods of %s may hold sessions, which go with them.", service.Name, w.Ref.Name)
		}
	}
}

// mixedWord matches what may be a password in prose: a long word with both letters and digits.
var mixedWord = regexp.MustCompile(`\S*(\pL{3}\S*\d|\d\S*\pL{3})\S*`)

func (v *Verdict) quote(key, value string) {
	const longest, shortestPassword = 120, 9
	if strings.ContainsAny(value, "{=") { // it may be a copy of a manifest or a command
		value = redact.Hidden
	}
	value = mixedWord.ReplaceAllStringFunc(redact.For(nil).Setting(key, value), func(word string) string {
		if len(word) < shortestPassword {
			return word
		}
		return redact.Hidden
	})
	add(&v.Quotes, "%s says: %.*q.", key, longest, value)
}
