package redact

import (
	"slices"
	"strings"
	"unicode"
)

// label is what the name of a setting says of its value.
type label int

const (
	harmless label = iota
	// secretOrName is a name such as "secret", whose value is more often the name of a Secret than a secret.
	secretOrName
	// token is a name that also ends many error messages, as in "failed to fetch token: …".
	token
	password
)

// endings are the ends of the names of credentials, most telling first.
var endings = []struct {
	label label
	words []string
}{
	{password, strings.Fields(`password passwords passwd passphrase passcode pass pwd clientsecret jwtsecret appsecret apisecret sessionsecret
		cookiesecret signingsecret sharedsecret secretkey accesskey apikey privatekey accountkey licensekey encryptionkey signingkey masterkey
		keydata secretkeybase bindpw rootpw`)},
	{token, strings.Fields("token credential credentials creds auth authorization authkey vaultsecretid")},
	{secretOrName, []string{"secret"}},
}

var (
	// stems are what the name of every credential contains.
	stems = strings.Fields("pass pw secret key token cred auth salt pepper psk _pat _pin")
	// shortWords name a credential only as whole words.
	shortWords = strings.Fields("pw salt pepper psk pat pin")
	// descriptors end the names of settings that are about a credential, or that say where or how something runs.
	descriptors = strings.Fields(`account addr address addresses algorithm arn audience bucket class cluster cmd command count database db dir
		directory domain duration enabled endpoint endpoints env environment expiration expiry field file filename format group header home
		host hostname hosts id image interval issuer lang length level lifetime limit locale location method mode mount name namespace path
		policy port prefix profile profiles protocol provider queue ref region required role rounds scheme scope secs seconds selector server
		servers service size source stdin strategy tag timeout timezone topic ttl type tz uri url user username version zone`)
	// owners are the descriptors that say whose a password is, as in PASSWORD_DB.
	owners = strings.Fields("account cluster database db hash server service user")
	// switches begin the names of settings that turn something on or off.
	switches = strings.Fields("allow ask automount disable enable has is no require skip use")
	// plainKeys are the kinds of key that unlock nothing.
	plainKeys = strings.Fields(`annotation cache config configmap data dedup election foreign group hash idempotency index label lock map
		metric node object partition primary pub public range routing row s3 selector shard sort state taint topology unique`)
)

// wordsOf splits DB_PASSWORD, --db-password and dbPassword alike. It drops the digits that end a word.
func wordsOf(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	var words []string
	for word := range strings.FieldsFuncSeq(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if word != "s3" {
			word = strings.TrimRight(word, "0123456789")
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// labelOf judges a name by its end, and failing that by an earlier word, as in DB_PASSWORD_PROD.
func labelOf(name string) label {
	lower := strings.ToLower(name)
	if name == "PWD" || name == "OLDPWD" || name == "PASS" || !slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(lower, stem) }) {
		return harmless
	}
	words := wordsOf(name)
	if len(words) == 0 || slices.Contains(switches, words[0]) {
		return harmless
	}
	last := words[len(words)-1]
	if slices.Contains(words, "password") && slices.Contains(owners, last) {
		return password
	}
	// The kubelet sets TOKEN_API_PORT_80_TCP for a Service named token-api.
	if kind := labelOfEnd(words); kind != harmless || slices.Contains(descriptors, last) || slices.Contains(words, "port") {
		return kind
	}
	// A name with only hyphens is more likely that of an object, such as token-service-7d9f, than of a setting.
	if !strings.Contains(name, "_") && !strings.HasPrefix(name, "--") {
		return harmless
	}
	for end := len(words) - 1; end > 0; end-- {
		if kind := labelOfEnd(words[:end]); kind != harmless && words[end-1] != "auth" && words[end-1] != "authorization" {
			return kind
		}
	}
	return harmless
}

func labelOfEnd(words []string) label {
	joined, last := strings.Join(words, ""), words[len(words)-1]
	if slices.ContainsFunc([]string{"bypass", "proxypass", "compass"}, func(word string) bool { return strings.HasSuffix(joined, word) }) {
		return harmless
	}
	for _, ending := range endings {
		if slices.ContainsFunc(ending.words, func(word string) bool { return strings.HasSuffix(joined, word) }) {
			return ending.label
		}
	}
	if slices.Contains(shortWords, last) || (last == "key" || last == "keys") && len(words) > 1 && !slices.Contains(plainKeys, words[len(words)-2]) {
		return token
	}
	return harmless
}

// isCredential reports whether a setting's name says that this value is a credential.
func isCredential(name, value string) bool {
	kind := labelOf(name)
	if kind == harmless || standsIn(value, false) || saysNothing(value) && !strings.HasPrefix(value, "{") || isPath(value) {
		return false
	}
	// Any password can be a number or a word, but these are what TOKEN_REFRESH and AUTH are set to.
	return kind == password && labelOfEnd(wordsOf(name)) == password || !measure().MatchString(value) && !slices.Contains(commonValues, strings.ToLower(value))
}

var (
	// measure is a small number, a duration, a size or a version.
	measure = lazy(`^(?:-?\d{1,5}(?:\.\d{1,4}){0,3}(?:[a-zA-Z]{1,2}|%)?|v\d{1,4}(?:\.\d{1,4}){0,3})$`)
	path    = lazy(`^\.{0,2}/[a-z][a-z0-9_.-]*(?:/[\w.-]+)*/?$`)
	// origin is a URL of a server alone, which is a place under any name.
	origin = lazy(`^[a-z][a-z0-9+]*://[a-z0-9.-]+(?::\d{1,5})?/?$`)
	// place is a word, a host with its port, an image or a URL without a query, or a list of them.
	place = lazy(`^(?:(?:jdbc:)?[a-z][a-z0-9+]*://(?:[\w.-]*:\[redacted\]@)?)?[\w.:/, -]+$`)

	commonValues = strings.Fields(`true false yes no on off none auto enabled disabled required optional always never trace debug info warn
		warning error json text dev development test staging prod production basic bearer oidc ldap oauth oauth2 jwt`)
)

func isPath(value string) bool { return path().MatchString(value) }

// Plain reports whether a setting's value is plainly no secret: a switch, a number, a path or a server's URL, or a host, a region
// or the like under a name that says so.
func Plain(name, value string) bool {
	if isCredential(name, value) || len(embedded(name, value)) > 0 {
		return false
	}
	if isPath(value) || measure().MatchString(value) || slices.Contains(commonValues, strings.ToLower(value)) {
		return true
	}
	words := wordsOf(name)
	parts := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(".:/, ", r) })
	described := len(words) > 0 && slices.Contains(descriptors, strings.TrimPrefix(words[len(words)-1], "pg")) // as in PGHOST
	return (described || origin().MatchString(value)) && place().MatchString(value) && !slices.ContainsFunc(parts, generated)
}

// generated reports whether a value looks like the output of a random generator: a long run that mixes letters and digits.
func generated(value string) bool {
	const shortest = 16
	if len(value) < shortest || !tokenAlphabet().MatchString(value) {
		return false
	}
	mixedCase := strings.ToLower(value) != value && strings.ToUpper(value) != value
	return strings.ContainsAny(value, "0123456789") && strings.ContainsFunc(value, unicode.IsLetter) &&
		(mixedCase || !strings.ContainsAny(value, "-_/") || uuid().MatchString(value))
}

var tokenAlphabet = lazy(`^[\w+/-]+=*$`)
