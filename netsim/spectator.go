package netsim

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/server"
)

// Spectate adds a client who watches and takes no seat, and runs until it has a scene. It returns the
// client's number. A spectator counts toward converging, and toward the report's figures.
func (m *Match) Spectate(sight server.Sight) int {
	m.t.Helper()
	if m.setup.hosted {
		m.t.Fatalf("netsim: a room that a player hosts takes no spectators")
		return 0
	}
	return m.arrive(func(p *player, i int) (err error) {
		if p.seat, err = m.server.Spectate(m.now, nameOf(i), sight); err == nil {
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
