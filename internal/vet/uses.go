package vet

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"
)

// A ban is what is wrong with using something, and what to write instead.
type ban struct{ fault, advice string }

var (
	readsClock   = ban{"reads the machine's clock", "use w.Time() or w.Tick(), which are the same on every machine"}
	waits        = ban{"waits by the machine's clock", "give the entity a sametick.Timer, Start it, and ask in a later step if it is Ready"}
	drawsRandom  = ban{"gives each machine other numbers", "use w.Random() or w.RandomInt(n)"}
	seedsHash    = ban{"hashes with a seed that differs on each machine", "use hash/fnv, or w.RandomInt(n) for chance"}
	runsApart    = ban{"runs code on another goroutine, at a moment that differs on each machine", "call the function in the step itself, and spread long work over ticks"}
	readsOutside = ban{"reads what a browser does not have", "declare a setting with g.Number or g.Choice, or put the file in the program with go:embed"}
	takesAnyTurn = ban{"goes through a map in a random order", "use slices.Sorted(maps.Keys(m)), or keep the entries in a slice"}
)

// bans are by [fullName].
var bans = func() map[string]ban {
	all := map[string]ban{}
	add := func(b ban, pkg, names string) {
		for name := range strings.FieldsSeq(names) {
			all[pkg+"."+name] = b
		}
	}
	add(readsClock, "time", "Now Since Until")
	add(waits, "time", "Sleep After AfterFunc Tick NewTicker NewTimer")
	add(waits, "context", "WithTimeout WithTimeoutCause WithDeadline WithDeadlineCause")
	add(readsOutside, "os", "Args Getenv LookupEnv Environ ExpandEnv Getpid Hostname Open ReadFile ReadDir DirFS")
	add(seedsHash, "hash/maphash", "MakeSeed Hash")
	add(runsApart, "sync", "WaitGroup.Go")
	add(runsApart, "context", "AfterFunc")
	add(runsApart, "runtime", "SetFinalizer AddCleanup")
	add(runsApart, "golang.org/x/sync/errgroup", "Group.Go Group.TryGo")
	add(takesAnyTurn, "maps", "Keys Values All")
	add(takesAnyTurn, "golang.org/x/exp/maps", "Keys Values")
	add(takesAnyTurn, "sync", "Map.Range")
	add(takesAnyTurn, "reflect", "Value.MapKeys Value.MapRange")
	for _, pkg := range []string{"math/rand", "math/rand/v2"} {
		add(ban{"calls math.Exp and math.Log, which differ between processors", "add up a few draws of w.Random()"}, pkg,
			"Rand.NormFloat64 Rand.ExpFloat64 NewZipf")
	}
	return all
}()

// exact lists the functions of math and math/cmplx whose results IEEE 754 fixes, or that do no inexact arithmetic.
// Each of the others is assembly on some processor, or has products that the compiler fuses, or calls one that does.
var exact = map[string][]string{
	"math": strings.Fields(`Abs Ceil Copysign Dim FMA Float32bits Float32frombits Float64bits Float64frombits Floor Frexp Ilogb Inf IsInf
		IsNaN Ldexp Logb Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder Round RoundToEven Signbit Sqrt Trunc`),
	"math/cmplx": strings.Fields("Conj Inf IsInf IsNaN NaN"),
}

// substitutes say what to write for a function of math. $x and $y stand for its arguments, and $X for the first as an operand.
var substitutes = map[string]string{
	"Sin":    "write geom.Sin($x)",
	"Cos":    "write geom.Cos($x)",
	"Sincos": "write geom.Sin($x), geom.Cos($x)",
	"Tan":    "write geom.Sin($x) / geom.Cos($x)",
	"Atan":   "write geom.Atan2($x, 1)",
	"Atan2":  "write geom.Atan2($x, $y)",
	"Asin":   "write geom.Atan2($x, math.Sqrt(1-float64($X*$X)))",
	"Acos":   "write geom.Atan2(math.Sqrt(1-float64($X*$X)), $x)",
	"Hypot":  "write geom.Vec2{X: $x, Y: $y}.Len()",
	"Pow":    "multiply in a loop for a whole power, and use math.Sqrt for a half; to decay at a rate k, divide by 1+float64(k*w.Dt()) in each tick",
	"Exp":    "to decay at a rate k, divide by 1+float64(k*w.Dt()) in each tick; otherwise use a polynomial or a table of constants",
	"Exp2":   "use math.Ldexp(1, n) for a whole power, and otherwise a polynomial or a table of constants",
	"Log2":   "use math.Ilogb($x) for the whole part, and otherwise a polynomial or a table of constants",
	"Tanh":   "write $X / math.Sqrt(1+float64($X*$X)) for a curve of much the same shape",
}

