package vet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// engine is the import path of the package that games declare their rules with.
const engine = "github.com/sametick/sametick"

// gameFolders are the parts of the engine's module that are written as a user would write them.
var gameFolders = []string{"/games/", "/examples/", "/testdata/", "/internal/lab/scene/", "/internal/swarm/", "/internal/scaffold/starter/"}

func inEngine(path string) bool {
	rest, ok := strings.CutPrefix(path+"/", engine+"/")
	return ok && !slices.ContainsFunc(gameFolders, func(folder string) bool { return strings.Contains("/"+rest, folder) })
}

// forRules reports whether a package is one of the engine's that rules may compute with.
func forRules(path string) bool { return path == engine+"/geom" || path == engine+"/physics" }

// A pkg is a package as the go command lists it, with its source if that was read.
type pkg struct {
	ImportPath, Name, Dir, Export string
	GoFiles, CgoFiles, Imports    []string
	ImportMap                     map[string]string
	Standard, DepOnly             bool
	Module                        *struct{ Main bool }

	files []*file
}

func (p *pkg) inMainModule() bool { return p.Module != nil && p.Module.Main }

// own reports whether the package is the user's to mend.
func (p *pkg) own() bool {
	return !p.Standard && !inEngine(p.ImportPath) && (!p.DepOnly || p.inMainModule())
}

type file struct {
	*ast.File
	pkg        *pkg
	path       string
	source     []byte
	serverOnly bool // the browser's build leaves it out
}

// A program is the source of the user's packages that have to do with the engine, and of the libraries that they call.
type program struct {
	*types.Info
	fset     *token.FileSet
	packages []*pkg
	files    map[*token.File]*file
}

func load(tool goCommand, patterns []string) (*program, error) {
	out, _, err := tool.compile("Compiling the packages", append([]string{"-deps",
		"-json=ImportPath,Name,Dir,Export,GoFiles,CgoFiles,Imports,ImportMap,Standard,DepOnly,Module", "--"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	var inOrder []*pkg
	listed := map[string]*pkg{}
	for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
		next := new(pkg)
		if err := list.Decode(next); err != nil {
			return nil, fmt.Errorf("reading the go command's list of packages: %w", err)
		}
		if next.ImportPath == "command-line-arguments" {
			return nil, errors.New("vet checks whole packages: name their folders, as in ./rules, and not their files")
		}
		inOrder, listed[next.ImportPath] = append(inOrder, next), next
	}

	p := &program{fset: token.NewFileSet(), files: map[*token.File]*file{}, Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	compiled := importer.ForCompiler(p.fset, "gc", func(path string) (io.ReadCloser, error) {
		if listed[path] == nil {
			return nil, fmt.Errorf("the go command did not list %s", path)
		}
		return os.Open(listed[path].Export)
	})
	wanted := map[string]bool{}
	for _, next := range slices.Backward(inOrder) { // Importers come before what they import.
		path := next.ImportPath
		if next.Standard || inEngine(path) && !forRules(path) || !wanted[path] && (!next.own() || !slices.Contains(next.Imports, engine)) {
			continue
		}
		for _, imported := range next.Imports {
			wanted[imported] = true
		}
		if err := p.read(next, compiled); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *program) read(next *pkg, compiled types.Importer) error {
	browser := build.Default
	browser.GOOS, browser.GOARCH, browser.CgoEnabled = "js", "wasm", false
	var trees []*ast.File
	for _, name := range slices.Concat(next.GoFiles, next.CgoFiles) {
		f := &file{pkg: next, path: filepath.Join(next.Dir, name)}
		shared, err := browser.MatchFile(next.Dir, name)
		if err != nil {
			return err
		}
		f.serverOnly = !shared || slices.Contains(next.CgoFiles, name)
		if f.source, err = os.ReadFile(f.path); err != nil {
			return err
		}
		if f.File, err = parser.ParseFile(p.fset, f.path, f.source, parser.ParseComments|parser.SkipObjectResolution); err != nil {
			return tooNew(err)
		}
		trees, next.files, p.files[p.fset.File(f.Pos())] = append(trees, f.File), append(next.files, f), f
	}
	config := types.Config{Importer: compiled, FakeImportC: true, Error: func(error) {}}
	// What comes from C has no type here, so its uses are errors.
	if _, err := config.Check(next.ImportPath, p.fset, trees, p.Info); err != nil && len(next.CgoFiles) == 0 {
		return tooNew(err)
	}
	p.packages = append(p.packages, next)
	return nil
}

// tooNew explains a mistake that the compiler did not find.
func tooNew(err error) error {
	return fmt.Errorf("%w\nthis program was built with %s, which may be older than the game's Go: use `go run . vet`", err, runtime.Version())
}

func (p *program) fileAt(pos token.Pos) *file { return p.files[p.fset.File(pos)] }

// text returns a node's source, on one line.
func (p *program) text(n ast.Node) string {
	in := p.fset.File(n.Pos())
	return strings.Join(strings.Fields(string(p.files[in].source[in.Offset(n.Pos()):in.Offset(n.End())])), " ")
}
