package netsim

import (
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
)

func TestAnEntityThatLeavesTheViewAndChangesReturnsCorrect(t *testing.T) {
	// The longer absence outlasts the client's memory of the entity.
	for _, away := range []time.Duration{time.Second, 8 * time.Second} {
		g := startGlade(t, nil, Rough())
		id := g.Archers.ID(g.Client(1).World(), g.seen(1, 0))
		g.Input(0, stance{Crouch: true})
		g.RunUntil(func() bool { return g.seen(1, 0) == nil })
		updates := g.Client(1).Stats().EntityUpdates
		g.Input(0, stance{Crouch: true, Move: geom.Vec2{X: -1}})
		g.Run(away)
		if g.seen(0, 0) == nil || g.seen(1, 0) != nil || g.Client(1).Stats().EntityUpdates != updates {
			t.Fatalf("away for %v, it is hidden from its own player, or not from the other", away)
		}
		g.Input(0, stance{})
		g.RunUntil(func() bool { return g.seen(1, 0) != nil })
		if a := g.seen(1, 0); a.Pos != g.archer(0).Pos || g.Archers.ID(g.Client(1).World(), a) != id {
			t.Errorf("after %v it came back at %v, not %v", away, a.Pos, g.archer(0).Pos)
		}
		g.AssertConverged()
	}
}

func TestAnEntityIsSentToEachPlayerWhoMaySeeIt(t *testing.T) {
	g := startGlade(t, nil, Players(3))
	g.placeSecond(3)
	g.Input(0, stance{Crouch: true, Shoot: true, Aim: 2})
	g.Run(time.Second)
	late := g.Join()
	g.Run(time.Second)
	for viewer, sees := range map[int]bool{0: true, 1: true, 2: false, late: false} {
		if twangs := g.twangs(viewer, false); g.seen(viewer, 0) != nil != sees || twangs > 0 != sees {
			t.Errorf("player %d sees %v and heard %d twangs", viewer, g.seen(viewer, 0), twangs)
		}
	}
	if r := g.Finish(); !r.Converged || r.EventsLost+r.EventsDoubled != 0 {
		t.Errorf("%+v", r)
	}
}

func TestFlickeringInAndOutOfViewOnABadLinkNeverShowsAWrongState(t *testing.T) {
	for seed := range uint64(5) {
		g := startGlade(t, nil, Seed(seed))
		g.Link(1).Set(Network{RTT: 300 * ms, Jitter: 140 * ms, Loss: 0.3})
		for step := range 150 {
			g.Input(0, stance{Move: north.Move, Crouch: step*step%7 < 2})
			g.Run(70 * ms)
			if a := g.seen(1, 0); a != nil && (a.Crouching || a.Pos.X != 0 || a.Pos.Y > g.archer(0).Pos.Y+1) {
				t.Fatalf("seed %d: it is drawn as %+v", seed, *a)
			}
		}
		if g.AssertConverged(); g.Client(1).Stats().Malformed != 0 {
			t.Errorf("seed %d: a state was coded against one that the client lacks", seed)
		}
	}
}
