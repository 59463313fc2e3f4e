package apirecord

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Module is the Go packages in and under a folder.
type Module struct {
	path     string
	fset     *token.FileSet
	listed   map[string]listing
	compiled types.Importer
}

type listing struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
	DepOnly                       bool
	Module                        struct{ Path string }
}

// Load compiles the module whose go.mod is in dir.
func Load(ctx context.Context, dir string) (*Module, error) {
	out, err := output(exec.CommandContext(ctx, "go", "list", "-C", dir, "-export", "-deps", "-json=ImportPath,Name,Dir,Export,GoFiles,DepOnly,Module", "./..."))
	if err != nil {
		return nil, err
	}
	m := &Module{fset: token.NewFileSet(), listed: map[string]listing{}}
	for stream := json.NewDecoder(bytes.NewReader(out)); stream.More(); {
		var l listing
		if err := stream.Decode(&l); err != nil {
			return nil, err
		}
		if m.listed[l.ImportPath] = l; !l.DepOnly {
			m.path = l.Module.Path
		}
	}
	m.compiled = importer.ForCompiler(m.fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(m.listed[path].Export) })
	return m, nil
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%v: %w\n%s%s", cmd, err, out, &complaint)
	}
	return out, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// public returns the packages that another module can import.
func (m *Module) public() (list []*types.Package, err error) {
	for path, l := range m.listed {
		if l.DepOnly || l.Name == "main" || len(l.GoFiles) == 0 || isInternal(path) {
			continue
		}
		pkg, err := m.compiled.Import(path)
		if err != nil {
			return nil, err
		}
		list = append(list, pkg)
	}
	slices.SortFunc(list, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return list, nil
}

// source reads the package in a folder of the module.
func (m *Module) source(folder string) ([]*ast.File, *types.Info, error) {
	l, found := m.listed[m.path+"/"+folder]
	if !found {
		return nil, nil, fmt.Errorf("%s has no package %s", m.path, folder)
	}
	var files []*ast.File
	for _, name := range l.GoFiles {
		file, err := parser.ParseFile(m.fset, filepath.Join(l.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file)
	}
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}
	_, err := (&types.Config{Importer: m.compiled}).Check(l.ImportPath, m.fset, files, info)
	return files, info, err
}
