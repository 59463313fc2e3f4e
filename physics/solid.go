package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

// A Solid is a box or a ramp that stands upright.
type Solid struct {
	Base geom.Vec3 // the middle of its underside
	Size geom.Vec3 // its width, height and depth before it is turned
	Yaw  float64   // how far it is turned, as for [geom.Heading]
	Ramp bool      // whether its top rises from nothing to its full height, along the heading of Yaw
}

// A prism is a Solid made ready for queries. In its own frame the base is at the
// origin, and the top is a plane that does not vary along X.
type prism struct {
	base                 geom.Vec3
	sin, cos             float64
	halfWidth, halfDepth float64
	middle, slope        float64   // the top's height at Z = 0, and its fall for each unit of Z
	low, high            geom.Vec3 // the box that bounds it in the level
}

func newPrism(s Solid) prism {
	p := prism{
		base: s.Base, sin: geom.Sin(s.Yaw), cos: geom.Cos(s.Yaw),
		halfWidth: s.Size.X / 2, halfDepth: s.Size.Z / 2, middle: s.Size.Y,
	}
	if s.Ramp {
		p.middle, p.slope = s.Size.Y/2, s.Size.Y/s.Size.Z
	}
	one := p.turnOut(geom.Vec3{X: p.halfWidth, Z: p.halfDepth})
	other := p.turnOut(geom.Vec3{X: -p.halfWidth, Z: p.halfDepth})
	reach := geom.Vec3{X: max(math.Abs(one.X), math.Abs(other.X)), Z: max(math.Abs(one.Z), math.Abs(other.Z))}
	p.low, p.high = s.Base.Sub(reach), s.Base.Add(reach).Add(geom.Vec3{Y: s.Size.Y})
	return p
}

// turnIn takes a direction from the level's frame to the prism's.
func (p *prism) turnIn(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: float64(v.X*p.cos) - float64(v.Z*p.sin), Y: v.Y, Z: float64(v.X*p.sin) + float64(v.Z*p.cos)}
}

// turnOut undoes turnIn.
func (p *prism) turnOut(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: float64(v.X*p.cos) + float64(v.Z*p.sin), Y: v.Y, Z: float64(v.Z*p.cos) - float64(v.X*p.sin)}
}

func (p *prism) local(point geom.Vec3) geom.Vec3 { return p.turnIn(point.Sub(p.base)) }

// near reports whether the prism may be within reach of the vertical line through a point.
func (p *prism) near(point geom.Vec3, reach float64) bool {
	return point.X > p.low.X-reach && point.X < p.high.X+reach && point.Z > p.low.Z-reach && point.Z < p.high.Z+reach
}

// meets reports whether the box that bounds the prism overlaps another.
func (p *prism) meets(low, high geom.Vec3) bool {
	return low.X < p.high.X && high.X > p.low.X && low.Z < p.high.Z && high.Z > p.low.Z && low.Y < p.high.Y && high.Y > p.low.Y
}

// top returns the height of the top at z, or at the nearer end if z is past one.
func (p *prism) top(z float64) float64 { return p.middle - float64(p.slope*within(z, p.halfDepth)) }

// away returns the shortest way from the prism to an upright segment that rises
// from a point. Stretching the prism down by as much leaves only the point to test.
func (p *prism) away(point geom.Vec3, rise float64) geom.Vec3 {
	at := p.local(point)
	nearest := geom.Vec3{X: within(at.X, p.halfWidth), Y: max(at.Y, -rise), Z: within(at.Z, p.halfDepth)}
	if at.Y > p.top(at.Z) {
		alongTop := (at.Z - float64(p.slope*(at.Y-p.middle))) / (1 + float64(p.slope*p.slope))
		nearest.Z = within(alongTop, p.halfDepth)
		nearest.Y = p.top(nearest.Z)
	}
	return p.turnOut(at.Sub(nearest))
}

// rest returns the height of the underside of a ball that is dropped on the
// prism through a point, and false if it would miss.
func (p *prism) rest(point geom.Vec3, radius float64) (float64, bool) {
	at := p.local(point)
	beside := at.X - within(at.X, p.halfWidth)
	// The slice of the ball that is over the prism is a circle.
	slice := float64(radius*radius) - float64(beside*beside)
	if slice <= 0 {
		return 0, false
	}
	touch := within(at.Z-float64(p.slope*math.Sqrt(slice/(1+float64(p.slope*p.slope)))), p.halfDepth)
	beyond := at.Z - touch
	above := slice - float64(beyond*beyond)
	if above <= 0 {
		return 0, false
	}
	return p.base.Y + p.top(touch) + math.Sqrt(above) - radius, true
}

// clip returns the length of the part of a ray that comes before the prism.
func (p *prism) clip(ray geom.Ray) float64 {
	from, dir := p.local(ray.From), p.turnIn(ray.Dir)
	enter, leave := 0.0, ray.Length
	// Each face gives how far outside it the ray starts, and how fast that grows.
	for _, face := range [...][2]float64{
		{from.X - p.halfWidth, dir.X},
		{-from.X - p.halfWidth, -dir.X},
		{from.Z - p.halfDepth, dir.Z},
		{-from.Z - p.halfDepth, -dir.Z},
		{-from.Y, -dir.Y},
		{from.Y + float64(p.slope*from.Z) - p.middle, dir.Y + float64(p.slope*dir.Z)},
	} {
		switch outside, growth := face[0], face[1]; {
		case growth < 0:
			enter = max(enter, -outside/growth)
		case outside > 0:
			return ray.Length
		case growth > 0:
			leave = min(leave, -outside/growth)
		}
		if enter > leave {
			return ray.Length
		}
	}
	return enter
}

// within returns the number nearest to v that is at most half from zero.
func within(v, half float64) float64 { return max(-half, min(half, v)) }
