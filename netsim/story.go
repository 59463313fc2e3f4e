package netsim

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
)

// World returns the server's world. A test may change it between runs.
func (m *Match) World() *sametick.World { return m.server.World() }

// Client returns a client, to look at its scene or have it say something.
func (m *Match) Client(i int) *client.Client { return m.players[i].client }

// Link returns the path between a client and the server.
func (m *Match) Link(i int) *Link { return m.players[i].link }

// Events returns all that a client's view has been given so far.
func (m *Match) Events(i int) []client.Event { return m.players[i].events }

// EventsOf returns those of a client's [Match.Events] that are a T. It leaves out denials, but not the effects that they deny.
func EventsOf[T any](m *Match, i int) (events []T) {
	for _, e := range m.Events(i) {
		if value, ok := e.Value.(T); ok && !e.Denied {
			events = append(events, value)
		}
	}
	return events
}

// Refusals returns why the server refused each of the players' claims that it has so far.
func (m *Match) Refusals() []error { return m.refusals }

// Desyncs returns what clients have had wrong of [sametick.InputDriven] entities, as the server's log would.
func (m *Match) Desyncs() []error { return m.desyncs }

// Corrupt lets a test change a client's own copy of the [sametick.InputDriven] entities,
// as of the last tick that the server has spoken for. The world holds nothing else.
func (m *Match) Corrupt(i int, change func(w *sametick.World)) {
	m.t.Helper()
	scene := m.Client(i).World()
	if scene == nil || core.WorldOf(scene).Followed == nil {
		m.t.Fatalf("netsim: client %d has no InputDriven entities to corrupt", i)
		return
	}
	change((*sametick.World)(core.WorldOf(scene).Followed.Handle()))
}

// Input sets what a player does from the next frame on. It is a value of the game's input type.
func (m *Match) Input(i int, input any) {
	m.t.Helper()
	if err := m.players[i].client.SetInput(input); err != nil {
		m.t.Fatalf("netsim: %v", err)
	}
}

// Request sends a value of one of the game's request types from a player, and runs
// until the player's scene shows the outcome. It returns the refusal, if there was one.
func (m *Match) Request(i int, request any) error {
	m.t.Helper()
	var refusal error
	answered := false
	if err := m.players[i].client.Request(request, func(err error) { refusal, answered = err, true }); err != nil {
		m.t.Fatalf("netsim: %v", err)
	}
	m.RunUntil(func() bool { return answered })
	return refusal
}

// Join adds a player who comes late, and runs until it has a scene. It returns the client's number.
func (m *Match) Join() int {
	m.t.Helper()
	return m.arrive((*player).enter)
}

// Leave has a player give up its seat, and runs until the game knows. A host hands the
// room over. The player no longer counts toward converging, nor toward events lost.
func (m *Match) Leave(i int) {
	m.t.Helper()
	p := m.players[i]
	p.left = cmp.Or(p.left, m.now)
	p.client.Leave(p.now())
	if p.member != nil {
		m.handovers.begin(p)
		p.member.Leave(p.now())
	}
	m.RunUntil(func() bool { return !slices.Contains(m.World().Players(), p.seat) && !m.handovers.underWay })
}

// Run lets virtual time pass.
func (m *Match) Run(d time.Duration) {
	m.t.Helper()
	m.runTo(m.now + max(d, 0))
	m.check()
}

// RunUntil runs a tick's time at a time until done returns true. It fails the test
// after a virtual minute.
func (m *Match) RunUntil(done func() bool) {
	m.t.Helper()
	if !m.runUntil(done) {
		m.fail(fmt.Errorf("what RunUntil waited for did not happen in %v", patience))
	}
	m.check()
}

func (m *Match) runUntil(done func() bool) bool {
	for end := m.now + patience; m.err == nil && m.now < end; m.runTo(m.now + m.game.Duration(1)) {
		if done() {
			return true
		}
	}
	return false
}

// AssertConverged holds the world still for 5 s, and fails the test unless every
// client then draws exactly the server's state of all that it may see.
func (m *Match) AssertConverged() {
	m.t.Helper()
	if err := m.converge(); err != nil {
		m.fail(err)
	}
	m.check()
}

// Finish ends the match and returns its figures.
func (m *Match) Finish() Report {
	m.t.Helper()
	report := m.report()
	m.check()
	return report
}
