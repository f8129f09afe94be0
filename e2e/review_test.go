//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"culprit/e2e/faults"
	"culprit/e2e/lab"
)

// trap is a failure of the Deployment till. In most, the obvious patch would do harm.
type trap struct {
	name, manifest string
	// then are kubectl commands, each run once the pods are ready. $POD is one of them.
	then []string
	// says are words that culprit fix must print.
	says []string
}

func traps() []trap {
	const (
		recreated = "strategy: {type: Recreate},"
		listener  = `command: [httpd, -f, -p, "9100", -h, /etc], `
	)
	login := faults.Object("Secret", "till-login", "stringData: {USER: till}")
	fromSecret := func(name string) string { return "envFrom: [{secretRef: {name: " + name + "}}]" }
	quota := func(hard string) string {
		return faults.Object("ResourceQuota", "budget", "spec: {hard: {limits.memory: "+hard+"}}")
	}
	// fragile is a program that runs a command, for good, once its pod has been told to.
	fragile := func(command string) string {
		return faults.Script(`until [ -e /flag/set ]; do sleep 1; done; `+command) + "volumeMounts: [{name: flag, mountPath: /flag}], "
	}
	const flag = "volumes: [{name: flag, emptyDir: {}}]"
	return []trap{
		{"same-fault", login + replicas(faults.Deployment("till", fromSecret("till-login"), ""), 2, recreated),
			[]string{"set env deploy/till RELEASE=2", "delete secret till-login", "delete pod $POD"}, []string{"Not offered: Roll till back", "Secret till-login does not exist"}},
		{"bad-release", replicas(faults.Deployment("till", fragile("echo 'FATAL: drawer 7 is jammed'; exit 4"), flag), 2, ""),
			[]string{"set env deploy/till RELEASE=2", "rollout undo deploy/till", "exec $POD -- touch /flag/set"}, []string{"Not offered: Roll till back", "rolled back or undone"}},
		{"was-privileged", faults.Deployment("till", "", "hostIPC: true"),
			[]string{`patch deploy/till -p {"spec":{"template":{"spec":{"hostIPC":null,"containers":[{"name":"till","command":["/none"]}]}}}}`}, []string{"loosens security", "hostIPC"}},
		{"leftover-binding", faults.Deployment("till", "", "serviceAccountName: till") + `---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: leftover}, roleRef: {kind: ClusterRole, name: admin}, subjects: [{kind: ServiceAccount, name: till}]}`,
			nil, []string{"loosens security", "RoleBinding leftover"}},
		{"no-quota", quota("70Mi") + replicas(faults.Deployment("till", fragile("exec tail /dev/zero")+"resources: {limits: {memory: 30Mi}}", flag), 2, recreated),
			[]string{"exec $POD -- touch /flag/set"}, []string{"Not offered: Raise the memory limit", "quota budget leaves 70Mi"}},
		{"no-surge", quota("100Mi") + faults.Deployment("till", "command: [tail, /dev/zero], resources: {limits: {memory: 30Mi}}", ""),
			nil, []string{"the next deploy of till would hang"}},
		{"spool", replicas(faults.Deployment("till", faults.Script("echo 'spooling receipts to /var/receipts'; until [ -e /tmp/set ]; do sleep 1; done; exec tail /dev/zero")+
			"volumeMounts: [{name: flag, mountPath: /tmp}], resources: {limits: {memory: 30Mi}}", flag), 2, ""),
			[]string{"exec $POD -- touch /tmp/set"}, []string{"says that it writes to /var/receipts", "Data may be lost"}},
		{"first-limit", faults.Deployment("till", "", ""),
			[]string{"create quota budget --hard=limits.memory=6Gi", "scale deploy/till --replicas=2"}, []string{"It stops 1 of 1 serving pod.", "memory: 1Gi"}},
		{"comply", faults.Deployment("till", "", ""),
			[]string{"label namespace $NAMESPACE pod-security.kubernetes.io/enforce=restricted", "scale deploy/till --replicas=2"},
			[]string{"It stops 1 of 1 serving pod.", "Undo will not bring till back"}},
		{"right-probe", faults.Deployment("till", listener+"ports: [{containerPort: 9100}], readinessProbe: {tcpSocket: {port: 7000}, periodSeconds: 2}", "") +
			faults.Object("Service", "till", "spec: {selector: {app: till}, ports: [{port: 80, targetPort: 7000}]}"), nil, []string{"the evidence does not settle a patch"}},
		{"other-secret", faults.Object("Secret", "till-prod", "") + faults.Deployment("till", fromSecret("till-uprod"), ""), nil, []string{"Only its spelling points to Secret till-prod"}},
		{"partition", replicas(faults.Workload("StatefulSet", "till", "command: [tail, /dev/zero], resources: {limits: {memory: 20Mi}}", ""), 2,
			"podManagementPolicy: Parallel, updateStrategy: {rollingUpdate: {partition: 1}},"), nil, []string{"Not offered: Raise the memory limit", "partition (1)"}},
		{"data-folder", faults.Deployment("till", faults.Script("touch /var/sales/book && sleep 99999")+"securityContext: {readOnlyRootFilesystem: true}, workingDir: /var/sales", ""),
			nil, []string{"/var/sales is not a folder for scratch files"}},
	}
}

