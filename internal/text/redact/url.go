package redact

import "strings"

var (
	// portAndPath is what follows the colon in https://host:8443/@scope, where there is no password.
	portAndPath = lazy(`^\d{1,5}[/?#]`)
	query       = lazy(`\?[\w.-]+=`)
	webScheme   = lazy(`(?i)(?:https?|wss?|docker|oci|docker-pullable)$`)
)

// findInURLs locates the credential before the host of each URL. People do not escape passwords, so one may hold / or @.
func findInURLs(s string, prose bool) []span {
	var spans []span
	for start := 0; ; {
		at := strings.Index(s[start:], "://")
		if at < 0 {
			return spans
		}
		const longestScheme = 16
		scheme := s[max(start, start+at-longestScheme) : start+at]
		start += at + len("://")
		rest, _, _ := strings.Cut(s[start:], "://")
		if end := strings.IndexAny(rest, " \t\r\n\""); end >= 0 {
			rest = rest[:end]
		}
		if found, ok := credentialIn(scheme, rest); ok && !standsIn(rest[found.start:found.end], prose) {
			spans = append(spans, span{start + found.start, start + found.end})
		}
	}
}

// credentialIn takes what follows a URL's scheme.
func credentialIn(scheme, rest string) (span, bool) {
	first := strings.IndexByte(rest, '@')
	if first < 0 || strings.HasPrefix(rest, "[") {
		return span{}, false
	}
	if at := query().FindStringIndex(rest[first:]); at != nil {
		rest = rest[:first+at[0]]
	}
	rest, _, _ = strings.Cut(rest, "@sha256:")
	end := strings.LastIndexByte(rest, '@')
	if end < 0 {
		return span{}, false
	}
	web := webScheme().MatchString(scheme)
	user, secret, paired := strings.Cut(rest[:end], ":")
	switch {
	case strings.ContainsAny(user, "/?"):
		return span{}, false
	case !paired: // a token in the user's place
		return span{0, end}, len(user) >= 20 || (web || strings.HasSuffix(scheme, "nats")) && len(user) >= 8 && strings.ContainsAny(user, "0123456789") || scrambled(user)
	case portAndPath().MatchString(secret) && (web || query().MatchString(secret)):
		return span{}, false
	}
	return span{len(user) + 1, end}, true
}
