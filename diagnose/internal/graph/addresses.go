package graph

import (
	"cmp"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"culprit/diagnose/snapshot"
	"culprit/knowledge/failure"
)

// addressList gathers the addresses in one container's settings.
type addressList struct {
	found []named[snapshot.Address]
	// ports have settings of their own, such as DB_PORT beside DB_HOST.
	ports []named[Variable]
}

// named has the name of its setting without the last word, by which a host and a port belong together.
type named[T any] struct {
	stem  string
	value T
}

const mostAddresses = 60

var (
	hostWords = strings.Fields("host hosts hostname server servers addr address addresses endpoint endpoints url uri service svc " +
		"broker brokers upstream backend target")
	listenWords = strings.Fields("listen bind advertise advertised allowed cors origin origins public external redirect callback no_proxy")
	// ownHostNames are what servers call the address that they listen on, and sideWords mark a listener that is not the main one.
	ownHostNames = []string{"host", "server address", "http host"}
	sideWords    = strings.Fields("metrics admin debug pprof health")
	secretWords  = strings.Fields("password passwd pass pwd secret token key credential credentials auth")
	// nginxUpstreams end as the names of passwords do, and are followed by a host.
	nginxUpstreams = strings.Fields("proxy_pass grpc_pass fastcgi_pass")
	// wordStarts make one word with "host", "port" or "url", as in localhost, support and curl.
	wordStarts = strings.Fields("local sup trans re ex im c")
	// identifierSchemes make URLs whose first part is no host.
	identifierSchemes = strings.Fields("kubernetes spiffe file unix s3 s3a gs classpath")
	// plainWords are values, or follow "address" or "server" in a sentence.
	plainWords = strings.Fields("true false null none on off or and is was not of to in at for from with the as if then else do")
	// hostFlags and hostCommands are followed by a host in a shell command, as in an init container that waits.
	hostFlags    = strings.Fields("-h -z -zv -vz")
	hostCommands = strings.Fields("nc ncat nslookup dig ping telnet")
)

func (l *addressList) addVariable(v Variable) {
	if strings.ContainsAny(v.Value, " \n;{") {
		l.addText(v.Value, v)
		return
	}
	for value := range strings.SplitSeq(withoutLogin(v.Value), ",") {
		l.add(v.Name, value, v)
	}
}

// addText reads a command or a file of any format as words, in which a name is followed by its value.
func (l *addressList) addText(text string, from Variable) {
	const longest = 64 << 10
	for line := range strings.Lines(text[:min(len(text), longest)]) {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "#") || strings.HasPrefix(trimmed, "//") {
			continue
		}
		var words []string
		for field := range strings.FieldsSeq(withoutMessages(line)) {
			if field == "{" { // the name of a block, such as nginx's server, has no value
				words = append(words, "{")
			}
			words = append(words, strings.FieldsFunc(withoutLogin(field), func(r rune) bool { return strings.ContainsRune(`"',;=[]{}<>|&`, r) })...)
		}
		for i, word := range words {
			name := ""
			if i > 0 {
				name = strings.TrimSuffix(words[i-1], ":")
			}
			if name == "" && i > 1 { // a quoted name, and then its colon
				name = words[i-2]
			}
			setting := from
			if setting.Key == "" && strings.HasPrefix(name, "--") {
				setting.Key = name
			}
			switch before := len(l.found); {
			case slices.Contains(hostFlags, name) || afterCommand(words[:i]):
				l.add("host", word, setting)
				if len(l.found) > before && i+1 < len(words) {
					l.add("port", words[i+1], setting)
				}
			case name == "-p":
				l.add("port", word, setting)
			default:
				l.add(name, word, setting)
			}
		}
	}
}

var printed = regexp.MustCompile(`\b(?:echo|printf|print|puts|console\.\w+)[ (]+(?:-\w+ |f)?(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^;&|>"']*)(\s*>+\s*/(?:tmp|etc|app|opt|var|run)\b)?`)

// withoutMessages drops what a script prints, unless it writes that to a file. In a sentence, any word may follow "server".
func withoutMessages(line string) string {
	if !strings.Contains(line, "echo") && !strings.Contains(line, "print") && !strings.Contains(line, "puts") && !strings.Contains(line, "console.") {
		return line
	}
	return printed.ReplaceAllStringFunc(line, func(command string) string {
		if toFile := printed.FindStringSubmatch(command)[1] != ""; toFile || strings.Contains(command, "$(") {
			return command
		}
		return " "
	})
}

// afterCommand reports whether only flags stand between one of hostCommands and the next word.
func afterCommand(words []string) bool {
	for _, word := range slices.Backward(words) {
		if _, err := strconv.Atoi(word); err != nil && !strings.HasPrefix(word, "-") {
			return slices.Contains(hostCommands, word)
		}
	}
	return false
}

