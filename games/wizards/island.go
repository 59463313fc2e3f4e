package wizards

import (
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// far is a distance from the edge beyond which only the side matters.
	far       = 1
	rim       = 0.9  // how thick an island is at its ends
	roughness = 0.14 // how far a tunnel's walls waver
)

// An island has a gently rolling top, and a craggy underside that tapers to a keel.
type island struct {
	x, y  float64 // the middle of its top
	half  float64 // of its width
	depth float64 // of the keel below the rim
	hills float64 // how far the top rises and dips
	slab  float64 // thickness added all along it
}

// distance returns about how far a point is outside the island: exactly enough
// near the edge, and with the right sign everywhere.
func (i *island) distance(p geom.Vec2) float64 {
	x, y := p.X-i.x, p.Y-i.y
	beside := math.Abs(x) - i.half
	if beside > far || y > i.hills+far || -y > i.hills+rim+i.slab+float64(1.5*i.depth)+far {
		return far
	}
	// Each island has crags of its own, from where it is.
	wave := func(frequency float64) float64 { return geom.Sin(float64(frequency * (p.X + float64(3*i.y)))) }
	out := min(math.Abs(x)/i.half, 1)
	top := float64(i.hills * wave(0.42))
	taper := float64((1 - out) * (1 + float64(0.5*out)))
	crags := float64(math.Sqrt(i.depth) * (float64(0.4*wave(1.1)) + float64(0.2*wave(2.9))))
	bottom := top - rim - i.slab - float64(taper*(i.depth+crags))
	slope := geom.Vec2{X: 1, Y: i.depth / i.half}.Len()
	return max(beside, y-top, (bottom-y)/slope)
}

// A tunnel is every point within a radius of a line, hollowed out of the islands.
type tunnel struct {
	from, to geom.Vec2
	radius   float64
}

func (t tunnel) distance(p geom.Vec2) float64 {
	line, toward := t.to.Sub(t.from), p.Sub(t.from)
	along := geom.Clamp(toward.Dot(line)/line.Dot(line), 0, 1)
	distance := toward.Dist(line.Scale(along)) - t.radius
	if distance > far {
		return distance
	}
	return distance + float64(roughness*geom.Sin(float64(1.5*p.X)+float64(0.9*p.Y)))
}
