package replay

import (
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/wire"
)

// A camera writes down what each tick has done to a world. A recording and its verifying use the same.
type camera struct {
	*tables
	world *core.World
	seen  [][]sighting // by kind, each in order of id
	spare []sighting
	time  [2]int64 // the last row of the clock
	row   []int64
}

// A sighting is an entity as it was last written.
type sighting struct {
	id  core.ID
	row []int64
}

func newCamera(t *tables, w *core.World) *camera {
	return &camera{tables: t, world: w, seen: make([][]sighting, len(w.Game.Kinds))}
}

// cutTo goes on with another world, whose ids need not mean the same.
func (c *camera) cutTo(b *tape.Block, w *core.World) {
	for i, seen := range c.seen {
		for _, s := range seen {
			b.Add(tape.States, c.gone, int64(s.id))
		}
		c.seen[i] = nil
	}
	c.world = w
	for _, e := range w.Backlog() {
		if e.Entry != nil {
			c.writeEntry(b, e.Entry)
		}
	}
}

// shoot writes the tick that has just run. A block's first has all states, and the others those that changed.
func (c *camera) shoot(b *tape.Block, emitted []core.Event) {
	w, whole := c.world, b.Moments == 0
	if now := [2]int64{w.Tick - b.First - b.Moments, int64(w.RoomOwner)}; whole || now != c.time {
		c.time = now
		b.Add(tape.States, c.clock, 0, now[:]...)
	}
	for _, k := range w.Game.Kinds {
		c.writeKind(b, k, whole)
	}
	for i := range emitted {
		if e := &emitted[i]; e.Entry != nil {
			c.writeEntry(b, e.Entry)
		} else if e.Type != nil {
			c.row = append(append(c.row[:0], e.Row...), int64(e.To), w.Tick-e.Tick)
			b.Add(tape.Events, c.events+e.Type.Index, int64(e.Cause), c.row...)
		}
	}
}

func (c *camera) writeEntry(b *tape.Block, e *core.Entry) {
	if e.Row == nil {
		b.Add(tape.Notes, c.editions+e.Type.Index, 0, int64(e.Edition))
	} else {
		b.Add(tape.Notes, c.journals+e.Type.Index, 0, e.Row...)
	}
}

func (c *camera) writeKind(b *tape.Block, k *core.Kind, whole bool) {
	before, now := c.seen[k.Index], c.spare[:0]
	for _, e := range c.world.Tables[k.Index] {
		if e.Absent {
			continue
		}
		for ; len(before) > 0 && before[0].id < e.ID; before = before[1:] {
			b.Add(tape.States, c.gone, int64(before[0].id))
		}
		s, row := sighting{id: e.ID}, c.rowOf(e)
		if len(before) > 0 && before[0].id == e.ID {
			s, before = before[0], before[1:]
		}
		if whole || !slices.Equal(row, s.row) {
			s.row = append(s.row[:0], row...)
			b.Add(tape.States, c.kinds+k.Index, int64(e.ID), row...)
		}
		now = append(now, s)
	}
	for _, s := range before {
		b.Add(tape.States, c.gone, int64(s.id))
	}
	c.seen[k.Index], c.spare = append(c.seen[k.Index][:0], now...), now
}

// rowOf returns an entity's record, which is good until the next call. A Ballistic one's is its launch, so it seldom changes.
func (c *camera) rowOf(e *core.Entity) []int64 {
	if l := e.Launch; l != nil {
		var stop int64
		if e.Course != nil {
			stop = 1 + int64(float64(min(e.Course.Stop-float64(l.Tick), maxFlight)*tape.StopSteps))
		}
		c.row = append(append(c.row[:0], l.Row...), int64(e.Owner), e.Life, l.Tick, stop)
	} else {
		c.row = append(packInto(c.row, e.Kind.Schema, e.Data), int64(e.Owner), e.Life)
	}
	return c.row
}

// maxFlight is more ticks than any projectile flies for, and stands for never.
const maxFlight = 1 << 32

func packInto(row []int64, s *wire.Schema, data unsafe.Pointer) []int64 {
	row = slices.Grow(row[:0], len(s.Fields))[:len(s.Fields)]
	_ = s.Pack(row, data) // The server reports a value that does not fit.
	return row
}
