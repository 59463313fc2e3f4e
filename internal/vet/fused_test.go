package vet_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fusedInstruction = regexp.MustCompile(`\bFN?M(ADD|SUB)[DS]\b`)
	rewriting        = regexp.MustCompile(`^(?:(.*) is fused with a sum|a product from elsewhere).*: write (.*)$`)
)

// fusedIn returns the functions that have a fused instruction when a source stands in for a file.
func fusedIn(t *testing.T, file, source string) (functions []string) {
	t.Helper()
	standIn, overlay := filepath.Join(t.TempDir(), "source.go"), filepath.Join(t.TempDir(), "overlay.json")
	replace, _ := json.Marshal(map[string]any{"Replace": map[string]string{file: standIn}}) // Strings always encode.
	for name, content := range map[string][]byte{standIn: []byte(source), overlay: replace} {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-overlay", overlay, "-gcflags=-S", filepath.Dir(file))
	build.Env = append(build.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, assembly)
	}
	function := ""
	for line := range strings.Lines(string(assembly)) {
		if name, _, begins := strings.Cut(line, " STEXT"); begins {
			function = name[strings.LastIndex(name, ".")+1:]
		} else if fusedInstruction.MatchString(line) {
			functions = append(functions, function)
		}
	}
	return slices.Compact(functions)
}

func TestFollowingTheAdviceLeavesNothingFusedInTheAssembly(t *testing.T) {
	file, err := filepath.Abs("testdata/fused/fused.go")
	if err != nil {
		t.Fatal(err)
	}
	original, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	source := string(original)
	if before := fusedIn(t, file, source); len(before) < 14 || slices.Contains(before, "sound") {
		t.Fatalf("at first the compiler fuses in %v", before)
	}
	report, err := run(t, filepath.Dir(file), ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range slices.Backward(report.Findings) {
		if match := rewriting.FindStringSubmatch(found.Fault + ": " + found.Advice); match != nil {
			at, length := found.Position.Offset, len(match[1])
			if length == 0 { // The advice is for the whole sum, which ends at its comment.
				length = strings.Index(source[at:], " //")
			}
			source = source[:at] + match[2] + source[at+length:]
		}
	}
	// A product of complex numbers cannot be mended in place.
	if after := fusedIn(t, file, source); !slices.Equal(after, []string{"turned"}) {
		t.Errorf("the compiler still fuses in %v of\n%s", after, source)
	}
}
