// Package remote plays on a server from Go, as a page does from a browser. A
// [Guest] takes a name, finds a room, and runs a client.Client in its seat.
package remote

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/sametick/sametick/internal/api"
)

// A Guest holds a name on a server, and at most one seat. The server lets go of
// both 30 s after it last hears from the guest. A Guest is not safe for
// concurrent use.
type Guest struct {
	first   *url.URL   // the server that it entered by
	servers []*url.URL // all that it may ask, in that order
	name    string
	token   string
	seated  bool
	room    api.Room // in which it is
	door    *door    // to that seat; nil once it is used
}

// A Room is an open room, as it was when the server described it.
type Room struct {
	ID       string
	Game     string
	Name     string
	Seats    int
	Players  []string // the names of the people in it
	Bots     int
	Public   bool
	Hosted   bool // it runs in a player's browser, and only browsers can play in it
	Settings map[string]string
	// Spectate is as in RoomOptions, and Spectators are the names of those who watch.
	Spectate   string
	Spectators []string
}

// RoomOptions describe a room to be opened. Only Game is needed.
type RoomOptions struct {
	Game     string
	Name     string
	Seats    int  // 0 means the most that the game allows
	Bots     int  // they fill free seats, and give way to people
	Public   bool // listed, and used for quick play; otherwise known only by its ID
	Settings map[string]string
	// Spectate says what spectators see: "fair", the default, for what is hidden from no
	// player; "full" for everything; or "none", which keeps them out.
	Spectate string
}

var errNoSeat = errors.New("this guest has no seat: call Create, Join or QuickPlay first")

// Enter takes a name on the server at an address such as http://127.0.0.1:8080. If that is one
// of a cluster, the guest goes on to the others that it names, and shows them its token.
func Enter(ctx context.Context, address, name string) (*Guest, error) {
	return SignIn(ctx, address, name, "")
}

// SignIn is like [Enter] for a server that takes no guests. The credential, such as a JWT,
// is sent once, as a bearer token. If its account has a name, the guest gets that instead.
func SignIn(ctx context.Context, address, name, credential string) (*Guest, error) {
	server, err := parseServer(address)
	if err != nil {
		return nil, err
	}
	g := &Guest{first: server, servers: []*url.URL{server}, token: credential}
	var identity api.Naming
	if err := g.call(ctx, http.MethodPost, "names", api.NameRequest{Name: name}, &identity); err != nil {
		return nil, err
	}
	g.name, g.token = identity.Name, identity.Token
	g.learn(identity.Servers)
	return g, nil
}

// Name returns the name that the server gave the guest.
func (g *Guest) Name() string { return g.name }

// Rooms returns the server's public rooms, oldest first.
func (g *Guest) Rooms(ctx context.Context) ([]Room, error) {
	var listed []api.Room
	if err := g.call(ctx, http.MethodGet, "rooms", nil, &listed); err != nil {
		return nil, err
	}
	rooms := make([]Room, len(listed))
	for i, room := range listed {
		rooms[i] = Room(room)
	}
	return rooms, nil
}

// Create opens a room and takes a seat in it.
func (g *Guest) Create(ctx context.Context, options RoomOptions) (Room, error) {
	return g.sit(ctx, "rooms", api.RoomRequest{
		Game: options.Game, Name: options.Name, Seats: options.Seats, Bots: options.Bots,
		Public: options.Public, Settings: options.Settings, Spectate: options.Spectate,
	})
}

// Join takes a seat in the room with the given ID.
func (g *Guest) Join(ctx context.Context, id string) (Room, error) {
	return g.sit(ctx, "rooms/"+url.PathEscape(id)+"/join", nil)
}

// Spectate takes a place in the room with the given ID from which to watch, and no seat.
// [Guest.Play] then runs a client that is [client.Client.Spectating].
func (g *Guest) Spectate(ctx context.Context, id string) (Room, error) {
	return g.sit(ctx, "rooms/"+url.PathEscape(id)+"/spectate", nil)
}

// QuickPlay takes a seat in a public room of a game, or in a new one with bots.
func (g *Guest) QuickPlay(ctx context.Context, game string) (Room, error) {
	return g.sit(ctx, "quick", api.QuickRequest{Game: game})
}

func (g *Guest) sit(ctx context.Context, path string, request any) (Room, error) {
	var ticket api.Ticket
	if err := g.call(ctx, http.MethodPost, path, request, &ticket); err != nil {
		return Room{}, err
	}
	g.learn(ticket.Servers)
	d, err := g.doorFrom(ticket.Door)
	if err != nil {
		return Room{}, err
	}
	g.room, g.door, g.seated = ticket.Room, d, true
	return Room(ticket.Room), nil
}

// Leave gives up the guest's seat, if it has one.
func (g *Guest) Leave(ctx context.Context) error {
	g.seated = false
	return g.call(ctx, http.MethodPost, "leave", nil, nil)
}

// Close gives up the guest's seat and its name.
func (g *Guest) Close(ctx context.Context) error {
	g.seated = false
	return g.call(ctx, http.MethodDelete, "me", nil, nil)
}
