package netsim

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

// A workshop is a deterministic game, whose one step each test writes.
type workshop struct {
	*Match
	game    *sametick.Game
	smiths  sametick.Kind[smith]
	anvils  sametick.Kind[anvil]
	sparks  sametick.Kind[spark]
	targets sametick.Targets[anvil]
}

type smith struct {
	Level  float64 `net:"range=100,step=0.001"`
	Made   sametick.ID
	Firing bool
	Jammed bool
}

type anvil struct {
	Pos    geom.Vec2 `net:"range=100,step=0.1"`
	Hidden bool
}

type spark struct {
	Pos  geom.Vec2      `net:"range=100,step=0.01,rate=Vel"`
	Vel  geom.Vec2      `net:"range=100,step=0.01"`
	Fuse sametick.Timer `net:"expires"`
}

var eastward = geom.Ray{Dir: geom.Vec3{X: 1}, Length: 50}

func newWorkshop() *workshop {
	g := sametick.NewGame("workshop")
	s := &workshop{
		game: g, smiths: sametick.Define[smith](g, sametick.Predicted),
		anvils: sametick.Define[anvil](g, sametick.Interpolated), sparks: sametick.Define[spark](g, sametick.Ballistic),
	}
	s.targets = sametick.DefineTargets(s.anvils, func(a *anvil) (geom.Circle, bool) { return geom.Circle{Pos: a.Pos, Radius: 0.5}, true })
	g.OnJoin(func(w *sametick.World, p sametick.Player) { s.smiths.Spawn(w, smith{}, p) })
	return s
}

// start runs a step, which is told when the trigger has just been pulled, among some anvils.
func (s *workshop) start(t *testing.T, rtt time.Duration, step func(w *sametick.World, me *smith, fires bool), anvils ...anvil) {
	t.Helper()
	sametick.Drive(s.smiths, func(w *sametick.World, me *smith, in testgame.Input) {
		step(w, me, in.Fire && !me.Firing)
		me.Firing = in.Fire
	})
	s.Match = Start(t, s.game, Players(1), withRTT(rtt))
	for _, a := range anvils {
		s.anvils.Spawn(s.World(), a, sametick.Nobody)
	}
	s.explaining()
}

func (s *workshop) fire() {
	s.Input(0, testgame.Input{Fire: true})
	s.Run(2 * frame)
	s.Input(0, still)
}

func anvilAt(x, y float64) anvil { return anvil{Pos: geom.Vec2{X: x, Y: y}} }

func TestWhatAClientHasOnlyRoundedIsSurroundings(t *testing.T) {
	s := newWorkshop()
	s.start(t, 100*ms, func(w *sametick.World, me *smith, fires bool) {
		if fires {
			me.Level = s.anvils.First(w).Pos.X
		}
	}, anvilAt(3.14159, 0))
	s.fire()
	s.assertCorrected(t, client.Surroundings, "kind anvil, which this machine has only rounded")
}

func TestAnotherOwnersFieldsAreSurroundings(t *testing.T) {
	type chest struct {
		Coins int `net:"max=100,owner"`
	}
	s := newWorkshop()
	chests := sametick.Define[chest](s.game, sametick.Interpolated)
	s.game.OnStart(func(w *sametick.World) { chests.Spawn(w, chest{Coins: 5}, sametick.Nobody) })
	s.start(t, 100*ms, func(w *sametick.World, me *smith, fires bool) {
		if fires {
			me.Level = float64(chests.First(w).Coins)
		}
	})
	s.fire()
	s.assertCorrected(t, client.Surroundings, "kind chest")
}

func TestWhatHasGoneByTheTimeOfTheAnswerIsSurroundings(t *testing.T) {
	s := newWorkshop()
	s.start(t, 300*ms, func(w *sametick.World, me *smith, _ bool) {
		me.Jammed = s.sparks.First(w) != nil
	})
	s.sparks.Spawn(s.World(), spark{}, sametick.Nobody).Fuse.Start(s.World(), time.Minute)
	s.Run(time.Second)
	s.sparks.Despawn(s.World(), s.sparks.First(s.World()))
	s.assertCorrected(t, client.Surroundings, "kind spark")
}

func TestAChangeLongBeforeTheAnswerIsSurroundings(t *testing.T) {
	s := newWorkshop()
	s.start(t, 100*ms, func(w *sametick.World, me *smith, _ bool) {
		if a := s.anvils.First(w); a != nil && a.Pos.X > 0 {
			me.Level = 1
		}
	}, anvil{})
	s.anvils.First(s.World()).Pos.X = 1
	s.cut(1500*ms, &s.Link(0).up)
	s.Run(time.Second)
	s.assertCorrected(t, client.Surroundings, "kind anvil")
}

