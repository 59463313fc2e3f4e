package protocol

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// endOfUpdates takes the place of a sort.
	endOfUpdates = int(core.Paused) + 1
	sumBits      = 16
)

// Updates holds news of InputDriven entities. Each tick that it speaks of is the one after the last.
type Updates struct {
	// Outset, if set, has the client start again from nothing.
	Outset *core.Outset
	// Was holds, in answer to a Doubt, the entities as they were in that snapshot. It is nil if the server cannot say.
	Was  []core.State
	List []core.Update
}

// A Doubt says that the checksum of a snapshot's tick was not the client's.
type Doubt struct{ Number int64 }

// A Finding is what a client found when its Doubt was answered, for the server's log.
type Finding struct{ core.Desync }

func (m Updates) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicUpdates))
	if o := m.Outset; w.Bool(o != nil) {
		w.Count(o.Tick)
		w.Count(o.Launched)
		w.Bits(o.Trail, 64)
		w.Bool(m.Was != nil)
		for _, s := range m.Was {
			w.Bool(true)
			writeShared(w, core.Added, s)
		}
		w.Bool(false)
	}
	for _, u := range m.List {
		w.Count(int64(u.Sort))
		switch u.Sort {
		case core.Ran, core.Paused:
		case core.Steered:
			w.Count(int64(u.Owner))
			wire.WriteDiff(w, u.Row)
		case core.Checked:
			w.Bits(uint64(u.Sum), sumBits)
		case core.Patched, core.Added, core.Removed:
			writeShared(w, u.Sort, u.State)
		}
	}
	w.Count(int64(endOfUpdates))
}

func writeShared(w *wire.Writer, sort core.UpdateSort, s core.State) {
	w.Count(int64(s.Kind.Index))
	w.Count(int64(s.ID))
	if sort == core.Removed {
		return
	}
	w.Count(int64(s.Owner))
	w.Count(s.Life)
	if sort == core.Patched {
		wire.WriteDiff(w, s.Row)
	} else {
		s.Kind.Schema.WriteWhole(w, wire.Owner, s.Row)
	}
}

// An UpdateReader decodes one message of updates after another into the same memory.
type UpdateReader struct {
	Meter wire.Meter // may be nil

	list []core.Update
	rows wire.Arena
}

// Decode is like the package's Decode for a message of TopicUpdates. What it returns is good until its next call.
func (d *UpdateReader) Decode(g *core.Game, data []byte) (Updates, error) {
	r := wire.NewReader(data)
	r.Meter = d.Meter
	r.Require(r.Count() == int64(TopicUpdates))
	d.rows.Reset()
	m := d.read(&r, g)
	d.list = m.List[:0]
	return m, r.Close()
}

func (d *UpdateReader) read(r *wire.Reader, g *core.Game) Updates {
	m := Updates{List: d.list}
	if r.Bool() {
		m.Outset = &core.Outset{Tick: r.Count(), Launched: int64(r.CountUpTo(core.BlockSize - 1)), Trail: r.Bits(64)}
		if r.Require(m.Outset.Tick <= wire.MaxExact); r.Bool() {
			m.Was = []core.State{}
		}
		for r.Bool() {
			m.Was = append(m.Was, d.readShared(r, g, core.Added))
			r.Require(len(m.Was) <= MaxBatch)
		}
	}
	// A tick costs its reader far more than the bit that asks for it, so a message has only a snapshot's worth.
	for ticks := int64(0); ; {
		sort := r.CountUpTo(endOfUpdates)
		if sort == endOfUpdates || r.Failed() {
			return m
		}
		u := core.Update{Sort: core.UpdateSort(sort)}
		switch u.Sort {
		case core.Ran, core.Paused:
			ticks++
		case core.Steered:
			u.Owner, u.Row = core.Player(r.Count()), g.Input.ReadDiff(&d.rows, r)
		case core.Checked:
			u.Sum = uint16(r.Bits(sumBits))
		case core.Patched, core.Added, core.Removed:
			u.State = d.readShared(r, g, u.Sort)
		}
		m.List = append(m.List, u)
		r.Require(ticks <= g.TicksPerSnapshot() && len(m.List) <= MaxBatch)
	}
}

func (d *UpdateReader) readShared(r *wire.Reader, g *core.Game, sort core.UpdateSort) core.State {
	s := core.State{Kind: pick(r, g.Kinds), ID: core.ID(r.Count())}
	if r.Failed() || sort == core.Removed {
		return s
	}
	s.Owner, s.Life = core.Player(r.Count()), r.Count()
	if sort == core.Patched {
		s.Row = s.Kind.Schema.ReadDiff(&d.rows, r)
	} else {
		s.Row = s.Kind.Schema.ReadRow(r, wire.Owner)
	}
	return s
}

func (m Doubt) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicDoubt))
	w.Count(m.Number)
}

func (m Finding) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicFinding))
	w.Count(m.Tick)
	if !w.Bool(m.Kind != nil) {
		w.Bool(m.Late)
		return
	}
	w.Count(int64(m.Kind.Index))
	w.Count(int64(m.ID))
	w.Count(int64(m.Column))
	w.Signed(m.Got)
	w.Signed(m.Want)
}

func readFinding(r *wire.Reader, g *core.Game) (m Finding) {
	if m.Tick = r.Count(); !r.Bool() {
		m.Late = r.Bool()
	} else if m.Kind = pick(r, g.Kinds); m.Kind != nil {
		m.ID, m.Column, m.Got, m.Want = core.ID(r.Count()), r.CountUpTo(m.Kind.Columns()-1), r.Signed(), r.Signed()
	}
	return m
}
