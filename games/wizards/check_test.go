package wizards

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// A lie is a step that a tampered machine runs after the rules.
type lie func(r *game, w *sametick.World, z *wizard)

// tamper has Ada and Bo far apart on the lawn, and returns a function that has Ada's
// machine lie in every tick for a time.
func tamper(t *testing.T) (s scene, tell func(lie, time.Duration)) {
	t.Helper()
	var told lie
	g, r := declare()
	sametick.Drive(r.wizards, func(w *sametick.World, z *wizard, _ input) {
		if told != nil && r.wizards.Owner(w, z) == s.player(ada) {
			told(r, w, z)
		}
	})
	s = stageGame(t, g, r, []float64{-10, 4}, netsim.FrameRate(20))
	return s, func(l lie, d time.Duration) {
		told = l
		s.Run(d)
		told = nil
		s.Run(catchUp)
	}
}

// once tells a lie in one tick only.
func once(l lie) lie {
	told := false
	return func(r *game, w *sametick.World, z *wizard) {
		if !told {
			told = true
			l(r, w, z)
		}
	}
}

// forge launches an honest bolt straight up, but for what edit does to it, and pays nothing.
func forge(index int, edit func(w *sametick.World, b *bolt)) lie {
	return func(r *game, w *sametick.World, z *wizard) {
		b := bolt{Pos: z.chest(), Vel: up.Scale(spells[index].Speed), Spell: index}
		b.Fuse.Start(w, 100*time.Millisecond)
		if edit != nil {
			edit(w, &b)
		}
		r.bolts.Spawn(w, b, r.wizards.Owner(w, z))
	}
}

// times tells a lie n times in each tick.
func times(n int, l lie) lie {
	return func(r *game, w *sametick.World, z *wizard) {
		for range n {
			l(r, w, z)
		}
	}
}

// every tells a lie at an interval.
func every(interval time.Duration, l lie) lie {
	var next sametick.Timer
	return func(r *game, w *sametick.World, z *wizard) {
		if next.Ready(w) {
			next.Start(w, interval)
			l(r, w, z)
		}
	}
}

func slide(step geom.Vec2) lie {
	return func(_ *game, _ *sametick.World, z *wizard) { z.Pos, z.Vel = z.Pos.Add(step), geom.Vec2{} }
}

func leap(metres float64) lie {
	return func(r *game, w *sametick.World, z *wizard) {
		z.Pos.X += metres
		z.Purse.Cooldowns[blink].Start(w, time.Second)
		r.wizards.Teleport(w, z)
	}
}

func wall(reach float64, life time.Duration, index int) lie {
	return func(r *game, w *sametick.World, z *wizard) {
		b := barrier{Pos: z.chest().Add(at(reach, 0)), Spell: index}
		b.Fuse.Start(w, life)
		r.barriers.Spawn(w, b, r.wizards.Owner(w, z))
	}
}

func swipe(reach float64, index int) lie {
	return func(r *game, w *sametick.World, z *wizard) {
		r.swings.Fire(w, geom.Ray{From: z.chest().Vec3(), Dir: geom.Vec3{X: 1}, Length: reach}, swing{Spell: index})
	}
}

