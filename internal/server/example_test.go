package server_test

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/swarm"
)

// A room with two bots runs for a second. With real players, the caller would also
// pass on their packets to Receive.
func Example() {
	room, err := server.New(0, server.Config{Game: swarm.Game(), Seats: 4, Bots: 2})
	if err != nil {
		fmt.Println(err)
		return
	}
	for now := time.Duration(0); now <= time.Second; {
		now = room.Advance(now)
	}
	fmt.Println(room.World().Tick(), room.Seats())
	// Output: 60 [{1 Bot Anvil true true} {2 Bot Bramble true true}]
}
