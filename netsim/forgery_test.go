package netsim

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

// forge has the first player's machine make a claim that its engine never would. The claim starts as its archer's state.
func forge(t *testing.T, alter func(c *core.Claim)) glade {
	t.Helper()
	prepare, do := cheat()
	g := startGlade(t, prepare)
	g.Run(2 * time.Second)
	do(func(w *sametick.World, _ *testgame.Archer) {
		scene := core.WorldOf(w)
		own := scene.Tables[0][0]
		c := scene.ClaimOf(own, core.Claim{Sort: core.Stated, Row: own.Kind.Schema.NewRow()})
		alter(&c)
		scene.Claims = append(scene.Claims, c)
	})
	g.Run(time.Second)
	return g
}

func TestAForgedClaimIsRefusedWithItsReason(t *testing.T) {
	for why, alter := range map[string]func(c *core.Claim){
		"the player does not run it": func(c *core.Claim) { c.ID++ },
		"it is over 1.5s old":        func(c *core.Claim) { c.Sort, c.Index, c.Row, c.Tick = core.Emitted, 1, c.Row[:1], c.Tick-100 },
		"its life cannot go":         func(c *core.Claim) { c.Life, c.Tick = 1<<50, c.Tick+1 },
	} {
		g := forge(t, alter)
		if g.assertRefused(t, why); g.archer(1).Pos.X != 10 || g.twangs(1, false) != 0 {
			t.Errorf("%s: it had an effect", why)
		}
		g.AssertConverged()
	}
}

func TestAClaimFromFarAheadIsCountedAndHoldsNothingUp(t *testing.T) {
	g := forge(t, func(c *core.Claim) { c.Tick += 30_000 })
	g.tap(0, shoot)
	if g.Run(time.Second); g.server.Stats().Refused != 1 || g.archer(1).Wounds != 1 {
		t.Errorf("%+v, and the victim of a later shot is %+v", g.server.Stats(), *g.archer(1))
	}
}

func TestALaunchCannotTakeAnIdThatWasUsed(t *testing.T) {
	prepare, do := cheat()
	g := startGlade(t, prepare)
	g.tap(0, stance{Shoot: true, Aim: 2})
	g.Run(300 * ms)
	do(func(w *sametick.World, a *testgame.Archer) {
		core.WorldOf(w).NextLaunch--
		g.Loose(w, a, a.Vel)
	})
	if g.Run(100 * ms); g.server.Stats().Refused != 1 || g.server.Stats().Disconnects != 1 || g.Arrows.Count(g.World()) != 1 {
		t.Errorf("%+v, with %d arrows", g.server.Stats(), g.Arrows.Count(g.World()))
	}
}
