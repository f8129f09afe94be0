package redact

import (
	"slices"
	"strings"
)

// findLabelled locates the values of password=…, "token": "…", --api-key … and their like.
func findLabelled(s, lower string, prose bool) []span {
	var spans []span
	for _, stem := range stems {
		for from := 0; ; {
			at := strings.Index(lower[from:], stem)
			if at < 0 {
				break
			}
			key := keyAround(s, from+at)
			from = max(key.end, from+at+len(stem))
			if value, ok := valueOf(s, key, prose); ok {
				spans = append(spans, value)
				from = max(from, value.end)
			}
		}
	}
	return spans
}

func inKey(c byte) bool { return c == '_' || c == '-' || isAlphanumeric(c) }

func keyAround(s string, at int) span {
	key := span{at, at}
	for key.start > 0 && inKey(s[key.start-1]) {
		key.start--
	}
	for key.end < len(s) && inKey(s[key.end]) {
		key.end++
	}
	return key
}

var (
	// joint is what stands between a key and its value: the key's closing quote, a sign, and the opening quote.
	joint = lazy(`^(?:\\*["'])?(>|[ \t]*(?:=>|=|:)[ \t]*|\\*["']?,[ \t]*(?:\\*"value\\*": ?)|\r?\n[ \t]*value: |[ \t]+(?:is |was )?)(\\*["'])?`)
	// pairJoint is joint for a key and a value that are two attributes, two elements, or two items of a list.
	pairJoint = lazy(`^(?:\\*["']\s+(?i:value)=|</(?:name|key)>\s*<(?:value|string)(>)|(?: \w+="[^"]*")+(>)|\] ?=> ?|\\*["']\] ?=>? ?|,<<|\\*["'](,) ?b?| ?= ?(?:''|""))(\\*["'])?`)
	// objectName is a Secret's name, perhaps with its namespace.
	objectName = lazy(`^(?:[a-z]+|[a-z0-9.]+(?:[-/][a-z0-9.]+)+)$`)
	fieldName  = lazy(`^[a-z_]+\d?$`)
	uuid       = lazy(`^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
)

// valueOf returns the credential that follows a key, if one does.
func valueOf(s string, key span, prose bool) (span, bool) {
	name := s[key.start:key.end]
	kind := labelOf(name)
	if kind == harmless && name == "key" { // as in fs.s3a.secret.key
		kind, name = dottedKey(s, key)
	}
	if kind == harmless {
		return span{}, false
	}
	const longestJoint = 64
	rest := s[key.end:min(len(s), key.end+longestJoint)]
	if at, paired := pairedValue(s, key, rest); paired {
		value := s[at.start:at.end]
		return at, !standsIn(value, prose) && isCredential(name, value) && !saysNothing(value) && (kind != secretOrName || !objectName().MatchString(value))
	}
	parts := joint().FindStringSubmatch(rest)
	if parts == nil {
		return span{}, false
	}
	sign, quote := strings.TrimSpace(parts[1]), parts[2]
	const longestElement = 512
	if strings.HasPrefix(rest, "> ") && strings.HasSuffix(s[:key.start], "<") && !strings.Contains(s[key.end:min(len(s), key.end+longestElement)], "</") {
		return span{}, false // a placeholder, as in "AUTH <password> called without…"
	}
	at := valueAt(s, key.end+len(parts[0]), quote, sign)
	value := s[at.start:at.end]
	inPath := key.start > 0 && s[key.start-1] == '/' && sign != "="
	if inPath || value == "(" || standsIn(value, prose) || !isCredential(name, value) || saysNothing(value) {
		return span{}, false
	}
	if kind == secretOrName {
		spoken := sign == "" || sign == "is" || sign == "was"
		isFlag := sign == "" && strings.HasPrefix(name, "-") && passwordLike(value)
		return at, isFlag || !spoken && (looksRandom(value) || quote != "") && (!objectName().MatchString(value) || uuid().MatchString(value))
	}
	switch sign {
	case "", "is", "was":
		isFlag := sign == "" && strings.HasPrefix(name, "--") && !strings.HasPrefix(value, "-")
		// Java and Go programs have long flags with one hyphen.
		isShort := sign == "" && strings.HasPrefix(name, "-") && !strings.HasPrefix(value, "-") && (passwordLike(value) || strings.HasSuffix(name, "storepass"))
		return at, isShort || isFlag && (looksRandom(value) || !prose && !isWording(value)) || spokenCredential(kind, value, quote != "")
	case ":":
		if quote == "" {
			isVariable := strings.Contains(name, "_") && name == strings.ToUpper(name)
			return at, !isWording(value) && ((kind == password || isVariable) && !prose || len(value) >= 6 && looksRandom(value))
		}
	}
	return at, true
}

// dottedKey judges a final "key" together with the word before its dot.
func dottedKey(s string, key span) (label, string) {
	if key.start < 2 || s[key.start-1] != '.' {
		return harmless, ""
	}
	name := s[keyAround(s, key.start-1).start:key.end]
	if labelOf(name) != password || strings.HasPrefix(name, "private") { // private.key is a file
		return harmless, ""
	}
	return password, name
}

// pairedValue finds the value after a pairJoint, which rest may begin with.
func pairedValue(s string, key span, rest string) (span, bool) {
	parts := pairJoint().FindStringSubmatch(rest)
	if parts == nil {
		return span{}, false
	}
	sign, listed, quote := parts[1]+parts[2], parts[3] != "", parts[4]
	at := valueAt(s, key.end+len(parts[0]), quote, sign)
	value := s[at.start:at.end]
	switch {
	case parts[2] != "": // the attributes are an element's only after its name
		return at, key.start > 0 && (s[key.start-1] == '<' || s[key.start-1] == ':') && strings.TrimSpace(value) != ""
	case listed: // a list of names is no pair
		return at, quote != "" && (s[key.start] == '-' && !isDigit(s[key.end-1]) && !strings.HasPrefix(value, "-") || isKeyLike(value) && !fieldName().MatchString(value))
	}
	return at, quote != "" || sign != "" || strings.Contains(parts[0], "]")
}

// valueAt finds the end of a value.
func valueAt(s string, start int, quote, sign string) span {
	line := s[start:]
	if quote != "" {
		for i := 0; i < len(line) && line[i] != '\n'; i++ {
			if strings.HasPrefix(line[i:], quote) {
				return span{start, start + i}
			}
			if line[i] == '\\' && len(quote) == 1 {
				i++
			}
		}
	}
	stops := " \t\r\n\"'"
	if sign == ">" {
		stops = "<\r\n"
	}
	if end := strings.IndexAny(line, stops); end >= 0 {
		line = line[:end]
	}
	// What follows in a query or a connection string is another setting.
	if next := nextSetting().FindStringIndex(line); next != nil && next[0] > 0 {
		line = line[:next[0]]
	}
	return span{start, start + len(strings.TrimRight(line, `,;:.)}]\`))}
}

var nextSetting = lazy(`[&;,][A-Za-z_][\w.-]*=`)

// spokenCredential judges a word that follows "password" or "token" with no sign between them.
func spokenCredential(kind label, value string, quoted bool) bool {
	if kind == password && quoted {
		return true
	}
	shortest := 6
	if kind == token {
		shortest = 16
	}
	return len(value) >= shortest && strings.ContainsAny(value, "0123456789") && !strings.ContainsAny(value[:1], "/(-[") &&
		!strings.Contains(strings.TrimRight(value, "="), "=") && !strings.Contains(value, "://") &&
		(kind == password || !objectName().MatchString(value) || uuid().MatchString(value))
}

var nonValues = strings.Fields("true false yes no null nil none { [ | > |- >-")

func saysNothing(value string) bool {
	return slices.Contains(nonValues, strings.ToLower(value)) || strings.HasPrefix(value, "{") || strings.HasPrefix(value, "map[")
}

// errorWords begin the rest of a message, as in "cannot read the password: open /etc/x: no such file".
var errorWords = strings.Fields(`a access accessdenied an authentication bad cannot can't connection context could couldn't denied dial
	empty eof error exec exit expired failed field file forbidden get illegal incorrect input invalid is key missing must
	not open permission post read required rpc secret secrets serviceaccounts stat the timed timeout too unable unauthorized
	unexpected unknown unset value wrong x509 tls oauth2 http`)

func isWording(value string) bool {
	return slices.Contains(errorWords, strings.ToLower(value)) || errorName().MatchString(value)
}

// errorName is such as NoCredentialProviders, or a path.
var errorName = lazy(`^(?:(?:[A-Z][a-z]{1,}){2,}(?:Err|Error|Exception|Providers|Failed|Denied|Found|Token)|/[a-z]+/[\w./-]+)$`)
