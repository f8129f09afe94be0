package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"culprit/diagnose/internal/health"
	"culprit/internal/text/errorline"
	"culprit/internal/text/pattern"
	"culprit/internal/text/plain"
	"culprit/knowledge/cause"
)

// withUnexplained keeps the errors that no cause matches from being lost. They are an incident if they are graver than
// all that was matched, and otherwise a note.
func (r *run) withUnexplained(hypotheses []*hypothesis, matches []cause.Match, messages []cause.Message) []*hypothesis {
	const shown, fewLines = 5, 4
	onward, brief := wentOn(messages), len(messages) <= fewLines
	messages = slices.DeleteFunc(withoutSteps(messages), func(message cause.Message) bool {
		return message.Code || message.Harmless != nil || slices.ContainsFunc(matches, func(m cause.Match) bool {
			// Only one statement is read in a text, and it stands for its repeats.
			return m.Message.Record.Overlaps(message.Span) || m.Cause.Reading == cause.Stated && pattern.Letters(m.Message.Text) == pattern.Letters(message.Text)
		})
	})
	texts := textsOf(messages)
	if len(hypotheses) > 0 && hypotheses[0].symptom() {
		r.addErrorBeside(hypotheses[0], messages)
	}
	deciding := errorline.Deciding(texts, shown)
	if len(hypotheses) > 0 {
		deciding = slices.DeleteFunc(deciding, func(at int) bool {
			return errorline.Of(texts[at]) < errorline.Error || errorline.Consequence(texts[at])
		})
	} else if len(deciding) == 0 {
		deciding = weakSigns(texts, shown, brief)
	}
	if len(deciding) == 0 {
		return hypotheses
	}
	first := messages[deciding[0]]
	unknown := &hypothesis{seen: reported(), facts: map[string]string{}, confidence: Possible, standing: unexplained}
	for _, at := range withLinesBeneath(deciding, texts) {
		unknown.evidence = append(unknown.evidence, r.quote(messages[at]))
	}
	// What was matched may be only a warning, which a program logged on its way to this error.
	graver := !slices.ContainsFunc(hypotheses, func(h *hypothesis) bool {
		return !h.low || !h.general() && errorline.Of(first.Text) < errorline.Fatal
	})
	passing := first.Low && !errorline.Relays(first.Text) && onward(first)
	if graver && !passing {
		return slices.Insert(hypotheses, 0, unknown)
	}
	what := map[bool]string{true: "warning, after which the program went on", false: "error"}[passing]
	r.notes = append(r.notes, fmt.Sprintf("No known cause explains this %s, in %s: %s", what, unknown.evidence[0].Source, errorline.Clip(unknown.evidence[0].Text, 240)))
	return hypotheses
}

// addErrorBeside gives a symptom the gravest error or Warning event of no known cause, which may be what lies behind it.
func (r *run) addErrorBeside(symptom *hypothesis, messages []cause.Message) {
	for _, at := range errorline.Ranked(textsOf(messages), 1, func(text string) bool {
		return (errorline.Of(text) >= errorline.Error || errorline.Event("Warning", text)) && !errorline.Consequence(text)
	}) {
		quoted := r.quote(messages[at])
		symptom.beside, symptom.evidence = quoted.Text, append(symptom.evidence, quoted)
	}
}

// weakSigns returns the positions of the lines that may tell of a failure, in a text that reports none outright.
func weakSigns(texts []string, limit int, brief bool) []int {
	const repeats = 3
	if found := errorline.Ranked(texts, limit, func(text string) bool { return errorline.Worrying(text) || errorline.Unwell(text) }); len(found) > 0 {
		return found
	}
	// A log that ends in the same wait, over and over, is stuck.
	if last := len(texts) - 1; last >= repeats-1 && errorline.Waits(texts[last]) &&
		!slices.ContainsFunc(texts[len(texts)-repeats:], func(text string) bool { return pattern.Letters(text) != pattern.Letters(texts[last]) }) {
		return []int{last}
	}
	// Nobody pastes a line or two for no reason.
	if brief && !slices.ContainsFunc(texts, errorline.Finished) {
		return errorline.Ranked(texts, limit, errorline.Denies)
	}
	return nil
}

