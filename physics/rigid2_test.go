package physics_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func square(x, y, mass float64) physics.Piece2 {
	return physics.Piece2{Pos: xy(x, y), Size: xy(1, 1), Mass: mass}
}

// slab returns unit squares in rows and columns round the origin.
func slab(width, height int) (pieces []physics.Piece2) {
	for i := range width * height {
		pieces = append(pieces, square(float64(i%width)-float64(width-1)/2, float64(i/width)-float64(height-1)/2, 1))
	}
	return pieces
}

// anyShape is unit squares that hang together, with arms and hollows, within 4 of the origin.
var anyShape = rapid.Custom(func(t *rapid.T) []physics.Piece2 {
	pieces := []physics.Piece2{square(0, 0, 3)}
	taken := map[geom.Vec2]bool{{}: true}
	for range rapid.IntRange(0, 60).Draw(t, "tries") {
		way := rapid.SampledFrom([]geom.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}).Draw(t, "way")
		pos := pieces[len(pieces)-1-rapid.IntRange(0, len(pieces)-1).Draw(t, "from")].Pos.Add(way)
		if !taken[pos] && max(math.Abs(pos.X), math.Abs(pos.Y)) <= 4 {
			taken[pos], pieces = true, append(pieces, square(pos.X, pos.Y, number(t, "mass", 0.5, 2.5)))
		}
	}
	return pieces
})

func anyVec(t *rapid.T, label string, reach float64) geom.Vec2 {
	return xy(number(t, label+" x", -reach, reach), number(t, label+" y", -reach, reach))
}

func anyMotion(t *rapid.T) physics.Motion2 {
	return physics.Motion2{
		Pos: anyVec(t, "pos", 3), Vel: anyVec(t, "vel", 20), Angle: number(t, "angle", -3.1, 3.1), Spin: number(t, "spin", -5, 5),
	}
}

type failer interface {
	Helper()
	Errorf(format string, args ...any)
}

func near(t failer, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %v, want within %v of %v", what, got, tolerance, want)
	}
}

// totals returns the bodies' momentum, their angular momentum about the origin, and their energy.
func totals(bodies ...physics.Rigid2) (momentum geom.Vec2, angular, energy float64) {
	for _, b := range bodies {
		mass := b.Mass()
		m := b.Motion().At(mass.Centre)
		momentum = momentum.Add(m.Vel.Scale(mass.Total))
		angular += mass.Total*m.Pos.Cross(m.Vel) + mass.Inertia*m.Spin
		energy += (mass.Total*m.Vel.Dot(m.Vel) + mass.Inertia*m.Spin*m.Spin) / 2
	}
	return momentum, angular, energy
}

// covers is the definition of a piece, grown by a margin.
func covers(m physics.Motion2, p physics.Piece2, point geom.Vec2, margin float64) bool {
	local := point.Sub(m.Pos).Rotate(-m.Angle).Sub(p.Pos)
	return math.Abs(local.X) <= p.Size.X/2+margin && math.Abs(local.Y) <= p.Size.Y/2+margin
}

func TestMassPropertiesAgreeWithASumOverGrains(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const n = 40
		var pieces []physics.Piece2
		var total, second float64
		var first geom.Vec2
		for range rapid.IntRange(1, 5).Draw(t, "pieces") {
			p := physics.Piece2{Pos: anyVec(t, "pos", 5), Size: anyVec(t, "size", 1).Add(xy(1.1, 1.1)), Mass: number(t, "mass", 0.1, 9)}
			pieces = append(pieces, p)
			for i := range n * n {
				grain := p.Pos.Add(xy(p.Size.X*((float64(i%n)+0.5)/n-0.5), p.Size.Y*((float64(i/n)+0.5)/n-0.5)))
				mass := p.Mass / (n * n)
				total, first, second = total+mass, first.Add(grain.Scale(mass)), second+mass*grain.Dot(grain)
			}
		}
		body := physics.NewRigid2(physics.Motion2{}, pieces)
		got := body.Mass()
		near(t, "mass", got.Total, total, 1e-9)
		near(t, "the centre's error", got.Centre.Sub(first.Scale(1/total)).Len(), 0, 1e-9)
		near(t, "inertia", got.Inertia, second-first.Dot(first)/total, got.Inertia/1000)
	})
}