// Each lie is told beside the nearest thing to it that the rules allow, which must pass. Nil is as in the row above.
func TestTheRoomRefusesLiesAndPassesTheTruth(t *testing.T) {
	const moment = 100 * time.Millisecond
	honestBolt := forge(fireball, nil)
	forged := func(edit func(w *sametick.World, b *bolt)) lie { return once(forge(fireball, edit)) }
	for _, c := range []struct {
		name       string
		span       time.Duration
		why        error
		truth, lie lie
	}{
		{"running fast", 15 * moment, errTooFast, slide(at(runSpeed/60.0, 0)), slide(at(1.5*runSpeed/60, 0))},
		{"rising fast", time.Second, errTooFast, slide(at(0, climbSpeed/60.0)), slide(at(0, 1.5*climbSpeed/60))},
		{"dropping fast", 3 * moment, errTooFast, nil, once(slide(at(0, -12)))},
		{"a long blink", moment, errTooFar, once(leap(10)), once(leap(16))},
		{"blinking again at once", time.Second, errCooldown, once(leap(1)), every(time.Second/2, leap(1))},
		{"a jump that is no blink", moment, errNoSpell, nil, once(func(r *game, w *sametick.World, z *wizard) { r.wizards.Teleport(w, z) })},
		{"no cooldown", time.Second, errCooldown, every(700*time.Millisecond, honestBolt), every(600*time.Millisecond, honestBolt)},
		{"no mana", 6 * time.Second, errNoMana, every(1600*time.Millisecond, honestBolt), every(700*time.Millisecond, honestBolt)},
		{"a wider fan", moment, errCooldown, once(times(3, forge(iceSpikes, nil))), once(times(4, forge(iceSpikes, nil)))},
		{"a bolt from afar", moment, errTooFar, once(honestBolt), forged(func(_ *sametick.World, b *bolt) { b.Pos.X++ })},
		{"a fast bolt", moment, errBadSpeed, nil, forged(func(_ *sametick.World, b *bolt) { b.Vel.Y++ })},
		{"a long fuse", moment, errBadFuse, nil, forged(func(w *sametick.World, b *bolt) { b.Fuse.Start(w, 2*time.Second) })},
		{"a bolt of no spell", moment, errNoSpell, nil, forged(func(_ *sametick.World, b *bolt) { b.Spell = 15 })},
		{"a far barrier", moment, errTooFar, once(wall(4, time.Second, barrierSpell)), once(wall(5, time.Second, barrierSpell))},
		{"a lasting barrier", moment, errBadFuse, once(wall(4, 4*time.Second, barrierSpell)), once(wall(4, 5*time.Second, barrierSpell))},
		{"a barrier of fire", moment, errNoSpell, nil, once(wall(4, 0, fireball))},
		{"a long staff", moment, errTooFar, once(swipe(2.4, melee)), once(swipe(20, melee))},
		{"a staff of fire", moment, errNoSpell, nil, once(swipe(2, fireball))},
		{"a flurry of blows", moment, errCooldown, nil, once(times(2, swipe(2, melee)))},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.truth != nil {
				s, tell := tamper(t)
				tell(c.truth, c.span)
				s.expectRefusal(nil)
			}
			s, tell := tamper(t)
			tell(c.lie, c.span)
			s.expectRefusal(c.why)
			expect(s, "Bo's health", s.wizard(bo).Health, fullHealth)
		})
	}
}

func TestHealthCannotLeapOrCreepBack(t *testing.T) {
	s, tell := tamper(t)
	s.wound(ada, 20)
	tell(once(func(_ *game, _ *sametick.World, z *wizard) { z.Health = fullHealth }), 100*time.Millisecond)
	s.expectRefusal(errTooWell)
	expect(s, "health after a leap", s.seen(ada, ada).Health, 20)
	tell(every(100*time.Millisecond, func(_ *game, _ *sametick.World, z *wizard) { z.Health++ }), 3*mendInterval)
	expectBetween(s, "health after nine small gains", s.wizard(ada).Health, 20, 24)
}

// Each time that the room sets a wizard, the next claim counts its time from then.
func TestHealthThatFellDueBeforeTheRoomSetAWizardIsNotRefused(t *testing.T) {
	s := stage(t, []float64{-10, 4}, netsim.Over(netsim.Network{}))
	s.wound(ada, 20)
	s.Run(mendDelay)
	for range 30 {
		s.Run(90 * time.Millisecond)
		s.put(ada, at(-10, 0))
	}
	if len(s.Refusals()) > 0 || s.wizard(ada).Health < 24 {
		t.Errorf("its health is %d, after %v", s.wizard(ada).Health, s.Refusals())
	}
}

func TestBlamingASpellThatIsNotInTheBookHarmsNothing(t *testing.T) {
	s := stage(t, []float64{-10, 4})
	z := s.wizard(ada)
	z.Grounded, z.Blame = false, blame{On: s.player(bo), Spell: 15}
	s.suffer(s.World(), z, blow{by: s.player(bo), spell: fireball, strength: 1})
	expect(s, "the spell to blame", s.wizard(ada).Blame.Spell, fireball)
}

func TestTheDeadNeitherRiseNorCast(t *testing.T) {
	s, tell := tamper(t)
	s.wound(ada, 0)
	tell(func(_ *game, _ *sametick.World, z *wizard) { z.Dead, z.Health = false, 1 }, 200*time.Millisecond)
	s.expectRefusal(errDead)
	expect(s, "dead", s.wizard(ada).Dead, true)

	s, tell = tamper(t)
	s.wound(ada, 0)
	tell(once(forge(fireball, nil)), 50*time.Millisecond)
	s.expectRefusal(errDead)
}

func TestSayingSoDoesNotHideAWizard(t *testing.T) {
	s, tell := tamper(t)
	hidden := false
	pretend := func(_ *game, _ *sametick.World, z *wizard) {
		z.Hidden, hidden = true, hidden || s.seen(bo, ada) == nil
	}
	tell(pretend, time.Second)
	expect(s, "hidden in the open", hidden, false)

	s.put(bo, at(-4, 0))
	s.put(ada, at(lawnBush, 0))
	s.Run(settleTime + catchUp)
	expect(s, "hidden in the bush", s.seen(bo, ada) == nil, true)
	tell(once(forge(flash, nil)), 100*time.Millisecond)
	expect(s, "hidden after a cast that it did not own to", s.seen(bo, ada) == nil, false)
}
