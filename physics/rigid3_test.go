package physics_test

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// A sled is a square with a ball at each corner, and is heavier toward one of them.
var (
	sledMass = physics.Mass3{Total: 40, Centre: v(0.2, -0.1, 0.3), Inertia: v(20, 40, 25)}
	sled     = physics.Hull{Bounce: 0.3, Friction: 0.5, Balls: []physics.Ball{
		{Pos: v(-1, 0, -1), Radius: 0.5}, {Pos: v(1, 0, -1), Radius: 0.5}, {Pos: v(-1, 0, 1), Radius: 0.5}, {Pos: v(1, 0, 1), Radius: 0.5},
	}}
)

// fall runs a sled under gravity for some ticks.
func fall(m physics.Motion3, ground *physics.Heightfield, ticks int) physics.Motion3 {
	for range ticks {
		body := physics.NewRigid3(m, sledMass)
		body.Push(v(0, -10*sledMass.Total*tick, 0), sledMass.Centre)
		body.Land(sled, ground)
		body.Move(tick)
		m = body.Motion()
	}
	return m
}

// A barrel is dropped on its end, topples, and comes to rest on its side.
func ExampleRigid3() {
	ground := physics.NewHeightfield(2, 100, []float64{0, 0, 0, 0})
	mass := physics.Mass3{Total: 50, Inertia: geom.Vec3{X: 12, Y: 6, Z: 12}}
	hull := physics.Hull{Bounce: 0.2, Friction: 0.6, Balls: []physics.Ball{
		{Pos: geom.Vec3{Y: -0.4}, Radius: 0.5}, {Pos: geom.Vec3{Y: 0.4}, Radius: 0.5},
	}}
	motion := physics.Motion3{Pos: geom.Vec3{Y: 3}, Rot: geom.Turn(geom.Vec3{Z: 0.2})}
	const dt = 1.0 / 60
	for range 600 {
		barrel := physics.NewRigid3(motion, mass)
		barrel.Push(geom.Vec3{Y: -9.8 * mass.Total * dt}, mass.Centre)
		barrel.Drag(0.1, 1, dt)
		barrel.Land(hull, ground)
		barrel.Move(dt)
		motion = barrel.Motion()
	}
	fmt.Printf("%.1f m up, moving at %.1f m/s\n", motion.Pos.Y, motion.Vel.Len())
	// Output: 0.5 m up, moving at 0.0 m/s
}

func anyMotion3(t *rapid.T) physics.Motion3 {
	return physics.Motion3{
		Pos: anyVec3(t, "pos", 1), Vel: anyVec3(t, "vel", 20), Rot: geom.Turn(anyVec3(t, "rot", 3)), Spin: anyVec3(t, "spin", 4),
	}
}

// totals3 works out, without the package's help, what sleds have between them. Angular momentum is about the origin.
func totals3(motions ...physics.Motion3) (momentum, angular geom.Vec3, energy float64) {
	for _, m := range motions {
		arm, spin, inertia := m.Rot.Rotate(sledMass.Centre), m.Rot.Inverse().Rotate(m.Spin), sledMass.Inertia
		vel, own := m.Vel.Add(m.Spin.Cross(arm)), v(spin.X*inertia.X, spin.Y*inertia.Y, spin.Z*inertia.Z)
		momentum = momentum.Add(vel.Scale(sledMass.Total))
		angular = angular.Add(m.Rot.Rotate(own)).Add(m.Pos.Add(arm).Cross(vel.Scale(sledMass.Total)))
		energy += (sledMass.Total*vel.Dot(vel) + spin.Dot(own)) / 2
	}
	return momentum, angular, energy
}

func TestAPushInSpaceAddsItsImpulseAndItsMoment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, impulse, at := anyMotion3(t), anyVec3(t, "impulse", 100), anyVec3(t, "at", 2)
		body := physics.NewRigid3(m, sledMass)
		body.Push(impulse, at)
		momentum, angular, _ := totals3(m)
		momentumAfter, angularAfter, _ := totals3(body.Motion())
		near(t, "momentum's error", momentumAfter.Sub(momentum).Sub(impulse).Len(), 0, 1e-9)
		near(t, "angular momentum's error", angularAfter.Sub(angular).Sub(m.Pos.Add(m.Rot.Rotate(at)).Cross(impulse)).Len(), 0, 1e-9)
	})
}

func TestAFreeBodyTurnsAboutItsCentreOfMass(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMotion3(t)
		first := physics.NewRigid3(m, sledMass)
		centre, rot := m.Pos.Add(first.ToWorld(sledMass.Centre)).Add(first.Vel()), geom.Turn(m.Spin).Mul(m.Rot)
		for range 60 {
			body := physics.NewRigid3(m, sledMass)
			body.Move(tick)
			m = body.Motion()
		}
		near(t, "the centre's error", m.Pos.Add(m.Rot.Rotate(sledMass.Centre)).Sub(centre).Len(), 0, 1e-9)
		near(t, "the likeness of the rotations", m.Rot.Mul(rot.Inverse()).W, 1, 1e-9)
	})
}

