package netsim

import (
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/simoption"
)

// An Option sets up a match.
type Option simoption.Handle

func option(apply func(*setup)) Option { return Option(simoption.Of(apply)) }

type setup struct {
	players, bots int
	seed          uint64
	network       Network
	subjects      []string
	settings      map[string]string
	firstTick     int64
	frameRate     int
	hosted        bool
	hostLeaves    time.Duration
	recorder      server.Recorder
	eachFrame     func(int, *client.Client)
}

func newSetup(options []Option) setup {
	s := setup{seed: 1, frameRate: usualFrameRate, settings: map[string]string{}}
	for _, o := range options {
		switch value := simoption.Value(simoption.Handle(o)).(type) {
		case func(*setup):
			value(&s)
		case server.Recorder:
			s.recorder = value
		}
	}
	return s
}

// Players adds clients that do what [Match.Input] says. They are numbered from 0.
func Players(n int) Option { return option(func(s *setup) { s.players = n }) }

// Bots adds clients that the game's bot plays. They are numbered after the players.
func Bots(n int) Option { return option(func(s *setup) { s.bots = n }) }

// Subjects has clients sign in, so that the game reads these with [sametick.World.Subject]. The
// first is client 0's, and those who join late take theirs in turn. The rest are guests, as "" is.
func Subjects(subjects ...string) Option { return option(func(s *setup) { s.subjects = subjects }) }

// Seed picks the random numbers of the world, the bots and the network. It is 1 if not given.
func Seed(seed uint64) Option { return option(func(s *setup) { s.seed = seed }) }

// Set changes one of the room's settings: the game's own, "tick" or "send".
func Set(name, value string) Option { return option(func(s *setup) { s.settings[name] = value }) }

// FirstTick starts the room at a tick, to try a game as it would be after running for long.
func FirstTick(tick int64) Option { return option(func(s *setup) { s.firstTick = tick }) }

// FrameRate sets how many frames each client draws in a second, from 1 to 10,000. It is 60 if not given.
func FrameRate(n int) Option { return option(func(s *setup) { s.frameRate = n }) }

// EachFrame has see called with a client and its number after each frame that it draws, from when all have joined until
// the world is held still. It is how a caller of [Simulate] can have clients [client.Client.Explain], and take their records.
func EachFrame(see func(i int, c *client.Client)) Option {
	return option(func(s *setup) { s.eachFrame = see })
}

// Over gives every client a network, in place of a perfect one.
func Over(n Network) Option { return option(func(s *setup) { s.network = n }) }

// Rough gives every client a round trip of 150 ms, 20 ms of jitter and 5% loss.
func Rough() Option {
	return Over(Network{RTT: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05})
}

// Hosted has client 0's machine run the room, as when a player hosts it in a browser. The path between
// two machines is the [Link] of the higher-numbered one, and either's [Link.DropWhile] cuts it.
func Hosted() Option { return option(func(s *setup) { s.hosted = true }) }

// HostLeaves is [Hosted], and has the host vanish without a word that long after everyone has joined.
func HostLeaves(after time.Duration) Option {
	return option(func(s *setup) { s.hosted, s.hostLeaves = true, max(after, 1) })
}
