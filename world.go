package sametick

import (
	"math/bits"
	"time"

	"github.com/sametick/sametick/internal/core"
)

// A World is the state of one room: its entities, players, settings, time and
// random numbers. On a client it is the scene that the player sees.
type World core.WorldHandle

// A Player names someone in a room, and is never used for anyone else there.
// It can be a field of an entity or an event, with no tag.
type Player uint64

// Nobody owns the entities that belong to the game itself.
const Nobody Player = 0

func public(w *core.World) *World { return (*World)(w.Handle()) }

// Tick returns the number of the tick being run, or else of the last one.
func (w *World) Tick() int64 { return core.WorldOf(w).Tick }

// Dt returns the length of a tick in seconds.
func (w *World) Dt() float64 { return 1 / float64(core.WorldOf(w).Game.TickRate) }

// SendInterval returns the time from one snapshot to the next.
func (w *World) SendInterval() time.Duration {
	return time.Second / time.Duration(core.WorldOf(w).Game.SendRate)
}

// Time returns the seconds since the room's tick 0.
func (w *World) Time() float64 {
	return float64(w.Tick()) / float64(core.WorldOf(w).Game.TickRate)
}

// Players returns those who are in the game, in the order in which they joined.
func (w *World) Players() []Player {
	core.WorldOf(w).Unshared("the players")
	core.WorldOf(w).Reads |= core.ReadPlayers
	joined := core.WorldOf(w).Players
	players := make([]Player, len(joined))
	for i, p := range joined {
		players[i] = Player(p)
	}
	return players
}

// RoomOwner returns the player who runs the room: of the people who are connected,
// the one who took a seat first. It is [Nobody] if there are only the room's own bots.
func (w *World) RoomOwner() Player {
	core.WorldOf(w).Unshared("the room's owner")
	core.WorldOf(w).Reads |= core.ReadPlayers
	return Player(core.WorldOf(w).RoomOwner)
}

// Subject returns what a player is to the studio's login, such as the "sub" of a JWT, from the start
// of [Game.OnJoin] to the end of [Game.OnLeave]. It is "" for guests and bots, and in a room that a
// player hosts. Only the server has it: a step of [Drive] that a player's machine runs gets "" there,
// so keep what such a step needs in a field. A step of an [InputDriven] kind may not call it.
func (w *World) Subject(p Player) string {
	core.WorldOf(w).Unshared("the subjects")
	core.WorldOf(w).Reads |= core.ReadPlayers
	return core.WorldOf(w).Subject(core.Player(p))
}

// Random returns a number from 0 up to but not including 1. In a step of [Drive] or
// [Kind.Together] it is the same on every machine that runs the step, so a player could
// foresee it: draw secrets in [Game.OnTick].
func (w *World) Random() float64 { return float64(float64(core.WorldOf(w).Random()>>11) / (1 << 53)) }

// RandomBetween is like [World.Random] for a number from least up to most.
func (w *World) RandomBetween(least, most float64) float64 {
	return least + float64((most-least)*w.Random())
}

// RandomInt is like [World.Random] for a whole number from 0 to n-1.
func (w *World) RandomInt(n int) int {
	if n <= 0 {
		panic("sametick: RandomInt needs at least one number to pick from")
	}
	high, _ := bits.Mul64(core.WorldOf(w).Random(), uint64(n))
	return int(high)
}