func TestAPushChangesMomentumByItsImpulseAndItsMoment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, impulse, at := anyMotion(t), anyVec(t, "impulse", 50), anyVec(t, "at", 5)
		body := physics.NewRigid2(m, anyShape.Draw(t, "shape"))
		momentum, angular, _ := totals(body)
		body.Push(impulse, at)
		body.Twist(7)
		gotMomentum, gotAngular, _ := totals(body)
		near(t, "momentum's error", gotMomentum.Sub(momentum).Sub(impulse.Rotate(m.Angle)).Len(), 0, 1e-8)
		near(t, "angular momentum", gotAngular, angular+m.At(at).Pos.Cross(impulse.Rotate(m.Angle))+7, 1e-8)
	})
}

func TestAFreeBodyTurnsAboutItsCentreOfMassNotItsOrigin(t *testing.T) {
	pieces := []physics.Piece2{square(0, 0, 1), square(4, 0, 3)}
	m := physics.Motion2{Vel: xy(1, -3*math.Pi), Spin: math.Pi}
	for range 60 {
		bodies := []physics.Rigid2{physics.NewRigid2(m, pieces)}
		physics.Space2{}.Move(bodies, nil, tick)
		m = bodies[0].Motion()
	}
	near(t, "the origin's error after half a turn", m.Pos.Sub(xy(7, 0)).Len(), 0, 1e-9)
}

func TestAPieceWithNoMassOrNoAreaIsNotThere(t *testing.T) {
	pieces := []physics.Piece2{square(-2, 0, 0), {Pos: xy(-1, 0), Mass: 5}, square(0, 0, 2)}
	body := physics.NewRigid2(physics.Motion2{}, pieces)
	near(t, "mass", body.Mass().Total, 2, 0)
	if piece, _, _ := body.Raycast(geom.Between(v(-9, 0, 0), v(9, 0, 0))); piece != 2 {
		t.Errorf("a ray struck piece %d", piece)
	}

	bodies := []physics.Rigid2{body, physics.NewRigid2(physics.Motion2{Vel: xy(1, 0)}, pieces[:2])}
	bodies[1].Push(xy(5, 5), xy(1, 0))
	physics.Space2{}.Move(bodies, nil, 1)
	if got := bodies[1].Motion(); got.Pos.Sub(xy(1, 0)).Len() > 1e-9 || bodies[0].Motion() != (physics.Motion2{}) {
		t.Errorf("a body of nothing should coast through another, but they are at %v and %v", got, bodies[0].Motion())
	}
}

func TestARayStrikesTheFirstPieceInItsWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, pieces := anyMotion(t), anyShape.Draw(t, "shape")
		body, ray := physics.NewRigid2(m, pieces), geom.Between(anyVec(t, "from", 9).Vec3(), anyVec(t, "to", 4).Vec3())
		piece, distance, hit := body.Raycast(ray)
		if !hit {
			distance = ray.Length
		} else if distance > ray.Length || !covers(m, pieces[piece], ray.At(distance).XY(), 1e-9) {
			t.Fatalf("piece %d is not %v along the ray", piece, distance)
		}
		for d := 0.0; d < distance; d += 0.1 {
			for i, p := range pieces {
				if covers(m, p, ray.At(d).XY(), -1e-9) {
					t.Fatalf("the ray passed through piece %d at %v", i, d)
				}
			}
		}
	})
}

func TestARayCannotSlipDownASeam(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMotion(t)
		body := physics.NewRigid2(m, slab(2, 1))
		_, distance, _ := body.Raycast(geom.Between(m.At(xy(0, 5)).Pos.Vec3(), m.At(xy(0, -5)).Pos.Vec3()))
		near(t, "distance", distance, 4.5, 1e-9)
	})
}
