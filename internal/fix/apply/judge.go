package apply

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/duration"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/internal/fix"
	"culprit/internal/fix/journal"
	"culprit/knowledge/cause"
)

const (
	// shortestWindow and longestWindow bound how long all must stay well to count as recovered.
	shortestWindow, longestWindow = 15 * time.Second, time.Minute
	// longestProof is how long that may be where the failure was slow to show. A slower one leaves a fix unproven.
	longestProof = 5 * time.Minute
	// hopeless is how long a pod made after the change may take to come right, unless it is known to start slowly.
	hopeless = 40 * time.Second
	// stalled is how long no pod may be starting or stopping before a rollout is taken to have ended.
	stalled = 10 * time.Second
)

// judge decides how a change or an undo has turned out, from one diagnosis after another. Its clock is the snapshots'.
type judge struct {
	entry  *journal.Entry
	before baseline

	now       time.Time
	firstSeen map[types.UID]time.Time
	// movedAt is when each workload last had a pod starting or stopping, or as many serving as before.
	movedAt map[snapshot.Ref]time.Time
	// wellSince and failingSince are zero unless that is how the last look found things.
	wellSince, failingSince time.Time
	restarts                int
	rollouts                []rollout
	trouble                 string
	// untried is set while the trouble is only that a crashed pod has not run since the change.
	untried bool
	// untriedAt is when that last held.
	untriedAt time.Time
	// replaced is set once a workload that was serving has a new pod.
	replaced bool

	growth     growth
	measuredAt time.Time
}

func newJudge(entry *journal.Entry, before baseline) *judge {
	return &judge{entry: entry, before: before, firstSeen: map[types.UID]time.Time{}, movedAt: map[snapshot.Ref]time.Time{}}
}

// rollout is how one workload's pods stand.
type rollout struct {
	workload snapshot.Ref
	// had is how many served before the write, or how many are wanted now if that is fewer.
	serving, want, had int
	// moving is set while a pod is stopping, or a new one is starting.
	moving bool
	// unplaced is set if a new pod has no node.
	unplaced bool
	// failure says how a new pod has failed; lasting is set once it has had its time to come right.
	failure string
	lasting bool
	// killed is set if a new pod has run out of memory.
	killed bool
	// cutOff says which Service has lost all its pods. Those that are ready then do not count as serving.
	cutOff string
}

func (j *judge) rolloutOf(snap *snapshot.Snapshot, workload snapshot.Ref) rollout {
	_, want, _ := snapshot.RolledOut(snap.Object(workload))
	r := rollout{workload: workload, want: int(want), had: min(j.before.serving[workload], int(want))}
	for _, pod := range podsOf(snap, workload) {
		served, old := j.before.pods[pod.UID]
		if j.firstSeen[pod.UID].IsZero() {
			j.firstSeen[pod.UID], j.replaced = j.now, j.replaced || !old && r.had > 0
		}
		age, failure := j.now.Sub(j.firstSeen[pod.UID]), podFailure(pod)
		switch {
		case pod.DeletionTimestamp != nil:
			r.moving = true
		case serving(pod, j.now), served && snapshot.PodReady(pod):
			r.serving++
		case old:
		case failure != "":
			r.failure, r.lasting = "new pod "+pod.Name+" "+failure, r.lasting || age > hopeless && !snapshot.PodReady(pod)
			r.killed = r.killed || slices.ContainsFunc(snapshot.Statuses(pod), func(s corev1.ContainerStatus) bool { return snapshot.OutOfMemory(pod, s) })
		case pod.Spec.NodeName == "":
			r.unplaced = true // a stopping pod may yet make room for it
		case age > hopeless+max(2*j.before.startup[workload], probeDelay(pod)):
			r.failure = cmp.Or(r.failure, "new pod "+pod.Name+" does not become ready")
		default:
			r.moving = true
		}
	}
	if service := emptiedService(snap, workload, j.entry); service != "" && r.serving > 0 && r.want > 0 {
		r.serving, r.cutOff = 0, fmt.Sprintf("Service %s selects none of the new pods, and has no endpoints", service)
	}
	return r
}

