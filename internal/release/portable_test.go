package release

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/source"
)

type listed struct {
	Dir, ImportPath string
	GoFiles         []string
	ImportMap       map[string]string
}

type importer func(path string) *types.Package

func (find importer) Import(path string) (*types.Package, error) { return find(path), nil }

// Compiling all that the command imports takes minutes for each system, and checking the types of our own part takes seconds.
func TestTheCommandHasNoTypeErrorOnMacOSOrWindows(t *testing.T) {
	t.Setenv("CGO_ENABLED", "0")
	for _, to := range []source.Platform{{OS: "darwin", Arch: "arm64"}, {OS: "windows", Arch: "amd64"}} {
		list, err := source.Program(".").Go(t.Context(), to, "list", "-deps", "-json=Dir,ImportPath,GoFiles,ImportMap", source.EnginePath+"/cmd/sametick")
		if err != nil {
			t.Fatal(err)
		}
		checked := map[string]*types.Package{"unsafe": types.Unsafe}
		for packages := json.NewDecoder(strings.NewReader(list)); packages.More(); {
			var p listed
			if err := packages.Decode(&p); err != nil {
				t.Fatal(err)
			}
			if checked[p.ImportPath] == nil {
				if checked[p.ImportPath], err = p.check(checked); err != nil {
					t.Fatalf("on %s: %v", to.OS, err)
				}
			}
		}
		if checked[source.EnginePath+"/cli"].Scope().Lookup("Main") == nil {
			t.Errorf("on %s there is no cli.Main", to.OS)
		}
	}
}

var positions = token.NewFileSet()

func (p listed) check(checked map[string]*types.Package) (*types.Package, error) {
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{
		Importer:         importer(func(path string) *types.Package { return checked[cmp.Or(p.ImportMap[path], path)] }),
		IgnoreFuncBodies: !strings.HasPrefix(p.ImportPath, source.EnginePath),
	}
	return config.Check(p.ImportPath, positions, files, nil)
}
