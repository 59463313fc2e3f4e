package testgame

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
)

// Checkpoint returns a copy of a whole world.
func Checkpoint(w *sametick.World) []byte { return core.WorldOf(w).Checkpoint() }

// Restore returns the world that a checkpoint was taken of.
func Restore(g *sametick.Game, checkpoint []byte) (*sametick.World, error) {
	w, err := core.Restore(core.GameOf(g), checkpoint)
	if err != nil {
		return nil, err
	}
	return (*sametick.World)(w.Handle()), nil
}