// look takes in a diagnosis. It returns an outcome, or else what is being waited for. awaited is what the changed
// objects themselves still lack.
func (j *judge) look(result diagnose.Result, snap *snapshot.Snapshot, awaited string) (outcome fix.Outcome, news string) {
	j.now, j.rollouts = snap.Now, nil
	for _, workload := range servers(j.entry) {
		r := j.rolloutOf(snap, workload)
		if says := j.missedPort(result, workload); says != "" && r.serving > 0 && !r.moving {
			r.serving, r.cutOff = 0, says
		}
		if j.rollouts = append(j.rollouts, r); r.moving || r.serving >= r.had || j.movedAt[workload].IsZero() {
			j.movedAt[workload] = j.now
		}
	}
	incident := standingIncident(result, j.entry)
	var cutOff string
	for _, r := range j.rollouts {
		cutOff = cmp.Or(cutOff, r.cutOff)
	}
	if j.entry.State == fix.Undone {
		return j.lookAtUndo(cmp.Or(cutOff, incident))
	}
	for _, r := range j.rollouts {
		switch {
		case r.serving >= r.had:
		case r.failure != "":
			return r.worse(r.failure), ""
		case j.now.Sub(j.movedAt[r.workload]) < stalled:
		case r.cutOff != "":
			return r.worse(r.cutOff), ""
		case r.unplaced:
			return r.worse("no node takes the new pods"), ""
		default:
			return r.worse("no new pods are starting"), ""
		}
	}
	if incident != "" && slices.ContainsFunc(j.rollouts, func(r rollout) bool { return r.lasting }) {
		return fix.Outcome{Verdict: fix.StillFailing, Says: "still failing: " + incident}, ""
	}
	if at := slices.IndexFunc(j.rollouts, func(r rollout) bool { return r.killed }); at >= 0 && j.entry.Cause == oomCause {
		return fix.Outcome{Verdict: fix.StillFailing, Says: "still failing: " + cmp.Or(incident, j.rollouts[at].failure)}, ""
	}
	gone := j.entry.Incident != "" && !slices.ContainsFunc(result.Incidents, func(i diagnose.Incident) bool { return i.ID == j.entry.Incident }) &&
		!slices.ContainsFunc(j.rollouts, func(r rollout) bool { return r.failure != "" })
	// Once the cause is gone, the errors from before the change may be put down to another.
	waiting := backingOff(snap, j.entry)
	if j.untried = gone && waiting != "" && awaited == "" && cutOff == ""; j.untried {
		incident, j.untriedAt = waiting, j.now
	}
	rollingOut := unready(snap, j.entry)
	unsettled := settling(result, j.entry)
	j.trouble = cmp.Or(awaited, cutOff, incident, unsettled, rollingOut, unreadLog(result.Needs, snap, j.entry.Affected))
	restarts := restartsOf(snap, j.entry.Affected)
	j.wellSince, j.restarts = since(j.wellSince, j.now, j.trouble == "" && restarts <= j.restarts), restarts
	switch leak, _ := j.growth.leak(); {
	case j.trouble == "" && leak != "":
		return fix.Outcome{}, "everything is ready, but " + leak
	case !j.wellSince.IsZero() && j.now.Sub(j.wellSince) >= j.window():
		return j.stayedWell(j.window()), ""
	case j.trouble == "":
		return fix.Outcome{}, fmt.Sprintf("everything is ready; checking that it stays so for %s", j.window())
	case j.replacing():
		return fix.Outcome{}, "pods are being replaced: " + j.count()
	case j.untried, j.trouble == rollingOut, j.trouble == unsettled:
		return fix.Outcome{}, "waiting: " + j.trouble
	case j.trouble == incident && gone && min(j.now.Sub(j.entry.At), j.now.Sub(j.untriedAt)) < longestWindow:
		return fix.Outcome{}, "that cause is no longer seen, but errors still show; they may be from before the change"
	case j.entry.Action != "" && j.entry.Incident == "":
		return fix.Outcome{}, "not done yet: " + j.trouble
	}
	return fix.Outcome{}, "not fixed yet: " + j.trouble
}

