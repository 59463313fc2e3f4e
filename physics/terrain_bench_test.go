package physics_test

import (
	"fmt"
	"testing"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// archipelago returns seven islands on a map of 80 by 45 m.
func archipelago() *physics.Terrain {
	islands := []physics.Wall{
		{A: xy(-14, -10), B: xy(14, -10), Radius: 8}, {A: xy(-34, -4), B: xy(-27, -4), Radius: 5}, {A: xy(27, -4), B: xy(34, -4), Radius: 5},
		{A: xy(-8, 6), B: xy(8, 6), Radius: 4}, {A: xy(-32, 11), B: xy(-18, 11), Radius: 4}, {A: xy(18, 11), B: xy(32, 11), Radius: 4},
		{A: xy(-7, 17), B: xy(7, 17), Radius: 3},
	}
	return physics.NewTerrain(xy(-40, -22.5), xy(40, 22.5), cell, func(p geom.Vec2) float64 {
		distance := inf
		for _, i := range islands {
			distance = min(distance, p.Sub(xy(min(max(p.X, i.A.X), i.B.X), i.A.Y)).Len()-i.Radius)
		}
		return distance
	})
}

// bombard carves some craters that each remove something, and returns them.
func bombard(d dice, ground *physics.Terrain, count int) (craters []geom.Circle) {
	for len(craters) < count {
		if c := (geom.Circle{Pos: d.point(xy(-40, -22.5), xy(40, 22.5)), Radius: d.between(1, 2.5)}); ground.Carve(c) {
			craters = append(craters, c)
		}
	}
	return craters
}

// BenchmarkCrater times the next few craters at several points of a match.
func BenchmarkCrater(b *testing.B) {
	const batch = 20
	for _, work := range []string{"Carve", "Carve+Polygons"} {
		for _, earlier := range []int{0, 50, 100, 200, 400} {
			b.Run(fmt.Sprintf("%s/after=%d", work, earlier), func(b *testing.B) {
				worn, d := archipelago(), roll(1)
				whole := worn.Area()
				bombard(d, worn, earlier)
				next := bombard(d, worn.Clone(), batch)
				var ground *physics.Terrain
				for i := 0; b.Loop(); i++ {
					if i%batch == 0 {
						b.StopTimer()
						ground = worn.Clone()
						ground.Polygons()
						b.StartTimer()
					}
					if ground.Carve(next[i%batch]); work != "Carve" {
						ground.Polygons()
					}
				}
				b.ReportMetric(100*worn.Area()/whole, "%ground")
			})
		}
	}
}

func BenchmarkTerrainClip(b *testing.B) {
	ground, d := archipelago(), roll(1)
	bombard(d, ground, 200)
	for b.Loop() {
		ground.Clip(shot(d.point(xy(-40, -22.5), xy(40, 22.5)), d.way(), 30))
	}
}

func BenchmarkPlatformerStep(b *testing.B) {
	ground := battlefield(roll(1), 20)
	start := drop(ground, 0, 8).Runner
	r := start
	for i := 0; b.Loop(); i++ {
		if i%240 == 0 {
			r = start
		}
		r = hero.Move(ground, nil, r, physics.Intent{Move: float64(i/60%2*2 - 1), Jump: i%80 > 60}, tick)
	}
}
