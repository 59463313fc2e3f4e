package physics

import (
	"math"

	"github.com/sametick/sametick/geom"
)

// halvings finds how far a blocked stride can go to within the skin.
const halvings = 7

// move carries a runner on for dt seconds, in strides too short to cross any edge.
func (c *course) move(r Runner, dt float64) Runner {
	longest := float64(c.Radius / 2)
	reach := (r.Vel.Len() + float64(cutWeight*c.Gravity*dt)) * dt
	strides := bounded(math.Ceil(reach/longest), 1, maxStrides)
	dt /= strides
	var buffer [usualEdges]Wall
	for range int(strides) {
		near := c.gather(buffer[:0], r.Pos, max(c.Radius, float64(c.steepest*longest))+c.Ledge)
		if r.Grounded && !r.Reeling {
			if r = c.walk(near, r, within(float64(r.Vel.X*dt), longest)); r.Grounded {
				continue
			}
		}
		before := r.Vel
		if !r.Grounded {
			r.Vel.Y = c.fall(r, dt)
		}
		// The mean velocity makes a jump as high at any tick rate.
		r = c.fly(near, r, before.Add(r.Vel).Scale(dt/2).Limit(longest))
		r.Jumping = r.Jumping && r.Vel.Y > 0
	}
	return r
}

// walk moves a runner sideways along the ground, as far as it is open. Where the
// ground falls away, the runner is returned unmoved and in the air.
func (c *course) walk(near []Wall, r Runner, way float64) Runner {
	if way == 0 {
		return r
	}
	lowest := r.Pos.Y - c.climb(way)
	to, ok := c.seat(near, r, way, lowest)
	if ok && (to.Pos.Y >= r.Pos.Y-skin || c.overGround(near, to.Pos)) {
		return to
	}
	if ok || c.feel(near, r.Pos.Add(geom.Vec2{X: way}), 0).depth <= snug {
		r.leave()
		return r
	}
	for range halvings {
		way = float64(way / 2)
		if to, ok := c.seat(near, r, way, lowest); ok {
			r = to
		}
	}
	r.Vel = geom.Vec2{}
	return r
}

// climb returns how far the ground may rise or fall in one stride.
func (c *course) climb(way float64) float64 {
	return max(c.Ledge, float64(c.steepest*math.Abs(way))) + skin
}

// seat moves a runner sideways and lowers it onto what is there, no further than
// some height. It reports whether it has room and footing.
func (c *course) seat(near []Wall, r Runner, way, lowest float64) (Runner, bool) {
	slopeTop := r.Pos.Y + float64(c.steepest*math.Abs(way))
	r.Pos.X += way
	r.Pos.Y = highestPerch(near, r.Pos.X, c.Radius, r.Pos.Y+c.Radius+c.climb(way)) - c.Radius
	if r.Pos.Y < lowest {
		return r, false
	}
	// What it has just risen counts toward a ledge, or it could climb one twice as tall.
	lifted := *c
	lifted.Ledge -= max(r.Pos.Y-slopeTop, 0)
	t := lifted.feel(near, r.Pos, snug)
	r.stand(t.floor)
	return r, t.holds && t.depth <= snug
}

func (r *Runner) stand(floor geom.Vec2) {
	r.Grounded, r.Vel.Y = true, -r.Vel.X*floor.X/floor.Y
}

// overGround reports whether there is ground not far below a runner's axis. If not,
// it is at a brink, and following the curve of its own foot would yank it down.
func (c *course) overGround(near []Wall, pos geom.Vec2) bool {
	return highestPerch(near, pos.X, 0, pos.Y+c.Radius) >= pos.Y+c.Radius-c.Radius/c.upright-c.Ledge
}

// highestPerch returns how high the centre of a circle rests, if it is lowered from some height.
func highestPerch(near []Wall, x, radius, from float64) float64 {
	highest := math.Inf(-1)
	for _, wall := range near {
		if height := wall.perch(x, radius); height <= from && height > highest {
			highest = height
		}
	}
	return highest
}

// fly moves a runner a short way through the air, sliding along what it meets.
func (c *course) fly(near []Wall, r Runner, way geom.Vec2) Runner {
	landing := r.Vel.Y <= 0 && !r.Reeling
	if landing {
		// Being pushed out of a slope would shift a runner downhill.
		if to, ok := c.seat(near, r, way.X, r.Pos.Y+way.Y); ok {
			return to
		}
	}
	// In a sharp corner the pushes do not settle, but a shorter way may still be open.
	for range halvings {
		to := r
		to.Pos = r.Pos.Add(way)
		if to, t, ok := c.squeeze(near, r.Pos, to); ok {
			to.Grounded = t.holds && (landing || r.Reeling && to.Vel.Dot(t.floor) <= skin)
			if to.Grounded && landing {
				to.stand(t.floor)
			}
			return to
		}
		way, r.Vel = way.Scale(0.5), r.Vel.Scale(0.5)
	}
	r.Vel, r.Grounded = geom.Vec2{}, c.feel(near, r.Pos, skin).holds
	return r
}
