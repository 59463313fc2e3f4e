package core

import "unsafe"

// Received gives the states that a client has been sent in snapshots.
type Received interface {
	// Latest writes to data the newest state of an entity, and returns its tick. It returns false if there is none.
	Latest(id ID, data unsafe.Pointer) (tick int64, ok bool)
}

// LastWord writes to data the newest state that a client has from the server for an entity, before any blending
// or guessing, and returns its tick. It returns false if there is none, as for the player's own Owned entity.
func (w *World) LastWord(e *Entity, data unsafe.Pointer) (tick int64, ok bool) {
	switch {
	case e.Launch != nil:
		e.Kind.Schema.Unpack(data, e.Launch.Row)
		return e.Launch.Tick, true
	case w.PolicyOf(e.Kind) != InputDriven:
		return w.Received.Latest(e.ID, data)
	}
	agreed := w.Followed.Find(e.Kind, e.ID)
	if agreed != nil {
		e.Kind.Schema.Copy(data, agreed.Data)
	}
	return w.Followed.Tick, agreed != nil
}
