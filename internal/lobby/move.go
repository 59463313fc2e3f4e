package lobby

import (
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/internal/server"
)

const (
	// moveNotice is how long players have to connect to a room's next server while play goes on. It
	// outlasts a handshake that loses a packet, which would otherwise be most of the pause.
	moveNotice = 2500 * time.Millisecond

	// moveLimit is how long a room stands still for another server to take it. It then plays on where it is.
	moveLimit = 1500 * time.Millisecond

	// A try at a move adds one of these to a room's version, in the parcel or in the room that stays. If both live on,
	// the one that stayed has the players, and its version sorts last however often the other moves.
	went, stayed = "m", "s"
)

// A parcel is a room on its way to another server.
type parcel struct {
	ID      string          `json:"id"`
	Request api.RoomRequest `json:"request"`
	Network netip.Prefix    `json:"network"`
	Opened  time.Time       `json:"opened"`
	Version string          `json:"version"`
	Build   string          `json:"build"`
	Schema  uint64          `json:"schema"`
	Seats   []packedSeat    `json:"seats"` // the people's, and then the spectators'
	Bars    []packedBar     `json:"bars,omitempty"`

	Checkpoint []byte     `json:"checkpoint,omitempty"`
	LastPeer   api.Peer   `json:"last_peer,omitempty"` // of a hosted room, which has no checkpoint
	Connected  []api.Peer `json:"connected,omitempty"` // to that room
}

type packedSeat struct {
	Guest     card            `json:"guest"`
	Network   netip.Prefix    `json:"network"`
	Player    sametick.Player `json:"player"`
	Taken     time.Time       `json:"taken"`
	Spectates bool            `json:"spectates,omitempty"`
}

type packedBar struct {
	Name    string        `json:"name"`
	Account Account       `json:"account,omitzero"`
	Network netip.Prefix  `json:"network"`
	Left    time.Duration `json:"left"`
}

// pack describes all of the room but its keeper. The caller holds mu.
func (r *room) pack(now time.Duration) *parcel {
	l := r.lobby
	p := &parcel{
		ID: r.id, Request: r.request, Network: r.network, Opened: r.opened, Version: r.version + went,
		Build: l.self.Build, Schema: l.self.Games[r.request.Game],
	}
	for _, s := range r.everyone() {
		p.Seats = append(p.Seats, packedSeat{l.cardOf(s.guest), l.networkOf(s.guest), s.player, s.taken, s.spectates})
	}
	for _, b := range r.bars {
		p.Bars = append(p.Bars, packedBar{b.name, b.account, b.network, b.until - now})
	}
	return p
}

// send makes a call with a parcel, and returns the directions for each of its seats.
func (l *Lobby) send(to directory.Server, p *parcel, c call) (map[sametick.Player]string, error) {
	ctx, cancel := context.WithTimeout(l.ctx, moveLimit)
	defer cancel()
	answer, err := l.call(ctx, to.ID, c)
	if err != nil {
		return nil, err
	}
	var doors []api.Door
	if json.Unmarshal(answer, &doors) != nil || len(doors) != len(p.Seats) {
		return nil, errors.New("that server's answer cannot be read")
	}
	directions := map[sametick.Player]string{}
	for i, s := range p.Seats {
		if doors[i].Path != "" {
			directions[s.Player] = string(encode(doors[i]))
		}
	}
	return directions, nil
}

// giveNotice has another server expect the room, and the players connect to it. It returns how many were told.
func (r *room) giveNotice(to directory.Server) (told int, err error) {
	var p *parcel
	if err := r.ask(func(now time.Duration) error {
		p = r.pack(now)
		return nil
	}); err != nil {
		return 0, err
	}
	directions, err := r.lobby.send(to, p, call{Expect: p})
	if err != nil {
		return 0, err
	}
	err = r.ask(func(time.Duration) error {
		told = r.direct(directions)
		return nil
	})
	return told, err
}

func (r *room) direct(directions map[sametick.Player]string) (told int) {
	if game, runsHere := r.keeper.(*server.Server); runsHere {
		return game.Direct(directions)
	}
	return 0
}

// moveTo hands the room to another server. It runs no tick meanwhile, so nothing happens that the checkpoint lacks.
func (r *room) moveTo(to directory.Server) error {
	l := r.lobby
	return r.ask(func(now time.Duration) error {
		p := r.pack(now)
		switch keeper := r.keeper.(type) {
		case *server.Server:
			p.Checkpoint = keeper.Checkpoint()
		case *mesh:
			p.LastPeer = keeper.lastPeer
			for _, m := range keeper.members {
				if m.outbox != nil || m.awaited {
					p.Connected = append(p.Connected, m.Peer)
				}
			}
		}
		directions, err := l.send(to, p, call{Room: p})
		if err != nil {
			r.direct(nil)
			// That server may have opened the room all the same, and closes it on hearing of a later version.
			r.version += stayed
			l.mu.Lock()
			defer l.mu.Unlock()
			l.publish(r)
			return err
		}
		r.yield(now, to.ID, p, directions)
		r.log.Info("the room has moved", "to", to.URL, "players", len(p.Seats), "bytes", len(p.Checkpoint), "took", time.Since(r.epoch)-now)
		return nil
	})
}

// awaitMove waits for any move that is under way, which holds the room's lock. It fails as ask does.
func (r *room) awaitMove() error {
	return r.ask(func(time.Duration) error { return nil })
}

// yield closes a room that another server now has, and sends everyone there. Those with no
// directions ask for them. The caller holds mu.
func (r *room) yield(now time.Duration, to string, sent *parcel, directions map[sametick.Player]string) {
	l := r.lobby
	if game, runsHere := r.keeper.(*server.Server); runsHere {
		game.Move(now, directions)
	}
	var claims []directory.Claim
	l.mu.Lock()
	for i, s := range r.everyone() {
		// That server knows the token that was sent, which a new tab may have replaced since.
		claims = append(claims, seatClaim(sent.Seats[i].Guest.Digest, to, l.node.ID()))
		if g := s.guest; g.seat == nil || g.seat == s {
			g.satHere, g.movedTo = false, to
		}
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
				r.yield(now, rival.Server, r.pack(now), nil)
			}
			return nil
		})
	}()
}
