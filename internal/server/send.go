package server

import (
	"time"

	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
)

// What one client can be sent with one snapshot. More than that goes with the next.
const (
	maxSnapshotPackets = 20
	maxMessagePackets  = 4
)

// Workers do parts of a job at once. Count returns how many there are: at least 1, and always the
// same. Run calls job once for each of them, numbered from 0, and returns when all have finished.
type Workers = snapshot.Workers

// A round is the sending of one snapshot to all who are playing.
type round struct {
	now     time.Duration
	number  int64
	peers   []*peer
	senders []*snapshot.Sender
	send    func(packet *snapshot.Packet, client int)
}

// sendSnapshot gives each client the newest snapshot, and the events that led up to it.
func (s *Server) sendSnapshot(now time.Duration) {
	r := &s.round
	if r.send == nil {
		r.send = r.sendTo
	}
	r.now, r.number, r.peers, r.senders = now, s.history.Newest, r.peers[:0], r.senders[:0]
	for seat := range s.everyone {
		if p := seat.peer; p != nil && p.playing {
			s.queueNews(p)
			s.repair(now, p)
			p.plan(now)
			r.peers, r.senders = append(r.peers, p), append(r.senders, p.sender)
		} else if p != nil {
			p.sendMessages(now, 0)
		}
	}
	s.history.Send(r.senders, s.config.Workers, r.send)
	clear(r.peers)
	clear(r.senders)
}

// sendTo may run for several clients at once, so it touches nothing but one peer.
func (r *round) sendTo(packet *snapshot.Packet, client int) {
	p := r.peers[client]
	if p.sender.Skipped() {
		p.probe(r.now)
		return
	}
	p.sendMessages(r.now, link.RidingRoom)

	// A snapshot that does not all fit starts where the last one stopped and wraps
	// round, so that no entity is starved.
	p.head.Number, p.snapshotAt = r.number, r.now
	start := p.resume
	for range maxSnapshotPackets {
		last := snapshot.LastID
		if p.resume < start {
			last = start - 1
		}
		w := p.link.Begin(r.now, link.RidingRoom)
		p.head.Write(w)
		span := packet.Write(p.sender, w, MaxPacket, p.resume, last)
		p.sender.Spent(p.link.Send(r.now, span))
		if p.head.Echoed, p.resume = false, span.Last+1; p.resume > snapshot.LastID {
			p.resume = 1
		}
		if p.resume == start {
			p.resume = 1
			break
		}
	}
}

// relayNews gives each client the events of a tick that has no snapshot.
func (s *Server) relayNews(now time.Duration) {
	for seat := range s.everyone {
		if p := seat.peer; p != nil {
			if p.playing {
				s.queueNews(p)
			}
			p.sendMessages(now, 0)
		}
	}
}

// sendMessages sends packets with no body until at most keep bytes of messages are due, or they have had their share of the link.
func (p *peer) sendMessages(now time.Duration, keep int) {
	if p.link.Due(now) <= keep {
		return
	}
	share := p.link.Credit(now) / 2
	for i := 0; i < maxMessagePackets && (share >= worthwhile || !p.playing && i == 0) && p.link.Due(now) > keep; i++ {
		share -= p.sendEmpty(now, min(max(share, link.RidingRoom), link.FullRoom))
	}
}

// sendEmpty sends a packet with some room for messages and no body, and returns its size.
func (p *peer) sendEmpty(now time.Duration, room int) int {
	protocol.Empty.Write(p.link.Begin(now, room))
	size := p.link.Send(now, snapshot.Span{})
	p.sender.Spent(size)
	return size
}
