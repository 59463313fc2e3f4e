package physics_test

import (
	"math"
	"testing"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

func shot(from, dir geom.Vec2, length float64) geom.Ray {
	return geom.Ray{From: from.Vec3(), Dir: dir.Vec3(), Length: length}
}

// thinnest returns a wall through the origin in which each sample is barely ground, with open air beside it.
func thinnest(along geom.Vec2) *physics.Terrain {
	return land(func(p geom.Vec2) float64 {
		if along.Cross(p) == 0 {
			return -cell / 4096
		}
		return inf
	})
}

func TestTheFastestRayHitsTheThinnestWall(t *testing.T) {
	for _, along := range []geom.Vec2{xy(0, 1), xy(1, 0), xy(1, 1), xy(1, -1)} {
		ground, across := thinnest(along), along.Perp().Unit()
		if width := ground.Area() / (32 * along.Len()); width <= 0 || width > 2*grain {
			t.Fatalf("the wall along %v is %v m thick", along, width)
		}
		eachSeed(t, 1000, func(seed int) {
			d := roll(seed)
			target, dir := along.Scale(d.between(-12, 12)), across.Rotate(d.between(-1.5, 1.5)+math.Pi*float64(d.IntN(2)))
			if seed%2 == 0 { // Straight at a corner, along a line of the grid or a diagonal.
				target, dir = along.Scale(float64(d.IntN(80)-40)*cell), across
			}
			distance := []float64{0.1, 7, 1e6}[seed%3]
			ray := ground.Clip(shot(target.Sub(dir.Scale(distance)), dir, []float64{distance, 1e12, inf}[d.IntN(3)]))
			if short := (distance - ray.Length) * math.Abs(dir.Dot(across)); short <= 0 || short > grain+1e-6 {
				t.Fatalf("a ray toward %v stops %v m short of the middle of the wall along %v", target, short, along)
			}
		})
	}
}

func TestAFlightInPiecesCannotSlipThroughWhereTwoOfThemMeet(t *testing.T) {
	ground := thinnest(xy(1, 1))
	eachSeed(t, 500, func(seed int) {
		dir := xy(1, -1).Unit().Rotate(roll(seed).between(-1.4, 1.4))
		first := ground.Clip(shot(dir.Scale(-3), dir, inf))
		if rest := ground.Clip(shot(first.At(first.Length).XY(), dir, inf)); rest.Length > 1e-9 {
			t.Fatalf("a ray from the wall's very face flies %v m", rest.Length)
		}
	})
}

func TestARayEndsOnTheFirstEdgeThatIsDrawn(t *testing.T) {
	eachSeed(t, 40, func(seed int) {
		ground, d := besiege(seed, 90).worn(), roll(seed)
		for range 50 {
			from, dir := d.point(xy(-2, -2), xy(plot+2, plot+2)), d.way()
			whole := d.between(0, 12)
			want := firstEdge(ground.Polygons(), from, dir, whole)
			if ground.Contains(from) {
				want = 0
			}
			near(t, "the ray's length", ground.Clip(shot(from, dir, whole)).Length, want, 1e-9)
		}
	})
}

// firstEdge tries a ray against every edge.
func firstEdge(polygons []physics.Polygon, from, dir geom.Vec2, length float64) float64 {
	for _, p := range polygons {
		for _, ring := range append([][]geom.Vec2{p.Outline}, p.Holes...) {
			for i, corner := range ring {
				edge, offset := ring[(i+1)%len(ring)].Sub(corner), corner.Sub(from)
				along, share := offset.Cross(edge)/dir.Cross(edge), offset.Cross(dir)/dir.Cross(edge)
				if along >= 0 && share >= 0 && share <= 1 {
					length = min(length, along)
				}
			}
		}
	}
	return length
}

func TestAnAbsurdRayMeetsNothing(t *testing.T) {
	ground, wall := land(block(-5, -5, 5, 0)), physics.Wall{A: xy(-5, 0), B: xy(5, 0), Radius: 0.1}
	for _, ray := range []geom.Ray{
		shot(xy(nan, 1), xy(0, -1), 9), shot(xy(0, 1), xy(nan, nan), 9), shot(xy(0, 1), xy(0, 0), inf), shot(xy(inf, 1), xy(-1, 0), inf),
		shot(xy(-1e300, 1), xy(1, 0), inf), shot(xy(0, 1), xy(0, -1), -1), shot(xy(0, 1), xy(inf, 0), 9),
		{From: v(0, 1, 0), Dir: v(0, 0, 1), Length: 9},
	} {
		if a, b := ground.Clip(ray).Length, wall.Clip(ray).Length; a != ray.Length || b != ray.Length {
			t.Errorf("the ground cuts %+v to %v, and the wall to %v", ray, a, b)
		}
	}
}

func TestAWallStopsARayWhereACapsuleWould(t *testing.T) {
	eachSeed(t, 1000, func(seed int) {
		d := roll(seed)
		wall := physics.Wall{A: d.point(xy(-2, -2), xy(2, 2)), B: d.point(xy(-2, -2), xy(2, 2)), Radius: d.between(0.01, 1)}
		ray := shot(d.point(xy(-3, -3), xy(3, 3)), d.way(), 4)
		want, hit := geom.Capsule{A: wall.A.Vec3(), B: wall.B.Vec3(), Radius: wall.Radius}.Raycast(ray)
		if !hit {
			want = ray.Length
		}
		near(t, "the ray's length", wall.Clip(ray).Length, want, 1e-9)
	})
}

func TestAWallWithNoThicknessStopsRaysFromBothSides(t *testing.T) {
	wall := physics.Wall{A: xy(0, -1), B: xy(0, 1)}
	for _, side := range []float64{-1, 1} {
		near(t, "the ray's length", wall.Clip(shot(xy(3*side, 0), xy(-side, 0), inf)).Length, 3, 0)
	}
}
