package physics

import (
	"fmt"
	"math"

	"github.com/sametick/sametick/geom"
)

const (
	// maxPlatformerSlope is the steepest Slope, in radians. On a steeper one a
	// single stride could climb through a floor.
	maxPlatformerSlope = 70 * math.Pi / 180

	// maxGraceSteps is the most steps for which a Grace or a Buffer lasts.
	maxGraceSteps = 63

	// Gravity is multiplied by these on the way down, and on the way up once the
	// button is let go. A tap therefore jumps about a third as high.
	fallWeight, cutWeight = 1.4, 3
	// A runner that reels is in control again below this share of its Speed.
	recovered = 0.25
	// leaning is the share of Skid that running against a push adds, and running with it takes away.
	leaning = 0.4
)

// A Runner is the state of a platformer's character. Between steps, Pos may be
// rounded to 1/512 m and Vel to 1/128 m/s.
type Runner struct {
	Pos geom.Vec2 // its lowest point
	Vel geom.Vec2 // on the ground this follows the slope; change it with Push
	Stance
}

// A Stance is what a Runner remembers besides its motion. The zero value is in the air.
// Its counts reach the Platformer's Grace and Buffer divided by dt.
type Stance struct {
	Grounded bool
	Reeling  bool  // carried by a push
	Jumping  bool  // on the way up from a jump
	Held     bool  // whether the button was down in the last step
	Grace    uint8 // steps left in which it can jump, though off the ground
	Buffer   uint8 // steps left in which a press will still become a jump
}

// Push knocks a runner back, adding to its velocity. It reels, with little say in
// where it goes, until it has nearly stopped moving sideways.
func (r *Runner) Push(vel geom.Vec2) {
	if vel == (geom.Vec2{}) {
		return
	}
	if r.Grounded && !r.Reeling {
		r.Vel.Y = 0
	}
	r.Vel = r.Vel.Add(vel)
	r.Grounded, r.Reeling, r.Jumping, r.Grace = false, true, false, 0
}

// An Intent is what a runner tries to do for one step.
type Intent struct {
	Move float64 // from -1 for left to 1 for right
	Jump bool    // whether the button is down; each press is one jump
	Slow float64 // the share of its running speed that it has lost, from 0 to 1
}

// A Platformer moves runners, which are upright capsules, over a Terrain and among walls.
type Platformer struct {
	Radius float64 // above zero
	Height float64 // from end to end, at least twice Radius
	Ledge  float64 // the tallest ledge that it is sure to walk up, less than Radius; a run adds a little
	Slope  float64 // the steepest ground that it is sure to stand on, in radians; 8° more has no footholds

	Speed    float64 // how fast it runs on the level; sideways it is slower on a slope
	Accel    float64 // how quickly it starts, stops and turns on the ground
	AirAccel float64 // the same in the air
	Skid     float64 // how quickly a push wears off: one of v carries about v²/(2 Skid)

	Gravity   float64 // its downward acceleration on the way up; it comes down faster
	FallSpeed float64 // the speed at which gravity stops adding to a fall
	Jump      float64 // how high it jumps with the button held
	Grace     float64 // for how many seconds after leaving the ground it can still jump
	Buffer    float64 // how many seconds before landing a press still counts
}

// Capsule returns the shape of a runner at pos.
func (p Platformer) Capsule(pos geom.Vec2) geom.Capsule {
	return Controller{Radius: p.Radius, Height: p.Height}.Capsule(pos.Vec3())
}

