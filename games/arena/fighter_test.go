package arena

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestWalkingAnswersAtOnceAndIsNoFasterOnTheDiagonal(t *testing.T) {
	for _, in := range []input{{Yaw: east, Forward: 1}, {Right: 1}, {Yaw: -math.Pi / 4, Forward: 1, Right: 1}} {
		s := solo(t, westEnd, netsim.Rough())
		s.hold(ada, in, 50*time.Millisecond)
		expect(s, "moved on her own screen", s.seen(ada, ada).Pos.X > westEnd.X, true)
		expect(s, "her place on the server", s.fighter(ada).Pos, westEnd)
		s.hold(ada, in, 950*time.Millisecond)
		s.Run(catchUp)
		expectNear(s, "her place after a second's walk", s.fighter(ada).Pos, middle, 0.3)
	}
}

func TestAJumpRisesThreeQuartersOfAMetre(t *testing.T) {
	s := solo(t, middle)
	s.tap(ada, input{Jump: true})
	highest := 0.0
	s.RunUntil(func() bool {
		highest = max(highest, s.fighter(ada).Pos.Y)
		return highest > 0 && s.fighter(ada).Grounded
	})
	expectNear(s, "the top of the jump", at(0, highest, 0), at(0, 0.756, 0), 0.01)
}

func TestADashGoesSixMetresAndThenMustCoolDown(t *testing.T) {
	s := solo(t, westEnd)
	dash := func(wait time.Duration) {
		s.tap(ada, input{Yaw: east, Dash: true})
		s.Run(wait)
	}
	dash(catchUp)
	first := s.fighter(ada).Pos
	expectNear(s, "after a dash", first, westEnd.Add(at(6.3, 0, 0)), 0.1)
	dash(dashCooldown - catchUp)
	expect(s, "after trying again too soon", s.fighter(ada).Pos, first)
	dash(catchUp)
	expectNear(s, "after the cooldown", s.fighter(ada).Pos, first.Add(at(6.3, 0, 0)), 0.1)
}

func TestADashCarriesAFighterOverTheWell(t *testing.T) {
	s := solo(t, at(-3, 0, 0))
	s.hold(ada, input{Right: 1, Dash: true}, 500*time.Millisecond)
	s.Run(catchUp)
	if f := s.fighter(ada); f.Pos.X < 3 || f.Pos.Y != 0 {
		t.Errorf("she is at %v, want her on the far side", f.Pos)
	}
}

func TestAShieldStopsShotsBothWaysForAWhileAndThenMustCoolDown(t *testing.T) {
	s := duel(t)
	s.tap(bo, input{Shield: true})
	s.Run(200 * time.Millisecond)
	expect(s, "Ada sees the shield", s.seen(ada, bo).Shielded, true)
	s.tap(ada, s.firingAt(ada, bo))
	s.tap(bo, s.firingAt(bo, ada))
	s.Run(shieldTime)
	expectOnly(s, ada, hit{Blocked: true})
	expect(s, "healths", [2]int{s.fighter(ada).Health, s.fighter(bo).Health}, [2]int{100, 100})

	s.Input(bo, input{Shield: true})
	s.Run(catchUp)
	s.tap(ada, s.firingAt(ada, bo))
	s.Run(catchUp)
	expect(s, "Bo's health while it cools down", s.fighter(bo).Health, 95)
	s.Run(shieldCooldown - shieldTime - 2*catchUp)
	expect(s, "shielded after the cooldown", s.fighter(bo).Shielded, true)
}

func TestAPlayerWhoIsShotButNotKilledIsNeverCorrected(t *testing.T) {
	// Loss is left out because it can make an input late, which is a disturbance.
	s := duel(t, netsim.Over(netsim.Network{RTT: 150 * time.Millisecond}))
	before := s.Client(bo).Stats().Corrections
	s.hold(ada, s.firingAt(ada, bo), time.Second)
	for i := range 120 {
		// Circling the court's north side takes Bo into walls, up the ramp and over a pickup.
		yaw, _ := at(7*math.Sin(float64(i)/3), 0, -15).Sub(s.seen(bo, bo).Pos).Angles()
		s.hold(bo, input{
			Yaw: yaw, Pitch: 3, Forward: 1, Fire: i%4 > 0, Jump: i%5 == 0, Dash: i%7 == 0, Shield: i%50 == 0, Reload: i%30 == 0,
		}, 130*time.Millisecond)
	}
	s.Run(catchUp)
	expect(s, "Bo was hurt", s.fighter(bo).Health < fullHealth, true)
	expect(s, "Bo picked something up", len(netsim.EventsOf[collected](s.Match, bo)) > 0, true)
	expect(s, "corrections", s.Client(bo).Stats().Corrections-before, 0)
}

func TestOthersAreNotToldWhatTheyCannotSee(t *testing.T) {
	s := duel(t)
	s.hold(bo, input{Yaw: east, Forward: 1, Dash: true, Shield: true}, 300*time.Millisecond)
	f := s.seen(ada, bo)
	expect(s, "Ada sees Bo move", f.Pos.X > middle.X, true)
	expect(s, "Bo's velocity", f.Vel, at(0, 0, 0))
	expect(s, "Bo's rounds", f.Ammo+f.Spare, 0)
	expect(s, "Bo's cooldowns", [2]sametick.Timer{f.Dash, f.Shield}, [2]sametick.Timer{})
}
