package physics_test

import (
	"math"
	"testing"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

var basin = land(func(p geom.Vec2) float64 { return min(p.Y-4, 14-math.Abs(p.X)) })

// battlefield returns a basin with walls, whose floor has been shelled from above.
func battlefield(d dice, craters int) *physics.Terrain {
	ground := basin.Clone()
	for range craters {
		ray := ground.Clip(shot(xy(d.between(-10, 10), 12), xy(d.between(-0.3, 0.3), -1).Unit(), 22))
		ground.Carve(geom.Circle{Pos: ray.At(ray.Length).XY().Add(d.way()), Radius: d.between(1, 2.5)})
	}
	return ground
}

func middle(pos geom.Vec2) geom.Vec2 { return pos.Add(xy(0, hero.Height/2)) }

// assertFits feels round a runner for anything that is more than 6 mm into it.
func (r *runner) assertFits(t *testing.T) {
	t.Helper()
	capsule := hero.Capsule(r.Pos)
	for _, from := range []geom.Vec3{capsule.A, capsule.B} {
		for i := range 8 {
			feeler := shot(from.XY(), xy(0, 1).Rotate(float64(i)*math.Pi/4), hero.Radius-0.006)
			ray := r.ground.Clip(feeler)
			for _, wall := range r.walls {
				ray = wall.Clip(ray)
			}
			if ray != feeler {
				t.Fatalf("the runner %+v overlaps something at %v", r.Runner, ray.At(ray.Length))
			}
		}
	}
}

func TestShallowCratersAreCrossedWithoutSlowingOrLeavingTheGround(t *testing.T) {
	eachSeed(t, 60, func(seed int) {
		ground, d := plain.Clone(), roll(seed)
		radius, side := d.between(1, 2.5), float64(seed%2*2-1)
		ground.Carve(crater(d.between(0, cell), radius*d.between(0.65, 1), radius))
		r := drop(ground, -4*side, 0)
		ticks := r.until(t, physics.Intent{Move: side}, func() bool { return r.Pos.X*side > 4 })
		if ticks > 68 || r.aloft > 0 {
			t.Fatalf("8 m take %d ticks, with %d in the air", ticks, r.aloft)
		}
	})
}

func TestARunUpAndOneJumpLeaveADeepCrater(t *testing.T) {
	eachSeed(t, 60, func(seed int) {
		ground, d := plain.Clone(), roll(seed)
		radius, side := d.between(1, 2.5), float64(seed%2*2-1)
		ground.Carve(crater(d.between(0, cell), radius*d.between(0, 0.3), radius))
		r := drop(ground, 0, 0)
		r.hold(physics.Intent{Move: side}, 4+d.IntN(8))
		if r.hold(physics.Intent{Move: side, Jump: true}, 60); !r.Grounded || r.Pos.X*side < radius+2 {
			t.Fatalf("a second after jumping the runner is %+v", r.Runner)
		}
	})
}

func TestAWallStopsARunnerAndCanBeStoodOn(t *testing.T) {
	r := drop(plain, 0, 0, physics.Wall{A: xy(3, 0), B: xy(3, 2), Radius: 0.15})
	r.hold(rightward, 60)
	near(t, "where it stops", r.Pos.X, 3-0.15-hero.Radius, 0.004)
	r.assertStill(t, rightward)

	r = drop(plain, 3, 4, r.walls...)
	near(t, "where it stands", r.Pos.Y, 2.15, 0.002)
	r.assertStill(t, idle)
}

func TestARunnerFallsWhenItsGroundIsBlownAway(t *testing.T) {
	r := drop(plain.Clone(), 0, 0)
	r.ground.Carve(crater(0, 0, 2))
	r.hold(idle, 30)
	near(t, "where it stands", r.Pos.Y, -2, 0.02)
}

func TestNoPushCarriesARunnerThroughTheThinnestWall(t *testing.T) {
	air := land(func(geom.Vec2) float64 { return inf })
	for _, along := range []geom.Vec2{xy(0, 1), xy(1, 0), xy(1, 1), xy(1, -1)} {
		ground := thinnest(along)
		eachSeed(t, 60, func(seed int) {
			d := roll(seed)
			through := along.Perp().Unit().Scale(float64(d.IntN(2)*2 - 1))
			r := &runner{ground: ground}
			if seed%2 == 0 {
				r.ground, r.walls = air, []physics.Wall{{A: along.Scale(-16), B: along.Scale(16)}}
			}
			r.Pos = through.Scale(-d.between(1, 2)).Sub(middle(xy(0, 0)))
			r.Push(through.Rotate(d.between(-1, 1)).Scale([]float64{40, 200, 1e9}[seed%3]))
			for i := 0; i < 10 && r.Pos.Len() < 3; i++ {
				if r.hold(idle, 1); middle(r.Pos).Dot(through) > 0.01-hero.Radius {
					t.Fatalf("the runner is %+v, by a wall along %v", r.Runner, along)
				}
			}
		})
	}
}

func TestARunnerThatOverlapsSomethingComesOutWithoutBeingThrown(t *testing.T) {
	eachSeed(t, 100, func(seed int) {
		d := roll(seed)
		r := &runner{Runner: physics.Runner{Pos: xy(0, -d.between(0, 7))}, ground: plain}
		if seed%2 == 0 {
			centre, half := d.point(xy(-0.4, 0), xy(0.4, 1.6)), d.way().Scale(1.5)
			r.Pos, r.walls = xy(0, 0), []physics.Wall{{A: centre.Sub(half), B: centre.Add(half), Radius: 0.15}}
		}
		r.hold(idle, 1+int(-r.Pos.Y/hero.Radius))
		if r.assertFits(t); r.Vel.Y > 0 || math.Abs(r.Vel.X) > 1 {
			t.Fatalf("the runner is thrown: %+v", r.Runner)
		}
	})
}

func TestAWallCannotSqueezeARunnerThroughTheGround(t *testing.T) {
	r := drop(thinnest(xy(1, 0)), 0, 1)
	before := r.Pos
	r.walls = []physics.Wall{{A: xy(-9, 3), B: xy(9, 3), Radius: 2}}
	r.hold(rightward, 3)
	if r.Pos != before {
		t.Errorf("the runner goes from %v to %v", before, r.Pos)
	}
}

func TestRoomLooksOnlySoFar(t *testing.T) {
	reach := physics.MaxFitRadii * hero.Radius
	for depth, want := range map[float64]bool{-1: true, reach - 0.01: true, reach + 0.01: false} {
		pos, ok := hero.Fit(plain, nil, xy(0, -depth))
		if ok != want || ok && pos.Sub(xy(0, max(-depth, 0))).Len() > 0.02 {
			t.Errorf("from %v m down, Fit gives %v, %v", depth, pos, ok)
		}
	}
}

func TestOnBrokenGroundARunnerNeverSinksInNorHangsAndComesToRest(t *testing.T) {
	eachSeed(t, 60, func(seed int) {
		d := roll(seed)
		foot := d.point(xy(-8, 0), xy(8, 4))
		r := drop(battlefield(d, 5+seed%40), d.between(-9, 9), 8, physics.Wall{A: foot, B: foot.Add(d.way().Scale(3)), Radius: 0.15})
		for range 6 {
			if d.IntN(3) == 0 {
				r.Push(xy(d.between(-40, 40), d.between(-20, 10)))
			}
			for range 3 {
				intent := physics.Intent{Move: []float64{-1, -0.2, 0.2, 1}[d.IntN(4)], Jump: d.IntN(3) == 0}
				for range 5 + d.IntN(30) {
					from := r.Pos
					if r.hold(intent, 1); !r.ground.Clear(middle(from), middle(r.Pos)) {
						t.Fatalf("the runner goes through the ground, from %v to %v", from, r.Pos)
					}
				}
				r.assertFits(t)
			}
			if r.Pos.Y > 14 || math.Abs(r.Pos.X) > 14 {
				return // It has left the basin over the top.
			}
			r.hold(idle, 10)
			r.until(t, idle, func() bool { return r.Grounded && r.Vel == xy(0, 0) })
			r.hold(idle, 1)
			r.assertStill(t, idle)
		}
	})
}

func TestARunnerThatPressesAgainstACratersWallDoesNotShake(t *testing.T) {
	eachSeed(t, 40, func(seed int) {
		ground, d := plain.Clone(), roll(seed)
		ground.Carve(crater(d.between(0, cell), -d.between(0, 1), d.between(1, 2.5)))
		r, intent := drop(ground, 0, -1), physics.Intent{Move: []float64{-1, -0.4, 0.4, 1}[seed%4]}
		r.hold(intent, 70)
		r.assertStill(t, intent)
	})
}

func TestAbsurdNumbersLeaveARunnerUnharmed(t *testing.T) {
	want := drop(plain, 0, 1).Runner
	walls := []physics.Wall{{A: xy(nan, 0), B: xy(0, 1)}, {A: xy(-inf, 1), B: xy(inf, 1)}, {Radius: nan}, {Radius: inf}, {B: xy(0, 1), Radius: -0.1}}
	for _, bad := range []float64{nan, inf, -inf} {
		r := want
		r.Vel = xy(bad, bad)
		if got := hero.Move(plain, walls, r, physics.Intent{Move: nan, Slow: bad}, tick); got != want {
			t.Errorf("a velocity of %v gives %+v", bad, got)
		}
		if got := hero.Move(plain, nil, want, rightward, bad); got != want {
			t.Errorf("a step of %v s gives %+v", bad, got)
		}
		if got := hero.Move(plain, nil, physics.Runner{Pos: xy(bad, 0)}, rightward, tick); got.Pos.Y != 0 {
			t.Errorf("a runner at %v moves to %v", bad, got.Pos)
		}
	}
	r := drop(plain, 0, 1)
	r.hold(physics.Intent{Move: 1e9, Slow: -5}, 30)
	near(t, "the speed", r.Vel.X, hero.Speed, 0)
}

func TestABadPlatformerSaysWhatToDo(t *testing.T) {
	for _, spoil := range []func(*physics.Platformer){
		func(p *physics.Platformer) { *p = physics.Platformer{} },
		func(p *physics.Platformer) { p.Height = p.Radius },
		func(p *physics.Platformer) { p.Ledge = p.Radius },
		func(p *physics.Platformer) { p.Slope = physics.MaxPlatformerSlope + 0.01 },
		func(p *physics.Platformer) { p.Gravity = -1 },
		func(p *physics.Platformer) { p.Speed = nan },
		func(p *physics.Platformer) { p.Jump = inf },
	} {
		p := hero
		spoil(&p)
		assertPanics(t, p, "give it finite numbers", func() { p.Move(plain, nil, physics.Runner{}, idle, tick) })
	}
}

func TestRunningCarvingAndClippingAllocateNothing(t *testing.T) {
	r := drop(battlefield(roll(1), 20), 0, 8, physics.Wall{A: xy(2, -9), B: xy(2, 9)})
	allocations := testing.AllocsPerRun(5, func() {
		r.ground.Carve(geom.Circle{Pos: r.Pos, Radius: 1})
		r.ground.Clip(shot(middle(r.Pos), xy(-1, 0), inf))
		r.hold(rightward, 20)
	})
	if allocations != 0 {
		t.Errorf("they allocate %v times", allocations)
	}
}
