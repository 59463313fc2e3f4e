//go:build !js

package sametick_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/sametick/sametick"

// layers lists the core, lowest first. A package may import only those before it.
var layers = []string{
	"/geom", "/physics", "/internal/tape", "/internal/wire", "/internal/core", "", "/internal/playback", "/internal/link", "/internal/snapshot",
	"/internal/protocol", "/client", "/internal/server", "/internal/hosting", "/internal/simoption", "/netsim",
}

// public is all of the engine that a game's rules may use.
var public = []string{"", "/geom", "/physics"}

// outside is what would give the core I/O, threads or chance of its own.
var outside = []string{"os", "net", "syscall", "log", "sync", "context", "crypto"}

func TestImportsPointOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	for line := range strings.Lines(string(out)) {
		imports := strings.Fields(line)
		name, allowed := strings.TrimPrefix(imports[0], module), public
		if i := slices.Index(layers, name); i >= 0 {
			allowed = layers[:i]
		} else if !strings.HasPrefix(name, "/games/") && name != "/internal/lab/scene" && name != "/internal/swarm" {
			continue
		}
		checked++
		for _, path := range imports[1:] {
			top, _, _ := strings.Cut(path, "/")
			ours, isOurs := strings.CutPrefix(path, module)
			if isOurs && !slices.Contains(allowed, ours) || !isOurs && (strings.Contains(top, ".") || slices.Contains(outside, top)) {
				t.Errorf("%s imports %s", imports[0], path)
			}
		}
	}
	if checked <= len(layers) {
		t.Errorf("only %d packages were found", checked)
	}
}

// The compiler lets the examples import the engine's internal packages, as it would not let a user.
func TestExamplesUseThePublicAPIAlone(t *testing.T) {
	const each = `{{range .Imports}}{{$.ImportPath}} imports {{.}}{{"\n"}}{{end}}`
	out, err := exec.Command("go", "list", "-test", "-f", each, "./examples/...").Output()
	if err != nil || !strings.Contains(string(out), module+"/netsim") {
		t.Fatalf("the imports of the examples and their tests were not listed: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		if strings.Contains(line, " imports "+module+"/internal/") {
			t.Error(line)
		}
	}
}
