package netsim

import (
	"errors"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
)

func TestRequestsAreDoneOnceAndAnsweredInOrderWhenTheSceneShowsThem(t *testing.T) {
	for _, drawsPast := range []bool{false, true} {
		g := testgame.NewRink()
		coins := func(w *sametick.World) int { return g.Pucks.First(w).Purse }
		if drawsPast {
			crates, purse := sametick.Define[testgame.Crate](g.Game, sametick.Interpolated), coins
			g.OnJoin(func(w *sametick.World, p sametick.Player) { crates.Spawn(w, testgame.Crate{}, p) })
			sametick.Drive(crates, func(w *sametick.World, c *testgame.Crate, _ testgame.Input) { c.Hits = purse(w) })
			coins = func(w *sametick.World) int { return crates.First(w).Hits }
		}
		r := rink{Start(t, g.Game, Players(1), Over(Network{RTT: 150 * ms, Jitter: 40 * ms, Loss: 0.3})), g}
		answers := 0
		for i := range 40 {
			err := r.Client(0).Request(testgame.Deposit{Coins: 1}, func(refusal error) {
				drawn := coins(r.Client(0).World())
				if answers++; refusal != nil || answers != i+1 || drawn < answers {
					t.Errorf("answer %d is to request %d, says %v, and came with %d coins drawn", answers, i+1, refusal, drawn)
				}
			})
			if r.Run(100 * ms); err != nil {
				t.Fatal(err)
			}
		}
		if r.Run(3 * time.Second); answers != 40 || r.puck(0).Purse != 40 {
			t.Errorf("40 requests got %d answers and %d coins", answers, r.puck(0).Purse)
		}
	}
}

func TestARefusalCarriesItsReasonWithinALimit(t *testing.T) {
	r := startRink(t, Players(2), Rough())
	for request, want := range map[any]string{
		testgame.Begin{}:             "only the room's owner can begin",
		testgame.Sulk{}:              "the game refused that, and gave no reason",
		testgame.Sulk{Bytes: 10_000}: strings.Repeat("é", protocol.MaxRefusal/utf8.RuneLen('é')),
	} {
		if err := r.Request(1, request); err == nil || err.Error() != want {
			t.Errorf("%+v got %v, not %s", request, err, want)
		}
	}
}

func TestARequestThatCannotBeSentSaysWhy(t *testing.T) {
	r := startRink(t)
	ask := func(request any, want string) {
		t.Helper()
		err := r.Client(0).Request(request, func(error) { t.Errorf("%+v was answered", request) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v got %v, not %s", request, err, want)
		}
	}
	ask(testgame.Note{}, "rink has no request of type testgame.Note")
	ask(nil, "rink has no request of type <nil>")
	ask(testgame.Deposit{Coins: 101}, "field Coins is 101, outside 0 to 100")
	r.players[0].connect()
	ask(testgame.Begin{}, "still being joined")
	r.Client(0).Leave(r.players[0].now())
	ask(testgame.Begin{}, "there is no connection")
}

func TestAFloodOfRequestsIsRefusedBeyondItsPace(t *testing.T) {
	r, refusals := startRink(t, withRTT(0)), 0
	for range 50 {
		_ = r.Client(0).Request(testgame.Deposit{Coins: 1}, func(refusal error) {
			if refusal != nil && strings.Contains(refusal.Error(), "after 30 quick requests, wait 50ms") {
				refusals++
			}
		})
	}
	r.Run(time.Second)
	if refusals != 20 || r.puck(0).Purse != 30 || r.server.Stats().Refused != 20 || r.Request(0, testgame.Deposit{}) != nil {
		t.Errorf("of 50 requests at once, %d were done and %d refused", r.puck(0).Purse, refusals)
	}
}

func TestARequestOnALostConnectionIsStillAnswered(t *testing.T) {
	r := startRink(t, withRTT(100*ms))
	r.cut(6*time.Second, &r.Link(0).up, &r.Link(0).down)
	if err := r.Request(0, testgame.Deposit{Coins: 1}); !errors.Is(err, client.ErrUnanswered) {
		t.Errorf("the answer is %v", err)
	}
	r.RunUntil(func() bool { return r.Client(0).Status() == client.Playing })
	if err := r.Request(0, testgame.Deposit{Coins: 5}); err != nil || r.drawnPuck().Purse != 5 {
		t.Errorf("the next request got %v, and %d coins", err, r.drawnPuck().Purse)
	}
}

func TestTryingAgainFromAnAnswerDoesNotUseTheOldConnection(t *testing.T) {
	r := startRink(t, withRTT(100*ms))
	var again error
	_ = r.Client(0).Request(testgame.Begin{}, func(error) { again = r.Client(0).Request(testgame.Begin{}, nil) })
	if r.players[0].connect(); again == nil || !strings.Contains(again.Error(), "still being joined") {
		t.Errorf("trying again got %v", again)
	}
}

func TestOnlyABrainCanSendARequest(t *testing.T) {
	r := startRink(t)
	defer func() {
		if text, _ := recover().(string); !strings.Contains(text, "only a bot's brain") {
			t.Errorf("the panic is %q", text)
		}
	}()
	r.Begins.Send(r.World(), testgame.Begin{})
}

func TestEveryoneKnowsThePhaseAndItsCountdown(t *testing.T) {
	r := startRink(t, Players(2), Rough())
	if scene := r.Client(1).World(); !r.Waiting.Active(scene) || r.Playing.Active(scene) {
		t.Error("the room did not open in its first phase")
	}
	if err := r.Request(0, testgame.Begin{}); err != nil || !r.Playing.Active(r.Client(0).World()) {
		t.Fatalf("the owner could not begin: %v", err)
	}
	r.Run(10 * time.Second)
	r.players[1].connect()
	r.RunUntil(func() bool { return r.Client(1).World() != nil })
	left, scene := r.Playing.Left(r.World()), r.Client(1).World()
	if seen := r.Playing.Left(scene); left > 20*time.Second || (seen-left).Abs() > 300*ms || r.Waiting.Left(scene) != 0 {
		t.Errorf("%v is left, and someone who has just come sees %v", left, seen)
	}
	r.Run(left - 2*frame)
	before := r.Playing.Active(r.World())
	if r.Run(3 * frame); !before || !r.Waiting.Active(r.World()) {
		t.Error("play did not end with its countdown")
	}
}

func TestAPhasesStepsRunInItAlone(t *testing.T) {
	g, ticks := testgame.NewRink(), 0
	g.Playing.OnTick(func(*sametick.World) { ticks++ })
	r := rink{Start(t, g.Game, Players(1)), g}
	r.Run(time.Second)
	r.Playing.Enter(r.World(), 500*ms)
	if r.Run(2 * time.Second); ticks != 29 { // The step before it ends the phase in the 30th.
		t.Errorf("it ran %d times in a phase of half a second", ticks)
	}
}
