package hoverjet

import (
	"math"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// This is the table of how a jet flies and fights. Units are metres, seconds and radians. Forces are
// given for each unit of mass or inertia. A drag or a grip is the share of a speed that goes in a second.
const (
	jetMass = 1500
	gravity = 9.8

	// Controls: how much of its travel each covers in a second.
	stickRate    = 8
	throttleRate = 2
	spoolRate    = 0.5

	// Engine.
	startupTime = 3 * time.Second
	idleThrust  = 0.1 // carries the jet's weight; only what is above it drives the jet on
	fullThrust  = 25
	swingRate   = 5 // of the thrust toward the nose

	// Ground effect.
	hoverHeight  = 5
	hoverFull    = 8    // it is whole up to here,
	hoverRange   = 20   // and gone from here
	hoverMost    = 2.5  // the most that it lifts, in weights
	hoverDamping = 0.5  // as a share of critical damping; the grip and the hold supply the rest
	hoverCushion = 0.08 // more damping toward the ground, for each m/s across it
	hoverLead    = 0.5  // how far ahead it feels the slope, in seconds
	invertedLift = 0.6  // extra when upside down, which makes room for the wings to swing through

	// Air and space. Besides its plain drag, each has one that grows with speed and sets the top speed.
	spaceFrom, spaceAt         = 300, 600
	airDrag, spaceDrag         = 0.2, 0.1
	airTopSpeed, spaceTopSpeed = 55, 70
	airGrip, spaceGrip         = 1.3, 0.8 // against moving in any way but along the nose
	angularDrag                = 2

	// Rotation, at full stick.
	pitchRate, yawRate, rollRate = 1.6, 1.3, 2.8

	// Stabilisation. Levelling is the turn's acceleration for each radian that the jet is off level.
	steadying      = 4 // adds to the angular drag
	hoverLevelling = 9
	rollLevelling  = 4 // in the air; there is no level in space
	pitchLevelling = 0.6

	// Sideways and vertical movement, at full stick, and holding still with the throttle shut.
	slideSpeed, liftSpeed, backSpeed = 20, 16, 12
	holdGrip                         = 0.9
	holdBrake                        = 0.5 // ends the last of a drift, which a grip alone never does

	// A spring turns jets back from beyond the border and the ceiling.
	border, ceiling          = 1100, 1400
	borderSpring, borderDrag = 1, 2
	// No knock can leave a jet faster than these, so its fields always fit.
	speedLimit, spinLimit = 120, 12

	// Knocks.
	bumpSpeed             = 2.5    // the least that is heard
	safeSpeed, crashSpeed = 12, 60 // the most that is harmless, and the least that takes a whole body's health

	// What is left of the handling when a part has no health, and how a lost wing drags at top speed.
	brokenThrust, brokenAgility, brokenGrip = 0.5, 0.55, 0.7
	brokenRoll, brokenYaw                   = 1.5, 0.5

	// Guns.
	gunYaw, gunPitch                   = 45 * math.Pi / 180, 30 * math.Pi / 180
	gunRate                            = 5 // at which they turn
	converge                           = 100
	shotSpeed, shotLife                = 50, 3 * time.Second
	primaryInterval, secondaryInterval = 200 * time.Millisecond, time.Second
	primaryDamage, secondaryDamage     = 50, 200

	restHeight = 1.4 // of a parked jet's middle
)

var (
	fullHealth = [parts]int{body: 1500, leftWing: 500, rightWing: 500, engine: 350}

	// The centre of mass is low and toward the engine.
	mass = physics.Mass3{Total: jetMass, Centre: geom.Vec3{Y: -0.3, Z: 0.4}, Inertia: geom.Vec3{X: 7000, Y: 11000, Z: 5000}}

	// A jet stands on all but the first of its hull's balls.
	hull = physics.Hull{Bounce: 0.25, Friction: 0.6, Balls: []physics.Ball{
		{Radius: 1.35},
		{Pos: geom.Vec3{Y: -0.2, Z: -3.6}, Radius: 1.2},
		{Pos: geom.Vec3{X: -3.5, Y: -0.2, Z: 1}, Radius: 1.2},
		{Pos: geom.Vec3{X: 3.5, Y: -0.2, Z: 1}, Radius: 1.2},
		{Pos: geom.Vec3{Y: -0.2, Z: 3.6}, Radius: 1.2},
	}}

	eye  = geom.Vec3{Y: 1, Z: -2.2}
	guns = [2]geom.Vec3{{X: -2.2, Y: -0.2, Z: -2}, {X: 2.2, Y: -0.2, Z: -2}}
)
