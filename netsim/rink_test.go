package netsim

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/testgame"
)

// A rink is a match of the game that is drawn at the present, with short ways to look at it.
type rink struct {
	*Match
	*testgame.Rink
}

func startRink(t *testing.T, options ...Option) rink {
	t.Helper()
	g := testgame.NewRink()
	return rink{Start(t, g.Game, append([]Option{Players(1)}, options...)...), g}
}

// puck returns a player's puck as the server has it.
func (r rink) puck(i int) *testgame.Puck { return r.Pucks.Of(r.World(), r.players[i].seat) }

// drawnPuck returns the first player's puck as that player sees it.
func (r rink) drawnPuck() *testgame.Puck { return r.Pucks.Of(r.Client(0).World(), r.players[0].seat) }

// bytesDown returns what the first player is sent while a function runs.
func (r rink) bytesDown(run func()) int64 {
	before := r.Client(0).Stats().BytesDown
	run()
	return r.Client(0).Stats().BytesDown - before
}

func TestAGameDrawnAtThePresentConvergesAtAnyTick(t *testing.T) {
	for _, first := range []int64{0, 1<<18 - 201, 1<<45 - 201} {
		r := startRink(t, Players(0), Bots(3), Rough(), FirstTick(first))
		r.Run(8 * time.Second)
		flying, playing := r.Darts.Count(r.World()), r.Playing.Active(r.World())
		report := r.Finish()
		if !report.Converged || report.Events["dartEnded"] < 10 || report.EventsLost+report.EventsDoubled != 0 ||
			report.StarvedFrames != 0 || report.ViewDelayMs < -15 || report.ViewDelayMs > 15 || flying == 0 || !playing {
			t.Errorf("from tick %d, with %d darts in flight and playing %v: %+v", first, flying, playing, report)
		}
	}
}

func TestEveryPolicyMixesInOneRoom(t *testing.T) {
	g := testgame.NewRink()
	crates := sametick.Define[testgame.Crate](g.Game, sametick.Interpolated)
	runners := sametick.Define[testgame.Runner](g.Game, sametick.Predicted)
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		crates.Spawn(w, testgame.Crate{}, p)
		runners.Spawn(w, testgame.Runner{}, p)
	})
	sametick.Drive(crates, func(w *sametick.World, c *testgame.Crate, _ testgame.Input) { c.Pos.X = w.Time() })
	sametick.Drive(runners, func(w *sametick.World, r *testgame.Runner, _ testgame.Input) {
		r.Pos.X = w.Time()
	})
	r := rink{Start(t, g.Game, Players(1), Bots(2), withRTT(200*ms)), g}
	r.puck(0).Pos.X, r.puck(0).Vel.X = r.World().Time(), 1
	r.Run(3 * time.Second)

	scene, now := r.Client(0).World(), r.World().Time()
	past, present, future := crates.First(scene).Pos.X-now, r.drawnPuck().Pos.X-now, runners.Of(scene, r.players[0].seat).Pos.X-now
	if past > -0.1 || present < -0.03 || present > 0.03 || future < 0.08 {
		t.Errorf("the three are drawn %.3f, %.3f and %.3f s from now", past, present, future)
	}
	if report := r.Finish(); !report.Converged || report.Events["dartEnded"] == 0 || report.EventsLost+report.EventsDoubled != 0 {
		t.Errorf("%+v", report)
	}
}

// corrupt flips bits in some of the packets that one end sends.
func corrupt(c *conn, seed uint64) {
	random, deliver := rand.New(rand.NewPCG(seed, 1)), c.deliver
	c.deliver = func(packet []byte) {
		packet = slices.Clone(packet)
		for random.IntN(4) == 0 {
			packet[random.IntN(len(packet))] ^= 1 << random.IntN(8)
		}
		deliver(packet)
	}
}

// A packet with a flipped bit can still be well formed, and then spoils its own
// connection. It must not bring down either end.
func TestCorruptFlightsAndRequestsNeverPanic(t *testing.T) {
	var malformed int64
	for seed := range uint64(40) {
		r := startRink(t, Players(0), Bots(2), Seed(seed))
		corrupt(r.players[0].down, seed)
		r.runTo(r.now + 3*time.Second)
		if malformed += r.Client(0).Stats().Malformed; r.Client(1).Stats().Malformed != 0 {
			t.Fatalf("seed %d: the harm reached another client", seed)
		}
	}
	if malformed == 0 {
		t.Error("no packet was malformed")
	}
}
