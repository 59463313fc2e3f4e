package wizards

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

// peak holds the jump button for a time, and returns how high the wizard got.
func (s scene) peak(i int, held time.Duration) (height float64) {
	for step := time.Duration(0); step < time.Second; step += 20 * time.Millisecond {
		s.hold(i, input{Jump: step < held}, 20*time.Millisecond)
		height = max(height, s.seen(i, i).Pos.Y)
	}
	return height
}

func TestAHeldJumpIsHigherThanATap(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{0}, authority)
		expectBetween(s, "a tap", s.peak(ada, 40*time.Millisecond), 0.8, body.Jump/2)
		expectBetween(s, "a held jump", s.peak(ada, time.Second), body.Jump-0.2, body.Jump+0.2)
	})
}

func TestAWizardRunsThroughCratersWithoutJumping(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{-10}, authority)
		for _, x := range []float64{-6, -4.7, -1, 2.2} {
			s.dig(at(x, 1))
		}
		s.hold(ada, input{Move: 1}, 2*time.Second)
		expectBetween(s, "where it got to", s.seen(ada, ada).Pos.X, 4, -10+2*runSpeed)
	})
}

func TestHealthComesBackSlowlyAfterAPause(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{0}, authority)
		s.wound(ada, 50)
		s.Run(mendDelay - 2*catchUp)
		expect(s, "health during the pause", s.wizard(ada).Health, 50)
		s.Run(catchUp + 10*mendInterval)
		expectBetween(s, "health ten intervals later", s.wizard(ada).Health, 59, 61)
	})
}

func TestSpellsWaitForTheirCooldownAndForMana(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		s := stage(t, []float64{0}, authority)
		skyward := s.casting(ada, fireball, at(0, 20))
		s.hold(ada, skyward, 2*time.Second)
		expect(s, "casts from a full purse, 0.7 s apart", len(netsim.EventsOf[cast](s.Match, ada)), 3)
		s.hold(ada, skyward, 6*time.Second)
		expect(s, "casts in all, from 100 mana and 8 s of income", len(netsim.EventsOf[cast](s.Match, ada)), 9)
		s.Run(sametick.Seconds(float64(fullMana) / manaRate))
		expect(s, "mana after a rest", s.wizard(ada).Purse.mana(s.World()), fullMana)
	})
}

func TestPushesAddUpToNoMoreThanTopSpeed(t *testing.T) {
	var z wizard
	for range 5 {
		z.throw(at(14, 5))
	}
	if speed := z.Vel.Len(); speed < topSpeed-rounding || speed > topSpeed+rounding {
		t.Errorf("five pushes left a speed of %v, want %v", speed, topSpeed)
	}
}

func TestAWizardThatStraysTooFarIsLost(t *testing.T) {
	s := stage(t, []float64{0})
	s.put(ada, at(0, farthest+5))
	s.Run(catchUp)
	expect(s, "dead", s.wizard(ada).Dead, true)
}