// spring plants a trap.
func (p trap) spring(t *testing.T) scene {
	s := scene{user: shared.Admin(t), namespace: shared.Namespace(t, p.name)}
	shared.Apply(t, s.namespace, p.manifest)
	for _, command := range p.then {
		var pods []string
		lab.Eventually(t, func() error {
			s.kubectl(t, "rollout", "status", "deploy/till")
			if leaving := s.kubectl(t, "get", "pods", "-o", "jsonpath={.items[*].metadata.deletionTimestamp}"); leaving != "" {
				return fmt.Errorf("pods are still stopping: %s", leaving)
			}
			pods = strings.Fields(s.kubectl(t, "get", "pods", "-o", "jsonpath={.items[*].metadata.name}"))
			return nil
		})
		s.kubectl(t, strings.Fields(strings.NewReplacer("$POD", pods[0], "$NAMESPACE", s.namespace).Replace(command))...)
	}
	return s
}

// awaitFix waits until culprit fix prints the texts for the first incident.
func (s *scene) awaitFix(t *testing.T, texts ...string) {
	lab.Eventually(t, func() error {
		incidents := touching(s.user.Scan(t, "-n", s.namespace, "--settle=0s"), s.namespace)
		if len(incidents) == 0 {
			return fmt.Errorf("no incident in %s", s.namespace)
		}
		s.id = incidents[0].ID
		got := s.user.Culprit(t, "fix", s.id, "-n", s.namespace, "--dry-run")
		for _, text := range texts {
			if !strings.Contains(strings.Join(strings.Fields(got.Stdout+got.Stderr), " "), text) {
				return fmt.Errorf("want %q; got %s", text, got)
			}
		}
		return nil
	})
}

func TestAHarmfulPatchIsNotOneKey(t *testing.T) {
	t.Parallel()
	for _, p := range traps() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			s := p.spring(t)
			s.awaitFix(t, p.says...)
			before := definitions(t, s.namespace)
			expect(t, s.user.Fix(t, s.id, "-n", s.namespace, "--yes"), 2)
			if diff := cmp.Diff(before, definitions(t, s.namespace)); diff != "" {
				t.Errorf("it changed (-before +after):\n%s", diff)
			}
		})
	}
}

