package netsim

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

var north = stance{Move: geom.Vec2{Y: 1}}

func TestAnOwnedEntityAnswersAtOnceAndGoesOnThroughABlackout(t *testing.T) {
	g := startGlade(t, nil, withRTT(200*ms))
	g.Link(0).DropWhile(func() bool { return true })
	g.Input(0, north)
	g.Run(time.Second)
	g.Input(0, stance{})
	if mine, servers := g.seen(0, 0).Pos.Y, g.archer(0).Pos.Y; mine < 0.95*testgame.Stride || servers != 0 {
		t.Errorf("its player has it at %v, and the server at %v", mine, servers)
	}
	g.Link(0).DropWhile(nil)
	g.Run(time.Second)
	if others := g.seen(1, 0).Pos.Y; others < 0.95*testgame.Stride || g.Client(0).Stats().Corrections != 0 {
		t.Errorf("the other player has it at %v", others)
	}
	g.AssertConverged()
}

func TestAnOwnerSendsItsStateOnceASnapshotAndNoInput(t *testing.T) {
	g := startGlade(t, nil, Over(Network{RTT: 100 * ms, Ordered: true}))
	packets, deliver := 0, g.players[0].up.deliver
	g.players[0].up.deliver = func(packet []byte) {
		packets++
		deliver(packet)
	}
	for frame := range 120 {
		g.Input(0, stance{Aim: float64(frame) / 50, Move: north.Move})
		g.Run(time.Second / 60)
	}
	if packets < 19 || packets > 22 {
		t.Errorf("%d packets went up in two seconds", packets)
	}
}

func TestOthersDrawAnOwnedEntitySmoothlyAFixedTimeBehindItsStates(t *testing.T) {
	for _, rtt := range []time.Duration{0, 200 * ms} {
		g := startGlade(t, configured(func(_ *testgame.Glade, w *sametick.World) { w.SetViewDelay(100 * ms) }), withRTT(rtt))
		g.Input(0, north)
		g.Run(time.Second)
		for last, frame := g.seen(1, 0).Pos.Y, 0; frame < 60; frame++ {
			g.Run(time.Second / 60)
			if step := g.seen(1, 0).Pos.Y - last; math.Abs(step*60/testgame.Stride-1) > 0.06 {
				t.Fatalf("at %v, it moved %v in frame %d", rtt, step, frame)
			}
			last = g.seen(1, 0).Pos.Y
		}
		if delay := g.Finish().ViewDelayMs - float64(rtt/2/ms); math.Abs(delay-100) > 5 {
			t.Errorf("at %v, it is drawn %.0f ms behind the states as they come", rtt, delay)
		}
	}
}

func TestTheServerCarriesAnOwnedEntityOverALostState(t *testing.T) {
	g := startGlade(t, nil, withRTT(100*ms))
	g.Input(0, north)
	g.Run(time.Second)
	before, tick := g.archer(0).Pos.Y, g.World().Tick()
	g.Link(0).DropWhile(func() bool { return true })
	g.Run(150 * ms)
	if want := before + testgame.Stride*float64(g.World().Tick()-tick)/60; math.Abs(g.archer(0).Pos.Y-want) > 0.02 {
		t.Errorf("it is at %v, not %v", g.archer(0).Pos.Y, want)
	}
	g.Run(time.Second)
	if gone := g.archer(0).Pos.Y - before; gone > 0.3*testgame.Stride {
		t.Errorf("it was carried %v m with no word from its player", gone)
	}
}

func TestWhatTheServerChangesReachesTheOwnerOnceAndSticks(t *testing.T) {
	g := startGlade(t, nil, Rough())
	g.Input(0, north)
	g.Run(time.Second)
	g.archer(0).Pos, g.archer(0).Wounds = geom.Vec2{X: -50}, 7
	g.Run(2 * time.Second)
	if a := g.seen(0, 0); a.Pos.X != -50 || a.Wounds != 7 || a.Pos.Y < testgame.Stride || len(g.Refusals()) != 0 {
		t.Errorf("its player has %+v, after the refusals %v", *a, g.Refusals())
	}
	g.Archers.Despawn(g.World(), g.archer(0))
	if g.Run(time.Second); g.seen(0, 0) != nil {
		t.Error("its player still has it after a despawn")
	}
	g.AssertConverged()
}

func TestARefusedStatePutsItsOwnerBackAndReachesNobody(t *testing.T) {
	prepare, do := cheat()
	g := startGlade(t, prepare, withRTT(100*ms))
	do(func(_ *sametick.World, a *testgame.Archer) { a.Pos.Y = 100 })
	for range 60 {
		if g.Run(time.Second / 60); g.archer(0).Pos.Y != 0 || g.seen(1, 0).Pos.Y != 0 {
			t.Fatal("the leap was believed")
		}
	}
	g.assertRefused(t, "player 1's word for archer 1 was refused: too fast")
	if r := g.Finish(); g.seen(0, 0).Pos.Y != 0 || r.ClaimsRefused != 1 || !r.Converged {
		t.Errorf("its player has it at %v: %+v", g.seen(0, 0).Pos, r)
	}
}

