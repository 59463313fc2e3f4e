package vet_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/vet"
)

var quoted = regexp.MustCompile(`"([^"]+)"`)

func run(t *testing.T, dir string, patterns ...string) (vet.Report, error) {
	return vet.Run(t.Context(), dir, patterns, func(step string) { t.Log(step) })
}

// wanted returns, by "file:line", the quoted texts after each `want` in a fixture's comments. Each is part of one finding.
func wanted(t *testing.T, dir string) map[string][]string {
	t.Helper()
	files, _ := filepath.Glob(dir + "/*.go") // The patterns are sound.
	deeper, _ := filepath.Glob(dir + "/*/*.go")
	wants := map[string][]string{}
	for _, name := range slices.Concat(files, deeper) {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(source), "\n") {
			_, texts, _ := strings.Cut(line, " want ")
			for _, text := range quoted.FindAllStringSubmatch(texts, -1) {
				place := fmt.Sprintf("%s:%d", name, i+1)
				wants[place] = append(wants[place], text[1])
			}
		}
	}
	if len(wants) == 0 {
		t.Fatalf("%s wants nothing", dir)
	}
	return wants
}

func TestEachFaultIsFoundAndNothingElse(t *testing.T) {
	for _, fixture := range []string{"uses", "state", "fused", "program", "embedded", "allowed"} {
		t.Run(fixture, func(t *testing.T) {
			dir, err := filepath.Abs(filepath.Join("testdata", fixture))
			if err != nil {
				t.Fatal(err)
			}
			report, err := run(t, dir, ".")
			if err != nil {
				t.Fatal(err)
			}
			wants := wanted(t, dir)
			for _, found := range report.Findings {
				place := fmt.Sprintf("%s:%d", found.Position.Filename, found.Position.Line)
				if i := slices.IndexFunc(wants[place], func(text string) bool { return strings.Contains(found.String(), text) }); i >= 0 {
					wants[place] = slices.Delete(wants[place], i, i+1)
				} else {
					t.Errorf("unwanted: %s", found)
				}
			}
			for place, texts := range wants {
				for _, text := range texts {
					t.Errorf("missed: %s: %s", place, text)
				}
			}
		})
	}
}

func TestWhatCannotBeCheckedDoesNotPass(t *testing.T) {
	for pattern, cause := range map[string]string{
		"./testdata/broken":       "broken.go:5:34: w.Jump undefined",
		"./testdata/viewer":       "there is no game code in ./testdata/viewer",
		"./testdata/state/tables": "there is no game code",
		"fmt":                     "there is no game code in fmt",
		"./testdata/absent":       "directory not found",
		"testdata/uses/uses.go":   "name their folders",
		"-n":                      "-n",
	} {
		if _, err := run(t, ".", pattern); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", pattern, err, cause)
		}
	}
}

func TestAMissingGoCommandIsNamed(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := run(t, ".", "."); err == nil || !strings.Contains(err.Error(), "the go command is not on the PATH") {
		t.Error(err)
	}
}
