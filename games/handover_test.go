package games_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
)

func TestAMatchGoesOnWhenItsHostVanishes(t *testing.T) {
	forEachGame(t, func(t *testing.T, game subject) {
		r := must(netsim.Simulate(game.rules(), 40*time.Second, nil, netsim.Bots(4), netsim.Rough(), netsim.HostLeaves(30*time.Second)))
		faults := r.EventsDoubled + r.EventsLost + r.Disconnects + r.ClaimsRefused + int(r.Desyncs)
		if !r.Converged || r.HandoverMs < 1000 || r.HandoverMs >= 3000 || r.TakenBackMs > 1000 || faults != 0 {
			t.Errorf("%+v", r)
		}
	})
}

// With this seed, a bolt that a wizard saw hit it flies on for the host, which vanishes just before saying where it ended.
func TestAProjectilesEndThatTheOldHostNeverConfirmedIsShownOnce(t *testing.T) {
	r := must(netsim.Simulate(wizards.Game(), 36*time.Second, nil, netsim.Bots(4), netsim.Rough(), netsim.HostLeaves(30*time.Second), netsim.Seed(18)))
	if r.EventsDoubled+r.EventsLost != 0 {
		t.Errorf("%+v", r)
	}
}

func TestAMatchPassesFromHostToHostDownToItsLastPlayer(t *testing.T) {
	forEachGame(t, func(t *testing.T, game subject) {
		options := []netsim.Option{netsim.Bots(4), netsim.Rough(), netsim.Hosted()}
		for name, value := range game.settings {
			options = append(options, netsim.Set(name, value))
		}
		m := netsim.Start(t, game.rules(), options...)
		for range 3 {
			m.Run(5 * time.Second)
			m.CrashHost()
		}
		if r := m.Finish(); !r.Converged || r.HandoverMs >= 3000 || r.TakenBackMs > 1000 || r.EventsDoubled+r.EventsLost != 0 {
			t.Errorf("%+v", r)
		}
	})
}

// The copy is of a game that was declared afresh, so nothing reaches it that the rules kept outside the world.
func TestARestoredWorldRunsOnLikeOneThatNeverStopped(t *testing.T) {
	forEachGame(t, func(t *testing.T, game subject) {
		original := openFight(game).World()
		worlds := []*core.World{core.WorldOf(original), core.WorldOf(must(testgame.Restore(game.rules(), testgame.Checkpoint(original))))}
		start := worlds[0].Hash()
		for _, w := range worlds {
			w.Past = nil // What was sent to players is the connections', and not the world's.
			random, row := rand.New(rand.NewPCG(3, 4)), w.Game.Input.NewRow()
			controls := map[core.Player]*core.Control{}
			for tick := range 600 {
				for _, p := range w.Players {
					if tick%20 == 0 {
						anyRow(random, w.Game.Input, row)
						controls[p] = &core.Control{Input: w.Game.Input.NewFrom(row)}
					}
				}
				w.Step(func(p core.Player) *core.Control { return controls[p] })
			}
		}
		if a, b := worlds[0].Hash(), worlds[1].Hash(); a != b || a == start {
			t.Errorf("from %x, the original came to %x and the copy to %x", start, a, b)
		}
	})
}

// A game may panic on values that its rules never make. A hosting.Member catches that, but it could not catch a hang.
func TestADamagedCheckpointIsRefusedOrRunsWithoutHanging(t *testing.T) {
	forEachGame(t, func(t *testing.T, game subject) {
		rules, honest := game.rules(), openFight(game).Checkpoint()
		var refused, ran int
		for seed := range 3 * *trials {
			t.Log("seed", seed)
			random, damaged := rand.New(rand.NewPCG(seed, 1)), slices.Clone(honest)
			for range 1 + random.IntN(4) {
				copy(damaged[random.IntN(len(damaged)):], [][]byte{{byte(random.Uint32())}, {0xf0, 0x7f}, {0xff, 0xff}, {0x50, 0x43}}[random.IntN(4)])
			}
			if s, err := server.Resume(0, server.Config{Game: rules}, damaged); err != nil {
				refused++
			} else if runsOn(s) {
				ran++
			}
		}
		if refused == 0 || ran == 0 {
			t.Errorf("%d were refused and %d ran, so the damage proved little", refused, ran)
		}
	})
}

func runsOn(s *server.Server) (ok bool) {
	defer func() { ok = recover() == nil }()
	for now := frame; now < time.Second/4; now += frame {
		s.Advance(now)
	}
	return true
}
