package main

import (
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

func TestAnHonestDodgerIsNeverCorrectedEvenByABlackout(t *testing.T) {
	g := game()
	m := netsim.Start(t, g, netsim.Players(2), netsim.Rough())
	for turn := range 10 {
		m.Link(0).DropWhile(func() bool { return turn == 4 })
		m.Input(0, Input{Move: geom.Polar(1, float64(2*turn))})
		m.Run(700 * time.Millisecond)
	}
	if corrections := m.Client(0).Stats().Corrections; corrections > 0 || len(m.Refusals()) > 0 {
		t.Errorf("there were %d corrections, and the refusals %v", corrections, m.Refusals())
	}
	m.AssertConverged()
}

func TestARockHitsWhenThePlayerSeesItHit(t *testing.T) {
	g := game()
	dodgers, rocks := sametick.KindOf[Dodger](g), sametick.KindOf[Rock](g)
	m := netsim.Start(t, g, netsim.Players(1), netsim.Rough())
	rocks.DespawnAll(m.World())
	rocks.Spawn(m.World(), Rock{geom.Vec2{X: 9}, geom.Vec2{X: -6}}, sametick.Nobody)
	m.Run(time.Second)

	m.RunUntil(func() bool { return dodgers.First(m.Client(0).World()).Streak == 0 })
	seen, now := rocks.First(m.Client(0).World()).Pos.X, rocks.First(m.World()).Pos.X
	if seen < 1.1 || seen > 1.5 || now > 1 {
		t.Errorf("the hit came with the rock at %.2f on the screen and %.2f on the server", seen, now)
	}
	m.Run(time.Second)
	if corrections := m.Client(0).Stats().Corrections; corrections > 0 {
		t.Errorf("the server overruled the player %d times", corrections)
	}
}

func TestAClientThatRunsTooFastIsRefused(t *testing.T) {
	g := game()
	dodgers := sametick.KindOf[Dodger](g)
	// The player's machine alone runs this step, so it stands for a changed client.
	sametick.Drive(dodgers, func(w *sametick.World, d *Dodger, in Input) {
		d.Pos = d.Pos.Add(in.Move.Scale(speed * w.Dt())).Limit(yard)
	})
	m := netsim.Start(t, g, netsim.Players(1), netsim.Rough())
	m.Input(0, Input{Move: geom.Vec2{X: 1}})
	m.RunUntil(func() bool { return len(m.Refusals()) > 0 })
	if refusal, pos := m.Refusals()[0], dodgers.First(m.World()).Pos; !strings.Contains(refusal.Error(), "too fast") || pos.Len() > 1 {
		t.Errorf("the dodger is at %v after %q", pos, refusal)
	}
}
