package netsim

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/testgame"
)

// skirmish has two bots shoot at a passing crate for ten seconds, while meddle runs once a second.
func skirmish(t *testing.T, meddle func(yard), options ...Option) Report {
	t.Helper()
	y := startYard(t, append([]Option{Players(0), Bots(2), withRTT(100 * ms)}, options...)...)
	y.addCrate(geom.Vec3{X: -30, Z: -30}, geom.Vec3{X: 6})
	for range 10 {
		if meddle != nil {
			meddle(y)
		}
		y.Run(time.Second)
	}
	return y.Finish()
}

func TestEveryFigureIsGoodInAGoodMatch(t *testing.T) {
	r := skirmish(t, nil)
	faults := r.EventsLost + r.EventsDoubled + r.Disconnects + r.LateInputs + r.ShotsVoided + r.ShotsUnforeseen
	if !r.Converged || faults != 0 || r.HitAgreement != 1 || r.StarvedFrames != 0 || r.CorrectionsPerPlayerMin != 0 {
		t.Errorf("%+v", r)
	}
	if r.Shots < 90 || r.Shots != r.Events["bang"] || r.HitRate != float64(r.Events["struck"])/float64(r.Shots) {
		t.Errorf("the shots and the events disagree: %+v", r)
	}
	if r.ViewDelayMs < 50+33 || r.ViewDelayMs > 100 {
		t.Errorf("the view is %v ms old on a path of 50", r.ViewDelayMs)
	}
}

func TestBytesAreThoseThatCrossedTheNetwork(t *testing.T) {
	const bandwidth = 400
	free, narrow := skirmish(t, nil), skirmish(t, nil, Over(Network{RTT: 100 * ms, Bandwidth: bandwidth}))
	if free.DownBytesPerClientS < 1.2*bandwidth || math.Abs(narrow.DownBytesPerClientS/bandwidth-0.9) > 0.1 {
		t.Errorf("%v bytes a second with no limit, and %v with a limit of %d", free.DownBytesPerClientS, narrow.DownBytesPerClientS, bandwidth)
	}
	if total := free.DownBytesPerClientS * 20; math.Abs(free.BytesPerEntityUpdate*float64(free.EntityUpdates)-total) > 1 {
		t.Errorf("the bytes per update do not add up to %v: %+v", total, free)
	}
}

func TestEveryFigureCanGoBad(t *testing.T) {
	good := skirmish(t, nil)
	dead := func(y yard) { y.Link(0).DropWhile(func() bool { return true }) }
	cases := map[string]struct {
		meddle func(yard)
		option Option
		bad    func(Report) bool
	}{
		"converged":   {meddle: dead, bad: func(r Report) bool { return !r.Converged }},
		"disconnects": {meddle: dead, bad: func(r Report) bool { return r.Disconnects == 1 }},
		"events_lost": {meddle: dead, bad: func(r Report) bool { return r.EventsLost > 40 }},
		"events_doubled": {
			meddle: func(y yard) {
				y.Notes.Emit(y.World(), testgame.Note{})
				y.players[0].ledger.got(client.Event{Name: "note", Tick: y.World().Tick(), Value: testgame.Note{}})
			},
			bad: func(r Report) bool { return r.EventsDoubled == 10 },
		},
		"state_hash": {option: Seed(2), bad: func(r Report) bool { return r.StateHash != good.StateHash }},
		"bytes": {option: Rough(), bad: func(r Report) bool {
			return r.BytesPerEntityUpdate > 1.1*good.BytesPerEntityUpdate && r.UpBytesPerClientS > 1.1*good.UpBytesPerClientS
		}},
		"corrections": {meddle: func(y yard) { y.runner(0).Pos.Y++ }, bad: func(r Report) bool { return r.CorrectionsPerPlayerMin == 30 }},
		"late_inputs": {meddle: func(y yard) { y.cut(100*ms, &y.Link(0).up) }, bad: func(r Report) bool { return r.LateInputs > 10 }},
		"starved_frames": {
			meddle: func(y yard) { y.cut(time.Duration(int(y.now.Seconds())%5/4)*time.Second, &y.Link(0).down) },
			bad:    func(r Report) bool { return r.StarvedFrames > 0.03 },
		},
		"view_delay_ms": {option: withRTT(300 * ms), bad: func(r Report) bool { return math.Abs(r.ViewDelayMs-good.ViewDelayMs-100) < 5 }},
		"queue_down_ms": {option: Over(Network{Bandwidth: 400}), bad: func(r Report) bool { return r.QueueDownMs > 10 && good.QueueDownMs == 0 }},
		"queue_up_ms":   {option: Over(Network{Bandwidth: 400}), bad: func(r Report) bool { return r.QueueUpMs > 10 && good.QueueUpMs == 0 }},
		"hit_agreement": {option: Set("hits", "present"), bad: func(r Report) bool { return r.HitAgreement < 0.7 }},
		"shots_voided": {
			meddle: func(y yard) { y.Crates.Teleport(y.World(), y.Crates.First(y.World())) },
			bad:    func(r Report) bool { return r.ShotsVoided > 0 && r.HitAgreement == 1 },
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if r := skirmish(t, c.meddle, c.option); !c.bad(r) {
				t.Errorf("the figure does not show it: %+v", r)
			}
		})
	}
}

