package shipyard

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const (
	topSpeed  = 22
	fullSteer = 4 // the range of input.Steer
	// shipReach is further than any corner of the grid is from the core.
	shipReach = 6.4
)

// Spin dies away within a fifth of a second, so a tap turns a ship by a set angle, however late it arrives.
var vacuum = physics.Space2{Bounce: 0.4, Friction: 0.3, Drag: 0.4, SpinDrag: 5, TopSpeed: topSpeed, TopSpin: 4}

// input is what a pilot is doing.
type input struct {
	Thrust, Fire [4]bool // by facing
	Steer        int     `net:"range=4"` // 4 is hard left, and -4 hard right
}

// A ship is one rigid body. It exists from the garage's opening until it loses its
// core. Pos and Vel are the core's, so that nothing jumps when modules break off.
type ship struct {
	Pos     geom.Vec2 `net:"range=320,step=0.02,rate=Vel"`
	Vel     geom.Vec2 `net:"range=64,step=0.05"`
	Angle   float64   `net:"angle,bits=11,rate=Spin"` // anticlockwise; at 0 the nose points along +Y
	Spin    float64   `net:"range=5,step=0.02"`
	Burning [4]bool   // by facing
	Cells   grid

	input    input
	attacker sametick.Player // who last hit it
}

func (s *ship) motion() physics.Motion2 {
	return physics.Motion2{Pos: s.Pos, Vel: s.Vel, Angle: s.Angle, Spin: s.Spin}
}

// turnRate returns how fast full steer turns a ship. The torque grows with the ship, but not as fast as its inertia.
func turnRate(mass physics.Mass2) float64 { return 2.4 / (1 + math.Sqrt(mass.Inertia)/30) }

// fly applies every ship's controls, then moves them all.
func (y *shipyard) fly(w *sametick.World) {
	var pieces [seats][cells]physics.Piece2
	var bodies [seats]physics.Rigid2
	ships := make([]*ship, 0, seats)
	for s := range y.ships.All(w) {
		i := len(ships)
		ships, pieces[i] = append(ships, s), s.Cells.pieces()
		bodies[i] = physics.NewRigid2(s.motion(), pieces[i][:])
		y.propel(w, s, &bodies[i])
		y.fence(w, s, &bodies[i])
	}
	rocks := make([]geom.Circle, 0, mostAsteroids)
	for a := range y.asteroids.All(w) {
		rocks = append(rocks, geom.Circle(*a))
	}
	vacuum.Move(bodies[:len(ships)], rocks, w.Dt())
	for i, s := range ships {
		m := bodies[i].Motion()
		s.Pos, s.Vel, s.Angle, s.Spin = m.Pos, m.Vel, m.Angle, m.Spin
	}
}

// propel steers, and burns the engines that face the way that the pilot asks for. Each pushes
// at a point most of the way to the centre of mass, so a lopsided ship pulls but can be flown.
func (y *shipyard) propel(w *sametick.World, s *ship, body *physics.Rigid2) {
	mass, assist := body.Mass(), float64(y.assist.Get(w))/100
	body.Twist(float64(s.input.Steer) / fullSteer * turnRate(mass) * vacuum.SpinDrag * mass.Inertia * w.Dt())
	s.Burning = [4]bool{}
	for cell, m := range s.Cells {
		if m.Part == engine && s.input.Thrust[m.Facing] {
			s.Burning[m.Facing] = true
			at := offset(cell).Scale(1 - assist).Add(mass.Centre.Scale(assist))
			body.Push(ways[m.Facing].Scale(parts[engine].Thrust*w.Dt()), at)
		}
	}
}
