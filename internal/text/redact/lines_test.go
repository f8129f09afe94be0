package redact_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"culprit/diagnose/snapshot"
	"culprit/internal/text/redact"
)

// marked is an invented credential in a line of testdata/credentials.txt.
var marked = regexp.MustCompile("«(.*?)»")

func linesOf(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func TestALineLosesItsCredentialAndNothingElse(t *testing.T) {
	for _, line := range linesOf(t, "credentials.txt") {
		for _, lead := range []string{"", "starting\n2026-03-01T10:00:00Z "} {
			text, want := lead+marked.ReplaceAllString(line, "$1"), lead+marked.ReplaceAllString(line, redact.Mask)
			if got := redact.Text(text); got != want {
				t.Errorf("want %s\n got %s", want, got)
			}
			if again := redact.Text(want); again != want {
				t.Errorf("%s\nthen became %s", want, again)
			}
		}
	}
}

func TestAPassphraseInAnINIFileIsHiddenToTheEndOfItsLine(t *testing.T) {
	if got := redact.Text("bind_password = blue heron seven\nport = 389"); got != "bind_password = [redacted]\nport = 389" {
		t.Errorf("got %q", got)
	}
}

func TestLinesThatResembleCredentialsStayWhole(t *testing.T) {
	for _, line := range linesOf(t, "harmless.txt") {
		if got := redact.Text(line); got != line {
			t.Errorf("want %s\n got %s", line, got)
		}
	}
}

func TestACredentialInAPodsCommandIsLearnt(t *testing.T) {
	for value, c := range map[string]corev1.Container{
		"marigold":             {Command: []string{"mc", "alias", "set"}, Args: []string{"backup", "http://minio:9000", "backupuser", "marigold"}},
		"otter22c":             {Command: []string{"sh", "-c", "set -e\nsqlplus -s \\\n  billing/otter22c@orcl @run.sql"}},
		"heron-seven":          {Command: []string{"sh", "-c", "echo '+ ldapsearch -x -w heron-seven'; exit 1"}},
		"Fg5Jp0AeUiOxRtVzMq8Z": {Command: []string{"/upload"}, Args: []string{"nightly", "Fg5Jp0AeUiOxRtVzMq8Z"}},
		"Kc7Wn1Yd6Hs3Fg5Jp0Ae": {Command: []string{"sh", "-c", "upload nightly Kc7Wn1Yd6Hs3Fg5Jp0Ae && sleep 5"}},
	} {
		if got := knowing(c, nil).Text("tried " + value); got != "tried "+redact.Mask {
			t.Errorf("got %q", got)
		}
		redact.For(nil).Object(snapshot.Fields(&c), func(v redact.Value) string {
			if v.Role == redact.Argument && strings.Contains(v.Masked, value) {
				t.Errorf("it shows in the argument %q", v.Masked)
			}
			return v.Masked
		})
	}
}

func FuzzText(f *testing.F) {
	for _, line := range linesOf(f, "credentials.txt") {
		f.Add(marked.ReplaceAllString(line, "$1"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := redact.Text(text); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("the lines moved in %q", got)
		}
	})
}

func BenchmarkText(b *testing.B) {
	for _, name := range []string{"harmless.txt", "credentials.txt"} {
		text := marked.ReplaceAllString(strings.Join(linesOf(b, name), "\n"), "$1")
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				redact.Text(text)
			}
		})
	}
}
