package netsim

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
)

func TestInputDrivenEntitiesStayInStepAtAnyTick(t *testing.T) {
	for _, first := range []int64{0, 1<<17 - 201, 1<<45 - 201} {
		c := startCircuit(t, Players(0), Bots(4), Rough(), FirstTick(first))
		c.Run(12 * time.Second)
		report := c.assertInStep()
		if checked := c.Client(0).Stats().Checksums; checked < 12*30 || report.Events["clang"] == 0 || report.Events["dartEnded"] < 20 || len(c.Left) == 0 {
			t.Errorf("from tick %d, with %d checksums and %d seats left: %+v", first, checked, len(c.Left), report)
		}
	}
}

func TestMotionAndShotsCostNothingWhileInputsAreSteady(t *testing.T) {
	c := startCircuit(t, Players(4), withRTT(100*ms)).mountAll()
	cost := func() (bytes, states int64) {
		c.Run(time.Second)
		before := c.Client(0).Stats()
		c.Run(3 * time.Second)
		return c.Client(0).Stats().BytesDown - before.BytesDown, c.Client(0).Stats().EntityUpdates - before.EntityUpdates
	}
	resting, _ := cost()
	for i := range 4 {
		c.Input(i, testgame.Input{Move: geom.Vec2{Y: 1}, Aim: math.Pi / 2, Fire: true})
	}
	busy, states := cost()
	if darts := c.Darts.Count(c.Client(0).World()); busy > resting+10 || states != 0 || darts < 15 || c.drawnCart(0, 3).Pos.Y < 30 {
		t.Errorf("%d bytes at rest, and %d with %d states, %d darts in flight and a cart at %v", resting, busy, states, darts, c.drawnCart(0, 3).Pos)
	}
	c.assertInStep()
}

func TestYourOwnEntityAnswersAtOnceAndIsNeverCorrected(t *testing.T) {
	c := startCircuit(t, withRTT(200*ms)).mountAll()
	before := c.Client(0).Stats().Corrections
	c.Input(0, ahead)
	c.Input(1, ahead)
	c.Run(3 * frame)
	if own, other := c.drawnCart(0, 0).Pos.Y, c.drawnCart(0, 1).Pos.Y; own <= 0 || other != 0 || c.cart(0).Pos.Y != 0 {
		t.Errorf("after three frames its own cart is at %v, the other's at %v and the server's at %v", own, other, c.cart(0).Pos.Y)
	}
	c.Run(2 * time.Second)
	if corrected := c.Client(0).Stats().Corrections - before; corrected != 0 {
		t.Errorf("%d corrections", corrected)
	}
	c.assertInStep()
}

func TestOthersRunOnTheirLastInputAndAreRolledBackSmoothly(t *testing.T) {
	c := startCircuit(t, withRTT(300*ms)).mountAll()
	c.Input(1, ahead)
	c.Run(4 * time.Second)
	if ahead := c.drawnCart(0, 1).Pos.Y - c.cart(1).Pos.Y; ahead < 0.15*testgame.CartPush*0.9 {
		t.Errorf("the other cart is drawn %.2f m ahead of the server's", ahead)
	}
	c.Input(1, testgame.Input{Move: geom.Vec2{Y: -1}})
	var worst, jerk, step float64
	for i := range 60 {
		before := c.drawnCart(0, 1).Pos.Y
		c.Run(frame)
		now := c.drawnCart(0, 1).Pos.Y
		if worst = max(worst, now-c.drawnCart(1, 1).Pos.Y); i > 0 {
			jerk = max(jerk, math.Abs(now-before-step))
		}
		step = now - before
	}
	// Without smoothing, all of the error would go in one frame.
	if left := c.drawnCart(0, 1).Pos.Y - c.drawnCart(1, 1).Pos.Y; worst < 0.8 || jerk > worst/3 || math.Abs(left) > 0.2 {
		t.Errorf("the guess was wrong by %.2f m, a frame's step changed by %.2f m, and %.2f m are left", worst, jerk, left)
	}
	c.assertInStep()
}

