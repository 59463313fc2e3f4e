package hoverjet

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// A jet that touches the ground with its engine off, and moves less than this, is parked.
const parkingSpeed, parkingSpin = 0.08, 0.03

// A flight is one tick of a jet's motion.
type flight struct {
	*jet
	body physics.Rigid3
	dt   float64

	nose, normal geom.Vec3 // of the jet, and of the ground below
	space, pace  float64   // from 0 to 1: how far it is into space, and how near to the air's top speed
}

// fly applies a tick's forces to a jet, and moves it.
func (r *game) fly(w *sametick.World, j *jet, in input) {
	f := flight{jet: j, body: j.rigid(), dt: w.Dt(), normal: up, space: ramp(j.Pos.Y, spaceFrom, spaceAt)}
	f.nose, f.pace = f.body.ToWorld(ahead), min(j.Vel.Len()/airTopSpeed, 1)
	j.Push = j.Push.Add(f.nose.Sub(j.Push).Scale(swingRate * f.dt)).Unit()
	if j.running() {
		f.hover()
		f.thrust()
		f.rotate()
		f.stabilise()
		f.shift(max(-in.Throttle, 0))
	} else {
		f.accelerate(up.Scale(-gravity))
	}
	f.drag()
	f.confine()

	touch, touched := f.body.Land(hull, land)
	f.body.Move(f.dt)
	j.become(&f.body)
	j.Altitude = max(altitude(j.Pos), 0)
	if !touched {
		return
	}
	r.knock(w, j, touch.Ball, touch.Speed)
	if !j.running() && j.Vel.Len() < parkingSpeed && j.Spin.Len() < parkingSpin {
		j.Parked, j.Vel, j.Spin = true, geom.Vec3{}, geom.Vec3{}
	}
}

// accelerate applies a force, for each unit of mass, at the centre of mass.
func (f *flight) accelerate(by geom.Vec3) { f.body.Push(by.Scale(jetMass*f.dt), mass.Centre) }

// turn applies a torque, for each unit of inertia, with the signs of a stick.
func (f *flight) turn(pitch, yaw, roll float64) {
	f.body.Twist(geom.Vec3{X: pitch * mass.Inertia.X, Y: -yaw * mass.Inertia.Y, Z: -roll * mass.Inertia.Z}.Scale(f.dt))
}

// hover is the ground effect. Higher up the engine carries the jet's weight. Lower down it hands that
// over to a lift which falls off with the square of the altitude, and equals the weight at hoverHeight.
func (f *flight) hover() {
	height := max(altitude(f.Pos), restHeight)
	if f.Hover = ramp(height, hoverRange, hoverFull); f.Hover == 0 {
		return
	}
	// It feels the slope that is coming as well as the one below, so a fast jet starts up a hill in time.
	f.normal = land.Normal(f.Pos).Add(land.Normal(f.Pos.Add(f.Vel.Scale(hoverLead)))).Unit()
	inverted := max(0, -f.body.ToWorld(up).Y)
	lift := float64(min(hoverHeight*hoverHeight/(height*height), hoverMost) * mix(1, 1+invertedLift, inverted))
	f.accelerate(up.Scale((lift - 1) * gravity * f.Hover))

	// Damping goes by the speed toward the slope, not by the rate of fall, so it also carries a jet over hills.
	closing := -f.body.Vel().Dot(f.normal)
	damping := float64(hoverDamping * 2 * math.Sqrt(2*gravity/hoverHeight))
	if closing > 0 {
		damping += float64(hoverCushion * f.Vel.Flat().Len())
	} else {
		// It lets go of a pilot who means to climb.
		damping *= 1 - max(f.Stick.Lift, float64(f.Throttle*ramp(f.nose.Dot(f.normal), 0, 0.3)))
	}
	f.accelerate(f.normal.Scale(closing * damping * f.Hover))
}

func (f *flight) thrust() {
	power := max(f.Thrust-idleThrust, 0) / (1 - idleThrust)
	f.accelerate(f.Push.Scale(fullThrust * power * mix(brokenThrust, 1, f.soundness(engine))))
}

