package redact

import (
	"slices"
	"strings"
)

// These judge the text before a random word, on its line.
var (
	// echoesCommand is a shell's trace or prompt, a message that quotes a command, or a flag.
	echoesCommand = lazy(`(?:^|[\s"'\]])(?:\++|\$) \S|(?i:\b(?:command|cmd|cmdline|argv|args|exec|executing|running)\b(?:\\*["']?[:=]| \\*["'\[]| failed))|\s--?[a-zA-Z][\w-]*[ =]`)
	// speaksOfCredential has the word for one shortly before the end.
	speaksOfCredential = lazy(`(?i)(?:passw|passphrase|secret|token|credential|\bauth(?:enticat|oriz|\b)|\blogin\b|(?:api|access|unseal|recovery|licen[sc]e|signing|encryption|master)[ _-]?key)[^,;]{0,32}$`)
	// inAddress is a URL, or the path of a request.
	inAddress = lazy(`(?:\b(?:https?|wss?)://[^\s"'/]+|(?:\b(?:GET|POST|PUT|PATCH|DELETE|HEAD)|\b(?i:url|uri)\\*["']?[:=]) ?\\*["']?)(/[^\s"']*|\?[^\s"']*)?$`)
	// lastName is the name that a value is given under.
	lastName = lazy(`([A-Za-z][\w.-]*)\\*["']?(?:[:=/( ] ?)\\*["']?$`)
	filePath = lazy(`^\.{0,2}/[a-z][a-z0-9_.-]*/`)
	// hookPath is where even a hexadecimal or lower-case segment is a token.
	hookPath = lazy(`(?i)hook|[/.-]ping[./]|/(?:token|key|apikey|secret)/$`)

	// randomNames, like identifiers, have values that are random and unlock nothing.
	randomNames = strings.Fields("challenge cluster etag fingerprint h id ids integrity kid md name node pod request serial span thumbprint trace txn version")
)

// findUnlabelled locates random words where a credential may stand without a name: in a command, in a URL, or after a mention
// of one. Elsewhere they are far more often IDs. If the whole text is known to be a command, it needs no sign of being one.
func findUnlabelled(s string, isCommand bool) []span {
	var spans []span
	for end := 0; end < len(s); end++ {
		start := end
		for end < len(s) && (isAlphanumeric(s[end]) || strings.IndexByte("+/_~.%-", s[end]) >= 0) {
			end++
		}
		if end-start < shortestScrambled {
			continue
		}
		if start > 0 && s[start-1] == '\\' { // as in \n
			start++
		}
		word := strings.TrimRight(s[start:end], ".")
		if !scrambled(word) && !hasHookToken(word) {
			continue
		}
		const farthest, nearby = 512, 56
		before := s[max(0, start-farthest):start]
		before = before[strings.LastIndexByte(before, '\n')+1:]
		at := span{start, start + len(word)}
		addressed := inAddress().MatchString(before[max(0, strings.LastIndexByte(before, ' ')-len("DELETE ")):])
		switch {
		case strings.HasPrefix(word, "//"), addressed && !strings.HasSuffix(before, "="), afterPort(before, word):
			spans = append(spans, tokensInPath(s, at, before)...)
		case !scrambled(word), filePath().MatchString(word), fileName().MatchString(word), namesIdentifier(before), integrity().MatchString(word):
		case isCommand, addressed, speaksOfCredential().MatchString(before[max(0, len(before)-nearby):]), echoesCommand().MatchString(before + word[:1]):
			for at.end < len(s) && s[at.end] == '=' {
				at.end++
			}
			spans = append(spans, at)
		}
	}
	return spans
}

var (
	// integrity is a hash in base64, or a public key.
	integrity = lazy(`^(?:sha\d+-|AAAA[BCE])`)
	leadsPath = lazy(`^\d{1,5}/`)
)

// afterPort holds for the rest of host:8080/path.
func afterPort(before, word string) bool {
	return strings.HasSuffix(before, ":") && leadsPath().MatchString(word)
}

func hasHookToken(word string) bool {
	return strings.Contains(word, "/") && slices.ContainsFunc([]string{"ook", "ping", "token", "key", "secret"}, func(hint string) bool { return strings.Contains(word, hint) })
}

func tokensInPath(s string, path span, before string) []span {
	var spans []span
	before = before[strings.LastIndexAny(before, " \t\"'")+1:]
	at := path.start
	for segment := range strings.SplitSeq(s[path.start:path.end], "/") {
		const shortestHex = 20
		isHost := strings.HasSuffix(s[:at], "//")
		if len(segment) >= shortestScrambled && !isHost && !fileName().MatchString(segment) {
			const farthest = 256
			lead := before + s[max(path.start, at-farthest):at]
			isToken := scrambled(segment) || len(segment) >= shortestHex && generated(segment) && hookPath().MatchString(lead)
			if isToken && !namesIdentifier(lead) && !strings.Contains(lead, "/namespaces/") {
				spans = append(spans, span{at, at + len(segment)})
			}
		}
		at += len(segment) + 1
	}
	return spans
}

// namesIdentifier reports whether a text ends in a name such as request_id=, "sha256": or --cluster-id.
func namesIdentifier(before string) bool {
	const longestName = 64
	name := lastName().FindStringSubmatch(before[max(0, len(before)-longestName):])
	if name == nil {
		return false
	}
	words := wordsOf(name[1])
	last := words[len(words)-1]
	return slices.Contains(identifiers, last) || slices.Contains(randomNames, last) || slices.Contains([]string{"requestid", "traceid", "spanid", "clusterid"}, last)
}
