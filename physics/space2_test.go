package physics_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

func moving(pos, vel geom.Vec2, pieces []physics.Piece2) physics.Rigid2 {
	return physics.NewRigid2(physics.Motion2{Pos: pos, Vel: vel}, pieces)
}

func run(space physics.Space2, ticks int, fixed []geom.Circle, bodies ...physics.Rigid2) []physics.Rigid2 {
	for range ticks {
		space.Move(bodies, fixed, tick)
	}
	return bodies
}

// sunk reports whether a corner or the middle of one of a's squares is over 10 cm inside one of b's.
func sunk(a, b physics.Motion2, ofA, ofB []physics.Piece2) bool {
	for _, p := range ofA {
		for _, offset := range []geom.Vec2{{}, xy(0.5, 0.5), xy(-0.5, 0.5), xy(0.5, -0.5), xy(-0.5, -0.5)} {
			point := a.At(p.Pos.Add(offset)).Pos
			for _, q := range ofB {
				if point.Sub(b.Pos).Len() < 7 && covers(b, q, point, -0.1) {
					return true
				}
			}
		}
	}
	return false
}

// crash returns two bodies that are about to hit each other.
func crash(t *rapid.T, a, b []physics.Piece2) []physics.Rigid2 {
	bodies := make([]physics.Rigid2, 2)
	for i, pieces := range [][]physics.Piece2{a, b} {
		m, side := anyMotion(t), float64(2*i-1)
		m.Pos, m.Vel = xy(7*side, m.Pos.Y/4), xy(-side*number(t, "speed", 10, 25), 0)
		bodies[i] = onCourse(m, pieces)
	}
	return bodies
}

// onCourse returns a body whose centre of mass has the motion's velocity.
func onCourse(m physics.Motion2, pieces []physics.Piece2) physics.Rigid2 {
	body := physics.NewRigid2(m, pieces)
	body.Push(m.Vel.Sub(m.At(body.Mass().Centre).Vel).Rotate(-m.Angle).Scale(body.Mass().Total), body.Mass().Centre)
	return body
}

func TestFlatSidesMeetAsTheTextbookSaysWithoutSpinning(t *testing.T) {
	for _, bounce := range []float64{0, 0.5, 1} {
		bodies := run(physics.Space2{Bounce: bounce, Friction: 0.5}, 60, nil,
			moving(xy(-3, 0), xy(9, 0), slab(1, 3)), moving(xy(0, 0), xy(0, 0), slab(2, 3)))
		light, heavy := bodies[0].Motion(), bodies[1].Motion()
		near(t, "the light body's speed", light.Vel.X, 3-6*bounce, 1e-6)
		near(t, "the heavy body's speed", heavy.Vel.X, 3+3*bounce, 1e-6)
		near(t, "spin", math.Abs(light.Spin)+math.Abs(heavy.Spin), 0, 1e-6)
	}
}

func TestABlowOffCentreSetsABodySpinning(t *testing.T) {
	bodies := run(physics.Space2{}, 18, nil, moving(xy(-3, 2), xy(9, 0), slab(1, 1)), moving(xy(0, 0), xy(0, 0), slab(1, 5)))
	// The impulse is 9 / (1 + 1/5 + 2²/I), where the rod's inertia I is 65/6.
	near(t, "the rod's spin", bodies[1].Motion().Spin, -2*9/(1.2+4*6.0/65)*6/65, 0.1)
}

func TestACollisionKeepsMomentumAndGainsNoEnergy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		space := physics.Space2{Bounce: number(t, "bounce", 0, 1), Friction: number(t, "friction", 0, 1)}
		bodies := crash(t, anyShape.Draw(t, "a"), anyShape.Draw(t, "b"))
		momentum, angular, energy := totals(bodies...)
		a, b := bodies[0].Mass().Total, bodies[1].Mass().Total
		for range 60 {
			space.Move(bodies, nil, tick)
			gotMomentum, gotAngular, gotEnergy := totals(bodies...)
			near(t, "momentum's error", gotMomentum.Sub(momentum).Len(), 0, 1e-6)
			// Impulses keep it exactly. Moving the bodies out of each other shifts their paths, by under 30 cm.
			near(t, "angular momentum", gotAngular, angular, 0.3*50*a*b/(a+b))
			if gotEnergy > energy*(1+1e-9) {
				t.Fatalf("energy rose from %v to %v", energy, gotEnergy)
			}
			energy = gotEnergy
		}
	})
}

func TestASlowCollisionKeepsAngularMomentumClosely(t *testing.T) {
	bodies := []physics.Rigid2{moving(xy(-1.2, 2), xy(0.3, 0.05), slab(1, 1)), moving(xy(0, 0), xy(0, 0), slab(1, 5))}
	_, before, _ := totals(bodies...)
	_, after, _ := totals(run(physics.Space2{Bounce: 0.5, Friction: 0.4}, 120, nil, bodies...)...)
	near(t, "angular momentum", after, before, 0.001)
	if bodies[1].Motion().Spin > -0.01 {
		t.Error("the bodies never met")
	}
}

