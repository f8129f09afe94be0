package health

import (
	"slices"

	"culprit/internal/text/pattern"
)

var (
	// requested and answered match the parts of a line of an access log: the path, and the first digit of the status.
	requested = pattern.MustCompile(`\b(?:GET|POST|PUT|PATCH|DELETE)\b"?,? *(?:"?\w+"?[=:] ?)?"?(/[^\s",]*)`)
	answered  = pattern.MustCompile(`(?:HTTP/[\d.]+"? +|\bstatus\w*"?[=:] ?"?|[A-Z] /\S* +(?:-> *)?)([1-5])\d\d\b`)
	// probed matches the paths that kubelets and monitors ask for.
	probed = pattern.MustCompile(`(?i)health|ready|readi|live|ping|metrics|status`)
)

// failedRequests returns the lines of the requests that a program has answered with a server error, for as long as that
// has been nine in ten of them.
func (v *Observer) failedRequests(o *Observation) (failed []Line) {
	const least = 5
	served := 0
	for _, line := range slices.Backward(o.Lines()) {
		if !requested.MatchString(line.Text) {
			continue
		}
		status := answered.FindStringSubmatch(line.Text)
		if status == nil || probed.MatchString(requested.FindStringSubmatch(line.Text)[1]) {
			continue
		}
		if status[1] == "5" {
			failed = append(failed, line)
		} else if served++; served*9 > len(failed) {
			break
		}
	}
	if len(failed) < least || v.Now.Sub(failed[0].At) > longestSilence {
		return nil
	}
	slices.Reverse(failed)
	return failed
}

// crippling matches a worker's death under a supervisor that keeps its container alive, and the lack of something
// without which no program works.
var crippling = pattern.MustCompile(`(?i)sigkill|sigsegv|segfault|segmentation fault|core dumped|out ?of ?memory|cannot allocate memory|no space left|too many open files|read-only file system|` +
	`\b(worker|child|process)\b.{0,30}\b(died|killed|crashed|exited|failed to boot)|entered fatal state`)

// Broken reports whether the log of a ready pod shows that it cannot do its work: it answers nearly every request with a
// server error, or keeps logging an error that no program works through.
func (v *Observer) Broken(o *Observation) bool {
	return len(v.failedRequests(o)) > 0 || slices.ContainsFunc(v.OngoingErrors(o), func(line Line) bool {
		return line.Alarming() && crippling.MatchString(line.Text)
	})
}