// rotate turns the jet as the stick says, and toward the wing that is worse off.
func (f *flight) rotate() {
	left, right := f.soundness(leftWing), f.soundness(rightWing)
	// A turn settles at the rate at which this and the drags cancel.
	power := (angularDrag + steadying) * mix(brokenAgility, 1, (left+right)/2)
	f.turn(f.Stick.Pitch*pitchRate*power, f.Stick.Yaw*yawRate*power, f.Stick.Roll*rollRate*power)
	if lopsided := (left - right) * f.pace; lopsided != 0 {
		f.turn(0, lopsided*brokenYaw, lopsided*brokenRoll)
	}
}

// stabilise levels the jet, as far as its pilot is not asking for something else.
func (f *flight) stabilise() {
	f.body.Drag(0, steadying, f.dt)
	// At speed near the ground, level means along the slope.
	level := f.body.ToBody(up.Add(f.normal.Sub(up).Scale(f.Hover * f.pace)).Unit())
	roll, pitch := level.X, level.Z
	if level.Y < 0 {
		// Upside down the pull is whole, where it would fade to nothing at exactly inverted.
		roll, pitch = math.Copysign(level.XY().Len(), level.X), -pitch
	}
	air, handsOff := 1-f.space, 1-ramp(max(math.Abs(f.Stick.Pitch), math.Abs(f.Stick.Roll)), 0, 0.5)
	roll *= mix(rollLevelling*air, hoverLevelling, f.Hover)
	// An open throttle holds a climb or a dive, but the ground effect always lifts a nose that points into the ground.
	shut := 1 - ramp(f.Throttle, 0, 0.25)
	if level.Z > 0 {
		pitch *= mix(pitchLevelling*air*shut, hoverLevelling, f.Hover)
	} else {
		pitch *= mix(pitchLevelling*air, hoverLevelling, f.Hover) * mix(1-ramp(-level.Z, 0.1, 0.3), 1, shut)
	}
	f.turn(pitch*handsOff, 0, roll*handsOff)
}

// shift is the sideways and vertical movement. It pulls the jet's velocity toward what the stick asks for:
// across the nose always, which makes a jet go where it points, and every way as the throttle shuts.
func (f *flight) shift(back float64) {
	wanted := f.body.ToWorld(geom.Vec3{X: f.Stick.Slide * slideSpeed, Y: f.Stick.Lift * liftSpeed, Z: back * backSpeed})
	lacking := wanted.Sub(f.body.Vel())
	across := lacking.Sub(f.nose.Scale(lacking.Dot(f.nose)))
	f.accelerate(across.Scale(mix(airGrip, spaceGrip, f.space) * mix(brokenGrip, 1, f.soundness(body))))

	hold := lacking.Scale(holdGrip)
	brake := lacking.Scale(1 / f.dt).Limit(holdBrake)
	// It would stop the jet short of hoverHeight.
	brake.Y = mix(brake.Y, 0, f.Hover)
	f.accelerate(hold.Add(brake).Scale(1 - ramp(f.Throttle, 0, 0.25)))
}

func (f *flight) drag() {
	const (
		airResistance   = (fullThrust - airDrag*airTopSpeed) / (airTopSpeed * airTopSpeed)
		spaceResistance = (fullThrust - spaceDrag*spaceTopSpeed) / (spaceTopSpeed * spaceTopSpeed)
	)
	resistance := float64(mix(airResistance, spaceResistance, f.space) * f.body.Vel().Len())
	f.body.Drag(mix(airDrag, spaceDrag, f.space)+resistance, angularDrag, f.dt)
}

// confine turns back a jet that is beyond the border or the ceiling.
func (f *flight) confine() {
	inward := geom.Vec3{X: within(f.Pos.X, border), Y: min(f.Pos.Y, ceiling), Z: within(f.Pos.Z, border)}.Sub(f.Pos)
	if inward == (geom.Vec3{}) {
		return
	}
	leaving := max(0, -f.body.Vel().Dot(inward.Unit()))
	f.accelerate(inward.Scale(borderSpring).Add(inward.Unit().Scale(leaving * borderDrag)))
}
