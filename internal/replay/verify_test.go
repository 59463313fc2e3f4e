package replay_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
)

func TestComingsGoingsAndRequestsRunAgain(t *testing.T) {
	for name, game := range map[string]func() *sametick.Game{
		"seats":  func() *sametick.Game { return testgame.NewCircuit().Game },
		"claims": func() *sametick.Game { return testgame.NewGlade().Game },
	} {
		t.Run(name, func(t *testing.T) {
			data := replaytest.Record(t, game(), func(m *netsim.Match) {
				m.Run(time.Second)
				m.Leave(0)
				late := m.Join()
				if name == "seats" {
					_ = m.Request(late, testgame.Mount{Cart: 1}) // Either answer must come again.
				} else {
					m.Input(late, testgame.Stance{Aim: 3.14, Poke: true, Move: geom.Vec2{X: -1}})
				}
				cut := true
				m.Link(1).DropWhile(func() bool { return cut })
				m.Run(11 * time.Second)
				cut = false
				m.Run(7 * time.Second)
				m.AssertConverged()
				m.Run(time.Second)
			}, netsim.Bots(3), netsim.Rough())
			if players := replaytest.Verify(t, data, game()).Summary().Players; len(players) != 4 {
				t.Errorf("the players are %v", players)
			}
		})
	}
}

func TestAnArrowWaitsForAVerdictAsLongAsItDid(t *testing.T) {
	fenced := func() *sametick.Game {
		g := testgame.NewGlade()
		g.Fence = 11 // It passes close to the second archer, and stops just behind.
		return g.Game
	}
	replaytest.Verify(t, replaytest.Record(t, fenced(), func(m *netsim.Match) {
		m.Input(0, testgame.Stance{Aim: 0.4, Shoot: true, Move: geom.Vec2{X: 0.5}})
		m.Run(2 * time.Second)
	}, netsim.Players(2), netsim.Over(netsim.Network{RTT: 400 * time.Millisecond})), fenced())
}

type (
	Ball struct {
		Pos geom.Vec2 `net:"range=100,step=0.25"`
	}
	Bell struct {
		Pitch int `net:"max=9"`
	}
	Dent struct {
		Depth int `net:"max=9"`
	}
)

// A toy has a ball that rolls, and that rings a bell and makes a dent in tick 200, unless it is told to do something else then.
type toy struct {
	balls sametick.Kind[Ball]
	bells sametick.Event[Bell]
	dents sametick.Journal[Dent, int]
}

func toyGame(instead func(toy, *sametick.World)) *sametick.Game {
	g := sametick.NewGame("toy")
	y := toy{
		sametick.Define[Ball](g, sametick.Interpolated), sametick.DefineEvent[Bell](g),
		sametick.DefineJournal(g, func(int) *int { return new(int) }, func(sum *int, d Dent) { *sum += d.Depth }),
	}
	g.OnStart(func(w *sametick.World) { y.balls.Spawn(w, Ball{}, sametick.Nobody) })
	g.OnTick(func(w *sametick.World) {
		if y.balls.First(w).Pos.X += 0.25; w.Tick() == 200 && instead != nil {
			instead(y, w)
		} else if w.Tick() == 200 {
			y.bells.Emit(w, Bell{1})
			y.dents.Add(w, Dent{1})
		}
	})
	return g
}

func TestTheFirstDifferenceIsNamed(t *testing.T) {
	r := replaytest.Verify(t, replaytest.Record(t, toyGame(nil), replaytest.For(4*time.Second)), toyGame(nil))
	for want, instead := range map[string]func(toy, *sametick.World){
		"ball 1, field Pos.Y, is 0 in the replay, and -1.5 when": func(y toy, w *sametick.World) { y.balls.First(w).Pos.Y = -1.5 },
		"ball 1 is there in the replay, and missing when":        func(y toy, w *sametick.World) { y.balls.Despawn(w, y.balls.First(w)) },
		"ball 2 is missing in the replay, and there when":        func(y toy, w *sametick.World) { y.balls.Spawn(w, Ball{}, 0) },
		"event bell is there in the replay, and missing when":    func(toy, *sametick.World) {},
		"event bell, field Pitch, is 1 in the replay, and 2":     func(y toy, w *sametick.World) { y.bells.Emit(w, Bell{2}) },
		"journal dent, field Depth, is 1 in the replay, and 3": func(y toy, w *sametick.World) {
			y.bells.Emit(w, Bell{1})
			y.dents.Add(w, Dent{3})
		},
	} {
		err := r.Verify(t.Context(), toyGame(instead))
		if d, ok := errors.AsType[*replay.DifferenceError](err); !ok || d.Tick != 200 || !strings.Contains(err.Error(), "tick 200 (3.317s in) differs: "+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhatCannotBeRunAgainSaysWhy(t *testing.T) {
	r := replaytest.Open(t, replaytest.Record(t, toyGame(nil), replaytest.For(4*time.Second)))
	larger, bare := toyGame(nil), sametick.NewGame("toy")
	sametick.DefineEvent[Dent](larger)
	rescaled, widened := sametick.NewGame("toy"), sametick.NewGame("toy")
	{
		type Ball struct {
			Pos geom.Vec2 `net:"range=100,step=0.5"`
		}
		sametick.Define[Ball](rescaled, sametick.Interpolated)
	}
	{
		type Ball struct {
			Hot bool
			Pos geom.Vec2 `net:"range=100,step=0.25"`
		}
		sametick.Define[Ball](widened, sametick.Interpolated)
	}
	for _, g := range []*sametick.Game{rescaled, widened} {
		sametick.DefineEvent[Bell](g)
		sametick.DefineJournal(g, func(int) *int { return nil }, func(*int, Dent) {})
	}
	for want, game := range map[string]*sametick.Game{
		"is of toy, not arena":                         arena.Game(),
		"can still be watched: event dent is new":      larger,
		"kind ball is gone":                            bare,
		"in kind ball, field Hot is new":               widened,
		"field Pos.X has another type, step or rate":   rescaled,
		"the game panicked after 0:03: the ball burst": toyGame(func(toy, *sametick.World) { panic("the ball burst") }),
	} {
		if err := r.Verify(t.Context(), game); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if cancel(); !errors.Is(r.Verify(ctx, toyGame(nil)), context.Canceled) {
		t.Error("it cannot be cancelled")
	}
}
