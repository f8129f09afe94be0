package diagnose

import (
	"time"

	"culprit/diagnose/snapshot"
)

// Result is one diagnosis. Its JSON is the output of scan and explain. All its text is safe to print.
type Result struct {
	SchemaVersion int       `json:"schemaVersion"`
	Source        string    `json:"source"`
	ObservedAt    time.Time `json:"observedAt"`
	// Muted counts the incidents that were left out because the user muted them.
	Muted      int         `json:"muted"`
	Incidents  []Incident  `json:"incidents"`
	BlindSpots []BlindSpot `json:"blindSpots"`
	// Harmless lists the messages that look like errors and need no action. They are no incidents.
	Harmless []Harmless `json:"harmless"`
	// Notes are circumstances that colour everything else, such as a running upgrade.
	Notes []string `json:"notes,omitempty"`
	// Settling lists what is failing, but has not done so for long enough to be an incident.
	Settling []Ref `json:"settling,omitempty"`
	// LogErrors lists the ready workloads whose logs have errors that go on, and that are in no incident.
	LogErrors []Ref `json:"logErrors,omitempty"`

	// Past lists the incidents that have ended, newest first, if the options ask for them.
	Past []Incident `json:"ended,omitempty"`
	// Timeline is oldest first, if the options ask for it.
	Timeline []Moment `json:"-"`

	// Checked and Unchecked say what was found sound, and what could not be told, of an object that was asked about.
	Checked   []Check `json:"checked,omitempty"`
	Unchecked []Check `json:"unchecked,omitempty"`
	// Addresses holds those that were read from settings, which a redacted snapshot needs in their place.
	Addresses map[Ref][]snapshot.Address `json:"-"`
	// Operators lists every operator install, healthy or not.
	Operators []Operator `json:"-"`
	// Needs is the evidence that a source should fetch before diagnosing again.
	Needs []snapshot.Need `json:"-"`
	// RecheckAt is when the same evidence would give another result; zero if never.
	RecheckAt time.Time `json:"-"`
}

// Harmless is one kind of noise, or a failure that has passed.
type Harmless struct {
	ID string `json:"id"`
	// Why says why it needs no action.
	Why       string `json:"why"`
	Reference string `json:"reference,omitempty"`
	// Count is how many messages are of this kind, and Evidence is the first.
	Count    int      `json:"count"`
	Evidence Evidence `json:"evidence"`
}

// BlindSpot is something that could not be seen.
type BlindSpot = snapshot.BlindSpot

// Ref names an object.
type Ref = snapshot.Ref
