package review

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
)

var (
	flagSetting = regexp.MustCompile(`(?:^|\s)(?:--|-D)([A-Za-z][\w.-]*)(?:=(\S*)|[ \t]+([^\s-]\S*))?`)
	lineSetting = regexp.MustCompile(`(?m)^[ \t]*(?:export )?"?([A-Za-z][\w.-]*)"?[ \t]*[=: ][ \t]*(\S+?)[,;]?[ \t]*$`)
	switchedOn  = regexp.MustCompile(`(?i)^(true|1|yes|on|always|enabled?)$`)
	switchedOff = regexp.MustCompile(`(?i)^(false|0|no|off|none|disabled?)$`)
)

// variablesOf lists a container's variables, with the values of those that come from ConfigMaps.
func (s state) variablesOf(namespace string, c *corev1.Container) (all []corev1.EnvVar) {
	for _, from := range c.EnvFrom {
		if from.ConfigMapRef != nil {
			for key, value := range s.configMap(namespace, from.ConfigMapRef.Name) {
				all = append(all, corev1.EnvVar{Name: from.Prefix + key, Value: value})
			}
		}
	}
	for _, v := range c.Env {
		if from := v.ValueFrom; from != nil && from.ConfigMapKeyRef != nil {
			v.Value = s.configMap(namespace, from.ConfigMapKeyRef.Name)[from.ConfigMapKeyRef.Key]
		}
		all = append(all, v)
	}
	return all
}

func (s state) configMap(namespace, name string) map[string]string {
	if configMap := get[*corev1.ConfigMap](s, snapshot.Ref{Kind: snapshot.ConfigMap, Namespace: namespace, Name: name}); configMap != nil {
		return configMap.Data
	}
	return nil
}

// filesOf gives the files that a container mounts from ConfigMaps, by their keys.
func (s state) filesOf(namespace string, spec *corev1.PodSpec, c *corev1.Container) map[string]string {
	files := map[string]string{}
	for _, mount := range c.VolumeMounts {
		if v := volume(spec, mount.Name); v != nil && v.ConfigMap != nil {
			maps.Copy(files, s.configMap(namespace, v.ConfigMap.Name))
		}
	}
	return files
}

// settingsOf gives a container's settings by name, from its files, its variables and its flags. A bare flag is "true".
func (s state) settingsOf(namespace string, spec *corev1.PodSpec, c *corev1.Container) map[string]string {
	settings, files := map[string]string{}, s.filesOf(namespace, spec, c)
	for _, key := range slices.Sorted(maps.Keys(files)) {
		for _, found := range lineSetting.FindAllStringSubmatch(files[key], -1) {
			settings[found[1]] = strings.Trim(found[2], `"'`)
		}
	}
	for _, v := range s.variablesOf(namespace, c) {
		settings[v.Name] = v.Value
	}
	for _, found := range flagSetting.FindAllStringSubmatch(commandOf(c), -1) {
		value := found[2] + found[3]
		if value == "" && !strings.HasSuffix(found[0], "=") {
			value = "true"
		}
		settings[found[1]] = strings.Trim(value, `"';`)
	}
	return settings
}

// scriptOf is what a container runs when it starts: its command, its postStart hook, and the mounted files that those name.
func (s state) scriptOf(namespace string, spec *corev1.PodSpec, c *corev1.Container) string {
	script := commandOf(c)
	if hook := c.Lifecycle; hook != nil && hook.PostStart != nil && hook.PostStart.Exec != nil {
		script += "\n" + strings.Join(hook.PostStart.Exec.Command, " ")
	}
	files, named := s.filesOf(namespace, spec, c), script
	for _, key := range slices.Sorted(maps.Keys(files)) {
		if strings.Contains(named, key) {
			script += "\n" + files[key]
		}
	}
	return script
}

// commandOf keeps an empty argument, which for some flags is the value that matters.
func commandOf(c *corev1.Container) string {
	words := slices.Concat(c.Command, c.Args)
	for i, word := range words {
		if word == "" {
			words[i] = `""`
		}
	}
	return strings.Join(words, " ")
}

// changedSettings names those that differ between a workload's present container and its next, but for the release's number.
func (r *review) changedSettings(w *workload, present, next *corev1.Container) []string {
	is, will := r.now.settingsOf(w.Ref.Namespace, &w.from.Spec, present), r.now.settingsOf(w.Ref.Namespace, &w.to.Spec, next)
	return slices.DeleteFunc(changedKeys(is, will), versionSetting.MatchString)
}
