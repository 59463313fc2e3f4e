package hoverjet

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// The values of jet.Engine.
const (
	off = iota
	startup
	idle
	acceleration
)

// A jet's own axes are three.js's.
var (
	ahead = geom.Vec3{Z: -1}
	up    = geom.Vec3{Y: 1}
)

// A jet belongs to whoever is aboard. Each step is about the coarsest at which it still comes to rest.
type jet struct {
	Pos  geom.Vec3 `net:"range=2048,step=0.001953125"`
	Vel  geom.Vec3 `net:"range=128,step=0.00390625"`
	Rot  geom.Quat `net:"range=1,step=0.00006103515625"`
	Spin geom.Vec3 `net:"range=16,step=0.00048828125"` // about the world's axes

	Engine   int            `net:"max=3"` // Off, Startup, Idle or Acceleration
	Starting sametick.Timer // runs during Startup
	Throttle float64        `net:"min=0,max=1,step=0.0005"`    // what the pilot has built up
	Thrust   float64        `net:"min=0,max=1,step=0.0005"`    // what the engine has spooled up to
	Push     geom.Vec3      `net:"range=1,step=0.00048828125"` // the way of the thrust, which trails the nose
	Stick    stick          `net:"range=1,step=0.00390625"`

	// Where the guns point, as for [geom.Heading], from the nose.
	AimYaw, AimPitch   float64 `net:"range=1,step=0.0009765625"`
	Primary, Secondary sametick.Timer
	Left               bool // the left barrel is next

	Altitude float64 `net:"min=0,max=2048,step=0.125"` // of Pos, above the ground below it
	Hover    float64 `net:"min=0,max=1,step=0.015625"` // how much of the ground effect it feels

	Health  [parts]int `net:"max=1500"` // body, left wing, right wing, engine
	Wrecked bool
	Parked  bool // it is at rest on the ground, and sleeps until it is started or knocked
	Pad     int  `net:"max=7"` // its home, which picks its colour

	recall sametick.Timer // until it goes back to its pad
}

// stick holds the axes of an input as the rules have smoothed them.
type stick struct{ Slide, Lift, Pitch, Yaw, Roll float64 }

// newJet returns a whole jet, parked on its pad.
func newJet(pad int) jet {
	home := pads[pad]
	return jet{
		Pos: home.Pos.Add(geom.Vec3{Y: restHeight}), Rot: geom.Turn(geom.Vec3{Y: home.Yaw}), Push: geom.Heading(home.Yaw, 0),
		Altitude: restHeight, Health: fullHealth, Parked: true, Pad: pad,
	}
}

// drive is one tick of a jet's life. It fires last, so that a shot leaves from where the tick ends.
func (r *game) drive(w *sametick.World, j *jet, in input) {
	if j.Engine == startup && j.Starting.Ready(w) {
		j.Engine, j.Parked = idle, false
	}
	if j.running() {
		j.obey(in, w.Dt())
	}
	if !j.Parked {
		r.fly(w, j, in)
	}
	if j.running() {
		r.shoot(w, j, in)
	}
}

func (j *jet) running() bool { return j.Engine >= idle }

// obey moves the controls toward what the pilot asks for, and the engine after them.
func (j *jet) obey(in input, dt float64) {
	s := &j.Stick
	s.Slide, s.Lift = approach(s.Slide, in.Slide, stickRate*dt), approach(s.Lift, in.Lift, stickRate*dt)
	s.Pitch, s.Yaw = approach(s.Pitch, in.Pitch, stickRate*dt), approach(s.Yaw, in.Yaw, stickRate*dt)
	s.Roll = approach(s.Roll, in.Roll, stickRate*dt)
	j.AimYaw = approach(j.AimYaw, within(geom.WrapAngle(in.LookYaw), gunYaw), gunRate*dt)
	j.AimPitch = approach(j.AimPitch, within(geom.WrapAngle(in.LookPitch), gunPitch), gunRate*dt)

	j.Throttle = approach(j.Throttle, max(in.Throttle, 0), throttleRate*dt)
	j.Thrust = approach(j.Thrust, mix(idleThrust, 1, j.Throttle), spoolRate*dt)
	j.Engine = idle
	if j.Throttle > 0 {
		j.Engine = acceleration
	}
}

// shutDown zeroes every control and turns the engine off.
func (j *jet) shutDown() {
	j.Engine, j.Throttle, j.Thrust, j.Hover = off, 0, 0, 0
	j.Stick, j.AimYaw, j.AimPitch = stick{}, 0, 0
	j.Starting.Stop()
}

func (j *jet) rigid() physics.Rigid3 {
	return physics.NewRigid3(physics.Motion3{Pos: j.Pos, Vel: j.Vel, Rot: j.Rot, Spin: j.Spin}, mass)
}

func (j *jet) become(body *physics.Rigid3) {
	m := body.Motion()
	j.Pos, j.Vel, j.Rot, j.Spin = m.Pos, m.Vel.Limit(speedLimit), m.Rot, m.Spin.Limit(spinLimit)
}

// toOwn takes a direction from the world's frame to the jet's.
func (j *jet) toOwn(v geom.Vec3) geom.Vec3 { return j.Rot.Unit().Inverse().Rotate(v) }

// toWorld undoes toOwn.
func (j *jet) toWorld(v geom.Vec3) geom.Vec3 { return j.Rot.Unit().Rotate(v) }
