package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"culprit/diagnose"
	"culprit/internal/text/plain"
	"culprit/internal/text/redact"
)

// Context is the scan of one cluster among several.
type Context struct {
	Name   string
	Report Report
	// Err says why there is no Report.
	Err error
}

// Fleet prints the scans of several clusters: each as it comes and then a summary, or all as one JSON object.
type Fleet struct {
	w        io.Writer
	format   Format
	style    Style
	contexts []contextSummary
}

// contextSummary is what is kept of a scan, once its evidence has been let go.
type contextSummary struct {
	Name string `json:"name"`
	Verdict
	Error      string    `json:"error,omitempty"`
	ObservedAt time.Time `json:"observedAt,omitzero"`

	result diagnose.Result
	says   string
}

// NewFleet returns a Fleet that prints text, Markdown or JSON.
func NewFleet(w io.Writer, format Format, style Style) *Fleet {
	return &Fleet{w: w, format: format, style: style}
}

// Add takes one cluster's scan.
func (f *Fleet) Add(c Context) error {
	summary := contextSummary{Name: plain.Line(c.Name)}
	if c.Err != nil {
		summary.Error = plain.Line(redact.Text(c.Err.Error()))
		summary.Verdict = Verdict{Status: Inconclusive, Reasons: []string{"This context could not be checked."}, Scope: Scope{Namespaces: []string{}}}
		summary.result.BlindSpots = []diagnose.BlindSpot{{What: "context " + summary.Name, Why: summary.Error}}
		summary.says = "blind spot: " + summary.Error
		f.contexts = append(f.contexts, summary)
		return nil
	}
	r := c.Report.Redacted()
	summary.Verdict, summary.ObservedAt, summary.result = r.Verdict(), r.Result.ObservedAt, r.Result
	summary.says = strings.Join(append([]string{r.tally() + "."}, summary.Reasons...), " ")
	f.contexts = append(f.contexts, summary)
	if f.format == FormatJSON {
		return nil
	}
	if err := c.Report.Write(f.w, f.format, f.style); err != nil {
		return err
	}
	_, err := io.WriteString(f.w, "\n")
	return err
}

// status is Healthy only if every cluster is.
func (f *Fleet) status() Status {
	for _, worst := range []Status{Failing, Inconclusive} {
		if slices.ContainsFunc(f.contexts, func(c contextSummary) bool { return c.Status == worst }) {
			return worst
		}
	}
	return Healthy
}

// ExitCode sums all the clusters up for a script.
func (f *Fleet) ExitCode() int { return f.status().exitCode() }

// Close prints the summary, or the JSON.
func (f *Fleet) Close() (err error) {
	slices.SortFunc(f.contexts, func(a, b contextSummary) int { return cmp.Compare(a.Name, b.Name) })
	title := Count(len(f.contexts), "context") + ": " + string(f.status())
	switch f.format {
	case FormatJSON:
		encoder := json.NewEncoder(f.w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(f.merged())
	case FormatMarkdown:
		items := lines(f.contexts, func(c contextSummary) string {
			return fmt.Sprintf("- %s, %s: %s", code(c.Name), c.Status, inline(c.says))
		})
		_, err = fmt.Fprintf(f.w, "# %s\n\n%s\n", title, strings.Join(items, "\n"))
	default:
		p := &page{Style: f.style}
		p.say("", bold, title)
		for _, c := range f.contexts {
			color := map[Status]ink{Healthy: green, Failing: red, Inconclusive: yellow}[c.Status]
			p.say("  "+p.paint(color, fmt.Sprintf("%-*s", len(Inconclusive), c.Status))+"  ", normal, c.Name+": "+c.says)
		}
		_, err = io.WriteString(f.w, p.String())
	}
	return err
}

// fleetJSON has the fields of one cluster's JSON, so that a script for that reads this too.
type fleetJSON struct {
	diagnose.Result
	Verdict
	Incidents  []contextIncident  `json:"incidents"`
	Ended      []contextIncident  `json:"ended,omitempty"`
	BlindSpots []contextBlindSpot `json:"blindSpots"`
	Contexts   []contextSummary   `json:"contexts"`
}

type contextIncident struct {
	Context string `json:"context"`
	diagnose.Incident
}

type contextBlindSpot struct {
	Context string `json:"context"`
	diagnose.BlindSpot
}

func (f *Fleet) merged() fleetJSON {
	all := fleetJSON{Incidents: []contextIncident{}, BlindSpots: []contextBlindSpot{}, Contexts: f.contexts}
	all.Result = diagnose.Result{SchemaVersion: 1, Harmless: []diagnose.Harmless{}}
	all.Source = strings.Join(lines(f.contexts, func(c contextSummary) string { return c.Name }), ",")
	all.Verdict = Verdict{Status: f.status(), Scope: Scope{AllNamespaces: true, Namespaces: []string{}}}
	for _, c := range f.contexts {
		named := func(sentence string) string { return c.Name + ": " + sentence }
		for _, incident := range c.result.Incidents {
			all.Incidents = append(all.Incidents, contextIncident{c.Name, incident})
		}
		for _, incident := range c.result.Past {
			all.Ended = append(all.Ended, contextIncident{c.Name, incident})
		}
		for _, spot := range c.result.BlindSpots {
			all.BlindSpots = append(all.BlindSpots, contextBlindSpot{c.Name, spot})
		}
		if c.ObservedAt.After(all.ObservedAt) {
			all.ObservedAt = c.ObservedAt
		}
		if all.Status == Inconclusive {
			all.Reasons = append(all.Reasons, each(c.Reasons, named)...)
		}
		all.Muted += c.result.Muted
		all.Notes, all.Harmless = append(all.Notes, each(c.result.Notes, named)...), append(all.Harmless, c.result.Harmless...)
		all.Settling, all.LogErrors = append(all.Settling, c.result.Settling...), append(all.LogErrors, c.result.LogErrors...)
		all.Checked, all.Unchecked = append(all.Checked, c.result.Checked...), append(all.Unchecked, c.result.Unchecked...)
		all.Scope.add(c.Scope)
	}
	gravest := []diagnose.Severity{diagnose.Critical, diagnose.Warning, diagnose.Info}
	slices.SortStableFunc(all.Incidents, func(a, b contextIncident) int {
		return slices.Index(gravest, a.Severity) - slices.Index(gravest, b.Severity)
	})
	return all
}

// add takes in what was looked at in another cluster.
func (s *Scope) add(other Scope) {
	s.AllNamespaces = s.AllNamespaces && other.AllNamespaces
	s.Namespaces = append(s.Namespaces, other.Namespaces...)
	slices.Sort(s.Namespaces)
	s.Namespaces = slices.Compact(s.Namespaces)
	s.Object, s.Selector = cmp.Or(s.Object, other.Object), cmp.Or(s.Selector, other.Selector)
	s.Workloads, s.Pods, s.Nodes = s.Workloads+other.Workloads, s.Pods+other.Pods, s.Nodes+other.Nodes
}
