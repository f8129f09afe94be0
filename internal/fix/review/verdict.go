package review

import (
	"fmt"
	"slices"
	"time"

	"culprit/diagnose"
	"culprit/internal/text/plain"
)

// Verdict is what the review found. Each string is a sentence that is safe to print.
type Verdict struct {
	// Objections are the reasons not to offer the change.
	Objections []string
	// Risk is the least that the change may be labelled with.
	Risk diagnose.Risk

	// Serving counts the pods that serve now, in all that the change touches. Replaced counts those of them that
	// go, and Stopping those that go before a successor has shown that it works.
	Serving, Replaced, Stopping int
	// Leads are what a person must read first. They need no consent.
	Leads []string
	// Stops says which pods those are, and why.
	Stops []string
	// Gains are the privileges, rights and nodes that become wider.
	Gains []string
	// Losses are what the change destroys.
	Losses []string
	// Doubts are what a person must judge: a value without evidence, or something unread that could do harm.
	Doubts []string
	// Quotes are the notes that the doubts point to. They may hold anything, so they are for the diff and not for reports.
	Quotes []string
	// Unseen is what the new pods take up beyond the diff. No undo takes it back.
	Unseen []string
	// NoWayBack says why an undo would not restore what there is now.
	NoWayBack []string
	// Permanent is set when an undo cannot even put the objects back.
	Permanent bool
	// Notes need no consent: what was left unchecked where it cannot do harm, and faults that remain.
	Notes []string

	// StopsEarly is set if the update strategy stops serving pods before any new one is ready.
	StopsEarly bool
	// WarmUp is how long the new pods may be Ready before they answer, for want of a probe.
	WarmUp time.Duration
	// Unproven, if set, says why ready pods will not show that the change has worked.
	Unproven string
	undoing  bool
	// undo, if set, says what an undo leaves behind.
	undo string
	// dataLost is set when files go with a pod, and dataAtRisk when words in a log or a setting suggest a loss.
	dataLost, dataAtRisk bool
	// departures are what Closer looks at.
	departures []departure
}

// Cautions are the reasons why one key is not enough.
func (v Verdict) Cautions() []string {
	return slices.Concat(v.Stops, v.Gains, v.Losses, v.Unseen, v.NoWayBack, v.Doubts)
}

// NeedsConsent reports whether the user must type a name, or pass --accept-risk.
func (v Verdict) NeedsConsent() bool { return len(v.Cautions()) > 0 }

// SparesServing reports whether the change is shown to leave every serving pod alone.
func (v Verdict) SparesServing() bool { return v.Replaced == 0 && !v.NeedsConsent() }

// Summary says how many serving pods go, whether anything is gained, and whether undo will work. Cautions has the details.
func (v Verdict) Summary() string {
	pods, gains, undo := "No serving pod stops.", "No privilege is gained.", "Undo puts it back."
	switch {
	case v.Stopping > 0:
		pods = fmt.Sprintf("It stops %d of %s.", v.Stopping, count(max(v.Serving, v.Stopping), "serving pod"))
	case v.Replaced > 0:
		pods = fmt.Sprintf("It replaces %s in a rolling update.", count(v.Replaced, "serving pod"))
	case len(v.Doubts) > 0 || len(v.Losses) > 0:
		pods = "No serving pod should stop."
	}
	if len(v.Gains) > 0 {
		gains = "It widens what is allowed."
	} else if len(v.Doubts) > 0 {
		gains = "It should grant no new rights."
	}
	if v.undoing && v.dataLost {
		undo = "Data is lost."
	} else if v.undoing && v.dataAtRisk {
		undo = "Data may be lost."
	} else if v.undoing {
		return pods + " " + gains
	} else if v.Permanent {
		undo = "It cannot be undone."
	} else if v.dataLost {
		undo = "Data is lost, and undo will not bring it back."
	} else if v.dataAtRisk {
		undo = "Data may be lost, and undo would not bring it back."
	} else if len(v.NoWayBack)+len(v.Unseen) > 0 {
		undo = "Undo will not bring the old pods back."
	} else if v.undo != "" {
		undo = v.undo
	}
	return pods + " " + gains + " " + undo
}

func (v *Verdict) raise(risk diagnose.Risk) {
	if risk.Exceeds(v.Risk) {
		v.Risk = risk
	}
}

func (v *Verdict) object(format string, args ...any) { add(&v.Objections, format, args...) }
func (v *Verdict) doubt(format string, args ...any)  { add(&v.Doubts, format, args...) }
func (v *Verdict) lead(format string, args ...any)   { add(&v.Leads, format, args...) }
func (v *Verdict) note(format string, args ...any)   { add(&v.Notes, format, args...) }

func (v *Verdict) gain(format string, args ...any) {
	v.raise(diagnose.LoosensSecurity)
	add(&v.Gains, format, args...)
}

func (v *Verdict) lose(format string, args ...any) {
	v.raise(diagnose.Destructive)
	add(&v.Losses, format, args...)
}

func (v *Verdict) stop(pods int, format string, args ...any) {
	v.raise(diagnose.Disruptive)
	v.Stopping += pods
	add(&v.Stops, format, args...)
}

func (v *Verdict) permanent(format string, args ...any) {
	v.Permanent = true
	add(&v.NoWayBack, format, args...)
}

func add(list *[]string, format string, args ...any) {
	if line := plain.Line(fmt.Sprintf(format, args...)); !slices.Contains(*list, line) {
		*list = append(*list, line)
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
