package apply

import (
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
	"culprit/internal/fix"
	"culprit/internal/fix/journal"
	"culprit/internal/fix/review"
)

var (
	began = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	web   = snapshot.Ref{Kind: snapshot.StatefulSet, Namespace: "shop", Name: "web"}
)

// webAt is a workload that wants two pods. Each is written as NAME:STATE.
func webAt(second int, pods string) *snapshot.Snapshot {
	snap := snapshot.New("test", began.Add(time.Duration(second)*time.Second))
	set := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Namespace: web.Namespace, Name: web.Name}, Spec: appsv1.StatefulSetSpec{Replicas: new(int32(2))}}
	for word := range strings.FieldsSeq(pods) {
		name, state, _ := strings.Cut(word, ":")
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: web.Namespace, Name: name, UID: types.UID(name), CreationTimestamp: metav1.NewTime(began)}}
		pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(set, appsv1.SchemeGroupVersion.WithKind("StatefulSet"))}
		pod.Spec.NodeName, pod.Status.Phase = "node", corev1.PodRunning
		switch state {
		case "ready":
			pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.NewTime(began)}}
			set.Status.ReadyReplicas++
			set.Status.AvailableReplicas++
		case "crashed":
			pod.Status.ContainerStatuses = []corev1.ContainerStatus{{State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{Reason: "Error", ExitCode: 3}}}}
		case "unplaced":
			pod.Spec.NodeName = ""
		case "stopping":
			pod.DeletionTimestamp = new(metav1.NewTime(began))
		}
		set.Status.Replicas++
		set.Status.UpdatedReplicas++
		snap.Put(snapshot.Pod, pod)
	}
	snap.Put(snapshot.StatefulSet, set)
	return snap
}

func changeToWeb(state fix.State) *journal.Entry {
	return &journal.Entry{
		Record:   fix.Record{State: state, At: began, Objects: []snapshot.Ref{web}},
		Affected: []snapshot.Ref{web}, Serving: []journal.Serving{{Workload: web, Pods: 1}},
	}
}

func TestHowAWatchEnds(t *testing.T) {
	const oneServes, bothCrash = "a:ready b:crashed", "c:crashed d:crashed"
	for _, test := range []struct {
		name   string
		state  fix.State
		before string
		// looks are the pods from each second on. The wait ends at the last.
		looks map[int]string
		ends  int
		want  fix.Verdict
		says  string
	}{
		{"a crash with fewer serving", fix.Applied, oneServes, map[int]string{0: "a:stopping", 3: bothCrash, 180: ""}, 3, fix.Worse, "0 of 2 pods serving, down from 1; new pod"},
		{"no node", fix.Applied, oneServes, map[int]string{0: "c:unplaced", 180: ""}, 10, fix.Worse, "no node takes"},
		{"no admission", fix.Applied, oneServes, map[int]string{0: "", 180: ""}, 10, fix.Worse, "no new pods"},
		{"never ready", fix.Applied, oneServes, map[int]string{0: "c:starting", 180: ""}, 41, fix.Worse, "does not become ready"},
		{"a dip", fix.Applied, oneServes, map[int]string{0: "c:starting d:starting", 30: "c:ready d:ready", 180: ""}, 60, fix.Recovered, "stayed ready for 30s"},
		{"a short wait in a dip", fix.Applied, oneServes, map[int]string{0: "c:starting", 5: ""}, 5, fix.Worse, "when the wait ended"},
		{"a short wait in a rollout", fix.Applied, oneServes, map[int]string{0: "a:ready c:starting", 5: ""}, 5, fix.Unproven, "still being replaced"},
		{"a crash beside a serving pod", fix.Applied, oneServes, map[int]string{0: "a:ready c:crashed", 60: ""}, 60, fix.StillFailing, "still failing"},
		{"an undo that brings nothing back", fix.Undone, bothCrash, map[int]string{0: "e:crashed", 180: ""}, 10, fix.Worse, "the service is down"},
		{"an undo to the old failure", fix.Undone, "c:ready d:ready", map[int]string{0: "e:ready f:crashed", 180: ""}, 10, fix.StillFailing, "failing again: web has 1 of 2"},
		{"an undo that serves", fix.Undone, bothCrash, map[int]string{0: "e:ready f:ready", 180: ""}, 15, fix.Serving, "2 of 2"},
	} {
		t.Run(test.name, func(t *testing.T) {
			entry := changeToWeb(test.state)
			j := newJudge(entry, baselineOf(webAt(0, test.before), entry))
			var got fix.Outcome
			second, pods := -1, ""
			for got.Verdict == "" {
				second++
				if next, changes := test.looks[second]; changes && next == "" && second > 0 {
					got = j.timedOut()
					break
				} else if changes {
					pods = next
				}
				got, _ = j.look(diagnose.Result{}, webAt(second, pods), "")
			}
			if got.Verdict != test.want || second != test.ends || !strings.Contains(got.Says, test.says) {
				t.Errorf("after %d s: %+v", second, got)
			}
		})
	}
}

