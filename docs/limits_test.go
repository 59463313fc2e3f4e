// Package docs holds the tests that keep the manual true.
package docs

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var (
	figure = regexp.MustCompile(`(\d+(?:,\d{3})*(?:\.\d+)?)(?: (KiB|MiB|kB|MB|ms|s|min|days)\b)?`)
	number = regexp.MustCompile(`\d[\d_.]*(?: \* [\d_]+)?`)

	// Times are in nanoseconds, as Go's are.
	units = map[string]float64{
		"": 1, "KiB": 1 << 10, "MiB": 1 << 20, "kB": 1e3, "MB": 1e6, "ms": 1e6, "s": 1e9, "min": 60e9, "days": 86400e9,
		"time.Millisecond": 1e6, "time.Second": 1e9, "time.Minute": 60e9, "time.Hour": 3600e9,
	}
)

func TestLimitsAreStatedAsTheCodeHasThem(t *testing.T) {
	page, err := os.ReadFile("limits.md")
	if err != nil {
		t.Fatal(err)
	}
	code, rows := source{t, map[string]map[string]ast.Expr{}}, 0
	for line := range strings.Lines(string(page)) {
		cells := strings.Split(line, "|")
		if len(cells) != 6 || !strings.HasPrefix(cells[2], " `") {
			continue
		}
		rows++
		var stated, actual []float64
		for _, match := range figure.FindAllStringSubmatch(cells[3], -1) {
			value, _ := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)
			stated = append(stated, value*units[match[2]])
		}
		for _, match := range quoted.FindAllStringSubmatch(cells[2], -1) {
			actual = append(actual, code.values(match[1])...)
		}
		if !slices.Equal(stated, actual) {
			t.Errorf("the page gives%sas%sbut the code has %v", cells[2], cells[3], actual)
		}
	}
	if rows < 50 {
		t.Errorf("only %d limits were found on the page", rows)
	}
}

// A source reads limits from the text of the code, since most are not exported.
type source struct {
	t        *testing.T
	packages map[string]map[string]ast.Expr
}

// values returns the numbers that "package.name" or "file.ts:name" stands for, in their order.
func (s source) values(name string) []float64 {
	if file, name, inScript := strings.Cut(name, ":"); inScript {
		return s.scriptValues(file, name)
	}
	if unit, ok := units[name]; ok {
		return []float64{unit}
	}
	pkg, name, _ := strings.Cut(name, ".")
	expr := s.declarations(pkg)[name]
	if expr == nil {
		s.t.Fatalf("package %s declares no %s", pkg, name)
	}
	return s.evaluate(pkg, expr)
}

func (s source) scriptValues(file, name string) (values []float64) {
	text, _ := os.ReadFile(filepath.Join("../web", file)) // A missing file declares nothing.
	match := regexp.MustCompile(`const \[?` + name + `\b.*? = (.*);`).FindSubmatch(text)
	if match == nil {
		s.t.Fatalf("web/%s declares no %s", file, name)
	}
	for _, product := range number.FindAllString(string(match[1]), -1) {
		expr, _ := parser.ParseExpr(product)
		values = append(values, s.evaluate("", expr)...)
	}
	if strings.HasSuffix(name, "Ms") {
		values[0] *= units["ms"]
	}
	return values
}

func (s source) evaluate(pkg string, expr ast.Expr) (values []float64) {
	switch e := expr.(type) {
	case *ast.BasicLit:
		if e.Kind != token.STRING {
			value, _ := constant.Float64Val(constant.MakeFromLiteral(e.Value, e.Kind, 0))
			values = append(values, value)
		}
	case *ast.Ident:
		return s.values(pkg + "." + e.Name)
	case *ast.SelectorExpr:
		return s.values(e.X.(*ast.Ident).Name + "." + e.Sel.Name)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			values = append(values, s.evaluate(pkg, element)...)
		}
	case *ast.BinaryExpr:
		x, y := s.evaluate(pkg, e.X)[0], s.evaluate(pkg, e.Y)[0]
		results := map[token.Token]float64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y, token.QUO: x / y}
		results[token.SHL] = float64(int64(x) << int64(y))
		values = append(values, results[e.Op])
	}
	return values
}

// declarations returns the expression of each constant and variable of a package.
func (s source) declarations(pkg string) map[string]ast.Expr {
	if s.packages[pkg] != nil {
		return s.packages[pkg]
	}
	declared := map[string]ast.Expr{}
	folder := strings.TrimPrefix(pkg, "sametick")
	for _, parent := range []string{"..", "../internal", "../games"} {
		paths, _ := filepath.Glob(filepath.Join(parent, folder, "*.go"))
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				s.t.Fatal(err)
			}
			ast.Inspect(file, func(node ast.Node) bool {
				if spec, ok := node.(*ast.ValueSpec); ok {
					for i, value := range spec.Values {
						declared[spec.Names[i].Name] = value
					}
				}
				_, inFunction := node.(*ast.FuncDecl)
				return !inFunction
			})
		}
	}
	s.packages[pkg] = declared
	return declared
}
