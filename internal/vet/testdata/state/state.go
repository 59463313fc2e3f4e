package state

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/vet/testdata/state/tables"
	"github.com/sametick/sametick/physics"
)

type Runner struct {
	Laps  int `net:"max=9"`
	Rest  sametick.Timer
	class *class
}

type class struct {
	speed int
	gears []int
}

func (c *class) tune()    { c.speed++ }
func (c *class) top() int { return c.speed }
func (c class) faster()   { c.speed++ }
func (c class) shift()    { c.gears[0]++ }

func (c *class) clone() *class {
	twin := *c
	twin.gears = slices.Clone(c.gears)
	return &twin
}

type tuner interface{ tune() }

var (
	count   int
	classes = [...]class{{1, []int{1}}, {2, []int{2}}}
	byName  = map[string]*class{"slow": &classes[0]}
	order   = []int{2, 1}
	squares [9]int
	cubes   = func() (list []int) {
		for i := range 9 {
			list = append(list, i*i*i)
		}
		return list
	}()
	ground  = physics.NewTerrain(geom.Vec2{}, geom.Vec2{X: 9, Y: 9}, 1, func(at geom.Vec2) float64 { return at.Y })
	dice    = rand.New(rand.NewPCG(1, 2))
	joined  atomic.Int64
	pause   sametick.Timer
	runners sametick.Kind[Runner]
	powers  = []func(){func() { count = 0 }} // want "variable count"
)

func init() { fill() }

func fill() {
	for i := range squares {
		squares[i] = i * i
	}
}

func classOf(i int) *class { return &classes[i] }

func add(to *int, n int) { *to += n }

func changes(w *sametick.World, r *Runner) {
	count++                     // want "the package-level variable count is changed here, but all rooms share it and no rollback restores it: keep"
	tables.Hits = tables.Next() // want "variable Hits"
	byName["fast"] = nil        // want "variable byName"
	delete(byName, "slow")      // want "variable byName"
	slices.Sort(order)          // want "variable order"
	_ = append(order[:0], 1)    // want "variable order"
	add(&count, 1)              // want "variable count"
	classes[0].tune()           // want "variable classes"
	classes[0].shift()          // want "variable classes"
	classOf(1).speed = 3        // want "variable classes"
	mine := &classes[r.Laps]
	mine.speed = 3 // want "variable classes"
	for _, c := range classes {
		c.gears[0] = 1 // want "variable classes"
	}
	var behind tuner = byName["slow"]
	behind.tune()               // want "variable byName"
	ground.Carve(geom.Circle{}) // want "variable ground"
	_ = dice.IntN(6)            // want "variable dice"
	joined.Add(1)               // want "variable joined"
	pause.Start(w, 1)           // want "variable pause"
	powers[0]()
}

func reads(w *sametick.World, r *Runner) {
	mine := classes[0]
	mine.speed = squares[2] + cubes[2] + classOf(0).top()
	mine.tune()
	classes[0].faster()
	sorted := slices.Clone(order)
	slices.Sort(sorted)
	holder := &Runner{Laps: count, class: &classes[1]}
	holder.Laps++
	r.Laps, r.class = count, &classes[0]
	add(&r.Laps, count)
	r.Rest.Start(w, 1)
	runners.First(w).Laps++
	_, _ = joined.Load(), pause.Ready(w)
	_ = ground.Clip(geom.Ray{})
	classes[0].clone().shift()
}

type rules struct {
	kind  sametick.Kind[Runner]
	round int
	laps  sametick.Number
}

func (r *rules) declare(g *sametick.Game) { r.laps = g.Number("laps", "Laps", 1, 1, 9) }

func (r *rules) tick(w *sametick.World) {
	r.kind.First(w).Laps = r.round
	r.next()
}

func (r *rules) next() {
	r.round++ // want "r, which is made once with the game, is changed here"
}

type brain struct {
	rules *rules
	turns int
}

func (b *brain) play(*sametick.World, sametick.Player) (in struct{ Go bool }) {
	b.turns++
	b.rules.round = 0 // want "r, which is made once"
	return in
}

func every(n int) func(*sametick.World) {
	left := n
	return func(*sametick.World) {
		left-- // want "left, which is made once"
	}
}

func brains() func() func(*sametick.World, sametick.Player) struct{ Go bool } {
	return func() func(*sametick.World, sametick.Player) struct{ Go bool } {
		turns := 0
		return func(*sametick.World, sametick.Player) (in struct{ Go bool }) {
			turns++
			return in
		}
	}
}

func Game() *sametick.Game {
	g := sametick.NewGame("state")
	runners = sametick.Define[Runner](g, sametick.Predicted)
	r, score, seen := &rules{kind: runners}, 0, map[sametick.Player]bool{}
	score = 1
	r.declare(g)
	bump := func() { score++ } // want "score, which is made once with the game, is changed here"
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		seen[p] = true // want "seen, which is made once"
		total := score
		for runner := range runners.All(w) {
			func() { total += runner.Laps }()
		}
		bump()
	})
	runners.Priority(func(*Runner) float64 {
		count = 1 // want "variable count"
		return 1
	})
	g.OnTick(r.tick)
	g.OnTick(every(3))
	sametick.Bot(g, brains())
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) struct{ Go bool } { return (&brain{rules: r}).play })
	return g
}

func Games() []*sametick.Game { return []*sametick.Game{Game()} }

// Nothing calls this yet.
func reset() {
	count = 0 // want "variable count"
}
