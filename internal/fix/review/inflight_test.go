package review_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"culprit/diagnose/snapshot"
	"culprit/internal/fix/review"
)

const (
	claimAtData  = "volumeMounts: [{name: files, mountPath: /data}], "
	scratchAtTmp = "volumeMounts: [{name: scratch, mountPath: /tmp}], "
)

// logging gives more memory to a serving pod with that log.
func logging(container, log string) func(cluster) review.Verdict {
	return func(c cluster) review.Verdict {
		c.add(snapshot.PersistentVolumeClaim, "files", "spec: {accessModes: [ReadWriteMany]}, status: {phase: Bound}")
		c.deploy("replicas: 1", release{template(probed+container+memory("100Mi"), "volumes: [{name: scratch, emptyDir: {}}, {name: files, persistentVolumeClaim: {claimName: files}}]"), 1, 0})
		c.Logs[snapshot.LogRef{Namespace: "shop", Pod: "web-r1-0", Container: "app"}] = snapshot.Log{Text: log}
		return c.revise(review.Stated, memory("200Mi"), "").Closer(snapshot.NewReader(c.Snapshot), true)
	}
}

func TestALogShowsWhatGoesWithAPod(t *testing.T) {
	var trials []trial
	for log, says := range map[string]string{
		"cannot reach the broker, spooling events to /var/lib/relay":          "writes to /var/lib/relay,",
		`{"level":"info","msg":"saved invoice 17 in /srv/invoices/17.pdf."}`:  "writes to /srv/invoices/17.pdf,",
		"2026-03-02T09:59:00Z using sqlite database at /app/shop.db":          "writes to /app/shop.db,",
		"wrote 40 pending rows to /tmp/out":                                   "writes to /tmp/out,",
		"collector unreachable; holding 312 spans in memory":                  "holds data",
		"session store: in-memory":                                            "holds data",
		"flush failed, 18 orders not yet persisted":                           "holds data",
		"level=warn unacked=204":                                              "holds data",
		"MemoryStore in use: carts are lost on restart":                       "holds data",
		"no SECRET_KEY is set, so generated a random key":                     "a key or a password of its own",
		"1:M 02 Mar 2026 09:59:19.131 # Background saving error":              "cannot save",
		"catalog unreachable, serving from cache":                             "loaded earlier",
		"42 active sessions":                                                  "open sessions",
		"took the exclusive lock on billing":                                  "must run alone",
		"reindexing products: 41%":                                            "long task",
		"backup of ledger in progress":                                        "long task",
		"import finished\nrunning migration step 3 of 9":                      "long task",
		"rewriting the index, do not restart this process":                    "left to run",
		"this run must not be interrupted":                                    "left to run",
		"charging 900 cards; the run is not resumable":                        "left to run",
		"spooling to /var/lib/relay\n" + "GET /healthz 200\nwarm-up finished": "writes to /var/lib/relay,",
	} {
		trials = append(trials, trial{log, typed, says, logging("", log)})
	}
	for _, log := range []string{
		"", "listening on :8080\nGET /data/items 200", "POST /api/orders stored at /orders/17", "writing pid to /var/app/web.pid", "writing logs to /var/log/web",
		"in-memory cache holds 4000 entries", "stored thumbnail in /var/cache/web/1.png", "wrote the report to /tmp/r.html", "0 orders unsent", "holding 0 spans in memory",
		"running migration step 3 of 9\nmigration completed", "18 orders not yet persisted\nqueue drained", "could not write to /var/lib/web: permission denied",
		"Background saving error\nBackground saving terminated with success", "0 active sessions",
		"cannot delete key 7: not found", "no restart needed", "memory in use: 41%", "loaded settings from /app/settings.json",
	} {
		trials = append(trials, trial{log, oneKey, "", logging("", log)})
	}
	try(t, append(trials,
		trial{"on a claim", oneKey, "", logging(claimAtData, "saved invoice 17 in /data/17.pdf")},
		trial{"beside a claim", typed, "writes to /database/17.pdf,", logging(claimAtData, "saved invoice 17 in /database/17.pdf")},
		trial{"in a scratch volume", typed, "Data may be lost", logging(scratchAtTmp, "spooling events to /tmp/relay")},
	))
}

