package server

import (
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
)

// What one client can be sent with one snapshot. More than that goes with the next.
const (
	maxSnapshotPackets = 20
	maxMessagePackets  = 4
)

// send gives a client the newest snapshot, and the events that led up to it.
func (s *Server) send(now time.Duration, p *peer) {
	if !p.playing {
		s.sendMessages(now, p, 0)
		return
	}
	s.queueNews(p)
	s.repair(now, p)
	s.sendMessages(now, p, link.RidingRoom)

	// A snapshot that does not all fit starts where the last one stopped and wraps
	// round, so that no entity is starved.
	p.head.Number = s.history.Newest
	start := p.resume
	for range maxSnapshotPackets {
		last := snapshot.LastID
		if p.resume < start {
			last = start - 1
		}
		if p.resume = s.sendSpan(now, p, last) + 1; p.resume > snapshot.LastID {
			p.resume = 1
		}
		if p.resume == start {
			p.resume = 1
			break
		}
	}
}

// relayNews gives a client the events of a tick that has no snapshot.
func (s *Server) relayNews(now time.Duration, p *peer) {
	if p.playing {
		s.queueNews(p)
	}
	s.sendMessages(now, p, 0)
}

func (s *Server) sendSpan(now time.Duration, p *peer, last core.ID) (reached core.ID) {
	w := p.link.Begin(now, link.RidingRoom)
	p.head.Write(w)
	span := p.sender.Write(w, MaxPacket, p.resume, last)
	p.link.Send(now, span)
	p.head.Echoed = false
	return span.Last
}

// sendMessages sends packets with no body until at most keep bytes of messages are due.
func (s *Server) sendMessages(now time.Duration, p *peer, keep int) {
	for i := 0; i < maxMessagePackets && p.link.Due(now) > keep; i++ {
		protocol.Empty.Write(p.link.Begin(now, link.FullRoom))
		p.link.Send(now, snapshot.Span{})
	}
}
