package main

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestAShellLeavesAtOnceAndFliesTrueWithNoMorePackets(t *testing.T) {
	g := game()
	cannons, shells := sametick.KindOf[Cannon](g), sametick.KindOf[Shell](g)
	m := netsim.Start(t, g, netsim.Players(2), netsim.Rough())
	cannons.Of(m.World(), m.Client(0).Player()).Pos.X = 15 // clear of the balloon
	m.Run(time.Second)

	m.Input(0, Input{Fire: true})
	m.RunUntil(func() bool { return shells.Count(m.Client(0).World()) == 1 })
	m.Input(0, Input{})
	if shells.Count(m.World()) != 0 {
		t.Error("the server had the shell before its shooter saw it")
	}

	m.RunUntil(func() bool { return shells.Count(m.Client(1).World()) == 1 })
	m.Link(1).DropWhile(func() bool { return true })
	m.Run(2 * time.Second)
	seen, now := shells.First(m.Client(1).World()), shells.First(m.World())
	if now.Vel.Y > 0 || seen.Pos.Dist(now.Pos) > 0.2 {
		t.Errorf("after the top of its flight, the shell is %+v and is seen at %v", *now, seen.Pos)
	}
}

func TestBurstingTheBalloonIsOnePoint(t *testing.T) {
	g := game()
	cannons, shells := sametick.KindOf[Cannon](g), sametick.KindOf[Shell](g)
	m := netsim.Start(t, g, netsim.Players(1), netsim.Rough())
	cannons.First(m.World()).Pos.X = 0 // under the balloon
	m.Input(0, Input{Fire: true})
	m.RunUntil(func() bool { return shells.Count(m.World()) == 1 })
	m.Input(0, Input{})
	m.RunUntil(func() bool { return shells.Count(m.World()) == 0 })

	m.AssertConverged()
	if score := cannons.First(m.Client(0).World()).Score; score != 1 {
		t.Errorf("the score is %d", score)
	}
}
