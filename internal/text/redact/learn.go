package redact

import (
	"encoding/json"
	"os"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Evidence is a set of objects, each with its pod template if it has one.
type Evidence interface {
	EachObject(visit func(metav1.Object, *corev1.PodTemplateSpec))
}

// For returns a Redactor that knows the credentials in the settings of the objects. The evidence may be nil.
func For(evidence Evidence) *Redactor {
	r := &Redactor{evidence: evidence, known: map[string][]string{}, seen: map[string]bool{}, aliases: map[string]string{}}
	if evidence == nil {
		return r
	}
	configMaps := map[string]map[string]string{}
	type keyRef struct{ variable, configMap, key string }
	var refs []keyRef
	evidence.EachObject(func(obj metav1.Object, template *corev1.PodTemplateSpec) {
		r.learnObject(obj)
		if configMap, ok := obj.(*corev1.ConfigMap); ok {
			configMaps[obj.GetNamespace()+"/"+obj.GetName()] = configMap.Data
		}
		if template == nil {
			return
		}
		r.learnAnnotations(template.Annotations)
		for _, container := range containersOf(&template.Spec) {
			r.learnContainer(container)
			for _, variable := range container.Env {
				if from := variable.ValueFrom; from != nil && from.ConfigMapKeyRef != nil {
					refs = append(refs, keyRef{variable.Name, obj.GetNamespace() + "/" + from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Key})
				}
			}
		}
	})
	for _, ref := range refs {
		r.learnSetting(ref.variable, configMaps[ref.configMap][ref.key])
	}
	return r
}

func containersOf(spec *corev1.PodSpec) []*corev1.Container {
	var all []*corev1.Container
	for _, list := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range list {
			all = append(all, &list[i])
		}
	}
	for i := range spec.EphemeralContainers {
		all = append(all, (*corev1.Container)(&spec.EphemeralContainers[i].EphemeralContainerCommon))
	}
	return all
}

func (r *Redactor) learnObject(obj metav1.Object) {
	r.learnAnnotations(obj.GetAnnotations())
	switch o := obj.(type) {
	case *corev1.Secret:
		for _, value := range o.Data {
			r.remember(string(value))
		}
		for _, value := range o.StringData {
			r.remember(value)
		}
	case *corev1.ConfigMap:
		for key, value := range o.Data {
			r.learnSetting(key, value)
		}
	case *appsv1.ControllerRevision:
		var fields map[string]any
		if json.Unmarshal(o.Data.Raw, &fields) == nil {
			r.LearnFields(fields)
		}
	case *unstructured.Unstructured:
		r.learnField("spec", o.Object["spec"])
	}
}

func (r *Redactor) learnAnnotations(annotations map[string]string) {
	for name, value := range annotations {
		if key, old := strings.CutPrefix(name, "culprit/applied."); old { // a ConfigMap's earlier value
			r.learnSetting(key, value)
		} else if r.first("annotation", value) {
			r.Learn(value)
		}
	}
}

// learnSetting learns from a variable, a flag, a header or a key of a ConfigMap.
func (r *Redactor) learnSetting(name, value string) {
	if value == "" || !r.first("setting", name, value) {
		return
	}
	words := wordsOf(name)
	// An identifier is as random as a key, and an engineer needs to see it.
	identifier := len(words) > 0 && slices.ContainsFunc(words[len(words)-1:], func(word string) bool {
		return slices.Contains(descriptors, word) || slices.Contains(identifiers, word)
	})
	if r.isSecret(name, value) || generated(value) && !identifier && !isPath(value) {
		r.remember(value)
	}
	for _, at := range embedded(name, value) {
		r.remember(value[at.start:at.end])
	}
	r.learnText(value, func(string) bool { return true })
}

// LearnSecret learns from one key of a Secret. Addresses and plain settings are left out, since diagnosis follows them.
func (r *Redactor) LearnSecret(key, value string) {
	value = strings.TrimSpace(value)
	if r.learnSetting(key, value); !Plain(key, value) && !serverAddress().MatchString(value) {
		r.remember(value)
	}
}

var serverAddress = lazy(`^[\w:+-]+://|^[a-z0-9.-]+:\d+$|^[a-z0-9-]+(?:\.[a-z0-9-]+)+$`)

var identifiers = strings.Fields("build checksum commit digest hash release rev revision sha uid uuid")

