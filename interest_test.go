package sametick_test

import (
	"math"
	"strings"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
)

func TestAMistakeInWhoSeesWhatNamesItsCause(t *testing.T) {
	type Plain struct{}
	type kind = sametick.Kind[Plain]
	team := func(*sametick.World, sametick.Player) int { return 1 }
	radius := func(g *sametick.Game, k kind, r float64) { g.Configure(func(w *sametick.World) { k.SetRadius(w, r) }) }
	for _, c := range []struct {
		want    string
		policy  sametick.Policy
		declare func(*sametick.Game, kind)
	}{
		{"cannot take this Locate", sametick.Ballistic, func(_ *sametick.Game, k kind) { k.Locate(nil) }},
		{"cannot take this Locate or LookFrom", sametick.Owned, func(_ *sametick.Game, k kind) { k.Locate(nil); k.LookFrom(nil) }},
		{"cannot take this Priority", sametick.Owned, func(_ *sametick.Game, k kind) { k.Priority(nil); k.Priority(nil) }},
		{"Teams is called twice", sametick.Owned, func(g *sametick.Game, _ kind) { g.Teams(team); g.Teams(team) }},
		{"declare them with Teams", sametick.Owned, func(_ *sametick.Game, k kind) { k.VisibleToTeam(nil) }},
		{"drop its VisibleToTeam", sametick.InputDriven, func(g *sametick.Game, k kind) { g.Teams(team); k.VisibleToTeam(nil) }},
		{"give it no radius", sametick.InputDriven, func(g *sametick.Game, k kind) { k.LookFrom(nil); radius(g, k, 1) }},
		{"declare one with Locate", sametick.Owned, func(g *sametick.Game, k kind) { radius(g, k, 1) }},
		{"declare that with LookFrom", sametick.Owned, func(g *sametick.Game, k kind) { k.Locate(nil); radius(g, k, 1) }},
		{"a radius of -1", sametick.Owned, func(g *sametick.Game, k kind) { k.LookFrom(nil); radius(g, k, -1) }},
		{"a radius of NaN", sametick.Owned, func(g *sametick.Game, k kind) { k.LookFrom(nil); radius(g, k, math.NaN()) }},
		{"SetBudget cannot take -1", sametick.Owned, func(g *sametick.Game, _ kind) { g.Configure(func(w *sametick.World) { w.SetBudget(-1) }) }},
	} {
		g := sametick.NewGame("test")
		c.declare(g, sametick.Define[Plain](g, c.policy))
		if said := complaintOf(g); !strings.Contains(said, c.want) {
			t.Errorf("got %q, which lacks %q", said, c.want)
		}
	}
}

// complaintOf returns what is said of a game when it is checked, or else when a room is configured.
func complaintOf(g *sametick.Game) (said string) {
	if err := core.GameOf(g).Check(); err != nil {
		return err.Error()
	}
	defer func() { said, _ = recover().(string) }()
	core.NewWorld(core.GameOf(g), nil, 0)
	return ""
}
