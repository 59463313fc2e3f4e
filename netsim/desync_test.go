package netsim

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
)

func TestACorruptedClientIsNamedAndRepairedWithinASecond(t *testing.T) {
	for want, spoil := range map[string]func(circuit, *sametick.World){
		`in cart 3, field Pos.Y is 0.001 on the client and 0 on the server`: func(c circuit, w *sametick.World) { c.Carts.Get(w, 3).Pos.Y += 0.001 },
		`in cart 4, field Dents is 7 on the client and 0 on the server`:     func(c circuit, w *sametick.World) { c.Carts.Get(w, 4).Dents = 7 },
		`in cart 2, its presence is 0 on the client and 1 on the server`:    func(c circuit, w *sametick.World) { c.Carts.Despawn(w, c.Carts.Get(w, 2)) },
		`in cart 1, its life is 1 on the client and 0 on the server`:        func(c circuit, w *sametick.World) { c.Carts.Teleport(w, c.Carts.Get(w, 1)) },
	} {
		c := startCircuit(t, Rough()).mountAll()
		c.Input(1, testgame.Input{Aim: 1, Fire: true})
		c.Run(time.Second)
		var tick int64
		c.Corrupt(0, func(w *sametick.World) {
			tick = w.Tick()
			spoil(c, w)
		})
		c.Run(time.Second)
		want = fmt.Sprintf("[out of step at tick %d: %s]", tick+2, want)
		if found, logged := fmt.Sprint(c.Client(0).TakeDesyncs()), fmt.Sprint(c.Desyncs()); found != want || logged != want {
			t.Errorf("the client found %s and the server was told %s, want %s", found, logged, want)
		}
		if c.AssertConverged(); c.Finish().Desyncs != 1 || c.server.Stats().Desyncs != 1 {
			t.Errorf("%s: the repair did not hold", want)
		}
	}
}

func TestRulesThatDifferBetweenMachinesAreNamedAndRepairsArePaced(t *testing.T) {
	c := startCircuit(t, Players(1), withRTT(20*ms))
	c.cart(1).Blow(0.5)
	c.Run(20 * time.Second)
	found := c.Client(0).TakeDesyncs()
	if !regexp.MustCompile(`^out of step at tick \d+: in cart 2, field Pos.Y is 0 on the client and 0.00\d on the server$`).MatchString(found[0].Error()) {
		t.Error(found[0])
	}
	if n := c.server.Stats().Desyncs; n < 20 || n > 25 || len(found) != 16 || len(c.Client(0).TakeDesyncs()) != 0 {
		t.Errorf("%d repairs in 20 s, of which the client kept %d", n, len(found))
	}
	c.cart(1).Blow(0)
	c.AssertConverged()
}

func TestALaunchThatDiffersIsFoundThoughTheEntitiesAgree(t *testing.T) {
	g, machines := testgame.NewCircuit(), map[*sametick.World]float64{}
	g.Carts.Together(func(w *sametick.World) {
		if machines[w] == 0 {
			machines[w] = float64(len(machines) + 1)
		}
		if w.Tick() == 100 {
			dart := g.Darts.Spawn(w, testgame.Dart{}, sametick.Nobody)
			dart.Pos.Y = 10 * machines[w]
			dart.Fuse.Start(w, time.Minute)
		}
	})
	c := startCircuitOf(t, g, Players(1), withRTT(100*ms))
	c.Run(3 * time.Second)
	if found := fmt.Sprint(c.Desyncs()); found != "[out of step at tick 100: the entities agree, but what their steps launched does not]" {
		t.Error(found)
	}
	c.AssertConverged()
}

func TestWhatAClientLaunchedWhileOutOfStepGoesWithTheRepair(t *testing.T) {
	c := startCircuit(t, withRTT(100*ms)).mountAll()
	c.cart(1).Jammed = true
	c.Input(1, testgame.Input{Aim: 1, Fire: true})
	c.Run(time.Second)
	c.Corrupt(0, func(w *sametick.World) { c.Carts.Get(w, 2).Jammed = false })
	c.Run(80 * ms)
	phantoms := c.Darts.Count(c.Client(0).World())
	if c.Run(200 * ms); phantoms != 1 || c.Darts.Count(c.Client(0).World()) != 0 {
		t.Errorf("%d darts before the repair, and %d after", phantoms, c.Darts.Count(c.Client(0).World()))
	}
}

func TestAMismatchThatTheServerCanNoLongerCompareIsStillRepaired(t *testing.T) {
	c := startCircuit(t, Players(1))
	c.cut(2*time.Second, &c.Link(0).up)
	c.Corrupt(0, func(w *sametick.World) { c.Carts.First(w).Dents++ })
	c.Run(3 * time.Second)
	if found := fmt.Sprint(c.Desyncs()); !strings.Contains(found, "no longer had that tick's entities") {
		t.Error(found)
	}
	c.AssertConverged()
}

func TestMoreEntitiesThanOneMessageHoldsAreSentAndRepaired(t *testing.T) {
	g := testgame.NewRink()
	crates := sametick.Define[testgame.Crate](g.Game, sametick.InputDriven)
	g.OnStart(func(w *sametick.World) {
		for range protocol.MaxBatch + 1 {
			crates.Spawn(w, testgame.Crate{}, sametick.Nobody)
		}
	})
	m := Start(t, g.Game, Players(1), FrameRate(10))
	m.Run(time.Second)
	m.Corrupt(0, func(w *sametick.World) { crates.First(w).Hits++ })
	m.Run(time.Second)
	if scene := m.Client(0).World(); crates.Count(scene) != protocol.MaxBatch+1 || crates.First(scene).Hits != 0 || len(m.Desyncs()) != 1 {
		t.Errorf("%d crates, after %v", crates.Count(scene), m.Desyncs())
	}
}

func TestASharedStepCannotReadWhatOtherMachinesLack(t *testing.T) {
	for want, read := range map[string]func(*testgame.Circuit, sametick.Phase, *sametick.World){
		`only the server has kind "dart"`:      func(g *testgame.Circuit, _ sametick.Phase, w *sametick.World) { g.Darts.Get(w, 1) },
		"only the server has the phase":        func(_ *testgame.Circuit, p sametick.Phase, w *sametick.World) { p.Active(w) },
		"only the server has the players":      func(_ *testgame.Circuit, _ sametick.Phase, w *sametick.World) { w.Players() },
		"only the server has the room's owner": func(_ *testgame.Circuit, _ sametick.Phase, w *sametick.World) { w.RoomOwner() },
		`alone decides who sits in a "cart"`:   func(g *testgame.Circuit, _ sametick.Phase, w *sametick.World) { g.Vehicle.Exit(w, g.Carts.First(w)) },
	} {
		g := testgame.NewCircuit()
		phase := g.Phase("only")
		g.Carts.Together(func(w *sametick.World) { read(g, phase, w) })
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q, want %q", got, want)
				}
			}()
			startCircuitOf(t, g)
		}()
	}
}
