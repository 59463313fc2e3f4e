package hosting

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// checkpointInterval leaves room for two losses in a row before a hand-over takes back a second.
	checkpointInterval = 200 * time.Millisecond
	// maxUnconfirmed is how many checkpoints may be on their way, so that a slow path gets fewer and not later ones.
	maxUnconfirmed = 5
	// MaxCheckpoint bounds a checkpoint, in bytes. A room that is larger has no successor.
	MaxCheckpoint = link.MaxMessage * 7 / 8
	// heirSilence is how long a successor may be silent before another guest is made ready in its place.
	heirSilence = time.Second
)

// A supply keeps a guest ready to take over. That one is named the successor once it has a checkpoint.
type supply struct {
	heir  *session
	since uint8 // how many checkpoints it had been sent when it was chosen
	due   time.Duration
	final bool // the checkpoint of a host that is leaving has been sent
}

// unconfirmed returns how many checkpoints the heir has yet to say that it has.
func (s *supply) unconfirmed(m *Member) uint8 {
	if c := m.contacts.get(s.heir.peer); c.stance.session == s.heir.number {
		return s.heir.checkpoints - c.stance.held
	}
	return maxUnconfirmed
}

func (s *supply) delivered(m *Member) bool { return s.heir != nil && s.final && s.unconfirmed(m) == 0 }

func (m *Member) supplySuccessor(now time.Duration) {
	s := &m.room.supply
	if heir := m.chooseHeir(now); heir != s.heir {
		if s.heir, s.final, s.due, m.successor = heir, false, now, 0; heir != nil {
			s.since = heir.checkpoints
		}
	}
	if s.heir == nil {
		return
	}
	waiting := s.unconfirmed(m)
	if waiting < s.heir.checkpoints-s.since {
		m.successor = s.heir.peer
	}
	if now < s.due || s.final || waiting >= maxUnconfirmed {
		return
	}
	s.due, s.final = now+checkpointInterval, m.leaving
	checkpoint := m.room.checkpoint()
	if len(checkpoint) > MaxCheckpoint {
		s.since, m.successor = s.heir.checkpoints, 0
	} else if s.heir.link.Queue(appendDelta([]byte{topicCheckpoint}, s.heir.last, checkpoint)) == nil {
		s.heir.last = checkpoint
		s.heir.checkpoints++
	}
}

// chooseHeir prefers a guest who is heard, then one on a direct path, then the present heir, and then the one who came first.
func (m *Member) chooseHeir(now time.Duration) *session {
	var best *session
	var bestMerits []bool
	for _, g := range m.room.guests {
		s, c := g.session, m.contacts.find(g.peer)
		if s == nil || c == nil || !s.open || c.stance.leaving || c.stance.host != m.config.Self {
			continue
		}
		heard := c.known && now-c.heard < heirSilence
		merits := []bool{heard, heard && c.direct, s == m.room.supply.heir}
		if slices.CompareFunc(merits, bestMerits, compareBools) > 0 {
			best, bestMerits = s, merits
		}
	}
	return best
}

// checkpoint returns whose each seat is, and then the server's checkpoint.
func (r *room) checkpoint() []byte {
	var w wire.Writer
	w.Count(int64(len(r.guests)))
	for _, g := range r.guests {
		w.Count(int64(g.peer))
		w.Count(int64(g.player))
	}
	return append(w.Bytes(), r.server.Checkpoint()...)
}

// takeCheckpoint keeps the newest. It is not looked into unless it is needed.
func (m *Member) takeCheckpoint(s *session, delta []byte) {
	checkpoint, ok := applyDelta(s.last, delta)
	if !ok {
		s.Close() // A new session starts from nothing.
		return
	}
	s.last, m.backup = checkpoint, checkpoint
	s.checkpoints++
}

func (m *Member) takeOver(now time.Duration) {
	r, err := m.resume(now)
	if err != nil {
		m.successor = 0
		m.part(now, fmt.Errorf("the host has gone, and the match could not be taken over: %w", err))
		return
	}
	m.preside(now, r)
}

func (m *Member) resume(now time.Duration) (*room, error) {
	in, r := wire.NewReader(m.backup), &room{}
	var gone []sametick.Player
	for range in.CountUpTo(MaxPeople) {
		g := &guest{peer: readPeer(&in), player: sametick.Player(in.Count())}
		in.Require(g.peer != 0 && !slices.ContainsFunc(r.guests, func(other *guest) bool { return other.peer == g.peer || other.player == g.player }))
		if r.guests = append(r.guests, g); g.peer == m.host {
			gone = append(gone, g.player)
		}
	}
	rest := in.Rest()
	if in.Failed() {
		return nil, core.ErrDamaged
	}
	var err error
	if r.server, err = server.Resume(now, m.config.Room, rest, gone...); err != nil {
		return nil, err
	}
	people := slices.DeleteFunc(r.server.Seats(), func(seat server.Seat) bool { return seat.Bot })
	if !slices.EqualFunc(people, r.guests, func(seat server.Seat, g *guest) bool { return seat.Player == g.player }) {
		return nil, core.ErrDamaged
	}
	for i, g := range r.guests {
		if g.peer != m.config.Self {
			c := m.contacts.get(g.peer)
			c.name = cmp.Or(c.name, people[i].Name)
		}
	}
	return r, nil
}
