package vet

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// deepestCall ends the tracing of recursion.
const deepestCall = 6

// A frame is a call that a trace has followed into a function.
type frame struct {
	call   *ast.CallExpr
	fn     *function
	caller *frame
}

func (f *frame) depth() int {
	if f == nil {
		return 0
	}
	return 1 + f.caller.depth()
}

// A trace follows a part of a value back through variables, composite literals and calls.
type trace struct {
	*flow
	// meet is told of each expression that the value may come from, and says whether to look behind it.
	meet func(x part, in *frame) bool
	// combine, if set, is told of each statement such as *= that the value may come from.
	combine func(ast.Stmt)
	// memory has the trace seek the very memory, and so not what was copied into it.
	memory bool
	seen   map[visit]bool
}

// crosses reports whether a route is worth following from a copy to its original.
func (t *trace) crosses(r route) bool { return !t.memory || r.indirect() }

type visit struct {
	part
	call *ast.CallExpr
}

func (t *trace) follow(x part, in *frame) {
	x = t.base(x)
	here := visit{part: x}
	if in != nil {
		here.call = in.call
	}
	if t.seen[here] || strings.Count(string(x.route), " ") > longestRoute {
		return
	}
	if t.seen == nil {
		t.seen = map[visit]bool{}
	}
	t.seen[here] = true
	if !t.meet(x, in) {
		return
	}
	switch e := x.of.(type) {
	case *ast.CompositeLit:
		t.followLiteral(e, x.route, in)
	case *ast.CallExpr:
		t.followCall(e, x, in)
	default:
		if v, ok := t.named(e).(*types.Var); ok {
			t.followVariable(v, x.route, in)
		}
	}
}

func (t *trace) followVariable(v *types.Var, r route, in *frame) {
	// A copy whose slice is then given memory of its own, as in a Clone method, no longer shares that.
	var closest route
	for _, a := range t.assignments[keyOf(v)] {
		if rest, ok := r.cut(a.to); ok && t.memory && rest.indirect() && !a.to.indirect() && len(a.to) > len(closest) {
			closest = a.to
		}
	}
	for _, a := range t.assignments[keyOf(v)] {
		switch rest, ok := r.cut(a.to); {
		case !ok || !t.crosses(rest) || len(a.to) < len(closest):
		case a.by == nil:
			t.follow(part{a.value.of, a.value.route + rest, a.value.nth}, in)
		case t.combine != nil:
			t.combine(a.by)
		}
	}
	for ; in != nil; in = in.caller {
		if i := slices.Index(in.fn.parameters(), v); i >= 0 {
			for _, arg := range t.arguments(in.call, in.fn.signature, i, r) {
				t.follow(arg, in.caller)
			}
			return
		}
	}
}

func (t *trace) followLiteral(literal *ast.CompositeLit, r route, in *frame) {
	made := t.under(literal)
	if pointer, ok := made.(*types.Pointer); ok { // Within another literal, the & can be left out.
		made = underlying(pointer.Elem())
		r, _ = r.cut(pointee)
	}
	for i, value := range literal.Elts {
		step := t.toElement(literal)
		pair, keyed := value.(*ast.KeyValueExpr)
		if keyed {
			value = pair.Value
		}
		if fields, ok := made.(*types.Struct); ok {
			if step = field(fields.Field(i).Name()); keyed {
				step = field(t.text(pair.Key))
			}
		}
		if rest, ok := r.cut(step); ok && t.crosses(rest) {
			t.follow(part{of: value, route: rest}, in)
		}
	}
}

