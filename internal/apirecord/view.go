package apirecord

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The compiler writes declarations in one layout: each begins a line, and each of its members is indented once.
var (
	declarationStart = regexp.MustCompile(`(?m)^[^\s}\])]`)
	memberStart      = regexp.MustCompile(`(?m)^ {4}[^\s}\])]`)
	declared         = regexp.MustCompile(`^(export )?(?:declare )?((?:abstract )?class|interface|type|function|const|let|enum) (\w+)`)
	listed           = regexp.MustCompile(`^(import|export) (?:type )?\{(.*)\}(?: from "(.*)\.ts")?;$`)
	memberName       = regexp.MustCompile(`^(?:readonly )?(\w+)(\??)`)
	word             = regexp.MustCompile(`"[^"]*"|\w+\??:?`)
	parameterName    = regexp.MustCompile(`^ ?(\.\.\.)?(?:\w+|\{[^{}]*\}|\[[^\[\]]*\])(\??): `)
)

// A View is the TypeScript declarations of a module and of those that it imports.
type View struct {
	dir   string
	files map[string]*declarations
	// Lent names the interfaces that only the page implements, and that can therefore gain members.
	Lent []string
}

type declarations struct {
	own     map[string][]string // by name; a function has one for each overload
	foreign map[string]symbol
	exports map[string]string // the file's own name for each
}

type symbol struct{ file, name string }

// Declare has the compiler write into dir the declarations of a TypeScript file, under the options of a tsconfig.json.
func Declare(ctx context.Context, tsc, tsconfig, file, dir string) (*View, error) {
	project := filepath.Join(dir, "tsconfig.json")
	options := fmt.Sprintf(`{"extends": %q, "files": [%q], "include": [], "compilerOptions": {"noEmit": false, "noCheck": true,
		"declaration": true, "emitDeclarationOnly": true, "removeComments": true, "rootDir": %q, "outDir": %q}}`, tsconfig, file, filepath.Dir(file), dir)
	if err := os.WriteFile(project, []byte(options), 0o600); err != nil {
		return nil, err
	}
	_, err := output(exec.CommandContext(ctx, tsc, "-p", project))
	return &View{dir: dir, files: map[string]*declarations{}}, err
}

// Exports returns a line for each export of a module, named as its file is without ".ts", and for each of their members.
func (v *View) Exports(module string) (lines []string, err error) {
	if err := v.read(module); err != nil {
		return nil, err
	}
	public := map[symbol]string{}
	var queue []symbol
	for name, local := range v.files[module].exports {
		s := v.resolve(symbol{module, local})
		if len(v.files[s.file].own[s.name]) == 0 {
			return nil, fmt.Errorf("the declaration of %s was not found", name)
		}
		public[s], queue = name, append(queue, s)
	}
	for i := 0; i < len(queue); i++ { //nolint:intrange // Expanding one can add another.
		s := queue[i]
		for _, text := range v.files[s.file].own[s.name] {
			lines = append(lines, v.describe(v.expand(s.file, text, public, &queue), cmp.Or(public[s], s.name))...)
		}
	}
	return sorted(lines), nil
}

func (v *View) read(file string) error {
	if v.files[file] != nil {
		return nil
	}
	source, err := os.ReadFile(filepath.Join(v.dir, file+".d.ts"))
	if err != nil {
		return err
	}
	d := &declarations{map[string][]string{}, map[string]symbol{}, map[string]string{}}
	v.files[file] = d
	for _, text := range splitAt(declarationStart, string(source)) {
		if match := declared.FindStringSubmatch(text); match != nil {
			if d.own[match[3]] = append(d.own[match[3]], text); match[1] != "" {
				d.exports[match[3]] = match[3]
			}
		} else if match := listed.FindStringSubmatch(text); match != nil {
			if err := v.readList(file, match[1] == "export", match[2], match[3]); err != nil {
				return err
			}
		} else if strings.HasPrefix(text, "export") {
			return fmt.Errorf("%s.ts has an export that cannot be recorded, so list its names: %s", file, text)
		}
	}
	return nil
}

