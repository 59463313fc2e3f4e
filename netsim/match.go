// Package netsim plays a whole match on virtual time, over a network as bad as you
// like. It runs the same server and clients as a real game does, so a game's
// tests can be short stories that take milliseconds and never flake.
package netsim

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
)

// patience is how much virtual time may pass in waiting for something.
const patience = time.Minute

// T is the part of *testing.T that a match uses.
type T interface {
	Helper()
	Logf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// A Match is a server and its clients.
type Match struct {
	agenda
	t       T     // nil outside a test
	err     error // the first thing that went wrong
	rules   *sametick.Game
	setup   setup
	game    *core.Game
	server  *server.Server
	world   *core.World
	players []*player

	ticked            time.Duration // when the server last ran a tick
	stalled           time.Duration // until when the server does not run
	began             time.Duration // when everyone had joined
	shots             shots
	emitted           map[string]int
	refusals, desyncs []error
	handovers         handovers
	recording         recording
}

// Start returns a match in which every client has joined and drawn its first frame. News takes
// time, so run it for a moment before looking for one player's entities on another's screen.
// The seed is logged, and a value that a field cannot carry fails the test.
func Start(t T, game *sametick.Game, options ...Option) *Match {
	t.Helper()
	s := newSetup(options)
	t.Logf("netsim: seed %d", s.seed)
	m, err := open(t, game, s)
	if err != nil {
		t.Fatalf("netsim: %v", err)
	}
	return m
}

// Simulate plays a match for a length of virtual time, outside a test. If progress
// is not nil it is called after each virtual second, and an error from it ends the match.
func Simulate(game *sametick.Game, length time.Duration, progress func(done time.Duration) error, options ...Option) (Report, error) {
	m, err := open(nil, game, newSetup(options))
	for done := time.Duration(0); err == nil && done < length; {
		done = min(done+time.Second, length)
		if m.runTo(m.began + done); m.err == nil && progress != nil {
			m.err = progress(done)
		}
		err = m.err
	}
	if err == nil {
		err = m.recording.end(m.world)
	}
	if err != nil {
		return Report{}, err
	}
	return m.report(), m.err
}

func open(t T, game *sametick.Game, s setup) (*Match, error) {
	if err := s.network.check(); err != nil {
		return nil, err
	}
	if s.players < 0 || s.bots < 0 {
		return nil, errors.New("a match cannot have fewer than no players")
	}
	if s.frameRate < 1 || s.frameRate > maxFrameRate {
		return nil, fmt.Errorf("a client cannot draw %d frames a second: use 1 to %d", s.frameRate, maxFrameRate)
	}
	if err := s.checkHosting(); err != nil {
		return nil, err
	}
	if game == nil {
		return nil, errors.New("the match has no game: pass one")
	}
	settings, err := core.GameOf(game).ParseSettings(s.settings)
	if err != nil {
		return nil, err
	}
	m := &Match{t: t, rules: game, game: core.GameOf(game).InRoom(settings), setup: s, emitted: map[string]int{}}
	if !s.hosted {
		dedicated, err := server.New(0, m.roomConfig())
		if err != nil {
			return nil, err
		}
		m.observe(dedicated)
		m.at(0, m.advance)
	}
	for i := range s.players + s.bots {
		if err := m.addPlayer(i >= s.players); err != nil {
			return nil, err
		}
	}
	if !m.runUntil(func() bool {
		return !slices.ContainsFunc(m.players, func(p *player) bool { return p.client.World() == nil })
	}) {
		m.fail(fmt.Errorf("not every client could join within %v: try a network that lets more through", patience))
	}
	m.began, m.handovers.sent = m.now, 0
	for _, p := range m.players {
		p.startCounting()
	}
	if s.hostLeaves != 0 {
		m.at(m.now+s.hostLeaves, m.crashHost)
	}
	return m, m.err
}

func (m *Match) roomConfig() server.Config {
	s := m.setup
	config := server.Config{
		Game: m.rules, Settings: s.settings, Seed: s.seed, FirstTick: s.firstTick, OnFault: m.fail,
		Seats: max(m.game.Seats, s.players+s.bots), // The server explains why more will not do.
	}
	if m.recording.to = s.recorder; s.recorder != nil {
		config.Recorder = &m.recording
	}
	if m.t != nil { // Only a test can ask for them.
		config.OnDesync = func(_ sametick.Player, found error) { m.desyncs = append(m.desyncs, found) }
	}
	return config
}

// observe makes a server the one whose world is the truth.
func (m *Match) observe(s *server.Server) {
	m.server, m.world = s, core.WorldOf(s.World())
	m.world.OnEmit, m.world.OnShot = m.expectEvent, m.shots.decided
	if m.t != nil { // Only a test can ask for them.
		m.world.OnRefusal = func(why error) { m.refusals = append(m.refusals, why) }
	}
}

func (m *Match) advance() {
	if m.now < m.stalled {
		m.at(m.stalled, m.advance)
		return
	}
	m.shots.void(m.world)
	next := m.server.Advance(m.now)
	m.ticked = next - m.game.Duration(1)
	m.shots.settle(m.world)
	m.at(next, m.advance)
}

func (m *Match) fail(err error) {
	if m.err == nil {
		m.err = err
	}
}

func (m *Match) check() {
	m.t.Helper()
	if m.err != nil {
		m.t.Fatalf("netsim: %v", m.err)
	}
}
