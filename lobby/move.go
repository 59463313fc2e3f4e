package lobby

import (
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/server"
)

// moveLimit is how long a room stands still for another server to take it. It then plays on where it is.
const moveLimit = 1500 * time.Millisecond

// A parcel is a room on its way to another server.
type parcel struct {
	ID      string          `json:"id"`
	Request api.RoomRequest `json:"request"`
	Network netip.Prefix    `json:"network"`
	Opened  time.Time       `json:"opened"`
	Version int             `json:"version"`
	Build   string          `json:"build"`
	Schema  uint64          `json:"schema"`
	Seats   []packedSeat    `json:"seats"` // the people's, and then the spectators'
	Bars    []packedBar     `json:"bars,omitempty"`

	Checkpoint []byte   `json:"checkpoint,omitempty"`
	LastPeer   api.Peer `json:"last_peer,omitempty"` // of a hosted room, which has no checkpoint
}

type packedSeat struct {
	Guest     card            `json:"guest"`
	Network   netip.Prefix    `json:"network"`
	Player    sametick.Player `json:"player"`
	Spectates bool            `json:"spectates,omitempty"`
}

type packedBar struct {
	Name    string        `json:"name"`
	Account Account       `json:"account,omitzero"`
	Network netip.Prefix  `json:"network"`
	Left    time.Duration `json:"left"`
}

// pack describes all of the room. The caller holds mu.
func (r *room) pack(now time.Duration) *parcel {
	l := r.lobby
	p := &parcel{
		ID: r.id, Request: r.request, Network: r.network, Opened: r.opened, Version: r.version + 1,
		Build: l.self.Build, Schema: l.self.Games[r.request.Game],
	}
	for _, s := range r.everyone() {
		p.Seats = append(p.Seats, packedSeat{l.cardOf(s.guest), l.networkOf(s.guest), s.player, s.spectates})
	}
	for _, b := range r.bars {
		p.Bars = append(p.Bars, packedBar{b.name, b.account, b.network, b.until - now})
	}
	switch keeper := r.keeper.(type) {
	case *server.Server:
		p.Checkpoint = keeper.Checkpoint()
	case *mesh:
		p.LastPeer = keeper.lastPeer
	}
	return p
}

// moveTo hands the room to another server. It runs no tick meanwhile, so nothing happens that the checkpoint lacks.
func (r *room) moveTo(to directory.Server) error {
	l := r.lobby
	return r.ask(func(now time.Duration) error {
		ctx, cancel := context.WithTimeout(l.ctx, moveLimit)
		defer cancel()
		p := r.pack(now)
		answer, err := l.call(ctx, to.ID, call{Room: p})
		var doors []api.Door
		if err == nil && (json.Unmarshal(answer, &doors) != nil || len(doors) != len(p.Seats)) {
			err = errors.New("that server's answer cannot be read")
		}
		if err != nil {
			// That server may have opened the room all the same, and closes it on hearing of a later version.
			r.version = p.Version + 1
			l.mu.Lock()
			defer l.mu.Unlock()
			l.publish(r)
			return err
		}
		directions := map[sametick.Player]string{}
		for i, s := range p.Seats {
			directions[s.Player] = string(encode(doors[i]))
		}
		r.yield(now, to.ID, directions)
		r.log.Info("the room has moved", "to", to.URL, "players", len(p.Seats), "bytes", len(p.Checkpoint), "took", time.Since(r.epoch)-now)
		return nil
	})
}

// yield closes a room that another server now has, and sends everyone there. Those with no
// directions ask for them. The caller holds mu.
func (r *room) yield(now time.Duration, to string, directions map[sametick.Player]string) {
	l := r.lobby
	if game, runsHere := r.keeper.(*server.Server); runsHere {
		game.Move(now, func(p sametick.Player) string { return directions[p] })
	}
	var claims []directory.Claim
	l.mu.Lock()
	for _, s := range r.everyone() {
		claims = append(claims, directory.Claim{Key: seatKey(s.guest.digest), Value: to, Over: l.node.ID(), Life: keyLife})
		s.guest.satHere = s.guest.seat != nil && s.guest.seat != s
	}
	l.mu.Unlock()
	_, _ = l.node.Claim(claims...) // That server's next renewal does the same.
	r.movedTo = to
	r.close(now, "")
}

// meetRival gives way to a later version of a room that this server has.
func (l *Lobby) meetRival(rival directory.Room) {
	r, err := l.room(rival.ID)
	if err != nil {
		return
	}
	// The room may be waiting for a reply that comes after this news.
	go func() {
		_ = r.do(func(now time.Duration) error { // If it has closed, there is no rival.
			if rival.Version > r.version {
				r.log.Warn("the room is closed here, since another server has a later version of it", "server", rival.Server)
				r.yield(now, rival.Server, nil)
			}
			return nil
		})
	}()
}

// destination returns the server with the most room that can take one of a game's rooms.
func (l *Lobby) destination(game string, shunned func(server string) bool) (to directory.Server, found bool) {
	peers := l.peers(game)
	i := slices.IndexFunc(peers, func(s directory.Server) bool { return s.ID != l.node.ID() && s.Rooms < s.Capacity && !shunned(s.ID) })
	if i < 0 {
		return to, false
	}
	return peers[i], true
}