// missedPort tells of a Service that reached a workload's old pods, and sends to a port that the new ones do not have.
func (j *judge) missedPort(result diagnose.Result, workload snapshot.Ref) string {
	const portWrong = "service-port-wrong"
	for _, incident := range result.Incidents {
		if j.replaced && incident.Cause == portWrong && j.entry.Cause != portWrong && incident.Confidence != diagnose.Possible &&
			slices.Contains(j.entry.Before(workload).Services, incident.Facts["service"]) {
			return incident.Title
		}
	}
	return ""
}

// replacing reports whether pods are starting or stopping, and no new one has failed.
func (j *judge) replacing() bool {
	return slices.ContainsFunc(j.rollouts, func(r rollout) bool { return r.moving }) &&
		!slices.ContainsFunc(j.rollouts, func(r rollout) bool { return r.failure != "" })
}

// lookAtUndo waits only for the pods to settle, since an undo is expected to bring the incident back.
func (j *judge) lookAtUndo(incident string) (fix.Outcome, string) {
	moving := slices.ContainsFunc(j.rollouts, func(r rollout) bool { return r.moving })
	failing := incident != "" || slices.ContainsFunc(j.rollouts, func(r rollout) bool { return r.serving < r.want })
	j.trouble = incident
	j.wellSince, j.failingSince = since(j.wellSince, j.now, !moving && !failing), since(j.failingSince, j.now, !moving && failing)
	switch {
	case moving:
		return fix.Outcome{}, "pods are being replaced: " + j.count()
	case failing && j.now.Sub(j.failingSince) >= stalled:
		return j.failingAfterUndo(), ""
	case !failing && j.now.Sub(j.wellSince) >= j.window():
		return j.servingAfterUndo(), ""
	}
	return fix.Outcome{}, strings.TrimPrefix(j.count()+"; ", "; ") + "checking whether anything more changes"
}

// since is when a condition began to hold, or zero if it does not.
func since(began, now time.Time, holds bool) time.Time {
	switch {
	case !holds:
		return time.Time{}
	case began.IsZero():
		return now
	}
	return began
}

// interrupt forgets how long things have been as they are, since the cluster has not been seen meanwhile.
func (j *judge) interrupt() {
	j.wellSince, j.failingSince, j.rollouts = time.Time{}, time.Time{}, nil
	clear(j.movedAt)
}

// window is longer where more is at stake, since serving pods were replaced, or where the failure took time to show.
func (j *judge) window() time.Duration {
	window := shortestWindow
	if j.replaced {
		window *= 2
	}
	if proof := j.proof(); proof <= longestProof {
		window = max(window, proof)
	}
	return max(window, j.before.warmUp, min(j.before.proof, longestWindow))
}

// proof is how long all must stay well to show that a failure is gone. An action or an undo claims no such thing.
func (j *judge) proof() time.Duration {
	if j.entry.Action != "" || j.entry.State == fix.Undone {
		return 0
	}
	return j.before.proof
}

// timedOut is the outcome when the wait ends first.
func (j *judge) timedOut() fix.Outcome {
	well, undone := j.now.Sub(j.wellSince).Truncate(time.Second), j.entry.State == fix.Undone
	fewer := slices.IndexFunc(j.rollouts, func(r rollout) bool { return r.serving < r.had })
	switch {
	case undone && !j.wellSince.IsZero():
		return j.servingAfterUndo()
	case undone && (!j.replacing() || j.failingAfterUndo().Verdict == fix.Worse):
		return j.failingAfterUndo()
	case !undone && fewer >= 0:
		return j.rollouts[fewer].worse("the new pods were not ready when the wait ended")
	case j.wellSince.IsZero() && j.replacing():
		return unproven("pods were still being replaced when the wait ended: " + j.count())
	case j.untried:
		return unproven(j.trouble)
	case j.trouble != "":
		return fix.Outcome{Verdict: fix.StillFailing, Says: "still failing when the wait ended: " + j.trouble}
	case !j.wellSince.IsZero() && well >= shortestWindow:
		return j.stayedWell(well)
	}
	return unproven(fmt.Sprintf("the wait ended before it had stayed ready for %s", shortestWindow))
}

