package vet

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const fusedFault = "is fused with a sum on some processors, and rounded first on others"

// The compiler's fmahash flag has it name each sum that it fuses, after the inlined calls that lead there.
var (
	fusionLine    = regexp.MustCompile(`^fmahash triggered (.+) [01]+$`)
	positionText  = regexp.MustCompile(`^(.+):(\d+):(\d+)$`)
	moduleVersion = regexp.MustCompile(`@[^/]+`)
)

// lastColumn is the highest that the compiler tells apart.
const lastColumn = 255

// checkFusion asks the compiler for arm64, which fuses all that any other does. Syntax alone cannot tell,
// since fusing crosses statements, fields and inlined calls.
func (c *checker) checkFusion(tool goCommand, packages []*pkg) error {
	dir, err := os.MkdirTemp("", "sametick-vet")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // At worst a few small files are left.
	overlay, err := c.writeOverlay(dir, packages)
	if err != nil {
		return err
	}
	args := []string{"-trimpath", "-overlay", overlay, "-gcflags=-d=fmahash=vy", "--"}
	for _, pkg := range packages {
		args = append(args, pkg.ImportPath)
	}
	tool.env = []string{"GOARCH=arm64", "CGO_ENABLED=0"}
	_, remarks, err := tool.compile("Compiling for arm64 to see what is fused, which is slow only the first time", args...)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(packages, (*pkg).inMainModule) && !strings.Contains(remarks, probeFile) {
		return errors.New("this Go's compiler does not say which products it fuses, so they cannot be checked")
	}
	for line := range strings.Lines(remarks) {
		if match := fusionLine.FindStringSubmatch(strings.TrimSpace(line)); match != nil {
			var chain []ast.Node
			for position := range strings.SplitSeq(match[1], "; ") {
				chain = append(chain, c.nodeAt(position))
			}
			c.explainFusion(chain)
		}
	}
	return nil
}

// nodeAt returns the call or the operation at one of the compiler's positions, or else the
// innermost node there. It is nil if that source was not read.
func (c *checker) nodeAt(position string) (found ast.Node) {
	match := positionText.FindStringSubmatch(position)
	if match == nil {
		return nil
	}
	name := moduleVersion.ReplaceAllString(match[1], "")
	line, _ := strconv.Atoi(match[2]) // The pattern has only digits there.
	column, _ := strconv.Atoi(match[3])
	for in, f := range c.files {
		if name != path.Join(f.pkg.ImportPath, filepath.Base(f.path)) || line < 1 || line > in.LineCount() {
			continue
		}
		pos := in.LineStart(line) + token.Pos(max(column, 1)-1)
		for n := range ast.Preorder(f.File) {
			if operator := operatorOf(n); operator == pos {
				return n
			} else if column >= lastColumn && operator > pos && in.Line(operator) == line && operandsOf(n) != nil {
				return n
			}
			if within(pos, n) {
				found = n
			}
		}
	}
	return found
}

func operatorOf(n ast.Node) token.Pos {
	switch n := n.(type) {
	case *ast.CallExpr:
		return n.Lparen
	case *ast.BinaryExpr:
		return n.OpPos
	case *ast.AssignStmt:
		return n.TokPos
	case *ast.IncDecStmt:
		return n.TokPos
	}
	return token.NoPos
}

// operandsOf returns the terms of a sum or a difference, or nil for any other node.
func operandsOf(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.ADD || n.Op == token.SUB {
			return []ast.Expr{n.X, n.Y}
		}
	case *ast.AssignStmt:
		if n.Tok == token.ADD_ASSIGN || n.Tok == token.SUB_ASSIGN {
			return []ast.Expr{n.Lhs[0], n.Rhs[0]}
		}
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	}
	return nil
}

