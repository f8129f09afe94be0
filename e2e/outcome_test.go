//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/tools/clientcmd/api"

	"culprit/diagnose/snapshot/edit"
	"culprit/e2e/faults"
	"culprit/e2e/lab"
	"culprit/internal/fix"
)

// declare gives the user a cause for the log line "ledger: out of tune", whose patch sets fields of the container.
func declare(t *testing.T, user *lab.User, container string) {
	write(t, user, "config/culprit/causes/tune.yaml", `
version: 1
id: out-of-tune
name: The ledger is out of tune
title: The ledger is out of tune
summary: It says so.
what: It says so in its log.
why: A setting is wrong.
patterns: [{regex: 'ledger: out of tune'}]
checks: [{holds: 'container.name == "ledger"', says: It is the ledger}]
remedies:
  - {id: tune, title: Tune the ledger, risk: disruptive, patch: {target: workload, merge: {spec: {containers: [{name: ledger, `+container+`}]}}}}
examples: [{text: 'ledger: out of tune'}]
nearMisses: [{text: 'ledger: in tune'}]`)
}

func replicas(manifest string, count int, strategy string) string {
	return strings.Replace(manifest, "spec: {selector", fmt.Sprintf("spec: {replicas: %d, %s selector", count, strategy), 1)
}

// servingLedger is a workload that serves, with a patch on offer that sets MODE. Its second pod fails for want of it:
// the first got by because the Service gate, of which the kubelet tells each new container, was still there.
func servingLedger(t *testing.T, kind, script, strategy string) (s scene, args []string) {
	t.Parallel()
	s.namespace = shared.Namespace(t, "ledger")
	s.user = shared.NamespaceAdmin(t, s.namespace)
	declare(t, s.user, "env: [{name: MODE, value: tuned}]")
	shared.Apply(t, s.namespace, faults.Object("Service", "gate", "spec: {ports: [{port: 80}]}")+replicas(faults.Workload(kind, "ledger",
		faults.Script(`[ "$MODE$GATE_SERVICE_HOST" ] || { echo "ledger: out of tune"; exit 1; }; `+script+`; touch /tmp/up; exec sleep 99999`)+
			"readinessProbe: {exec: {command: [test, -e, /tmp/up]}, periodSeconds: 2, timeoutSeconds: 10}", ""), 1, strategy))
	shared.WaitReady(t, s.namespace, "")
	s.kubectl(t, "delete", "service/gate")
	s.kubectl(t, "scale", kind+"/ledger", "--replicas=2")
	s.id = s.user.WaitIncident(t, s.namespace, "out-of-tune").ID
	return s, []string{"--remedy=tune", "--yes", "--accept-risk"}
}

const (
	recreate       = "strategy: {type: Recreate},"
	crashesIfTuned = `[ -z "$MODE" ] || exit 3`
	// crashesLateIfTuned leaves time to go elsewhere first.
	crashesLateIfTuned = `[ -z "$MODE" ] || { sleep 25; exit 3; }`
	startsSlowly       = "sleep 12"
	worseThanBefore    = "ledger has 0 of 2 pods serving, down from 1"
)

func TestAFixThatStopsServingPodsIsWorseAndItsUndoSaysWhatIsLeft(t *testing.T) {
	s, args := servingLedger(t, "Deployment", crashesIfTuned, recreate)
	expect(t, s.user.Fix(t, s.id, args...), 1, "Outcome: worse: "+worseThanBefore, "exit code 3", "To take it back now: culprit undo")
	expect(t, s.user.Culprit(t, "undo", "--yes"), 1, "is undone", "the service is down", "had 1 before the fix")
	if change := changesOf(t, s.user)[0]; change.Outcome.Verdict != fix.Worse || change.UndoOutcome.Verdict != fix.Worse {
		t.Errorf("the history has %+v", change)
	}
	for _, patch := range patches(s.user.WaitIncident(t, s.namespace, "out-of-tune")) {
		t.Errorf("what was just undone is offered again: %+v", patch)
	}
	expect(t, s.user.Fix(t, s.id, "--remedy=tune", "--dry-run"), 0, "did not work")
}

