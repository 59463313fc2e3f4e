package server

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// A player may make a burst of claims at once, and then one every interval: four in each tick at 60 Hz.
	claimBurst, claimInterval = 500, 4 * time.Millisecond
	// maxStates bounds the states that wait for their tick.
	maxStates = 1024
)

// claims holds what one connection says that its entities did, until the server reaches each tick.
type claims struct {
	pace   link.Allowance
	block  int64 // of the ids that it launches under
	serial int64 // the least that its next launch can have

	sure   []core.Claim     // those that came reliably, in order
	count  int64            // how many have ever come so
	states []protocol.State // each waits for the reliable claims that were made before it
	due    []core.Claim
	spare  wire.Spares
}

// claim takes a reliable claim. A client that breaks a limit here is dropped, since
// leaving out one claim would leave its scene wrong for good.
func (s *Server) claim(now time.Duration, p *peer, c core.Claim) {
	q := &p.claims
	q.count++
	if !s.paceClaims(now, p) {
		return
	}
	if c.Sort == core.Launched {
		serial := int64(c.Flight)
		if serial < q.serial || serial >= core.BlockSize {
			s.stats.Refused++
			s.Disconnect(now, p.conn) // A new connection gets a new block.
			return
		}
		c.Flight, q.serial = core.LaunchedID(q.block, serial), serial+1
	}
	if s.inReach(c) {
		q.sure = append(q.sure, c)
	}
}

func (s *Server) paceClaims(now time.Duration, p *peer) bool {
	if p.claims.pace.Spend(now) {
		return true
	}
	s.stats.Refused++
	s.part(now, p.seat, protocol.Bye{Text: fmt.Sprintf(
		"your machine reported too much: after %d quick effects, launches and hits, the limit is one every %v", claimBurst, claimInterval)})
	s.announce(p.seat)
	return false
}

func (s *Server) inReach(c core.Claim) bool {
	ok := c.Tick <= s.world.Tick+s.game.Ticks(protocol.MaxLead)
	if !ok {
		s.stats.Refused++
	}
	return ok
}

func (s *Server) takeStates(p *peer, states []protocol.State) {
	q := &p.claims
	for _, state := range states {
		switch {
		case slices.ContainsFunc(q.states, func(other protocol.State) bool { return other.ID == state.ID && other.Tick == state.Tick }):
		case len(q.states) == maxStates:
			s.stats.Refused++
		case s.inReach(state.Claim):
			state.Row = q.spare.Copy(state.Row)
			q.states = append(q.states, state)
		}
	}
}

func (s *Server) restart(now time.Duration, p *peer) {
	if s.paceClaims(now, p) {
		p.claims.sure, p.claims.states = nil, nil
		s.notify(core.Returns, p.seat.player)
	}
}

// advance returns the claims to judge in a tick, in the order in which they were made.
// They are good until the next packet is read.
func (q *claims) advance(tick int64) []core.Claim {
	if len(q.sure) == 0 && len(q.states) == 0 {
		return nil
	}
	n := 0
	for n < len(q.sure) && q.sure[n].Tick <= tick {
		n++
	}
	q.due = append(q.due[:0], q.sure[:n]...)
	q.sure = slices.Delete(q.sure, 0, n)
	q.states = slices.DeleteFunc(q.states, func(state protocol.State) bool {
		ready := state.Tick <= tick && state.After <= q.count-int64(len(q.sure))
		if ready {
			q.due = append(q.due, state.Claim)
			q.spare.Put(state.Row)
		}
		return ready
	})
	slices.SortStableFunc(q.due, func(a, b core.Claim) int { return cmp.Compare(a.Tick, b.Tick) })
	return q.due
}
