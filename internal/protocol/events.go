package protocol

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// MaxRefusal bounds the reason for refusing a request, in bytes. A longer one is cut.
const MaxRefusal = 500

const earlyBits = 8

// Events holds what happened in some of the ticks that end with one snapshot.
type Events struct {
	Number  int64
	List    []Event
	Flights []Flight
	Orders  []*core.Order
	Entries []core.Entry
	// Answers has an item for each of the player's next requests: why it was refused, or "".
	Answers []string
}

// Len returns how many items the message holds.
func (m Events) Len() int {
	return len(m.List) + len(m.Flights) + len(m.Orders) + len(m.Entries) + len(m.Answers)
}

// Clear empties the message, and keeps its memory.
func (m *Events) Clear() {
	m.List, m.Flights, m.Orders, m.Entries, m.Answers = m.List[:0], m.Flights[:0], m.Orders[:0], m.Entries[:0], m.Answers[:0]
}

// An Event is a core.Event as one player is told it.
type Event struct {
	Type     *core.EventType
	Tick     int64
	Personal bool // it was sent to this player alone
	Mine     bool // this player may have predicted it
	Row      wire.Row
}

// A Flight is a launch, or else an id and the tick in which that entity ended.
type Flight struct {
	core.Flight
	EndedAt int64
}

func (m Events) write(w *wire.Writer, g *core.Game) {
	tick := m.Number * g.TicksPerSnapshot()
	w.Count(int64(TopicEvents))
	w.Bits(uint64(m.Number), CounterBits)
	for _, e := range m.List {
		w.Bool(true)
		w.Count(int64(e.Type.Index))
		w.Count(tick - e.Tick)
		w.Bool(e.Personal)
		w.Bool(e.Mine)
		e.Type.Schema.WriteWhole(w, wire.Everyone, e.Row)
	}
	w.Bool(false)
	var last core.ID
	for _, f := range m.Flights {
		w.Bool(true)
		last = writeFlightID(w, f.ID, last)
		f.write(w, tick)
	}
	w.Bool(false)
	for _, o := range m.Orders {
		w.Bool(true)
		writeOrder(w, o)
	}
	w.Bool(false)
	for _, entry := range m.Entries {
		w.Bool(true)
		entry.Write(w)
	}
	w.Bool(false)
	for _, refusal := range m.Answers {
		w.Bool(true)
		w.Blob([]byte(cut(refusal, MaxRefusal)))
	}
	w.Bool(false)
}

// writeFlightID writes an id for a reader who knows the last of the server's own that was written.
func writeFlightID(w *wire.Writer, id, last core.ID) core.ID {
	if block, serial, launched := id.Launched(); w.Bool(launched) {
		w.Count(block)
		w.Count(serial)
		return last
	}
	w.Signed(int64(id - last))
	return id
}

func readFlightID(r *wire.Reader, last core.ID) core.ID {
	if r.Bool() {
		return core.LaunchedID(int64(r.CountUpTo(core.Blocks-1)), int64(r.CountUpTo(core.BlockSize-1)))
	}
	id := last + core.ID(r.Signed())
	_, _, launched := id.Launched()
	r.Require(id > 0 && id < wire.MaxExact && !launched)
	return id
}

func (f Flight) write(w *wire.Writer, tick int64) {
	if !w.Bool(f.Launch != nil) {
		switch w.Count(tick - f.EndedAt); {
		case !w.Bool(f.Landing != nil):
		case w.Bool(f.Brief):
			w.Count(int64(f.Landing.Target))
			w.Bits(uint64(f.Early), earlyBits)
		default:
			writeImpact(w, *f.Landing)
		}
		return
	}
	w.Count(int64(f.Kind.Index))
	w.Count(int64(f.Owner))
	f.Launch.Write(w, f.Kind, tick)
}

func readEvents(r *wire.Reader, g *core.Game, near int64) Events {
	m := Events{Number: r.Near(near, CounterBits)}
	tick := m.Number * g.TicksPerSnapshot()
	more := func() bool {
		another := r.Bool()
		r.Require(!another || m.Len() < MaxBatch)
		return another && !r.Failed()
	}
	for more() {
		if t := pick(r, g.Events); t != nil {
			m.List = append(m.List, Event{t, tick - r.Count(), r.Bool(), r.Bool(), t.Schema.ReadRow(r, wire.Everyone)})
		}
	}
	for last := core.ID(0); more(); {
		f := readFlight(r, g, readFlightID(r, last), tick)
		if _, _, launched := f.ID.Launched(); !launched {
			last = f.ID
		}
		m.Flights = append(m.Flights, f)
	}
	for more() {
		m.Orders = append(m.Orders, readOrder(r, g))
	}
	for more() {
		m.Entries = append(m.Entries, core.ReadEntry(r, g))
	}
	for more() {
		m.Answers = append(m.Answers, readText(r))
		r.Require(len(m.Answers[len(m.Answers)-1]) <= MaxRefusal)
	}
	return m
}

func readFlight(r *wire.Reader, g *core.Game, id core.ID, tick int64) (f Flight) {
	if f.ID = id; !r.Bool() {
		switch f.EndedAt = tick - r.Count(); {
		case !r.Bool():
		case r.Bool():
			f.Brief, f.Landing, f.Early = true, &core.Impact{Target: core.ID(r.Count())}, uint8(r.Bits(earlyBits))
		default:
			f.Landing = new(readImpact(r))
		}
		return f
	}
	f.Kind = pick(r, g.Kinds)
	if r.Require(f.Kind != nil && f.Kind.Policy == core.Ballistic); !r.Failed() {
		f.Owner, f.Launch = core.Player(r.Count()), core.ReadLaunch(r, f.Kind, tick)
	}
	return f
}