func TestADipOnTheWayToHealthyPodsIsNotWorse(t *testing.T) {
	s, args := servingLedger(t, "Deployment", startsSlowly, recreate)
	expect(t, s.user.Fix(t, s.id, args...), 0, "ledger has 0 of 2 pods serving", "Outcome: recovered")
}

func TestWorseComesBackToTheScreenInAnotherNamespaceOrContext(t *testing.T) {
	t.Parallel()
	for picker, key := range map[string]string{"Namespace": "n", "Context": "x"} {
		t.Run(picker, func(t *testing.T) {
			s, _ := servingLedger(t, "Deployment", startsSlowly+"; "+crashesLateIfTuned, recreate)
			admin, elsewhere := shared.Admin(t), shared.Namespace(t, "elsewhere")
			// Another address makes it another cluster, on which the change could be neither watched nor undone.
			admin.EditKubeconfig(t, func(config *api.Config) {
				config.Clusters[elsewhere] = config.Clusters[lab.ContextName].DeepCopy()
				config.Clusters[elsewhere].Server = shared.NewLink(t).URL
				config.Contexts[elsewhere] = &api.Context{Cluster: elsewhere, AuthInfo: lab.ContextName, Namespace: elsewhere}
			})
			declare(t, admin, "env: [{name: MODE, value: tuned}]")
			o := &operator{Terminal: admin.Terminal(t, 80, 24, "-n", s.namespace), t: t}
			o.Wait(t, "out of tune")
			o.Press(t, "f")
			o.agree("ledger")
			o.Wait(t, "Applied as")
			o.Press(t, "Escape")
			o.WaitGone(t, "Applied as")
			o.Press(t, key)
			o.Wait(t, "╭─ "+picker)
			o.Paste(t, elsewhere)
			o.Wait(t, " 1 of ")
			o.Press(t, "Enter")
			o.Wait(t, elsewhere, "Worse: "+worseThanBefore)
			o.undo()
			o.Wait(t, "The service is down")
			shows(t, "", "get", "deployment/ledger", "-n", s.namespace, "-o", "jsonpath={..env}")
		})
	}
}

func TestUndoIsReviewedLikeAFix(t *testing.T) {
	s := stage(t, faults.Fault{Name: "undo-review", Cause: "runasnonroot-conflict", Manifest: faults.Object("ConfigMap", "settings", "data: {MODE: plain}") +
		faults.Deployment("search", "securityContext: {runAsNonRoot: true}, envFrom: [{configMapRef: {name: settings}}]", "")})
	expect(t, s.user.Fix(t, s.id, "--yes"), 0)
	expect(t, s.user.Culprit(t, "undo"), 2, "It stops 1 of 1 serving pod.", "add --yes")
	expect(t, s.user.Culprit(t, "undo", "-n", "default", "--yes", "--accept-risk"), 2, "no change to undo in namespace default")
	expect(t, s.user.Culprit(t, "undo", changesOf(t, s.user)[0].ID, "-n", "default", "--yes", "--accept-risk"), 2, "was made in "+s.namespace)
	expect(t, s.user.Culprit(t, "history", "-n", "default"), 0, "No changes")
	expect(t, s.user.Culprit(t, "history"), 0, s.namespace)
	s.kubectl(t, "patch", "configmap/settings", "-p", `{"data": {"MODE": "fast"}}`)
	expect(t, s.user.Culprit(t, "undo", "--yes"), 2, "ConfigMap settings was changed", "--accept-risk")
	expect(t, s.user.Culprit(t, "undo", "--yes", "--accept-risk", "--timeout=0"), 0, "is undone")
}

func TestUndoSaysFirstThatTheOldPodsWouldBeRefused(t *testing.T) {
	s := stage(t, faults.Fault{Name: "readmit", Cause: "podsecurity-enforced", Labels: []string{"pod-security.kubernetes.io/enforce=restricted"},
		Manifest: faults.Deployment("web", "", "")})
	expect(t, s.user.Fix(t, s.id, "--yes", "--accept-risk", "--timeout=0"), 0)
	shared.WaitReady(t, s.namespace, "")
	expect(t, s.user.Culprit(t, "undo"), 2, "Undo will not bring back the pods of web", "violates PodSecurity", "add --yes")
}

