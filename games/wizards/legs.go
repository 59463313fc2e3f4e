package wizards

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// A bot finds its way by trying gaits in its head, with the steps that move its wizard.
// So it needs no map, and broken ground is no different from whole.
const (
	// beat is a tick as a bot counts them, in seconds, whatever the room's rate.
	beat = 1.0 / 60
	// Lengths of time, in such ticks.
	pressTicks  = 5   // in which a gait may leave the ground
	dodgeTicks  = 40  // for which bolts are followed
	mostTicks   = 110 // after which a gait that has not landed is a fall
	strideTicks = 14
	// A bot imagines this many ticks in one step. It thinks again long before the error matters.
	glimpseTicks = 2

	// What an outcome costs, in metres from the goal.
	deathCost  = 1000
	struckCost = 15
	brinkCost  = 2.5 // standing where the ground is narrow or steep, or on a barrier
	jumpCost   = 0.4

	grazeDistance = 1.2 // from the chest to a bolt that will probably hit
	closeEnough   = 1.2 // to a goal
)

func beats(w *sametick.World) int64 { return int64(math.Round(w.Time() / beat)) }

// A gait is a way to use the stick and the button until the wizard stands still again.
type gait struct {
	move  float64
	ticks int  // for which it moves
	jump  bool // as high as it can
	back  bool // then steers the other way until it lands, as round the end of a ledge
}

var gaits = func() []gait {
	all := []gait{{}, {jump: true}}
	for _, move := range []float64{-1, 1} {
		all = append(all,
			gait{move: move, ticks: 6}, gait{move: move, ticks: strideTicks}, gait{move: move, ticks: 70},
			gait{move: move, ticks: 24, jump: true}, gait{move: move, ticks: 42, jump: true}, gait{move: move, ticks: 70, jump: true},
			gait{move: move, ticks: 12, jump: true, back: true},
		)
	}
	return all
}()

// intent returns what to press some ticks into the gait.
func (g gait) intent(tick int, r physics.Runner) physics.Intent {
	intent := physics.Intent{Jump: r.Jumping && r.Vel.Y > 0 || g.jump && tick < pressTicks && r.Grounded && !r.Held}
	switch {
	case tick >= strideTicks && r.Grounded && !r.Reeling:
	case tick < g.ticks:
		intent.Move = g.move
	case g.back:
		intent.Move = -g.move
	}
	return intent
}

// A foresight is what a bot knows as it tries gaits.
type foresight struct {
	ground  *ground
	walls   []physics.Wall
	threats []*bolt
	goal    geom.Vec2
	slow    float64
}

// An outcome is how a gait would end.
type outcome struct {
	gait         gait
	tick         int // of the gait, now
	end          geom.Vec2
	lost, struck bool
	cost         float64
}

// try follows a gait, from one of its ticks, until the wizard stands or is lost.
func (f *foresight) try(r physics.Runner, g gait, from int) outcome {
	o := outcome{gait: g, tick: from, lost: true}
	for tick := 0; tick < mostTicks && r.Pos.Y > f.ground.layout.Min.Y; tick += glimpseTicks {
		intent := g.intent(from+tick, r)
		if intent.Slow = f.slow; o.lost {
			r = body.Move(f.ground.Terrain, f.walls, r, intent, glimpseTicks*beat)
			o.lost = !r.Grounded || r.Vel.X != 0 || intent.Move != 0
		} else if tick >= dodgeTicks || len(f.threats) == 0 {
			break
		}
		o.struck = o.struck || tick < dodgeTicks && f.grazed(r.Pos, float64(tick+glimpseTicks)*beat)
	}
	o.end = r.Pos
	o.cost = f.cost(o)
	return o
}

func (f *foresight) grazed(feet geom.Vec2, after float64) bool {
	for _, b := range f.threats {
		if b.Pos.Add(b.Vel.Scale(after)).Dist(chest(feet)) < grazeDistance {
			return true
		}
	}
	return false
}

func (f *foresight) cost(o outcome) float64 {
	cost := f.distance(o.end)
	if o.lost {
		return cost + deathCost
	}
	if _, firm := f.ground.foothold(chest(o.end)); !firm || !f.ground.Contains(o.end.Sub(at(0, rootDepth))) {
		cost += brinkCost
	}
	if o.struck {
		cost += struckCost
	}
	if o.gait.jump && o.tick == 0 {
		cost += jumpCost
	}
	return cost
}

// distance returns how far a place is from the goal. Height counts for more, since it is harder to gain.
func (f *foresight) distance(place geom.Vec2) float64 {
	way := f.goal.Sub(place)
	return math.Abs(way.X) + float64(1.3*math.Abs(way.Y))
}

// choose returns the best gait for a wizard that is some ticks into one. It tries them all
// only if the obvious one will not do.
func (f *foresight) choose(r physics.Runner, present gait, tick int) outcome {
	if !r.Grounded {
		if o := f.try(r, present, tick); !o.lost && !o.struck && !r.Reeling {
			return o
		}
	} else if o, good := f.obvious(r); good {
		return o
	}
	best := f.try(r, present, tick)
	for _, g := range gaits {
		retreat := g.move*(f.goal.X-r.Pos.X) < 0 && !g.back
		if g.jump && !r.Grounded || retreat && !best.lost && !best.struck {
			continue
		}
		if o := f.try(r, g, 0); o.cost < best.cost {
			best = o
		}
	}
	return best
}

// obvious tries standing at the goal, or walking toward it.
func (f *foresight) obvious(r physics.Runner) (o outcome, good bool) {
	distance := f.distance(r.Pos)
	if distance < closeEnough {
		o = f.try(r, gait{}, 0)
		return o, o.cost < closeEnough
	}
	o = f.try(r, gait{move: math.Copysign(1, f.goal.X-r.Pos.X), ticks: strideTicks}, 0)
	return o, o.cost < distance-closeEnough/2
}

// bestBlink returns the aim of the blink that drops a wizard on firm ground nearest to the
// goal, and how near. That is infinite if there is none.
func (b *bot) bestBlink(w *sametick.World, z *wizard, f *foresight, s *spell) (aim geom.Vec2, least float64) {
	const directions = 20
	least = math.Inf(1)
	for i := range directions {
		for _, reach := range [...]float64{s.Range, s.Range / 2} {
			way := geom.Polar(1, 2*math.Pi*float64(i)/directions)
			feet, ok := b.arrival(w, geom.Ray{From: z.chest().Vec3(), Dir: way.Vec3(), Length: reach})
			if !ok {
				continue
			}
			if feet, firm := f.ground.foothold(chest(feet)); firm && f.distance(feet) < least {
				aim, least = way.Scale(reach), f.distance(feet)
			}
		}
	}
	return aim, least
}