func (v *View) readList(file string, exported bool, names, from string) error {
	d := v.files[file]
	for item := range strings.SplitSeq(names, ",") {
		words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(item), "type "))
		if len(words) == 0 {
			continue
		}
		name, as := words[0], words[len(words)-1]
		if from != "" {
			d.foreign[as] = symbol{filepath.Join(filepath.Dir(file), from), name}
			if err := v.read(d.foreign[as].file); err != nil {
				return err
			}
			name = as
		}
		if exported {
			d.exports[as] = name
		}
	}
	return nil
}

// resolve follows imports to where a name is declared.
func (v *View) resolve(s symbol) symbol {
	if from, ok := v.files[s.file].foreign[s.name]; ok {
		return v.resolve(symbol{from.file, cmp.Or(v.files[from.file].exports[from.name], from.name)})
	}
	return s
}

// expand writes out the plain aliases in a text that users cannot name, and queues whatever else of the kind it has.
func (v *View) expand(file, text string, public map[symbol]string, queue *[]symbol) string {
	return word.ReplaceAllStringFunc(text, func(name string) string {
		s := v.resolve(symbol{file, name})
		own := v.files[s.file].own[s.name]
		if len(own) == 0 || public[s] != "" {
			return cmp.Or(public[s], name)
		}
		if _, meaning, plain := strings.Cut(own[0], "type "+s.name+" = "); plain && !slices.Contains(word.FindAllString(meaning, -1), s.name) {
			return oneLine(v.expand(s.file, meaning, public, queue))
		}
		if !slices.Contains(*queue, s) {
			*queue = append(*queue, s)
		}
		return name
	})
}

func (v *View) describe(text, name string) (lines []string) {
	match := declared.FindStringSubmatch(text)
	subject, rest := "view "+match[2]+" "+name, text[len(match[0]):]
	if match[2] != "interface" && !strings.HasSuffix(match[2], "class") {
		return []string{withoutNames(oneLine(subject + rest))}
	}
	head, body, _ := strings.Cut(strings.TrimSuffix(rest, "}"), " {\n")
	lines = append(lines, subject+strings.TrimRight(withoutNames(head), " "))
	var needed []string
	for _, member := range splitAt(memberStart, body) {
		if member = oneLine(member); strings.HasPrefix(member, "private ") || strings.HasPrefix(member, "#") {
			continue
		}
		lines = append(lines, subject+", "+withoutNames(member))
		if match := memberName.FindStringSubmatch(member); match != nil && match[2] == "" {
			needed = append(needed, match[1])
		}
	}
	if match[2] == "interface" && !slices.Contains(v.Lent, name) {
		lines = append(lines, subject+", needs "+cmp.Or(strings.Join(sorted(needed), " "), "nothing"))
	}
	return lines
}

func splitAt(start *regexp.Regexp, text string) (pieces []string) {
	for _, at := range slices.Backward(start.FindAllStringIndex(text, -1)) {
		pieces, text = append(pieces, strings.TrimSpace(text[at[0]:])), text[:at[0]]
	}
	slices.Reverse(pieces)
	return pieces
}

func oneLine(text string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(text), " "), ";")
}

// withoutNames takes the names of parameters out of a text, and keeps their ... and their ?.
func withoutNames(text string) string {
	var out strings.Builder
	var open []byte
	for len(text) > 0 {
		c := text[0]
		out.WriteByte(c)
		switch text = text[1:]; {
		case strings.IndexByte("({[", c) >= 0:
			open = append(open, c)
		case strings.IndexByte(")}]", c) >= 0 && len(open) > 0:
			open = open[:len(open)-1]
		}
		if match := parameterName.FindStringSubmatch(text); match != nil && (c == '(' || c == ',') && slices.Equal(open[max(len(open)-1, 0):], []byte("(")) {
			if text = text[len(match[0]):]; c == ',' {
				out.WriteByte(' ')
			}
			out.WriteString(match[1] + match[2])
		}
	}
	return out.String()
}
