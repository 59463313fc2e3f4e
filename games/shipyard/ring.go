package shipyard

import "github.com/sametick/sametick/geom"

// The Ring bounds space, round the origin, and closes to nothing.
type Ring struct {
	Radius float64 `net:"max=200,step=0.05,rate=Growth"`
	Growth float64 `net:"range=20,step=0.01"`
}

// An Asteroid stands still, and stops ships and shots.
type Asteroid struct {
	Pos    geom.Vec2 `net:"range=200,step=0.01"`
	Radius float64   `net:"max=10,step=0.01"`
}
