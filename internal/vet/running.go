package vet

import (
	"go/ast"
	"go/types"
	"slices"
)

// running is the code that can run once a room is open, as against that which sets a game up.
type running struct {
	*checker
	functions map[*function]bool
	variables map[key]bool
	calls     map[*function][]*ast.CallExpr // the calls of each function, from running code
}

// findRunning starts from each function that is handed to the engine, takes a World, or is used by no other game code.
func (c *checker) findRunning() *running {
	r := &running{c, map[*function]bool{}, map[key]bool{}, map[*function][]*ast.CallExpr{}}
	used := map[key]bool{}
	for _, u := range c.scope.all {
		for k := range u.uses {
			used[k] = used[k] || is[ast.Stmt](u.Node) || c.scope.holds(u.Pos())
		}
	}
	for _, u := range c.scope.game {
		if decl, ok := u.Node.(*ast.FuncDecl); ok && decl.Name.Name != "init" && !used[keyOf(c.Defs[decl.Name])] {
			if fn := c.flow.declared[keyOf(c.Defs[decl.Name])]; fn != nil {
				r.add(fn)
			}
		}
		for n := range ast.Preorder(u.Node) {
			if call, ok := n.(*ast.CallExpr); ok && declaresRules(c.named(call.Fun)) {
				r.addValues(call.Args...)
			}
		}
	}
	for _, u := range c.scope.all {
		r.addHandlers(u)
	}
	for _, fn := range c.flow.functions {
		if mentions(fn.signature.Params(), "World") && c.scope.holds(fn.Pos()) {
			r.add(fn)
		}
	}
	return r
}

// addHandlers adds what the program runs beside its rooms, if that is game code, as it is if it assigns a variable of the rules.
func (r *running) addHandlers(u *unit) {
	for n := range ast.Preorder(u.Node) {
		var handlers []ast.Expr
		if call, ok := n.(*ast.CallExpr); ok && forHosts(pathOf(r.named(call.Fun))) {
			handlers = call.Args
		} else if start, ok := n.(*ast.GoStmt); ok {
			handlers = []ast.Expr{start.Call.Fun}
		}
		for _, handler := range handlers {
			for _, fn := range r.flow.denoted(handler) {
				if r.scope.holds(fn.Pos()) {
					r.add(fn)
				}
			}
		}
	}
}

// setsUp reports whether a function makes a game, whose variables all its rooms then share, whenever that is called.
func (r *running) setsUp(fn *function) bool {
	declares := mentions(fn.signature.Params(), "Game") || mentions(fn.signature.Results(), "Game")
	fn.inspect(func(n ast.Node) {
		name, ok := n.(*ast.Ident)
		declares = declares || ok && declaresRules(r.Uses[name])
	})
	return declares
}

func (r *running) add(fn *function) {
	if r.functions[fn] || r.fileAt(fn.Pos()).serverOnly || r.setsUp(fn) {
		return
	}
	r.functions[fn] = true
	fn.inspect(func(n ast.Node) {
		if call, ok := n.(*ast.CallExpr); ok {
			for _, callee := range r.flow.callees(call) {
				r.calls[callee] = append(r.calls[callee], call)
			}
		}
		if is[*ast.Ident](n) || is[*ast.FuncLit](n) {
			r.addValues(n.(ast.Expr))
		}
	})
}

// addValues adds the functions that some expressions are, or hold.
func (r *running) addValues(values ...ast.Expr) {
	for _, value := range values {
		for _, fn := range r.flow.denoted(value) {
			r.add(fn)
		}
		switch e := ast.Unparen(value).(type) {
		case *ast.CompositeLit:
			r.addValues(e.Elts...)
		case *ast.KeyValueExpr:
			r.addValues(e.Value)
		case *ast.UnaryExpr:
			r.addValues(e.X)
		case *ast.CallExpr:
			r.addResults(e)
		}
		if v, ok := r.named(value).(*types.Var); ok && !r.variables[keyOf(v)] {
			r.variables[keyOf(v)] = true
			for _, a := range r.flow.assignments[keyOf(v)] {
				r.addValues(a.value.of)
			}
		}
	}
}

// addResults adds the functions that a call makes, as a step that is built from a few numbers is.
func (r *running) addResults(call *ast.CallExpr) {
	if !is[*types.Signature](r.under(call)) {
		return
	}
	for _, maker := range r.flow.callees(call) {
		for _, exit := range maker.returns {
			r.addValues(slices.DeleteFunc(slices.Clone(exit.Results), func(e ast.Expr) bool { return is[*ast.CallExpr](e) })...)
		}
	}
}
