package review_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
	"culprit/internal/fix/review"
)

func app(container, pod string) string {
	return "{metadata: {labels: {app: web}}, spec: {containers: [{name: app, " + container + "}], " + pod + "}}"
}

func variables(pairs ...string) (list string) {
	for i := 0; i < len(pairs); i += 2 {
		list += "{name: " + pairs[i] + ", value: '" + pairs[i+1] + "'}, "
	}
	return "env: [" + list + "]"
}

// afterOutage rolls back from a release whose one pod crashes, and before which none is left.
func afterOutage(earlier, present string, prepare ...func(cluster)) func(cluster) review.Verdict {
	return func(c cluster) review.Verdict {
		c.deploy("replicas: 1", release{app(earlier, ""), 0, 0}, release{app(present, ""), 0, 1})
		c.pod("web-r2-0").Status.ContainerStatuses = []corev1.ContainerStatus{crashed}
		for _, step := range prepare {
			step(c)
		}
		return c.rollBack(1)
	}
}

func logs(text string) func(cluster) {
	return func(c cluster) {
		c.Logs[snapshot.LogRef{Namespace: "shop", Pod: "web-r2-0", Container: "app", Previous: true}] = snapshot.Log{Text: text}
	}
}

func annotated(kind snapshot.GroupKind, name, key, value string) func(cluster) {
	return func(c cluster) {
		obj := c.Object(c.ref(kind, name))
		marks := map[string]string{key: value}
		for key, value := range obj.GetAnnotations() {
			marks[key] = value
		}
		obj.SetAnnotations(marks)
	}
}

const (
	v1, v2      = "image: 'web:1'", "image: 'web:2'"
	changeCause = "kubernetes.io/change-cause"
)

func TestARollbackTakesBackNothingElseUnsaid(t *testing.T) {
	settings := func(ago time.Duration) func(cluster) {
		return func(c cluster) {
			c.add(snapshot.ConfigMap, "web", "data: {A: b}, metadata: {managedFields: ["+written("kubectl-edit", ago, "'f:data': {'f:A': {}}")+"]}")
		}
	}
	const reads = ", envFrom: [{configMapRef: {name: web}}]"
	try(t, []trial{
		{"only the image", oneKey, "", afterOutage(v1, v2)},
		{"with its version", oneKey, "", afterOutage(v1+", "+variables("APP_VERSION", "1"), v2+", "+variables("APP_VERSION", "2"))},
		{"with a new variable", oneKey, "", afterOutage(v1, v2+", "+variables("COLOUR", "red"))},
		{"only a variable", oneKey, "", afterOutage(v1+", "+variables("RATE", "1"), v1+", "+variables("RATE", "x"))},
		{"with another value", typed, "gets the earlier RATE back", afterOutage(v1+", "+variables("RATE", "1"), v2+", "+variables("RATE", "2"))},
		{"with the value that fails", oneKey, "", afterOutage(v1+", "+variables("RATE", "1"), v2+", "+variables("RATE", "x"), logs("invalid RATE"))},
		{"beside the value that fails", typed, "blame RATE, and a rollback also takes back COLOUR",
			afterOutage(v1, v1+", "+variables("RATE", "x", "COLOUR", "red"), logs("COLOUR is red\nERROR invalid RATE"))},
		{"an address by its value", typed, "the earlier place that RELAY names", afterOutage(v1+", "+variables("RELAY", "mail.example.com"), v1+", "+variables("RELAY", "sink.example.com", "RATE", "x"))},
		{"an address in a flag", typed, "the earlier place that db-host names", afterOutage(v1+", args: [--db-host=a.example.com]", v1+", args: [--db-host=b.example.com, --fast]")},
		{"only that flag", oneKey, "", afterOutage(v1+", args: [--db-host=a.example.com]", v1+", args: [--db-host=b.example.com]")},
		{"with a raised limit", typed, "a lower memory limit", afterOutage(v1+", "+memory("100Mi"), v2+", "+memory("200Mi"))},
		{"a tag that moves", typed, "is pulled again", afterOutage("image: 'web:stable', imagePullPolicy: Always", v2)},
		{"after a migration", typed, "has migrated or converted data", afterOutage(v1, v2, logs("applied migration 0042_split_names\npanic: nil map"))},
		{"after none", oneKey, "", afterOutage(v1, v2, logs("applied 0 migrations\npanic: nil map"))},
		{"from a security fix", typed, "may mend a flaw", afterOutage(v1, v2, annotated(snapshot.Deployment, "web", changeCause, "fix CVE-2026-1234"))},
		{"to a marked revision", typed, "revision web-r1", afterOutage(v1, v2, annotated(snapshot.ReplicaSet, "web-r1", "scan", "vulnerable"))},
		{"to an earlier security fix", oneKey, "", afterOutage(v1, v2, annotated(snapshot.ReplicaSet, "web-r1", changeCause, "fix CVE-2026-1234"))},
		{"settings rewritten with it", typed, "ConfigMap web was changed 10m ago by kubectl-edit", afterOutage(v1+reads, v2+reads, settings(10*time.Minute))},
		{"settings that it ran with", oneKey, "", afterOutage(v1+reads, v2+reads, settings(15*time.Minute))},
	})
}

