package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"culprit/diagnose"
	"culprit/internal/text/plain"
)

// The phrases that the text and the Markdown have in common.

// Count is a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func moment(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

// tally is such as "3 incidents, 1 muted, 2 blind spots".
func (r Report) tally() string {
	parts := []string{Count(len(r.Result.Incidents), "incident")}
	if len(r.Result.Incidents) == 0 {
		parts[0] = "no incidents"
	}
	if r.Result.Muted > 0 {
		parts = append(parts, fmt.Sprintf("%d muted", r.Result.Muted))
	}
	if n := len(r.Result.BlindSpots); n > 0 {
		parts = append(parts, Count(n, "blind spot"))
	}
	return strings.Join(parts, ", ")
}

// conclusion says, a sentence to a line, what it means that there is no incident.
func (r Report) conclusion() []string {
	verdict := r.Verdict()
	printed := r.Evidence != nil && len(r.printedOnly(verdict.Scope)) > 0
	headline := "Nothing is failing."
	switch {
	case verdict.Status == Inconclusive:
		headline = "No incident was found, but this does not show that all is well."
	case r.Result.Muted > 0:
		headline = "Nothing is failing but what you have muted."
	case len(r.Result.Settling) > 0:
		headline = "Nothing has been failing for long enough to be an incident."
	case verdict.Scope.textOnly && len(r.Result.Harmless) > 0:
		return []string{"No failure was recognised in this text, only messages that are harmless."}
	case verdict.Scope.textOnly:
		return []string{"No failure was recognised in this text."}
	case len(r.Result.LogErrors) > 0:
		headline = "No pod is failing, but some keep logging errors."
	case len(r.Result.BlindSpots) > 0 || printed:
		headline = "Nothing is failing in what could be seen."
	}
	sentences := slices.Concat([]string{headline}, verdict.Reasons, []string{verdict.Scope.Sentence()})
	if printed {
		sentences = append(sentences, "Tables and descriptions do not show every fault, such as a certificate that has expired or a deletion that hangs.")
	}
	if erring := r.Result.LogErrors; len(erring) > 0 {
		return append(sentences, fmt.Sprintf("The errors are in the logs of %s. To look closer: culprit scan -n %s %s",
			someRefs(erring, briefAffected, plain.Line), erring[0].Namespace, erring[0].Arg()))
	}
	if r.Evidence != nil && r.Evidence.Live && verdict.Status == Healthy && verdict.Scope.Object.Name == "" {
		sentences = append(sentences, "Ready pods were not examined closely. If requests fail, name what is called: culprit scan service/NAME")
	}
	return sentences
}

// dated reports whether ObservedAt is a time that the evidence gives, which text does not.
func (r Report) dated() bool {
	return !r.Result.ObservedAt.IsZero() && (r.Evidence == nil || r.Evidence.Live || len(r.Evidence.Kinds()) > 0)
}

// began is such as "2026-03-02 09:11 UTC (12m)", or empty if the evidence has no times.
func (r Report) began(incident diagnose.Incident) string {
	if incident.Since.IsZero() {
		return ""
	}
	if age := r.Result.ObservedAt.Sub(incident.Since); age >= 0 {
		return fmt.Sprintf("%s (%s)", moment(incident.Since), duration.HumanDuration(age))
	}
	return moment(incident.Since)
}

// someRefs names up to limit objects, each through show, and counts the rest.
func someRefs(refs []diagnose.Ref, limit int, show func(string) string) string {
	var names []string
	for _, ref := range refs[:min(len(refs), limit)] {
		names = append(names, show(ref.String()))
	}
	if len(refs) > limit {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(refs)-limit)
	}
	return strings.Join(names, ", ")
}

func asIs(s string) string { return s }

// linkObject names a link's object, unless its sentence or the link before already does.
func linkObject(chain []diagnose.Link, link diagnose.Link) string {
	if at := slices.Index(chain, link); link.Object.Name == "" || at > 0 && chain[at-1].Object == link.Object || strings.Contains(link.Says, link.Object.Name) {
		return ""
	}
	return link.Object.String()
}

func evidenceSource(evidence diagnose.Evidence) string {
	if evidence.Object.Name == "" {
		return evidence.Source
	}
	return evidence.Source + ", " + evidence.Object.String()
}

func rolloutSentence(rollout *diagnose.Rollout) string {
	return fmt.Sprintf("It began with the rollout of %s from revision %d to %d, at %s.", rollout.Workload, rollout.From, rollout.To, moment(rollout.At))
}

// ChangeSentence tells one of an incident's changes, and whether it is to blame.
func ChangeSentence(change diagnose.Change, when func(time.Time) string) string {
	says := change.Says + "."
	if !change.At.IsZero() {
		says = "At " + when(change.At) + ", " + says
	}
	switch {
	case !change.Blamed:
		return says + " Nothing shows that this is the cause."
	case change.Action == "edited" && !change.OldKnown:
		return says + " What it held before is not known."
	}
	return says
}

func changeSentences(incident diagnose.Incident) []string {
	return lines(incident.Changes, func(change diagnose.Change) string { return ChangeSentence(change, moment) })
}

// stepsOf says how to carry out a remedy. A patch's own steps are the change to make at its source.
func (r Report) stepsOf(incident diagnose.Incident, remedy diagnose.Remedy) []diagnose.Step {
	if remedy.Kind != diagnose.Patch || r.Evidence != nil && !r.Evidence.Live {
		return remedy.Steps
	}
	command := "culprit fix " + incident.ID
	if first := slices.IndexFunc(incident.Remedies, func(other diagnose.Remedy) bool { return other.Kind == diagnose.Patch }); incident.Remedies[first].ID != remedy.ID {
		command += " --remedy " + remedy.ID
	}
	if command += r.FixFlags; r.Evidence != nil {
		command += r.Evidence.Reach.String()
	}
	return append([]diagnose.Step{{Say: "See the diff, then apply it.", Run: command}}, remedy.Steps...)
}