func TestUndoKeepsAnAccountThatHasBeenGivenATokenOrRights(t *testing.T) {
	s := stage(t, faults.Named("no-account"))
	expect(t, s.user.Fix(t, s.id, "--yes", "--accept-risk", "--timeout=0"), 0)
	shared.Apply(t, s.namespace, `{apiVersion: v1, kind: Secret, type: kubernetes.io/service-account-token, metadata: {name: pipeline, annotations: {kubernetes.io/service-account.name: exporter}}}`)
	expect(t, s.user.Culprit(t, "undo", "--yes"), 2, "is now used by Secret", "pipeline")
	s.kubectl(t, "delete", "secret/pipeline")
	time.Sleep(time.Second) // an object's age is kept in whole seconds
	s.kubectl(t, "create", "rolebinding", "reader", "--clusterrole=view", "--serviceaccount="+s.namespace+":exporter")
	expect(t, s.user.Culprit(t, "undo", "--yes"), 2, "is now used by RoleBinding", "reader")
}

func TestUndoKeepsAnAccountThatSomeoneHasAnnotated(t *testing.T) {
	s := stage(t, faults.Named("no-account"))
	expect(t, s.user.Fix(t, s.id, "--yes", "--accept-risk", "--timeout=0"), 0)
	s.kubectl(t, "annotate", "serviceaccount/exporter", "example.com/role=reader", "--field-manager=teammate")
	expect(t, s.user.Culprit(t, "undo", "--yes"), 2, "example.com/role has been changed since by teammate")
	s.kubectl(t, "annotate", "serviceaccount/exporter", "example.com/role-")
	expect(t, s.user.Culprit(t, "undo", "--yes", "--timeout=0"), 0)
	shows(t, "", "get", "serviceaccount/exporter", "--ignore-not-found", "-n", s.namespace)
}

func TestUndoKeepsAnAccountThatAnotherWorkloadNowUses(t *testing.T) {
	s := stage(t, faults.Named("no-account"))
	expect(t, s.user.Fix(t, s.id, "--yes", "--accept-risk", "--timeout=0"), 0)
	shared.Apply(t, s.namespace, faults.Deployment("importer", "", "serviceAccountName: exporter"))
	s.kubectl(t, "rollout", "status", "deployment/importer")
	expect(t, s.user.Culprit(t, "undo", "--yes"), 2, "is now used by", "importer")
}

// chart writes a Helm chart of one template, and returns a function that runs a shell script beside it.
func chart(t *testing.T, s scene, template string) (run func(script string)) {
	write(t, s.user, "chart/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}")
	write(t, s.user, "chart/templates/all.yaml", template)
	return func(script string) {
		t.Helper()
		cmd := shared.Command("sh", "-ec", script)
		cmd.Dir, cmd.Env = s.user.Home, append(cmd.Env, "N="+s.namespace, "KUBECACHEDIR="+s.user.Home)
		expect(t, lab.Run(t, cmd), 0)
	}
}

func TestTheNextDeployGoesThroughAfterAFixAndAfterItsUndo(t *testing.T) {
	t.Parallel()
	const render = "helm template shop chart --set mode=%s | kubectl -n $N apply -f -"
	for name, deploy := range map[string]string{
		"helm": "helm upgrade --install shop chart -n $N --set mode=%s", "server-side": render + " --server-side", "client-side": render,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := scene{namespace: shared.Namespace(t, name)}
			s.user = shared.NamespaceAdmin(t, s.namespace)
			declare(t, s.user, "env: [{name: MODE, value: tuned}]")
			run := chart(t, s, faults.Deployment("ledger", faults.Script(`echo "ledger: out of tune"; exit 1`)+"env: [{name: MODE, value: '{{.Values.mode}}'}]", ""))
			deployed := func(script, want string) {
				t.Helper()
				run(script)
				shows(t, want, "get", "deployment/ledger", "-n", s.namespace, "-o", "jsonpath={..env[0].value}")
			}
			tune := func() {
				t.Helper()
				expect(t, s.user.Fix(t, s.user.WaitIncident(t, s.namespace, "out-of-tune").ID, "--remedy=tune", "--yes", "--accept-risk", "--timeout=0"), 0)
			}
			deployed(fmt.Sprintf(deploy, "first"), "first")
			tune()
			deployed(fmt.Sprintf(deploy, "second"), "second")
			if tune(); name == "helm" {
				deployed("helm rollback shop 1 -n $N", "first")
				tune()
			}
			expect(t, s.user.Culprit(t, "undo", "--yes", "--timeout=0"), 0)
			deployed(fmt.Sprintf(deploy, "third"), "third")
			if name == "helm" {
				deployed("helm rollback shop 2 -n $N", "second")
			}
		})
	}
}

