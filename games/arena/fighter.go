package arena

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// Distances are in metres, and speeds in metres a second.
const (
	eyeHeight = 1.6
	maxPitch  = 1.55 // just short of straight up, where a yaw means nothing

	walkSpeed = 8
	jumpSpeed = 11
	// How fast a fighter's velocity follows the stick, in m/s².
	groundGrip = 90
	airGrip    = 40

	dashSpeed    = 24
	dashTime     = 250 * time.Millisecond
	dashCooldown = 2500 * time.Millisecond

	shieldTime     = 1500 * time.Millisecond
	shieldCooldown = 9 * time.Second
)

var body = physics.Controller{Radius: 0.5, Height: 1.9, Ledge: 0.3, Slope: math.Pi / 4, Gravity: 80}

// A fighter is a player's body. Others are sent only what they need to draw it.
type fighter struct {
	Pos   geom.Vec3 `net:"range=64,step=0.001953125"` // of its feet, to 1/512 m
	Yaw   float64   `net:"angle,bits=10"`
	Pitch float64   `net:"angle,bits=8"`

	Grounded, Dashing, Shielded, Reloading bool

	Health int  `net:"max=100,unpredicted"`
	Dead   bool `net:"unpredicted"`
	Score  int  `net:"max=100,unpredicted"`
	Deaths int  `net:"max=999,unpredicted"`

	Vel   geom.Vec3 `net:"range=96,step=0.015625,owner"`
	Ammo  int       `net:"max=50,owner"`              // in the rifle
	Spare int       `net:"max=200,owner,unpredicted"` // the server adds to it at pickups
	// Each runs until the thing can be done again.
	Trigger, Reload, Dash, Shield sametick.Timer `net:"owner"`
	Respawn                       sametick.Timer `net:"owner,unpredicted"`

	killer sametick.Player
}

func (f *fighter) eye() geom.Vec3 { return f.Pos.Add(geom.Vec3{Y: eyeHeight}) }

// active reports whether the fighter can move and shoot. One that has fallen stops
// by itself, so that its player predicts the stop without waiting for the verdict.
func (f *fighter) active() bool { return !f.Dead && !f.fallen() }

func (f *fighter) fallen() bool { return f.Pos.Y < fortress.DeathZone }

// pitch returns the input's pitch, within what a neck allows.
func (in input) pitch() float64 { return geom.Clamp(in.Pitch, -maxPitch, maxPitch) }

// way returns where the input steers, at a length of at most 1.
func (in input) way() geom.Vec3 {
	forward, right := axes(in.Yaw)
	return forward.Scale(in.Forward).Add(right.Scale(in.Right)).Limit(1)
}

// axes returns the level directions ahead of and to the right of someone facing yaw.
func axes(yaw float64) (forward, right geom.Vec3) {
	forward = geom.Heading(yaw, 0)
	return forward, forward.Cross(geom.Vec3{Y: 1})
}

// move turns a fighter, uses its abilities, and carries it through the level.
func move(w *sametick.World, f *fighter, in input) {
	f.Yaw, f.Pitch = in.Yaw, in.pitch()
	if !f.active() {
		f.Vel, f.Dashing, f.Shielded = geom.Vec3{}, false, false
		return
	}
	shield(w, f, in)
	dash(w, f, in)
	controller := body
	if f.Dashing {
		controller.Gravity = 0
	} else {
		walk(w, f, in)
	}
	moved := controller.Move(level, physics.Body{Pos: f.Pos, Vel: f.Vel, Grounded: f.Grounded}, w.Dt())
	f.Pos, f.Vel, f.Grounded = moved.Pos, moved.Vel, moved.Grounded
}

func walk(w *sametick.World, f *fighter, in input) {
	grip := float64(airGrip)
	if f.Grounded {
		grip = groundGrip
	}
	vel := f.Vel.Flat().Limit(walkSpeed)
	vel = vel.Add(in.way().Scale(walkSpeed).Sub(vel).Limit(grip * w.Dt()))
	f.Vel.X, f.Vel.Z = vel.X, vel.Z
	if in.Jump && f.Grounded {
		f.Vel.Y = jumpSpeed
	}
}

// dash throws a fighter the way it is steering, or else ahead, and level through the air.
func dash(w *sametick.World, f *fighter, in input) {
	if in.Dash && f.Dash.Ready(w) {
		f.Dash.Start(w, dashCooldown)
		if in.Right == 0 && in.Forward == 0 {
			in.Forward = 1
		}
		f.Vel = in.way().Unit().Scale(dashSpeed)
	}
	f.Dashing = f.Dash.Left(w) > dashCooldown-dashTime
}

// shield wraps a fighter in a bubble that no shot enters or leaves.
func shield(w *sametick.World, f *fighter, in input) {
	if in.Shield && f.Shield.Ready(w) {
		f.Shield.Start(w, shieldCooldown)
	}
	f.Shielded = f.Shield.Left(w) > shieldCooldown-shieldTime
}
