package server

import (
	"errors"
	"fmt"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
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
		s.inputs.Read(r, s.world.Tick, p.claims.count)
	case protocol.Parting:
		protocol.ReadBye(r)
	case protocol.Empty:
	}
	return body, r.Close()
}

func (s *Server) takeInputs(now time.Duration, p *peer) {
	if !p.playing {
		p.playing, p.pastEvents, p.backlog = true, len(s.world.Emitted), s.world.Backlog()
		if p.seat.awaited { // The recap goes before any update, so that nothing that follows is taken for a part of it.
			p.seat.awaited = false
			s.queueEvents(p, s.recap())
		}
		s.notify(core.Returns, p.seat.player)
		if p.pastUpdates = len(s.world.Updates); s.world.Shares() {
			s.setOut(p, nil)
		}
	}
	spectates := p.seat.player.Spectates()
	if !p.seat.joined && !spectates {
		p.seat.joined = true
		s.announce(p.seat)
		_ = s.call(core.Call{Sort: core.Joins, Player: p.seat.player, Subject: p.seat.subject}) // Only a request is refused.
	}
	lag := (now - s.timeOf(p.origin)).Milliseconds() - s.inputs.Stamp
	if !p.head.Echoed || wire.Wrap(lag-p.head.Lag, protocol.CounterBits) > 0 {
		p.head.Lag, p.head.Echoed = lag, true
	}
	if s.packet.Acks {
		p.timeDelivery(now, s.inputs)
	}
	if spectates {
		return
	}
	p.seat.controls.heard = s.world.Tick
	s.takeStates(p, s.inputs.States)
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
		if m, err := protocol.Decode(s.game, data, s.world.Tick/s.game.TicksPerSnapshot()); err != nil || !s.take(now, p, m) {
			s.stats.Malformed++
		}
	}
}

// take acts on a message, and reports whether a client may send it now.
func (s *Server) take(now time.Duration, p *peer, m protocol.Message) bool {
	if hello, ok := m.(protocol.Hello); ok && !p.greeted {
		s.greet(now, p, hello)
	} else if chat, ok := m.(protocol.Chat); ok && p.greeted {
		s.relay(now, p, chat.Text)
	} else if request, ok := m.(protocol.Request); ok && p.playing {
		s.answer(now, p, request)
	} else if claim, ok := m.(protocol.Claim); ok && p.playing && !p.seat.player.Spectates() {
		s.claim(now, p, claim.Claim)
	} else if _, ok := m.(protocol.Restart); ok && p.playing {
		s.restart(now, p)
	} else if doubt, ok := m.(protocol.Doubt); ok && p.playing && s.world.Shares() {
		p.repairs.doubted = doubt.Number
	} else if finding, ok := m.(protocol.Finding); ok && p.repairs.mended {
		s.noteFinding(p, finding.Desync)
	} else {
		return p.greeted && s.inquire(p, m)
	}
	return true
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
	p.claims = claims{pace: link.NewAllowance(now, claimBurst, claimInterval), block: 1}
	if !p.seat.player.Spectates() { // A spectator launches nothing, and must leave the world as it is.
		p.claims.block = s.world.NewBlock()
	}
	welcome := protocol.Welcome{Player: p.seat.player, Tick: p.origin, Block: p.claims.block, Settings: s.world.Settings}
	if p.seat.awaited {
		welcome.Redone = s.config.FirstTick + 1
	}
	p.queue(protocol.Encode(s.game, welcome))
	for _, player := range s.world.Players {
		p.queue(protocol.Encode(s.game, s.describe(s.seatOf(player))))
	}
	p.sendMessages(now, 0)
}
