package netsim

import (
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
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
