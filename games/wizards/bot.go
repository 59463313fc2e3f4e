package wizards

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// thinkInterval is a bot's reaction time, and spaces out the costly questions.
	thinkInterval = 150 * time.Millisecond
	// A bot that has got no nearer to its goal for this long is stuck.
	patience = 900 * time.Millisecond

	lowHealth = 35
	// A bolt is a threat if it will pass within threatDistance in threatTime seconds.
	threatDistance = 3
	threatTime     = 0.6
	// alertness is the share of its thoughts in which a bot watches for bolts. One that always did could not be hit.
	alertness = 0.55
)

// A bot plays from what a person in its seat would see.
type bot struct {
	*game
	think, rethink, stuck, pause sametick.Timer

	goal    geom.Vec2
	nearest float64 // that it has been to the goal
	gait    gait
	began   int64 // the tick of the gait's start

	quarry quarry
	aim    geom.Vec2 // from the chest
}

// A quarry is the enemy that a bot is after, as it last saw it.
type quarry struct {
	wizard
	id      sametick.ID // zero if there is none
	inSight bool
}

func (r *game) newBot() func(*sametick.World, sametick.Player) input {
	return (&bot{game: r}).play
}

func (b *bot) play(w *sametick.World, me sametick.Player) input {
	var in input
	z := b.wizards.Of(w, me)
	if z == nil || z.Dead || z.Ground != b.ground.Edition(w) {
		*b = bot{game: b.game}
		return in
	}
	if b.think.Ready(w) {
		b.think.Start(w, thinkInterval)
		if index, ok := b.decide(w, z); ok {
			in.Cast[index] = true
		}
	}
	intent := b.gait.intent(int(beats(w)-b.began), z.runner())
	in.Move, in.Jump = intent.Move, intent.Jump
	in.Aim, in.Reach = b.aim.Angle(), min(b.aim.Len(), longestReach)
	return in
}

// decide picks an enemy, a goal and a gait, and returns the spell to cast, if any.
func (b *bot) decide(w *sametick.World, z *wizard) (index int, cast bool) {
	f := &foresight{ground: b.ground.State(w), walls: b.walls(w, nil), slow: z.slowness(w)}
	if z.Blinded.Ready(w) {
		b.look(w, z)
		if w.Random() < alertness {
			f.threats = b.threats(w, z)
		}
	}
	if b.rethink.Ready(w) {
		b.head(w, b.destination(w, z), time.Duration(1200+w.RandomInt(1200))*time.Millisecond)
	}
	f.goal = b.goal
	next := f.choose(z.runner(), b.gait, int(beats(w)-b.began))
	b.gait, b.began = next.gait, beats(w)-int64(next.tick)

	if distance := f.distance(z.Pos); distance < max(b.nearest-1, 2*closeEnough) {
		b.nearest = distance
		b.stuck.Start(w, patience)
	}
	switch {
	case next.lost:
		return b.rescue(w, z, f)
	case len(f.threats) > 0 && (next.struck || w.Random() < 0.1):
		b.aim = f.threats[0].Pos.Sub(z.chest()).Limit(2)
		if index, cast = ready(w, z, byWall); cast {
			return index, true
		}
	case b.stuck.Ready(w) && z.Grounded:
		return b.breakOut(w, z, f)
	}
	return b.attack(w, z)
}

// look picks the nearest enemy. It favours the present one, and those in sight.
func (b *bot) look(w *sametick.World, z *wizard) {
	var nearest quarry
	least := math.Inf(1)
	for enemy := range b.wizards.All(w) {
		if enemy == z || enemy.Dead {
			continue
		}
		q := quarry{*enemy, b.wizards.ID(w, enemy), b.clear(w, z.chest(), enemy.chest())}
		distance := enemy.Pos.Dist(z.Pos)
		if q.id == b.quarry.id {
			distance /= 1.5
		}
		if q.inSight {
			distance /= 2
		}
		if distance < least {
			nearest, least = q, distance
		}
	}
	b.quarry = nearest
}

// threats returns the bolts of others that are about to pass close by.
func (b *bot) threats(w *sametick.World, z *wizard) []*bolt {
	var threats []*bolt
	for bolt := range b.bolts.All(w) {
		toward := z.chest().Sub(bolt.Pos)
		due := toward.Dot(bolt.Vel) / bolt.Vel.Dot(bolt.Vel)
		passes := bolt.Pos.Add(bolt.Vel.Scale(due))
		near := due > 0 && due < threatTime && passes.Dist(z.chest()) < threatDistance
		if near && b.bolts.Owner(w, bolt) != b.wizards.Owner(w, z) && b.clear(w, bolt.Pos, passes) {
			threats = append(threats, bolt)
		}
	}
	return threats
}

// head sets a goal to keep for some time.
func (b *bot) head(w *sametick.World, goal geom.Vec2, keep time.Duration) {
	if goal.Dist(b.goal) > safeDistance/2 {
		b.nearest = math.Inf(1)
	}
	b.goal = goal
	b.rethink.Start(w, keep)
}

// destination returns a place to fight from. A bot that is wounded makes for cover,
// and one that sees nobody searches it.
func (b *bot) destination(w *sametick.World, z *wizard) geom.Vec2 {
	g := b.ground.State(w)
	if covers := g.standing(); len(covers) > 0 && (b.quarry.id == 0 || z.Health < lowHealth) {
		cover := covers[w.RandomInt(len(covers))]
		for _, other := range covers {
			if z.Health < lowHealth && other.Pos.Dist(z.Pos) < cover.Pos.Dist(z.Pos) {
				cover = other
			}
		}
		return cover.Pos.Sub(at(0, chestHeight))
	}
	if b.quarry.id == 0 {
		return g.layout.anywhere(w)
	}
	if b.quarry.inSight && w.Random() < 0.7 {
		standOff := math.Copysign(5+float64(6*w.Random()), z.Pos.X-b.quarry.Pos.X)
		if feet, ok := g.foothold(b.quarry.Pos.Add(at(standOff, 3))); ok {
			return feet
		}
	}
	return b.quarry.Pos
}