// Move returns the runner dt seconds later. One that overlaps the ground or a wall
// is first moved to where it can [Platformer.Fit]. If there is no such place it waits, or rises if it
// is buried.
func (p Platformer) Move(terrain *Terrain, walls []Wall, r Runner, intent Intent, dt float64) Runner {
	if !finite(r.Pos.X+r.Pos.Y+dt) || dt <= 0 {
		return r
	}
	if !finite(r.Vel.Len()) {
		r.Vel = geom.Vec2{}
	}
	c := p.course(terrain, walls)
	var buffer [usualEdges]Wall
	under := c.feel(c.gather(buffer[:0], r.Pos, skin), r.Pos, skin)
	if under.depth > skin || terrain.Contains(c.middle(r.Pos)) {
		pos, ok := p.Fit(terrain, walls, r.Pos)
		if !ok {
			return c.stuck(r)
		}
		r.Pos, under = pos, c.feel(c.gather(buffer[:0], pos, skin), pos, skin)
	}
	// A runner that has only just lost its footing can still jump.
	p.jump(&r, intent.Jump, dt)
	if r.Grounded && !under.holds {
		r.leave()
	}
	p.steer(&r, intent, under.floor, dt)
	if r.Grounded && !r.Reeling && r.Vel.X == 0 {
		// Standing does no arithmetic on Pos, so rounding has nothing to turn into creep.
		r.Vel = geom.Vec2{}
		return r
	}
	return c.move(r, dt)
}

// steer changes a runner's sideways speed.
func (p Platformer) steer(r *Runner, intent Intent, floor geom.Vec2, dt float64) {
	move := bounded(intent.Move, -1, 1)
	r.Reeling = r.Reeling && math.Abs(r.Vel.X) > recovered*p.Speed
	want, accel := float64(move*p.Speed*(1-bounded(intent.Slow, 0, 1))), p.AirAccel
	switch {
	case r.Reeling:
		want, accel = 0, p.Skid*(1-float64(move*math.Copysign(leaning, r.Vel.X)))
	case r.Grounded:
		want, accel = float64(want*(1+floor.Y)/2), p.Accel
	}
	change := float64(accel * dt)
	r.Vel.X = min(max(want, r.Vel.X-change), r.Vel.X+change)
}

// jump starts a jump if a recent press meets recent ground.
func (p Platformer) jump(r *Runner, held bool, dt float64) {
	steps := func(seconds float64) uint8 { return uint8(bounded(math.Round(seconds/dt), 0, maxGraceSteps)) + 1 }
	if held && !r.Held {
		r.Buffer = steps(p.Buffer)
	}
	if r.Grounded {
		r.Grace = steps(p.Grace)
	}
	if r.Buffer > 0 && r.Grace > 0 {
		speed := math.Sqrt(2 * p.Gravity * p.Jump)
		if r.Reeling {
			speed = max(speed, r.Vel.Y)
		}
		r.Vel.Y, r.Stance = speed, Stance{Jumping: true, Reeling: r.Reeling}
	}
	r.Held, r.Grace, r.Buffer = held, max(r.Grace, 1)-1, max(r.Buffer, 1)-1
}

// fall returns a runner's upward speed after some time in the air.
func (p Platformer) fall(r Runner, dt float64) float64 {
	gravity := p.Gravity
	switch {
	case r.Vel.Y <= 0:
		gravity *= fallWeight
	case r.Jumping && !r.Held:
		gravity *= cutWeight
	}
	return max(r.Vel.Y-float64(gravity*dt), min(r.Vel.Y, -p.FallSpeed))
}

// leave takes a runner off the ground. Only a push turns a slope into a ramp.
func (r *Runner) leave() {
	if r.Grounded = false; !r.Reeling {
		r.Vel.Y = 0
	}
}

func (p Platformer) check() {
	least := min(p.Ledge, p.Slope, p.Speed, p.Accel, p.AirAccel, p.Skid, p.Gravity, p.FallSpeed, p.Jump, p.Grace, p.Buffer)
	most := max(p.Height, p.Speed, p.Accel, p.AirAccel, p.Skid, p.Gravity, p.FallSpeed, p.Jump, p.Grace, p.Buffer)
	sound := least >= 0 && finite(most) && p.Ledge < p.Radius && p.Height >= 2*p.Radius && p.Slope <= maxPlatformerSlope
	if !sound {
		panic(fmt.Sprintf("physics: a Platformer is %+v: give it finite numbers and none below zero, "+
			"a Radius above its Ledge, a Height of at least twice that, and a Slope of at most 70°", p))
	}
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// bounded returns the nearest number to v between two limits. NaN counts as zero.
func bounded(v, low, high float64) float64 {
	if math.IsNaN(v) {
		v = 0
	}
	return min(max(v, low), high)
}
