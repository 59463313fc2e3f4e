//go:build !js

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/alecthomas/kong"
)

const variablePrefix = "SAMETICK_"

// variableOf names a flag's environment variable. A flag that means something else
// in another command has a tag that names its own, so that a server's settings cannot reach it.
func variableOf(flag *kong.Value) string {
	return cmp.Or(flag.Tag.Get("variable"), variablePrefix+strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")))
}

func hasVariable(flag *kong.Value) bool { return flag.Flag != nil && flag.Name != "help" }

func isSecret(flag *kong.Value) bool {
	return strings.Contains(flag.Name, "secret") || strings.Contains(flag.Name, "token")
}

// separators returns what may stand between the values of a flag that can be repeated, or "" if it cannot.
func separators(flag *kong.Value) (chars, inWords string) {
	switch kind := flag.Target.Kind(); {
	case kind == reflect.Slice && flag.Tag.Sep != -1:
		return ", \t\r\n", "commas or spaces"
	case kind == reflect.Slice, kind == reflect.Map: // Their values may hold commas.
		return " \t\r\n", "spaces"
	}
	return "", ""
}

func helpWithVariable(flag *kong.Value) string {
	if !hasVariable(flag) {
		return flag.Help
	}
	if _, between := separators(flag); between != "" {
		return fmt.Sprintf("%s [%s, separated by %s]", flag.Help, variableOf(flag), between)
	}
	return fmt.Sprintf("%s [%s]", flag.Help, variableOf(flag))
}

// variables fill in the flags that were not typed. The parser could, but it takes an empty
// variable for a value, repeats a secret in its errors, and blames the flag for a mistake.
type variables struct {
	used map[*kong.Flag]string
}

func (*variables) Validate(*kong.Application) error { return nil }

func (v *variables) Resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	text := os.Getenv(variableOf(flag.Value))
	if !hasVariable(flag.Value) || strings.TrimSpace(text) == "" {
		return nil, nil // Compose passes an empty value for one that was left out.
	}
	v.used[flag] = text
	between, _ := separators(flag.Value)
	if between == "" {
		if !isSecret(flag.Value) && strings.ContainsFunc(text, unicode.IsControl) {
			return nil, errors.New("it holds a line break or another control character: take that out")
		}
		return text, nil
	}
	// Each piece is read as if it had been typed, so that a mistake is described in the same words.
	all := reflect.New(flag.Target.Type()).Elem()
	for _, piece := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(between, r) }) {
		if err := flag.Mapper.Decode(&kong.DecodeContext{Value: flag.Value, Scan: kong.Scan().PushTyped(piece, kong.FlagValueToken)}, all); err != nil {
			return nil, err
		}
	}
	return asJSON(all), nil
}

// asJSON returns a list or a map in the form in which the parser takes them from a resolver.
func asJSON(all reflect.Value) any {
	list, table := []any{}, map[string]any{}
	for key, value := range all.Seq2() {
		list, table[key.String()] = append(list, value.Interface()), value.Interface()
	}
	if all.Kind() == reflect.Map {
		return table
	}
	return list
}

var (
	flagInText    = regexp.MustCompile(`--([a-z][a-z0-9-]*)( [^\s,]*[^\s,:])?`)
	passwordInURL = regexp.MustCompile(`(://[^\s:/@]*:)\S*@`)
)

// plainSecret is the length from which a secret is looked for without its quotes. A shorter one may be any word of a message.
const plainSecret = 12

// reword fits a message to how the flags were given, and takes out their secrets. If it is
// about one that came from a variable, it speaks of variables for all that were not typed.
func (v *variables) reword(command *kong.Context, message string) string {
	message = passwordInURL.ReplaceAllString(message, "$1…@")
	if command == nil {
		return message
	}
	untyped, blamed := map[string]*kong.Flag{}, false
	for _, flag := range command.Flags() {
		typed := typedValue(command, flag)
		if secret := cmp.Or(typed, v.used[flag]); isSecret(flag.Value) && secret != "" {
			if message = strings.ReplaceAll(message, strconv.Quote(secret), `"…"`); len(secret) >= plainSecret {
				message = strings.ReplaceAll(message, secret, "…")
			}
		}
		if typed == "" && hasVariable(flag.Value) {
			untyped[flag.Name] = flag
		}
	}
	for _, match := range flagInText.FindAllStringSubmatch(message, -1) {
		blamed = blamed || v.used[untyped[match[1]]] != ""
	}
	if !blamed {
		for _, flag := range command.Flags() {
			if value := v.used[flag]; value != "" && strings.Contains(message, strconv.Quote(value)) { // A library knows only the value.
				return variableOf(flag.Value) + ": " + message
			}
		}
		return message
	}
	var replace func(string) string
	replace = func(text string) string {
		match := flagInText.FindStringSubmatch(text)
		flag, next := untyped[match[1]], strings.TrimSpace(match[2])
		switch {
		case flag == nil:
			return "--" + match[1] + flagInText.ReplaceAllStringFunc(match[2], replace)
		case next != "" && (next == flag.PlaceHolder || next == v.used[flag] || unicode.IsDigit(rune(next[0]))):
			return variableOf(flag.Value) + "=" + next
		}
		return variableOf(flag.Value) + flagInText.ReplaceAllStringFunc(match[2], replace)
	}
	return flagInText.ReplaceAllStringFunc(message, replace)
}

// typedValue returns "" for a flag that is not among the arguments.
func typedValue(command *kong.Context, flag *kong.Flag) string {
	for _, step := range command.Path {
		if step.Flag == flag && !step.Resolved {
			return fmt.Sprint(command.Value(step))
		}
	}
	return ""
}

// serviceLink matches what Kubernetes sets for a Service whose name begins with sametick.
var serviceLink = regexp.MustCompile(`^\w+(_SERVICE_(HOST|PORT)\w*=|_PORT_\d+_(TCP|UDP|SCTP)\w*=|_PORT=(tcp|udp|sctp)://)`)

// strayVariables returns the names that look like settings and are none, and those of secrets that are empty.
// Either may leave a server without something that it was meant to have.
func strayVariables(program *kong.Application) (unknown, emptySecrets []string) {
	known := map[string]bool{"SAMETICK_CACHE": false} // and whether each is a secret
	for _, flag := range allFlags(program.Node) {
		known[variableOf(flag.Value)] = isSecret(flag.Value)
	}
	for _, entry := range slices.Sorted(slices.Values(os.Environ())) {
		name, value, _ := strings.Cut(entry, "=")
		if secret, ok := known[name]; secret && strings.TrimSpace(value) == "" {
			emptySecrets = append(emptySecrets, name)
		} else if !ok && strings.HasPrefix(name, variablePrefix) && !serviceLink.MatchString(entry) {
			unknown = append(unknown, name)
		}
	}
	return unknown, emptySecrets
}

func allFlags(node *kong.Node) []*kong.Flag {
	flags := slices.DeleteFunc(slices.Clone(node.Flags), func(flag *kong.Flag) bool { return !hasVariable(flag.Value) })
	for _, child := range node.Children {
		flags = append(flags, allFlags(child)...)
	}
	return flags
}