// ram drives two bodies into each other and twists them, and fails if they sink in.
func ram(t rapid.TB, bodies []physics.Rigid2, a, b []physics.Piece2) {
	for i := range 90 {
		for j := range bodies {
			body, m := &bodies[j], bodies[j].Motion()
			toward := bodies[1-j].Motion().Pos.Sub(m.Pos).Unit().Rotate(-m.Angle)
			body.Push(toward.Scale(40*tick*body.Mass().Total), body.Mass().Centre)
			body.Twist(10 * tick * body.Mass().Inertia)
		}
		physics.Space2{Bounce: 0.3, Friction: 0.3, TopSpeed: 25, TopSpin: 5}.Move(bodies, nil, tick)
		if ma, mb := bodies[0].Motion(), bodies[1].Motion(); i%3 == 0 && (sunk(ma, mb, a, b) || sunk(mb, ma, b, a)) {
			t.Fatalf("they overlap in tick %d", i)
		}
	}
}

func TestBodiesThatRamEachOtherNeverSinkIn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyShape.Draw(t, "a"), anyShape.Draw(t, "b")
		ram(t, crash(t, a, b), a, b)
	})
}

func TestBodiesThatMeshLikeGearsDoNotSinkIn(t *testing.T) {
	shape := func(cells ...[3]float64) (pieces []physics.Piece2) {
		for _, c := range cells {
			pieces = append(pieces, physics.Piece2{Pos: xy(c[0], c[1]), Size: xy(1, 1), Mass: c[2]})
		}
		return pieces
	}
	a := shape([][3]float64{
		{0, 0, 3}, {0, -1, 0.7}, {1, 0, 0.51}, {1, -1, 0.65}, {2, -1, 0.88}, {2, 0, 1.62}, {2, -2, 0.54}, {3, -2, 0.56},
		{2, 1, 0.98}, {1, 1, 0.54}, {3, 1, 1.39},
	}...)
	b := shape([][3]float64{
		{0, 0, 3}, {-1, 0, 1.13}, {-1, -1, 0.52}, {0, -1, 1.72}, {-2, 0, 0.51}, {-3, 0, 2.5}, {-1, -2, 0.74}, {-2, -1, 0.52},
		{0, 1, 0.64}, {-2, 1, 1.6}, {0, -2, 1.12}, {-2, 2, 1.23}, {-3, 1, 0.51}, {-2, -2, 0.76}, {-1, 2, 0.6}, {-1, -3, 0.5},
		{-2, -3, 0.5},
	}...)
	ram(t, []physics.Rigid2{
		onCourse(physics.Motion2{Pos: xy(-7, -0.0025), Vel: xy(10.09, 0), Spin: -0.32}, a),
		onCourse(physics.Motion2{Pos: xy(7, -0.0025), Vel: xy(-10.03, 0), Spin: 4.45}, b),
	}, a, b)
}

func TestNoSpeedUpToTheLimitPassesThroughAThinWallOrAPebble(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start, vel := xy(-number(t, "gap", 2, 12), 0), xy(number(t, "speed", 20, 9/tick), 0)
		bodies := run(physics.Space2{}, 30, nil, moving(start, vel, slab(1, 1)), moving(start.Scale(-1), vel.Scale(-1), slab(1, 9)))
		if bodies[0].Motion().Pos.X > bodies[1].Motion().Pos.X {
			t.Error("the square passed through the wall")
		}
		bodies = run(physics.Space2{}, 40, []geom.Circle{{Radius: 0.1}}, moving(start, vel, slab(1, 9)))
		near(t, "where the wall stopped", bodies[0].Motion().Pos.X, -0.6, 0.001)
	})
}

func TestBodiesPutInsideEachOtherComeApartWithoutGainingSpeed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyShape.Draw(t, "a"), anyShape.Draw(t, "b")
		if rapid.Bool().Draw(t, "solid") {
			a, b = slab(9, 9), slab(7, 7)
		}
		m := anyMotion(t)
		m.Vel, m.Spin = geom.Vec2{}, 0
		bodies := run(physics.Space2{Bounce: 1}, 120, nil, physics.NewRigid2(m, a), moving(xy(0, 0), xy(0, 0), b))
		if ma, mb := bodies[0].Motion(), bodies[1].Motion(); sunk(ma, mb, a, b) || sunk(mb, ma, b, a) {
			t.Error("they still overlap")
		}
		_, _, energy := totals(bodies...)
		near(t, "energy", energy, 0, 0)
	})
}

func TestABodyPutInsideACircleComesOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces, rock := anyShape.Draw(t, "shape"), geom.Circle{Pos: anyVec(t, "rock", 2), Radius: number(t, "radius", 1, 9)}
		m := run(physics.Space2{}, 60, []geom.Circle{rock}, moving(xy(0, 0), xy(0, 0), pieces))[0].Motion()
		for _, p := range pieces {
			if m.At(p.Pos).Pos.Sub(rock.Pos).Len() < rock.Radius+0.4 {
				t.Fatalf("the piece at %v is still inside", p.Pos)
			}
		}
	})
}

func TestABodyBouncesOffAFixedCircle(t *testing.T) {
	m := run(physics.Space2{Bounce: 0.5}, 60, []geom.Circle{{Radius: 3}}, moving(xy(-9, 0), xy(20, 0), slab(3, 3)))[0].Motion()
	near(t, "speed", m.Vel.X, -10, 1e-6)
	near(t, "spin", m.Spin, 0, 1e-6)
}

func TestOnlyFrictionSlowsABodyThatSlidesOverSeams(t *testing.T) {
	for _, friction := range []float64{0, 0.2} {
		floor := slab(31, 1)
		for i := range floor {
			floor[i].Mass = 1e9
		}
		bodies := []physics.Rigid2{moving(xy(-10, 1), xy(10, 0), slab(3, 1)), moving(xy(0, 0), xy(0, 0), floor)}
		for range 60 {
			bodies[0].Push(xy(0, -3*10*tick), xy(0, 0))
			physics.Space2{Friction: friction}.Move(bodies, nil, tick)
		}
		near(t, "speed after a second", bodies[0].Motion().Vel.X, 10-10*friction, 0.1)
	}
}

func TestDragBalancesASteadyForceAndTheLimitsHold(t *testing.T) {
	for _, c := range []struct {
		space       physics.Space2
		speed, spin float64
	}{
		{physics.Space2{Drag: 2, SpinDrag: 4}, 5, 3},
		{physics.Space2{Drag: 2, SpinDrag: 4, TopSpeed: 4, TopSpin: 1}, 4, 1},
	} {
		bodies := []physics.Rigid2{moving(xy(0, 0), xy(0, 0), slab(1, 1))}
		for range 600 {
			bodies[0].Push(xy(10*tick, 0).Rotate(-bodies[0].Motion().Angle), xy(0, 0))
			bodies[0].Twist(2 * tick)
			c.space.Move(bodies, nil, tick)
		}
		near(t, "speed", bodies[0].Motion().Vel.X, c.speed, 1e-6)
		near(t, "spin", bodies[0].Motion().Spin, c.spin, 1e-6)
	}
}

func TestABodyWithAnAbsurdSpeedNeitherHangsAStepNorStopsTheOthers(t *testing.T) {
	for _, speed := range []float64{1e30, math.Inf(1), math.NaN()} {
		bodies := run(physics.Space2{}, 60, nil, moving(xy(50, 50), xy(speed, 0), slab(1, 1)), moving(xy(0, 0), xy(1, 0), slab(1, 1)))
		near(t, "how far the other went", bodies[1].Motion().Pos.X, 1, 1e-9)
	}
}

func pileUp() (bodies []physics.Rigid2, rocks []geom.Circle) {
	for i := range 6 {
		pos := xy(9, 0).Rotate(float64(i))
		bodies = append(bodies, physics.NewRigid2(physics.Motion2{Pos: pos, Vel: pos.Scale(-2), Spin: 1}, slab(1+i, 3)))
	}
	return bodies, []geom.Circle{{Pos: xy(1, 0.5), Radius: 2}}
}

func TestRigidBodiesAllocateNothing(t *testing.T) {
	bodies, rocks := pileUp()
	allocations := testing.AllocsPerRun(60, func() {
		pieces := [...]physics.Piece2{square(0, 0, 1)}
		pair := [...]physics.Rigid2{physics.NewRigid2(physics.Motion2{}, pieces[:]), bodies[0]}
		physics.Space2{}.Move(pair[:], rocks, tick)
		physics.Space2{}.Move(bodies, rocks, tick)
		pair[0].Raycast(geom.Between(v(-9, 0, 0), v(9, 0, 0)))
	})
	near(t, "allocations", allocations, 0, 0)
}

func TestAPileUpGivesTheSameBitsEverywhere(t *testing.T) {
	bodies, rocks := pileUp()
	var sum uint64
	for _, b := range run(physics.Space2{Bounce: 0.4, Friction: 0.3, Drag: 0.1, SpinDrag: 1}, 120, rocks, bodies...) {
		m := b.Motion()
		for _, v := range []float64{m.Pos.X, m.Pos.Y, m.Angle} {
			sum = sum*31 + math.Float64bits(v)
		}
	}
	if want := uint64(0x75ef335ec23a7509); sum != want {
		t.Errorf("the results sum to %#x, want %#x", sum, want)
	}
}
