package netsim

import (
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

func TestARayThatWasNotFiredIsNotTakenForAnotherOfItsTick(t *testing.T) {
	for _, moved := range []bool{false, true} {
		s := newWorkshop()
		beam := sametick.DefineBeam(s.targets, sametick.BeamRules[testgame.Poke, anvil]{
			Strike: func(*sametick.World, *anvil, *testgame.Poke, sametick.Impact) {},
		})
		s.start(t, 100*ms, func(w *sametick.World, me *smith, fires bool) {
			first, second := eastward, eastward
			first.From.X, second.From.X = me.Level, me.Level+1
			switch {
			case !fires:
				return
			case me.Jammed:
			case moved:
				beam.Fire(w, first, testgame.Poke{})
			default:
				s.targets.Raycast(w, sametick.Rewound, first)
			}
			second.From.Y = 3
			s.targets.Raycast(w, sametick.Rewound, second)
		}, anvilAt(5, 0), anvilAt(5, 3))
		me := s.smiths.First(s.World())
		if me.Jammed = true; moved {
			me.Level = 1
		}
		s.fire()
		s.Run(time.Second)
		causes := map[float64]client.Cause{}
		for _, shot := range s.Client(0).TakeShots() {
			causes[shot.Seen.Y] = shot.Cause
		}
		if causes[0] != client.NotFired || causes[3] != client.Counted {
			t.Errorf("with the shooter moved %v, the causes are %v", moved, causes)
		}
	}
}

func TestAShotThatDestroysATargetOfAHiddenKindCounted(t *testing.T) {
	for _, rule := range []sametick.HitRule{sametick.Present, sametick.Rewound} {
		s := newWorkshop()
		s.anvils.VisibleIf(func(w *sametick.World, a *anvil, _ sametick.Player) bool {
			first, _ := s.targets.Raycast(w, sametick.Present, eastward)
			return first.Entity == a
		})
		s.start(t, 100*ms, func(w *sametick.World, _ *smith, fires bool) {
			if !fires {
				return
			}
			if hit, ok := s.targets.Raycast(w, rule, eastward); ok {
				s.anvils.Despawn(w, hit.Entity)
			}
		}, anvilAt(5, 0))
		s.fire()
		s.assertShot(t, client.Counted, true)
	}
}

func TestHiddenTargetsDoNotCrowdOutOneInSight(t *testing.T) {
	s, anvils := newWorkshop(), []anvil{anvilAt(5, 9)}
	s.anvils.VisibleIf(func(_ *sametick.World, a *anvil, _ sametick.Player) bool { return !a.Hidden })
	for range core.MaxPasses {
		anvils = append(anvils, anvil{Pos: geom.Vec2{X: 5, Y: 2}, Hidden: true})
	}
	s.start(t, 100*ms, func(w *sametick.World, _ *smith, fires bool) {
		if fires {
			s.targets.Raycast(w, sametick.Rewound, eastward)
		}
	}, anvils...)
	s.fire()
	if shot := s.assertShot(t, client.Missed, false); shot.Tested == nil {
		t.Errorf("the answer shows that others were nearer: %v", shot)
	}
}

func TestAClaimWithAnOldViewDoesNotFindWhereATargetHidesNow(t *testing.T) {
	s := newWorkshop()
	s.anvils.VisibleIf(func(_ *sametick.World, a *anvil, _ sametick.Player) bool { return !a.Hidden })
	s.game.Configure(func(w *sametick.World) { s.anvils.SetPolicy(w, sametick.Extrapolated) })
	beam := sametick.DefineBeam(s.targets, sametick.BeamRules[testgame.Poke, anvil]{
		Rule: sametick.Attacker, Strike: func(*sametick.World, *anvil, *testgame.Poke, sametick.Impact) {},
		Check: func(*sametick.World, *testgame.Poke, sametick.Impact) error { return nil },
	})
	s.start(t, 300*ms, func(w *sametick.World, _ *smith, fires bool) {
		if fires {
			beam.Fire(w, eastward, testgame.Poke{})
		}
	}, anvilAt(5, 3))
	*s.anvils.First(s.World()) = anvil{Pos: geom.Vec2{X: 40, Y: 40}, Hidden: true}
	s.fire()
	if shot := s.assertShot(t, client.Missed, false); shot.Seen == nil || shot.Tested != nil {
		t.Errorf("it is told as %v", shot)
	}
}

// startSparks starts a workshop in which the trigger throws a spark east, from the smith's level.
func startSparks(t *testing.T, rtt time.Duration, anvils ...anvil) *workshop {
	t.Helper()
	s := newWorkshop()
	flight := sametick.DefineProjectile(s.sparks, s.targets, sametick.ProjectileRules[spark, anvil]{
		Rule: sametick.Present, At: func(p *spark) geom.Vec3 { return p.Pos.Vec3() },
		Strike: func(*sametick.World, *anvil, *spark, sametick.Impact) {},
	})
	s.game.Configure(func(w *sametick.World) { flight.SetLag(w, 0) })
	s.start(t, rtt, func(w *sametick.World, me *smith, fires bool) {
		if fires {
			s.sparks.Spawn(w, spark{Pos: geom.Vec2{Y: me.Level}, Vel: geom.Vec2{X: 10}}, s.smiths.Owner(w, me)).Fuse.Start(w, time.Second)
		}
	}, anvils...)
	return s
}

func TestAProjectileThatHitsWhatWasNotYetDrawnCounted(t *testing.T) {
	s := startSparks(t, 100*ms)
	s.fire()
	s.Run(400 * ms)
	id := s.anvils.ID(s.World(), s.anvils.Spawn(s.World(), anvil{Pos: s.sparks.First(s.World()).Pos}, sametick.Nobody))
	if shot := s.assertShot(t, client.Counted, false); shot.Target != id {
		t.Errorf("it is told as %v", shot)
	}
}

func TestAProjectileThatMissesAStillTargetDoesNotSayThatItMoved(t *testing.T) {
	s := startSparks(t, 300*ms, anvilAt(1, 0))
	s.smiths.First(s.World()).Level = 3
	s.fire()
	s.assertShot(t, client.ShooterMoved, true)

	s = startSparks(t, 300*ms, anvilAt(5, 0))
	s.fire()
	s.Run(450 * ms)
	s.anvils.Despawn(s.World(), s.anvils.First(s.World()))
	s.assertShot(t, client.TargetGone, true)
}

func TestMoreRaysThanCanBeAskedAboutSaySoAndLeaveRoomForCorrections(t *testing.T) {
	s := newWorkshop()
	s.start(t, 200*ms, func(w *sametick.World, _ *smith, _ bool) {
		for i := range 20 {
			s.targets.Raycast(w, sametick.Rewound, geom.Ray{From: geom.Vec3{Y: float64(i)}, Dir: eastward.Dir, Length: 9})
		}
	}, anvilAt(5, 0))
	for i := range 10 {
		s.smiths.First(s.World()).Level++
		s.Run(time.Duration(5+i) * frame)
	}
	s.assertCorrected(t, client.ServerChanged, "Level")
	for _, shot := range s.Client(0).TakeShots() {
		if shot.Cause == client.Unknown && !strings.Contains(shot.Why, "too many") {
			t.Fatal(shot)
		}
	}
}
