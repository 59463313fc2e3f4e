package netsim

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

var shoot, poke = stance{Shoot: true}, stance{Poke: true}

// landings returns where a viewer saw each arrow end.
func (g glade) landings(viewer int) (xs []float64) {
	for _, e := range g.Events(viewer) {
		if arrow, ok := e.Value.(testgame.Arrow); ok {
			xs = append(xs, arrow.Pos.X)
		}
	}
	return xs
}

func TestAHitLandsOnceForEveryoneWhereTheVictimSawIt(t *testing.T) {
	g := startGlade(t, nil, Players(3), Rough())
	g.tap(0, shoot)
	g.Run(2 * time.Second)
	const edge = 10 - testgame.Radius
	for i := range 3 {
		if a, xs := g.archer(i), g.landings(i); a.Wounds != i%2 || a.Frights != 1-i%2 || !slices.Equal(xs, []float64{edge}) {
			t.Errorf("archer %d is %+v, and its player saw landings at %v", i, *a, xs)
		}
	}
	if scars := *g.Scars.State(g.World()); len(scars) != 2 || scars[1].X != edge {
		t.Errorf("the scars are %v", scars)
	}
}

func TestPlayersNameTheirLaunchesWithoutAskingAndNeverAlike(t *testing.T) {
	g := startGlade(t, configured(func(g *testgame.Glade, w *sametick.World) { g.Flight.SetLag(w, 0) }), withRTT(300*ms))
	named := map[sametick.ID]bool{}
	for range 2 {
		g.Input(0, stance{Shoot: true, Aim: 1})
		g.tap(1, shoot)
		g.Input(0, stance{})
		var ids []sametick.ID
		for i := range 2 {
			scene := g.Client(i).World()
			ids = append(ids, g.Arrows.ID(scene, g.Arrows.First(scene)))
		}
		if g.Arrows.Count(g.World()) != 0 {
			t.Fatal("the server has heard already")
		}
		g.Run(400 * ms)
		for _, id := range ids {
			if named[id] || g.Arrows.Get(g.World(), id) == nil || g.Arrows.Count(g.Client(0).World()) != 2 {
				t.Fatalf("of the ids %v, %d is used twice or is unknown to the server", ids, id)
			}
			named[id] = true
		}
		g.players[0].connect()
		g.Run(3 * time.Second)
	}
}

func TestACloseShotLandsOnItsVictimAndNotOnTheWallBehind(t *testing.T) {
	g := startGlade(t, func(g *testgame.Glade) { g.Fence = 2.5 }, withRTT(200*ms))
	g.placeSecond(1.5)
	g.tap(0, shoot)
	g.Run(time.Second)
	if a, xs := g.archer(1), g.landings(0); a.Wounds != 1 || a.Frights != 0 || !slices.Equal(xs, []float64{1.5 - testgame.Radius}) {
		t.Errorf("the victim is %+v, and the shooter saw landings at %v", *a, xs)
	}
}

func TestAShootersProjectileWaitsAtACloseTargetAndGoesOnIfThatMissed(t *testing.T) {
	g := startGlade(t, nil, withRTT(200*ms))
	g.placeSecond(1.5)
	g.Link(1).DropWhile(func() bool { return true })
	g.tap(0, shoot)
	drawn := func() float64 { return g.Arrows.First(g.Client(0).World()).Pos.X }
	if g.Run(350 * ms); math.Abs(drawn()-(1.5-testgame.Radius)) > 0.01 {
		t.Errorf("before a verdict can be back it is at %v", drawn())
	}
	if g.Run(400 * ms); drawn() < 5 {
		t.Errorf("with no verdict it is still at %v", drawn())
	}
}

func TestAShotAtAWallWaitsForNobodyWhoIsFarAway(t *testing.T) {
	g := startGlade(t, func(g *testgame.Glade) { g.Fence = 1 }, withRTT(200*ms))
	g.tap(0, shoot)
	g.RunUntil(func() bool { return g.Arrows.Count(g.World()) == 1 })
	if g.Run(70 * ms); g.Arrows.Count(g.World()) != 0 {
		t.Error("the arrow has not landed")
	}
}

func TestAWallShieldsWhoeverIsBehindItEvenFromALateProjectile(t *testing.T) {
	g := startGlade(t, func(g *testgame.Glade) { g.Fence = 0.9 }, withRTT(200*ms))
	g.placeSecond(1.5)
	g.tap(0, shoot)
	g.Run(2 * time.Second)
	if a, xs := g.archer(1), g.landings(1); a.Wounds != 0 || a.Frights != 1 || !slices.Equal(xs, []float64{0.9}) {
		t.Errorf("the archer is %+v, and its player saw landings at %v", *a, xs)
	}
}

func TestAVerdictThatComesTooLateStillWoundsOnce(t *testing.T) {
	g := startGlade(t, func(g *testgame.Glade) { g.Fence = 2.5 }, withRTT(100*ms))
	g.placeSecond(1.5)
	g.Link(1).DropWhile(func() bool { return true })
	g.tap(0, shoot)
	g.Run(700 * ms)
	g.Link(1).DropWhile(nil)
	g.Run(2 * time.Second)
	if a := g.archer(1); a.Wounds != 1 || a.Frights != 0 || len(g.landings(1)) != 1 || len(*g.Scars.State(g.World())) != 2 {
		t.Errorf("the victim is %+v, and its player saw landings at %v", *a, g.landings(1))
	}
}