func TestAnUnreadLogIsSaid(t *testing.T) {
	try(t, []trial{{"forbidden", oneKey, "The log of web could not be read", func(c cluster) review.Verdict {
		c.deploy("replicas: 1", release{template(probed+memory("100Mi"), ""), 1, 0})
		return c.revise(review.Stated, memory("200Mi"), "").Closer(snapshot.NewReader(c.Snapshot), true)
	}}})
}

func TestASettingShowsDataOutsideAnyVolume(t *testing.T) {
	set := func(name, value string) string { return "env: [{name: " + name + ", value: '" + value + "'}], " }
	try(t, []trial{
		{"a variable", typed, "set to keep data in /var/lib/shop,", logging(set("DATA_DIR", "/var/lib/shop/"), "")},
		{"a URL", typed, "set to keep data in /app/shop.db,", logging(set("DATABASE_URL", "sqlite:////app/shop.db"), "")},
		{"a flag", typed, "set to keep data in /srv/q,", logging("args: [--queue-dir, /srv/q], ", "")},
		{"in a scratch volume", typed, "set to keep data in /tmp/up,", logging(scratchAtTmp+set("UPLOAD_DIR", "/tmp/up"), "")},
		{"on a claim", oneKey, "", logging(claimAtData+set("DATA_DIR", "/data/shop"), "")},
		{"on a read-only root", oneKey, "", logging("securityContext: {readOnlyRootFilesystem: true}, "+set("DATA_DIR", "/app/tables"), "")},
		{"shipped in the image", oneKey, "", logging(set("GEOIP_DB", "/opt/city.mmdb"), "")},
		{"a password's file", oneKey, "", logging(set("DB_PASSWORD_FILE", "/var/shop/pw"), "")},
		{"a server's address", oneKey, "", logging(set("DATABASE_URL", "postgres://db/shop"), "")},
	})
}

func TestABadReleaseThatNeverServedHasNoData(t *testing.T) {
	unready := func(after time.Duration) func(cluster) review.Verdict {
		return func(c cluster) review.Verdict {
			const mounted, volumes = probed + "volumeMounts: [{name: files, mountPath: /data}], ", "volumes: [{name: files, emptyDir: {}}]"
			c.deploy("replicas: 1", release{template(mounted, volumes), 1, 0}, release{template(mounted+"args: [new]", volumes), 0, 1})
			started, status := now.Add(-5*time.Minute), &c.pod("web-r2-0").Status
			status.StartTime = new(metav1.NewTime(started))
			status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: metav1.NewTime(started.Add(after))}}
			status.ContainerStatuses = []corev1.ContainerStatus{{Name: "app", RestartCount: 3, State: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1}}}}
			return c.rollBack(1)
		}
	}
	try(t, []trial{
		{"never ready", oneKey, "No serving pod stops", unready(0)},
		{"ready for a while", typed, "keeps in /data is lost", unready(time.Minute)},
	})
}

func TestScratchSpaceTakesNoDataUnsaid(t *testing.T) {
	refusedAt := func(path, container string) func(cluster) review.Verdict {
		return func(c cluster) review.Verdict {
			c.deploy("replicas: 1", release{template(container, ""), 0, 1})
			c.Logs[snapshot.LogRef{Namespace: "shop", Pod: "web-r1-0", Container: "app"}] = snapshot.Log{Text: "open " + path + ": read-only file system"}
			return c.revise(review.Stated, scratchAtTmp, "volumes: [{name: scratch, emptyDir: {}}]")
		}
	}
	var trials []trial
	for _, path := range []string{"/tmp/zookeeper/myid", "/tmp/kafka-logs", "/tmp/uploads/1.png", "/tmp/shop.db", "/tmp/shop.sqlite3"} {
		trials = append(trials, trial{path, typed, "keeps data in " + path + ",", refusedAt(path, "")})
	}
	for _, path := range []string{"/tmp/web.pid", "/tmp/client_temp", "/tmp/tomcat.8080.1", "/tmp/mysql.sock", "/tmp/data-cache/1", "/tmp/x"} {
		trials = append(trials, trial{path, oneKey, "", refusedAt(path, "")})
	}
	try(t, append(trials, trial{"by a setting", typed, "keeps data in /tmp/x,", refusedAt("/tmp/x", variables("DATA_DIR", "/tmp/x"))}))
}
