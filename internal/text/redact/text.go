// Package redact removes credentials from text and objects before they leave the user's hands. It keeps
// the wording around them, since diagnosis matches on it.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Mask stands where a credential was.
const Mask = "[redacted]"

// span is the place of one credential in a text.
type span struct{ start, end int }

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Text hides the credentials that can be told by their looks or by the name beside them.
func Text(s string) string {
	return hide(s, find(s, false))
}

// find locates credentials. In prose, which culprit wrote, "token: …" is a sentence and PASSWORD a placeholder.
func find(s string, prose bool) []span {
	search := func(s string) []span {
		lower := asciiLower(s)
		return slices.Concat(findLabelled(s, lower, prose), findInURLs(s, prose), findLogins(s, prose), findInVariables(s, prose),
			findShapes(s, lower, prose), findInCommands(s, prose), findUnlabelled(s, false))
	}
	return append(search(s), findEscaped(s, search)...)
}

// hide masks the spans. Lines keep their numbers.
func hide(s string, spans []span) string {
	if len(spans) == 0 {
		return s
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for i, found := range spans {
		if i == 0 || found.start > done {
			out.WriteString(s[done:found.start])
			out.WriteString(Mask)
		}
		if found.end > done {
			out.WriteString(strings.Repeat("\n", strings.Count(s[max(done, found.start):found.end], "\n")))
			done = found.end
		}
	}
	return out.String() + s[done:]
}

// asciiLower keeps every byte in its place, which strings.ToLower does not.
func asciiLower(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

var (
	reference   = lazy(`^(?:\$[A-Z_][A-Z0-9_]*$|\$[({]|\{\{|<[\w -]*>?$|\*+$|x{3,}$|%[a-z]$|redacted-\d+$)`)
	placeholder = lazy(`^(?:[A-Z][A-Z_-]*|\$\w+|\.\.\.|…)$`)
)

// standsIn reports whether a value only marks the place of a credential.
func standsIn(value string, prose bool) bool {
	return value == "" || strings.HasPrefix(value, Mask[:len(Mask)-1]) || strings.HasPrefix(value, Hidden[:len(Hidden)-1]) || reference().MatchString(value) ||
		prose && placeholder().MatchString(value)
}

// looksRandom tells a generated value from a word, hyphenated or not.
func looksRandom(value string) bool {
	value = strings.TrimRight(value, ".,:;!?")
	for i, r := range value {
		switch {
		case 'a' <= r && r <= 'z', r == '-', r == '\'', r > 127:
		case 'A' <= r && r <= 'Z' && i == 0:
		default:
			return true
		}
	}
	return false
}