func TestARevisionThatWasReadyNeedNotHaveWorked(t *testing.T) {
	const idle = v1 + ", command: [sleep, infinity]"
	served := func(port string) func(cluster) {
		return func(c cluster) {
			c.add(snapshot.Service, "web", "spec: {selector: {app: web}, ports: [{port: "+port+"}]}")
		}
	}
	try(t, []trial{
		{"made to debug", typed, "may have been a makeshift", afterOutage(v1, v2, annotated(snapshot.ReplicaSet, "web-r1", changeCause, "temporary shell"))},
		{"idle from the start", oneKey, "", afterOutage(idle, v2)},
		{"idle after real work", typed, "its command only waits", func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{app(v1, ""), 0, 0}, release{app(idle, ""), 0, 0}, release{app(v2, ""), 0, 1})
			return c.rollBack(2)
		}},
		{"a debugger", typed, "has FLASK_DEBUG on", afterOutage(v1+", "+variables("FLASK_DEBUG", "1"), v1+", args: [new]")},
		{"no probe where requests go", typed, "The probe may be right", afterOutage(v1, probed+v1, served("9000"))},
		{"no probe of another port", oneKey, "", afterOutage(v1, probed+v1, served("80"))},
		{"no sidecar", typed, "does without container guard", afterOutage(v1, v1+", args: [new]}, {name: guard", func(c cluster) {
			guard := unready
			guard.Name, guard.Ready = "guard", true
			c.pod("web-r2-0").Status.ContainerStatuses = []corev1.ContainerStatus{crashed, guard}
		})},
	})
}

func TestNoNewPodErasesDataUnsaid(t *testing.T) {
	back := func(name, earlier, present string) func(cluster) review.Verdict {
		return afterOutage(v1+", "+variables(name, earlier, "VERSION", "1"), v1+", "+variables(name, present, "VERSION", "2"))
	}
	script := func(text string) func(cluster) review.Verdict {
		return with(snapshot.ConfigMap, "scripts", "data: {run.sh: '"+text+"', other.sh: dropdb shop}", with(snapshot.PersistentVolumeClaim, "books", "spec: {accessModes: [ReadWriteMany]}",
			hungry("replicas: 1", probed+"command: [sh, /s/run.sh], volumeMounts: [{name: s, mountPath: /s}, {name: books, mountPath: /books}]",
				"volumes: [{name: s, configMap: {name: scripts}}, {name: books, persistentVolumeClaim: {claimName: books}}]", 1, 0)))
	}
	try(t, []trial{
		{"a schema mode", typed, "by its setting HIBERNATE_HBM2DDL_AUTO", back("HIBERNATE_HBM2DDL_AUTO", "create-drop", "validate")},
		{"a harmless mode", oneKey, "", back("HIBERNATE_HBM2DDL_AUTO", "validate", "none")},
		{"a switch", typed, "Data may be lost", back("RESET_DB", "true", "false")},
		{"a switch that is off", oneKey, "", back("RESET_ON_START", "false", "no")},
		{"a shorter retention", typed, "earlier RETENTION_DAYS", back("RETENTION_DAYS", "7", "365")},
		{"a flag", typed, "its setting force-new-cluster", afterOutage(v1+", args: [--force-new-cluster]", v2)},
		{"a mounted script", typed, "the step flushall", script("redis-cli -h db FLUSHALL; serve")},
		{"a removal on a claim", typed, "the removal of /books", script("rm -rf /books/*; serve")},
		{"a removal elsewhere", oneKey, "", script("rm -rf /tmp/x /books/web.pid; serve")},
		{"a crash loop does it anyway", oneKey, "", func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{app(v1+", "+variables("RESET_DB", "1")+", "+memory("100Mi"), ""), 0, 1})
			c.pod("web-r1-0").Status.ContainerStatuses = []corev1.ContainerStatus{crashed}
			return c.moreMemory(snapshot.Deployment)
		}},
	})
}

func TestAClaimProtectsOnlyWhatIsSavedOnIt(t *testing.T) {
	store := func(container, path string) func(cluster) review.Verdict {
		return with(snapshot.PersistentVolumeClaim, "books", "spec: {accessModes: [ReadWriteMany]}",
			hungry("replicas: 1", probed+container+", volumeMounts: [{name: books, mountPath: "+path+"}]", claimsBooks, 1, 0))
	}
	going := func(change func(cluster) review.Verdict) func(cluster) review.Verdict {
		return with(snapshot.PersistentVolumeClaim, "books", "metadata: {deletionTimestamp: "+at(time.Minute)+"}", change)
	}
	try(t, []trial{
		{"its usual folder", oneKey, "", store("image: redis", "/data")},
		{"saving is off", typed, "never to save", store("image: redis, args: [--save, '']", "/data")},
		{"an append-only file", oneKey, "", store("image: redis, args: [--save, '', --appendonly, 'yes']", "/data")},
		{"another folder", typed, "no persistent volume at /var/lib/postgresql/data", store("image: postgres", "/backup")},
		{"a folder that it is given", oneKey, "", store("image: postgres, "+variables("PGDATA", "/pg/16"), "/pg")},
		{"a claim that is being deleted", refused, "claim books is being deleted", going(hungry("replicas: 1", mountsBooks, claimsBooks, 0, 1))},
		{"its last pod is deleted", typed, "Claim books is being deleted", going(func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{template(mountsBooks, claimsBooks), 0, 1})
			return c.remove(snapshot.Pod, "web-r1-0")
		})},
		{"another user", typed, "runs as another user", with(snapshot.PersistentVolumeClaim, "books", "", func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{template(mountsBooks, claimsBooks), 0, 1})
			return c.revise(review.Stated, "securityContext: {runAsUser: 65532}", "")
		})},
	})
}