// withoutLogin cuts the user and the password out of a URL or a DSN, whatever characters they have.
func withoutLogin(value string) string {
	at := strings.LastIndex(value, "@")
	if at < 0 {
		return value
	}
	rest := value[at+1:]
	if inner, ok := strings.CutPrefix(rest, "tcp("); ok {
		return "mysql://" + strings.Replace(inner, ")", "", 1)
	}
	if scheme := strings.Index(value[:at], "://"); scheme >= 0 {
		return value[:scheme+3] + rest
	}
	return ""
}

var hostName = regexp.MustCompile(`^(?:[a-z0-9_]|\$\([\w.-]+\))(?:[a-z0-9_.-]|\$\([\w.-]+\))*$`)

// add takes a URL wherever it stands, and a bare host or port only under a name that says what it is.
func (l *addressList) add(name, value string, from Variable) {
	if value == "" || len(l.found) == mostAddresses {
		return
	}
	scheme, rest, isURL := strings.Cut(value, "://")
	if !isURL {
		scheme, rest = "", value
	}
	if scheme == "dns" { // gRPC's form is dns://RESOLVER/HOST:PORT
		_, rest, _ = strings.Cut(rest, "/")
	}
	if slices.Contains(identifierSchemes, scheme) {
		return
	}
	words := nameWords(name)
	last, stem := words[len(words)-1], strings.Join(words[:len(words)-1], " ")
	mentions := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	binds := mentions([]string{"listen", "bind"}) || slices.Contains(ownHostNames, strings.Join(words, " "))
	host, port, _ := strings.Cut(rest, ":")
	if loopback := host == "localhost" || strings.HasPrefix(host, "127."); binds && loopback && !mentions(sideWords) {
		address := snapshot.Address{Host: host, Port: portOf(port), Binds: true, Source: from.Source, Setting: from.Key}
		l.found = append(l.found, named[snapshot.Address]{"listen", address})
		return
	}
	credential := !isURL && slices.Contains(secretWords, last) && !slices.Contains(nginxUpstreams, name)
	switch {
	case mentions(listenWords), credential:
		return
	case last == "port" && portOf(value) != 0:
		from.Value = value
		l.ports = append(l.ports, named[Variable]{stem, from})
		return
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	host, port, _ = strings.Cut(rest, ":")
	if !strings.Contains(host, "$(") {
		host = strings.ToLower(host)
	}
	saysHost := slices.Contains(hostWords, last) && port == ""
	hasPort := portOf(port) != 0 && last != "image" // an image's tag may be a number
	if !isURL && !saysHost && !hasPort || !isHost(host) {
		return
	}
	scheme = strings.ToLower(scheme[strings.LastIndex(scheme, ":")+1:]) // of jdbc:postgresql, the last part
	address := snapshot.Address{Host: strings.TrimSuffix(host, "."), Port: portOf(port), Scheme: scheme, Source: from.Source, Setting: from.Key}
	for _, part := range from.parts { // the setting to change is the one that was expanded
		if strings.HasPrefix(rest, part.Value) && part.Value != "" {
			address.Source, address.Setting = part.Source, part.Key
		} else if part.Value == port {
			address.PortSource, address.PortSetting = part.Source, part.Key
		}
	}
	l.found = append(l.found, named[snapshot.Address]{stem, address})
}

// nameWords splits DB_HOST, db.host, --db-host and PGHOST alike. It has at least one.
func nameWords(name string) []string {
	name = strings.ToLower(name)
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == '.' || r == '-' })
	if len(words) == 0 || name == "no_proxy" {
		return []string{name}
	}
	last := words[len(words)-1]
	for _, suffix := range []string{"host", "port", "url"} {
		if stem, ok := strings.CutSuffix(last, suffix); ok && stem != "" && !slices.Contains(wordStarts, stem) {
			return append(words[:len(words)-1], stem, suffix)
		}
	}
	return words
}

func isHost(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsUnspecified()
	}
	return strings.ContainsFunc(host, func(r rune) bool { return r >= 'A' }) && len(host) <= 253 && hostName.MatchString(host) &&
		!slices.Contains(plainWords, host)
}

func portOf(text string) int32 {
	if text == "" { // the usual case, and an error costs more
		return 0
	}
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return 0
	}
	return int32(port)
}

// complete gives each host the port of the same stem, or else its scheme's.
func (l *addressList) complete(container string) []snapshot.Address {
	var addresses []snapshot.Address
	for i, each := range l.found {
		address := each.value
		address.Container = container
		// In a file, several hosts may have one stem, and their ports come in the same order.
		earlier := 0
		for _, other := range l.found[:i] {
			if other.stem == each.stem && other.value.Port == 0 {
				earlier++
			}
		}
		ports := slices.DeleteFunc(slices.Clone(l.ports), func(port named[Variable]) bool { return port.stem != each.stem })
		if address.Port == 0 && address.Scheme == "" && earlier < len(ports) {
			port := ports[earlier].value
			address.Port, address.PortSource, address.PortSetting = portOf(port.Value), port.Source, port.Key
		}
		address.Port = cmp.Or(address.Port, failure.DefaultPort(address.Scheme))
		if !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}
