package redact

import (
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

var (
	// shellFlag is the flag after which a shell takes its script, such as -c or -ec.
	shellFlag = lazy(`^-[a-z]{0,4}c$`)
	// utilities take no credential as an argument.
	utilities = strings.Fields(`basename cat cd chgrp chmod chown cp date dirname exit getent head kill ln ls mkdir mv nc nslookup ping return rm rmdir
		seq shift sleep source . sync tail tar tee timeout touch ulimit umask wait wc`)
	// runners take a program, a script or a subcommand as their first argument.
	runners = strings.Fields(`alembic apk apt-get aws bash bundle celery docker dotnet dumb-init exec flask gcloud git go gosu gunicorn helm java kubectl
		make node nohup npm npx php pip pnpm poetry python python3 rails rake ruby sh tini uvicorn yarn`)
	// signals are what scripts write to a file for a probe to find.
	signals = strings.Fields("ok OK ready done healthy up started true")
	// listeners take a port after -p, where many other programs take a password.
	listeners  = strings.Fields("httpd memcached ncat pg_dump pg_isready psql redis-cli ssh sshd")
	portNumber = lazy(`^\d{1,5}$`)
	subcommand = lazy(`^[a-z][a-z:_-]*$`)
	fileName   = lazy(`^[\w./*-]+\.(?:sh|py|js|mjs|ts|rb|php|jar|dll|ya?ml|json|toml|ini|conf|cfg|properties|xml|sql|txt|log|pid|sock|html)$`)
	webAddress = lazy(`^https?://[a-z0-9.-]+(?::\d+)?(?:/[a-z_.-]{0,16})*$`)
	shortFlags = lazy(`^[-+][a-zA-Z]{1,3}$`)
)

// plainScript hides the words of a shell script that could be a credential, and keeps its structure, its programs and
// its variables' names. It reports false for text that is no script.
func plainScript(text string) (string, bool) {
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(text), "")
	if err != nil {
		return "", false
	}
	s := script{text: text, shown: map[*syntax.Word]bool{}, captured: map[syntax.Command]bool{}}
	syntax.Walk(file, s.visit)
	slices.SortFunc(s.hidden, func(a, b span) int { return a.start - b.start })
	var out strings.Builder
	done := 0
	for _, at := range s.hidden {
		if at.start < done {
			continue
		}
		if at.start > done || done == 0 { // the parser splits a word at a mask's bracket
			out.WriteString(text[done:at.start] + Hidden)
		}
		out.WriteString(strings.Repeat("\n", strings.Count(text[at.start:at.end], "\n")))
		done = at.end
	}
	return out.String() + text[done:], true
}

// script is the reading of one. A word is hidden unless the command that holds it has found it harmless.
type script struct {
	text  string
	shown map[*syntax.Word]bool
	// captured are the commands whose output goes elsewhere than to the log.
	captured map[syntax.Command]bool
	hidden   []span
}

func spanOf(node syntax.Node) span { return span{int(node.Pos().Offset()), int(node.End().Offset())} }

// literal is a word as it is written, without the quotes around it.
func (s *script) literal(word *syntax.Word) string {
	return strings.Trim(s.text[spanOf(word).start:spanOf(word).end], `"'`)
}

func (s *script) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Comment:
		s.hidden = append(s.hidden, span{spanOf(n).start + 1, spanOf(n).end})
	case *syntax.BinaryCmd:
		if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
			s.capture(n.X)
		}
	case *syntax.CmdSubst, *syntax.ProcSubst:
		s.capture(n)
	case *syntax.Stmt:
		for _, redirect := range n.Redirs {
			s.shown[redirect.Word] = redirect.Op != syntax.WordHdoc
			if redirect.Op != syntax.DplOut && n.Cmd != nil {
				s.capture(n.Cmd)
			}
		}
	case *syntax.Assign:
		if n.Name != nil && n.Value != nil {
			s.shown[n.Value] = Plain(n.Name.Value, s.literal(n.Value))
		}
	case *syntax.ParamExp:
		if n.Param != nil && n.Exp != nil && n.Exp.Word != nil {
			s.shown[n.Exp.Word] = Plain(n.Param.Value, s.literal(n.Exp.Word))
		}
	case *syntax.CallExpr:
		s.call(n, n.Args)
	case *syntax.ArithmExp:
		return false
	case *syntax.Word:
		if !s.shown[n] {
			s.hideLiterals(n.Parts)
		}
	}
	return true
}

