package games_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/games/swarm"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/netsim"
)

// Each match goes on until it has had the event that depends most on what players bring, and then changes host.
func TestEveryGameRunsAgainAsItWasRecorded(t *testing.T) {
	for _, c := range []struct {
		game  func() *sametick.Game
		until string
		set   [2]string
	}{
		{arena.Game, "hit", [2]string{"tick", "120"}},
		{shipyard.Game, "shotEnded", [2]string{"garage", "5"}},
		{wizards.Game, "hurt", [2]string{"authority", "players"}},
		{wizards.Game, "hurt", [2]string{"authority", "server"}},
		{hoverjet.Game, "fired", [2]string{"sync", "inputs"}},
		{swarm.Game, "", [2]string{"mobs", "20"}},
	} {
		t.Run(c.game().Name()+" "+c.set[1], func(t *testing.T) {
			t.Parallel()
			data := replaytest.Record(t, c.game(), func(m *netsim.Match) {
				m.RunUntil(func() bool {
					events := m.Events(1)
					return c.until == "" || slices.ContainsFunc(events, func(e client.Event) bool { return e.Name == c.until })
				})
				m.Run(time.Second)
				m.CrashHost()
				m.Run(2 * time.Second)
			}, netsim.Bots(3), netsim.Rough(), netsim.Hosted(), netsim.FirstTick(1<<40), netsim.Set(c.set[0], c.set[1]))
			replaytest.Verify(t, data, c.game())
		})
	}
}

// A hand is less steady than a bot, so the players here move the mouse in every frame, by chance.
func TestAFullArenaTakesUnder500kBAMinute(t *testing.T) {
	const players, length, budget = 16, 9 * time.Second, 500_000
	restless := func(m *netsim.Match) {
		random, inputs, turns := rand.New(rand.NewPCG(1, 2)), [players]arena.Input{}, [players]float64{}
		for range length * 60 / time.Second {
			for i := range inputs {
				in := &inputs[i]
				turns[i] = 0.9*turns[i] + 0.02*random.NormFloat64()
				in.Yaw, in.Pitch = in.Yaw+turns[i], 0.95*in.Pitch+0.01*random.NormFloat64()
				if random.IntN(20) == 0 {
					in.Forward, in.Right = float64(random.IntN(3)-1), float64(random.IntN(3)-1)
					in.Fire, in.Jump = random.IntN(2) == 0, random.IntN(4) == 0
				}
				m.Input(i, *in)
			}
			m.Run(time.Second / 60)
		}
	}
	for who, data := range map[string][]byte{
		"bots":           replaytest.Record(t, arena.Game(), replaytest.For(length), netsim.Bots(players), netsim.Rough()),
		"restless hands": replaytest.Record(t, arena.Game(), restless, netsim.Players(players), netsim.Rough()),
	} {
		perMinute := float64(len(data)) / length.Minutes()
		if t.Logf("%s take %.0f bytes a minute", who, perMinute); perMinute >= budget {
			t.Errorf("that is over %d", budget)
		}
	}
}
