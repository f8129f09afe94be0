package redact

import (
	"slices"
	"strings"
)

// commandLine joins a container's arguments, since it may take several to tell that one is a credential. It also returns
// the place of each.
func commandLine(args []string) (line string, places []span) {
	at := 0
	for _, arg := range args {
		places = append(places, span{at, at + len(arg)})
		at += len(arg) + len(" ")
	}
	return strings.Join(args, " "), places
}

// findInArguments is find for a text that is known to be a command or a script.
func findInArguments(line string) []span {
	return append(find(line, false), findUnlabelled(line, true)...)
}

// maskArguments returns each argument without its credentials.
func (r *Redactor) maskArguments(args []string) []string {
	line, places := commandLine(args)
	found := append(findInCommands(line, false), findUnlabelled(line, true)...)
	masked := make([]string, len(args))
	for i, arg := range args {
		if name, value := flagged(args, i); r.isSecret(name, value) {
			masked[i] = strings.TrimSuffix(arg, value) + Mask
			continue
		}
		spans := slices.Concat(find(arg, false), r.findKnown(arg))
		for _, at := range found {
			if start, end := max(at.start, places[i].start), min(at.end, places[i].end); start < end {
				spans = append(spans, span{start - places[i].start, end - places[i].start})
			}
		}
		masked[i] = hide(arg, spans)
	}
	return masked
}
