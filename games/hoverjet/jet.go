package hoverjet

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// The values of [Jet.Engine].
const (
	off = iota
	startup
	idle
	acceleration
)

// A Jet belongs to whoever is in its seat. Its own axes are three.js's: the nose is
// toward -Z, the right wing toward X, and Y is up.
type Jet struct {
	Pos  geom.Vec3 `net:"range=2048,step=0.001953125"`
	Vel  geom.Vec3 `net:"range=128,step=0.00390625"`
	Rot  geom.Quat `net:"range=1,step=0.00006103515625"`
	Spin geom.Vec3 `net:"range=16,step=0.0009765625"` // about the world's axes

	Engine   int            `net:"max=3"` // Off, Startup, Idle or Acceleration
	Starting sametick.Timer // runs during Startup
	Throttle float64        `net:"min=0,max=1,step=0.0009765625"` // what the pilot has built up
	Thrust   float64        `net:"min=0,max=1,step=0.0009765625"` // what the engine has spooled up to
	Push     geom.Vec3      `net:"range=1,step=0.00048828125"`    // the way of the thrust, which trails the nose
	Stick    Stick          `net:"range=1,step=0.00390625"`

	// Where the guns point, as for [geom.Heading], from the nose.
	AimYaw, AimPitch   float64 `net:"range=1,step=0.0009765625"`
	Primary, Secondary sametick.Timer
	Left               bool // the left barrel is next

	Altitude float64 `net:"min=0,max=2048,step=0.125"` // of Pos, above the ground below it
	Hover    float64 `net:"min=0,max=1,step=0.015625"` // how much of the ground effect it feels

	Health  [parts]int `net:"max=1500"` // body, left wing, right wing, engine
	Wrecked bool
	Parked  bool // it is at rest with its engine off, and costs nothing to run
	Pad     int  `net:"max=7"` // its home, which picks its colour
}

// Stick holds the axes of an [Input] as the rules have smoothed them.
type Stick struct{ Slide, Lift, Pitch, Yaw, Roll float64 }

// newJet returns a whole jet, parked on its pad.
func newJet(pad int) Jet {
	home := pads[pad]
	return Jet{
		Pos: home.Pos.Add(geom.Vec3{Y: restHeight}), Rot: geom.Turn(geom.Vec3{Y: home.Yaw}), Push: geom.Heading(home.Yaw, 0),
		Altitude: restHeight, Health: fullHealth, Parked: true, Pad: pad,
	}
}