func TestALateInputIsCorrectedOnceAndItsEffectPlaysOnce(t *testing.T) {
	c := startCircuit(t, withRTT(100*ms)).mountAll()
	before := c.Client(0).Stats().Corrections
	c.cut(100*ms, &c.Link(0).up)
	c.Input(0, testgame.Input{Move: geom.Vec2{Y: 1}, Aim: 1, Fire: true})
	c.Run(150 * ms)
	c.Input(0, ahead)
	c.Run(2 * time.Second)
	bangs := 0
	for _, e := range c.Events(0) {
		if e.Name == "bang" {
			bangs++
		}
	}
	if corrected := c.Client(0).Stats().Corrections - before; corrected == 0 || corrected > 5 || bangs != 1 {
		t.Errorf("%d corrections and %d bangs", corrected, bangs)
	}
	c.assertInStep()
}

func TestWhatTheServerDoesToAnEntityReachesEveryone(t *testing.T) {
	c := startCircuit(t, Rough()).mountAll()
	c.Input(0, ahead)
	w := c.World()
	c.cart(1).Vel.Y = -30
	c.Carts.Despawn(w, c.cart(2))
	c.Carts.Teleport(w, c.cart(3))
	c.cart(3).Pos.Y = 500
	added := c.Carts.ID(w, c.Carts.Spawn(w, testgame.Cart{Vel: geom.Vec2{Y: -9}}, sametick.Nobody))
	for range 60 {
		if c.Run(frame); c.drawnCart(0, 3).Pos.Y != 0 && c.drawnCart(0, 3).Pos.Y != 500 {
			t.Fatalf("a teleported cart is drawn at %v", c.drawnCart(0, 3).Pos)
		}
	}
	if scene := c.Client(1).World(); c.drawnCart(1, 2) != nil || c.Carts.Get(scene, added).Pos.Y > -3 || c.drawnCart(1, 1).Pos.Y > -10 {
		t.Errorf("the scene has %d carts, and the pushed one is at %v", c.Carts.Count(scene), c.drawnCart(1, 1).Pos)
	}
	c.assertInStep()
}

func TestSharedStepsCanSpawnDespawnTeleportAndFireBeams(t *testing.T) {
	g := testgame.NewCircuit()
	crates := sametick.Define[testgame.Crate](g.Game, sametick.InputDriven)
	beam := sametick.DefineBeam(g.Targets, sametick.BeamRules[testgame.Bang, testgame.Cart]{
		Strike: func(_ *sametick.World, cart *testgame.Cart, _ *testgame.Bang, _ sametick.Impact) { cart.Dents++ },
	})
	sametick.Drive(g.Carts, func(w *sametick.World, cart *testgame.Cart, in testgame.Input) {
		if in.Jump && w.Tick()%20 == 0 {
			crates.Spawn(w, testgame.Crate{}, sametick.Nobody)
			g.Carts.Teleport(w, cart)
		}
		if in.Jump && w.Tick()%20 == 10 {
			beam.Fire(w, geom.Between(cart.Pos.Vec3(), geom.Vec3{X: 100}), testgame.Bang{})
		}
	})
	sametick.Drive(crates, func(w *sametick.World, crate *testgame.Crate, _ testgame.Input) {
		if crate.Hits++; crate.Hits == 50 {
			crates.Despawn(w, crate)
		}
	})
	c := startCircuitOf(t, g, Rough()).mountAll()
	c.Input(0, testgame.Input{Jump: true})
	c.Run(3 * time.Second)
	if n := crates.Count(c.Client(1).World()); n == 0 || n > 3 || c.drawnCart(1, 1).Dents < 6 {
		t.Errorf("%d crates and %d dents", n, c.drawnCart(1, 1).Dents)
	}
	if report := c.assertInStep(); report.Shots < 6 || report.HitAgreement != 1 {
		t.Errorf("%+v", report)
	}
}

func TestAPlayerWhoJoinsInTheThickOfItIsInStep(t *testing.T) {
	for phase := range 4 {
		c := startCircuit(t, Players(0), Bots(3), Rough(), Seed(uint64(phase)))
		c.Run(2*time.Second + time.Duration(phase)*frame/2)
		c.Join()
		c.Run(time.Second)
		c.assertInStep()
	}
}

