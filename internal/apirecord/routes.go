package apirecord

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

var (
	routePattern = regexp.MustCompile(`^([A-Z]+ /\S*|/\w\S*)$`)
	wildcard     = regexp.MustCompile(`\{\w+(\.\.\.)?\}`)
)

// Routes returns a line for each HTTP route of a server, whose package is in a folder of the module. A route
// is a constant that is given to Handle or HandleFunc, is a key in a table, or that something is compared with.
func (m *Module) Routes(server, folder string) ([]string, error) {
	return m.search(folder, "route", func(n ast.Node, info *types.Info) (lines []string) {
		for _, candidate := range routeCandidates(n) {
			if value := info.Types[candidate].Value; value != nil && value.Kind() == constant.String && routePattern.MatchString(constant.StringVal(value)) {
				lines = append(lines, fmt.Sprintf("http %s, route %s", server, wildcard.ReplaceAllString(constant.StringVal(value), "{$1}")))
			}
		}
		return lines
	})
}

func routeCandidates(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.CallExpr:
		if method, ok := n.Fun.(*ast.SelectorExpr); ok && len(n.Args) == 2 && strings.TrimSuffix(method.Sel.Name, "Func") == "Handle" {
			return n.Args[:1]
		}
	case *ast.KeyValueExpr:
		return []ast.Expr{n.Key}
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			return []ast.Expr{n.X, n.Y}
		}
	case *ast.CaseClause:
		return n.List
	}
	return nil
}

// Bodies returns a line for each field of the JSON that a server takes and gives, whose types are in a folder of the module.
// If some of those types are named, the others are left out.
func (m *Module) Bodies(server, folder string, only ...string) ([]string, error) {
	return m.search(folder, "JSON", func(n ast.Node, info *types.Info) (lines []string) {
		spec, ok := n.(*ast.TypeSpec)
		if !ok || len(only) > 0 && !slices.Contains(only, spec.Name.Name) {
			return nil
		}
		body, _ := info.TypeOf(spec.Type).(*types.Struct)
		for i := 0; body != nil && i < body.NumFields(); i++ {
			if name, _, _ := strings.Cut(reflect.StructTag(body.Tag(i)).Get("json"), ","); name != "" && name != "-" {
				lines = append(lines, fmt.Sprintf("http %s, body %s, %s %s", server, spec.Name, name, inJSON(body.Field(i).Type())))
			}
		}
		return lines
	})
}

func inJSON(t types.Type) string {
	switch made := t.Underlying().(type) {
	case *types.Pointer:
		return inJSON(made.Elem())
	case *types.Slice:
		return inJSON(made.Elem()) + "[]"
	case *types.Map:
		return "{" + inJSON(made.Elem()) + "}"
	case *types.Basic:
		if made.Info()&types.IsNumeric != 0 {
			return "number"
		}
		return made.Name()
	}
	return types.TypeString(t, func(*types.Package) string { return "" })
}

func (m *Module) search(folder, sought string, describe func(ast.Node, *types.Info) []string) (lines []string, err error) {
	files, info, err := m.source(folder)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		for n := range ast.Preorder(file) {
			lines = append(lines, describe(n, info)...)
		}
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("no %s was found in %s", sought, folder)
	}
	return sorted(lines), nil
}
