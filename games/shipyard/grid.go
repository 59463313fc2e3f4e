package shipyard

import "github.com/sametick/sametick"

const (
	side     = 9
	cells    = side * side
	coreCell = cells / 2
)

// The ways that a module can face, which also index [Input] and [Ship.Burning].
const (
	Forward = iota
	Right
	Back
	Left
)

// A Module is what one cell holds. An engine pushes the ship, and a weapon fires, the way that it faces.
type Module struct {
	Part   Part `net:"max=7"`
	Facing int  `net:"max=3"`
	Health int  `net:"max=255"`
	reload sametick.Timer
}

// A Grid is a ship's layout, in cells of a metre. Cell row*9 + column has its
// centre at (column-4, row-4) from the core, so row 8 is at the nose.
type Grid [cells]Module
