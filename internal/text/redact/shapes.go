package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// shape is a credential that is known by its looks. The first group of its pattern is what to hide.
type shape struct {
	// hints are lower-case; the pattern is tried only on text that has one.
	hints   []string
	pattern func() *regexp.Regexp
	// confirm, if set, has the last word on what the pattern found.
	confirm func(value string) bool
}

var shapes = []shape{
	{hints: []string{"private key"}, pattern: lazy(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----((?s:.*?))-----END `)},
	{hints: []string{"private key"}, pattern: lazy(`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----((?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})+)`)},
	// The tail of a log can begin in the middle of a key.
	{hints: []string{"private key"}, pattern: lazy(`((?:[A-Za-z0-9+/=]{16,}\s+)+[A-Za-z0-9+/=]*\s*)-----END [A-Z ]*PRIVATE KEY`)},
	// A line of a .pgpass file.
	{hints: []string{":5432:", ":*:"}, pattern: lazy(`(?m)(?:^|[\s"'])[\w.*-]+:(?:5432|\*):[\w*-]+:[\w.@*-]+:(\S+?)["']?(?:\s|$)`)},
	{hints: []string{"@tcp("}, pattern: lazy(`\w:([^\s:"']+)@tcp\(`)},
	{hints: []string{"jdbc:oracle:"}, pattern: lazy(`(?i)jdbc:oracle:\w+:[^\s/@:]+/([^\s"']+)@`)},
	{hints: []string{"jdbc:oracle:"}, pattern: lazy(`(?i)jdbc:oracle:\w+:[^\s/@:]+/\\*"([^"\n]+?)\\*"@`)},
	{hints: []string{"eyj"}, pattern: lazy(`\b(eyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]*)?)`)},
	{hints: []string{"bearer ", "basic "}, pattern: lazy(`(?i)\b(?:bearer|basic) +([\w.~+/=-]{8,})`), confirm: looksRandom},
	{hints: []string{"authorization"}, pattern: lazy(`(?i)authorization\\*["']?[:=] ?\[?\\*["']?(?:bearer|basic|token|apikey|negotiate) +([\w.~+/=-]+)`)},
	{hints: []string{"cookie"}, pattern: lazy(`(?i)\bcookie\\*["']?: ?\[?\\*["']?[\w.-]+=([^\r\n"'\\]+)`)},
	{hints: []string{"sig=", "signature=", "key="}, pattern: lazy(`(?i)(?:[?&]|\\u0026)(?:sig|[\w-]*signature|key)=([\w%.~+/=-]{8,})`)},
	// Any other scheme has a name of its own.
	{hints: []string{"authorization"}, pattern: lazy(`(?i)authorization\\*["']?[:=,] ?\[?\\*["']?[a-z][\w-]* +([\w.~+/:-]{8,}=*)(?:$|[\s"'\\\],])`), confirm: isKeyLike},
	{hints: []string{"identified "}, pattern: lazy(`(?i)(?:\b(?:user|grant|role) [^\n]*?|["'] |(?m:^)\s*)identified (?:with \w+ )?(?:by|as) (?:password |values )?\\*["']([^"'\n]+?)\\*["']`)},
	{hints: []string{"identified by "}, pattern: lazy(`(?i)\b(?:user|grant|role|connect to) [^\n]*?identified by ([^\s"';\\]+)`), confirm: passwordLike},
	// The commands of Redis, SMTP, FTP and POP, as a client's trace shows them.
	{hints: []string{"auth\"", "auth "}, pattern: lazy(`\bAUTH"? "?(?:[\w-]+"? "?)??([^\s"'\\]+)(?m:["'\\]\S*$|\r?$)`), confirm: passwordLike},
	{hints: []string{"pass "}, pattern: lazy(`(?m)(?:> |: '?)PASS ([^\s"'\\/]+)(?:\\r|\r?$)`), confirm: func(value string) bool { return passwordLike(value) && !strings.HasPrefix(value, "Test") }},
	// Calls as a stack trace shows them: (user, password), and (server, user, password).
	{hints: []string{"auth(", "auth=(", "login(", "authenticate(", "credential(", "credentials(", "bind(", "bind_s("}, pattern: lazy(`(?i)(?:auth=?|login|authenticate|credentials?|bind(?:_s)?)\(\\*["'][^"'\n]*["'], ?\\*["']([^"'\n]+?)\\*["']`)},
	{hints: []string{"connect(", "connection(", "__construct(", "pdo("}, pattern: lazy(`(?i)(?:connect|connection|pdo|(?:pdo|mysqli)->__construct)\((?:\\*["'][^"'\n]*["'], ?){2}\\*["']([^"'\n]+?)\\*["']`)},
	// What is piped to a program that reads a password.
	{hints: []string{"chpasswd"}, pattern: lazy(`\becho ["']?[\w.-]+:([^\s"']+)["']? *\| *(?:sudo )?chpasswd`)},
	{hints: []string{"-stdin", "kinit", "--with-token"}, pattern: lazy(`\b(?:echo|printf) (?:-n |["']?%s["']? )?["']?([^\s"']+)["']? *\|[^|;\n]*(?:-stdin|kinit|--with-token)\b`)},
	// Vault's AppRole. Elsewhere a secret's ID is its name.
	{hints: []string{"secret_id"}, pattern: lazy(`(?i)secret_id\\*["']?[=: ]+\\*["']?([0-9a-f]{8}-[0-9a-f-]{27})`)},
	{hints: []string{"signedheaders="}, pattern: lazy(`, ?Signature=([0-9a-f]{32,})`)},
	// A mail address as the user of a login.
	{hints: []string{"smtp", "imap"}, pattern: lazy(`\w@[\w-]+(?:\.[\w-]+)+:([^\s"'/@]+)(?:$|[\s"'])`), confirm: passwordLike},
	// A passphrase in an INI file has blanks and no quotes.
	{hints: []string{"password = ", "passphrase = "}, pattern: lazy(`(?im)^[ \t]*[\w.-]*pass(?:word|phrase) = (\w+(?: \w+)+)\r?$`)},
	{hints: []string{"pass:"}, pattern: lazy(`-pass(?:in|out|word)? ["']?pass:([^\s"']+)`)},
	{hints: []string{"{ssha", "{sha}", "$2a$", "$2b$", "$2y$", "$apr1$", "$6$"}, pattern: lazy(`(?:\{S?SHA\d*\}|\$(?:2[aby]|apr1|6)\$)([\w./+$=]{20,})`)},
	{hints: []string{":aa"}, pattern: lazy(`\d{6,}:(AA[\w-]{20,})`)}, // a Telegram bot
	{
		hints:   []string{"hf_", "glsa_", "glc_", "glrt-", "gldt-", "glptt-", "sg.", "pypi-", "tskey-", "dop_v1_", "shpat_", "xapp-", "hvb.", "gocspx-", "atatt", "dapi", "nrak-", "age-secret-key-", "q~"},
		pattern: lazy(`\b((?:hf|glsa|glc|dop_v1|shpat)_\w{30,}=*|(?:glrt|gldt|glptt|tskey-[a-z]+|xapp-\d|GOCSPX|NRAK|AGE-SECRET-KEY)-[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}|(?:pypi-Ag|hvb\.|ATATT)[\w=-]{30,}|dapi[0-9a-f]{32}|\w{3}\dQ~[\w~.-]{30,})`),
	},
	{hints: []string{"hooks.slack.com"}, pattern: lazy(`hooks\.slack\.com/services/([\w/]+)`)},
	{
		hints:   []string{"sha256~", "ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xox", "akia", "asia", "aiza", "ya29.", "hvs.", "k_live_", "sk_test_", "whsec_", "sk-", "dckr_pat_", "npm_"},
		pattern: lazy(`\b(sha256~[\w-]{30,}|gh[posu]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abprs]-[\w-]{10,}|A[KS]IA[A-Z0-9]{16}\b|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|hvs\.[\w-]{20,}|(?:[sr]k_live|sk_test|whsec)_\w{16,}|sk-(?:[a-z0-9]{2,6}-){0,2}\w{32}[\w-]*|dckr_pat_[\w-]{16,}|npm_[A-Za-z0-9]{30,})`),
	},
}

func isKeyLike(value string) bool {
	return strings.ContainsAny(value, "0123456789") && (passwordLike(value) || uuid().MatchString(value))
}

type hint struct {
	text  string
	shape *shape
}

// hintsByStart lets one pass over a text look for all hints. A pass for each would be half the cost of redaction.
var hintsByStart = sync.OnceValue(func() *[1 << 12][]hint {
	var index [1 << 12][]hint
	for i := range shapes {
		for _, text := range shapes[i].hints {
			index[startOf(text)] = append(index[startOf(text)], hint{text, &shapes[i]})
		}
	}
	return &index
})

// startOf hashes the first two bytes of a text.
func startOf(s string) int { return int(s[0]&63)<<6 | int(s[1]&63) }

// hintedAt returns the shapes that have a hint in a text.
func hintedAt(lower string) []*shape {
	var found []*shape
	index := hintsByStart()
	for at := range len(lower) - 1 {
		for _, hint := range index[startOf(lower[at:])] {
			if strings.HasPrefix(lower[at:], hint.text) && !slices.Contains(found, hint.shape) {
				found = append(found, hint.shape)
			}
		}
	}
	return found
}

func findShapes(s, lower string, prose bool) []span {
	var spans []span
	for _, shape := range hintedAt(lower) {
		for _, at := range shape.pattern().FindAllStringSubmatchIndex(s, -1) {
			value := s[at[2]:at[3]]
			if !standsIn(value, prose) && (shape.confirm == nil || shape.confirm(value)) {
				spans = append(spans, span{at[2], at[3]})
			}
		}
	}
	return spans
}
