package wizards

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// Bots know a spell by its delivery and its effects, so they cast a new one unprompted.
const (
	// staleness is about how many seconds old a bot's sight of an enemy is.
	staleness = 0.15
	// How many radians a bot's aim may be off, with its eyes and without.
	tremor, blindTremor = 0.05, 0.6
	// reserve is the mana that a bot keeps for saving itself from a fall.
	reserve = 15
	// composure is the share of its thoughts in which a bot that was pushed off remembers
	// its spells. One that always did could not be beaten that way.
	composure = 0.15
	// leastGain is how much nearer to its goal a blink must get a bot.
	leastGain = 3
)

// ready returns a spell with some delivery that a wizard can cast now.
func ready(w *sametick.World, z *wizard, by delivery) (index int, ok bool) {
	for i := range spells {
		if spells[i].Delivery == by && z.Purse.check(w, i) == nil {
			return i, true
		}
	}
	return 0, false
}

// rescue saves a falling bot with a blink to firm ground, or else with a barrier for a floor.
func (b *bot) rescue(w *sametick.World, z *wizard, f *foresight) (index int, cast bool) {
	if z.Blame.On != sametick.Nobody && w.Random() > composure {
		return 0, false
	}
	if index, cast = ready(w, z, byBlink); cast {
		if aim, left := b.bestBlink(w, z, f, &spells[index]); !math.IsInf(left, 1) {
			b.aim, b.gait = aim, gait{}
			return index, true
		}
	}
	if z.Vel.Y > 0 {
		return 0, false
	}
	b.aim, b.gait = down.Scale(longestReach), gait{}
	return ready(w, z, byWall)
}

// breakOut gets a stuck bot on by blinking or digging. Failing both, it tries somewhere else.
func (b *bot) breakOut(w *sametick.World, z *wizard, f *foresight) (index int, cast bool) {
	b.stuck.Start(w, patience)
	if index, cast = ready(w, z, byBlink); cast {
		if aim, left := b.bestBlink(w, z, f, &spells[index]); left < f.distance(z.Pos)-leastGain {
			b.aim, b.gait = aim, gait{}
			return index, true
		}
	}
	// Digging downward would sooner or later open the abyss.
	way := b.goal.Sub(z.Pos)
	if _, walled := f.ground.probe(z.chest(), way.Unit(), min(way.Len(), safeDistance)); walled && way.Y > -1 {
		for i := range spells {
			if spells[i].Crater > 0 && z.Purse.check(w, i) == nil {
				b.aim = way
				return i, true
			}
		}
	}
	b.head(w, z.Pos.Add(at(float64(24*w.Random())-12, float64(8*w.Random())-3)), 2*patience)
	return 0, false
}

// attack aims at the quarry, and draws by lot among the spells that would do it harm.
func (b *bot) attack(w *sametick.World, z *wizard) (index int, cast bool) {
	if b.quarry.id == 0 {
		return 0, false
	}
	b.aim = b.quarry.chest().Sub(z.chest())
	if !b.quarry.inSight || !b.pause.Ready(w) {
		return 0, false
	}
	total := 0.0
	for i := range spells {
		if worth := b.worth(w, z, i); worth > 0 {
			if total += worth; w.Random()*total < worth {
				index, cast = i, true
			}
		}
	}
	if !cast {
		return 0, false
	}
	b.pause.Start(w, time.Duration(300+w.RandomInt(500))*time.Millisecond)
	off := tremor
	if !z.Blinded.Ready(w) {
		off = blindTremor
	}
	b.aim = b.lead(z, &spells[index]).Sub(z.chest()).Rotate(off * (float64(2*w.Random()) - 1))
	return index, true
}

// worth returns how much good a spell would do against the quarry now.
func (b *bot) worth(w *sametick.World, z *wizard, index int) float64 {
	s, q := &spells[index], &b.quarry
	distance := q.Pos.Dist(z.Pos)
	backfires := s.pushes() && distance < s.Blast+1
	if z.Purse.check(w, index) != nil || distance > s.Range || backfires {
		return 0
	}
	// A bolt waits until the dearest is affordable too, or the cheapest would get all the mana.
	if s.Delivery == byBolt && z.Purse.mana(w) < dearest+reserve {
		return 0
	}
	worth := 0.0
	for _, e := range s.Effects {
		switch {
		case e.Kind == damage, e.Kind == push:
			worth += e.Amount
		case e.Kind == slow && q.Slowed.Ready(w), e.Kind == blind && q.Blinded.Ready(w):
			worth += float64(8 * e.Seconds)
		}
	}
	if s.Delivery == byRay {
		worth *= 4 // it seldom misses
	}
	return worth
}

var dearest = func() (mana float64) {
	for _, s := range spells {
		mana = max(mana, s.Mana)
	}
	return mana
}()

// lead returns where to aim so that a spell meets the quarry.
func (b *bot) lead(z *wizard, s *spell) geom.Vec2 {
	q := &b.quarry
	if s.Delivery != byBolt {
		return q.chest()
	}
	// It may turn or land meanwhile, so it is not led all the way.
	ahead := min(q.Pos.Dist(z.Pos)/s.Speed+staleness, 0.6)
	target := q.chest().Add(at(float64(0.8*q.Vel.X), float64(0.2*q.Vel.Y)).Scale(ahead))
	if s.Crater > 0 && q.Grounded && z.Pos.Y > q.Pos.Y+1 {
		target.Y -= chestHeight // from above, a near miss still meets the ground
	}
	return target
}
