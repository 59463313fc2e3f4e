package vet

import (
	"go/ast"
	"go/types"
)

// A key stands for an object. One that other packages can refer to has its name for a key,
// since they see a copy of it, made from export data.
type key any

func keyOf(obj types.Object) key {
	if fn, ok := obj.(*types.Func); ok {
		return fn.Origin().FullName()
	}
	if isGlobal(obj) {
		return fullName(obj)
	}
	return obj
}

func isGlobal(obj types.Object) bool {
	return obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
}

func pathOf(obj types.Object) string {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	return obj.Pkg().Path()
}

// fullName returns such as "time.Now", or "sync.WaitGroup.Go" for a method.
func fullName(obj types.Object) string {
	if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() != nil {
		if named := namedIn(fn.Signature().Recv().Type()); named != nil {
			return fullName(named) + "." + obj.Name()
		}
	}
	return pathOf(obj) + "." + obj.Name()
}

// namedIn returns the name of a type or of what it points to, or nil.
func namedIn(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// mentions reports whether one of some parameters or results is the engine's type of a name.
func mentions(list *types.Tuple, name string) bool {
	for v := range list.Variables() {
		if named := namedIn(v.Type()); named != nil && fullName(named) == engine+"."+name {
			return true
		}
	}
	return false
}

// under returns the type that an expression's type is made of. For a type parameter, that is its constraint's first term.
func (p *program) under(e ast.Expr) types.Type { return underlying(p.TypeOf(e)) }

func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	if constraint, ok := t.Underlying().(*types.Interface); ok {
		for embedded := range constraint.EmbeddedTypes() {
			if union, ok := embedded.(*types.Union); ok {
				embedded = union.Term(0).Type()
			}
			if term := underlying(embedded); !types.IsInterface(term) {
				return term
			}
		}
	}
	return t.Underlying()
}

// is reports whether a node or a type is a T.
func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

// named returns the object that an expression names, as x, pkg.X, x.Field, x.Method and f[T] do, or nil.
func (p *program) named(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return p.ObjectOf(e)
	case *ast.SelectorExpr:
		return p.Uses[e.Sel]
	case *ast.IndexListExpr:
		return p.named(e.X)
	case *ast.IndexExpr:
		if fn, ok := p.named(e.X).(*types.Func); ok {
			return fn
		}
	}
	return nil
}
