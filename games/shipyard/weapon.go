package shipyard

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// A Shot is a projectile, owned by the player who fired it.
type Shot struct {
	Pos    geom.Vec2      `net:"range=640,step=0.05,rate=Vel"`
	Vel    geom.Vec2      `net:"range=200,step=0.1"`
	Weapon Part           `net:"max=7"`
	Fuse   sametick.Timer `net:"expires"`
}

// Killed announces the loss of a core.
type Killed struct {
	Victim, Killer sametick.Player // the killer is the last to have hit the ship, if anyone has
	Weapon         Part            `net:"max=7"` // Empty if the ring finished it
}
