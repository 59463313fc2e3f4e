package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A route leads from a value to a part of it, or to something that it refers to. Its steps are
// names of fields and these two, each followed by a space.
type route string

const (
	pointee route = "* "
	element route = "[] " // of an array, or of what a slice or a map points to
)

// longestRoute ends the tracing of lists and trees, whose routes have no end.
const longestRoute = 12

func field(name string) route { return route(name + " ") }

func (r route) cut(prefix route) (route, bool) {
	rest, ok := strings.CutPrefix(string(r), string(prefix))
	return route(rest), ok
}

func (r route) indirect() bool { return strings.Contains(string(r), string(pointee)) }

// A part is what a route leads to from an expression.
type part struct {
	of    ast.Expr
	route route
	nth   int // which result, if the expression has several
}

// An assignment gives a value to what a route leads to from a variable.
type assignment struct {
	to    route
	value part
	by    ast.Stmt // set if it combines the value with the old one, as *= does
}

// A function is a declared one or a literal.
type function struct {
	ast.Node
	signature *types.Signature
	body      *ast.BlockStmt
	returns   []*ast.ReturnStmt
}

// parameters returns the receiver, if there is one, and then the others.
func (f *function) parameters() []*types.Var {
	list := slices.Collect(f.signature.Params().Variables())
	if f.signature.Recv() != nil {
		return slices.Insert(list, 0, f.signature.Recv())
	}
	return list
}

// A flow knows where values come from. It heeds neither the order of statements nor their conditions.
type flow struct {
	*program
	functions   []*function // each before those within it
	declared    map[key]*function
	literals    map[*ast.FuncLit]*function
	methods     map[string][]*function
	assignments map[key][]assignment
}

func newFlow(p *program) *flow {
	f := &flow{
		program: p, declared: map[key]*function{}, literals: map[*ast.FuncLit]*function{},
		methods: map[string][]*function{}, assignments: map[key][]assignment{},
	}
	for _, pkg := range p.packages {
		for _, source := range pkg.files {
			for n := range ast.Preorder(source.File) {
				f.index(n)
			}
		}
	}
	return f
}

func (f *flow) index(n ast.Node) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		if obj, ok := f.Defs[n.Name].(*types.Func); ok && n.Body != nil {
			f.declared[keyOf(obj)] = f.addFunction(n, obj.Signature(), n.Body)
			if n.Recv != nil {
				f.methods[obj.Name()] = append(f.methods[obj.Name()], f.declared[keyOf(obj)])
			}
		}
	case *ast.FuncLit:
		if signature, ok := f.TypeOf(n).(*types.Signature); ok {
			f.literals[n] = f.addFunction(n, signature, n.Body)
		}
	case *ast.AssignStmt:
		var by ast.Stmt
		if n.Tok != token.ASSIGN && n.Tok != token.DEFINE {
			by = n
		}
		for i, target := range n.Lhs {
			f.assign(target, nthOf(n.Rhs, i), by)
		}
	case *ast.ValueSpec:
		for i, name := range n.Names {
			if len(n.Values) > 0 {
				f.assign(name, nthOf(n.Values, i), nil)
			}
		}
	case *ast.RangeStmt:
		if n.Value != nil {
			f.assign(n.Value, part{of: n.X, route: f.toElement(n.X)}, nil)
		}
	}
}

func nthOf(values []ast.Expr, n int) part {
	if len(values) == 1 {
		return part{of: values[0], nth: n}
	}
	return part{of: values[n]}
}

func (f *flow) addFunction(n ast.Node, signature *types.Signature, body *ast.BlockStmt) *function {
	fn := &function{Node: n, signature: signature, body: body}
	f.functions = append(f.functions, fn)
	fn.inspect(func(n ast.Node) {
		if n, ok := n.(*ast.ReturnStmt); ok {
			fn.returns = append(fn.returns, n)
		}
	})
	return fn
}

// inspect visits a function's own code: it meets the literals within it, but does not enter them.
func (f *function) inspect(visit func(ast.Node)) {
	ast.Inspect(f.body, func(n ast.Node) bool {
		if n != nil {
			visit(n)
		}
		return !is[*ast.FuncLit](n)
	})
}

// functionAt returns the innermost function that holds a position, or nil.
func (f *flow) functionAt(pos token.Pos) *function {
	for _, fn := range slices.Backward(f.functions) {
		if within(pos, fn) {
			return fn
		}
	}
	return nil
}

func (f *flow) assign(target ast.Expr, value part, by ast.Stmt) {
	base := f.base(part{of: target})
	if v := f.variableOf(base.of); v != nil {
		f.assignments[keyOf(v)] = append(f.assignments[keyOf(v)], assignment{base.route, value, by})
	}
}

// variableOf returns the variable that an expression is, or selects a part of, or nil.
func (p *program) variableOf(e ast.Expr) types.Object {
	if v, ok := p.named(p.base(part{of: e}).of).(*types.Var); ok {
		return v
	}
	return nil
}

// base restates a part in terms of the expression that all its selectors and indices apply to.
func (p *program) base(x part) part {
	switch e := x.of.(type) {
	case *ast.ParenExpr:
		x.of = e.X
	case *ast.TypeAssertExpr:
		x.of = e.X
	case *ast.StarExpr:
		x.of, x.route = e.X, pointee+x.route
	case *ast.IndexExpr:
		if is[*types.Func](p.named(e)) {
			return x
		}
		x.of, x.route = e.X, p.toElement(e.X)+x.route
	case *ast.SliceExpr:
		if x.of = e.X; is[*types.Array](p.under(e.X)) {
			x.route, _ = x.route.cut(pointee)
		}
	case *ast.SelectorExpr:
		selection := p.Selections[e]
		if selection == nil || selection.Kind() != types.FieldVal {
			return x
		}
		steps, _ := throughFields(selection.Recv(), selection.Index())
		x.of, x.route = e.X, steps+x.route
	case *ast.UnaryExpr:
		rest, ok := x.route.cut(pointee)
		if e.Op != token.AND || !ok {
			return x
		}
		x.of, x.route = e.X, rest
	default:
		return x
	}
	return p.base(x)
}

func (p *program) toElement(of ast.Expr) route {
	if is[*types.Array](p.under(of)) {
		return element
	}
	return pointee + element
}

// throughFields returns the route of a selection through embedded fields and pointers, and the type at its end.
func throughFields(t types.Type, indices []int) (steps route, end types.Type) {
	for _, i := range indices {
		if pointer, ok := underlying(t).(*types.Pointer); ok {
			steps, t = steps+pointee, pointer.Elem()
		}
		if fields, ok := underlying(t).(*types.Struct); ok {
			steps, t = steps+field(fields.Field(i).Name()), fields.Field(i).Type()
		}
	}
	return steps, t
}