func TestABlackoutHoldsTheGuessesAndPlayResumesInStep(t *testing.T) {
	c := startCircuit(t, withRTT(100*ms)).mountAll()
	c.Input(1, ahead)
	c.Run(time.Second)
	heard := c.cart(1).Ticks
	c.cut(4*time.Second, &c.Link(0).down)
	c.Run(3900 * ms)
	guessed := c.game.Duration(int64(c.drawnCart(0, 1).Ticks - heard))
	if guessed > protocol.MaxLead || guessed < protocol.MaxLead-100*ms || c.Client(0).Stats().StarvedFrames < 60 {
		t.Errorf("it guessed %v ahead, with %d starved frames", guessed, c.Client(0).Stats().StarvedFrames)
	}
	c.Run(2 * time.Second)
	if lead := c.drawnCart(0, 1).Ticks - c.cart(1).Ticks; lead < 0 || lead > 20 {
		t.Errorf("it is then %d ticks ahead", lead)
	}
	c.AssertConverged()
}

func TestAHiddenTabFollowsAlongAndReturnsWithNoBurstOfEffects(t *testing.T) {
	c := startCircuit(t, Players(1), Bots(3), withRTT(100*ms))
	c.Run(2 * time.Second)
	c.players[0].hidden = c.now + 20*time.Second
	c.Run(20*time.Second - frame)
	seen := len(c.Events(0))
	c.Run(3 * frame)
	if burst, held := len(c.Events(0))-seen, len(c.players[0].world.Tables[1]); burst > 8 || held > 60 {
		t.Errorf("%d events on return, and %d darts held", burst, held)
	}
	if c.AssertConverged(); c.Client(0).Stats().Desyncs != 0 {
		t.Error("it went out of step")
	}
}

func TestACheckpointKeepsVehiclesAndWhatSharedStepsLaunched(t *testing.T) {
	c := startCircuit(t).mountAll()
	c.Input(0, testgame.Input{Aim: 1, Fire: true})
	c.Run(time.Second)
	restored, err := testgame.Restore(c.Game, testgame.Checkpoint(c.World()))
	if err != nil {
		t.Fatal(err)
	}
	if c.Darts.Count(restored) == 0 || c.Carts.Of(restored, c.players[1].seat) == nil || !bytes.Equal(testgame.Checkpoint(restored), testgame.Checkpoint(c.World())) {
		t.Error("the restored world differs")
	}
}

func TestCorruptUpdatesNeverPanic(t *testing.T) {
	var noticed int64
	for seed := range uint64(30) {
		c := startCircuit(t, Players(0), Bots(2), Seed(seed))
		corrupt(c.players[0].down, seed)
		corrupt(c.players[0].up, seed)
		c.runTo(c.now + 3*time.Second)
		if noticed += c.Client(0).Stats().Desyncs; c.Client(1).Stats().Desyncs != 0 {
			t.Fatalf("seed %d: the harm reached another client", seed)
		}
	}
	if noticed == 0 {
		t.Error("no checksum differed")
	}
}

// The carts are InputDriven or Predicted, among crates that are Interpolated or Owned.
func TestSeatsAndInputsSurviveMishaps(t *testing.T) {
	for seed := range uint64(20) {
		g, random := testgame.NewCircuit(), rand.New(rand.NewPCG(seed, 0))
		crates := sametick.Define[testgame.Crate](g.Game, []sametick.Policy{sametick.Interpolated, sametick.Owned}[seed/2%2])
		g.OnJoin(func(w *sametick.World, p sametick.Player) { crates.Spawn(w, testgame.Crate{}, p) })
		c := startCircuitOf(t, g, Players(0), Bots(2), Rough(), FrameRate(20), Seed(seed), Set("sync", syncs[seed%2]))
		for range 4 {
			p, span := c.players[random.IntN(2)], time.Duration(random.IntN(2500))*ms
			mishaps := []func(){
				func() { c.cut(span, &p.link.down) },
				func() { c.cut(span, &p.link.up) },
				func() { p.hidden = c.now + span },
				func() { p.frozen = c.now + span },
				func() { c.stalled = c.now + span },
				p.connect,
				func() { g.Carts.Spawn(c.World(), testgame.Cart{}, sametick.Nobody) },
			}
			mishaps[random.IntN(len(mishaps))]()
			c.Run(time.Duration(random.IntN(1000)) * ms)
		}
		c.Run(3 * time.Second)
		c.AssertConverged()
		for i := range c.players {
			if stats := c.Client(i).Stats(); stats.Desyncs+stats.Malformed != 0 {
				t.Errorf("seed %d, client %d: %+v", seed, i, stats)
			}
		}
	}
}
