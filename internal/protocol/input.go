package protocol

import (
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// MaxChanges is the most changes of input in one packet.
const MaxChanges = 8

const (
	heldBits, heldStep = 4, 8 * time.Millisecond
	// MaxHeld stands for that time or any longer.
	MaxHeld = (1<<heldBits - 1) * heldStep
)

// maxViewSpan bounds, in snapshots, each distance that a view is written with.
const maxViewSpan = 1 << CounterBits

// A Change is a player's input from one tick on.
type Change struct {
	Tick  int64
	Row   wire.Row
	Aimed bool      // a shot was cast in this tick
	View  core.View // what its player saw, if so
}

// A State is the state of an Owned entity, sent with no promise that it arrives.
type State struct {
	core.Claim
	// After is how many reliable claims were made before it.
	After int64
}

// An Inputs is the Stream body going up.
type Inputs struct {
	Stamp int64 // the client's clock in milliseconds; only the low bits travel
	// Held is how long before the stamp the packet came that this one acks. It travels in
	// steps of heldStep, up to MaxHeld.
	Held    time.Duration
	Changes []Change // oldest first
	States  []State

	game      *core.Game
	coder     wire.Coder
	rows      [MaxChanges]wire.Row
	stateRows wire.Arena
}

// NewInputs returns a body to write from, or read into, again and again.
func NewInputs(g *core.Game) *Inputs {
	in := &Inputs{game: g, coder: wire.NewCoder(g.Input)}
	for i := range in.rows {
		in.rows[i] = g.Input.NewRow()
	}
	return in
}

// Write writes the whole body, leaving out the last states and then the oldest changes
// if it would pass size bytes. It returns how many states it wrote.
func (in *Inputs) Write(w *wire.Writer, size int) (states int) {
	Stream.Write(w)
	w.Bits(uint64(in.Stamp), CounterBits)
	w.Bits(uint64(min(in.Held, MaxHeld)/heldStep), heldBits)
	mark := w.Len()
	for changes := in.Changes; ; changes = changes[1:] {
		if in.writeChanges(w, changes); w.Len() < size*8 {
			break
		}
		w.Truncate(mark)
	}
	for ; states < len(in.States); states++ {
		mark = w.Len()
		w.Bool(true)
		w.Bits(uint64(in.States[states].After), CounterBits)
		if writeClaim(w, in.game, &in.States[states].Claim); w.Len() >= size*8 {
			w.Truncate(mark)
			break
		}
	}
	w.Bool(false)
	return states
}

func (in *Inputs) writeChanges(w *wire.Writer, changes []Change) {
	in.coder.Reset()
	w.Count(int64(len(changes)))
	for i, c := range changes {
		if i == 0 {
			w.Bits(uint64(c.Tick), CounterBits)
			in.game.Input.WriteWhole(w, wire.Owner, c.Row)
		} else {
			w.Count(c.Tick - changes[i-1].Tick - 1)
			in.coder.Write(w, wire.Owner, c.Row, changes[i-1].Row)
		}
		if w.Bool(c.Aimed) {
			writeView(w, in.game, c.View, c.Tick)
		}
	}
}

func writeView(w *wire.Writer, g *core.Game, v core.View, tick int64) {
	w.Signed(tick/g.TicksPerSnapshot() - v.From)
	w.Count(v.To - v.From)
	w.Count(v.At - v.From*core.ViewSteps)
}

func readView(r *wire.Reader, g *core.Game, tick int64) (v core.View) {
	behind := r.Signed()
	r.Require(behind > -maxViewSpan && behind < maxViewSpan)
	v.From = tick/g.TicksPerSnapshot() - behind
	v.To = v.From + int64(r.CountUpTo(maxViewSpan))
	v.At = v.From*core.ViewSteps + int64(r.CountUpTo(maxViewSpan*core.ViewSteps))
	return v
}

// Read reads what follows the body's type, given the server's tick and how many reliable
// claims it has had. The rows of changes and states are good until the next Read.
func (in *Inputs) Read(r *wire.Reader, nearTick, nearClaims int64) {
	in.coder.Reset()
	in.stateRows.Reset()
	in.Stamp, in.Changes = int64(r.Bits(CounterBits)), in.Changes[:0]
	in.Held = time.Duration(r.Bits(heldBits)) * heldStep
	for i := range r.CountUpTo(MaxChanges) {
		c := Change{Row: in.rows[i]}
		if i == 0 {
			c.Tick = r.Near(nearTick, CounterBits)
			in.game.Input.ReadWhole(r, wire.Owner, c.Row)
		} else {
			c.Tick = in.Changes[i-1].Tick + 1 + int64(r.CountUpTo(wire.MaxSteps/4))
			copy(c.Row, in.rows[i-1])
			in.coder.Read(r, wire.Owner, c.Row)
		}
		if c.Aimed = r.Bool(); c.Aimed {
			c.View = readView(r, in.game, c.Tick)
		}
		in.Changes = append(in.Changes, c)
	}
	for in.States = in.States[:0]; r.Bool(); {
		after := r.Near(nearClaims, CounterBits)
		in.States = append(in.States, State{readClaim(&in.stateRows, r, in.game, core.Stated, nearTick), after})
	}
}

// Release turns an input into that of a player who touches nothing. Angles stay,
// since letting go of a mouse does not turn anyone round.
func Release(s *wire.Schema, row wire.Row) {
	for i := range s.Fields {
		if f := &s.Fields[i]; f.Role != wire.Angle {
			row[i] = f.Fit(0)
		}
	}
}

// InputNumbers are an input for a caller that lacks the game's types: its numbers in
// the order of their declaration, with 1 for true. A client's SetInput takes a pointer to them.
type InputNumbers []float64
