package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"

	"culprit/diagnose/snapshot"
	"culprit/internal/text/redact"
)

// LongestSetting is the most characters that a value may have to be edited as one line.
const LongestSetting = 1000

// Setting is one value of an object, which the verb Set can change.
type Setting struct {
	// Name tells it from the object's others, as "variable DB_HOST" does.
	Name string
	// Value has its credentials masked.
	Value string
	// Locked says why it cannot be changed here, if it cannot.
	Locked string
}

// Removable reports whether an empty value removes the setting.
func (s Setting) Removable() bool { return strings.HasPrefix(s.Name, selectorPrefix) }

// lineName names a line of a file by its number and the file's key.
const lineName = "line %d of %s"

// field is a Setting of a copy of an object. Its value is not masked, and set writes to that copy.
type field struct {
	name, value string
	set         func(string) error
}

// fieldsOf lists those of a workload's containers, and of the other kinds that have the verb Set. A Secret has none.
func fieldsOf(obj snapshot.Object) []field {
	switch o := obj.(type) {
	case *corev1.ConfigMap:
		return configMapFields(o)
	case *corev1.Service:
		return serviceFields(o)
	case *networkingv1.Ingress:
		return ingressFields(o)
	case *networkingv1.NetworkPolicy:
		return policyFields(o)
	case *autoscalingv2.HorizontalPodAutoscaler:
		return autoscalerFields(o)
	}
	if template := snapshot.PodTemplate(obj); template != nil {
		return templateFields(template)
	}
	return nil
}

// Settings lists an object's. It finds the values that hold a credential by comparing them with those of a masked copy.
func Settings(obj snapshot.Object) (settings []Setting) {
	if len(fieldsOf(obj)) == 0 {
		return nil
	}
	secrets, whole := redact.For(nil), snapshot.Fields(obj)
	masked, _ := reflect.New(reflect.TypeOf(obj).Elem()).Interface().(snapshot.Object)
	secrets.LearnFields(whole)
	data, _ := json.Marshal(secrets.Object(whole, func(v redact.Value) string { return v.Masked })) // it came from JSON
	_ = json.Unmarshal(data, masked)                                                                // what does not fit is left out, and so is locked
	shown := map[string]string{}
	for _, f := range fieldsOf(masked) {
		shown[f.name] = f.value
	}
	for _, f := range fieldsOf(obj) {
		setting := Setting{Name: f.name, Value: f.value}
		switch {
		case shown[f.name] != f.value || redact.StandIn(f.value):
			setting.Value, setting.Locked = cmp.Or(shown[f.name], redact.Mask), "it holds a credential"
		case len(f.value) > LongestSetting || strings.ContainsFunc(f.value, func(r rune) bool { return !unicode.IsPrint(r) }):
			setting.Locked = "it is not one short line of plain text"
		}
		settings = append(settings, setting)
	}
	return settings
}

// configMapFields has one for each line of a value that is a file. The space around a line is no part of it.
func configMapFields(configMap *corev1.ConfigMap) (fields []field) {
	for _, key := range slices.Sorted(maps.Keys(configMap.Data)) {
		lines := strings.Split(configMap.Data[key], "\n")
		for i, line := range lines {
			name, value := "key "+key, line
			if len(lines) > 1 {
				if name, value = fmt.Sprintf(lineName, i+1, key), strings.TrimSpace(line); value == "" {
					continue
				}
			}
			fields = append(fields, field{name, value, func(typed string) error {
				lines[i] = strings.Replace(line, value, typed, 1)
				configMap.Data[key] = strings.Join(lines, "\n")
				return nil
			}})
		}
	}
	return fields
}

func serviceFields(service *corev1.Service) (fields []field) {
	spec := &service.Spec
	for i := range spec.Ports {
		port := &spec.Ports[i]
		fields = append(fields, portNumberField(spaced("port", port.Name), &port.Port), portField(spaced("targetPort", port.Name), &port.TargetPort),
			protocolField(spaced("protocol", port.Name), &port.Protocol))
	}
	for _, key := range slices.Sorted(maps.Keys(spec.Selector)) {
		fields = append(fields, selectorField(spec.Selector, key))
	}
	if spec.ExternalName != "" {
		fields = append(fields, wordField("externalName", &spec.ExternalName))
	}
	return fields
}

func policyFields(policy *networkingv1.NetworkPolicy) (fields []field) {
	for i, port := range policyPorts(policy) {
		fields = append(fields, portField(fmt.Sprintf("port #%d, in %s rule %d", i+1, port.direction, port.rule), port.Port))
	}
	return fields
}

func autoscalerFields(autoscaler *autoscalingv2.HorizontalPodAutoscaler) []field {
	fields := []field{countField("maxReplicas", &autoscaler.Spec.MaxReplicas, 1)}
	if least := autoscaler.Spec.MinReplicas; least != nil {
		fields = append(fields, countField("minReplicas", least, 1))
	}
	return fields
}

const selectorPrefix = "selector "

