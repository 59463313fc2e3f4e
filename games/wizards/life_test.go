package wizards

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

// death runs until Ada hears of a death, and returns it.
func (s scene) death() killed {
	before := len(netsim.EventsOf[killed](s.Match, ada))
	s.RunUntil(func() bool { return len(netsim.EventsOf[killed](s.Match, ada)) > before })
	return netsim.EventsOf[killed](s.Match, ada)[before]
}

// shove has Ada knock Bo off the lawn.
func (s scene) shove() killed {
	s.put(ada, at(cliff-3, 0))
	s.put(bo, at(cliff-1, 0))
	s.Run(catchUp)
	s.castOn(ada, melee, bo)
	return s.death()
}

func TestAKillScoresOnceAndTheVictimReturnsWhole(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-10, -6}, authority, netsim.Rough())
		s.wound(bo, 5)
		s.castOn(ada, iceSpikes, bo)
		death := s.death()
		expect(s, "the death", death, killed{Victim: s.player(bo), Killer: s.player(ada), Spell: iceSpikes, At: death.At})
		s.Run(respawnTime + catchUp)
		expect(s, "Ada's points", s.score(ada).Points, 1)
		expect(s, "Bo's deaths", s.score(bo).Deaths, 1)
		expect(s, "Bo's health", s.seen(bo, bo).Health, fullHealth)
		expectBetween(s, "Bo's distance from Ada", s.wizard(bo).Pos.Dist(s.wizard(ada).Pos), safeDistance, 2*cliff)
	})
}

func TestAPushOffTheCliffGetsTheCredit(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-4, 4}, authority, netsim.Rough())
		death := s.shove()
		expect(s, "the death", death, killed{Victim: s.player(bo), Killer: s.player(ada), Spell: melee, Fell: true, At: death.At})
		expect(s, "Ada's points", s.score(ada).Points, 1)
	})
}

func TestAFlashAtSomeoneFallingDoesNotStealThePush(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{cliff - 3, cliff - 1, cliff - 7}, authority)
		s.castOn(ada, melee, bo)
		s.castAt(cy, flash, at(cliff+3, 3.4))
		expect(s, "the killer", s.death().Killer, s.player(ada))
		hurts := netsim.EventsOf[hurt](s.Match, bo)
		last := hurts[len(hurts)-1]
		expect(s, "the last spell was the flash, on Bo", last.Spell == flash && last.Victim == s.player(bo), true)
	})
}

func TestAFallLongAfterAHitIsOnesOwnAndCostsAPoint(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{0, 2}, authority)
		s.score(bo).Points = 2
		s.castOn(ada, melee, bo)
		s.Run(blameTime)
		s.Input(bo, input{Move: 1})
		expect(s, "the killer", s.death().Killer, sametick.Nobody)
		expect(s, "Ada's points", s.score(ada).Points, 0)
		expect(s, "Bo's points", s.score(bo).Points, 1)
	})
}

func TestAKillerWhoHasLeftIsStillNamed(t *testing.T) {
	s := stage(t, []float64{0, cliff - 3, cliff - 1})
	killer := s.player(bo)
	s.castOn(bo, melee, cy)
	s.Run(catchUp)
	s.Leave(bo)
	expect(s, "the killer", s.death().Killer, killer)
}

func TestDeathsStopAtWhatTheirFieldHolds(t *testing.T) {
	s := stage(t, []float64{0})
	s.score(ada).Deaths = mostDeaths
	s.put(ada, at(0, abyss-1))
	s.death()
	expect(s, "deaths", s.score(ada).Deaths, mostDeaths)
}

func TestNobodyRespawnsOverAHole(t *testing.T) {
	s := stage(t, []float64{0})
	for _, spawn := range s.terrain().layout.spawns {
		s.dig(at(spawn.X, -lawnDepth/2))
	}
	for range 3 {
		s.put(ada, at(0, abyss-1))
		s.death()
		s.Run(respawnTime + catchUp)
		expect(s, "standing", s.wizard(ada).Grounded && !s.wizard(ada).Dead, true)
	}
}

func TestAJoinerTakesTheFirstFreeColour(t *testing.T) {
	s := stage(t, []float64{-4, 0, 4})
	s.Leave(bo)
	expect(s, "the colour", s.score(s.Join()).Colour, bo)
}

func TestTheScoreLimitEndsTheRoundAndTheNextHasWholeGround(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-4, 4}, authority, netsim.Set("score", "1"))
		s.dig(at(0, 0))
		s.shove()
		s.Run(catchUp)
		expect(s, "the winner", s.round().Winner, s.player(ada))
		s.castAt(ada, fireball, at(0, 0))
		s.Run(catchUp)
		expect(s, "spells cast, the last one after the end", len(netsim.EventsOf[cast](s.Match, ada)), 1)

		s.Run(breakTime)
		expect(s, "fighting", s.fight.Active(s.World()), true)
		expect(s, "Ada's points", s.score(ada).Points, 0)
		expect(s, "the ground that Bo sees", s.ground.State(s.Client(bo).World()).left(), 1)
		expect(s, "Bo is standing", s.seen(bo, bo).Grounded, true)
	})
}

func TestAWizardWaitsWhileItsLifeAndTheGroundAreOfDifferentRounds(t *testing.T) {
	s := stage(t, []float64{0}, netsim.Set("authority", "server"))
	s.ground.Restart(s.World(), s.ground.Edition(s.World())+len(layouts))
	s.Run(catchUp)
	expect(s, "its stride", s.stride(ada), 0)
}

func TestWhenTimeIsUpTheLeaderWinsAndATieIsADraw(t *testing.T) {
	for points, winner := range map[int]bool{1: false, 2: true} {
		s := stage(t, []float64{-4, 4})
		s.score(ada).Points, s.score(bo).Points = 1, points
		s.fight.Enter(s.World(), time.Second)
		s.Run(time.Second + catchUp)
		expect(s, "over", s.over.Active(s.World()), true)
		expect(s, "Bo won", s.round().Winner == s.player(bo), winner)
		expect(s, "nobody won", s.round().Winner == sametick.Nobody, !winner)
	}
}

func TestARoundEndsBeforeTheGroundIsAllGone(t *testing.T) {
	s := stage(t, []float64{cliff - 1})
	for x := float64(-cliff); s.fight.Active(s.World()) && x < cliff; x++ {
		s.dig(at(x, -lawnDepth/2))
		s.Run(50 * time.Millisecond)
	}
	expectBetween(s, "the ground left", s.terrain().left(), leastGround-0.05, leastGround)
}

func TestMapsTakeTurnsAndEditionsWrap(t *testing.T) {
	s := stage(t, []float64{-10}, netsim.Set("map", rotate))
	s.round().number = editions/len(layouts) - 2
	for range rotation {
		next := (s.round().number + 1) % rotation
		s.over.Enter(s.World(), 0)
		s.Run(catchUp)
		expect(s, "the map", s.round().Map, next)
		expect(s, "the map that Ada sees", s.ground.State(s.Client(ada).World()).layout.Name, layouts[next].Name)
		expect(s, "Ada is standing", s.seen(ada, ada).Grounded, true)
	}
}
