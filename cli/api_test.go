//go:build !js

package cli

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/sametick/sametick/internal/apirecord"
)

const (
	apiFile       = "../api.txt"
	recordCommand = "go test ./cli -run TestThePublicAPI -record"
)

var recordAPI = flag.Bool("record", false, "add what is new in the public API to api.txt")

// The test is in this package because only here can it see the commands.
func TestThePublicAPIIsAsRecorded(t *testing.T) {
	var lines []string
	add := func(more []string, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, more...)
	}
	module, err := apirecord.Load(t.Context(), "..")
	if err != nil {
		t.Fatal(err)
	}
	exports, leaks, err := module.Exports()
	add(exports, err)
	if len(leaks) > 0 {
		t.Errorf("these have a type from an internal package, which no user can name:\n\t%s", strings.Join(leaks, "\n\t"))
	}
	add(module.Routes("lobby", "internal/lobby"))
	add(module.Bodies("lobby", "internal/api"))
	add(module.Routes("admin", "internal/admin"))
	add(module.Bodies("admin", "internal/admin"))
	add(module.Bodies("admin", "internal/lobby", "RoomReport", "PersonReport"))
	add(module.Routes("cli", "cli"))
	add(viewExports(t))
	add(commandLines(t), nil)

	if *recordAPI {
		if err := apirecord.Add(apiFile, lines); err != nil {
			t.Fatal(err)
		}
	}
	if err := apirecord.Check(apiFile, lines, recordCommand); err != nil {
		t.Error(err)
	}
}

func viewExports(t *testing.T) ([]string, error) {
	root, err := filepath.Abs("..")
	if err != nil {
		return nil, err
	}
	view, err := apirecord.Declare(t.Context(), root+"/node_modules/.bin/tsc", root+"/tsconfig.json", root+"/web/sametick.ts", t.TempDir())
	if err != nil {
		return nil, err
	}
	view.Lent = []string{"Page", "Watching", "AudioOutput", "Controls", "Frame", "Player", "Entity"}
	return view.Exports("sametick")
}

func commandLines(t *testing.T) []string {
	program := kong.Must(&commands{}).Model
	lines := apirecord.Commands(program.Node, func(flag *kong.Flag) string {
		if !hasVariable(flag.Value) {
			return ""
		}
		return variableOf(flag.Value)
	})
	const cache = "SAMETICK_CACHE" // It has no flag.
	t.Setenv(cache, t.TempDir())
	if unknown, _ := strayVariables(program); !slices.Contains(unknown, cache) {
		lines = append(lines, "variable "+cache)
	}
	return lines
}
