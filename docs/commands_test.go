package docs

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	flagPromise = regexp.MustCompile(`(?m)^command (\w+)[\w ]*, (?:needs|flag (--[\w-]+))`)
	flag        = regexp.MustCompile("(?:^|[ `])(--[a-z][\\w-]*)")
	firstCell   = regexp.MustCompile(`(?m)^\| (.*?) \|`)
	// invocation has the command, if one is named, and what follows it.
	invocation = regexp.MustCompile(`^(?:\$ )?((?:go run \S*sametick|go run \.|sametick) )?([a-z]*)(.*)`)
	goTest     = regexp.MustCompile(`go test .*`)
	testFolder = regexp.MustCompile(` (\./[\w/]+)(?: |$)`)
	testNames  = regexp.MustCompile(`-(?:run|bench) '?([\w|]+)`)
)

// recordedFlags returns the flags of each command. Those of replay's three count as its own.
func recordedFlags(t *testing.T) map[string][]string {
	t.Helper()
	flags := map[string][]string{}
	for _, m := range flagPromise.FindAllStringSubmatch(contentOf(t, "../api.txt"), -1) {
		flags[m[1]] = append(flags[m[1]], strings.Fields(m[2])...)
	}
	if len(flags["serve"]) == 0 {
		t.Fatal("api.txt gives serve no flag")
	}
	return flags
}

func sorted(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func TestTheReferenceHasEveryCommandWithExactlyItsFlags(t *testing.T) {
	page := contentOf(t, "commands.md")
	for command, flags := range recordedFlags(t) {
		if !strings.Contains(page, "\n| [`"+command+"`](") {
			t.Errorf("the table of commands lacks %s", command)
		}
		_, section, _ := strings.Cut(page, "\n## "+command+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		listed := groups(flag, strings.Join(groups(firstCell, section), " "))
		if !slices.Equal(sorted(listed), sorted(flags)) {
			t.Errorf("the page gives %s the flags %v, and it has %v", command, sorted(listed), sorted(flags))
		}
	}
}

func TestEveryCommandLineUsesFlagsThatItsCommandHas(t *testing.T) {
	flags := recordedFlags(t)
	flags[""] = slices.Concat(slices.Collect(maps.Values(flags))...) // A flag by itself may be any command's.
	for page, text := range pages(t) {
		// Their lone flags are the benchmark's, and variables of CSS.
		hasOthers := page == "docs/performance.md" || page == "docs/views.md"
		for _, piece := range code(text) {
			m := invocation.FindStringSubmatch(piece)
			program, command, rest := m[1], m[2], m[3]
			if program != "" && command == "" {
				command = "serve"
			}
			known, isCommand := flags[command]
			if !isCommand || command == "" && (hasOthers || !strings.HasPrefix(rest, "--")) {
				continue
			}
			for _, name := range groups(flag, rest) {
				if name != "--help" && !slices.Contains(known, name) {
					t.Errorf("%s has %q, and there is no such flag as %s", page, piece, name)
				}
			}
		}
	}
}

func TestEveryGoTestCommandSelectsSomething(t *testing.T) {
	for page, text := range pages(t) {
		for _, piece := range code(text) {
			command := goTest.FindString(piece)
			for _, folder := range groups(testFolder, command) {
				files, _ := filepath.Glob(filepath.Join("..", folder, "*_test.go"))
				var source strings.Builder
				for _, file := range files {
					source.WriteString(contentOf(t, file))
				}
				for _, name := range strings.FieldsFunc(strings.Join(groups(testNames, command), "|"), func(r rune) bool { return r == '|' }) {
					if !regexp.MustCompile(`func \w*` + name + `\w*\([tb] \*testing`).MatchString(source.String()) {
						t.Errorf("%s has %q, and no test there matches %s", page, command, name)
					}
				}
			}
		}
	}
}
