// Package review judges a change to a cluster from the objects before and after it, whoever planned it: whether
// it can work, what it widens, which serving pods it stops, and whether it can be taken back. It is pure.
package review

import (
	"slices"
	"time"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/knowledge"
)

// Change is one object before and after. Before is nil for a creation, and After for a deletion. Either may be
// an API type or *unstructured.Unstructured.
type Change struct {
	Ref           snapshot.Ref
	Before, After snapshot.Object
}

// Basis is what a change's new values rest on. It is all that a planner may tell the review.
type Basis int

// The bases.
const (
	// Stated values are written in a cause file, or follow from the failure, such as a doubled limit.
	Stated Basis = iota
	// EarlierRevision is a whole pod template that the workload has had. The review looks for signs that it worked.
	EarlierRevision
	// DeclaredPort is a port that the container lists.
	DeclaredPort
	// Spelling is a name that is close to one which does not exist.
	Spelling
	// Guess is a value that is only plausible, or was read in a log. A revision that worked may bear it out.
	Guess
	// Requested values are the user's own choice, in an action.
	Requested
	// Undoing is a return to the values from before a change. It is never refused.
	Undoing
)

// Reviewer reviews changes to one snapshot. What it would like to have read is in the reader's Needs.
type Reviewer struct {
	cluster *snapshot.Reader
	base    *knowledge.Base
	// scope is the namespace that was read, or is empty.
	scope string
	// standing is what diagnosis finds with nothing changed, by the namespaces that it was asked for.
	standing map[string][]diagnose.Incident
	// trials counts the trial diagnoses in the same way.
	trials map[string]int
}

// New returns a Reviewer for a snapshot of one namespace, or of all if scope is empty. It is not safe for concurrent use.
func New(cluster *snapshot.Reader, base *knowledge.Base, scope string) *Reviewer {
	return &Reviewer{cluster: cluster, base: base, scope: scope, standing: map[string][]diagnose.Incident{}, trials: map[string]int{}}
}

// Aim is the incident that a change is meant to end. It is zero for an action, and an undo has only Made.
type Aim struct {
	Incident string
	Subject  snapshot.Ref
	Affected []snapshot.Ref
	// Made is when the change was made that is being undone.
	Made time.Time
}

// review is the judging of one set of changes.
type review struct {
	*Reviewer
	Verdict
	basis Basis
	aim   Aim
	// now is the cluster as it is, and then as it would be.
	now, then state
	// newTemplate is set if some workload starts to make its pods from another template.
	newTemplate bool
}

// Review judges changes that are made together.
func (r *Reviewer) Review(changes []Change, basis Basis, aim Aim) Verdict {
	v := &review{Reviewer: r, basis: basis, aim: aim, now: state{Reader: r.cluster}, then: state{r.cluster, map[snapshot.Ref]snapshot.Object{}}}
	v.Risk, v.undoing = diagnose.Safe, basis == Undoing
	var all []Change
	for _, c := range changes {
		c.Before, c.After = typed(c.Ref.Kind, c.Before), typed(c.Ref.Kind, c.After)
		all = append(append(all, c), v.builtByOLM(c)...)
	}
	for _, c := range all {
		v.then.changed[c.Ref] = c.After
	}
	for _, c := range all {
		v.judge(c)
		v.held(c)
	}
	v.releasedRollouts(all)
	v.rediagnose(all)
	if v.overrule(); v.NeedsConsent() { // nothing that needs consent is called safe
		v.raise(diagnose.Disruptive)
	}
	v.Permanent = v.Permanent || len(all) > 0 && !slices.ContainsFunc(all, func(c Change) bool { return c.After != nil })
	return v.Verdict
}

func (r *review) judge(c Change) {
	if c.Ref.Kind == snapshot.Service && r.basis == Undoing && !r.aim.Made.IsZero() {
		r.laterClients(c.Ref)
	} else if c.Ref.Kind == snapshot.Service && c.Before == nil {
		r.serviceLinks(c.Ref)
	}
	switch cron := r.cronJobOf(c); {
	case c.Before == nil && c.After == nil:
	case cron != nil:
		r.extraRun(c, cron)
	case c.After == nil:
		r.deletion(c)
	case snapshot.PodTemplate(c.After) != nil:
		r.workload(c)
	default:
		r.guessed()
		r.other(c)
	}
}
