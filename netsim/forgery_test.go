package netsim

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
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

func TestAWordForAnothersEntityIsRefusedAndCountedUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		tr.beam, tr.flight = sametick.Attacker, sametick.Victim
		if tr.ordered { // No player decides anything in such a room.
			tr.beam, tr.flight = sametick.Rewound, sametick.Present
		}
		p := tr.start(t)
		ball := p.Balls.Spawn(p.World(), Ball{Pos: geom.Vec2{X: 11}}, sametick.Nobody)
		ball.Fuse.Start(p.World(), time.Hour)
		p.Run(500 * ms)
		scene, before := p.players[0].world, *p.body(1)
		other, game := scene.Find(p.game.Kinds[0], core.ID(p.Bodies.ID(p.World(), p.body(1)))), p.game
		hit := core.Impact{Target: 1}
		for _, c := range []core.Claim{
			{Sort: core.Stated, Row: other.Kind.Schema.NewRow()},
			{Sort: core.Emitted, Index: 2, Row: game.Events[2].Schema.NewRow()},
			{Sort: core.Launched, Index: 1, Flight: scene.NextLaunch, Row: game.Kinds[1].Schema.NewRow()},
			{Sort: core.Fired, Impact: hit, Row: game.Weapons[0].Schema.NewRow(), View: core.View{From: 70, To: 71, At: 71 * core.ViewSteps}},
			{Sort: core.Suffered, Index: 1, Flight: core.ID(p.Balls.ID(p.World(), ball)), Impact: core.Impact{Point: ball.Pos.Vec3()}},
		} {
			c = scene.ClaimOf(other, c)
			c.Grant = 1
			if c.Sort == core.Launched { // The client would draw a launch that it claims.
				scene.Launch(scene.Expect(c.Flight, game.Kinds[1], 1), &core.Launch{Tick: c.Tick, Row: c.Row})
				scene.Tables[1][len(scene.Tables[1])-1].Absent = false
			}
			scene.Claims = append(scene.Claims, c)
		}
		p.Run(500 * ms)
		if n := p.server.Stats().Implausible; n != 5 || *p.body(1) != before || p.body(0).Wounds != 0 || len(p.Events(1)) != 0 {
			t.Errorf("%d of 5 were refused: %v; the body is %+v, and its player got %v", n, p.Refusals(), *p.body(1), p.Events(1))
		}
	})
}

// The victim was within reach 3 s ago, which the server still has the snapshots of.
func TestAClaimedShotCannotReachFurtherBackByAnyPartOfItsView(t *testing.T) {
	for name, view := range map[string]func(then, now int64) core.View{
		"the snapshots": func(then, now int64) core.View { return core.View{From: then, To: then, At: now * core.ViewSteps} },
		"all of it":     func(then, _ int64) core.View { return core.View{From: then, To: then, At: then * core.ViewSteps} },
		"the far past": func(then, _ int64) core.View {
			return core.View{From: then - 5000, To: then, At: (then - 5000) * core.ViewSteps}
		},
		"the far future": func(_, now int64) core.View {
			return core.View{From: now + 5000, To: now + 5000, At: (now + 5000) * core.ViewSteps}
		},
	} {
		prepare, do := cheat()
		g := startGlade(t, prepare, FirstTick(60_000))
		g.placeSecond(2)
		then := g.World().Tick() / 6
		g.Input(1, north)
		g.Run(3 * time.Second)
		do(func(w *sametick.World, _ *testgame.Archer) {
			scene := core.WorldOf(w)
			hit := core.Impact{Target: 2, Point: geom.Vec3{X: 1.5}}
			shot := core.Claim{Sort: core.Fired, Index: 1, Row: []int64{1}, Impact: hit, View: view(then, w.Tick()/6)}
			scene.Claims = append(scene.Claims, scene.ClaimOf(scene.Tables[0][0], shot))
		})
		if g.Run(time.Second); g.archer(1).Wounds != 0 || g.server.Stats().Malformed != 0 {
			t.Errorf("%s: the victim is %+v, with %+v", name, *g.archer(1), g.server.Stats())
		}
	}
}
