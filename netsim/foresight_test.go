package netsim

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

// flight has the first player fire one dart northward, and returns where each frame drew it from then on.
func (c circuit) flight() (ys []float64) {
	c.t.Helper()
	c.Input(0, testgame.Input{Aim: math.Pi / 2, Fire: true})
	for i := range 90 {
		if c.Run(frame); i == 2 {
			c.Input(0, testgame.Input{Aim: math.Pi / 2})
		}
		scene := c.Client(0).World()
		switch n := c.Darts.Count(scene); {
		case n > 1:
			c.t.Fatalf("%d darts in frame %d", n, i)
		case n == 1:
			ys = append(ys, c.Darts.First(scene).Pos.Y)
		case len(ys) == 0 && i == 2:
			c.t.Fatal("no dart after three frames")
		}
	}
	return ys
}

func underPrediction(t *testing.T, test func(c circuit)) {
	for _, sync := range syncs[:2] {
		t.Run(sync, func(t *testing.T) { test(startCircuit(t, Set("sync", sync), withRTT(200*ms)).mountAll()) })
	}
}

func (c circuit) assertSteps(ys []float64, least, most float64) {
	c.t.Helper()
	const usual = testgame.DartSpeed / 60.0
	for i := 2; i < len(ys); i++ {
		if step := (ys[i] - ys[i-1]) / usual; step < least || step > most {
			c.t.Fatalf("in frame %d the dart moved %.2f of a usual step", i, step)
		}
	}
	if len(ys) < 58 {
		c.t.Errorf("it was drawn in %d frames", len(ys))
	}
}

func TestAForeseenProjectileNeverDoublesOrJumpsWhenItIsConfirmed(t *testing.T) {
	underPrediction(t, func(c circuit) {
		c.assertSteps(c.flight(), 0.95, 1.05)
		c.assertInStep()
	})
}

func TestAForeseenProjectileGlidesToWhereALateInputLaunchedIt(t *testing.T) {
	underPrediction(t, func(c circuit) {
		c.cut(60*ms, &c.Link(0).up)
		ys := c.flight()
		if c.assertSteps(ys, 0, 1.1); len(ys) < 62 {
			c.t.Errorf("its %d frames show that the input was not late", len(ys))
		}
		c.assertInStep()
	})
}

func TestAForeseenProjectileThatIsDeniedDisappears(t *testing.T) {
	underPrediction(t, func(c circuit) {
		c.cart(0).Jammed = true
		if shown := time.Duration(len(c.flight())) * frame; shown < 200*ms || shown > 600*ms {
			c.t.Errorf("it was drawn for %v", shown)
		}
		if report := c.assertInStep(); report.Events["dartEnded"] != 0 {
			c.t.Errorf("%+v", report)
		}
	})
}

func TestAForeseenProjectileIsTheOneThatEndsAtItsTarget(t *testing.T) {
	underPrediction(t, func(c circuit) {
		c.Input(0, testgame.Input{Fire: true})
		c.Run(time.Second)
		c.Input(0, still)
		c.Run(600 * ms)
		if dents, left := c.drawnCart(0, 1).Dents, c.Darts.Count(c.Client(0).World()); dents != 5 || left != 0 {
			c.t.Errorf("%d dents, and %d darts fly on", dents, left)
		}
		c.assertInStep()
	})
}

func TestWhatWasForeseenWhileTheServerStalledIsTakenBack(t *testing.T) {
	c := startCircuit(t, Set("sync", "predicted"), withRTT(200*ms)).mountAll()
	c.stalled = c.now + 4*time.Second
	c.Run(3500 * ms)
	c.Input(0, testgame.Input{Aim: 1, Fire: true})
	c.Run(100 * ms)
	c.Input(0, still)
	foreseen := c.Darts.Count(c.Client(0).World())
	if c.Run(2500 * ms); foreseen != 1 || c.Darts.Count(c.Client(0).World()) != 0 {
		t.Errorf("%d darts during the stall, and %d after it", foreseen, c.Darts.Count(c.Client(0).World()))
	}
}

func TestAConfirmationIsNotMistakenForAnotherWeaponsShotOfTheSameTick(t *testing.T) {
	type Shell struct {
		Pos   geom.Vec2 `net:"range=100,step=0.01"`
		Heavy bool
	}
	g := testgame.NewCircuit()
	shells := sametick.Define[Shell](g.Game, sametick.Ballistic)
	sametick.Drive(g.Carts, func(w *sametick.World, cart *testgame.Cart, in testgame.Input) {
		if !in.Jump || !cart.Trigger.Ready(w) {
			return
		}
		if cart.Trigger.Start(w, time.Second); !cart.Jammed {
			shells.Spawn(w, Shell{}, g.Carts.Owner(w, cart))
		}
		shells.Spawn(w, Shell{Heavy: true}, g.Carts.Owner(w, cart))
	})
	c := startCircuitOf(t, g, withRTT(200*ms)).mountAll()
	c.cart(0).Jammed = true
	c.Input(0, testgame.Input{Jump: true})
	for range 45 {
		heavy := 0
		c.Run(frame)
		for shell := range shells.All(c.Client(0).World()) {
			if shell.Heavy {
				heavy++
			}
		}
		if heavy > 1 {
			t.Fatal("the heavy shell is drawn twice")
		}
	}
	c.assertInStep()
}
