package redact

import (
	"strconv"
	"strings"
)

// entities are the escapes that do not spell out a character's code.
var entities = [][2]string{{`\/`, "/"}, {"&quot;", `"`}, {"&#34;", `"`}, {"&#39;", "'"}, {"&apos;", "'"}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}}

// findEscaped runs a search on each line that has the escapes of URLs, JSON or HTML, as it reads without them.
func findEscaped(s string, search func(string) []span) []span {
	var spans []span
	offset := 0
	for line := range strings.Lines(s) {
		if decoded, places := unescaped(line); places != nil {
			for _, at := range search(decoded) {
				spans = append(spans, span{offset + places[at.start], offset + places[at.end]})
			}
		}
		offset += len(line)
	}
	return spans
}

// unescaped also returns the place in s of each byte, and of the end. They are nil if s has no escape.
func unescaped(s string) (text string, places []int) {
	if !strings.ContainsAny(s, `%\&`) {
		return s, nil
	}
	var out []byte
	for at := 0; at < len(s); {
		c, width := escapeAt(s[at:])
		if width > 1 && places == nil {
			out, places = append(make([]byte, 0, len(s)), s[:at]...), make([]int, at, len(s)+1)
			for i := range places {
				places[i] = i
			}
		}
		if places != nil {
			out, places = append(out, c), append(places, at)
		}
		at += width
	}
	if places == nil {
		return s, nil
	}
	return string(out), append(places, len(s))
}

// escapeAt reads the first character of a text. Only an escape of printable ASCII counts as one.
func escapeAt(s string) (c byte, width int) {
	if s[0] != '%' && s[0] != '\\' && s[0] != '&' {
		return s[0], 1
	}
	for _, lead := range []string{"%25", "%", `\u00`, `\x`} {
		if width = len(lead) + 2; strings.HasPrefix(s, lead) && len(s) >= width {
			if code, err := strconv.ParseUint(s[len(lead):width], 16, 8); err == nil && ' ' <= code && code <= '~' {
				return byte(code), width
			}
		}
	}
	for _, entity := range entities {
		if strings.HasPrefix(s, entity[0]) {
			return entity[1][0], len(entity[0])
		}
	}
	return s[0], 1
}