// withoutSteps leaves out the Normal events that led up to a success. They say why work began, and not that it failed.
func withoutSteps(messages []cause.Message) []cause.Message {
	var kept []cause.Message
	succeeded := false
	for _, message := range slices.Backward(messages) {
		normal := errorline.Event("Normal", message.Text)
		if !normal || !succeeded {
			kept = append(kept, message)
		}
		succeeded = normal && (succeeded || strings.Contains(strings.ToLower(message.Text), " successfully"))
	}
	slices.Reverse(kept)
	return kept
}

// wentOn returns a test of whether a message came only once, and the text ends with the program's routine lines.
func wentOn(messages []cause.Message) func(cause.Message) bool {
	return func(warning cause.Message) bool {
		letters := pattern.Letters(warning.Text)
		last := messages[len(messages)-1]
		return !errorline.Event("Warning", warning.Text) && errorline.Logged(last.Text) == errorline.Informational && errorline.Of(last.Text) == errorline.Routine &&
			!slices.ContainsFunc(messages, func(other cause.Message) bool {
				return other.Span != warning.Span && pattern.Letters(other.Text) == letters
			})
	}
}

// withLinesBeneath puts, after each deciding line, the list that it is only the heading of.
func withLinesBeneath(deciding []int, texts []string) []int {
	var all []int
	for _, heading := range deciding {
		for at := range 1 + errorline.Listed(texts[heading], texts[heading+1:]) {
			if !slices.Contains(all, heading+at) {
				all = append(all, heading+at)
			}
		}
	}
	return all
}

// addLists adds to each hypothesis's evidence the list that its message is only the heading of.
func (r *run) addLists(hypotheses []*hypothesis, messages []cause.Message) {
	texts := textsOf(messages)
	for _, h := range hypotheses {
		at := slices.IndexFunc(messages, func(message cause.Message) bool { return message.Span.Overlaps(h.span) })
		if at < 0 {
			continue
		}
		for _, listed := range withLinesBeneath([]int{at}, texts)[1:] {
			h.evidence = append(h.evidence, r.quote(messages[listed]))
		}
	}
}

func textsOf(messages []cause.Message) []string {
	texts := make([]string, len(messages))
	for i, message := range messages {
		texts[i] = message.Text
	}
	return texts
}

// noteHarmless lists a text's noise, and its failures that have passed.
func (r *run) noteHarmless(messages []cause.Message) {
	for _, message := range messages {
		if message.Harmless != nil && message.Span.Start == message.Record.Start {
			r.excuse(message.Harmless, r.quote(message))
		}
	}
}

// logErrors lists the ready workloads that keep logging errors, which no incident accounts for.
func (r *run) logErrors(incidents []Incident) (workloads []Ref) {
	for _, o := range r.observed {
		if !o.LooksWell() || !r.inScope(o.Workload) || slices.Contains(workloads, o.Workload.Plain()) {
			continue
		}
		erring := slices.ContainsFunc(r.observer.OngoingErrors(o), health.Line.Alarming)
		if erring && !slices.ContainsFunc(incidents, func(i Incident) bool { return slices.Contains(i.Affected, o.Workload) }) {
			workloads = append(workloads, o.Workload.Plain())
		}
	}
	return workloads
}

// noteNoise lists the noise in the logs of an object that the user asked about.
func (r *run) noteNoise() {
	read := map[health.Message]bool{}
	for _, o := range r.observed {
		if !slices.Contains(r.focus, o.Workload) {
			continue
		}
		for _, line := range o.Lines() {
			key := health.Message{Log: line.Log, Text: line.Text, At: line.At}
			if line.Noise != nil && !read[key] {
				r.excuse(line.Noise, Evidence{Source: plain.Line(line.Source), Text: errorline.Clip(line.Text, longestQuote), Object: o.Ref.Plain()})
			}
			read[key] = true
		}
	}
}

func (r *run) excuse(excuse *cause.Excuse, evidence Evidence) {
	at := slices.IndexFunc(r.harmless, func(h Harmless) bool { return h.ID == excuse.ID })
	if at < 0 {
		at, r.harmless = len(r.harmless), append(r.harmless, Harmless{ID: excuse.ID, Why: excuse.Why, Reference: excuse.Reference, Evidence: evidence})
	}
	r.harmless[at].Count++
}