func TestAnOwnersTeleportIsNeverDrawnInBetween(t *testing.T) {
	prepare, do := cheat()
	g := startGlade(t, prepare, Rough())
	do(func(w *sametick.World, a *testgame.Archer) {
		a.Pos.Y = 0.2
		g.Archers.Teleport(w, a)
	})
	for range 60 {
		g.Run(time.Second / 60)
		if mine, others := g.seen(0, 0).Pos.Y, g.seen(1, 0).Pos.Y; mine != 0 && mine != 0.2 || others != 0 && others != 0.2 {
			t.Fatalf("it is drawn at %v and at %v", mine, others)
		}
	}
	if g.seen(1, 0).Pos.Y != 0.2 {
		t.Errorf("the teleport did not arrive: %v", g.Refusals())
	}
}

func TestTheServerRunsAnEntityWhileItsPlayerIsAway(t *testing.T) {
	g := startGlade(t, nil, withRTT(100*ms))
	g.Input(1, north)
	g.Run(ms * 20)
	g.players[1].hidden = g.now + 10*time.Second
	g.Run(core.MaxSilence + 200*ms)
	if g.archer(1).Vel != (geom.Vec2{}) {
		t.Errorf("its keys are still held: %+v", *g.archer(1))
	}
	g.placeSecond(10)
	g.tap(0, stance{Shoot: true})
	if g.Run(time.Second); g.archer(1).Wounds != 1 {
		t.Errorf("a hidden tab made it safe from arrows: %+v", *g.archer(1))
	}
	g.Run(8 * time.Second)
	g.Input(1, north)
	g.Run(time.Second)
	if a := g.archer(1); a.Wounds != 1 || a.Pos.Y < 0.8*testgame.Stride || len(g.Refusals()) != 0 {
		t.Errorf("after its player came back it is %+v, with the refusals %v", *a, g.Refusals())
	}
	g.AssertConverged()
}

func TestAnOwnerPlaysOnAfterAReconnectAndAfterTheServerStalls(t *testing.T) {
	for name, upset := range map[string]func(g glade){
		"reconnect":   func(g glade) { g.players[0].connect() },
		"short stall": func(g glade) { g.stalled = g.now + 700*ms },
		"long stall":  func(g glade) { g.stalled = g.now + 4*time.Second },
	} {
		g := startGlade(t, nil, withRTT(100*ms))
		g.Input(0, stance{Move: north.Move, Shoot: true})
		g.Run(time.Second)
		upset(g)
		g.Run(max(g.stalled-g.now, 0) + 2*time.Second)
		from, scars := g.archer(0).Pos.Y, len(*g.Scars.State(g.World()))
		g.Run(2 * time.Second)
		if gone, shot := g.archer(0).Pos.Y-from, len(*g.Scars.State(g.World()))-scars; gone < 1.9*testgame.Stride || shot < 7 {
			t.Errorf("after a %s it went %v m and landed %d arrows in 2 s, with the refusals %v", name, gone, shot, g.Refusals())
		}
		g.AssertConverged()
	}
}

func TestAFloodOfClaimsEndsTheConnectionAndNamesTheLimit(t *testing.T) {
	prepare, do := cheat()
	g := startGlade(t, prepare)
	do(func(w *sametick.World, _ *testgame.Archer) {
		for range 2000 {
			g.Twangs.Emit(w, testgame.Twang{})
		}
	})
	g.Run(3 * time.Second)
	if c := g.Client(0); c.Status() != client.Ended || !strings.Contains(c.Err().Error(), "after 500 quick") || g.twangs(1, false) > 1000 {
		t.Errorf("it is in state %v with %v, and the other got %d", c.Status(), c.Err(), g.twangs(1, false))
	}
}

func TestAnOwnedStepIsToldWhatItCannotDo(t *testing.T) {
	for want, trick := range map[string]func(g *testgame.Glade, w *sametick.World, notes sametick.Event[testgame.Note]){
		"declare that with DefineEffect": func(_ *testgame.Glade, w *sametick.World, notes sametick.Event[testgame.Note]) {
			notes.Emit(w, testgame.Note{})
		},
		"has a CheckLaunch": func(g *testgame.Glade, w *sametick.World, _ sametick.Event[testgame.Note]) {
			g.Archers.Spawn(w, testgame.Archer{}, 1)
		},
		"cannot write to journal": func(g *testgame.Glade, w *sametick.World, _ sametick.Event[testgame.Note]) {
			g.Scars.Add(w, testgame.Scar{})
		},
		"call it in a Configure hook": func(_ *testgame.Glade, w *sametick.World, _ sametick.Event[testgame.Note]) { w.SetViewDelay(0) },
	} {
		var notes sametick.Event[testgame.Note]
		prepare, do := cheat()
		g := startGlade(t, func(g *testgame.Glade) {
			prepare(g)
			notes = sametick.DefineEvent[testgame.Note](g.Game)
		})
		do(func(w *sametick.World, _ *testgame.Archer) { trick(g.Glade, w, notes) })
		func() {
			defer func() {
				if said, _ := recover().(string); !strings.Contains(said, want) {
					t.Errorf("the panic was %q, which lacks %q", said, want)
				}
			}()
			g.Run(time.Second)
		}()
	}
}
