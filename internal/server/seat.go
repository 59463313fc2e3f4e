package server

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
)

const (
	// MaxNameLength bounds a player's name, in characters.
	MaxNameLength = protocol.MaxNameLength
	// SeatHold is how long a seat waits for its player to connect, or to come back.
	SeatHold = 30 * time.Second
	// silenceLimit is how long a connection may go without acking anything.
	silenceLimit = 10 * time.Second
)

var (
	// ErrFull is returned by Join when people hold every seat.
	ErrFull = errors.New("the room is full")
	// ErrNoSeat is returned when a player's seat has been freed, or the room has closed.
	ErrNoSeat = errors.New("the seat is gone: join a room again")
)

// A Seat describes one player of a room.
type Seat = protocol.Occupant

type seat struct {
	player         core.Player
	name, subject  string
	bot            *bot  // nil for a person
	peer           *peer // nil while nobody is connected
	joined         bool  // the game has been told of the player
	heldUntil      time.Duration
	awaited        bool  // the room was resumed, and its player counts as there while connecting again
	briefed        int64 // the block of the last connection that had room for its first news
	controls       *controls
	chat, requests link.Allowance
}

func (seat *seat) there() bool { return seat.peer != nil || seat.awaited }

func (seat *seat) playing() bool { return seat.peer != nil && seat.peer.playing || seat.awaited }

func (s *Server) describe(seat *seat) protocol.Seat {
	return protocol.Seat{
		Player: seat.player, Name: seat.name, Bot: seat.bot != nil, Connected: seat.there(), RoomOwner: s.world.RoomOwner,
	}
}

// CleanName trims a name, and refuses one that is empty, too long, or not plain text.
func CleanName(name string) (string, error) {
	return protocol.CleanText("the name", name, MaxNameLength)
}

// Seats lists who holds a seat, in the order in which they took it.
func (s *Server) Seats() []Seat {
	seats := make([]Seat, len(s.seats))
	for i, seat := range s.seats {
		seats[i] = s.describe(seat).Occupant()
	}
	return seats
}

// Join reserves a seat, for Connect to take within SeatHold. The game learns of
// the player once a client of the same build has answered the server.
func (s *Server) Join(now time.Duration, name string) (sametick.Player, error) {
	name, err := CleanName(name)
	if err != nil {
		return 0, err
	}
	if s.closed {
		return 0, ErrNoSeat
	}
	if len(s.seats) == s.config.Seats && !s.unseatBot(now) {
		return 0, ErrFull
	}
	return sametick.Player(s.addSeat(now, name).player), nil
}

func (s *Server) addSeat(now time.Duration, name string) *seat {
	s.lastPlayer++
	added := s.newSeat(now, s.lastPlayer, name)
	s.seats = append(s.seats, added)
	return added
}

func (s *Server) newSeat(now time.Duration, p core.Player, name string) *seat {
	return &seat{
		player: p, name: name, heldUntil: now + SeatHold,
		chat: link.NewAllowance(now, chatBurst, chatInterval), requests: link.NewAllowance(now, requestBurst, requestInterval),
		controls: newControls(s.game, &s.stats),
	}
}

func (s *Server) seatOf(p core.Player) *seat {
	// Players count up, so a seat is found at once unless someone who came later has left.
	if i := uint64(len(s.seats)) - 1 - uint64(s.lastPlayer-p); i < uint64(len(s.seats)) && s.seats[i].player == p {
		return s.seats[i]
	}
	if i, ok := slices.BinarySearchFunc(s.seats, p, func(s *seat, p core.Player) int { return cmp.Compare(s.player, p) }); ok {
		return s.seats[i]
	}
	return nil
}

// Leave frees a player's seat at once. It does nothing if the seat is gone.
func (s *Server) Leave(now time.Duration, p sametick.Player) {
	if seat := s.placeOf(p); seat != nil {
		s.vacate(now, seat)
		s.seatBots(now)
	}
}

// Kick is like Leave for a player who did not ask to go, and who is told why.
func (s *Server) Kick(now time.Duration, p sametick.Player, reason string) {
	if seat := s.placeOf(p); seat != nil {
		s.part(now, seat, protocol.Bye{Text: reason})
		s.Leave(now, p)
	}
}

func (s *Server) vacate(now time.Duration, gone *seat) {
	s.part(now, gone, protocol.Bye{Reason: protocol.Left, Text: "you left the room"})
	isGone := func(other *seat) bool { return other == gone }
	s.seats, s.spectators = slices.DeleteFunc(s.seats, isGone), slices.DeleteFunc(s.spectators, isGone)
	if gone.joined {
		s.chooseOwner()
		s.notify(core.Leaves, gone.player)
		s.broadcast(protocol.Seat{Player: gone.player, Left: true, RoomOwner: s.world.RoomOwner})
	}
	if gone.bot == nil && s.config.OnVacate != nil {
		s.config.OnVacate(sametick.Player(gone.player))
	}
}

// expireSeats drops connections that have stopped listening, and frees the seats
// of those who did not come back.
func (s *Server) expireSeats(now time.Duration) {
	var expired []sametick.Player
	for seat := range s.everyone {
		if seat.awaited && s.world.Tick > s.config.FirstTick+s.game.Ticks(resumeGrace) {
			seat.awaited = false
			s.announce(seat)
		}
		if p := seat.peer; p != nil && (p.broken || now-p.link.LastAck > silenceLimit) {
			s.drop(now, p)
		} else if p == nil && now >= seat.heldUntil {
			expired = append(expired, sametick.Player(seat.player))
		}
	}
	for _, p := range expired {
		s.Leave(now, p)
	}
}

// announce tells everyone how a seat now stands.
func (s *Server) announce(seat *seat) {
	if seat.joined {
		if !seat.playing() {
			s.notify(core.Drops, seat.player)
		}
		s.chooseOwner()
		s.recordSeat(seat)
		s.broadcast(s.describe(seat))
	}
}

// chooseOwner gives the room to the person who took a seat first, of those who are there to run it.
func (s *Server) chooseOwner() {
	s.world.RoomOwner = 0
	if i := slices.IndexFunc(s.seats, func(seat *seat) bool { return seat.joined && seat.bot == nil && seat.there() }); i >= 0 {
		s.world.RoomOwner = s.seats[i].player
	}
}