const usualSubstitute = "use arithmetic, math.Sqrt, package geom, or a table of constants"

// checkUses reports the statements, and the names from other packages, that game code cannot have.
func (c *checker) checkUses() {
	for _, u := range c.scope.game {
		ast.PreorderStack(u.Node, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.Ident:
				c.checkName(n, stack)
			case *ast.RangeStmt:
				c.checkRange(n)
			case *ast.GoStmt:
				c.report(n.Pos(), "go "+runsApart.fault, runsApart.advice)
			case *ast.SelectStmt:
				c.report(n.Pos(), "select depends on timing and on chance", "keep what is waiting in an entity, and look at it in each step")
			}
			return true
		})
	}
}

func (c *checker) checkRange(loop *ast.RangeStmt) {
	table, ok := c.under(loop.X).(*types.Map)
	if !ok || loop.Key == nil { // With no variable, the loop only counts.
		return
	}
	advice := "keep the keys in a slice too, and range over that"
	if basic, ok := underlying(table.Key()).(*types.Basic); ok && basic.Info()&types.IsOrdered != 0 {
		name := c.text(loop.Key)
		if name == "_" {
			name = "key"
		}
		advice = fmt.Sprintf("write for _, %s := range slices.Sorted(maps.Keys(%s))", name, c.text(loop.X))
	}
	c.report(loop.Pos(), "range "+takesAnyTurn.fault, advice)
}

func (c *checker) checkName(name *ast.Ident, stack []ast.Node) {
	obj := c.Uses[name]
	if pathOf(obj) == "" {
		return
	}
	var use ast.Expr = name
	for ; len(stack) > 0; stack = stack[:len(stack)-1] {
		outer, ok := stack[len(stack)-1].(ast.Expr)
		if !ok || c.named(outer) != obj {
			break
		}
		use = outer
	}
	var args []ast.Expr
	if call, ok := stack[len(stack)-1].(*ast.CallExpr); ok && call.Fun == use {
		args = call.Args
		if pathOf(obj) == "maps" && len(stack) > 1 && c.forgetsOrder(stack[len(stack)-2]) {
			return
		}
	}
	if b, banned := c.banOn(obj, args); banned {
		pkg := strings.TrimSuffix(pathOf(obj), "/v2")
		c.report(use.Pos(), path.Base(pkg)+strings.TrimPrefix(fullName(obj), pathOf(obj))+" "+b.fault, b.advice)
	}
}

// forgetsOrder reports whether a node is a call that sorts a sequence, or puts it in a map.
func (c *checker) forgetsOrder(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	if !ok || c.named(call.Fun) == nil {
		return false
	}
	name := fullName(c.named(call.Fun))
	return strings.HasPrefix(name, "slices.Sorted") || name == "maps.Collect" || name == "maps.Insert"
}

func (c *checker) banOn(obj types.Object, args []ast.Expr) (ban, bool) {
	if b, ok := bans[fullName(obj)]; ok && (isGlobal(obj) || is[*types.Func](obj)) {
		return b, true
	}
	function := isGlobal(obj) && is[*types.Func](obj)
	switch pkg := pathOf(obj); pkg {
	case "math/rand", "math/rand/v2":
		return drawsRandom, function && !strings.HasPrefix(obj.Name(), "New") // A generator gives what its seed says.
	case "flag":
		return readsOutside, function
	case "crypto/rand":
		return drawsRandom, isGlobal(obj)
	case "math", "math/cmplx":
		advice := usualSubstitute
		if pkg == "math" {
			advice = c.substitute(obj.Name(), args)
		}
		return ban{"gives other bits on other processors", advice}, function && !slices.Contains(exact[pkg], obj.Name())
	}
	return ban{}, false
}

func (c *checker) substitute(function string, args []ast.Expr) string {
	x, y, operand, advice := "x", "y", "x", cmp.Or(substitutes[function], usualSubstitute)
	if len(args) > 0 && !is[*types.Tuple](c.TypeOf(args[0])) {
		x, y = c.text(args[0]), c.text(args[len(args)-1])
		if operand = x; is[*ast.BinaryExpr](args[0]) {
			operand = "(" + x + ")"
		}
	} else if function == "Atan2" {
		x, y = y, x
	}
	if function == "Pow" {
		advice = cmp.Or(map[string]string{"0.5": "write math.Sqrt($x)", "2": "write float64($X * $X)", "3": "write float64($X * $X * $X)"}[y], advice)
	}
	return strings.NewReplacer("$x", x, "$y", y, "$X", operand).Replace(advice)
}
