package protocol

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// MaxRefusal bounds the reason for refusing a request, in bytes. A longer one is cut.
const MaxRefusal = 500

// Events holds what happened in the ticks that end with one snapshot.
type Events struct {
	Number  int64
	List    []Event
	Flights []Flight
	// Answers has an item for each of the player's next requests: why it was refused, or "".
	Answers []string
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
		f.write(w, last, tick)
		last = f.ID
	}
	w.Bool(false)
	for _, refusal := range m.Answers {
		w.Bool(true)
		w.Blob([]byte(cut(refusal, MaxRefusal)))
	}
	w.Bool(false)
}

func (f Flight) write(w *wire.Writer, last core.ID, tick int64) {
	w.Signed(int64(f.ID - last))
	if !w.Bool(f.Launch != nil) {
		w.Count(tick - f.EndedAt)
		return
	}
	w.Count(int64(f.Kind.Index))
	w.Count(int64(f.Owner))
	f.Launch.Write(w, f.Kind, tick)
}

func readEvents(r *wire.Reader, g *core.Game, near int64) Events {
	m := Events{Number: r.Near(near, CounterBits)}
	tick := m.Number * g.TicksPerSnapshot()
	for r.Bool() {
		index := r.CountUpTo(len(g.Events) - 1)
		if r.Failed() {
			break
		}
		t := g.Events[index]
		e := Event{t, tick - r.Count(), r.Bool(), r.Bool(), t.Schema.NewRow()}
		t.Schema.ReadWhole(r, wire.Everyone, e.Row)
		m.List = append(m.List, e)
	}
	for last := core.ID(0); r.Bool(); {
		f := readFlight(r, g, last, tick)
		m.Flights, last = append(m.Flights, f), f.ID
	}
	for r.Bool() {
		m.Answers = append(m.Answers, readText(r))
	}
	return m
}

func readFlight(r *wire.Reader, g *core.Game, last core.ID, tick int64) (f Flight) {
	f.ID = last + core.ID(r.Signed())
	r.Require(f.ID > 0 && f.ID < wire.MaxExact)
	if !r.Bool() {
		f.EndedAt = tick - r.Count()
		return f
	}
	index := r.CountUpTo(len(g.Kinds) - 1)
	if r.Require(!r.Failed() && g.Kinds[index].Policy == core.Ballistic); !r.Failed() {
		f.Kind, f.Owner = g.Kinds[index], core.Player(r.Count())
		f.Launch = core.ReadLaunch(r, f.Kind, tick)
	}
	return f
}
