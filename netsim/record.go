package netsim

import (
	"errors"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
)

// recording stands between a match's servers and its recorder, so that what
// [Simulate] does to the world after the match is not taken for a part of it.
type recording struct {
	to     server.Recorder
	newest *core.World
	ended  bool
}

func (r *recording) Follow(w *core.World, seed uint64, checkpoint []byte) core.Witness {
	r.newest = w
	return onlooker{r.to.Follow(w, seed, checkpoint), r}
}

func (r *recording) end(truth *core.World) error {
	if r.ended = true; r.to != nil && r.newest != truth {
		return errors.New("two players took the room over at once, and the recording followed the one who gave way: try another seed")
	}
	return nil
}

type onlooker struct {
	core.Witness
	recording *recording
}

func (w onlooker) Tick(controlOf func(core.Player) *core.Control, emitted []core.Event) {
	if !w.recording.ended {
		w.Witness.Tick(controlOf, emitted)
	}
}
