// Package swarm is a benchmark with no view: a crowd of entities that never stop
// turning, so that every one of them changes in every snapshot.
package swarm

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	edge     = 256     // metres from the middle
	speed    = 5       // metres a second
	maxTurn  = math.Pi // radians a second
	hurtOdds = 0.01    // each tick

	maxMobs      = 100_000
	maxRadius    = 1000
	maxBudget    = 1_000_000
	playerWeight = 2 // against a mob's, under a budget
)

// Body is what everyone sees of an entity.
type Body struct {
	Pos    geom.Vec3 `net:"range=256,step=0.01"`
	Yaw    float64   `net:"angle,bits=10"`
	Health int       `net:"max=100,unpredicted"`
}

// A Mob steers itself.
type Mob struct {
	Body
	phase float64
	whim  whim
}

// A Runner is steered by its player.
type Runner struct {
	Body
	// Heading is finer than Yaw, whose steps would swallow a slow turn.
	Heading float64 `net:"angle,bits=16,owner"`
	Phase   float64 `net:"angle,bits=10,owner,snap"`
}

// Input is how hard a player turns.
type Input struct {
	Turn int8 `net:"range=127"`
}

// A whim is a rate of turn from -1 to 1, picked again every 0.5 to 2 s.
type whim struct{ turn, until float64 }

func (m *whim) follow(w *sametick.World) float64 {
	if w.Time() >= m.until {
		m.turn, m.until = w.RandomBetween(-1, 1), w.Time()+w.RandomBetween(0.5, 2)
	}
	return m.turn
}

// Game returns the swarm's rules.
func Game() *sametick.Game {
	g := sametick.NewGame("swarm")
	g.Describe("Swarm", "A benchmark: entities that never stop turning.")
	g.Seats(1000)
	mobCount := g.Number("mobs", "Mobs", 0, 0, maxMobs)
	mobs := sametick.Define[Mob](g, sametick.Interpolated)
	runners := sametick.Define[Runner](g, sametick.Predicted)

	radius := g.Number("radius", "Sight in metres, or 0 for all", 0, 0, maxRadius)
	budget := g.Number("budget", "Bytes a second to each player, or 0 for no limit", 0, 0, maxBudget)
	mobs.Locate(func(m *Mob) geom.Vec3 { return m.Pos })
	runners.LookFrom(func(r *Runner) geom.Vec3 { return r.Pos })
	runners.Priority(func(*Runner) float64 { return playerWeight })
	g.Configure(func(w *sametick.World) {
		mobs.SetRadius(w, float64(radius.Get(w)))
		runners.SetRadius(w, float64(radius.Get(w)))
		w.SetBudget(budget.Get(w))
	})

	g.OnStart(func(w *sametick.World) {
		for range mobCount.Get(w) {
			body, phase := hatch(w)
			mobs.Spawn(w, Mob{Body: body, phase: phase}, sametick.Nobody)
		}
	})
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		body, phase := hatch(w)
		runners.Spawn(w, Runner{Body: body, Heading: body.Yaw, Phase: phase}, p)
	})
	sametick.Drive(runners, func(w *sametick.World, r *Runner, in Input) {
		r.Yaw = r.Heading
		r.move(w, float64(in.Turn)/math.MaxInt8, r.Phase)
		r.Heading = r.Yaw
	})
	g.OnTick(func(w *sametick.World) {
		for m := range mobs.All(w) {
			m.move(w, m.whim.follow(w), m.phase)
			m.suffer(w)
		}
		for r := range runners.All(w) {
			r.suffer(w)
		}
	})
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Input {
		var m whim
		return func(w *sametick.World, _ sametick.Player) Input {
			return Input{Turn: int8(math.Round(m.follow(w) * math.MaxInt8))}
		}
	})
	return g
}

func hatch(w *sametick.World) (b Body, phase float64) {
	phase = w.RandomBetween(-math.Pi, math.Pi)
	b.Pos = geom.Vec3{X: w.RandomBetween(-edge, edge), Y: height(w, phase), Z: w.RandomBetween(-edge, edge)}
	b.Yaw, b.Health = w.RandomBetween(-math.Pi, math.Pi), 100
	return b, phase
}

func (b *Body) move(w *sametick.World, turn, phase float64) {
	b.Yaw = geom.WrapAngle(b.Yaw + float64(turn*maxTurn*w.Dt()))
	next := b.Pos.Add(geom.Heading(b.Yaw, 0).Scale(speed * w.Dt()))
	if max(math.Abs(next.X), math.Abs(next.Z)) > edge {
		b.Yaw, next = geom.WrapAngle(b.Yaw+math.Pi), b.Pos
	}
	b.Pos = geom.Vec3{X: next.X, Y: height(w, phase), Z: next.Z}
}

func (b *Body) suffer(w *sametick.World) {
	if w.Random() < hurtOdds {
		b.Health = w.RandomInt(101)
	}
}

func height(w *sametick.World, phase float64) float64 {
	return 2 * geom.Sin(float64(0.5*w.Time())+phase)
}