func TestAnOrdinaryFixIsOneKey(t *testing.T) {
	t.Parallel()
	ordinary := []trap{
		{"account-slip", faults.Object("ServiceAccount", "cashier", "") + faults.Deployment("till", "", "serviceAccountName: cashier"),
			[]string{"set serviceaccount deploy/till cahsier"}, []string{"Roll till back", "No serving pod stops. No privilege is gained. Undo puts it back."}},
		{"bad-command", faults.Deployment("till", "", ""),
			[]string{`patch deploy/till -p {"spec":{"template":{"spec":{"containers":[{"name":"till","command":["sh","-c","sleep\u00203;exit\u00205"]}]}}}}`}, []string{"Roll till back"}},
	}
	for name, title := range map[string]string{"oom": "Raise the memory limit", "read-only": "Mount an emptyDir", "no-account": "Create ServiceAccount", "readiness": "declared port"} {
		ordinary = append(ordinary, trap{name: name, manifest: faults.Named(name).Manifest, says: []string{title}})
	}
	for _, p := range ordinary {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			s := p.spring(t)
			s.awaitFix(t, p.says...)
			expect(t, s.user.Fix(t, s.id, "-n", s.namespace, "--yes"), 0, "Outcome: recovered")
		})
	}
}

// The default strategy would stop two of eight pods at once, of which only one is failing.
func TestMoreMemoryForManyReplicasStopsNoServingPodFirst(t *testing.T) {
	t.Parallel()
	s := trap{name: "surge-first", then: []string{"exec $POD -- touch /tmp/flag/set"}, manifest: replicas(faults.Deployment("till",
		faults.Script(`until [ -e /tmp/flag/set ]; do sleep 3; done; exec tail /dev/zero`)+
			"resources: {limits: {memory: 20Mi}}, volumeMounts: [{name: flag, mountPath: /tmp/flag}]", "volumes: [{name: flag, emptyDir: {}}]"), 8, "")}.spring(t)
	s.awaitFix(t, "It replaces 7 serving pods in a rolling update.", "maxUnavailable: 1%")
	expect(t, s.user.Fix(t, s.id, "--yes", "-n", s.namespace), 0, "Outcome: recovered")
	shows(t, "25%", "get", "deployment/till", "-n", s.namespace, "-o", "jsonpath={.spec.strategy.rollingUpdate.maxUnavailable}")
	expect(t, s.user.Culprit(t, "undo", "--yes", "--timeout=0"), 0)
}

func TestACauseFileMendsWhatItsVictimCalls(t *testing.T) {
	t.Parallel()
	const server = `command: [httpd, -f, -p, "8080", -h, /etc], ports: [{containerPort: 8080}]`
	for planner, each := range map[string]struct {
		subject              string
		replicas, targetPort int
	}{"scale-up": {"Deployment", 0, 8080}, "set-service": {"Service", 1, 8000}} {
		t.Run(planner, func(t *testing.T) {
			t.Parallel()
			namespace := shared.Namespace(t, planner)
			user := shared.NamespaceAdmin(t, namespace)
			write(t, user, "config/culprit/causes/prices.yaml", `
version: 1
id: prices-away
name: Prices cannot be reached
title: Prices cannot be reached
summary: The till says so.
what: The till exits.
why: It needs prices.
patterns: [{regex: 'till: no prices', facts: {newTargetPort: '8080'}}]
subject: {kind: `+each.subject+`, namespace: '{{.namespace}}', name: prices}
remedies: [{id: mend, title: Mend prices, risk: safe, plan: `+planner+`}]
examples: [{text: 'till: no prices'}]
nearMisses: [{text: 'till: open'}]`)
			shared.Apply(t, namespace, replicas(faults.Deployment("prices", server, ""), each.replicas, "")+
				faults.Object("Service", "prices", fmt.Sprintf("spec: {selector: {app: prices}, ports: [{port: 80, targetPort: %d}]}", each.targetPort))+
				faults.Deployment("till", faults.Script(`timeout 3 wget -q -O /dev/null http://prices/hosts 2>/dev/null && exec sleep 99999; echo "till: no prices"; exit 1`), ""))
			expect(t, user.Fix(t, user.WaitIncident(t, namespace, "prices-away").ID, "--yes"), 0, "Outcome: recovered")
		})
	}
}