// explainFusion reports the products that reach the sum at the end of a chain of inlined calls.
func (c *checker) explainFusion(chain []ast.Node) {
	var nearest ast.Node // to the sum, in game code
	var in *frame
	for i, n := range chain {
		if n != nil && c.scope.holds(n.Pos()) {
			nearest = n
		}
		if call, ok := n.(*ast.CallExpr); ok && i+1 < len(chain) && chain[i+1] != nil {
			if fn := c.flow.functionAt(chain[i+1].Pos()); slices.Contains(c.flow.callees(call), fn) {
				in = &frame{call, fn, in}
			}
		}
	}
	// The program around the game may inline its functions, and fuse what it likes.
	if nearest == nil || chain[0] != nil && c.fileAt(chain[0].Pos()).pkg.own() && !c.scope.holds(chain[0].Pos()) {
		return
	}
	before, sum := len(c.findings), chain[len(chain)-1]
	c.reportProducts(operandsOf(sum), in)
	if len(c.findings) > before {
		return
	}
	operands := operandsOf(nearest)
	switch product, ok := nearest.(*ast.BinaryExpr); {
	case operands != nil:
		c.report(nearest.Pos(), "a product from elsewhere is fused with this sum on some processors", "write "+c.roundedSum(nearest, operands))
	case ok && c.isComplex(product):
		c.report(nearest.Pos(), c.text(product)+" has products that are fused on some processors", "compute with a geom.Vec2, whose Rotate and Scale round theirs")
	default:
		c.report(nearest.Pos(), "a product is fused with a sum within this, on some processors",
			"wrap in float64(…) each product that it is given, or else compute the same with package geom")
	}
}

func (c *checker) isComplex(e ast.Expr) bool {
	basic, ok := c.under(e).(*types.Basic)
	return ok && basic.Info()&types.IsComplex != 0
}

func (c *checker) reportProducts(terms []ast.Expr, in *frame) {
	t := &trace{flow: c.flow}
	t.combine = func(s ast.Stmt) {
		if s := s.(*ast.AssignStmt); c.scope.holds(s.Pos()) && (s.Tok == token.MUL_ASSIGN || s.Tok == token.QUO_ASSIGN && c.isPowerOfTwo(s.Rhs[0])) {
			factor := c.text(s.Rhs[0])
			if is[*ast.BinaryExpr](s.Rhs[0]) {
				factor = "(" + factor + ")"
			}
			target := c.text(s.Lhs[0])
			c.report(s.Pos(), c.text(s)+" "+fusedFault, fmt.Sprintf("write %s = %s(%[1]s %[3]c %s)", target, c.typeName(s.Lhs[0]), s.Tok.String()[0], factor))
		}
	}
	t.meet = func(x part, in *frame) bool {
		switch e := x.of.(type) {
		case *ast.UnaryExpr:
			t.follow(part{of: e.X, route: x.route}, in)
		case *ast.BinaryExpr:
			if c.Types[e].Value == nil && c.scope.holds(e.Pos()) && (e.Op == token.MUL || e.Op == token.QUO && c.isPowerOfTwo(e.Y)) {
				c.report(e.Pos(), c.text(e)+" "+fusedFault, "write "+c.rounded(e))
			}
		case *ast.CallExpr:
			return x.route != "" || !c.Types[e.Fun].IsType() // A number is rounded by its conversion.
		}
		return !isGlobal(c.named(x.of))
	}
	for _, term := range terms {
		t.follow(part{of: term}, in)
	}
}

// isPowerOfTwo reports whether the compiler turns a division by e into a product.
func (c *checker) isPowerOfTwo(e ast.Expr) bool {
	value := c.Types[e].Value
	if value == nil {
		return false
	}
	number, _ := constant.Float64Val(constant.ToFloat(value))
	fraction, _ := math.Frexp(number)
	return math.Abs(fraction) == 0.5
}

func (c *checker) typeName(e ast.Expr) string {
	here := c.fileAt(e.Pos()).pkg.ImportPath
	return types.TypeString(c.TypeOf(e), func(p *types.Package) string {
		if p.Path() == here {
			return ""
		}
		return p.Name()
	})
}

func (c *checker) rounded(e ast.Expr) string {
	if c.Types[e].Value != nil {
		return c.text(e)
	}
	return c.typeName(e) + "(" + c.text(ast.Unparen(e)) + ")"
}

func (c *checker) roundedSum(sum ast.Node, terms []ast.Expr) string {
	switch sum := sum.(type) {
	case *ast.BinaryExpr:
		return fmt.Sprintf("%s %s %s", c.rounded(terms[0]), sum.Op, c.rounded(terms[1]))
	case *ast.AssignStmt:
		return fmt.Sprintf("%s = %s %c %s", c.text(terms[0]), c.rounded(terms[0]), sum.Tok.String()[0], c.rounded(terms[1]))
	}
	return fmt.Sprintf("%s = %s %c 1", c.text(terms[0]), c.rounded(terms[0]), sum.(*ast.IncDecStmt).Tok.String()[0])
}