func TestAnAccountThatAnotherWorkloadNowUsesIsFound(t *testing.T) {
	account, entry := snapshot.Ref{Kind: snapshot.ServiceAccount, Namespace: "shop", Name: "robot"}, changeToWeb(fix.Applied)
	snap := webAt(0, "a:ready")
	podsOf(snap, web)[0].Spec.ServiceAccountName = account.Name
	if user := otherUser(snap, entry, account); user.Name != "" {
		t.Errorf("its own workload counts: %s", user)
	}
	meta, spec := metav1.ObjectMeta{Namespace: "shop", Name: "report"}, corev1.PodSpec{ServiceAccountName: account.Name}
	nightly := &batchv1.CronJob{ObjectMeta: meta}
	nightly.Spec.JobTemplate.Spec.Template.Spec = spec
	for kind, obj := range map[snapshot.GroupKind]snapshot.Object{snapshot.Pod: &corev1.Pod{ObjectMeta: meta, Spec: spec}, snapshot.CronJob: nightly} {
		with := snap.Clone()
		if with.Put(kind, obj); otherUser(with, entry, account) != snapshot.RefTo(kind, obj) {
			t.Errorf("a %s was not found", kind)
		}
	}
}

func TestAnUndoThatGoesBeyondTheOldFailureNeedsConsent(t *testing.T) {
	all, some := review.Verdict{Serving: 2, Stopping: 2, StopsEarly: true}, review.Verdict{Serving: 4, Stopping: 1, StopsEarly: true}
	for name, test := range map[string]struct {
		verdict review.Verdict
		change  func(*journal.Entry)
		want    bool
	}{
		"all pods":                        {all, func(*journal.Entry) {}, true},
		"some of them":                    {some, func(*journal.Entry) {}, false},
		"as the change did":               {all, func(e *journal.Entry) { e.Stopped = true }, false},
		"where none served":               {all, func(e *journal.Entry) { e.Serving = nil }, false},
		"privileges that a rollback took": {review.Verdict{Gains: []string{"privileged"}}, func(e *journal.Entry) { e.Remedy = "rollback" }, true},
		"those that a fix meant to take":  {review.Verdict{Gains: []string{"root"}}, func(e *journal.Entry) { e.Remedy = "run-as-user" }, false},
		"after a fix gone wrong":          {all, func(e *journal.Entry) { e.Outcome.Verdict = fix.Worse }, false},
	} {
		entry := changeToWeb(fix.Applied)
		if test.change(entry); undoNeedsConsent(test.verdict, entry) != test.want {
			t.Errorf("%s: want %t", name, test.want)
		}
	}
}

func TestAQuotaThatIsExactlyFullIsNoFailure(t *testing.T) {
	quota := snapshot.Ref{Kind: snapshot.ResourceQuota, Namespace: "shop", Name: "budget"}
	incident := func(cause string) diagnose.Result {
		return diagnose.Result{Incidents: []diagnose.Incident{{ID: "new", Cause: cause, Title: cause, Subject: quota, Affected: []snapshot.Ref{quota}}}}
	}
	for name, test := range map[string]struct {
		result diagnose.Result
		want   fix.Verdict
	}{
		"settling":       {diagnose.Result{Settling: []snapshot.Ref{quota}}, fix.Recovered},
		"full":           {incident("quota-full"), fix.Recovered},
		"still refusing": {incident("quota-exceeded"), fix.StillFailing},
	} {
		entry := changeToWeb(fix.Applied)
		entry.Affected = append(entry.Affected, quota)
		j := newJudge(entry, baselineOf(webAt(0, "a:ready"), entry))
		for _, second := range []int{0, 60} {
			snap := webAt(second, "a:ready b:ready")
			snap.Put(snapshot.ResourceQuota, &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: quota.Namespace, Name: quota.Name}})
			j.look(test.result, snap, "")
		}
		if got := j.timedOut(); got.Verdict != test.want {
			t.Errorf("%s: want %s, got %s", name, test.want, got.Says)
		}
	}
}

func TestAPodThatKeepsItsOldTemplateProvesNothingOnceItHasFailed(t *testing.T) {
	for before, want := range map[string]string{"a:ready b:crashed": "", "a:crashed b:crashed": "a"} {
		entry, snap := changeToWeb(fix.Applied), webAt(60, "a:ready c:ready")
		set := snap.Object(web).(*appsv1.StatefulSet)
		set.Status.UpdateRevision, set.Spec.Template.Spec.Containers = "web-new", []corev1.Container{{Name: "app"}}
		podsOf(snap, web)[1].Labels = map[string]string{appsv1.ControllerRevisionHashLabelKey: "web-new"}
		if got := heldFailing(snap, web, entry, baselineOf(webAt(0, before), entry)); got != want {
			t.Errorf("after %s: got %q", before, got)
		}
	}
}

// watched looks at the cluster each second until there is an outcome, or the wait ends.
func watched(j *judge, wait int, at func(second int) *snapshot.Snapshot) (fix.Outcome, int) {
	for second := range wait {
		if outcome, _ := j.look(diagnose.Result{}, at(second), ""); outcome.Verdict != "" {
			return outcome, second
		}
	}
	return j.timedOut(), wait
}

