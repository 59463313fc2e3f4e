package netsim

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
)

// A Sight says what a spectator is sent.
type Sight uint8

const (
	// FairSight leaves out all that the game keeps from any player, so a player gains nothing by also
	// spectating: owner fields, kinds with a radius or a team, and entities that VisibleIf hides from anyone.
	FairSight = Sight(server.FairSight)
	// FullSight has every entity, with its owner's fields.
	FullSight = Sight(server.FullSight)
)

// Spectate adds a client who watches and takes no seat, and runs until it has a scene. It returns the
// client's number. A spectator counts toward converging, and toward the report's figures.
func (m *Match) Spectate(sight Sight) int {
	m.t.Helper()
	if m.setup.hosted {
		m.t.Fatalf("netsim: a room that a player hosts takes no spectators")
		return 0
	}
	return m.arrive(func(p *player, i int) (err error) {
		if p.seat, err = m.server.Spectate(m.now, nameOf(i), server.Sight(sight)); err == nil {
			p.connect()
		}
		return err
	})
}

// arrive adds a client who comes late by some way in, and runs until it has a scene.
func (m *Match) arrive(enter func(p *player, i int) error) int {
	m.t.Helper()
	if err := m.addClient(false, enter); err != nil {
		m.t.Fatalf("netsim: %v", err)
	}
	i := len(m.players) - 1
	m.RunUntil(func() bool { return m.Client(i).World() != nil })
	m.players[i].startCounting()
	return i
}

// attends reports whether the server is to tell the client of events.
func (p *player) attends() bool {
	if !core.Player(p.seat).Spectates() {
		return slices.Contains(p.match.world.Players, core.Player(p.seat))
	}
	return slices.ContainsFunc(p.match.server.Spectators(), func(s server.Seat) bool { return s.Player == p.seat && s.Connected })
}
