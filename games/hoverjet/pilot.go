package hoverjet

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// A pilot on foot, in metres and seconds.
const (
	eyeHeight           = 1.7
	walkSpeed           = 7
	walkAccel, airAccel = 50, 6
	jumpSpeed           = 6.5
	// Pilots fall faster than jets do, which makes a jump feel brisk.
	fallAccel, fallSpeed = 20, 60
	// leastFooting is the Y of the normal of the steepest slope that can be stood on, which a hangar's wall is beyond.
	leastFooting = 0.82
	// A pilot who is within this of the ground is on it, and so walks down a slope and does not skip.
	footReach = 0.15
	// A pilot's middle keeps this far from the line of a jet's fuselage.
	elbowRoom = 1.6
)

// A pilot is a player's body.
type pilot struct {
	Pos     geom.Vec3   `net:"range=2048,step=0.00390625"` // of its feet; it stays as it was while in a jet
	Vel     geom.Vec3   `net:"range=128,step=0.015625"`
	Yaw     float64     `net:"angle,bits=10"`
	Jet     sametick.ID // the one that it sits in, if any
	Dead    bool
	Respawn sametick.Timer // runs while it is dead or stranded

	stranded bool
	attacker sametick.Player // the last to have hit its jet,
	grudge   sametick.Timer  // who gets the kill until this runs out
}

func (p *pilot) onFoot() bool { return p.Jet == 0 && !p.Dead }

// walk is one tick of a pilot's life outside a jet.
func (r *game) walk(w *sametick.World, p *pilot, in input) {
	if !p.onFoot() {
		return
	}
	p.Yaw = in.LookYaw
	forward := geom.Heading(p.Yaw, 0)
	wanted := forward.Scale(in.Throttle).Add(forward.Cross(up).Scale(in.Slide)).Limit(1).Scale(walkSpeed)

	standing := p.Vel.Y <= 0 && altitude(p.Pos) < footReach && land.Normal(p.Pos).Y >= leastFooting
	accel, rise := float64(airAccel), max(p.Vel.Y-float64(fallAccel*w.Dt()), -fallSpeed)
	if standing {
		accel = walkAccel
		if in.Lift > 0 {
			standing, rise = false, jumpSpeed
		}
	}
	p.Vel = p.Vel.Flat().Add(wanted.Sub(p.Vel.Flat()).Limit(accel * w.Dt())).Add(up.Scale(rise)).Limit(speedLimit)
	p.Pos = p.Pos.Add(p.Vel.Scale(w.Dt()))
	for j := range r.jets.All(w) {
		p.avoid(j)
	}
	p.Pos = geom.Vec3{X: within(p.Pos.X, landEdge), Y: p.Pos.Y, Z: within(p.Pos.Z, landEdge)}
	p.tread(standing)
}

// avoid keeps a pilot out of a jet's fuselage. The wings are for ducking under.
func (p *pilot) avoid(j *jet) {
	from := p.Pos.Add(up.Scale(eyeHeight / 2)).Sub(j.Pos)
	if j.Wrecked || from.Dot(from) > jetRadius*jetRadius {
		return
	}
	nose := j.toWorld(ahead)
	away := from.Sub(nose.Scale(within(from.Dot(nose), fuselage.B.Z)))
	p.Pos = p.Pos.Add(away.Flat().Unit().Scale(max(elbowRoom-away.Len(), 0)))
}

// tread keeps a pilot's feet on the ground, and slides it off what is too steep.
func (p *pilot) tread(standing bool) {
	gap, normal := altitude(p.Pos), land.Normal(p.Pos)
	switch {
	case normal.Y >= leastFooting && (gap <= 0 || standing && gap < footReach):
		p.Pos.Y, p.Vel.Y = land.Height(p.Pos), 0
	case gap < 0:
		p.Pos = p.Pos.Sub(normal.Scale(gap * normal.Y))
		p.Pos.Y = max(p.Pos.Y, land.Height(p.Pos))
		p.Vel = p.Vel.Sub(normal.Scale(min(p.Vel.Dot(normal), 0)))
	}
}
