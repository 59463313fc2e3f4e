package lobby

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
)

var (
	errOtherBuild = refuse(http.StatusConflict, "other_build", "that server runs another build")
	errBadParcel  = refuse(http.StatusBadRequest, "bad_request", "the room's seats are not those of its checkpoint")
	errHasRoom    = refuse(http.StatusConflict, "bad_room", "that server has a later version of the room")
)

// gameOf returns the game of a room that another server wants to send, unless this one cannot take it.
func (l *Lobby) gameOf(p *parcel) (*sametick.Game, error) {
	switch {
	case !l.Ready():
		return nil, errDraining
	case !l.matches(p.Build, p.Schema, p.Request.Game):
		return nil, errOtherBuild
	}
	return l.game(p.Request.Game)
}

// expect returns a door to each seat of a room that is about to come. Those who have a seat here already get none.
func (l *Lobby) expect(p *parcel) ([]api.Door, error) {
	if _, err := l.gameOf(p); err != nil {
		return nil, err
	}
	doors, guests := make([]api.Door, len(p.Seats)), make([]*guest, len(p.Seats))
	for i, packed := range p.Seats {
		g, err := l.adopt(packed.Guest)
		if err != nil {
			return nil, err
		}
		if guests[i] = g; l.seatOf(g) == nil && !p.Request.Hosted {
			doors[i] = l.hand(&ticket{guest: g, room: p.ID, path: PlayPath, early: true})
		}
	}
	l.hold(guests...) // A token may have been retired since it was packed.
	return doors, nil
}

// doorKept returns the door that a seat's guest was given ahead of the room, where it may be waiting, or else a new one.
func (l *Lobby) doorKept(s *seat) api.Door {
	l.mu.Lock()
	t := s.guest.ticket
	l.mu.Unlock()
	if t != nil && t.early && t.room == s.room.id && time.Until(t.until) > api.TicketLife-firstPacketLimit {
		return t.Door
	}
	return l.doorTo(s)
}

// takeIn opens a room that another server has sent, and returns a door to each of its seats.
func (l *Lobby) takeIn(p *parcel) ([]api.Door, error) {
	game, err := l.gameOf(p)
	if err != nil {
		return nil, err
	}
	if err := l.closeEarlier(p); err != nil {
		return nil, err
	}
	r := newRoom(l, p.ID, p.Request, p.Network)
	r.opened, r.arrived, r.version = p.Opened, time.Now(), p.Version
	doors := make([]api.Door, len(p.Seats))
	var guests []*guest
	err = r.do(func(now time.Duration) (err error) {
		if err := l.register(r); err != nil {
			return err
		}
		go r.run()
		if err = r.resume(now, game, p); err != nil {
			r.close(now, "")
			return err
		}
		for i, packed := range p.Seats {
			s, err := r.reseat(now, packed)
			if err != nil {
				r.close(now, "")
				return err
			}
			if guests = append(guests, s.guest); l.seatOf(s.guest) == s {
				doors[i] = l.doorKept(s)
			}
		}
		for _, b := range p.Bars[max(len(p.Bars)-maxBars, 0):] {
			r.bars = append(r.bars, bar{name: b.Name, account: b.Account, network: b.Network, until: now + b.Left})
		}
		return nil
	})
	for _, g := range guests {
		l.leaveSpare(g)
	}
	if err != nil {
		return nil, err
	}
	l.metrics.moves.With("in").Add(1)
	r.log.Info("the room has moved here", "players", len(p.Seats))
	return doors, nil
}

// closeEarlier closes what is left of an earlier try at the same move.
func (l *Lobby) closeEarlier(p *parcel) error {
	earlier, err := l.room(p.ID)
	if err != nil {
		return nil //nolint:nilerr // There is none.
	}
	return earlier.ask(func(now time.Duration) error {
		if earlier.version >= p.Version {
			return errHasRoom
		}
		earlier.close(now, "")
		return nil
	})
}

func (r *room) resume(now time.Duration, game *sametick.Game, p *parcel) error {
	config := r.config(game)
	people := slices.DeleteFunc(slices.Clone(p.Seats), func(s packedSeat) bool { return s.Spectates })
	if p.Request.Hosted {
		m, err := newMesh(config, r.lobby.relay)
		if err != nil {
			return err
		}
		for _, s := range people {
			if api.Peer(s.Player) <= m.lastPeer || api.Peer(s.Player) > p.LastPeer {
				return errBadParcel
			}
			m.lastPeer = api.Peer(s.Player) - 1
			if _, err := m.Join(now, s.Guest.Name); err != nil {
				return err
			}
		}
		m.await(now, p.Connected)
		if m.lastPeer, r.keeper = p.LastPeer, m; len(people) < len(p.Seats) {
			return errBadParcel
		}
		return nil
	}
	config.Workers, config.Recorder = r.crew, r.record()
	resumed, err := server.Resume(r.lobby.beat(r, now), config, p.Checkpoint)
	if err != nil {
		return fmt.Errorf("the room cannot be resumed: %w", err)
	}
	r.keeper = resumed
	seats := slices.DeleteFunc(resumed.Seats(), func(s server.Seat) bool { return s.Bot })
	if !slices.EqualFunc(seats, people, func(a server.Seat, b packedSeat) bool { return a.Player == b.Player }) {
		return errBadParcel
	}
	return nil
}

// reseat gives a guest its place in a room that has moved here.
func (r *room) reseat(now time.Duration, packed packedSeat) (*seat, error) {
	l := r.lobby
	g, err := l.adopt(packed.Guest)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	g.network = packed.Network
	l.mu.Unlock()
	if packed.Spectates {
		return r.addSpectator(now, g, packed.Taken)
	}
	s := &seat{room: r, guest: g, player: packed.Player, taken: packed.Taken}
	r.seats = append(r.seats, s)
	r.issue(s)
	return s, nil
}
