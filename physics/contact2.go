package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// graze is an overlap too slight to be a contact, such as rounding leaves between bodies that were just parted.
	graze = 1e-6
	// sameWay is the cosine of the angle within which two overlaps are parts of one contact.
	sameWay = 0.95
)

// A contact is the deepest overlap of two bodies, together with those that push the
// same way. Taking the deepest first keeps the seams between pieces from snagging,
// and pooling the others lets two flat sides meet without setting each other spinning.
type contact struct {
	normal geom.Vec2 // from the first body into the second
	depth  float64
	points geom.Vec2 // the sum of each overlap's place times its depth
	weight float64   // the sum of the depths, and zero if there is no contact
}

func (c *contact) add(point, normal geom.Vec2, depth float64) {
	if depth <= graze {
		return
	}
	if normal.Dot(c.normal) < sameWay {
		if depth <= c.depth {
			return
		}
		*c = contact{}
	}
	if depth > c.depth {
		c.normal, c.depth = normal, depth
	}
	c.points, c.weight = c.points.Add(point.Scale(depth)), c.weight+depth
}

// A tile is a piece as it lies in the plane.
type tile struct {
	pos, half geom.Vec2
	right     geom.Vec2 // the unit vector along its width
}

func (b *Rigid2) right() geom.Vec2 { return geom.Vec2{X: 1}.Rotate(b.centre.Angle) }

func (b *Rigid2) tile(p *Piece2, right geom.Vec2) tile {
	t := tile{half: p.Size.Scale(0.5), right: right}
	t.pos = b.centre.Pos.Add(t.turnOut(p.Pos.Sub(b.mass.Centre)))
	return t
}

func (t *tile) turnIn(v geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: t.right.Dot(v), Y: t.right.Cross(v)}
}

func (t *tile) turnOut(v geom.Vec2) geom.Vec2 {
	return t.right.Scale(v.X).Add(t.right.Perp().Scale(v.Y))
}

// nearest returns the point of the tile that is nearest to another.
func (t *tile) nearest(point geom.Vec2) geom.Vec2 {
	local := t.turnIn(point.Sub(t.pos))
	return t.pos.Add(t.turnOut(geom.Vec2{X: within(local.X, t.half.X), Y: within(local.Y, t.half.Y)}))
}

// extent returns how far the tile reaches from its centre in a direction.
func (t *tile) extent(dir geom.Vec2) float64 {
	local := t.turnIn(dir)
	return t.half.Dot(geom.Vec2{X: math.Abs(local.X), Y: math.Abs(local.Y)})
}

// shallowest returns the side of t through which another tile has the least way to leave, and that way's length.
func (t *tile) shallowest(o *tile) (normal geom.Vec2, depth float64) {
	depth = math.Inf(1)
	for _, axis := range [...]geom.Vec2{t.right, t.right.Perp()} {
		apart := o.pos.Sub(t.pos).Dot(axis)
		if overlap := t.extent(axis) + o.extent(axis) - math.Abs(apart); overlap < depth {
			normal, depth = axis.Scale(math.Copysign(1, apart)), overlap
		}
	}
	return normal, depth
}

// dent returns where another tile presses on a side of t: between the corners that
// have crossed that side, and nearer to the deeper.
func (t *tile) dent(o *tile, normal geom.Vec2) geom.Vec2 {
	var sum geom.Vec2
	var weight float64
	for _, sign := range [...]geom.Vec2{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
		corner := o.pos.Add(o.turnOut(geom.Vec2{X: o.half.X * sign.X, Y: o.half.Y * sign.Y}))
		if depth := t.extent(normal) - corner.Sub(t.pos).Dot(normal); depth > 0 {
			sum, weight = sum.Add(t.nearest(corner).Scale(depth)), weight+depth
		}
	}
	return sum.Scale(1 / max(weight, graze))
}

func closerThan(a, b geom.Vec2, distance float64) bool {
	gap := a.Sub(b)
	return gap.Dot(gap) < distance*distance
}

// touch returns where two bodies overlap.
func (b *Rigid2) touch(o *Rigid2) (c contact) {
	if !closerThan(b.centre.Pos, o.centre.Pos, b.reach+o.reach) {
		return c
	}
	right, otherRight := b.right(), o.right()
	for i := range b.pieces {
		if p := &b.pieces[i]; p.present() {
			if t := b.tile(p, right); closerThan(t.pos, o.centre.Pos, t.half.Len()+o.reach) {
				c.addTile(&t, o, otherRight)
			}
		}
	}
	return c
}

// addTile adds the overlaps of one of the first body's tiles with the whole of the second.
func (c *contact) addTile(t *tile, o *Rigid2, right geom.Vec2) {
	frame := tile{right: right}
	local, radius := frame.turnIn(t.pos.Sub(o.centre.Pos)).Add(o.mass.Centre), t.half.Len()
	for i := range o.pieces {
		p := &o.pieces[i]
		if !p.present() || !closerThan(local, p.Pos, radius+p.Size.Scale(0.5).Len()) {
			continue
		}
		other := o.tile(p, right)
		out, depth := t.shallowest(&other)
		back, otherDepth := other.shallowest(t)
		switch {
		case min(depth, otherDepth) <= graze:
		case depth <= otherDepth:
			c.add(t.dent(&other, out), out, depth)
		default:
			c.add(other.dent(t, back), back.Scale(-1), otherDepth)
		}
	}
}

// touchCircle returns where a body overlaps a circle.
func (b *Rigid2) touchCircle(circle geom.Circle) (c contact) {
	right := b.right()
	for i := range b.pieces {
		if p := &b.pieces[i]; p.present() {
			t := b.tile(p, right)
			point := t.nearest(circle.Pos)
			gap := circle.Pos.Sub(point)
			normal, depth := gap.Unit(), circle.Radius-gap.Len()
			if gap.Len() <= graze {
				normal, depth = t.shallowest(&tile{pos: circle.Pos})
				depth += circle.Radius
			}
			c.add(point, normal, depth)
		}
	}
	return c
}