func TestAProjectileThatMeetsNothingLandsWhereItExpires(t *testing.T) {
	g := startGlade(t, nil, withRTT(100*ms))
	g.tap(0, stance{Shoot: true, Aim: math.Pi})
	g.Run(2 * time.Second)
	if xs := g.landings(1); !slices.Equal(xs, []float64{-testgame.ArrowSpeed}) || len(core.WorldOf(g.Client(1).World()).Tables[1]) != 0 {
		t.Errorf("it landed at %v, or is still kept", xs)
	}
}

func TestARefusedLaunchIsTakenBackWithItsEffect(t *testing.T) {
	prepare, do := cheat()
	g := startGlade(t, prepare, withRTT(100*ms))
	g.tap(0, shoot)
	do(func(w *sametick.World, a *testgame.Archer) { g.Loose(w, a, geom.Vec2{X: 1}) })
	g.Run(300 * ms)
	if g.assertRefused(t, "too soon"); g.Arrows.Count(g.Client(0).World()) != 1 {
		t.Errorf("the cheat sees %d arrows", g.Arrows.Count(g.Client(0).World()))
	}
	g.Run(2 * time.Second)
	if g.archer(1).Wounds != 1 || g.twangs(0, true) != 1 || g.twangs(1, false) != 1 {
		t.Errorf("the victim is %+v, and the cheat's view got %v", *g.archer(1), g.Events(0))
	}
	g.AssertConverged()
}

func TestALateLaunchIsCheckedAgainstTheStateOfItsOwnTick(t *testing.T) {
	g := startGlade(t, nil, withRTT(100*ms))
	g.Input(0, north)
	g.Run(200 * ms)
	g.Link(0).DropWhile(func() bool { return true })
	g.Input(0, stance{Move: north.Move, Shoot: true})
	g.Run(100 * ms)
	g.Link(0).DropWhile(nil)
	if g.Run(2 * time.Second); len(g.Refusals()) != 0 || len(g.landings(1)) == 0 {
		t.Errorf("the refusals are %v", g.Refusals())
	}
}

func TestAVictimCannotStopAProjectileFromAfar(t *testing.T) {
	prepare, do := cheat()
	g := startGlade(t, prepare)
	g.tap(1, shoot)
	g.Run(200 * ms)
	do(func(w *sametick.World, _ *testgame.Archer) {
		scene, arrow := core.WorldOf(w), g.Arrows.First(w)
		forged := core.Claim{Sort: core.Suffered, Flight: core.ID(g.Arrows.ID(w, arrow)), Impact: core.Impact{Point: arrow.Pos.Vec3()}}
		scene.Claims = append(scene.Claims, scene.ClaimOf(scene.Tables[0][0], forged))
	})
	g.Run(200 * ms)
	if g.assertRefused(t, "could not be hit where it says"); g.Arrows.Count(g.World()) != 1 {
		t.Error("the arrow was stopped")
	}
}

// The victim runs past, and the attacker pokes when it is seen to be in front. By then the server has it well beyond.
func TestTheAttackerDecidesAgainstWhatItSees(t *testing.T) {
	for _, c := range []struct {
		policy sametick.Policy
		rule   sametick.HitRule
		wounds int
	}{{sametick.Owned, sametick.Attacker, 1}, {sametick.Predicted, sametick.Attacker, 1}, {sametick.Predicted, sametick.Present, 0}} {
		g := startGlade(t, configured(func(g *testgame.Glade, w *sametick.World) {
			g.Archers.SetPolicy(w, c.policy)
			g.Stick.SetRule(w, c.rule)
		}), withRTT(300*ms))
		g.archer(1).Pos = geom.Vec2{X: 2, Y: -8}
		g.Run(time.Second)
		g.Input(1, north)
		g.RunUntil(func() bool { return g.seen(0, 1).Pos.Y > -0.2 })
		g.tap(0, poke)
		g.Run(time.Second)
		if r := g.Finish(); g.archer(1).Wounds != c.wounds || r.Shots != 1 || r.HitAgreement != float64(c.wounds) || r.ShotsUnforeseen != 0 {
			t.Errorf("%+v: %d wounds: %+v", c, g.archer(1).Wounds, r)
		}
	}
}

func TestAnAttackersLiesAreRefused(t *testing.T) {
	for why, ray := range map[string]geom.Ray{
		"too far":                           {Dir: geom.Vec3{X: 1}, Length: 50},
		"target was not where the shot hit": {Dir: geom.Vec3{X: -1}, Length: 3},
	} {
		prepare, do := cheat()
		g := startGlade(t, prepare)
		do(func(w *sametick.World, _ *testgame.Archer) {
			if ray.Dir.X < 0 { // The cheat moves its own copy of the victim into reach.
				g.Archers.Of(w, 2).Pos.X = -2
			}
			g.Stick.Fire(w, ray, testgame.Poke{Force: 1})
		})
		g.Run(time.Second)
		if g.assertRefused(t, why); g.archer(1).Wounds != 0 {
			t.Errorf("%s: the poke landed", why)
		}
	}
}

func TestAHitOnAnEarlierLifeDoesNothing(t *testing.T) {
	for _, after := range []time.Duration{0, 180 * ms} { // before the server hears of it, and before the victim's word is back
		g := startGlade(t, nil, withRTT(200*ms))
		g.placeSecond(2)
		g.tap(0, poke)
		g.players[1].hidden = g.now + 400*ms // so that it hears of the hit and the new life in one frame
		g.Run(after)
		g.placeSecond(2)
		if g.Run(time.Second); g.archer(1).Wounds != 0 || len(g.Refusals()) != 0 {
			t.Errorf("%v later, the new life is %+v, with the refusals %v", after, *g.archer(1), g.Refusals())
		}
	}
}
