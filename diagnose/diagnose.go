// Package diagnose turns evidence and knowledge into incidents. It does no I/O and reads no clock.
package diagnose

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"

	"culprit/diagnose/internal/analyzers"
	"culprit/diagnose/internal/graph"
	"culprit/diagnose/internal/health"
	"culprit/diagnose/snapshot"
	"culprit/internal/text/plain"
	"culprit/knowledge"
)

// DefaultSettle is how long a failure that often clears by itself must last to be an incident.
const DefaultSettle = 30 * time.Second

// LogPolicy says whose logs are read.
type LogPolicy string

// The policies. The zero value is LogsAuto.
const (
	// LogsAuto reads one unhealthy pod of each workload, and a bounded number of healthy ones that something points to.
	// Of very many workloads that fail alike, it reads a sample.
	LogsAuto LogPolicy = "auto"
	// LogsAll reads one pod of every workload.
	LogsAll  LogPolicy = "all"
	LogsNone LogPolicy = "none"
)

// Options tune a diagnosis.
type Options struct {
	// Settle replaces DefaultSettle if it is not nil.
	Settle *time.Duration
	Logs   LogPolicy
	// Namespace, if set, keeps only the incidents that touch it.
	Namespace string
	// Only, if set, is investigated however well it looks, and only the incidents that touch it, its Services or what it depends on
	// are kept. Its Namespace may be empty.
	Only Ref
	// Selector, if set, keeps only the incidents whose culprit or victims have such labels.
	Selector string
	// TextOnly keeps only the incidents of the snapshot's texts; its objects serve to check them.
	TextOnly bool
	// Since, if set, is how far back to look for incidents that have ended. Timeline also lists the changes in that time.
	Since    time.Duration
	Timeline bool
	// Witnessed are incidents that were seen to end, with their Until set. They take the place of what events still tell of them.
	Witnessed []Incident
	// Memory, if set, carries what has not changed from one snapshot to the next. It serves one diagnosis at a time, and
	// always with the same knowledge base and namespace.
	Memory *snapshot.Memory
}

// Run diagnoses a snapshot in four steps: it observes what is unwell, traces each failure through the objects that it
// depends on, weighs the hypotheses, and tells one incident for each root.
func Run(snap *snapshot.Snapshot, base *knowledge.Base, opts Options) Result {
	r := newRun(snap, base, opts)
	result := Result{SchemaVersion: 1, Source: plain.Line(snap.Source), ObservedAt: snap.Now, Incidents: []Incident{}, BlindSpots: snap.BlindSpots()}
	if !opts.TextOnly {
		hypotheses := r.fromObjects()
		result.Incidents, result.Settling = r.objectIncidents(hypotheses)
		if len(r.unfitting) > 0 { // the sample of logs does not speak for these, so it starts again with theirs
			also := r.unfitting
			r = newRun(snap, base, r.opts)
			r.logs.Also = also
			hypotheses = r.fromObjects()
			result.Incidents, result.Settling = r.objectIncidents(hypotheses)
		}
		r.addSurroundings(&result, hypotheses)
	}
	for _, incident := range r.textIncidents() {
		known := slices.ContainsFunc(result.Incidents, func(other Incident) bool { return other.ID == incident.ID || incident.Cause == UnknownCause })
		if !known {
			result.Incidents = append(result.Incidents, incident)
		}
	}
	result.Notes, result.Harmless = append(result.Notes, r.notes...), append([]Harmless{}, r.harmless...)
	result.Needs, result.RecheckAt, result.Addresses = r.Needs(), r.recheckAt, r.Resolved
	return result
}

// addSurroundings adds what a result has beside its incidents: operators, checks, the past and notes on the cluster.
func (r *run) addSurroundings(result *Result, hypotheses []*hypothesis) {
	result.Operators = r.operators(hypotheses)
	result.Checked, result.Unchecked = r.focusChecks()
	result.LogErrors = r.logErrors(result.Incidents)
	if r.opts.Since > 0 {
		result.Past = r.pastIncidents(*result)
	}
	if r.opts.Timeline {
		result.Timeline = r.timeline(*result)
	}
	for _, note := range health.Notes(r.Snapshot) {
		result.Notes = append(result.Notes, plain.Line(note))
	}
}

// run is the state of one diagnosis.
type run struct {
	*graph.Graph
	base   *knowledge.Base
	opts   Options
	settle time.Duration
	// fields holds objects in the form that conditions read.
	fields    map[snapshot.Object]map[string]any
	recheckAt time.Time
	observer  *health.Observer
	observed  []*health.Observation
	reports   map[*health.Observation]*analyzers.Report
	// focus is the object that was asked about, and all that it depends on.
	focus    []Ref
	notes    []string
	harmless []Harmless
	// selected is what the options' Selector picks.
	selected map[Ref]bool
	logs     health.LogChoice
	// unfitting holds the workloads whose logs were spared, and that are not like those whose logs were read.
	unfitting map[Ref]bool
}

func newRun(snap *snapshot.Snapshot, base *knowledge.Base, opts Options) *run {
	if opts.Memory == nil {
		opts.Memory = &snapshot.Memory{}
	}
	r := &run{
		Graph: graph.New(opts.Memory.Reader(snap), opts.Namespace), base: base, opts: opts, unfitting: map[Ref]bool{},
		logs:   health.LogChoice{None: opts.Logs == LogsNone, Sample: snap.Live && opts.Logs != LogsAll && opts.Only.Name == ""},
		settle: ptr.Deref(opts.Settle, DefaultSettle), fields: map[snapshot.Object]map[string]any{},
	}
	if opts.Selector != "" {
		r.selected = snap.Select(opts.Selector, opts.Namespace)
	}
	return r
}

// recheck notes a time at which the same evidence would give another result.
func (r *run) recheck(at time.Time) {
	if at.After(r.Now) && (r.recheckAt.IsZero() || at.Before(r.recheckAt)) {
		r.recheckAt = at
	}
}

// Analyzers lists the names that a cause file's analyzer field may have.
func Analyzers() []string {
	var names []string
	for _, analyzer := range analyzers.All {
		names = append(names, analyzer.Name)
	}
	return names
}
