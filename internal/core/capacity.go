package core

import "fmt"

const (
	// MaxEntities bounds the entities of a room, of all kinds together.
	MaxEntities = 1 << 16
	// MaxLaunches bounds the entities of one kind that a player's own machine can have in flight, so that it cannot fill the room.
	MaxLaunches = 1000
	// MaxEvents bounds the events of one tick.
	MaxEvents = 1 << 15
)

// A tally is what the server counts to hold a game's code to the room's limits.
type tally struct {
	despawned int       // entities that have yet to leave their tables
	events    int       // of this tick
	ghosts    []*Entity // by kind, what Spawn returns in a full room
}

// Despawn takes an entity out of the game. It leaves its table at the end of the tick.
func (w *World) Despawn(e *Entity) {
	if !e.Absent && e.ID != 0 {
		w.despawned++
	}
	e.Absent = true
}

func (w *World) full() bool {
	count := -w.despawned
	for _, table := range w.Tables {
		count += len(table)
	}
	return count >= MaxEntities
}

// admits reports whether there is room for an entity that the game spawns, and a fault if there is not.
func (w *World) admits(k *Kind) bool {
	if !w.full() {
		return true
	}
	if !w.faulted[k] { // A runaway loop comes here very often.
		w.Fault(k, fmt.Errorf("the room is full at %d entities, so a %s was left out: despawn some first", MaxEntities, k.Name))
	}
	return false
}

// ghostOf returns an entity that is in no table, so that the game's code can go on as if it had been spawned and despawned.
func (w *World) ghostOf(k *Kind) *Entity {
	if w.ghosts == nil {
		w.ghosts = make([]*Entity, len(w.Tables))
	}
	if w.ghosts[k.Index] == nil {
		e := &Entity{Kind: k, Data: k.New(), Absent: true}
		w.ghosts[k.Index], w.byData[e.Data] = e, e
	}
	return w.ghosts[k.Index]
}

// mayLaunch returns why there is no room for a player's launch, if there is none.
func (w *World) mayLaunch(k *Kind, by Player) error {
	flying := 0
	for _, e := range w.Tables[k.Index] {
		if e.Owner == by && !e.Absent {
			flying++
		}
	}
	if flying >= MaxLaunches || w.full() {
		return fmt.Errorf("a player can have %d of a kind in flight, and a room %d entities", MaxLaunches, MaxEntities)
	}
	return nil
}

// tells reports whether there is room for an event that the game emits, and a fault if there is not.
func (w *World) tells(t *EventType) bool {
	if w.events++; w.events == MaxEvents+1 {
		w.Fault(t, fmt.Errorf("a tick is full at %d events, so a %s and all after it were left out: emit fewer at once", MaxEvents, t.Name))
	}
	return w.events <= MaxEvents
}
