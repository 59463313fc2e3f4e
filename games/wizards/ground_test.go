package wizards

import (
	"slices"
	"testing"
)

func TestEveryMapHasFirmSpawnsAndRootedCoverWithinItsBounds(t *testing.T) {
	for edition, l := range layouts {
		g := newGround(edition)
		for _, spawn := range l.spawns {
			if feet, ok := g.foothold(spawn); !ok || g.covers(chest(feet), 0) {
				t.Errorf("%s: the spawn at %v is not firm, open ground", l.Name, spawn)
			}
		}
		if standing := g.standing(); len(standing) != len(l.bushes)+len(l.vines) {
			t.Errorf("%s: only %v have roots", l.Name, standing)
		}
		for _, cover := range g.standing() {
			if floor, _ := g.probe(cover.Pos, down, -abyss); g.Contains(cover.Pos) || !g.covers(chest(floor), 0) {
				t.Errorf("%s: the cover at %v hides nobody who stands there", l.Name, cover.Pos)
			}
		}
		for _, c := range g.corners() {
			low, high := c.Pos.Sub(l.Min), l.Max.Sub(c.Pos)
			if min(low.X, low.Y, high.X, high.Y) < cellSize || c.Pos.Y < abyss {
				t.Fatalf("%s: the ground at %v is cut off by the map's bounds", l.Name, c.Pos)
			}
		}
	}
}

func TestViewsAreShownACratersCornersAsScorchedAndAPocketAsAHole(t *testing.T) {
	g := newGround(slices.Index(layoutNames(), "glade"))
	pocket := crater{Pos: at(7, -2.2), Spell: fireball}
	g.carve(pocket)
	holes := 0
	for _, c := range g.corners() {
		onRim := c.Pos.Dist(pocket.Pos) < pocket.circle().Radius+cellSize/2
		if c.Scorched != onRim || c.Hole != onRim {
			t.Fatalf("the corner %+v is on the pocket's rim: %v", c, onRim)
		}
		if c.Hole {
			holes++
		}
	}
	if holes == 0 {
		t.Error("the pocket was not shown")
	}
}

// Every machine does this as a round begins.
func BenchmarkNewGround(b *testing.B) {
	for edition, l := range layouts {
		b.Run(l.Name, func(b *testing.B) {
			for b.Loop() {
				newGround(edition)
			}
		})
	}
}
