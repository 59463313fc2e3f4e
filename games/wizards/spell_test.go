package wizards

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestAFireballWoundsThrowsAndDigs(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-10, -2}, authority, netsim.Rough())
		s.castOn(ada, fireball, bo)
		s.Run(2 * time.Second)
		expect(s, "Bo's health", s.wizard(bo).Health, 68)
		expectBetween(s, "where Bo came down", s.wizard(bo).Pos.X, 2, 5)
		expect(s, "ground where Bo stood, on Ada's screen", s.ground.State(s.Client(ada).World()).Contains(at(-2.6, -0.2)), false)
		expect(s, "wounds that Ada saw", len(netsim.EventsOf[hurt](s.Match, ada)), 1)
	})
}

func TestABlastWeakensWithDistanceAndOnlyPushesItsCaster(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-2, 1.5, 4}, authority)
		s.castAt(ada, fireball, at(-0.2, 0))
		s.Run(time.Second)
		expect(s, "Ada's health", s.wizard(ada).Health, fullHealth)
		expectBetween(s, "where Ada came down", s.wizard(ada).Pos.X, -6, -2.5)
		expectBetween(s, "the health of Bo, in the blast", s.wizard(bo).Health, 75, 89)
		expect(s, "the health of Cy, beyond it", s.wizard(cy).Health, fullHealth)
	})
}

func TestTwoFireballsDigThroughTheLawn(t *testing.T) {
	s := stage(t, []float64{0})
	for range 2 {
		s.castAt(ada, fireball, at(0, -20))
		s.Run(1500 * time.Millisecond)
	}
	expect(s, "islands", len(s.terrain().Polygons()), 2)
}

// stride returns how far a wizard runs in half a second.
func (s scene) stride(i int) float64 {
	from := s.seen(i, i).Pos.X
	s.hold(i, input{Move: 1}, 500*time.Millisecond)
	return s.seen(i, i).Pos.X - from
}

func TestAllThreeSpikesHitUpCloseAndSlowForAWhile(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-10, -6}, authority)
		s.castOn(ada, iceSpikes, bo)
		s.Run(catchUp)
		expect(s, "Bo's health", s.wizard(bo).Health, fullHealth-3*9)
		expectBetween(s, "a chilled stride", s.stride(bo), 2.4, 2.9)
		s.Run(time.Second)
		expectBetween(s, "a thawed stride", s.stride(bo), 3.4, 4)
	})
}

func TestAnOrbBurstsWhereItIsAimedAndMiresThoseNear(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-10, -2, 2}, authority)
		s.castAt(ada, orb, at(-3, 3))
		s.Run(time.Second)
		expectBetween(s, "the stride of Bo, below the burst", s.stride(bo), 1.5, 1.9)
		expectBetween(s, "the stride of Cy, beyond it", s.stride(cy), 3.4, 4)
	})
}

func TestAFlashBlindsForAMomentThoseWhoSeeIt(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-3, 2, 0}, authority)
		blinded := func(i int) bool { return !s.seen(i, i).Blinded.Ready(s.Client(i).World()) }
		s.raiseFloor(at(0, -4.5))
		s.Run(catchUp)
		s.put(cy, at(0, -4.2))
		s.Run(catchUp)
		s.castAt(ada, flash, at(0, 0.5))
		s.Run(catchUp)
		expect(s, "Bo is blind", blinded(bo), true)
		expect(s, "Cy, under the lawn, is blind", blinded(cy), false)
		expect(s, "Cy is dead", s.wizard(cy).Dead, false)
		expect(s, "Ada, who cast it, is blind", blinded(ada), false)
		expect(s, "Bo's health", s.wizard(bo).Health, fullHealth)
		s.Run(2 * time.Second)
		expect(s, "Bo is still blind", blinded(bo), false)
	})
}

func TestABlinkGoesToTheAimedPointWithinItsRange(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-12}, authority, netsim.Rough())
		s.castAt(ada, blink, at(-6, chestHeight))
		s.Run(sametick.Seconds(spells[blink].Cooldown))
		expectBetween(s, "after a short blink", s.wizard(ada).Pos.X, -6.1, -5.9)
		s.castAt(ada, blink, at(20, chestHeight))
		s.Run(catchUp)
		expectBetween(s, "after one aimed out of range", s.wizard(ada).Pos.X, 3.9, 4.1)
	})
}

func TestABlinkPassesNeitherGroundNorBarriers(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-6, 2}, authority)
		s.castAt(bo, barrierSpell, at(0, chestHeight))
		s.Run(catchUp)
		s.castAt(ada, blink, at(3, chestHeight))
		s.castAt(bo, blink, at(6, -6))
		s.Run(catchUp)
		expectBetween(s, "Ada, stopped by the barrier", s.wizard(ada).Pos.X, -1.2, -0.6)
		expectBetween(s, "the height of Bo, stopped by the lawn", s.wizard(bo).Pos.Y, -0.1, 0.1)
	})
}

func TestABarrierStopsBoltsAndWizardsUntilItEnds(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-6, 1.5}, authority, netsim.Rough())
		s.castAt(bo, barrierSpell, at(0, chestHeight))
		s.Run(catchUp)
		s.castAt(ada, orb, s.seen(ada, bo).chest())
		s.hold(ada, input{Move: 1}, 2*time.Second)
		expect(s, "Bo's health, in reach of the blast", s.wizard(bo).Health, fullHealth)
		expectBetween(s, "Ada, at the wall", s.wizard(ada).Pos.X, -0.8, -0.5)
		s.hold(ada, input{Move: 1}, 2*time.Second)
		expectBetween(s, "Ada, after it has gone", s.wizard(ada).Pos.X, 1, 8)
	})
}

func TestMeleeReachesOnlyWhoeverIsClose(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-4, -2, -8}, authority, netsim.Rough())
		s.castOn(cy, melee, ada)
		s.castOn(ada, melee, bo)
		s.Run(2 * time.Second)
		expect(s, "Ada's health", s.wizard(ada).Health, fullHealth)
		expect(s, "Bo's health", s.wizard(bo).Health, 84)
		expectBetween(s, "where Bo came down", s.wizard(bo).Pos.X, 2, 5)
	})
}

func TestEverySpellFitsTheFieldsThatCarryIt(t *testing.T) {
	if len(spells) > 16 {
		t.Errorf("there are %d spells, and an index holds 16", len(spells))
	}
	for _, s := range spells {
		if s.Mana <= 0 || s.Mana > fullMana || s.Cooldown <= 0 || s.Range <= 0 || s.Range > 48 {
			t.Errorf("%s needs a cost up to %d, a cooldown, and a range up to 48", s.Name, fullMana)
		}
		if s.Delivery == byBolt && (s.Count < 1 || s.Speed <= 0 || s.Speed > 40) {
			t.Errorf("%s needs a count, and a speed up to 40", s.Name)
		}
	}
}