func TestAServiceThatLosesAllItsPodsIsWorse(t *testing.T) {
	fronted := func(snap *snapshot.Snapshot, labelled bool) *snapshot.Snapshot {
		active := map[string]string{"role": "active"}
		if labelled {
			podsOf(snap, web)[0].Labels = active
		}
		snap.Put(snapshot.Service, &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "front"}, Spec: corev1.ServiceSpec{Selector: active}})
		return snap
	}
	for relabelled, want := range map[bool]string{false: "worse: web has 0 of 2 pods serving, down from 2; Service front", true: "recovered"} {
		entry, before := changeToWeb(fix.Applied), fronted(webAt(0, "a:ready b:ready"), true)
		entry.Serving[0].Services = servicesOf(before, web)
		got, _ := watched(newJudge(entry, baselineOf(before, entry)), 180, func(second int) *snapshot.Snapshot { return fronted(webAt(second, "c:ready d:ready"), relabelled) })
		if !strings.HasPrefix(got.Says, want) {
			t.Errorf("want %q, got %q", want, got.Says)
		}
	}
}

func TestARecoveryOutlastsTheFailure(t *testing.T) {
	killed := func(snap *snapshot.Snapshot, lived time.Duration) *snapshot.Snapshot {
		end := &corev1.ContainerStateTerminated{Reason: snapshot.OOMKilled, ExitCode: 137, StartedAt: metav1.NewTime(snap.Now.Add(-lived)), FinishedAt: metav1.NewTime(snap.Now)}
		podsOf(snap, web)[0].Status.ContainerStatuses = []corev1.ContainerStatus{{RestartCount: 1, LastTerminationState: corev1.ContainerState{Terminated: end}}}
		return snap
	}
	for name, test := range map[string]struct {
		lived             time.Duration
		again, wait, ends int
		want              fix.Verdict
	}{
		"a quick failure":                {time.Second, 999, 600, 15, fix.Recovered},
		"a leak on top of a large start": {14 * time.Second, 76, 600, 76, fix.StillFailing},
		"a slow one":                     {80 * time.Second, 999, 600, 240, fix.Recovered},
		"a leak":                         {80 * time.Second, 170, 600, 170, fix.StillFailing},
		"too short a wait":               {80 * time.Second, 999, 100, 100, fix.Unproven},
		"too slow to see":                {time.Hour, 999, 600, 60, fix.Unproven},
	} {
		entry := changeToWeb(fix.Applied)
		entry.Cause = oomCause
		got, second := watched(newJudge(entry, baselineOf(killed(webAt(0, "a:ready"), test.lived), entry)), test.wait, func(second int) *snapshot.Snapshot {
			if second >= test.again {
				return killed(webAt(second, "c:ready d:ready"), 2*test.lived)
			}
			return webAt(second, "c:ready d:ready")
		})
		if got.Verdict != test.want || second != test.ends {
			t.Errorf("%s: after %d s: %+v", name, second, got)
		}
	}
}

func TestASurgeIsNotCountedBeyondTheReplicas(t *testing.T) {
	if got := (rollout{workload: web, serving: 9, want: 8}).String(); got != "web has 8 of 8 pods serving" {
		t.Error(got)
	}
}

func TestTheWaitCoversAVictimsBackOff(t *testing.T) {
	for restarts, want := range map[int32]time.Duration{0: 0, 4: 150 * time.Second, 40: 290 * time.Second} {
		snap, entry := webAt(10, "a:crashed"), changeToWeb(fix.Applied)
		status := &podsOf(snap, web)[0].Status.ContainerStatuses[0]
		status.RestartCount, status.State.Terminated.FinishedAt, entry.Objects = restarts, metav1.NewTime(began), nil
		if got := baselineOf(snap, entry).backOff; got != want {
			t.Errorf("after %d restarts: %s", restarts, got)
		}
	}
}

func TestAnUndoWhoseNewPodsMissTheirServiceIsWorse(t *testing.T) {
	for cause, want := range map[string]fix.Verdict{"configmap-missing": fix.Worse, "service-port-wrong": fix.StillFailing} {
		entry := changeToWeb(fix.Undone)
		entry.Cause, entry.Serving[0].Services = cause, []string{"web"}
		result := diagnose.Result{Incidents: []diagnose.Incident{{
			Cause: "service-port-wrong", Title: "web listens on port 3000", Confidence: diagnose.Likely, Affected: []snapshot.Ref{web}, Facts: map[string]string{"service": "web"},
		}}}
		j := newJudge(entry, baselineOf(webAt(0, "a:ready b:ready"), entry))
		j.look(result, webAt(5, "c:ready d:ready"), "")
		if outcome, _ := j.look(result, webAt(30, "c:ready d:ready"), ""); outcome.Verdict != want {
			t.Errorf("after a fix for %s: got %+v", cause, outcome)
		}
	}
}
