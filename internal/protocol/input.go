package protocol

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// MaxChanges is the most changes of input in one packet.
const MaxChanges = 8

// maxViewSpan bounds, in snapshots, each distance that a view is written with.
const maxViewSpan = 1 << CounterBits

// A Change is a player's input from one tick on.
type Change struct {
	Tick  int64
	Row   wire.Row
	Aimed bool      // a shot was cast in this tick
	View  core.View // what its player saw, if so
}

// An Inputs is the Stream body going up.
type Inputs struct {
	Stamp   int64    // the client's clock in milliseconds; only the low bits travel
	Changes []Change // oldest first

	game  *core.Game
	coder wire.Coder
	rows  [MaxChanges]wire.Row
}

// NewInputs returns a body to write from, or read into, again and again.
func NewInputs(g *core.Game) *Inputs {
	in := &Inputs{game: g, coder: wire.NewCoder(g.Input)}
	for i := range in.rows {
		in.rows[i] = g.Input.NewRow()
	}
	return in
}

// Write writes the whole body, leaving out the oldest changes if it would pass size bytes.
func (in *Inputs) Write(w *wire.Writer, size int) {
	Stream.Write(w)
	w.Bits(uint64(in.Stamp), CounterBits)
	mark := w.Len()
	for changes := in.Changes; ; changes = changes[1:] {
		if in.writeChanges(w, changes); w.Len() <= size*8 {
			return
		}
		w.Truncate(mark)
	}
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
			w.Signed(c.Tick/in.game.TicksPerSnapshot() - c.View.From)
			w.Count(c.View.To - c.View.From)
			w.Count(c.View.At - c.View.From*core.ViewSteps)
		}
	}
}

// Read reads what follows the body's type. The rows are good until the next Read.
func (in *Inputs) Read(r *wire.Reader, nearTick int64) {
	in.coder.Reset()
	in.Stamp, in.Changes = int64(r.Bits(CounterBits)), in.Changes[:0]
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
			behind := r.Signed()
			r.Require(behind > -maxViewSpan && behind < maxViewSpan)
			c.View.From = c.Tick/in.game.TicksPerSnapshot() - behind
			c.View.To = c.View.From + int64(r.CountUpTo(maxViewSpan))
			c.View.At = c.View.From*core.ViewSteps + int64(r.CountUpTo(maxViewSpan*core.ViewSteps))
		}
		in.Changes = append(in.Changes, c)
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
