package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
)

// WithSetting returns a copy of an object in which one of its Settings has a new value. The error says why it cannot.
func WithSetting(obj snapshot.Object, setting Setting, value string) (snapshot.Object, error) {
	switch {
	case setting.Locked != "":
		return nil, fmt.Errorf("culprit does not change %s, since %s", setting.Name, setting.Locked)
	case !slices.Contains(Settings(obj), setting):
		return nil, fmt.Errorf("%s has been changed since you chose it", setting.Name)
	case strings.Contains(value, "\n"):
		return nil, errors.New("the new value must be one line")
	}
	changed, _ := obj.DeepCopyObject().(snapshot.Object)
	if err := setField(fieldsOf(changed), setting.Name, value); err != nil {
		return nil, err
	}
	if equality.Semantic.DeepEqual(obj, changed) {
		return nil, errors.New("that is the value that it has now")
	}
	for _, after := range Settings(changed) {
		if after.Name == setting.Name && after.Locked != "" {
			return nil, fmt.Errorf("culprit does not write that value, since %s", after.Locked)
		}
	}
	return changed, nil
}

func setField(fields []field, name, value string) error {
	at := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
	if at < 0 {
		return fmt.Errorf("there is no %s", name)
	}
	return fields[at].set(value)
}

// set keeps the values out of the title, which the journal and reports repeat.
func (p *Plan) set(in Input, req Request, obj snapshot.Object) error {
	changed, err := WithSetting(obj, req.Setting, req.Value)
	if err != nil {
		return err
	}
	ref, says := req.Target, "Set "+req.Setting.Name
	if req.Value == "" && req.Setting.Removable() {
		says = "Remove " + req.Setting.Name
	}
	p.Title, p.Watched = fmt.Sprintf("%s of %s %s", says, ref.Kind, ref.Name), ref
	if snapshot.PodTemplate(obj) == nil {
		p.replace(in, ref.Kind, obj, changed, says)
		if before, ok := obj.(*corev1.ConfigMap); ok {
			after, _ := changed.(*corev1.ConfigMap)
			p.restartReaders(in, req, before, after)
		}
		return nil
	}
	// The template may be that of the CSV from which OLM builds the workload.
	if !p.revise(in, diagnose.Victim{Workload: ref}, func(_ *Plan, _ diagnose.Victim, template *corev1.PodTemplateSpec) string {
		if setField(templateFields(template), req.Setting.Name, req.Value) != nil {
			return ""
		}
		return says
	}) {
		return fmt.Errorf("%s of %s cannot be set", req.Setting.Name, ref)
	}
	return nil
}

// restartReaders has the failing workloads read a changed ConfigMap. Those that are well are left alone.
func (p *Plan) restartReaders(in Input, req Request, before, after *corev1.ConfigMap) {
	reads := func(used snapshot.Reference) bool {
		return used.Kind == snapshot.ConfigMap && *used.Name == before.Name && (used.Key == nil || before.Data[*used.Key] != after.Data[*used.Key])
	}
	for _, kind := range []snapshot.GroupKind{snapshot.Deployment, snapshot.StatefulSet, snapshot.DaemonSet} {
		workloads, _ := in.Cluster.List(kind, before.Namespace)
		for _, workload := range workloads {
			ref := snapshot.RefTo(kind, workload)
			switch ready, want, _ := snapshot.RolledOut(workload); {
			case want == 0 || !slices.ContainsFunc(snapshot.References(&snapshot.PodTemplate(workload).Spec), reads):
			case (ready == 0 || slices.Contains(req.Victims, ref)) && slices.Contains(Verbs(workload), Restart):
				p.warn("It also restarts %s, so that its pods read the new value.", ref.Name)
				p.restart(in, ref, workload)
			default:
				p.warn("The pods of %s keep what they have read until they are restarted, unless they reload it.", ref.Name)
			}
		}
	}
	p.ByHand = nil // it would have only the restarts
}
