//go:build e2e

package e2e

import (
	"testing"

	"culprit/e2e/faults"
)

func TestScanWaitEndsAtHealthOrAnIncidentAndIsOtherwiseInconclusive(t *testing.T) {
	t.Parallel()
	namespace, user := shared.Namespace(t, "wait"), shared.Admin(t)
	shared.Apply(t, namespace, faults.Deployment("web", "", ""))
	expect(t, user.Culprit(t, "scan", "-n", namespace, "--wait", "4m"), 0, "Looked at 1 workload and 1 pod in namespace "+namespace)

	shared.Apply(t, namespace, faults.Deployment("slow", "readinessProbe: {exec: {command: [sh, -c, exit]}, initialDelaySeconds: 600}", ""))
	expect(t, user.Culprit(t, "scan", "-n", namespace, "deployment/slow", "--wait", "3s"), 3, "Still waiting")

	shared.Apply(t, namespace, faults.Deployment("checkout", "envFrom: [{secretRef: {name: db-login}}]", ""))
	expect(t, user.Culprit(t, "scan", "-n", namespace, "--wait", "4m"), 1, "db-login")
}

func TestAnAllClearNamesWhatCouldNotRestart(t *testing.T) {
	t.Parallel()
	namespace, user := shared.Namespace(t, "latent"), shared.Admin(t)
	shared.Apply(t, namespace, faults.Object("Secret", "db-login", "")+faults.Deployment("web", "envFrom: [{secretRef: {name: db-login}}]", ""))
	expect(t, user.Culprit(t, "scan", "-n", namespace, "--wait", "4m"), 0)
	shared.Kubectl(t, "delete", "secret", "db-login", "-n", namespace)
	expect(t, user.Culprit(t, "scan", "-n", namespace), 0, "The next pods of Deployment web would not start: Secret db-login does not exist.")
}