func TestTheSameSeedGivesTheSameReport(t *testing.T) {
	first, second := fmt.Sprint(skirmish(t, nil, Rough())), fmt.Sprint(skirmish(t, nil, Rough()))
	if first != second {
		t.Errorf("%s\n%s", first, second)
	}
}

// A witness stands in for a test, to see it fail.
type witness struct{ log, failure string }

func (*witness) Helper() {}

func (w *witness) Logf(format string, args ...any) { w.log += fmt.Sprintf(format, args...) }

func (w *witness) Fatalf(format string, args ...any) { w.failure += fmt.Sprintf(format, args...) }

func TestAMatchFailsItsTestWithTheCause(t *testing.T) {
	cases := map[string]func(y yard){
		"Crate: field Pos.Y is NaN": func(y yard) {
			y.addCrate(geom.Vec3{Y: math.NaN()}, geom.Vec3{})
			y.Run(time.Second)
		},
		"Runner: field Health is -1, outside 0 to 1000": func(y yard) {
			y.runner(0).Health = -1
			y.Run(time.Second)
		},
		"client 0 has not converged: it lacks crate": func(y yard) {
			y.Link(0).Set(Network{Bandwidth: 1000})
			for range 2000 {
				y.addCrate(geom.Vec3{}, geom.Vec3{})
			}
			y.AssertConverged()
		},
		"did not happen in 1m0s":         func(y yard) { y.RunUntil(func() bool { return false }) },
		"is a testgame.Input, not a int": func(y yard) { y.Input(0, 7) },
	}
	for want, story := range cases {
		g, w := testgame.New(), &witness{}
		story(yard{Start(w, g.Game, Players(1), Seed(42)), g, t})
		if !strings.Contains(w.failure, want) || !strings.Contains(w.log, "seed 42") {
			t.Errorf("logged %q and failed with %q, want %q", w.log, w.failure, want)
		}
	}
}

func TestSimulateRefusesWhatCannotBePlayed(t *testing.T) {
	for want, option := range map[string]Option{
		"the round trip cannot be 11s":   withRTT(maxDelay + time.Second),
		"the jitter cannot be -1ms":      Over(Network{Jitter: -ms}),
		"the loss cannot be 5":           Over(Network{Loss: 5}),
		"the loss cannot be NaN":         Over(Network{Loss: math.NaN()}),
		"a burst of loss cannot be 1001": Over(Network{Burst: maxBurst + 1}),
		"the duplicates cannot be 2":     Over(Network{Duplicates: 2}),
		"the bandwidth cannot be -1":     Over(Network{Bandwidth: -1}),
		"not every client could join":    Over(Network{Loss: 1}),
		"cannot seat 65":                 Bots(65),
		"cannot draw 0 frames":           FrameRate(0),
		"use 1 to 10000":                 FrameRate(maxFrameRate + 1),
		"fewer than no players":          Players(-1),
		`has no setting "colour"`:        Set("colour", "red"),
	} {
		if _, err := Simulate(testgame.New().Game, time.Second, nil, Bots(1), option); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestProgressCanStopASimulation(t *testing.T) {
	stop, calls := errors.New("stop"), 0
	_, err := Simulate(testgame.New().Game, time.Hour, func(time.Duration) error {
		calls++
		return stop
	}, Bots(1))
	if !errors.Is(err, stop) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestThoseWhoComeLateOrLeaveEarlyCountForTheirOwnTime(t *testing.T) {
	play := func(comeAndGo func(r rink)) Report {
		r := startRink(t, Bots(2), Rough())
		r.Run(5 * time.Second)
		comeAndGo(r)
		r.Run(5 * time.Second)
		return r.Finish()
	}
	steady := play(func(rink) {})
	changing := play(func(r rink) {
		r.Leave(0)
		r.Darts.DespawnAll(r.World())
		flying := r.Darts.Count(r.World())
		if i := r.Join(); i != 3 || flying != 0 || r.Pucks.Count(r.Client(i).World()) != 3 {
			t.Errorf("the newcomer is client %d, after %d darts were left", i, flying)
		}
	})
	if share := changing.DownBytesPerClientS / steady.DownBytesPerClientS; share < 0.85 || share > 1.15 ||
		!changing.Converged || changing.EventsLost+changing.EventsDoubled+changing.Disconnects != 0 {
		t.Errorf("with one swapped for another: %+v; without: %+v", changing, steady)
	}
}

func TestASeatThatLapsesAsTheWorldIsHeldIsNoDifference(t *testing.T) {
	r := startRink(t, Players(2), withRTT(200*ms))
	gone := r.players[1]
	gone.left, gone.crashed = r.now, true
	r.server.Disconnect(r.now, gone.down)
	r.Run(server.SeatHold - settleTime + 2*frame)
	if r.AssertConverged(); len(r.World().Players()) != 1 {
		t.Errorf("the room still has %v", r.World().Players())
	}
}