func (r *Redactor) learnContainer(container *corev1.Container) {
	// A credential can be put together from other variables: --password=$(DB_LOGIN).
	expand := func(s string) string {
		if !strings.Contains(s, "$") {
			return s
		}
		return os.Expand(kubeReference().ReplaceAllString(s, "$${$1}"), func(name string) string {
			if at := slices.IndexFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == name && v.Value != "" }); at >= 0 {
				return container.Env[at].Value
			}
			return "${" + name + "}"
		})
	}
	for _, variable := range container.Env {
		r.learnSetting(variable.Name, variable.Value)
		if expanded := expand(variable.Value); expanded != variable.Value {
			r.learnSetting(variable.Name, expanded)
		}
	}
	commands := [][]string{slices.Concat(container.Command, container.Args)}
	handler := func(exec *corev1.ExecAction, get *corev1.HTTPGetAction) {
		if exec != nil {
			commands = append(commands, exec.Command)
		}
		if get != nil {
			r.learnSetting("path", get.Path)
			for _, header := range get.HTTPHeaders {
				r.learnHeader(header.Name, header.Value)
			}
		}
	}
	for _, probe := range []*corev1.Probe{container.StartupProbe, container.ReadinessProbe, container.LivenessProbe} {
		if probe != nil {
			handler(probe.Exec, probe.HTTPGet)
		}
	}
	if hooks := container.Lifecycle; hooks != nil {
		for _, hook := range []*corev1.LifecycleHandler{hooks.PostStart, hooks.PreStop} {
			if hook != nil {
				handler(hook.Exec, hook.HTTPGet)
			}
		}
	}
	for _, command := range commands {
		r.learnArguments(command)
		expanded := make([]string, len(command))
		for i, arg := range command {
			expanded[i] = expand(arg)
		}
		r.learnArguments(expanded)
	}
}

var kubeReference = lazy(`\$\((\w+)\)`)

func (r *Redactor) learnHeader(name, value string) {
	r.learnSetting(name, value)
	r.learnSetting("", name+": "+value)
}

func (r *Redactor) learnArguments(args []string) {
	for i := range args {
		r.learnSetting(flagged(args, i))
	}
	line, _ := commandLine(args)
	if !r.first("command", line) {
		return
	}
	for _, at := range findInArguments(line) {
		r.remember(line[at.start:at.end])
	}
}

// flagged returns the value that an argument gives to a flag or a variable, as in "--name=value" or "--name", "value".
func flagged(args []string, i int) (name, value string) {
	name, value, assigns := strings.Cut(args[i], "=")
	afterFlag := i > 0 && flag().MatchString(args[i-1]) && !strings.HasPrefix(args[i], "-")
	switch {
	case afterFlag && (!assigns || labelOf(args[i-1]) != harmless):
		return args[i-1], args[i]
	case assigns && !strings.ContainsAny(name, " \t\n") && (strings.HasPrefix(name, "-") || !strings.ContainsAny(value, " \n")):
		return name, value
	}
	return "", ""
}

var flag = lazy(`^--?[\w.-]+$`)

// LearnFields learns from an object of any kind, in its JSON form.
func (r *Redactor) LearnFields(obj map[string]any) { r.learnField("", obj) }

func (r *Redactor) learnField(field string, value any) {
	switch v := value.(type) {
	case string:
		// The fields of an unknown kind often name a Secret or one of its keys.
		if isCredential(field, v) && looksRandom(v) && (!objectName().MatchString(v) || labelOf(field) == password) {
			r.remember(v)
		}
		if r.first("field", v) {
			r.Learn(v)
		}
	case []any:
		if args, ok := arguments(field, v); ok {
			r.learnArguments(args)
			return
		}
		for _, item := range v {
			r.learnField(field, item)
		}
	case map[string]any:
		if name, literal, ok := namedValue(v); ok {
			r.learnHeader(name, literal)
		}
		for key, inner := range v {
			if literal, ok := inner.(string); ok && (field == "data" || isVariables(field)) {
				r.learnSetting(key, literal)
			}
			r.learnField(key, inner)
		}
	}
}

// isName reports whether a value is the name of an object, an image or a Secret that a pod refers to, or a part of one.
func (r *Redactor) isName(value string) bool {
	if r.evidence == nil || value != strings.ToLower(value) {
		return false
	}
	if r.names == nil {
		r.names = map[string]bool{}
		r.evidence.EachObject(func(obj metav1.Object, template *corev1.PodTemplateSpec) {
			for _, name := range append(namesIn(template), obj.GetName(), obj.GetNamespace(), obj.GetNamespace()+"/"+obj.GetName()) {
				r.names[name] = true
				for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune("/:@", r) }) {
					r.names[part] = true
				}
			}
		})
	}
	return r.names[value]
}

func namesIn(template *corev1.PodTemplateSpec) []string {
	if template == nil {
		return nil
	}
	var names []string
	for _, volume := range template.Spec.Volumes {
		if volume.Secret != nil {
			names = append(names, volume.Secret.SecretName)
		}
	}
	for _, secret := range template.Spec.ImagePullSecrets {
		names = append(names, secret.Name)
	}
	for _, container := range containersOf(&template.Spec) {
		names = append(names, container.Name, container.Image)
		for _, source := range container.EnvFrom {
			if source.SecretRef != nil {
				names = append(names, source.SecretRef.Name)
			}
		}
		for _, variable := range container.Env {
			if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
				names = append(names, from.SecretKeyRef.Name)
			}
		}
	}
	return names
}
