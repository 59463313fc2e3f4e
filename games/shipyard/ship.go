package shipyard

import "github.com/sametick/sametick/geom"

const (
	topSpeed  = 22
	fullSteer = 4 // the range of Input.Steer
)

// Input is what a pilot is doing.
type Input struct {
	Thrust, Fire [4]bool // by facing
	Steer        int     `net:"range=4"` // 4 is hard left, and -4 hard right
}

// A Ship is one rigid body. It exists from the garage's opening until it loses its
// core. Pos and Vel are the core's, so that nothing jumps when modules break off.
type Ship struct {
	Pos     geom.Vec2 `net:"range=320,step=0.02,rate=Vel"`
	Vel     geom.Vec2 `net:"range=64,step=0.05"`
	Angle   float64   `net:"angle,bits=11,rate=Spin"` // anticlockwise; at 0 the nose points along +Y
	Spin    float64   `net:"range=5,step=0.02"`
	Burning [4]bool   // by facing
	Cells   Grid
}