func TestAChartMayAddTheAccountThatAFixCreated(t *testing.T) {
	t.Parallel()
	s := scene{namespace: shared.Namespace(t, "adopt")}
	s.user = shared.NamespaceAdmin(t, s.namespace)
	run := chart(t, s, faults.Deployment("exporter", "", "serviceAccountName: exporter")+
		"{{if .Values.account}}\n"+faults.Object("ServiceAccount", "exporter", "automountServiceAccountToken: false")+"{{end}}")
	run("helm install shop chart -n $N")
	expect(t, s.user.Fix(t, s.user.WaitIncident(t, s.namespace, "serviceaccount-missing").ID, "--yes", "--accept-risk", "--timeout=0"), 0)
	run("helm upgrade shop chart -n $N") // a chart that still lacks the account leaves it alone
	s.kubectl(t, "get", "serviceaccount/exporter")
	run("helm upgrade shop chart -n $N --set account=true")
	expect(t, s.user.Culprit(t, "undo", "--yes"), 2, "by helm")
}

// The patch stands for a rollback: it returns to the template of the pod that is still serving.
func TestOldPodsDoNotVouchForChangedConfiguration(t *testing.T) {
	t.Parallel()
	s := scene{namespace: shared.Namespace(t, "checksum")}
	s.user = shared.NamespaceAdmin(t, s.namespace)
	declare(t, s.user, "env: [{name: CHECKSUM, value: good}]")
	run := chart(t, s, faults.Object("ConfigMap", "settings", "data: {PITCH: '{{.Values.pitch}}'}")+faults.Deployment("ledger",
		faults.Script(`[ $PITCH = good ] || { echo "ledger: out of tune"; exit 1; }; touch /tmp/up; exec sleep 99999`)+
			"readinessProbe: {exec: {command: [test, -e, /tmp/up]}, periodSeconds: 2, timeoutSeconds: 10}, "+
			"envFrom: [{configMapRef: {name: settings}}], env: [{name: CHECKSUM, value: '{{.Values.pitch}}'}]", ""))
	run("helm install shop chart -n $N --set pitch=good")
	shared.WaitReady(t, s.namespace, "")
	run("sleep 1; helm upgrade shop chart -n $N --set pitch=flat") // the API's times are in whole seconds
	id := s.user.WaitIncident(t, s.namespace, "out-of-tune").ID
	expect(t, s.user.Fix(t, id, "--remedy=tune", "--yes", "--accept-risk"), 1, "Outcome: unproven", "started before ConfigMap")
}

func TestAChangeInAVersion1JournalIsUndone(t *testing.T) {
	t.Parallel()
	s := scene{namespace: shared.Namespace(t, "journal-v1")}
	s.user = shared.NamespaceAdmin(t, s.namespace)
	declare(t, s.user, "env: [{name: MODE, value: tuned}]")
	shared.Apply(t, s.namespace, faults.Deployment("ledger", faults.Script(`echo "ledger: out of tune"; exit 1`)+"env: [{name: MODE, value: first}]", ""))
	expect(t, s.user.Fix(t, s.user.WaitIncident(t, s.namespace, "out-of-tune").ID, "--yes", "--accept-risk", "--timeout=0"), 0)
	name := filepath.Join("state", "culprit", "journal", changesOf(t, s.user)[0].ID+".json")
	stored, err := os.ReadFile(filepath.Join(s.user.Home, name))
	if lab.Must(t, err); strings.Contains(string(stored), `"tuned"`) {
		t.Errorf("the journal holds the new value: %s", stored)
	}
	write(t, s.user, name, strings.NewReplacer(`"version": 2`, `"version": 1`, `"newDigest"`, `"new"`, edit.Digest("tuned"), "tuned").Replace(string(stored)))
	expect(t, s.user.Culprit(t, "undo", "--yes", "--timeout=0"), 0)
	shows(t, "first", "get", "deployment/ledger", "-n", s.namespace, "-o", "jsonpath={..env[0].value}")
}
