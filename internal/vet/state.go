package vet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
)

const keepInWorld = "keep what changes in a field of an entity (one owned by sametick.Nobody, if it is the whole room's), or in a local variable"

// changers matches the [fullName] of what changes its receiver or else its first argument, where the source is not read.
var changers = regexp.MustCompile(`^(` +
	`slices\.(Sort|SortFunc|SortStableFunc|Reverse|Delete|DeleteFunc|Insert|Replace|Compact|CompactFunc)|` +
	`sort\.(Sort|Stable|Slice|SliceStable|Ints|Float64s|Strings)|maps\.(Copy|Insert|DeleteFunc)|fmt\.Fprint\w*|` +
	`container/heap\.(Init|Push|Pop|Remove|Fix)|container/list\.List\.(Init|Push|Insert|Move|Remove)\w*|` +
	`sync/atomic\.(\w+\.)?(Add|And|Or|Store|Swap|CompareAndSwap)\w*|sync\.Pool\.\w+|sync\.Map\.(Store|Swap|Delete|Clear|Compare|LoadOr|LoadAnd)\w*|` +
	`(bytes\.Buffer|strings\.Builder)\.(Write|Read|Reset|Next|Truncate|Grow)\w*|math/rand(/v2)?\.\w+\.\w+|\.(copy|clear|delete|close)|` +
	regexp.QuoteMeta(engine) + `\.Timer\.(Start|Repeat|Stop)` +
	`)$`)

// A write is a change to memory, on its way to being traced to a variable.
type write struct {
	first, last ast.Node // in game code: what makes the change, and the outermost call that leads to it so far
}

// A stateCheck finds the writes of running code to memory that outlasts a step and is not the world's.
type stateCheck struct {
	*running
	bindings map[*function][]*ast.SelectorExpr // where a method is taken as a value
	passed   map[passage]bool
}

// A passage is a write's way out of a function, through a parameter.
type passage struct {
	write
	parameter *types.Var
	route     route
}

func (c *checker) checkState() {
	s := &stateCheck{c.findRunning(), map[*function][]*ast.SelectorExpr{}, map[passage]bool{}}
	for _, u := range c.scope.game {
		s.findBindings(u)
	}
	for fn := range s.functions {
		fn.inspect(func(n ast.Node) {
			for _, target := range s.written(n) {
				s.attribute(write{}.at(s, n), target)
			}
		})
	}
}

func (w write) at(s *stateCheck, n ast.Node) write {
	if s.scope.holds(n.Pos()) {
		if w.last = n; w.first == nil {
			w.first = n
		}
	}
	return w
}

func (s *stateCheck) findBindings(u *unit) {
	called := map[ast.Expr]bool{}
	for n := range ast.Preorder(u.Node) {
		switch n := n.(type) {
		case *ast.CallExpr:
			called[ast.Unparen(n.Fun)] = true
		case *ast.SelectorExpr:
			if selection := s.Selections[n]; selection != nil && selection.Kind() == types.MethodVal && !called[n] {
				for _, method := range s.flow.denoted(n) {
					s.bindings[method] = append(s.bindings[method], n)
				}
			}
		}
	}
}

// written returns the memory that a node changes by itself.
func (s *stateCheck) written(n ast.Node) (targets []part) {
	var assigned []ast.Expr
	switch n := n.(type) {
	case *ast.AssignStmt:
		assigned = n.Lhs
	case *ast.IncDecStmt:
		assigned = []ast.Expr{n.X}
	case *ast.RangeStmt:
		assigned = []ast.Expr{n.Key, n.Value}
	case *ast.SendStmt:
		return []part{{of: n.Chan, route: pointee}}
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			return []part{{of: n.X, route: pointee}}
		}
	case *ast.SliceExpr:
		if length := s.Types[n.High].Value; length != nil && length.String() == "0" { // It is emptied to be filled again.
			return []part{{of: n, route: pointee + element}}
		}
	case *ast.CallExpr:
		callee := s.named(n.Fun)
		if callee == nil || !changers.MatchString(fullName(callee)) {
			return nil
		}
		if fn, ok := callee.(*types.Func); ok {
			return s.flow.arguments(n, fn.Signature(), 0, pointee)
		}
		return []part{{of: n.Args[0], route: pointee}}
	}
	for _, e := range assigned {
		if e != nil {
			targets = append(targets, part{of: e})
		}
	}
	return targets
}

// attribute reports a write if its target can be shared memory.
func (s *stateCheck) attribute(w write, target part) {
	t := trace{flow: s.flow, memory: true, meet: func(x part, in *frame) bool {
		v, ok := s.named(x.of).(*types.Var)
		if !ok {
			return true
		}
		owner := s.flow.functionAt(v.Pos())
		if isGlobal(v) || owner != nil && !s.functions[owner] {
			s.blame(w, v)
			return false
		}
		if x.route.indirect() && in == nil && owner != nil {
			s.passOut(w, owner, v, x.route)
		}
		return x.route.indirect()
	}}
	t.follow(target, nil)
}

// passOut follows a write through a parameter to whatever is passed for it.
func (s *stateCheck) passOut(w write, fn *function, parameter *types.Var, r route) {
	n := slices.Index(fn.parameters(), parameter)
	if n < 0 || s.passed[passage{w, parameter, r}] {
		return
	}
	s.passed[passage{w, parameter, r}] = true
	for _, call := range s.calls[fn] {
		for _, arg := range s.flow.arguments(call, fn.signature, n, r) {
			s.attribute(w.at(s, call), arg)
		}
	}
	if parameter != fn.signature.Recv() {
		return
	}
	for _, binding := range s.bindings[fn] {
		w := w
		if w.first == nil { // The method is a library's.
			w = w.at(s, binding)
		}
		for _, receiver := range s.flow.receiver(binding, fn.signature, r) {
			if s.functions[s.flow.functionAt(binding.Pos())] {
				s.attribute(w, receiver)
			} else {
				s.reportShared(w.first, s.text(binding.X)+", which is made once with the game,")
			}
		}
	}
}

func (s *stateCheck) blame(w write, v *types.Var) {
	switch {
	case w.last == nil: // It is a library's own affair.
	case !isGlobal(v):
		s.reportShared(w.last, v.Name()+", which is made once with the game,")
	case slices.ContainsFunc(s.packages, func(p *pkg) bool { return p.ImportPath == pathOf(v) }):
		s.reportShared(w.last, "the package-level variable "+v.Name())
	}
}

func (s *stateCheck) reportShared(at ast.Node, what string) {
	s.report(at.Pos(), fmt.Sprintf("%s is changed here, but all rooms share it and no rollback restores it", what), keepInWorld)
}