func TestDragSlowsABodyAndNeverReversesIt(t *testing.T) {
	body := physics.NewRigid3(physics.Motion3{Vel: v(10, 0, 0), Spin: v(0, 3, 0)}, physics.Mass3{Total: 1, Inertia: v(1, 1, 1)})
	for range 60 {
		body.Drag(0.2, 2, tick)
	}
	near(t, "speed", body.Vel().X, 10*math.Exp(-0.2), 0.01)
	near(t, "spin", body.Motion().Spin.Y, 3*math.Exp(-2), 0.02)
	body.Drag(1e6, 1e6, tick)
	near(t, "speed under a huge drag", body.Vel().X, 0.001, 0.001)
}

func TestACollisionInSpaceKeepsMomentumAndMakesNoEnergy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyMotion3(t), anyMotion3(t)
		first, second := physics.NewRigid3(a, sledMass), physics.NewRigid3(b, sledMass)
		dead := sled
		dead.Bounce = 0
		first.Collide(sled, &second, dead)
		momentum, _, energy := totals3(a, b)
		momentumAfter, _, energyAfter := totals3(first.Motion(), second.Motion())
		near(t, "momentum's error", momentumAfter.Sub(momentum).Len(), 0, 1e-8)
		near(t, "energy made", max(energyAfter-energy, 0), 0, 1e-8)
	})
}

func TestBallsBounceApartByTheirMasses(t *testing.T) {
	hull := physics.Hull{Bounce: 0.5, Balls: []physics.Ball{{Pos: v(0, 9, 0), Radius: 0.1}, {Radius: 1}}}
	light := physics.NewRigid3(physics.Motion3{Vel: v(8, 0, 0)}, physics.Mass3{Total: 1, Inertia: v(1, 1, 1)})
	heavy := physics.NewRigid3(physics.Motion3{Pos: v(1.6, 0, 0)}, physics.Mass3{Total: 3, Inertia: v(1, 1, 1)})
	if touch, ok := light.Collide(hull, &heavy, physics.Hull{Bounce: 1, Balls: hull.Balls[1:]}); !ok || touch != (physics.Touch{Ball: 1, Speed: 8}) {
		t.Errorf("the touch is %+v, %v", touch, ok)
	}
	near(t, "the light one's velocity", light.Vel().X, -1, 1e-9)
	near(t, "the heavy one's", heavy.Vel().X, 3, 1e-9)
	near(t, "the light one's place", light.Motion().Pos.X, -0.3, 0.01)
	near(t, "the heavy one's", heavy.Motion().Pos.X, 1.7, 0.01)
}

func TestFrictionHoldsABodyOnAGentleSlopeAndNotOnASteepOne(t *testing.T) {
	// A friction of 0.5 holds up to a rise of 0.5. Beyond that the pull is g·(sin - 0.5·cos).
	for rise, speed := range map[float64]float64{0.3: 0, 0.75: 2 * 10 * (0.6 - 0.5*0.8)} {
		ground := tilted(rise)
		start := physics.Motion3{Pos: ground.Normal(geom.Vec3{}).Scale(0.499), Rot: geom.Turn(v(0, 0, math.Atan(rise)))}
		end := fall(start, ground, 120)
		near(t, "speed after 2 s", end.Vel.Len(), speed, 0.05)
		near(t, "distance", end.Pos.Sub(start.Pos).Len(), speed, 0.1)
	}
}

func TestABodyThrownAtTheGroundEndsAtRestOnIt(t *testing.T) {
	for _, speed := range []float64{0, 20, 300} {
		m := fall(physics.Motion3{Pos: v(0, 3, 0), Vel: v(4, -speed, 1), Rot: geom.Turn(v(0.5, 1, 0.2)), Spin: v(1, 2, 0)}, tilted(0), 2400)
		near(t, "height", m.Pos.Y, 0.5, 0.01)
		near(t, "speed", m.Vel.Len(), 0, 0.01)
		near(t, "spin", m.Spin.Len(), 0, 0.01)
	}
}

func TestMovingABodyInSpaceAllocatesNothing(t *testing.T) {
	ground, m := tilted(0), physics.Motion3{Pos: v(0, 0.4, 0)}
	near(t, "allocations", testing.AllocsPerRun(10, func() {
		first, second := physics.NewRigid3(m, sledMass), physics.NewRigid3(fall(m, ground, 1), sledMass)
		first.Collide(sled, &second, sled)
		ground.Clip(geom.Between(v(0, 1, 0), v(9, -1, 9)))
	}), 0, 0)
}
