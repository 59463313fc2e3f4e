package vet

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// The probe is compiled along with each package. Its product is sure to be fused, so a compiler
// that does not name it has stopped saying what it fuses.
const (
	probeFile = "sametick_vet_probe.go"
	probe     = "package %s\n%s\nfunc sametickVetProbe(a, b, c float64) float64 { return a*b + c }\n"

	commands = engine + "/cli"
	fakeMain = "_Main"
)

// writeOverlay returns the path of a file for the go command's -overlay flag, which adds the probe and leaves out the
// servers that a game's program holds. They are most of the time that compiling it for another processor takes.
func (c *checker) writeOverlay(dir string, packages []*pkg) (string, error) {
	sources := map[string][]byte{} // nil for a file to leave out
	for _, pkg := range packages {
		if !pkg.inMainModule() { // The module cache can have no overlay.
			continue
		}
		declarations := ""
		if pkg.Name == "main" && c.trim(pkg, sources) {
			declarations = fmt.Sprintf("import sametickVet %q\nfunc %s(...*sametickVet.Game) {}", engine, fakeMain)
		}
		sources[filepath.Join(pkg.Dir, probeFile)] = fmt.Appendf(nil, probe, pkg.Name, declarations)
	}
	replace := map[string]string{}
	for path, source := range sources {
		if replace[path] = ""; source != nil {
			replace[path] = filepath.Join(dir, strconv.Itoa(len(replace))+".go")
			if err := os.WriteFile(replace[path], source, 0o600); err != nil {
				return "", err
			}
		}
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}

// trim takes what it can of the server out of a main package, and reports whether that now calls [fakeMain].
func (c *checker) trim(pkg *pkg, sources map[string][]byte) (faked bool) {
	needsServer := slices.ContainsFunc(pkg.files, func(f *file) bool { return !f.serverOnly && c.usesServerFile(f) })
	for _, f := range pkg.files {
		if f.serverOnly && !needsServer {
			sources[f.path] = nil
		} else if source := c.withoutCommands(f); source != nil {
			sources[f.path], faked = source, true
		}
	}
	return faked
}

func (c *checker) usesServerFile(f *file) bool {
	for n := range ast.Preorder(f.File) {
		if name, ok := n.(*ast.Ident); ok && pathOf(c.Uses[name]) == f.pkg.ImportPath {
			if declaring := c.fileAt(c.Uses[name].Pos()); declaring != nil && declaring.serverOnly {
				return true
			}
		}
	}
	return false
}

// withoutCommands returns a file with [fakeMain] for cli.Main and all else in its place, or nil if it needs more of that package or none.
func (c *checker) withoutCommands(f *file) []byte {
	source, edits := slices.Clone(f.source), 0
	put := func(n ast.Node, text string) {
		in := c.fset.File(n.Pos())
		copy(source[in.Offset(n.Pos()):in.Offset(n.End())], text+strings.Repeat(" ", int(n.End()-n.Pos())))
		edits++
	}
	for n := range ast.Preorder(f.File) {
		switch n := n.(type) {
		case *ast.ImportSpec:
			if n.Path.Value == strconv.Quote(commands) && n.Name == nil {
				put(n, `_ "unsafe"`)
			} else if n.Path.Value == strconv.Quote(commands) {
				return nil
			}
		case *ast.SelectorExpr:
			if imported, ok := c.named(n.X).(*types.PkgName); ok && imported.Imported().Path() == commands {
				if n.Sel.Name != "Main" {
					return nil
				}
				put(n, fakeMain)
			}
		}
	}
	if edits == 0 {
		return nil
	}
	return source
}
