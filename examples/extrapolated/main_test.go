package main

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

func TestEveryoneSeesAMovingPuckWhereItIsNow(t *testing.T) {
	g := game()
	pucks := sametick.KindOf[Puck](g)
	m := netsim.Start(t, g, netsim.Players(2), netsim.Rough())
	ada := m.Client(0).Player()
	m.Input(0, Input{Push: pucks.Of(m.World(), ada).Pos.Unit().Scale(-1)})
	m.Run(1500 * time.Millisecond)

	// The newest snapshot is at least 55 ms old, in which time the puck goes over half a unit.
	now := pucks.Of(m.World(), ada)
	for i := range 2 {
		if seen := pucks.Of(m.Client(i).World(), ada); now.Vel.Len() < 9.5 || seen.Pos.Dist(now.Pos) > 0.3 {
			t.Errorf("player %d sees the puck at %v, and it is %+v", i, seen.Pos, *now)
		}
	}
	m.AssertConverged()
}

func TestAPuckScoresInTheMiddleUntilItIsKnockedOut(t *testing.T) {
	g := game()
	pucks := sametick.KindOf[Puck](g)
	m := netsim.Start(t, g, netsim.Players(2), netsim.Rough())
	puck := func(i int) *Puck { return pucks.Of(m.World(), m.Client(i).Player()) }
	puck(0).Pos = geom.Vec2{}
	m.RunUntil(func() bool { return puck(0).Score == 2 })

	m.Input(1, Input{Push: puck(1).Pos.Unit().Scale(-1)})
	m.RunUntil(func() bool { return puck(0).Pos.Len() > middle })
	score := puck(0).Score
	m.Run(time.Second)
	if puck(0).Score != score {
		t.Errorf("the score went from %d to %d outside the middle", score, puck(0).Score)
	}
}
