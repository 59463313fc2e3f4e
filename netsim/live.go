package netsim

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
)

// A Live is a match that a program moves on a little at a time, as one does that draws it.
// Unlike a test's [Match] it keeps no history, so it can run for ever.
type Live struct{ match *Match }

// Open returns a live match in which every client has joined and drawn its first frame.
func Open(game *sametick.Game, options ...Option) (*Live, error) {
	m, err := open(nil, game, newSetup(options))
	if err != nil {
		return nil, err
	}
	return &Live{m}, nil
}

// Run lets virtual time pass. It returns the first thing that has gone wrong in the match, if anything has.
func (l *Live) Run(d time.Duration) error {
	l.match.runTo(l.match.now + max(d, 0))
	return l.match.err
}

// World returns the server's world, which may be changed between runs.
func (l *Live) World() *sametick.World { return l.match.World() }

// SinceTick returns how long ago the server ran its last tick.
func (l *Live) SinceTick() time.Duration { return l.match.now - l.match.ticked }

// Client returns a client, to give it input or look at its last frame.
// To see every frame, run for one frame's time at a time.
func (l *Live) Client(i int) *client.Client { return l.match.Client(i) }

// Link returns the path between a client and the server.
func (l *Live) Link(i int) *Link { return l.match.Link(i) }
