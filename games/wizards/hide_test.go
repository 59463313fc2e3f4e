package wizards

import (
	"testing"
	"time"

	"github.com/sametick/sametick/netsim"
)

// ambush has Bo hidden in the lawn's bush, and Ada well away from it.
func ambush(t *testing.T, authority netsim.Option) scene {
	t.Helper()
	s := stage(t, []float64{0, lawnBush}, authority)
	s.Run(settleTime + catchUp)
	s.expectSight("at first", false)
	return s
}

func (s scene) expectSight(when string, want bool) {
	s.t.Helper()
	expect(s, "Ada sees Bo "+when, s.seen(ada, bo) != nil, want)
}

func TestAHiddenWizardIsFoundByWhoeverComesClose(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{0, lawnBush, -4}, authority)
		s.put(ada, at(lawnBush-revealDistance+0.5, 0))
		s.Run(settleTime + catchUp)
		s.expectSight("from close by", true)
		expect(s, "Cy sees Bo from afar", s.seen(cy, bo) != nil, false)
		expect(s, "Bo knows that he is hidden", s.seen(bo, bo).Hidden, true)

		s.put(ada, at(0, 0))
		s.Run(lingerTime / 2)
		s.expectSight("just after stepping back", true)
		s.Run(lingerTime + catchUp)
		s.expectSight("later", false)
	})
}

func TestCastingGivesAWizardAwayForAWhile(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := ambush(t, authority)
		s.castAt(bo, melee, at(lawnBush, 5))
		s.Run(catchUp)
		s.expectSight("after a cast", true)
		expect(s, "casts that Ada saw", len(netsim.EventsOf[cast](s.Match, ada)), 1)
		s.Run(exposeTime)
		s.expectSight("later", false)
	})
}

func TestAShotIntoABushFindsWhoeverIsThere(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := ambush(t, authority)
		s.castAt(ada, iceSpikes, at(lawnBush, chestHeight))
		s.Run(2 * catchUp)
		s.expectSight("after a hit", true)
	})
}

func TestABushGoesWithItsGround(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := ambush(t, authority)
		s.dig(at(lawnBush, 1))
		s.Run(catchUp)
		s.expectSight("with the bush gone", true)
		expect(s, "bushes on Ada's screen", len(s.ground.State(s.Client(ada).World()).standing()), 0)
	})
}

func TestTheDeadFindNobody(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := ambush(t, authority)
		s.wound(ada, 0)
		s.put(ada, at(lawnBush-1, 0))
		s.Run(catchUp)
		s.expectSight("from a grave beside the bush", false)
	})
}

func TestRunningThroughABushDoesNotFlicker(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-4, lawnBush - 4}, authority)
		for range 10 {
			s.hold(bo, input{Move: 1}, 100*time.Millisecond)
			s.expectSight("as he runs", true)
		}
	})
}
