package lobby

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/directory"
)

const (
	// pushInterval merges a rush of joins into a few messages to each watcher.
	pushInterval = 200 * time.Millisecond

	// A cluster's list can be megabytes long, and change all the time. One that is longer than longList
	// is made anew only every pushInterval, and a watcher is sent watchRate bytes a second of it at most.
	longList  = 50_000
	watchRate = 250_000

	// A socket is dropped if a ping or a push takes socketPatience. Without pings a dead
	// watcher would keep its name, since pushes succeed until the system's buffer is full.
	pingInterval   = 15 * time.Second
	socketPatience = 10 * time.Second
)

// A listing is the public rooms at one moment, encoded once for all who ask.
type listing struct {
	rooms   json.RawMessage
	made    time.Time
	stale   chan struct{} // closed at the next change
	isStale bool          // guarded by Lobby.mu
}

// outdate notes a change to a listing, if there is one. The caller holds Lobby.mu.
func (l *listing) outdate() {
	if l != nil && !l.isStale {
		l.isStale = true
		close(l.stale)
	}
}

// publish makes a room's seats known. The caller holds the room's lock and mu.
func (l *Lobby) publish(r *room) {
	players := namesOf(r.seats)
	r.summary = api.Room{
		ID: r.id, Game: r.request.Game, Name: r.request.Name, Public: r.request.Public, Hosted: r.request.Hosted,
		Settings: r.request.Settings, Seats: r.request.Seats, Players: players, Bots: min(r.request.Bots, r.request.Seats-len(players)),
		Spectate: r.request.Spectate, Spectators: namesOf(r.spectators),
	}
	if r.request.Public {
		l.listing.outdate()
	}
	switch {
	case l.node == nil:
	case r.occupied():
		l.node.Put(r.entry())
	default:
		l.node.Drop(r.id)
	}
}

// entry is what a cluster's directory has of the room. The caller holds the room's lock and Lobby.mu.
func (r *room) entry() directory.Room {
	return directory.Room{Room: r.summary, Opened: r.opened, Version: r.version}
}

func namesOf(seats []*seat) []string {
	names := make([]string, len(seats))
	for i, s := range seats {
		names[i] = s.guest.name
	}
	return names
}

func (l *Lobby) summaryOf(r *room) api.Room {
	l.mu.Lock()
	defer l.mu.Unlock()
	return r.summary
}

// publicRooms returns the rooms that are listed, oldest first. The caller holds mu.
func (l *Lobby) publicRooms() []*room {
	var rooms []*room
	for _, r := range l.rooms {
		if r.summary.Public && r.occupied() {
			rooms = append(rooms, r)
		}
	}
	slices.SortFunc(rooms, func(a, b *room) int { return cmp.Compare(a.number, b.number) })
	return rooms
}

func (l *Lobby) list() *listing {
	l.mu.Lock()
	defer l.mu.Unlock()
	if old := l.listing; old != nil && (!old.isStale || len(old.rooms) > longList && time.Since(old.made) < pushInterval) {
		return old
	}
	var entries []directory.Room
	for _, r := range l.publicRooms() {
		entries = append(entries, directory.Room{Room: r.summary, Opened: r.opened})
	}
	if l.node != nil {
		entries = append(entries, slices.DeleteFunc(l.node.Rooms(), func(entry directory.Room) bool { return !entry.Public })...)
		slices.SortFunc(entries, func(a, b directory.Room) int { return cmp.Or(a.Opened.Compare(b.Opened), cmp.Compare(a.ID, b.ID)) })
	}
	summaries := make([]api.Room, len(entries))
	for i, entry := range entries {
		summaries[i] = entry.Room
	}
	l.listing = &listing{rooms: encode(summaries), made: time.Now(), stale: make(chan struct{})}
	return l.listing
}

// watch pushes the listing over a WebSocket, at once and after each change.
func (l *Lobby) watch(w http.ResponseWriter, r *http.Request) {
	if err := l.addresses.spend(r, listPace); err != nil {
		l.writeError(w, err)
		return
	}
	g, err := l.beginWatch(r.URL.Query().Get("token"))
	if err != nil {
		l.writeError(w, err)
		return
	}
	defer l.endWatch(g)
	ctx, hangUp := context.WithCancel(l.ctx)
	defer hangUp()
	socket, err := acceptSocket(w, r, hangUp)
	if err != nil {
		return // Accept has answered.
	}
	defer socket.CloseNow()
	ctx = socket.CloseRead(ctx)
	pings := time.NewTicker(pingInterval)
	defer pings.Stop()
	for {
		listing := l.list()
		push := func(ctx context.Context) error { return socket.Write(ctx, websocket.MessageText, listing.rooms) }
		if !patiently(ctx, push) || !awaitChange(ctx, socket, listing, pings.C) {
			return
		}
	}
}

// awaitChange reports false if the watcher goes before the listing is stale.
func awaitChange(ctx context.Context, socket *websocket.Conn, listing *listing, pings <-chan time.Time) bool {
	select {
	case <-time.After(max(pushInterval, time.Duration(len(listing.rooms))*time.Second/watchRate)):
	case <-ctx.Done():
		return false
	}
	for {
		select {
		case <-listing.stale:
			return true
		case <-ctx.Done():
			return false
		case <-pings:
			if !patiently(ctx, socket.Ping) {
				return false
			}
		}
	}
}

func patiently(ctx context.Context, f func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(ctx, socketPatience)
	defer cancel()
	return f(ctx) == nil
}

// beginWatch admits a watcher, who needs no name.
func (l *Lobby) beginWatch(token string) (g *guest, err error) {
	if token != "" {
		if _, err := l.recognise(digestOf(token)); err != nil {
			return nil, err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if token != "" {
		if g, err = l.guests.find(digestOf(token)); err != nil {
			return nil, err
		}
	}
	if l.watchers >= maxWatchers {
		return nil, serverFull("watchers", maxWatchers)
	}
	if err := l.beginSocket(g); err != nil {
		return nil, err
	}
	l.watchers++
	return g, nil
}

func (l *Lobby) endWatch(g *guest) {
	l.mu.Lock()
	l.watchers--
	l.mu.Unlock()
	l.endSocket(g)
}
