package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A unit is a piece of the user's source that is game code or not as a whole: a function, a type, a variable,
// or a statement of main or of another function that both declares rules and starts a server.
type unit struct {
	ast.Node
	file     *file
	uses     map[key]bool
	provides map[key]bool // what it declares or assigns
	declares bool         // it tells the engine a rule
	hosts    bool         // it serves or joins a room, or does something else that is the program's and not the game's
}

// A scope knows which code is a game's.
type scope struct {
	all, game []*unit
	providers map[key][]*unit
	methods   map[key][]*unit // by their receiver's type
	dynamic   map[string]bool // the names of methods that may be called through an interface
}

// findScope takes as game code whatever declares rules, and all that it refers to. The rest of those
// packages is game code too, unless only the program around the game refers to it.
func findScope(p *program) *scope {
	s := &scope{
		providers: map[key][]*unit{}, methods: map[key][]*unit{},
		dynamic: map[string]bool{"Len": true, "Less": true, "Swap": true, "Push": true, "Pop": true},
	}
	for _, pkg := range p.packages {
		for _, f := range pkg.files {
			s.addFile(p, f)
		}
	}
	serverOnly := func(u *unit) bool { return u.file.serverOnly }
	called := func(method *unit) bool { return s.dynamic[method.Node.(*ast.FuncDecl).Name.Name] }
	rules := s.reach(func(u *unit) bool { return u.declares }, serverOnly, called)
	host := s.reach(func(u *unit) bool { return u.hosts }, func(u *unit) bool { return rules[u] }, func(*unit) bool { return true })

	whole := map[*pkg]bool{}
	for _, pkg := range p.packages {
		whole[pkg] = pkg.Name != "main" && slices.Contains(pkg.Imports, engine) && !slices.ContainsFunc(pkg.Imports, forHosts)
	}
	for u := range rules {
		whole[u.file.pkg] = whole[u.file.pkg] || u.declares || !slices.ContainsFunc(u.file.pkg.Imports, forHosts)
	}
	game := s.reach(func(u *unit) bool { return rules[u] || whole[u.file.pkg] }, func(u *unit) bool { return host[u] || serverOnly(u) }, called)
	s.game = slices.DeleteFunc(slices.Clone(s.all), func(u *unit) bool { return !game[u] })
	if len(rules) == 0 && !slices.ContainsFunc(s.game, func(u *unit) bool { return u.uses[engine+".World"] }) {
		s.game = nil
	}
	return s
}

// forHosts reports whether a package is of use only to the program around a game.
func forHosts(path string) bool {
	return path == "net" || path == "net/http" || inEngine(path) && path != engine && !forRules(path)
}

// declaresRules reports whether a function is one of those that a game is described to the engine with.
func declaresRules(obj types.Object) bool {
	fn, ok := obj.(*types.Func)
	if !ok || pathOf(fn) != engine {
		return false
	}
	if method, ofGame := strings.CutPrefix(fullName(fn), engine+".Game."); ofGame {
		return method != "Name"
	}
	takesFunction := slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(v *types.Var) bool {
		return is[*types.Signature](v.Type().Underlying())
	})
	return takesFunction || fn.Name() == "NewGame" || strings.HasPrefix(fn.Name(), "Define")
}

func (s *scope) addFile(p *program, f *file) {
	for n := range ast.Preorder(f.File) {
		if n, ok := n.(*ast.InterfaceType); ok {
			for _, method := range n.Methods.List {
				for _, name := range method.Names {
					s.dynamic[name.Name] = true
				}
			}
		}
	}
	if !f.pkg.own() {
		return
	}
	for _, decl := range f.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			s.addFunction(p, f, decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if decl.Tok != token.IMPORT {
					s.add(p, f, spec)
				}
			}
		}
	}
}

func (s *scope) addFunction(p *program, f *file, decl *ast.FuncDecl) {
	isMain := decl.Recv == nil && decl.Name.Name == "main" && f.pkg.Name == "main"
	if whole := survey(p, f, decl); isMain || whole.declares && whole.hosts {
		for _, statement := range decl.Body.List {
			s.add(p, f, statement).hosts = true
		}
		return
	}
	u := s.add(p, f, decl)
	if decl.Recv != nil {
		if receiver := namedIn(p.TypeOf(decl.Recv.List[0].Type)); receiver != nil {
			s.methods[keyOf(receiver)] = append(s.methods[keyOf(receiver)], u)
		}
	}
}

func (s *scope) add(p *program, f *file, node ast.Node) *unit {
	u := survey(p, f, node)
	s.all = append(s.all, u)
	for k := range u.provides {
		s.providers[k] = append(s.providers[k], u)
	}
	return u
}

func survey(p *program, f *file, node ast.Node) *unit {
	u := &unit{Node: node, file: f, uses: map[key]bool{}, provides: map[key]bool{}, hosts: f.serverOnly}
	provide := func(obj types.Object) {
		if obj != nil {
			u.provides[keyOf(obj)] = true
		}
	}
	for n := range ast.Preorder(node) {
		switch n := n.(type) {
		case *ast.Ident:
			provide(p.Defs[n])
			if obj := p.Uses[n]; obj != nil {
				u.uses[keyOf(obj)] = true
				u.declares = u.declares || declaresRules(obj)
				u.hosts = u.hosts || forHosts(pathOf(obj))
			}
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				provide(p.variableOf(target))
			}
		case *ast.IncDecStmt:
			provide(p.variableOf(n.X))
		}
	}
	return u
}

// reach returns the roots and all that they refer to, short of what is barred. A type brings with it the methods that are wanted.
func (s *scope) reach(root, barred, wanted func(*unit) bool) map[*unit]bool {
	reached := map[*unit]bool{}
	var visit func(units []*unit, only func(*unit) bool)
	visit = func(units []*unit, only func(*unit) bool) {
		for _, u := range units {
			if reached[u] || barred(u) || only != nil && !only(u) {
				continue
			}
			reached[u] = true
			for used := range u.uses {
				visit(s.providers[used], nil)
				visit(s.methods[used], wanted)
			}
		}
	}
	visit(s.all, root)
	return reached
}

// holds reports whether a position is in game code.
func (s *scope) holds(pos token.Pos) bool {
	return slices.ContainsFunc(s.game, func(u *unit) bool { return within(pos, u) })
}

func within(pos token.Pos, n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }

// packages returns those that hold game code.
func (s *scope) packages() (list []*pkg) {
	for _, u := range s.game {
		list = append(list, u.file.pkg)
	}
	list = slices.Compact(list)
	slices.SortFunc(list, func(a, b *pkg) int { return strings.Compare(a.ImportPath, b.ImportPath) })
	return list
}
