package health

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
	"culprit/knowledge/cause"
	"culprit/knowledge/failure"
)

// Scrutiny is how closely a workload that looks healthy is examined.
type Scrutiny int

// The degrees of scrutiny, least first.
const (
	// Glance gives its log to the analyzers. Cause files see only what it says of leader election.
	Glance Scrutiny = iota + 1
	// Search also matches every cause against its recent log.
	Search
	// Accuse is for a workload that the user or a failing caller points at: any error that goes on counts, known or not.
	Accuse
)

// Serving returns a ready pod of each workload that has one.
func (v *Observer) Serving() map[snapshot.Ref]*corev1.Pod { return v.serving }

// ServingWorkloads lists the workloads of Serving, in order. Nobody changes the list.
func (v *Observer) ServingWorkloads() []snapshot.Ref { return v.servingInOrder }

// RolledOutFully reports whether all the pods of a Deployment's present revision have once been available.
func (v *Observer) RolledOutFully(workload snapshot.Ref) bool {
	obj := v.Object(workload)
	return obj != nil && slices.ContainsFunc(snapshot.Conditions(obj), func(c snapshot.Condition) bool {
		return c.Reason == "NewReplicaSetAvailable"
	})
}

// HasRun reports whether a workload is known to have had pods that served.
func (v *Observer) HasRun(workload snapshot.Ref) bool {
	return v.Serving()[workload] != nil || v.RolledOutFully(workload)
}

// Unwell reports whether a workload has a failing pod, and so an observation of its own.
func (v *Observer) Unwell(workload snapshot.Ref) bool { return v.unwell[workload] }

// Inspect reads the logs of one pod of a workload that looks healthy: of the named containers, or else of all.
// It returns nil if there is no such pod. A closer look gives a new observation.
func (v *Observer) Inspect(workload snapshot.Ref, scrutiny Scrutiny, containers ...string) *Observation {
	pod, before := v.serving[workload], v.inspected[workload]
	if pod == nil || v.unwell[workload] || v.logs.None {
		return nil
	}
	if before != nil && before.Scrutiny >= scrutiny {
		return before
	}
	o := v.Add(snapshot.Pod, pod, cause.Healthy)
	o.Pod, o.Scrutiny, o.Wait, o.Impact, v.inspected[workload] = pod, scrutiny, ForCause, Degraded, o
	for _, container := range pod.Spec.Containers {
		if len(containers) == 0 || slices.Contains(containers, container.Name) {
			v.addLog(o, container.Name, false, v.Now.Add(-fresh))
		}
	}
	if len(o.Messages) > 0 {
		o.Container = o.Messages[0].Container
	}
	if lasting := v.OngoingErrors(o); len(lasting) > 0 {
		o.Since, o.Container = cmp.Or(lasting[0].At, o.Since), lasting[0].Log.Container
		o.Older = fillsTail(o.Lines(), lasting)
		o.Until = lasting[len(lasting)-1].At.Add(longestSilence)
		if scrutiny == Accuse && slices.ContainsFunc(lasting, Line.Alarming) {
			o.Wait = NoWait
		}
	}
	if scrutiny == Accuse && o.Wait != NoWait {
		if failed := v.failedRequests(o); len(failed) > 0 {
			o.Wait, o.Since, o.Container, o.Until = NoWait, failed[0].At, failed[0].Log.Container, failed[len(failed)-1].At.Add(longestSilence)
			o.Older = fillsTail(o.Lines(), failed)
		}
	}
	return o
}

// fillsTail reports whether errors reach back to the start of a log that is too long to have been read whole.
func fillsTail(lines, errors []Line) bool {
	const longLog = 60
	lines = slices.DeleteFunc(lines, func(line Line) bool { return line.Log != errors[0].Log })
	return len(lines) >= longLog && slices.Index(lines, errors[0]) < len(lines)/3 && lines[len(lines)-1].At.Sub(lines[0].At) < time.Minute
}

// Searchable returns the messages that cause files are matched against. Those of a workload that was only glanced at
// count if they began with a change.
func (v *Observer) Searchable(o *Observation, afterChange bool) []Message {
	if o.State != cause.Healthy || o.Scrutiny == Search {
		return o.Messages
	}
	var messages []Message
	for _, line := range lastOfEach(v.OngoingErrors(o)) {
		suspicious := line.Alarming() && (afterChange || v.Logs[line.Log].Sent)
		if o.Scrutiny == Accuse || suspicious || line.About(failure.Elect) {
			messages = append(messages, Message{
				Where: cause.InLog, Source: line.Source, Text: line.Text, Container: line.Log.Container, Log: line.Log,
			})
		}
	}
	return messages
}
