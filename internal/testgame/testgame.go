// Package testgame holds small games that use each feature of the engine once, for
// the engine's tests.
package testgame

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// The rules' numbers.
const (
	Speed        = 6 // metres a second
	FireInterval = 200 * time.Millisecond
	Radius       = 0.5
	Field        = 1000 // metres from the middle
)

// A Runner is a player.
type Runner struct {
	Pos     geom.Vec3      `net:"range=1000,step=0.01"`
	Facing  float64        `net:"angle,bits=12"`
	Health  int            `net:"max=1000,unpredicted"`
	Ammo    int            `net:"max=1000,owner"`
	Jumps   int            `net:"max=100000"` // counts presses
	Jumping bool           `net:"owner"`
	Trigger sametick.Timer `net:"owner"`
}

// A Crate slides and spins as the server says.
type Crate struct {
	Pos    geom.Vec3 `net:"range=1000,step=0.01"`
	Facing float64   `net:"angle,bits=12"`
	Hits   int       `net:"max=100000"`
	vel    geom.Vec3
	spin   float64
}

// Push sets a crate sliding, in metres a second, and spinning, in radians a second.
func (c *Crate) Push(vel geom.Vec3, spin float64) { c.vel, c.spin = vel, spin }

// Input is what a player does.
type Input struct {
	Move       geom.Vec2 `net:"axis"`
	Aim        float64   `net:"angle,bits=16"`
	Fire, Jump bool
}

// Bang is the effect of a shot.
type Bang struct{ By sametick.ID }

// Struck tells a shooter what was hit.
type Struck struct{ Target sametick.ID }

// Note is an event for tests to emit.
type Note struct {
	About sametick.ID
	Count int `net:"max=1000000"`
}

// A Game is the rules, and the handles that a test needs to look inside them.
type Game struct {
	*sametick.Game
	Runners sametick.Kind[Runner]
	Crates  sametick.Kind[Crate]
	Notes   sametick.Event[Note]
	// Joins and Leaves count the calls of the game's hooks.
	Joins, Leaves int

	bangs   sametick.Event[Bang]
	strikes sametick.Event[Struck]
	targets sametick.Targets[Crate]
	hits    sametick.Choice
}

// New returns the game. Runners start in a row along x, facing -z.
func New() *Game {
	rules := sametick.NewGame("yard")
	rules.Seats(64)
	g := &Game{
		Game: rules, hits: rules.Choice("hits", "Hits", "rewound", "present"),
		Runners: sametick.Define[Runner](rules, sametick.Predicted), Crates: sametick.Define[Crate](rules, sametick.Interpolated),
		Notes: sametick.DefineEvent[Note](rules), bangs: sametick.DefineEffect[Bang](rules), strikes: sametick.DefineEvent[Struck](rules),
	}
	g.targets = sametick.DefineTargets(g.Crates, func(c *Crate) (geom.Capsule, bool) {
		return geom.Capsule{A: c.Pos, B: c.Pos, Radius: Radius}, true
	})
	rules.OnJoin(func(w *sametick.World, p sametick.Player) {
		g.Joins++
		g.Runners.Spawn(w, Runner{Pos: geom.Vec3{X: float64(p - 1)}, Health: 100, Ammo: 1000}, p)
	})
	rules.OnLeave(func(*sametick.World, sametick.Player) { g.Leaves++ })
	sametick.Drive(g.Runners, g.fire)
	sametick.Drive(g.Runners, move)
	rules.OnTick(func(w *sametick.World) {
		for c := range g.Crates.All(w) {
			c.Pos, c.Facing = c.Pos.Add(c.vel.Scale(w.Dt())), c.Facing+float64(c.spin*w.Dt())
		}
	})
	sametick.Bot(rules, func() func(*sametick.World, sametick.Player) Input { return g.think })
	return g
}

func move(w *sametick.World, r *Runner, in Input) {
	r.Pos = r.Pos.Add(geom.Vec3{X: in.Move.X, Z: in.Move.Y}.Scale(Speed * w.Dt()))
	if in.Jump && !r.Jumping {
		r.Jumps++
	}
	r.Facing, r.Jumping = in.Aim, in.Jump
}

func (g *Game) fire(w *sametick.World, r *Runner, in Input) {
	if !in.Fire || r.Ammo == 0 || !r.Trigger.Ready(w) {
		return
	}
	r.Ammo--
	r.Trigger.Start(w, FireInterval)
	g.bangs.Emit(w, Bang{g.Runners.ID(w, r)})
	rule := sametick.Rewound
	if g.hits.Get(w) == "present" {
		rule = sametick.Present
	}
	if hit, ok := g.targets.Raycast(w, rule, geom.Ray{From: r.Pos, Dir: geom.Heading(in.Aim, 0), Length: Field}); ok {
		hit.Entity.Hits++
		g.strikes.EmitTo(w, g.Runners.Owner(w, r), Struck{g.Crates.ID(w, hit.Entity)})
	}
}

// think walks in circles, and shoots a little wide of the first crate.
func (g *Game) think(w *sametick.World, me sametick.Player) Input {
	in := Input{Move: geom.Vec2{X: geom.Sin(w.Time()), Y: geom.Cos(w.Time())}}
	if r, c := g.Runners.Of(w, me), g.Crates.First(w); r != nil && c != nil {
		miss := geom.Vec3{X: float64(4*Radius*w.Random()) - 2*Radius}
		in.Aim, _ = c.Pos.Add(miss).Sub(r.Pos).Angles()
		in.Fire = true
	}
	return in
}
