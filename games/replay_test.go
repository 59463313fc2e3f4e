package games_test

import (
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/internal/swarm"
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
