package server

import (
	"errors"
	"fmt"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// A player may say chatBurst lines at once, and then one every chatInterval.
const (
	chatBurst    = 5
	chatInterval = time.Second
)

// Receive takes a packet from a connection, and does not keep it. A malformed
// packet is counted and has no other effect.
func (s *Server) Receive(now time.Duration, conn Conn, packet []byte) {
	p := s.peers[conn]
	if p == nil {
		return
	}
	body, err := s.read(p, packet)
	if err != nil {
		if !errors.Is(err, link.ErrStale) {
			s.stats.Malformed++
		}
		return
	}
	p.link.Accept(now, &s.packet)
	switch body {
	case protocol.Parting:
		s.Leave(now, sametick.Player(p.seat.player))
	case protocol.Stream:
		s.takeInputs(now, p)
	case protocol.Empty:
	}
	s.takeMessages(now, p)
}

func (s *Server) read(p *peer, packet []byte) (protocol.Body, error) {
	if err := p.link.Open(&s.packet, packet); err != nil {
		return 0, err
	}
	r := &s.packet.Body
	body := protocol.ReadBody(r)
	switch body {
	case protocol.Stream:
		r.Require(p.greeted)
		s.inputs.Read(r, s.world.Tick)
	case protocol.Parting:
		protocol.ReadBye(r)
	case protocol.Empty:
	}
	return body, r.Close()
}

func (s *Server) takeInputs(now time.Duration, p *peer) {
	if !p.playing {
		p.playing, p.pastEvents = true, len(s.world.Emitted)
	}
	if !p.seat.joined {
		p.seat.joined = true
		s.announce(p.seat)
		s.world.Join(p.seat.player)
	}
	lag := (now - s.timeOf(p.origin)).Milliseconds() - s.inputs.Stamp
	if !p.head.Echoed || wire.Wrap(lag-p.head.Lag, protocol.CounterBits) > 0 {
		p.head.Lag, p.head.Echoed = lag, true
	}
	p.seat.controls.heard = s.world.Tick
	// A packet that was overtaken has nothing to add, since changes are repeated until acked.
	if s.packet.Newest {
		p.seat.controls.receive(s.world.Tick, s.inputs.Changes)
	}
}

func (s *Server) takeMessages(now time.Duration, p *peer) {
	for p.seat.peer == p {
		data, err := p.link.Next()
		if err != nil {
			s.stats.Malformed++
			s.part(now, p.seat, protocol.Bye{Text: err.Error()})
			s.announce(p.seat)
		}
		if data == nil {
			return
		}
		m, err := protocol.Decode(s.game, data, 0)
		if hello, ok := m.(protocol.Hello); ok && err == nil && !p.greeted {
			s.greet(now, p, hello)
		} else if chat, ok := m.(protocol.Chat); ok && err == nil && p.greeted {
			s.relay(now, p, chat.Text)
		} else {
			s.stats.Malformed++
		}
	}
}

func (s *Server) greet(now time.Duration, p *peer, hello protocol.Hello) {
	if hello != (protocol.Hello{Version: protocol.Version, Game: s.game.Hash()}) {
		s.part(now, p.seat, protocol.Bye{
			Reason: protocol.Mismatch, Text: fmt.Sprintf("the server runs another build of %s", s.game.Name),
		})
		s.announce(p.seat)
		return
	}
	p.greeted, p.origin = true, s.world.Tick
	p.queue(protocol.Encode(s.game, protocol.Welcome{Player: p.seat.player, Tick: p.origin, Settings: s.world.Settings}))
	for _, player := range s.world.Players {
		p.queue(protocol.Encode(s.game, s.seatOf(player).message()))
	}
	s.sendMessages(now, p, 0)
}

func (s *Server) relay(now time.Duration, p *peer, text string) {
	text, err := protocol.CleanText("the message", text, protocol.MaxChatLength)
	free := max(p.seat.chatFree, now) + chatInterval
	if err == nil && free > now+chatBurst*chatInterval {
		err = fmt.Errorf("%q was not sent: after %d quick messages, wait %v between them", text, chatBurst, chatInterval)
	}
	if err != nil {
		s.stats.Refused++
		p.queue(protocol.Encode(s.game, protocol.Chat{Text: err.Error()}))
		return
	}
	p.seat.chatFree = free
	s.broadcast(protocol.Chat{From: p.seat.player, Text: text})
}
