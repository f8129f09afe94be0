package redact

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Role is what a string is to the object that holds it.
type Role int

// The roles.
const (
	// Field is any string that has no other role.
	Field Role = iota
	// Variable is the literal value of an env variable, a header or a parameter.
	Variable
	// Argument is one word of a command.
	Argument
	// Data is a value of a ConfigMap or a Secret.
	Data
	Annotation
)

// Value is one string of an object.
type Value struct {
	Role Role
	// Name is that of the field, the variable, the key or the annotation.
	Name string
	// Path says where it is. An item of a list goes by its name, if it has one.
	Path string
	// Masked is the string without its credentials.
	Masked   string
	original string
	// previous is the argument before this one.
	previous string
}

// Object copies an object's JSON form, with each string replaced by what show makes of it.
func (r *Redactor) Object(obj map[string]any, show func(Value) string) map[string]any {
	return rewriter{Redactor: r, show: show}.fields("", "", obj)
}

// Alias is a stand-in for a value. Equal values get the same one, and it tells nothing else of them.
func (r *Redactor) Alias(v Value) string {
	if v.original != "" && r.aliases[v.original] == "" {
		r.aliases[v.original] = fmt.Sprintf("redacted-%d", len(r.aliases)+1)
	}
	return r.aliases[v.original]
}

// Hidden stands in a diff for a value that is not shown.
const Hidden = "(hidden)"

// Pair is Object for the two sides of a diff, either of which may be nil. It marks the changes that show would hide.
func (r *Redactor) Pair(before, after map[string]any, show func(Value) string) (shownBefore, shownAfter map[string]any) {
	r.LearnFields(before)
	r.LearnFields(after)
	type shownAt struct{ path, text string }
	was := map[shownAt]string{}
	shownBefore = r.Object(before, func(v Value) string {
		text := show(v)
		was[shownAt{v.Path, text}] = v.original
		return text
	})
	shownAfter = r.Object(after, func(v Value) string {
		text := show(v)
		switch old, existed := was[shownAt{v.Path, text}]; {
		case !existed || old == v.original:
			return text
		case text == Hidden:
			return "(hidden, changed)"
		}
		return text + " (changed)"
	})
	return shownBefore, shownAfter
}

// InDiff shows a variable or a ConfigMap's one-line value only if it is Plain, and an annotation only if it cannot
// be a copy of a manifest or a command. Of a command it shows the programs, the flags and the plain values.
func InDiff(v Value) string {
	switch {
	case v.Role == Argument:
		return plainWords(v)
	case v.Masked != "" && (v.Role == Variable || v.Role == Data && !strings.Contains(v.Masked, "\n")) && !Plain(v.Name, v.Masked),
		v.Role == Annotation && strings.ContainsAny(v.Masked, "{=\n"):
		return Hidden
	}
	return v.Masked
}

type rewriter struct {
	*Redactor
	show func(Value) string
	// command is the one beside the field that is being copied, which its args continue.
	command []string
}

// identifying are the maps by which objects find each other. Their keys say nothing of their values.
var identifying = []string{"labels", "matchLabels", "selector", "nodeSelector"}

func (w rewriter) fields(path, field string, obj map[string]any) map[string]any {
	if obj == nil {
		return nil
	}
	copied := make(map[string]any, len(obj))
	name, _, named := namedValue(obj)
	command, _ := obj["command"].([]any)
	w.command, _ = arguments("command", command)
	for _, key := range slices.Sorted(maps.Keys(obj)) { // so that aliases are the same from run to run
		text, isText := obj[key].(string)
		if !isText {
			copied[key] = w.value(path+"/"+key, key, obj[key])
			continue
		}
		v := Value{Name: key, Path: path + "/" + key, original: text}
		_, hasName := obj["name"]
		switch {
		case named && key == "value":
			if v.Name = name; isVariables(field) {
				v.Role = Variable
			}
		case isVariables(field) && !hasName:
			v.Role = Variable
		case field == "annotations":
			v.Role = Annotation
		case path == "/data" || path == "/stringData" || path == "/binaryData":
			v.Role = Data
		}
		if v.Masked = w.Text(text); !slices.Contains(identifying, field) && w.isSecret(v.Name, text) {
			v.Masked = Mask
		}
		copied[key] = w.show(v)
	}
	return copied
}

func (w rewriter) value(path, field string, value any) any {
	switch v := value.(type) {
	case string:
		return w.show(Value{Name: field, Path: path, Masked: w.Setting(field, v), original: v})
	case map[string]any:
		return w.fields(path, field, v)
	case []any:
		items := make([]any, len(v))
		args, isCommand := arguments(field, v)
		if isCommand && field == "args" {
			args = slices.Concat(w.command, args)
		}
		masked := w.maskArguments(args)
		for i, item := range v {
			at := fmt.Sprint(path, "/", i)
			if fields, _ := item.(map[string]any); fields["name"] != nil {
				at = fmt.Sprint(path, "/", fields["name"])
			}
			if isCommand {
				n := len(args) - len(v) + i
				word := Value{Role: Argument, Name: field, Path: at, Masked: masked[n], original: args[n]}
				if n > 0 {
					word.previous = args[n-1]
				}
				items[i] = w.show(word)
			} else {
				items[i] = w.value(at, field, item)
			}
		}
		return items
	}
	return value
}

// isVariables holds for the fields that list settings by name, such as env, extraEnv, httpHeaders and parameters.
func isVariables(field string) bool {
	lower := strings.ToLower(field)
	return slices.ContainsFunc([]string{"env", "envs", "envvars", "variables", "headers", "params", "parameters"}, func(end string) bool {
		return strings.HasSuffix(lower, end)
	})
}

func namedValue(obj map[string]any) (name, value string, ok bool) {
	name, named := obj["name"].(string)
	value, ok = obj["value"].(string)
	return name, value, named && ok
}

// arguments returns a list's words, if it is a command or a part of one.
func arguments(field string, list []any) ([]string, bool) {
	if field != "command" && !strings.HasSuffix(strings.ToLower(field), "args") {
		return nil, false
	}
	args := make([]string, len(list))
	for i, item := range list {
		var ok bool
		if args[i], ok = item.(string); !ok {
			return nil, false
		}
	}
	return args, true
}

// StandIn reports whether a value is, or has in it, what redaction left in place of another.
func StandIn(value string) bool {
	return strings.Contains(value, Mask) || strings.HasPrefix(value, "redacted-")
}
