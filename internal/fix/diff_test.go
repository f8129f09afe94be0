package fix

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose"
	"culprit/diagnose/snapshot"
)

func TestADiffShowsThatAHiddenValueChangedAndWhatAPlainOneBecame(t *testing.T) {
	pod := func(host, key string) map[string]any {
		return snapshot.Fields(&corev1.Pod{Spec: corev1.PodSpec{Containers: []corev1.Container{{
			Name: "web", Args: []string{"--store-password", key + "-arg"},
			Env: []corev1.EnvVar{{Name: "DB_HOST", Value: host}, {Name: "MAPS_KEY", Value: key}, {Name: "GREETING", Value: "marigold"}},
		}}}})
	}
	diff := Diff(pod("db-old", "heron"), pod("db-new", "egret"))
	for _, want := range []string{"-      value: db-old", "+      value: db-new", "+      value: (hidden, changed)", "[redacted] (changed)"} {
		if !strings.Contains(diff, want) {
			t.Errorf("it lacks %q:\n%s", want, diff)
		}
	}
	for _, secret := range []string{"heron", "egret", "marigold"} {
		if strings.Contains(diff, secret) {
			t.Errorf("it shows %s:\n%s", secret, diff)
		}
	}
}

func TestAMaskedCommandCannotBeRunByMistake(t *testing.T) {
	step := CommentOutMasked(CommentOutMasked(diagnose.Step{Run: "kubectl set env deploy/web \\\n  PASSWORD=[redacted]"}))
	if lines := strings.Split(step.Run, "\n"); len(lines) != 3 || strings.Count("\n"+step.Run, "\n# ") != 3 {
		t.Errorf("got %s", step.Run)
	}
	if step := CommentOutMasked(diagnose.Step{Run: "kubectl get pods"}); step.Run != "kubectl get pods" {
		t.Errorf("got %s", step.Run)
	}
}

func TestADiffShowsOnlyTheHarmlessWordsOfACommand(t *testing.T) {
	diff := Diff(nil, snapshot.Fields(&corev1.Container{
		Command: []string{"sh", "-c", "sqlcmd -P heron; sqlplus app/egret@db && ldapsearch -w 4711 -f /etc/query"},
		Args:    []string{"--workers=4", "--db-host", "ledger", "--login=stork", "-pcrane", "ibis"},
	}))
	for _, want := range []string{"sqlcmd -P [redacted]; sqlplus (hidden) && ldapsearch -w [redacted]", "/etc/query", "--workers=4", "ledger", "--login=(hidden)"} {
		if !strings.Contains(diff, want) {
			t.Errorf("it lacks %q:\n%s", want, diff)
		}
	}
	for _, secret := range []string{"heron", "egret", "4711", "stork", "crane", "ibis"} {
		if strings.Contains(diff, secret) {
			t.Errorf("it shows %s:\n%s", secret, diff)
		}
	}
}

func TestADiffKeepsAScriptReadable(t *testing.T) {
	const readable = `set -euo pipefail
until nc -z "$DB_HOST" 5432; do echo "waiting for the database"; sleep 2; done
if [ ! -d /data/logs ]; then mkdir -p /data/logs; fi
export WORKERS=4; echo ok > /tmp/ready
tool --port "${PORT:-8080}"; printf 'DEL orders\r\nQUIT\r\n' | nc store 6379
psql -c "DROP TABLE old_orders"
wget -q http://prices:8080/health > /dev/null 2>&1 || exit 1
python manage.py migrate && exec gunicorn --workers=4 --bind "$ADDRESS"
`
	const secretive = `# the login is heron
DSN=egret; echo stork | docker login -u ibis --password-stdin
echo "crane" > /run/key; tool --login=swift "$(printf plover)" <<< finch
[ "$PIN" = 4711 ] && echo "the key is Xk29fjw8" && tool "${KEY:-robin}" -w wren
printf 'DEL a\r\nAUTH kite\r\n' | nc store 6379; tool "${DB_PASSWORD:-8264}"
set -- raven; trap 'tool -P gull' EXIT
cat > /etc/tool.conf <<END
secret magpie
END
`
	shown := func(script string) string {
		return Diff(nil, snapshot.Fields(&corev1.Container{Command: []string{"sh", "-ec"}, Args: []string{script}}))
	}
	for line := range strings.Lines(readable) {
		if diff := shown(readable); !strings.Contains(diff, line) {
			t.Errorf("it lacks %q:\n%s", line, diff)
		}
	}
	for _, secret := range strings.Fields("heron egret stork ibis crane swift plover finch 4711 Xk29fjw8 robin wren raven gull magpie kite 8264") {
		if diff := shown(secretive); strings.Contains(diff, secret) {
			t.Errorf("it shows %s:\n%s", secret, diff)
		}
	}
}