func (j *judge) stayedWell(well time.Duration) fix.Outcome {
	if leak, steady := j.growth.leak(); steady {
		return unproven(leak + ". That looks like a leak")
	}
	if well < j.proof() {
		return unproven(fmt.Sprintf("it has stayed ready for %s, but a container used to run for %s before it failed. Scan again in %s",
			well, duration.HumanDuration(j.before.lifetime), duration.HumanDuration(j.proof()-well)))
	}
	if well < j.before.warmUp {
		return unproven(fmt.Sprintf("the new pods have no readiness probe, and may take %s to answer", duration.HumanDuration(j.before.warmUp)))
	}
	return fix.Outcome{Verdict: fix.Recovered, Says: fmt.Sprintf("recovered, and stayed ready for %s", well)}
}

func unproven(why string) fix.Outcome {
	return fix.Outcome{Verdict: fix.Unproven, Says: "unproven: " + why}
}

func (r rollout) worse(why string) fix.Outcome {
	return fix.Outcome{Verdict: fix.Worse, Says: fmt.Sprintf("worse: %s, down from %d; %s", r, r.had, why)}
}

func (r rollout) String() string {
	return fmt.Sprintf("%s has %d of %d pods serving", r.workload.Name, min(r.serving, r.want), r.want)
}

// count tells of the workload that lacks most pods.
func (j *judge) count() string {
	if len(j.rollouts) == 0 {
		return ""
	}
	return slices.MaxFunc(j.rollouts, func(a, b rollout) int { return (a.want - a.serving) - (b.want - b.serving) }).String()
}

func (j *judge) servingAfterUndo() fix.Outcome {
	return fix.Outcome{Verdict: fix.Serving, Says: cmp.Or(j.count(), "nothing that it touched is failing now")}
}

// failingAfterUndo is worse only if the undo has not brought back the pods that served before the fix.
func (j *judge) failingAfterUndo() fix.Outcome {
	outcome := func(verdict fix.Verdict, says string) fix.Outcome {
		return fix.Outcome{Verdict: verdict, Says: strings.TrimSuffix(says+". "+j.trouble, ". ")}
	}
	says := strings.TrimSuffix("still failing: "+j.count(), ": ")
	for _, r := range j.rollouts {
		switch had := min(j.entry.Before(r.workload).Pods, r.want); {
		case r.serving == 0 && had > 0:
			return outcome(fix.Worse, fmt.Sprintf("the service is down: %s, and had %d before the fix", r, had))
		case r.serving < had:
			return outcome(fix.Worse, fmt.Sprintf("worse than before the fix: %s, and had %d", r, had))
		case r.serving < r.had:
			says = fmt.Sprintf("failing again: %s, down from %d", r, r.had)
		}
	}
	return outcome(fix.StillFailing, says)
}

// standingIncident is the title of the incident that a change was for, or of another on the same objects.
func standingIncident(result diagnose.Result, entry *journal.Entry) string {
	refs := slices.Concat(entry.Affected, servers(entry))
	ours := func(ref snapshot.Ref) bool { return slices.Contains(refs, ref) }
	for _, incident := range result.Incidents {
		// A quota that is raised by just enough is then full. If it still refuses a pod, that is another incident.
		merelyFull := incident.Cause == string(cause.QuotaFull)
		if incident.ID == entry.Incident || !merelyFull && (ours(incident.Subject) || slices.ContainsFunc(incident.Affected, ours)) {
			return incident.Title
		}
	}
	return ""
}

func settling(result diagnose.Result, entry *journal.Entry) string {
	for _, ref := range result.Settling {
		if slices.Contains(entry.Affected, ref) && ref.Kind != snapshot.ResourceQuota { // a quota can only be full
			return fmt.Sprintf("%s is not ready", ref)
		}
	}
	return ""
}
