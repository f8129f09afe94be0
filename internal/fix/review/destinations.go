package review

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

var (
	// addressName matches the variables that name a server, and environmentName those that choose among its data.
	addressName     = regexp.MustCompile(`(?i)(^|_|pg)(host(name)?s?|ur[li]s?|addr(ess)?|endpoints?|dsn|servers?|brokers?|upstream|backend)$`)
	environmentName = regexp.MustCompile(`(?i)(^|_|pg)(bucket|database|db|db_?name|queue|topic|tenant|account|region|env(ironment)?)$`)
	// addressValue matches a host with a port, or a name in a cluster or a common domain.
	addressValue = regexp.MustCompile(`^[a-z][\w.-]*(:\d{2,5}|\.(svc|local|internal|corp|lan|com|net|org|io|cloud))$`)
	urlInText    = regexp.MustCompile(`\b[a-z][a-z0-9+]*://[^\s"']+`)
)

// hostOf is the host of a URL or an address. Any other value is its own.
func hostOf(value string) string {
	if _, rest, found := strings.Cut(value, "://"); found {
		value = rest
	}
	value = value[strings.LastIndex(value, "@")+1:]
	if end := strings.IndexAny(value, ":/?"); end >= 0 {
		return value[:end]
	}
	return value
}

// placesOf gives the places that a container's settings name, by the name of each setting.
func (r *review) placesOf(namespace string, spec *corev1.PodSpec, c *corev1.Container) map[string]string {
	places := map[string]string{}
	for name, value := range r.now.settingsOf(namespace, spec, c) {
		service := r.cluster.Object(snapshot.Ref{Kind: snapshot.Service, Namespace: namespace, Name: value}) != nil
		byName := strings.NewReplacer("-", "_", ".", "_").Replace(name)
		if addressName.MatchString(byName) || environmentName.MatchString(byName) || urlInText.MatchString(value) || addressValue.MatchString(value) || service {
			places[name] = hostOf(value)
		}
	}
	for _, url := range urlInText.FindAllString(commandOf(c), -1) {
		places["its command"] = strings.TrimSpace(places["its command"] + " " + hostOf(url))
	}
	return places
}

// destinations judges a return to an earlier server or environment, or to life without a safeguard. That it once
// worked is not enough: the data may have moved on since, and the old place would still take writes.
func (r *review) destinations(w *workload) {
	if r.basis == Undoing || !r.returns(w) && !r.restores(w) {
		return
	}
	target, known := w.target()
	inService := known && w.servesFrom(target)
	r.environments(w, inService)
	if r.narrowedSecrets(w); inService {
		return
	}
	for _, c := range snapshot.Containers(&w.to.Spec) {
		present := snapshot.Container(&w.from.Spec, c.Name)
		if present == nil {
			continue
		}
		is, will := r.placesOf(w.Ref.Namespace, &w.from.Spec, present), r.placesOf(w.Ref.Namespace, &w.to.Spec, c)
		changed := r.changedSettings(w, present, c)
		for _, name := range changedKeys(is, will) {
			service, domain, _ := strings.Cut(is[name], ".")
			exists := service != "" && r.now.has(snapshot.Ref{Kind: snapshot.Service, Namespace: w.Ref.Namespace, Name: service}) == snapshot.Present
			// The present place is itself the fault if it is a Service that does not exist, or all that the rollout changed.
			fault := !exists && (domain == "" && !environmentName.MatchString(name) || onlyVariable(w, name) || len(changed) == 1 && onlyCommand(w))
			if is[name] != "" && will[name] != "" && !fault {
				r.doubt("%s then works on the earlier place that %s names, which no serving pod of it uses. It may have been left on purpose, and hold stale data.", w.Ref.Name, name)
			}
		}
		r.safeguards(w, present, c)
	}
	r.explainedRelease(w)
	r.mixedRelease(w)
}

