package redact

import (
	"slices"
	"strings"
)

// usage is one way in which a program takes a credential that no name gives away. It picks it from the words after the program.
type usage func(args []word) []span

var (
	// ports is what -p takes in the many programs where it is no password.
	ports        = lazy(`^(?:[\d.]+:)?\d{1,5}(?:[:,-]\d{1,5})*(?:/[a-z]+)?[,.:]?$`)
	slashedLogin = lazy(`^((?i:userid)=)?[\w#$]+/([^@/][^@]*)`)
	scriptPath   = lazy(`^[\w/-]+\.[a-z]{2,4}$`)
	setting      = lazy(`^[a-z_]+=[^=]`)
)

// joinedTo picks the value in -pVALUE.
func joinedTo(flag string) usage {
	return func(args []word) (found []span) {
		for _, arg := range args {
			if strings.HasPrefix(arg.text, flag) {
				found = append(found, arg.from(len(flag)))
			}
		}
		return found
	}
}

// valuesOf returns the values of flags, whether apart from them or joined to them.
func valuesOf(args []word, flags []string) (values []word) {
	for i, arg := range args {
		for _, flag := range flags {
			rest, has := strings.CutPrefix(arg.text, flag)
			switch {
			case !has:
			case rest == "":
				if i+1 < len(args) && !strings.HasPrefix(args[i+1].text, "-") {
					values = append(values, args[i+1])
				}
			case rest[0] == '=':
				values = append(values, word{arg.from(len(flag) + 1), rest[1:]})
			case len(flag) == len("-p") && looksRandom(rest): // -keyout is not -k with a value
				values = append(values, word{arg.from(len(flag)), rest})
			}
		}
	}
	return values
}

// after picks the values of flags.
func after(flags ...string) usage {
	return func(args []word) (found []span) {
		for _, value := range valuesOf(args, flags) {
			found = append(found, value.span)
		}
		return found
	}
}

// second picks the second half of a flag's value, as in -u user:password.
func second(separator string, flags ...string) usage {
	return func(args []word) (found []span) {
		for _, value := range valuesOf(args, flags) {
			if first, rest, paired := strings.Cut(value.text, separator); paired && !strings.HasPrefix(rest, "//") {
				at := value.from(len(first) + len(separator))
				if quote := quoteAt(first, 0); quote != "" && strings.HasSuffix(rest, quote) {
					at.end -= len(quote)
				}
				found = append(found, at)
			}
		}
		return found
	}
}

// within limits a usage to one subcommand.
func within(subcommand string, way usage) usage {
	return func(args []word) []span {
		if len(args) == 0 || args[0].text != subcommand {
			return nil
		}
		return way(args[1:])
	}
}

// anyPair picks the password of each user:password.
func anyPair(args []word) (found []span) {
	for _, arg := range args {
		if user, rest, paired := strings.Cut(arg.text, ":"); paired && user != rest && passwordLike(rest) && !notPassword().MatchString(rest) {
			found = append(found, arg.from(len(user)+1))
		}
	}
	return found
}

func oracleLogin(args []word) (found []span) {
	for _, arg := range args {
		if at := slashedLogin().FindStringSubmatchIndex(arg.text); at != nil && !scriptPath().MatchString(arg.text) {
			found = append(found, span{arg.start + at[4], arg.start + at[5]})
		}
	}
	return found
}

func operandsOf(args []word) []word {
	return slices.DeleteFunc(slices.Clone(args), func(arg word) bool { return strings.HasPrefix(arg.text, "-") })
}

// operand picks the nth word after a subcommand. A plain word counts only at the end, since "vault login failed twice" has one too.
func operand(subcommand string, n int) usage {
	names := strings.Fields(subcommand)
	return func(args []word) []span {
		args = operandsOf(args)
		for i := 0; i+len(names)+n <= len(args); i++ {
			if !slices.EqualFunc(args[i:i+len(names)], names, func(arg word, name string) bool { return arg.text == name }) {
				continue
			}
			at := i + len(names) + n - 1
			if text := args[at].text; !setting().MatchString(text) && (passwordLike(text) || n > 1 && at == len(args)-1 && !isWording(args[i+len(names)].text)) {
				return []span{args[at].span}
			}
		}
		return nil
	}
}

// lastIf picks the last operand of a command that has a certain argument.
func lastIf(marks func(arg string) bool) usage {
	return func(args []word) []span {
		at := slices.IndexFunc(args, func(arg word) bool { return marks(arg.text) })
		operands := operandsOf(args[at+1:])
		if at < 0 || len(operands) == 0 || slices.ContainsFunc(operands, func(arg word) bool { return arg.text == "failed" }) {
			return nil
		}
		return []span{operands[len(operands)-1].span}
	}
}

// besideUser is for any program that was just given a user: -u user:password, or -u user -p password.
func besideUser(args []word) []span {
	found := anyPair(args[:min(len(args), 1)])
	for _, value := range valuesOf(args, []string{"-p", "-P", "-pw"}) {
		if passwordLike(value.text) && !ports().MatchString(value.text) && !setting().MatchString(value.text) && !strings.ContainsAny(value.text, " {") {
			found = append(found, value.span)
		}
	}
	return found
}

// namedOperand is for "config set NAME VALUE", where the name says what the value is.
func namedOperand(args []word) []span {
	if args = operandsOf(args); len(args) < 2 || strings.Contains(args[0].text, "=") || labelOf(args[0].text) < token || !passwordLike(args[1].text) {
		return nil
	}
	return []span{args[1].span}
}