func (s *script) capture(node syntax.Node) {
	syntax.Walk(node, func(inner syntax.Node) bool {
		if call, ok := inner.(*syntax.CallExpr); ok {
			s.captured[call] = true
		}
		return true
	})
}

func (s *script) hideLiterals(parts []syntax.WordPart) {
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.DblQuoted:
			s.hideLiterals(p.Parts)
		case *syntax.Lit, *syntax.SglQuoted:
			at := spanOf(p)
			if flag, _, joined := strings.Cut(s.text[at.start:at.end], "="); joined && bareFlag().MatchString(flag) {
				at.start += len(flag + "=")
			}
			if rest := s.text[at.start:at.end]; rest != Mask && strings.Trim(rest, " \n/:@'") != "" {
				s.hidden = append(s.hidden, at)
			}
		}
	}
}

// call marks the harmless words of one command.
func (s *script) call(call *syntax.CallExpr, words []*syntax.Word) {
	if len(words) == 0 {
		return
	}
	program := s.literal(words[0])
	s.shown[words[0]] = program == "[" || program == ":" || programName().MatchString(program) && !generated(program)
	program = program[strings.LastIndex(program, "/")+1:]
	if len(words) > 1 && (slices.Contains(runners, program) && subcommand().MatchString(s.literal(words[1])) || program == "exec") {
		s.call(call, words[1:])
		return
	}
	if len(words) > 2 && program == "timeout" {
		s.shown[words[1]] = true
		s.call(call, words[2:])
		return
	}
	for i, word := range words[1:] {
		text, previous := s.literal(word), s.literal(words[i])
		flag, value, joined := strings.Cut(text, "=")
		afterFlag := strings.HasPrefix(previous, "-")
		switch {
		case bareFlag().MatchString(text), joined && plainAfter(flag, value), plainAfter(previous, text), fileName().MatchString(text), webAddress().MatchString(text):
			s.shown[word] = true
		case isStatement(text), previous == "-p" && slices.Contains(listeners, program) && portNumber().MatchString(text):
			s.shown[word] = true
		case slices.Contains(utilities, program):
			s.shown[word] = !generated(text)
		case program == "set":
			s.shown[word] = shortFlags().MatchString(text) || strings.HasSuffix(previous, "o") && afterFlag
		case program == "[" || program == "test":
			s.shown[word] = slices.Contains([]string{"]", "=", "==", "!=", "!"}, text) || shortFlags().MatchString(text) || afterFlag && measure().MatchString(text)
		case program == "echo" || program == "printf":
			s.shown[word] = !s.captured[call] && isMessage(text) || slices.Contains(signals, text)
		default:
			s.shown[word] = !afterFlag && slices.Contains(commonVerbs, text)
		}
	}
}

var commonVerbs = strings.Fields("add apply build check create delete get init install list migrate run serve server start status sync up update upgrade worker")

// isMessage holds for words that a person would write to a log.
func isMessage(text string) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		word = strings.Trim(word, `.,:;!?()[]"'`)
		capitals := strings.TrimFunc(word, unicode.IsUpper) == ""
		return looksRandom(word) && !capitals && !strings.HasPrefix(word, "$") && !isPath(word) && !measure().MatchString(word)
	})
}

var (
	destructive = lazy(`(?i)^(?:del|delete|drop|truncate|flushall|flushdb|unlink|shutdown|purge|rm)\b`)
	// givesValue matches what may come before a credential or another value in a statement.
	givesValue = lazy(`(?i)auth|pass|identified|secret|token|login|hello|\bset\b|['"=]`)
)

// isStatement holds for a command to a database or a shell that destroys something, which a person must see
// wherever it is sent, and that has only plain words.
func isStatement(text string) bool {
	words := strings.NewReplacer(`\r`, " ", `\n`, " ", "_", " ").Replace(text)
	return destructive().MatchString(words) && !givesValue().MatchString(words) && isMessage(words)
}
