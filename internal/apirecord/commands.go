package apirecord

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"
)

// Commands returns a line for each command, argument and flag under a node. variableOf names a flag's environment variable, if it has one.
func Commands(node *kong.Node, variableOf func(*kong.Flag) string) (lines []string) {
	name := "command"
	for n, rest := node, ""; n.Parent != nil; n = n.Parent {
		rest = " " + n.Name + rest
		name = "command" + rest
	}
	add := func(format string, args ...any) { lines = append(lines, name+", "+fmt.Sprintf(format, args...)) }
	var flags []string
	needed := 0
	for i, arg := range node.Positional {
		if add("argument %d %s", i+1, kindOf(arg)); arg.Required {
			needed++
		}
	}
	for _, flag := range node.Flags {
		if flag.Hidden {
			continue
		}
		add("flag --%s %s", flag.Name, kindOf(flag.Value))
		for _, other := range otherNames(flag, variableOf(flag)) {
			add("flag --%s, also %s", flag.Name, other)
		}
		if flag.Enum != "" {
			for _, word := range flag.EnumSlice() {
				add("flag --%s, takes %q", flag.Name, word)
			}
		}
		if flag.Required {
			flags = append(flags, "--"+flag.Name)
		}
	}
	// One line has all that must be given, since to need more breaks a script.
	add("needs %d arguments and %s", needed, cmp.Or(strings.Join(sorted(flags), " "), "no flag"))
	for _, alias := range node.Aliases {
		add("also %s", alias)
	}
	if node.DefaultCmd != nil {
		add("default %s", node.DefaultCmd.Name)
	}
	for _, child := range node.Children {
		if !child.Hidden {
			lines = append(lines, Commands(child, variableOf)...)
		}
	}
	return lines
}

func otherNames(flag *kong.Flag, variable string) (names []string) {
	for _, alias := range flag.Aliases {
		names = append(names, "--"+alias)
	}
	if flag.Short != 0 {
		names = append(names, "-"+string(flag.Short))
	}
	if flag.Tag.Negatable != "" {
		names = append(names, "negated")
	}
	if variable != "" {
		names = append(names, variable)
	}
	return names
}

// kindOf says what is typed for a value, whichever Go type holds it.
func kindOf(value *kong.Value) string {
	t := value.Target.Type()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch zero := reflect.Zero(t); {
	case value.IsBool():
		return "switch"
	case value.IsCumulative():
		return "list"
	case t.String() == "time.Duration":
		return "duration"
	case zero.CanInt(), zero.CanUint():
		return "integer"
	case zero.CanFloat():
		return "number"
	}
	return "text"
}
