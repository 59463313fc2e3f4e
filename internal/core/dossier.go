package core

import (
	"slices"
	"time"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// MaxEvidence is how long the server keeps what it needs to explain a correction or a shot.
const MaxEvidence = 4 * time.Second

// Teleported takes the place of a field's index in a touch.
const Teleported = -1

// A Dossier is the evidence that a world keeps for a player who has asked for explanations.
// Keeping it changes nothing in the world.
type Dossier struct {
	// Touches are, on the server, the changes to the player's Predicted entities that the player's own steps did not make.
	Touches []Touch
	// Trials are the player's shots, oldest first.
	Trials []*Trial
	// Sent reports, on the server, whether the player was sent an entity in a snapshot. Number 0 stands for the newest.
	Sent func(id ID, number int64) bool

	watched []watched
}

// A Touch is a change to one field of an entity.
type Touch struct {
	Tick  int64
	ID    ID
	Field int
}

// watched is an entity, and a copy of it as its player's machine would have it.
type watched struct {
	entity *Entity
	life   int64
	data   unsafe.Pointer
}

// OpenDossier starts to keep evidence for a player. Touches are noticed from the end of the next tick on.
func (w *World) OpenDossier(p Player) *Dossier {
	if w.Dossiers == nil {
		w.Dossiers = map[Player]*Dossier{}
	}
	w.Dossiers[p] = &Dossier{}
	return w.Dossiers[p]
}

// CloseDossier stops keeping it.
func (w *World) CloseDossier(p Player) {
	if delete(w.Dossiers, p); len(w.Dossiers) == 0 {
		w.Dossiers = nil
	}
}

// Forget drops the evidence of the ticks before one.
func (d *Dossier) Forget(tick int64) {
	d.Touches = slices.DeleteFunc(d.Touches, func(t Touch) bool { return t.Tick < tick })
	d.Trials = slices.DeleteFunc(d.Trials, func(t *Trial) bool { return t.Tick < tick })
}

// watch takes fresh copies of the Predicted entities of every player who has a dossier.
func (w *World) watch() {
	for p, d := range w.Dossiers {
		d.watched = slices.DeleteFunc(d.watched, func(c watched) bool { return c.entity.Absent || c.entity.Owner != p })
	}
	for _, k := range w.Game.Kinds {
		if w.PolicyOf(k) != Predicted {
			continue
		}
		for _, e := range w.Tables[k.Index] {
			if d := w.Dossiers[e.Owner]; d != nil && !slices.ContainsFunc(d.watched, func(c watched) bool { return c.entity == e }) {
				d.watched = append(d.watched, watched{entity: e, data: k.New()})
			}
		}
	}
	for _, d := range w.Dossiers {
		d.keep()
	}
}

func (w *World) notice() {
	for _, d := range w.Dossiers {
		d.notice(w)
	}
}

// keep takes the entities as they are to be what their player expects.
func (d *Dossier) keep() {
	for i := range d.watched {
		c := &d.watched[i]
		c.life = c.entity.Life
		c.entity.Kind.Schema.Copy(c.data, c.entity.Data)
	}
}

// notice records what has changed since keep. A change between two ticks belongs to the later.
func (d *Dossier) notice(w *World) {
	tick := w.Tick
	if !w.stepping {
		tick++
	}
	for _, c := range d.watched {
		e := c.entity
		if e.Life != c.life {
			d.Touches = append(d.Touches, Touch{tick, e.ID, Teleported})
		}
		for i := range e.Kind.Schema.Fields {
			if f := &e.Kind.Schema.Fields[i]; f.Value(e.Data) != f.Value(c.data) {
				d.Touches = append(d.Touches, Touch{tick, e.ID, i})
			}
		}
	}
}

// driveWatched is drive on a server that keeps dossiers. What a step does to its own player's entities is no touch.
func (w *World) driveWatched(step Step, e *Entity, control *Control) {
	d := w.Dossiers[e.Owner]
	if d == nil || w.PolicyOf(e.Kind) != Predicted {
		w.drive(step, e, control)
		return
	}
	d.notice(w)
	w.drive(step, e, control)
	d.keep()
}

// unforeseen runs, in the middle of a step, code that only the server runs. What that changes is a touch, whoever's the step is.
func (w *World) unforeseen(by *Entity, run func()) {
	var d *Dossier
	if by != nil && w.Mode == Deciding && w.PolicyOf(by.Kind) == Predicted {
		d = w.Dossiers[by.Owner]
	}
	if d == nil {
		run()
		return
	}
	d.keep()
	run()
	d.notice(w)
}

// Reads is a set of the parts of a world that the game's code has looked at.
type Reads uint64

// The parts of a world that are not kinds.
const (
	ReadJournals Reads = 1 << 63
	ReadPlayers  Reads = 1 << 62 // who is in the game, and who owns the room
)

// ReadKind returns the bit of a kind. Kinds past the 61st share one.
func ReadKind(k *Kind) Reads { return 1 << min(k.Index, 61) }

// Unrounded returns the kinds that everyone is sent, and that the server has more finely than it sends them.
func (w *World) Unrounded() (kinds Reads) {
	for _, k := range w.Game.Kinds {
		if !w.Hides(k) && slices.ContainsFunc(w.Tables[k.Index], unrounded) {
			kinds |= ReadKind(k)
		}
	}
	return kinds
}

func unrounded(e *Entity) bool {
	for i := range e.Kind.Schema.Fields {
		f := &e.Kind.Schema.Fields[i]
		if f.Owner || f.Role != wire.Float && f.Role != wire.Angle {
			continue
		}
		if steps, _ := f.Steps(f.Value(e.Data)); f.Units(steps) != f.Value(e.Data) {
			return true
		}
	}
	return false
}