func selectorField(selector map[string]string, key string) field {
	return field{selectorPrefix + key, selector[key], func(typed string) error {
		switch {
		case len(validation.IsValidLabelValue(typed)) > 0:
			return errors.New("a label's value is at most 63 letters and digits, with - _ or . between them")
		case typed != "":
			selector[key] = typed
		case len(selector) == 1:
			return errors.New("that is its only label, and a Service with no selector follows no pods")
		default:
			delete(selector, key)
		}
		return nil
	}}
}

func templateFields(template *corev1.PodTemplateSpec) (fields []field) {
	containers := snapshot.Containers(&template.Spec)
	for _, c := range containers {
		for _, f := range containerFields(c) {
			if len(containers) > 1 {
				f.name += " in " + c.Name
			}
			fields = append(fields, f)
		}
	}
	return fields
}

func containerFields(c *corev1.Container) []field {
	fields := []field{wordField("image", &c.Image)}
	for i, v := range c.Env {
		overridden := slices.ContainsFunc(c.Env[i+1:], func(later corev1.EnvVar) bool { return later.Name == v.Name })
		if v.ValueFrom == nil && !overridden {
			fields = append(fields, textField("variable "+v.Name, &c.Env[i].Value))
		}
	}
	for i := range c.Command {
		fields = append(fields, textField(fmt.Sprint("command word ", i+1), &c.Command[i]))
	}
	for i := range c.Args {
		fields = append(fields, textField(fmt.Sprint("argument ", i+1), &c.Args[i]))
	}
	for i, port := range c.Ports {
		fields = append(fields, portNumberField("containerPort "+cmp.Or(port.Name, "#"+strconv.Itoa(i+1)), &c.Ports[i].ContainerPort))
	}
	return slices.Concat(fields,
		probeFields("readiness", c.ReadinessProbe), probeFields("liveness", c.LivenessProbe), probeFields("startup", c.StartupProbe),
		resourceFields("request", c.Resources.Requests), resourceFields("limit", c.Resources.Limits))
}

func probeFields(which string, probe *corev1.Probe) (fields []field) {
	which += " probe "
	switch {
	case probe == nil:
		return nil
	case probe.HTTPGet != nil:
		fields = []field{wordField(which+"path", &probe.HTTPGet.Path), portField(which+"port", &probe.HTTPGet.Port)}
	case probe.TCPSocket != nil:
		fields = []field{portField(which+"port", &probe.TCPSocket.Port)}
	case probe.GRPC != nil:
		fields = []field{portNumberField(which+"port", &probe.GRPC.Port)}
	}
	return append(fields, countField(which+"initialDelaySeconds", &probe.InitialDelaySeconds, 0), countField(which+"periodSeconds", &probe.PeriodSeconds, 1),
		countField(which+"timeoutSeconds", &probe.TimeoutSeconds, 1), countField(which+"failureThreshold", &probe.FailureThreshold, 1))
}

func resourceFields(which string, amounts corev1.ResourceList) (fields []field) {
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		fields = append(fields, field{string(name) + " " + which, new(amounts[name]).String(), func(typed string) error {
			amount, err := resource.ParseQuantity(typed)
			if err != nil || amount.Sign() <= 0 {
				return errors.New("that is not an amount, such as 256Mi of memory or 500m of CPU")
			}
			amounts[name] = amount
			return nil
		}})
	}
	return fields
}

func textField(name string, value *string) field {
	return field{name, *value, func(typed string) error { *value = typed; return nil }}
}

func wordField(name string, value *string) field {
	return field{name, *value, func(typed string) error {
		if typed == "" || strings.Contains(typed, " ") {
			return fmt.Errorf("the %s must be one word", name)
		}
		*value = typed
		return nil
	}}
}

func portField(name string, value *intstr.IntOrString) field {
	return field{name, value.String(), func(typed string) error {
		port, valid := parsePort(typed)
		if !valid {
			return errors.New("that is neither a port from 1 to 65535 nor a port's name")
		}
		*value = port
		return nil
	}}
}

func portNumberField(name string, value *int32) field {
	return field{name, strconv.Itoa(int(*value)), func(typed string) error {
		port, valid := parsePort(typed)
		if !valid || port.Type != intstr.Int {
			return errors.New("that is not a port from 1 to 65535")
		}
		*value = port.IntVal
		return nil
	}}
}

var protocols = []corev1.Protocol{corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP}

func protocolField(name string, value *corev1.Protocol) field {
	return field{name, string(cmp.Or(*value, corev1.ProtocolTCP)), func(typed string) error {
		if *value = corev1.Protocol(strings.ToUpper(typed)); !slices.Contains(protocols, *value) {
			return errors.New("the protocol is TCP, UDP or SCTP")
		}
		return nil
	}}
}

func countField(name string, value *int32, least int64) field {
	return field{name, strconv.Itoa(int(*value)), func(typed string) error {
		count, err := strconv.ParseInt(typed, 10, 32)
		if err != nil || count < least {
			return fmt.Errorf("that is not a whole number from %d up", least)
		}
		*value = int32(count)
		return nil
	}}
}

func spaced(words ...string) string { return strings.TrimSpace(strings.Join(words, " ")) }
