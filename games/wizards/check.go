package wizards

import (
	"errors"
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// rounding is more than the wire takes from a position or a speed.
	rounding = 0.1

	// A wizard may get stumble metres ahead of where running could take it, as when it
	// glances off a sloping roof. It earns that back at stumbleRate metres a second.
	stumble     = 3
	stumbleRate = 1
	// A push may carry a wizard throwLeeway metres further than it could have run.
	// The room cannot tell whom a bolt will push, so each one earns that for everybody,
	// up to mostLeeway. It does not lapse, since a verdict can be as late as the network likes.
	throwLeeway = 12
	mostLeeway  = 4 * throwLeeway
)

var (
	errTooFast  = errors.New("the wizard moved faster than it can")
	errTooFar   = errors.New("out of the spell's range")
	errNoSpell  = errors.New("no spell does that")
	errDead     = errors.New("the wizard is dead")
	errTooWell  = errors.New("health came back faster than it can")
	errBadFuse  = errors.New("it lasts longer than the spell allows")
	errBadSpeed = errors.New("the bolt does not fly at its spell's speed")
)

// A ledger is the room's own account of a wizard whose player is the authority.
type ledger struct {
	purse   purse
	exposed sametick.Timer
	leeway  float64       // metres that pushes may yet account for; negative after a stumble
	mending time.Duration // until the health that has come back is accounted for
	mended  int64         // the tick from which that is counted

	// The rest of a fan of bolts comes in the tick of the first, and is paid for with it.
	fanTick           int64
	fanSpell, fanLeft int
}

func (r *game) declareChecks() {
	r.wizards.CheckState(checkState)
	r.bolts.CheckLaunch(r.checkBolt)
	r.barriers.CheckLaunch(r.checkBarrier)
}

func checkState(w *sametick.World, c sametick.Claim[wizard]) error {
	before, z := c.Before, c.After
	if before.Dead && !z.Dead {
		return errDead
	}
	blinked := 0.0
	if c.Teleported {
		index, err := blinkIn(w, z)
		if err != nil {
			return err
		}
		if err := charge(w, z, index); err != nil {
			return err
		}
		blinked = spells[index].Range + blinkShift
	}
	if err := z.ledger.travel(z.Pos.Sub(before.Pos), blinked, c.Elapsed.Seconds()); err != nil {
		return err
	}
	return z.ledger.heal(w, z.Health-before.Health, c.Elapsed)
}

// blinkIn returns the blink that a wizard has just cast: the one that it says is cooling.
func blinkIn(w *sametick.World, z *wizard) (int, error) {
	index := -1
	for i, s := range spells {
		if s.Delivery == byBlink && !z.Purse.Cooldowns[i].Ready(w) && (index < 0 || z.ledger.purse.Cooldowns[i].Ready(w)) {
			index = i
		}
	}
	if index < 0 {
		return 0, errNoSpell
	}
	return index, nil
}

// travel accounts for a move, of which some distance may have been a blink.
func (l *ledger) travel(move geom.Vec2, blinked, elapsed float64) error {
	tooFar := errTooFast
	if blinked > 0 {
		move, tooFar = move.Sub(move.Limit(blinked)), errTooFar
	}
	if max(math.Abs(move.X), math.Abs(move.Y)) > float64(topSpeed*elapsed)+stumble {
		return tooFar
	}
	// A slope turns falling into sliding.
	across := math.Abs(move.X) - float64(runSpeed*elapsed) - max(-move.Y, 0)
	rise := move.Y - float64(climbSpeed*elapsed)
	leeway := max(l.leeway, min(l.leeway+float64(stumbleRate*elapsed), 0)) - max(across, 0) - max(rise, 0)
	if leeway < -stumble {
		return tooFar
	}
	l.leeway = leeway
	return nil
}

func (l *ledger) allowThrow() { l.leeway = min(l.leeway+throwLeeway, mostLeeway) }

// heal accounts for a change of health. The last point may have come at the very end of the time.
func (l *ledger) heal(w *sametick.World, gain int, elapsed time.Duration) error {
	// A claim counts its time from when the room last set the wizard. What passed before that pays off a debt, but earns nothing.
	unclaimed := max(sametick.Seconds(float64(w.Tick()-l.mended)*w.Dt())-elapsed, 0)
	var mend sametick.Timer // It rounds the interval to the room's ticks.
	mend.Start(w, mendInterval)
	mending := max(max(l.mending-unclaimed, 0)+time.Duration(max(gain, 0))*(mend.Left(w)-time.Millisecond)-elapsed, 0)
	if mending > mend.Left(w) {
		return errTooWell
	}
	l.mending, l.mended = mending, w.Tick()
	return nil
}

// charge pays for a spell from the room's copy of a wizard's purse.
func charge(w *sametick.World, z *wizard, index int) error {
	if z.Dead {
		return errDead
	}
	if err := z.ledger.purse.check(w, index); err != nil {
		return err
	}
	z.ledger.purse.pay(w, index)
	z.ledger.exposed.Start(w, exposeTime)
	return nil
}

func (r *game) checkBolt(w *sametick.World, by sametick.Player, b *bolt) error {
	z, s := r.wizards.Of(w, by), lookUp(b.Spell, byBolt)
	switch {
	case s == nil:
		return errNoSpell
	case b.Pos.Dist(z.chest()) > rounding:
		return errTooFar
	case math.Abs(b.Vel.Len()-s.Speed) > rounding:
		return errBadSpeed
	case b.Fuse.Left(w).Seconds() > s.Range/s.Speed+w.Dt():
		return errBadFuse
	}
	l := &z.ledger
	if l.fanLeft == 0 || l.fanTick != w.Tick() || l.fanSpell != b.Spell {
		if err := charge(w, z, b.Spell); err != nil {
			return err
		}
		l.fanTick, l.fanSpell, l.fanLeft = w.Tick(), b.Spell, s.Count
	}
	l.fanLeft--
	if s.pushes() {
		r.allowThrows(w)
	}
	return nil
}

func (r *game) allowThrows(w *sametick.World) {
	for z := range r.wizards.All(w) {
		z.ledger.allowThrow()
	}
}

func (r *game) checkBarrier(w *sametick.World, by sametick.Player, b *barrier) error {
	z, s := r.wizards.Of(w, by), lookUp(b.Spell, byWall)
	switch {
	case s == nil:
		return errNoSpell
	case b.Pos.Dist(z.chest()) > s.Range+rounding:
		return errTooFar
	case b.Fuse.Left(w).Seconds() > s.Seconds+w.Dt():
		return errBadFuse
	}
	if err := charge(w, z, b.Spell); err != nil {
		return err
	}
	r.allowThrows(w) // It shoves aside whoever stands where it goes up.
	return nil
}

func (r *game) checkSwing(w *sametick.World, swing *swing, hit sametick.Impact) error {
	z, s := r.wizards.Of(w, hit.By), lookUp(swing.Spell, byRay)
	switch {
	case s == nil:
		return errNoSpell
	case hit.Point.XY().Dist(z.chest()) > s.Range+rounding:
		return errTooFar
	}
	if err := charge(w, z, swing.Spell); err != nil {
		return err
	}
	if victim := r.wizards.Get(w, hit.Target); victim != nil {
		victim.ledger.allowThrow()
	}
	return nil
}
