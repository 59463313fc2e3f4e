package lobby

import (
	"cmp"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/server"
)

// maxReason is in characters. So many fit a goodbye whatever their alphabet.
const maxReason = 120

var errNobody = refuse(http.StatusNotFound, "no_player", "nobody in that room has that name: they may have left")

// A RoomReport describes a room to whoever runs the server.
type RoomReport struct {
	ID     string `json:"id"`
	Game   string `json:"game"`
	Name   string `json:"name"`
	Public bool   `json:"public"`
	Hosted bool   `json:"hosted"`
	Seats  int    `json:"seats"`
	Bots   int    `json:"bots"`
	// Stuck says that the room did not answer. Only the names of those in it are then known.
	Stuck      bool           `json:"stuck"`
	Players    []PersonReport `json:"players"`
	Spectators []PersonReport `json:"spectators"`
}

// A PersonReport describes a player or a spectator.
type PersonReport struct {
	Name    string `json:"name"`
	Subject string `json:"subject,omitempty"`
	// Network is the address, or the IPv6 /64, of their last request.
	Network string `json:"network,omitempty"`
	// Transport is "websocket", "webtransport", or "relay" in a hosted room. It is empty while they are not connected.
	Transport string `json:"transport,omitempty"`
	// RoundTrip is in milliseconds. Loss is the share of the packets sent on their present connection that did not arrive.
	RoundTrip float64 `json:"round_trip_ms,omitempty"`
	Loss      float64 `json:"loss,omitempty"`
}

// Rooms describes every room on this server, oldest first, by-link ones too. It waits at most 2 s for those that are stuck.
func (l *Lobby) Rooms() []RoomReport {
	rooms := l.allRooms()
	reports := make([]RoomReport, len(rooms))
	var asking sync.WaitGroup
	for i, r := range rooms {
		asking.Go(func() { reports[i] = r.report() })
	}
	asking.Wait()
	return slices.DeleteFunc(reports, func(r RoomReport) bool { return len(r.Players) == 0 }) // It has just closed.
}

func (r *room) report() RoomReport {
	summary := r.lobby.summaryOf(r)
	report := RoomReport{
		ID: r.id, Game: summary.Game, Name: summary.Name, Public: summary.Public, Hosted: summary.Hosted, Seats: summary.Seats, Bots: summary.Bots,
	}
	if r.ask(func(time.Duration) error {
		report.Players, report.Spectators = r.describe(r.seats), r.describe(r.spectators)
		return nil
	}) != nil && r.ended.Err() == nil {
		report.Stuck, report.Players, report.Spectators = true, byNameAlone(summary.Players), byNameAlone(summary.Spectators)
	}
	return report
}

func byNameAlone(names []string) []PersonReport {
	people := make([]PersonReport, len(names))
	for i, name := range names {
		people[i].Name = name
	}
	return people
}

// describe reports on some of the room's seats. The caller holds mu.
func (r *room) describe(seats []*seat) []PersonReport {
	people := make([]PersonReport, len(seats))
	for i, s := range seats {
		person := PersonReport{Name: s.guest.name, Subject: s.guest.account.Subject}
		if network := r.lobby.networkOf(s.guest); network.IsValid() {
			person.Network = network.String()
		}
		switch keeper := r.keeper.(type) {
		case *mesh:
			if keeper.member(api.Peer(s.player)).outbox != nil {
				person.Transport = r.meter.relay.name
			}
		case *server.Server:
			r.meter.describe(keeper, s, &person)
		}
		people[i] = person
	}
	return people
}

func (m *meter) describe(game *server.Server, s *seat, person *PersonReport) {
	for _, o := range m.outlets {
		if o.player != s.player {
			continue
		}
		if line, connected := game.Line(o); connected {
			person.Transport, person.RoundTrip = o.lane.name, float64(line.RoundTrip.Microseconds())/1000
			person.Loss = float64(line.Lost) / float64(max(line.Arrived+line.Lost, 1))
		}
	}
}

// Kick removes a player or a spectator from one of this server's rooms, shows them the reason, and keeps them out
// of that room for 10 minutes. The reason may be empty. Nobody can be removed from a room that a player hosts.
func (l *Lobby) Kick(roomID, name, reason string) error {
	return l.intervene(roomID, "the server’s operator removed you from the room", reason, func(r *room, now time.Duration, reason string) error {
		game, runsHere := r.keeper.(*server.Server)
		if !runsHere {
			return refuse(http.StatusBadRequest, "bad_request", "nobody can be removed from a room that a player hosts: close the room instead")
		}
		key, all := nameKey(name), r.everyone()
		i := slices.IndexFunc(all, func(s *seat) bool { return s.guest.key == key })
		if i < 0 {
			return errNobody
		}
		gone := all[i]
		added, network := bar{name: key, account: gone.guest.account, until: now + barTime}, l.networkOf(gone.guest)
		// An address that others in the room share, as a school's is, would bar their friends too.
		if !slices.ContainsFunc(all, func(s *seat) bool { return s != gone && l.networkOf(s.guest) == network }) {
			added.network = network
		}
		r.log.Info("the operator removed someone", "name", gone.guest.name, "reason", reason)
		r.expel(now, game, gone, added, reason)
		return nil
	})
}

// CloseRoom closes one of this server's rooms, and shows everyone in it the reason, which may be empty.
// A room that a player hosts loses its listing and its relay, and plays on among those with direct paths.
func (l *Lobby) CloseRoom(roomID, reason string) error {
	return l.intervene(roomID, "the server’s operator closed the room", reason, func(r *room, now time.Duration, reason string) error {
		r.log.Info("the operator closed a room", "reason", reason)
		r.close(now, reason)
		return nil
	})
}

// intervene runs act under a room's lock, with the reason that players are to see.
func (l *Lobby) intervene(roomID, usual, reason string, act func(r *room, now time.Duration, reason string) error) error {
	reason, err := protocol.CleanText("the reason", cmp.Or(reason, usual), maxReason)
	if err != nil {
		return refuse(http.StatusBadRequest, "bad_request", "%v", err)
	}
	r, err := l.room(roomID)
	if err != nil {
		return refuse(http.StatusNotFound, "no_room", "this server has no such room: it has closed, or is on another server")
	}
	return r.ask(func(now time.Duration) error { return act(r, now, reason) })
}
