package hoverjet

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// A bot with no prey circles the airfield.
	patrolRadius, patrolHeight = 220, 90
	// It closes at full throttle from beyond chaseDistance, and veers off within passDistance.
	chaseDistance, passDistance = 110, 22
	// It keeps leastAltitude under it, and pulls up from ground that it would meet within lookAhead seconds.
	leastAltitude, lookAhead = 25, 2
	// It keeps pulling for this long after, or it would turn straight back into the same dive.
	pullUpTime = time.Second
	// steerGain is the stick for each radian that the nose is off.
	steerGain = 1.4
	// aimError is the most that its aim is off each way, in radians. It is enough that a beginner outlives a pass.
	aimError = 0.08
	// It fires the primary at what a shot reaches within the first, in seconds, and the secondary within the second.
	primaryReach, secondaryReach = 2.2, 1.3
)

// fight returns a bot's input in a jet that is running.
func (b *bot) fight(w *sametick.World, j *jet) input {
	in := input{Throttle: 1}
	way := patrol(j)
	if prey := b.jets.Get(w, b.prey); prey != nil {
		way = b.attack(w, j, prey, &in)
	}
	switch b.errand {
	case toSpace:
		way, in.Throttle = geom.Vec3{Y: 2 * sortieTop}.Sub(j.Pos), 1
	case toLand:
		way, in.Throttle = patrol(j), 1
	}
	if path := geom.Between(j.Pos, j.Pos.Add(j.Vel.Scale(lookAhead))); land.Clip(path).Length < path.Length {
		// A shut throttle brakes, which leaves room to turn.
		in.Throttle = 0
		b.alarm.Start(w, pullUpTime)
	}
	if !b.alarm.Ready(w) {
		way, in.Lift = j.toWorld(ahead.Add(up)).Flat().Unit().Add(up), 1
	} else if j.Altitude < leastAltitude {
		way.Y, in.Lift = max(way.Y, way.Flat().Len()/3), 1
	}
	in.Yaw, in.Pitch = steer(j.toOwn(way))
	return in
}

// steer returns the stick that turns the nose the short way toward a direction in the jet's own frame.
// It has few values, so that it seldom changes.
func steer(way geom.Vec3) (yaw, pitch float64) {
	angle := geom.Atan2(way.XY().Len(), -way.Z)
	stick := way.XY().Unit().Scale(min(angle*steerGain, 1.25))
	return math.Round(within(stick.X, 1)*4) / 4, math.Round(within(stick.Y, 1)*4) / 4
}

// patrol returns the way to a point that is a little further round the airfield.
func patrol(j *jet) geom.Vec3 {
	bearing, _ := j.Pos.Angles()
	return geom.Heading(bearing+0.6, 0).Scale(patrolRadius).Add(up.Scale(patrolHeight)).Sub(j.Pos)
}

// attack sets the throttle, the guns and the triggers against another jet, and returns the way to fly.
func (b *bot) attack(w *sametick.World, j, prey *jet, in *input) geom.Vec3 {
	gap := prey.Pos.Sub(j.Pos.Add(j.toWorld(eye)))
	if gap.Len() < chaseDistance {
		in.Throttle, in.Slide = b.mood.throttle, b.mood.slide
	}
	if lead, flight := intercept(gap, prey.Vel.Sub(j.Vel)); flight < primaryReach {
		// The aim is held while the jet turns, so it is set for the middle of that time.
		yaw, pitch := j.toOwn(geom.Turn(j.Spin.Scale(-thinkTime.Seconds())).Rotate(lead)).Angles()
		sight := geom.Between(j.Pos, prey.Pos)
		if math.Abs(yaw) < gunYaw && math.Abs(pitch) < gunPitch && land.Clip(sight).Length == sight.Length {
			in.LookYaw, in.LookPitch = yaw+w.RandomBetween(-aimError, aimError), pitch+w.RandomBetween(-aimError, aimError)
			in.Primary, in.Secondary = true, flight < secondaryReach
		}
	}
	if gap.Len() < passDistance {
		// Two who meet head on both go to their own right, and so miss each other.
		return gap.Add(j.toWorld(geom.Vec3{X: passDistance}))
	}
	if b.mood.straight && gap.Len() < chaseDistance {
		return j.toWorld(ahead)
	}
	return gap.Add(prey.Vel.Scale(0.5))
}

// intercept returns where to aim at a target, from its place and its velocity as the shooter
// sees them, and how long the shot takes. That is +Inf if no shot can catch it.
func intercept(gap, vel geom.Vec3) (lead geom.Vec3, flight float64) {
	// The time t solves |gap + vel·t| = shotSpeed·t.
	closing, square := -gap.Dot(vel), gap.Dot(gap)
	discriminant := float64(closing*closing) + float64((shotSpeed*shotSpeed-vel.Dot(vel))*square)
	if discriminant < 0 || closing+math.Sqrt(discriminant) <= 0 {
		return gap, math.Inf(1)
	}
	flight = square / (closing + math.Sqrt(discriminant))
	return gap.Add(vel.Scale(flight)), flight
}