// environments doubts a return to another environment. Where its pods still serve, and the present release runs the
// same programs, the move is itself what has failed.
func (r *review) environments(w *workload, inService bool) {
	is, will, home := r.environmentsOf(w, w.from), r.environmentsOf(w, w.to), r.homeOf(w)
	if len(is) == 0 {
		is = home
	}
	strange := slices.ContainsFunc(will, func(word string) bool { return !slices.Contains(is, word) && !slices.Contains(home, word) })
	if len(is) > 0 && strange && (!inService || len(home) > 0 || !samePrograms(w.from, w.to)) {
		r.doubt("The earlier template of %s names another environment (%s) than the present one (%s). It may have been left on purpose.", w.Ref.Name, some(will), some(is))
	}
}

// homeOf lists the environments that a workload's namespace names, itself or in its labels.
func (r *review) homeOf(w *workload) []string {
	names := []string{w.Ref.Namespace}
	if namespace := r.cluster.Object(snapshot.Ref{Kind: snapshot.Namespace, Name: w.Ref.Namespace}); namespace != nil {
		names = slices.AppendSeq(names, maps.Values(namespace.GetLabels()))
	}
	return environmentsIn(strings.Join(names, " "))
}

func samePrograms(a, b *corev1.PodTemplateSpec) bool {
	return slices.EqualFunc(snapshot.Containers(&a.Spec), snapshot.Containers(&b.Spec), func(x, y *corev1.Container) bool {
		return x.Image == y.Image && commandOf(x) == commandOf(y)
	})
}

var environmentWord = regexp.MustCompile(`(?i)(?:\b|_)(prod(?:uction)?|prd|live|stag(?:e|ing)|stg|dev(?:elopment)?|test|qa|uat|sandbox)(?:\b|_)`)

// environmentsOf lists the words for environments in the places that a template names, and in the names of its
// ConfigMaps and Secrets.
func (r *review) environmentsOf(w *workload, template *corev1.PodTemplateSpec) []string {
	var names []string
	for _, ref := range snapshot.References(&template.Spec) {
		names = append(names, *ref.Name)
	}
	for _, c := range snapshot.Containers(&template.Spec) {
		names = slices.AppendSeq(names, maps.Values(r.placesOf(w.Ref.Namespace, &template.Spec, c)))
	}
	return environmentsIn(strings.Join(names, " "))
}

// environmentSpelling has the one name for each environment that has several.
var environmentSpelling = map[string]string{"prod": "production", "prd": "production", "live": "production", "stage": "staging", "stg": "staging", "dev": "development"}

func environmentsIn(text string) (words []string) {
	for _, found := range environmentWord.FindAllStringSubmatch(text, -1) {
		word := strings.ToLower(found[1])
		words = append(words, cmp.Or(environmentSpelling[word], word))
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// onlyVariable reports whether a variable is all that the change touches.
func onlyVariable(w *workload, name string) bool {
	return same(withoutVariable(w.from, name), withoutVariable(w.to, name))
}

// onlyCommand reports whether the containers' commands are all that the change touches.
func onlyCommand(w *workload) bool {
	withoutCommands := func(template *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
		template = unrestarted(template)
		for _, c := range snapshot.Containers(&template.Spec) {
			c.Command, c.Args = nil, nil
		}
		return template
	}
	return same(withoutCommands(w.from), withoutCommands(w.to))
}

// podAddresses doubts a new setting that names a pod by its IP address.
func (r *review) podAddresses(w *workload) {
	for _, c := range snapshot.Containers(&w.to.Spec) {
		was := map[string]string{}
		if present := snapshot.Container(&w.from.Spec, c.Name); present != nil {
			was = r.placesOf(w.Ref.Namespace, &w.from.Spec, present)
		}
		will := r.placesOf(w.Ref.Namespace, &w.to.Spec, c)
		for _, name := range changedKeys(was, will) {
			r.cluster.Each(snapshot.Pod, w.Ref.Namespace, func(obj snapshot.Object) {
				if pod, ok := obj.(*corev1.Pod); ok && will[name] != "" && pod.Status.PodIP == will[name] && !pod.Spec.HostNetwork {
					r.doubt("%s is the address of pod %s, and stops working when that pod is replaced. A Service's name lasts.", will[name], pod.Name)
				}
			})
		}
	}
}
