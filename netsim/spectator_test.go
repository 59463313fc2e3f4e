package netsim

import (
	"errors"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

func TestSpectatorsConvergeAndMissNoEventUnderEveryPolicy(t *testing.T) {
	for name, game := range map[string]*sametick.Game{
		"Predicted and Interpolated": testgame.New().Game,
		"Extrapolated and Ballistic": testgame.NewRink().Game,
		"Owned, with a journal":      testgame.NewGlade().Game,
		"InputDriven, with seats":    testgame.NewCircuit().Game,
	} {
		m := Start(t, game, Bots(3), Rough())
		m.Run(2 * time.Second)
		fair, full := m.Spectate(FairSight), m.Spectate(FullSight)
		m.Run(4 * time.Second)
		if r := m.Finish(); !r.Converged || r.EventsLost+r.EventsDoubled != 0 || r.Desyncs != 0 || len(m.World().Players()) != 3 {
			t.Errorf("%s: %+v", name, r)
		}
		for _, i := range []int{fair, full} {
			if stats := m.Client(i).Stats(); stats.Malformed+stats.Corrections != 0 || len(m.Events(i)) == 0 && len(m.emitted) > 0 {
				t.Errorf("%s: spectator %d had %d events, with %+v", name, i, len(m.Events(i)), stats)
			}
		}
	}
}

func TestOnlyFullSightHasOwnerFieldsAndWhatHasARadius(t *testing.T) {
	for _, radius := range []float64{0, sight} {
		f := startField(t, radius, 0, nil)
		fair, full := f.Spectate(FairSight), f.Spectate(FullSight)
		far := f.put(geom.Vec3{X: 500})
		f.Input(0, testgame.Input{Fire: true})
		f.Run(time.Second)
		f.Input(0, testgame.Input{})
		f.Run(time.Second)
		if r := f.Runners.First(f.Client(full).World()); r == nil || r.Ammo != f.runner(0).Ammo || !f.sees(full, far) {
			t.Errorf("with a radius of %v, full sight has %+v", radius, r)
		}
		if r := f.Runners.First(f.Client(fair).World()); r == nil != (radius > 0) || r != nil && r.Ammo != 0 || f.sees(fair, far) != (radius == 0) {
			t.Errorf("with a radius of %v, fair sight has %+v", radius, r)
		}
	}
}

func TestFairSightLacksWhatIsHiddenFromAnyPlayer(t *testing.T) {
	g := startGlade(t, nil, Players(3))
	g.placeSecond(3)
	fair, full := g.Spectate(FairSight), g.Spectate(FullSight)
	g.Input(0, stance{Crouch: true})
	g.Run(time.Second)
	g.tap(0, stance{Crouch: true, Shoot: true, Aim: 2})
	g.Input(0, stance{Crouch: true})
	g.Run(time.Second)
	for viewer, sees := range map[int]bool{1: true, 2: false, fair: false, full: true} {
		if twangs := g.twangs(viewer, false); g.seen(viewer, 0) != nil != sees || twangs > 0 != sees {
			t.Errorf("client %d sees %v and heard %d twangs", viewer, g.seen(viewer, 0), twangs)
		}
	}
	g.Leave(2)
	if g.Run(time.Second); g.seen(fair, 0) == nil {
		t.Error("what every player sees is still kept from the spectator")
	}
}

func TestFairSightLacksTheSecretOfAPlayerWhoIsAlone(t *testing.T) {
	f := startField(t, 0, 0, func(g *testgame.Game) {
		g.Runners.VisibleIf(func(*sametick.World, *runner, sametick.Player) bool { return false })
	})
	if fair := f.Spectate(FairSight); f.Runners.First(f.Client(fair).World()) != nil {
		t.Error("someone who may yet take a seat is sent it")
	}
}

func TestASpectatorGetsNoPlayersOwnEventsAndCanAskNothing(t *testing.T) {
	f := startField(t, 0, 0, nil)
	full := f.Spectate(FullSight)
	f.Notes.EmitTo(f.World(), f.players[0].seat, testgame.Note{Count: 1})
	f.Notes.Emit(f.World(), testgame.Note{Count: 2})
	if f.Run(time.Second); len(f.Events(full)) != 1 || f.Events(full)[0].Value != (testgame.Note{Count: 2}) {
		t.Errorf("the spectator got %v", f.Events(full))
	}

	m := Start(t, testgame.NewRink().Game, Players(1))
	if err := m.Client(m.Spectate(FairSight)).Request(testgame.Begin{}, nil); !errors.Is(err, client.ErrSpectating) {
		t.Errorf("its request was met with %v", err)
	}
}
