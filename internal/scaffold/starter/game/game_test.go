package game

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// These tests run a real server and real clients on virtual time. Rough is a round trip of 150 ms, with jitter and 5% loss.

func TestBotsWinRoundsOnABadNetwork(t *testing.T) {
	m := netsim.Start(t, New(), netsim.Bots(4), netsim.Rough(), netsim.Set("goal", "5"))
	m.Run(time.Minute)
	report := m.Finish()
	if report.Events["won"] == 0 || report.EventsLost > 0 || !report.Converged {
		t.Errorf("want a winner whom everyone hears of, and the same world on every screen: %+v", report)
	}
}

func TestARunnerMovesBeforeTheServerHasHeard(t *testing.T) {
	g := New()
	runners := sametick.KindOf[Runner](g)
	m := netsim.Start(t, g, netsim.Players(1), netsim.Rough())
	runners.First(m.World()).Pos = geom.Vec2{}
	m.Run(time.Second)

	m.Input(0, Input{Move: geom.Vec2{X: 1}})
	m.Run(50 * time.Millisecond)
	onScreen, onServer := runners.First(m.Client(0).World()), runners.First(m.World())
	if onScreen.Pos.X <= 0 || onServer.Pos.X != 0 {
		t.Errorf("the runner is at %v on its screen and at %v on the server", onScreen.Pos, onServer.Pos)
	}
	m.AssertConverged()
}
