package client

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

const (
	// memoryLength reaches back past the recap of a checkpoint that is several seconds old.
	memoryLength = 8 * time.Second
	// maxMemory bounds the events that are remembered, whatever a server sends. The oldest give way.
	maxMemory = 4096
)

// A memory holds the events that the view has lately had. A room that is resumed from
// a checkpoint sends some again, and may do again what it took back. Neither is shown twice.
type memory struct {
	game   *core.Game
	shown  []protocol.Event // in about the order of their ticks
	echoes []protocol.Event // from before the room was resumed: each stands for one that is sent after
	redone int64            // the first tick that was run again
}

func (m *memory) note(e protocol.Event) {
	// Old ones go in a batch, so that a list is seldom shifted.
	if length := m.game.Ticks(memoryLength); len(m.shown) > 0 && m.shown[0].Tick < e.Tick-2*length {
		m.shown = slices.DeleteFunc(m.shown, func(old protocol.Event) bool { return old.Tick < e.Tick-length })
	}
	if len(m.shown) == maxMemory {
		m.shown = slices.Delete(m.shown, 0, maxMemory/4)
	}
	m.shown = append(m.shown, e)
}

// amend gives the end of a flight, which the client worked out for itself, the tick that the server has for it, and would send it again with.
func (m *memory) amend(f *flight, servers int64) {
	for i, e := range slices.Backward(m.shown) {
		if e.Type == f.Kind.Ended && e.Tick == f.toldAt && slices.Equal(e.Row, f.toldRow) {
			m.shown[i].Tick = servers
			return
		}
	}
}

// repeats reports whether the view had an event before the room was resumed. What happens a
// second time differs in when and where, so the nearest one of the same sort is taken to be it.
func (m *memory) repeats(e protocol.Event) bool {
	if len(m.echoes) == 0 || e.Tick >= m.redone+m.game.Ticks(protocol.RedoSpan) {
		return false
	}
	near := m.game.Ticks(sameEffect)
	// Around the start of the recap, an echo may be of an event that is too old to be sent again.
	edge := m.redone - m.game.Ticks(protocol.Recap) + near
	best, least := -1, int64(0)
	for i, echo := range m.echoes {
		apart := max(echo.Tick-e.Tick, e.Tick-echo.Tick)
		fits := apart <= near || echo.Tick > edge
		if fits && echo.Type == e.Type && echo.Mine == e.Mine && e.Type.Schema.Akin(echo.Row, e.Row) && (best < 0 || apart < least) {
			best, least = i, apart
		}
	}
	if best >= 0 {
		m.echoes = slices.Delete(m.echoes, best, best+1)
	}
	return best >= 0
}

// resume takes over what the view had on the last connection, in a room that has gone back since.
// The player's own effects that were taken back wait to be confirmed again, or are denied.
func (q *events) resume(before *events, welcome protocol.Welcome) {
	q.memory.redone = welcome.Redone
	own := slices.Concat(before.played, before.void)
	for _, e := range before.memory.shown {
		if e.Mine && e.Tick >= welcome.Redone {
			own = append(own, core.Event{Type: e.Type, Tick: e.Tick, Row: e.Row})
		} else {
			q.memory.echoes = append(q.memory.echoes, e)
		}
	}
	for _, e := range own {
		if e.Tick > welcome.Tick { // The player will play that tick again.
			q.void = append(q.void, e)
		} else {
			q.played = append(q.played, e)
		}
	}
}

// bequeath returns the events of a connection that has ended. The server has a later tick than any that was heard of for
// a projectile's end that it had yet to agree with, however long ago the view was given that.
func (m *match) bequeath() *events {
	heard := m.events.complete * m.game.TicksPerSnapshot()
	for _, f := range m.scene.flights.byID {
		if f.toldRow != nil && f.toldAt < heard {
			m.events.memory.amend(f, heard)
		}
	}
	return m.events
}
