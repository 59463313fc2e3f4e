// Package api holds the JSON messages that a lobby and its Go clients exchange.
// docs/lobby.md describes them.
package api

import "time"

const (
	// TicketLife is how long a ticket waits to be used.
	TicketLife = 15 * time.Second

	// MaxServers bounds the servers that a client is told of, to ask when its own does not answer.
	MaxServers = 4
)

// A Game is one entry of the list of games.
type Game struct {
	Name     string    `json:"name"`
	Title    string    `json:"title"`
	Blurb    string    `json:"blurb"`
	Seats    int       `json:"seats"`
	Bots     bool      `json:"bots"`
	Settings []Setting `json:"settings"`
}

// A Setting is a value that a room's creator may pick.
type Setting struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Default string   `json:"default"`
	Min     int      `json:"min"`
	Max     int      `json:"max"`
	Options []string `json:"options,omitempty"`
	// Advanced marks the rates, which most players leave alone.
	Advanced bool `json:"advanced,omitempty"`
}

// A NameRequest asks for a name, or that its holder be kicked.
type NameRequest struct {
	Name string `json:"name"`
}

// An Identity is a name, with its token when it is first given, and the room in
// which it holds a seat, or why its last seat was taken away.
type Identity struct {
	Token string `json:"token,omitempty"`
	Name  string `json:"name"`
	Room  string `json:"room,omitempty"`
	Ended string `json:"ended,omitempty"`
	// Spectating says that it only watches Room.
	Spectating bool `json:"spectating,omitempty"`
	// Fixed says that the name is its account's, and Only is the one room that its account may enter.
	Fixed bool   `json:"fixed,omitempty"`
	Only  string `json:"only,omitempty"`
}

// A Naming is the answer to a NameRequest.
type Naming struct {
	Identity
	// Servers is set in a cluster, and begins with the one that gave the name.
	Servers []string `json:"servers,omitempty"`
}

// A Login says whether a name needs a credential, and where a player gets one.
type Login struct {
	Required bool   `json:"required"`
	URL      string `json:"url,omitempty"`
}

// A QuickRequest asks for a seat in any room of a game.
type QuickRequest struct {
	Game string `json:"game"`
}

// A RoomRequest asks for a new room.
type RoomRequest struct {
	Game     string            `json:"game"`
	Name     string            `json:"name"`
	Seats    int               `json:"seats"`
	Bots     int               `json:"bots"`
	Public   bool              `json:"public"`
	Hosted   bool              `json:"hosted"`
	Settings map[string]string `json:"settings"`
	Spectate string            `json:"spectate"`
}

// What a room lets spectators see.
const (
	SpectateNone = "none" // it takes none
	SpectateFair = "fair"
	SpectateFull = "full"
)

// A Room is an open room as it is now.
type Room struct {
	ID         string            `json:"id"`
	Game       string            `json:"game"`
	Name       string            `json:"name"`
	Seats      int               `json:"seats"`
	Players    []string          `json:"players"`
	Bots       int               `json:"bots"`
	Public     bool              `json:"public"`
	Hosted     bool              `json:"hosted"`
	Settings   map[string]string `json:"settings"`
	Spectate   string            `json:"spectate"`
	Spectators []string          `json:"spectators"`
}

// A Ticket says how to connect to a seat.
type Ticket struct {
	Room Room `json:"room"`
	Door
	Hosting    *Hosting `json:"hosting,omitempty"`
	Spectating bool     `json:"spectating,omitempty"`
	// Servers is set in a cluster, and begins with the seat's.
	Servers []string `json:"servers,omitempty"`
}

// A Door is good for one connection to a seat.
type Door struct {
	Server       string   `json:"server,omitempty"` // if it is not the one that was asked
	Path         string   `json:"path"`
	WebTransport bool     `json:"webtransport,omitempty"`
	Certificates []string `json:"certificates"`
}

// Hosting is a seat's place in a room that runs in a player's browser.
type Hosting struct {
	Peer  Peer        `json:"peer"`
	Opens bool        `json:"opens"` // nobody else is there, so this page starts the room
	ICE   []ICEServer `json:"ice"`
	Name  string      `json:"name"`
}

// An ICEServer is a STUN or TURN server, in the form that browsers take.
type ICEServer struct {
	URLs       string `json:"urls"`
	Username   string `json:"username,omitempty"`
	Credential string `json:"credential,omitempty"`
}

// A Refusal is the body of every answer that says no.
type Refusal struct {
	Code    string `json:"code"`
	Message string `json:"error"`
}
