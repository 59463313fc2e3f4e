package shipyard

import "github.com/sametick/sametick"

// Start asks to open the garage.
type Start struct{}

// A Pilot is a player's record in this room.
type Pilot struct {
	Wins, Kills int `net:"max=999"`
}

// Round is the state of the match. A room has one.
type Round struct {
	Winner   sametick.Player // of the last round; nobody after a draw or practice
	Practice bool            // only one ship was launched
}