func TestWhoIsPlayingIsSurroundings(t *testing.T) {
	s := newWorkshop()
	s.start(t, 100*ms, func(w *sametick.World, me *smith, _ bool) { me.Level = float64(len(w.Players())) })
	s.Join()
	s.assertCorrected(t, client.Surroundings, "the players")
}

func TestTheIDOfWhatAStepSpawnsIsSurroundings(t *testing.T) {
	s := newWorkshop()
	s.start(t, 100*ms, func(w *sametick.World, me *smith, fires bool) {
		if fires {
			me.Made = s.anvils.ID(w, s.anvils.Spawn(w, anvil{}, sametick.Nobody))
		}
	})
	s.fire()
	s.assertCorrected(t, client.Surroundings, "kind anvil")
}

func TestWhatABeamsHandlerDoesToItsShooterIsTheServersChange(t *testing.T) {
	s := newWorkshop()
	beam := sametick.DefineBeam(s.targets, sametick.BeamRules[testgame.Poke, anvil]{
		Strike: func(w *sametick.World, _ *anvil, _ *testgame.Poke, hit sametick.Impact) {
			s.smiths.Of(w, hit.By).Level++
		},
	})
	s.start(t, 100*ms, func(w *sametick.World, me *smith, fires bool) {
		if me.Jammed = fires; fires {
			beam.Fire(w, eastward, testgame.Poke{})
		}
	}, anvilAt(5, 0))
	s.fire()
	s.assertCorrected(t, client.ServerChanged, "changed Level,")
}

func TestSwitchingOnAtAnyMomentBlamesNoRules(t *testing.T) {
	s := newWorkshop()
	s.start(t, 100*ms, func(w *sametick.World, me *smith, _ bool) {
		if a := s.anvils.First(w); a != nil {
			me.Level = a.Pos.X
		}
	}, anvil{})
	s.Link(0).Set(Network{RTT: 200 * ms, Jitter: 90 * ms}) // The client then runs well ahead of most that it sends.
	c := s.Client(0)
	for i := range 40 {
		c.Explain(false)
		s.Run(2 * time.Second)
		c.Explain(true)
		s.Run(time.Duration(i%10) * frame)
		s.anvils.First(s.World()).Pos.X++
		s.Run(2 * time.Second)
		all := c.TakeCorrections()
		if len(all) == 0 || slices.ContainsFunc(all, func(c client.Correction) bool { return c.Cause == client.NotDeterministic }) {
			t.Fatalf("the corrections are %v", all)
		}
	}
}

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
		Vet: func(*sametick.World, *testgame.Poke, sametick.Impact) error { return nil },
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

// Whatever the network and the rates, deterministic rules are never blamed, and the server's hits are those that counted.
func TestExplanationsAgreeWithTheServerOnABadNetwork(t *testing.T) {
	for _, rates := range [][2]int{{60, 30}, {20, 20}, {120, 10}} {
		t.Run(fmt.Sprint(rates), func(t *testing.T) {
			s, hits := newWorkshop(), 0
			s.game.Rates(rates[0], rates[1])
			sametick.Drive(s.smiths, func(w *sametick.World, me *smith, in testgame.Input) {
				if me.Level = max(min(me.Level+float64(in.Move.Y*w.Dt()*4), 1), -1); in.Fire && !me.Firing {
					for pellet := range 3 {
						ray := geom.Ray{From: geom.Vec3{Y: me.Level + float64(float64(pellet)*0.3)}, Dir: eastward.Dir, Length: 9}
						if _, ok := s.targets.Raycast(w, sametick.Rewound, ray); ok && w == s.World() {
							hits++
						}
					}
				}
				me.Firing = in.Fire
			})
			s.Match = Start(t, s.game, Players(1), FirstTick(1<<32-600), Over(Network{RTT: 150 * ms, Jitter: 40 * ms, Loss: 0.1}))
			s.anvils.Spawn(s.World(), anvilAt(5, 0), sametick.Nobody)
			s.explaining()
			causes := map[client.Cause]int{}
			for i := range 70 {
				s.Input(0, testgame.Input{Fire: i < 60 && i%2 == 0, Move: geom.Vec2{Y: float64(i/3%3 - 1)}})
				if s.Run(200 * ms); i%9 == 0 {
					s.cut(300*ms, &s.Link(0).up)
				}
				for _, shot := range s.Client(0).TakeShots() {
					causes[shot.Cause]++
				}
				for _, c := range s.Client(0).TakeCorrections() {
					if c.Cause != client.LateInput {
						t.Error(c)
					}
				}
			}
			if hits == 0 || causes[client.Counted] != hits || causes[client.Unknown] != 0 {
				t.Errorf("the server counted %d hits, and the causes are %v", hits, causes)
			}
		})
	}
}
