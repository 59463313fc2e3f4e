// Package client is a player's end of a room, as a state machine: packets, input
// and the time go in, and packets and a scene to draw come out. It does no I/O and
// reads no clock, so the same code runs in a browser, in a bot and in the simulator.
//
// Every time is a reading of one clock that never runs backwards, from any origin.
// A Client is not safe for concurrent use.
package client

import (
	"errors"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// lostAfter is how long the server may be silent before the connection counts as lost.
const lostAfter = 5 * time.Second

// ErrMismatch is found in [Client.Err] when the server was built from a different
// definition of the game, or speaks another version of the protocol.
var ErrMismatch = errors.New("the client and the server do not match")

// ErrSpectating is why a spectator's chat and requests are not sent.
var ErrSpectating = protocol.ErrSpectating

// A Conn carries packets to the server. Closing it is left to the caller.
type Conn interface {
	// Send must neither block nor keep the packet. It reports whether it took it.
	Send(packet []byte) bool
	// Ordered reports whether every packet taken arrives, in order, as over a WebSocket.
	Ordered() bool
}

// A Status says how a client stands with its server.
type Status uint8

const (
	// Joining lasts from Connect until there is a scene to draw.
	Joining Status = iota
	// Playing is the usual state.
	Playing
	// Lost means that the server has been silent for 5 s, or that the room has moved. Dial again, and Connect.
	Lost
	// Ended means that there is no coming back. [Client.Err] says why.
	Ended
)

// Config describes a client.
type Config struct {
	Game *sametick.Game
	// Bot has the game's bot play, in place of SetInput.
	Bot bool
	// Seed starts the random numbers that a bot draws.
	Seed uint64

	_ [0]func() // Fields of any type may be added, so programs must not compare two.
}

// Stats sums up a client's life, over all its connections.
type Stats struct {
	BytesDown, BytesUp     int64 // of packets, without the transport's framing
	PacketsDown, PacketsUp int64
	EntityUpdates          int64 // states decoded
	Snapshots              int64 // of which any part came
	Corrections            int64 // times that the server disagreed with a prediction
	Checksums, Desyncs     int64 // of InputDriven entities that were compared, and that differed
	Frames                 int64
	StarvedFrames          int64 // frames with no later snapshot to blend toward, or none recent enough to project from
	Malformed              int64 // packets and messages that could not be read

	LongestGap time.Duration // between snapshots
	RoundTrip  time.Duration // lately
	Loss       float64       // the share of packets going up that lately did not arrive
}

// A Client plays one seat.
type Client struct {
	config  Config
	game    *core.Game // with the rates of the room that last welcomed the client
	brain   core.Brain
	botAsks func(*core.RequestType, unsafe.Pointer) // askForBot, bound once
	input   *input
	session *session // nil before Connect
	before  *events  // of the last connection that drew anything
	ended   bool
	err     error
	stats   Stats
	events  []Event
	chat    []Chat
	desyncs []error
	records *records  // nil unless it explains
	asked   []request // oldest first

	presence     presence
	lastSnapshot time.Duration // when a part of one last came, on any connection
}

// New returns a client that is not yet connected.
func New(config Config) (*Client, error) {
	if config.Game == nil {
		return nil, errors.New("the client has no game: set Config.Game")
	}
	game := core.GameOf(config.Game)
	if err := game.Check(); err != nil {
		return nil, err
	}
	c := &Client{config: config, game: game, input: newInput(game.Input)}
	if config.Bot {
		if game.NewBot == nil {
			return nil, fmt.Errorf("%s has no bot: declare one with sametick.Bot", game.Name)
		}
		c.brain, c.botAsks = game.NewBot(), c.askForBot
	}
	return c, nil
}

// Connect starts over on a new connection: the first, or one back to the same seat.
func (c *Client) Connect(now time.Duration, conn Conn) {
	if m := c.match(); m != nil && m.drawn {
		m.explainer.abandon()
		c.before = m.bequeath()
	}
	c.ended, c.err, c.events = false, nil, nil
	c.session = newSession(now, c, conn)
	c.session.flush(now)
	c.abandonRequests()
}

// SetInput says what the player is doing, until it is next called. The input is a
// value of the game's input type. A field that is out of range takes the nearest
// value in range.
func (c *Client) SetInput(input any) error {
	if numbers, untyped := input.(*protocol.InputNumbers); untyped {
		c.input.setValues(*numbers)
		return nil
	}
	if t := reflect.TypeOf(input); t != c.game.Input.Type {
		return fmt.Errorf("the input of %s is a %v, not a %v", c.game.Name, c.game.Input.Type, t)
	}
	c.input.setStruct(reflect.ValueOf(input))
	return nil
}

// Frame brings the scene up to now: it predicts the player's own entities, blends
// the others, and sends the input. Call it once for each frame drawn.
func (c *Client) Frame(now time.Duration) {
	clear(c.events)
	c.events = c.events[:0]
	c.presence.forgetNews()
	if s := c.session; c.live() && s.match != nil && s.match.ready() {
		if c.brain != nil && s.match.drawn && !c.Spectating() {
			c.think(s.match)
		}
		c.events = s.match.frame(now, c.events)
		c.presence.compare(s.match.world)
		c.deliverAnswers(s.match.scene.view)
	} else if m := c.match(); m != nil && !m.drawn {
		m.lastFrame = now // Someone is watching, so events are kept however long joining takes.
	}
	c.Poll(now)
}

func (c *Client) think(m *match) {
	m.world.OnRequest = c.botAsks
	c.brain(m.world, m.me, c.input.data)
	m.world.OnRequest = nil
	c.input.set()
}

// Poll keeps the connection alive while no frames are drawn, as in a hidden tab.
// Call it at least once a second then. The player's keys count as released.
func (c *Client) Poll(now time.Duration) {
	if !c.live() {
		c.abandonRequests()
		return
	}
	c.session.lost = now-c.session.heard > lostAfter
	c.session.flush(now)
}

// Leave gives up the seat, and ends the client with no error.
func (c *Client) Leave(now time.Duration) {
	if c.live() {
		c.session.part(now, protocol.Bye{Reason: protocol.Left})
	}
	c.ended = true
	c.abandonRequests()
}

func (c *Client) live() bool { return c.session != nil && !c.ended }

func (c *Client) match() *match {
	if c.session == nil {
		return nil
	}
	return c.session.match
}

// Status says how the client stands.
func (c *Client) Status() Status {
	switch {
	case c.ended:
		return Ended
	case c.session != nil && (c.session.lost || c.session.moved):
		return Lost
	case c.World() != nil:
		return Playing
	}
	return Joining
}

// Directions returns what the server has said of where the room is going, if anything, and whether it has gone.
func (c *Client) Directions() (directions string, moved bool) {
	if !c.live() {
		return "", false
	}
	return c.session.directions, c.session.moved
}

// Err says why the client has Ended. It is nil if the player left.
func (c *Client) Err() error { return c.err }

// World returns the scene of the last Frame, or nil if the connection has had none yet.
func (c *Client) World() *sametick.World {
	if m := c.match(); m != nil && m.drawn {
		return (*sametick.World)(m.world.Handle())
	}
	return nil
}

// Events returns what happened in the last Frame, oldest first. The next Frame reuses the slice.
func (c *Client) Events() []Event { return c.events }

// Player returns whom the client plays, or Nobody for a spectator and before the server has said.
func (c *Client) Player() sametick.Player {
	if m := c.match(); m != nil && !m.me.Spectates() {
		return sametick.Player(m.me)
	}
	return sametick.Nobody
}

// Spectating reports whether the server has welcomed the client as a spectator. Its input
// is then not sent, its bot does not run, and Say and Request return [ErrSpectating].
func (c *Client) Spectating() bool {
	m := c.match()
	return m != nil && m.me.Spectates()
}

// Settings returns the room's settings, or nil before the server has said.
func (c *Client) Settings() map[string]string {
	if m := c.match(); m != nil {
		return c.game.FormatSettings(m.world.Settings)
	}
	return nil
}

// Stats returns the figures so far.
func (c *Client) Stats() Stats {
	stats := c.stats
	if c.session != nil {
		stats.Loss = c.session.link.Loss
	}
	return stats
}
