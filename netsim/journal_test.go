package netsim

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

func (g glade) scar(count int) {
	for i := range count {
		g.Scars.Add(g.World(), testgame.Scar{At: geom.Vec2{X: float64(i%997) + 0.123}})
	}
}

func (g glade) sameScars(viewer int) bool {
	return slices.Equal(*g.Scars.State(g.Client(viewer).World()), *g.Scars.State(g.World()))
}

func TestEveryMachineFoldsAJournalAlikeWheneverItJoined(t *testing.T) {
	g := startGlade(t, nil, Rough())
	g.scar(20)
	g.Scars.Restart(g.World(), 3)
	g.scar(300)
	late := g.Join()
	if state := *g.Scars.State(g.World()); !g.sameScars(late) || len(state) != 301 || state[0].Y != 3 || state[1].X != 0.12 {
		t.Errorf("a late player's first frame differs, or the state starts %v", state[:2])
	}
	g.scar(1)
	g.players[0].connect()
	g.Run(2 * time.Second)
	for i := range 3 {
		if !g.sameScars(i) || g.Scars.Edition(g.Client(i).World()) != 3 {
			t.Errorf("client %d differs", i)
		}
	}
}

func TestARecordTravelsOnceAndThenCostsNothing(t *testing.T) {
	cost := func(records int) int64 {
		g := startGlade(t, nil, Players(1))
		g.scar(records)
		g.Run(time.Second)
		before := g.Client(0).Stats().BytesDown
		g.Run(time.Second)
		return g.Client(0).Stats().BytesDown - before
	}
	if none, many := cost(0), cost(2000); many > none+4 {
		t.Errorf("a second costs %d bytes with no records and %d with many", none, many)
	}
}

func TestAFullJournalSaysSoAndStillReachesALatePlayer(t *testing.T) {
	g := startGlade(t, nil, Players(0))
	g.scar(core.MaxJournal/2 + 1)
	if g.err == nil || !strings.Contains(g.err.Error(), `journal "scar" is full at 200000 numbers`) {
		t.Fatalf("the fault was %v", g.err)
	}
	g.err = nil
	g.Run(time.Second)
	late := g.Join()
	if g.Run(5 * time.Second); !g.sameScars(late) || len(*g.Scars.State(g.World())) != 1+core.MaxJournal/2 {
		t.Error("the late player's journal differs")
	}
}

func TestAJournalThatDiffersHasNotConverged(t *testing.T) {
	g := startGlade(t, nil)
	core.WorldOf(g.Client(0).World()).Journals[0].Edition++
	if err := g.converge(); err == nil || !strings.Contains(err.Error(), "journal of scar") {
		t.Errorf("got %v", err)
	}
}
