package core

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// An Event is something that happened in a tick.
type Event struct {
	Type   *EventType
	Tick   int64
	To     Player   // zero for everyone
	Unseen []Player // in order, those who are not told of an effect, since they cannot see what made it
	Cause  Player   // for an effect, the player who predicts it
	Row    wire.Row
	// Implied says that every machine works it out for itself, so it is not sent.
	Implied bool

	// If one of these is set, it is all that players are sent.
	Flight *Flight
	Order  *Order
	Entry  *Entry
}

// Reaches reports whether a player or a spectator is told of the event.
func (e Event) Reaches(p Player) bool {
	if p.Spectates() {
		return e.To == 0 && (len(e.Unseen) == 0 || p.Oversees())
	}
	_, unseen := slices.BinarySearch(e.Unseen, p)
	return (e.To == 0 || e.To == p) && !unseen
}

// Emit records an event. A client records only effects: those that it follows, and those
// that it predicts for the first time and that their player would be sent.
func (w *World) Emit(t *EventType, to Player, data unsafe.Pointer) {
	if w.Mode == Deciding && (!w.sharing || !t.Effect) && !w.tells(t) {
		return
	}
	e := w.eventOf(w.driving, t, to)
	lending := w.lending()
	if lending && !t.Effect {
		panic(fmt.Sprintf("sametick: the server never runs this step of an Owned entity, so it cannot emit %q: "+
			"declare that with DefineEffect, or emit it in OnTick", t.Name))
	}
	if w.Mode == Replaying || w.Mode == Predicting && e.Cause == 0 && !lending || w.Mode == Following && !t.Effect {
		return
	}
	e.Row, e.Implied = w.RowOf(t.Schema, data), w.sharing && t.Effect
	if lending {
		w.Claims = append(w.Claims, w.ClaimOf(w.driving, Claim{Sort: Emitted, Index: t.Index, To: to, Row: e.Row}))
	}
	if w.Mode != Predicting || e.Cause != 0 {
		w.Record(e)
	}
}

// eventOf returns an event of this tick from an entity's step, or from none.
func (w *World) eventOf(from *Entity, t *EventType, to Player) Event {
	e := Event{Type: t, Tick: w.Tick, To: to}
	if !t.Effect || from == nil {
		return e
	}
	if (w.sharing || w.PolicyOf(from.Kind).Ahead()) && (to == 0 || to == from.Owner) {
		e.Cause = from.Owner
	}
	if w.Mode == Deciding && to == 0 {
		e.Unseen = w.unseenBy(from)
	}
	return e
}

func (w *World) relayEffect(from *Entity, c *Claim) {
	e := w.eventOf(from, w.Game.Events[c.Index], c.To)
	e.Tick, e.Row = c.Tick, c.Row
	w.Record(e)
}

// Record adds an event to those that the world has emitted.
func (w *World) Record(e Event) {
	w.Emitted = append(w.Emitted, e)
	if w.OnEmit != nil {
		w.OnEmit(e)
	}
}

// Backlog returns what a player who has just come must be told: every journal, and
// the launch of every Ballistic entity.
func (w *World) Backlog() []Event {
	var news []Event
	for entry := range w.entries {
		news = append(news, Event{Entry: &entry})
	}
	return append(news, w.Launches(func(ID) bool { return true })...)
}

// Launches returns the news of some of the Ballistic entities that are under way.
func (w *World) Launches(wanted func(ID) bool) (news []Event) {
	for e := range w.Ballistic {
		if e.Launch != nil && wanted(e.ID) {
			news = append(news, launchOf(e))
		}
	}
	return news
}
