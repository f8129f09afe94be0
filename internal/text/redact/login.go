package redact

import (
	"slices"
	"strings"
)

var (
	// login is user:password or user/password, at the end of a text.
	login = lazy(`(?:^|[\s"'=(\[,])([A-Za-z_][\w.-]*)([:/])([^\s"'/:=(\[,][!#-&(-.0-~]*)$`)
	// notServer is what follows the @ of an image, a module, a Java object or a Kerberos principal.
	notServer = lazy(`^(?:sha\d+:|[v^~]?\d+(?:\.[\dx]+){0,2}(?:$|[^\w.]|\.\D)|[0-9a-f]{6,}\b|(?:latest|main|master|next|stable)\b|[A-Z0-9-]+(?:\.[A-Z0-9-]+)+\b)`)
	server    = lazy(`^(?://|\(|[a-zA-Z0-9])`)
	// database is a server in a form that no mail address has.
	database = lazy(`^(?://|unix\(|[\w.-]+:\d+/)`)
	// addressLabels come before the address of a person, an account or a node.
	addressLabels = strings.Fields("account author by cc contact email from group mail mailto member name node owner principal recipient sender serviceaccount serviceaccounts sip smtp to user username users")
)

// findLogins locates the password in user:password@host and user/password@host, where no scheme leads them.
func findLogins(s string, prose bool) []span {
	const longest = 160
	var spans []span
	for at := 0; ; at++ {
		next := strings.IndexByte(s[at:], '@')
		if next < 0 {
			return spans
		}
		at += next
		start, host := max(0, at-longest), s[at+1:min(len(s), at+longest)]
		start += strings.LastIndexAny(s[start:at], " \t\n") + 1
		parts := login().FindStringSubmatch(s[start:at])
		if parts == nil || !server().MatchString(host) || notServer().MatchString(host) {
			continue
		}
		user, slashed, secret := parts[1], parts[2] == "/", parts[3]
		if standsIn(secret, prose) || user == "jdbc" || slashed && strings.Contains(user, ".") {
			continue
		}
		isAddress := slices.Contains(addressLabels, strings.ToLower(user)) && mailDomain().MatchString(host)
		if database().MatchString(host) || passwordLike(secret) && !isAddress {
			spans = append(spans, span{at - len(secret), at})
		}
	}
}

var mailDomain = lazy(`^[\w-]+(?:\.[\w-]+)+(?:$|[^\w:/.-]|[.:](?:\s|$))`)
