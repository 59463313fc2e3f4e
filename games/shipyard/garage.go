package shipyard

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const slots = 6

// A Garage is where one player builds. It exists in the garage phase alone.
type Garage struct {
	Ready  bool
	Offers [slots]Offer `net:"owner"`
	Open   [cells]bool  `net:"owner"` // where a new module may go
	Stats  Stats        `net:"owner,snap"`
}

// An Offer is what a slot holds.
type Offer struct {
	Part Part           `net:"max=7"`
	Next sametick.Timer // until the slot gets another
}

// Stats say how a ship will fly.
type Stats struct {
	Mass   float64    `net:"max=250,step=0.5"`  // in tonnes
	Centre geom.Vec2  `net:"range=4,step=0.01"` // of mass, in metres from the core
	Thrust [4]float64 `net:"max=10000,step=1"`  // in kilonewtons, by facing
	Turn   float64    `net:"max=3,step=0.01"`   // in radians a second, at full steer
}

// Place asks to move an offer onto the ship. It names the part, since the slot may have changed meanwhile.
type Place struct {
	Slot   int  `net:"max=5"`
	Part   Part `net:"max=7"`
	Cell   int  `net:"max=80"`
	Facing int  `net:"max=3"`
}

// Move asks to move a module and turn it. To turn it where it is, make To the same as From.
type Move struct {
	From, To int `net:"max=80"`
	Facing   int `net:"max=3"`
}

// Scrap asks to throw a module away.
type Scrap struct {
	Cell int `net:"max=80"`
}

// Ready says whether a player is done. The garage closes early when all are.
type Ready struct{ Ready bool }
