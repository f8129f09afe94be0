package redact

import "strings"

// word is one word of a command that a text quotes, without the quotes around it.
type word struct {
	span
	text string
}

// from is the place of the word without its first n bytes.
func (w word) from(n int) span { return span{w.start + n, w.end} }

// wordsAfter reads the rest of the command in which a word ends at the given place. A shell's parser will not do, since
// the command may be clipped, inside a message or a JSON string, or printed as a list: ['mysql', '-u', 'root'].
func wordsAfter(s string, at int) []word {
	const longestCommand, mostWords = 4096, 48
	s = s[:min(len(s), at+longestCommand)]
	if quote := quoteAt(s, at); quote != "" {
		if at += len(quote); quoteAt(s, skipGap(s, at)) == "" {
			return nil
		}
	}
	var words []word
	for len(words) < mostWords {
		start := skipGap(s, at)
		if start == at || start == len(s) || strings.IndexByte("|&;<>#", s[start]) >= 0 {
			break
		}
		var found span
		if found, at = wordAt(s, start); at == start {
			break
		}
		words = append(words, word{found, s[found.start:found.end]})
	}
	return words
}

// skipGap passes over blanks, a line's continuation, and the comma of a list.
func skipGap(s string, at int) int {
	for at < len(s) {
		switch {
		case s[at] == ' ', s[at] == '\t', s[at] == ',':
			at++
		case strings.HasPrefix(s[at:], "\\\n"):
			at += 2
		default:
			return at
		}
	}
	return at
}

// quoteAt returns the quote at a place, with the backslashes that escape it.
func quoteAt(s string, at int) string {
	const deepest = 7
	end := at
	for end < len(s) && end-at < deepest && s[end] == '\\' {
		end++
	}
	if end < len(s) && (s[end] == '"' || s[end] == '\'') {
		return s[at : end+1]
	}
	return ""
}

// wordAt returns the place of the word that starts here, and where reading goes on.
func wordAt(s string, start int) (found span, next int) {
	if quote := quoteAt(s, start); quote != "" {
		if end, closed := closingQuote(s, start, quote); closed {
			return span{start + len(quote), end}, end + len(quote)
		}
		start += len(quote)
	}
	end := start
	for ; end < len(s) && strings.IndexByte(" \t\r\n", s[end]) < 0; end++ {
		if strings.HasPrefix(s[end:], `\n`) || s[end] == ';' && (end+1 == len(s) || s[end+1] <= ' ') {
			break
		}
		if quote := quoteAt(s, end); quote != "" {
			// A quote opens a value in -p'…' and user:'…'. Elsewhere it ends the text that holds the command.
			opens := end > start && (end-start == len("-p") && s[start] == '-' || strings.IndexByte("=:/", s[end-1]) >= 0)
			closing, closed := closingQuote(s, end, quote)
			if !opens || !closed {
				break
			}
			end = closing + len(quote) - 1
		}
	}
	// The bracket is that of a list as Go prints it: [redis-cli -a password].
	if end > start && s[end-1] == ']' && !strings.Contains(s[start:end], "[") {
		end--
	}
	return span{start, end}, end
}

func closingQuote(s string, open int, quote string) (at int, closed bool) {
	line, _, _ := strings.Cut(s[open+len(quote):], "\n")
	at = strings.Index(line, quote)
	return open + len(quote) + at, at >= 0
}

// unquoted narrows a place to what is inside its quotes.
func unquoted(s string, at span) span {
	if quote := quoteAt(s, at.start); quote != "" && at.end-at.start >= 2*len(quote) && strings.HasSuffix(s[:at.end], quote) {
		return span{at.start + len(quote), at.end - len(quote)}
	}
	return at
}
