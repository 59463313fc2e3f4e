package core

import "github.com/sametick/sametick/internal/wire"

// A Call is something that a server does to its world between two ticks.
type Call struct {
	Sort    CallSort
	Player  Player
	Subject string       // if Joins, and the player has one
	Request *RequestType // if Asks, with its row
	Row     wire.Row
}

// A CallSort says what a call is.
type CallSort uint8

// The sorts of call.
const (
	Joins   CallSort = iota // the player comes into the game
	Leaves                  // and goes out of it
	Drops                   // it has lost its connection, or is making another
	Returns                 // it is to start again from the server's copy of what it runs
	Asks                    // it makes a request
)

// Do makes a call, and returns why a request was refused, if it was.
func (w *World) Do(c Call) error {
	switch c.Sort {
	case Joins:
		w.setSubject(c.Player, c.Subject)
		w.Join(c.Player)
	case Leaves:
		w.Leave(c.Player)
	case Drops:
		w.VacateAll(c.Player)
	case Returns:
		w.Regrant(c.Player)
	case Asks:
		return w.Answer(c.Player, c.Request, c.Row)
	}
	return nil
}

// A Recorder follows a room, from one server to the next if it is resumed.
type Recorder interface {
	// Follow is given a world that has yet to start, or else one that was just restored from a checkpoint.
	Follow(w *World, seed uint64, checkpoint []byte) Witness
}

// A Witness is told of all that reaches one world from outside. It keeps nothing that it is given.
type Witness interface {
	// Call comes before the call is made.
	Call(c Call)
	// Seat tells how a player who is in the game now stands.
	Seat(p Player, name string, bot, connected bool)
	// Tick comes after each tick, with what players brought to it and all that was emitted since the last.
	Tick(controlOf func(Player) *Control, emitted []Event)
}