func (t *trace) followCall(call *ast.CallExpr, x part, in *frame) {
	if t.Types[call.Fun].IsType() {
		t.follow(part{of: call.Args[0], route: x.route}, in)
		return
	}
	if builtin, ok := t.named(call.Fun).(*types.Builtin); ok && builtin.Name() == "append" {
		t.follow(part{of: call.Args[0], route: x.route}, in)
		if rest, ok := x.route.cut(pointee + element); ok && t.crosses(rest) && !call.Ellipsis.IsValid() {
			for _, added := range call.Args[1:] {
				t.follow(part{of: added, route: rest}, in)
			}
		}
	}
	if in.depth() >= deepestCall {
		return
	}
	for _, fn := range t.callees(call) {
		if x.nth >= fn.signature.Results().Len() {
			continue
		}
		inner := &frame{call, fn, in}
		t.followVariable(fn.signature.Results().At(x.nth), x.route, inner)
		for _, exit := range fn.returns {
			if len(exit.Results) > 0 {
				result := nthOf(exit.Results, x.nth)
				result.route = x.route
				t.follow(result, inner)
			}
		}
	}
}

// callees returns the functions that a call may run, of those whose source was read.
func (f *flow) callees(call *ast.CallExpr) []*function {
	if v, ok := f.named(call.Fun).(*types.Var); ok && !v.IsField() {
		var list []*function
		for _, a := range f.assignments[keyOf(v)] {
			// A method value has its receiver already, so its arguments are not where a call of the method has them.
			list = append(list, slices.DeleteFunc(f.denoted(a.value.of), func(fn *function) bool { return fn.signature.Recv() != nil })...)
		}
		return list
	}
	return f.denoted(call.Fun)
}

// denoted returns the function that an expression names or is. For an interface's method, that is all of its name.
func (f *flow) denoted(e ast.Expr) []*function {
	if literal, ok := ast.Unparen(e).(*ast.FuncLit); ok && f.literals[literal] != nil {
		return []*function{f.literals[literal]}
	}
	obj, ok := f.named(e).(*types.Func)
	switch {
	case !ok:
	case f.declared[keyOf(obj)] != nil:
		return []*function{f.declared[keyOf(obj)]}
	case obj.Signature().Recv() != nil && types.IsInterface(obj.Signature().Recv().Type()):
		return slices.DeleteFunc(slices.Clone(f.methods[obj.Name()]), func(fn *function) bool {
			return fn.signature.Params().Len() != obj.Signature().Params().Len()
		})
	}
	return nil
}

// arguments restates a route from a function's nth parameter, counting its receiver, in terms of a call.
func (f *flow) arguments(call *ast.CallExpr, signature *types.Signature, n int, r route) (list []part) {
	last := signature.Params().Len() - 1
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && f.Selections[method] != nil && f.Selections[method].Kind() == types.MethodVal {
		if n == 0 {
			return f.receiver(method, signature, r)
		}
		n--
	} else if signature.Recv() != nil {
		last++
	}
	switch {
	case len(call.Args) == 1 && is[*types.Tuple](f.TypeOf(call.Args[0])):
		return []part{{call.Args[0], r, n}}
	case n >= len(call.Args):
		return nil
	case n < last || !signature.Variadic() || call.Ellipsis.IsValid():
		return []part{{of: call.Args[n], route: r}}
	}
	if rest, ok := r.cut(pointee + element); ok && rest.indirect() { // The slice is the call's own.
		for _, arg := range call.Args[n:] {
			list = append(list, part{of: arg, route: rest})
		}
	}
	return list
}

// receiver restates a route from a method's receiver in terms of x in x.Method, where Go adds the & or the * itself.
func (f *flow) receiver(method *ast.SelectorExpr, signature *types.Signature, r route) []part {
	selection := f.Selections[method]
	steps, given := throughFields(selection.Recv(), selection.Index()[:len(selection.Index())-1])
	has, wants := is[*types.Pointer](underlying(given)), is[*types.Pointer](underlying(signature.Recv().Type()))
	if has && !wants {
		r = pointee + r
	} else if wants && !has && !types.IsInterface(given) {
		var through bool
		if r, through = r.cut(pointee); !through {
			return nil
		}
	}
	return []part{{of: method.X, route: steps + r}}
}
