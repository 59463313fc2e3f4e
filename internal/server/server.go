// Package server is the deciding end of one room, as a state machine: packets and
// the time go in, and packets come out. It does no I/O and reads no clock, so the
// same code runs behind a socket, in a test and in the simulator.
//
// Every time is a reading of one clock that never runs backwards, from any origin.
// A Server is not safe for concurrent use.
package server

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/link"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
)

const (
	// MaxPacket is the size of the largest packet, in either direction.
	MaxPacket = link.MaxPacket
	// maxCatchUp bounds the ticks run at once after a stall. The rest of the stall is
	// skipped, so that a slow room does not fall ever further behind.
	maxCatchUp = 250 * time.Millisecond
	// maxDoze bounds how long a tick may wait for a later one. It is well within maxCatchUp.
	maxDoze = 50 * time.Millisecond
	// maxFirstTick leaves a room millennia before its ticks outgrow a timer.
	maxFirstTick = 1 << 48
)

// A Conn carries packets to one client. Send must neither block nor keep the
// packet, and reports whether it took it. Ordered reports whether all that it
// takes arrives in order, as over a WebSocket. Values must be comparable.
type Conn = link.Conn

// Config describes a room.
type Config struct {
	Game *sametick.Game
	// Seats is how many can play. Zero means the most that the game allows.
	Seats int
	// Bots is how many free seats the game's bot fills. Bots give way to people.
	Bots int
	// Settings holds those of the game's settings that differ from the usual.
	Settings map[string]string
	// Seed starts the world's random numbers.
	Seed uint64
	// FirstTick is the tick that the world starts at.
	FirstTick int64
	// Workers, if set, code and send a big room's snapshots on several cores. Different
	// connections' Send may then be called at once. The game's code never is.
	Workers Workers
	// Recorder, if set, is told of each tick and of all that caused it.
	Recorder Recorder
	// OnVacate, if set, is called when a person's seat, or a spectator's place, is freed by anything but Close.
	OnVacate func(sametick.Player)
	// OnFault, if set, is told when the game puts a value in a field that cannot
	// carry it, once for each field. Players get the nearest value that fits.
	OnFault func(error)
	// OnDesync, if set, is told what a player's machine had wrong of the InputDriven entities, once that
	// has been repaired. The tick, entity, field and values in it are that machine's word.
	OnDesync func(sametick.Player, error)
	// Stopwatch, if set, reads a real clock, from any origin. It times ticks for the players who have asked for explanations.
	Stopwatch func() time.Duration
}

// Stats counts what has gone wrong in a room.
type Stats struct {
	Malformed   int // packets and messages that could not be read
	Refused     int // inputs, views, chat lines, requests and claims that broke a limit
	Implausible int // claims that the engine's checks or the game's refused
	LateInputs  int // changes of input that came after their tick
	Desyncs     int // repairs of a client's InputDriven entities
	Disconnects int // connections lost without a word of parting
}

// A Server runs one room.
type Server struct {
	config  Config
	game    *core.Game
	world   *core.World
	history *snapshot.History
	epoch   time.Duration // when FirstTick was, moved on by any stall that was skipped
	closed  bool
	stats   Stats

	seats      []*seat // in order of player
	lastPlayer core.Player
	spectators []*seat     // which are never joined
	spectated  core.Player // how many there have been
	peers      map[Conn]*peer
	inquiring  []*peer      // those that have asked for explanations
	recent     []core.Event // those that were lately sent, for players who come back after Resume
	news       news
	controls   func(core.Player) *core.Control // controlOf, bound once

	round     round
	recording recording

	// Scratch space for the packet being read.
	packet link.Packet
	inputs *protocol.Inputs
}

// New opens a room and runs the game's start hooks.
func New(now time.Duration, config Config) (*Server, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	game := core.GameOf(config.Game)
	config.Seats = cmp.Or(config.Seats, game.Seats)
	settings, _ := game.ParseSettings(config.Settings) // They were checked.
	s := around(now, config, core.NewWorld(game, settings, config.Seed))
	s.startRecording(nil)
	s.world.Start()
	s.seatBots(now)
	return s, nil
}

var errNoGame = errors.New("the room has no game: set Config.Game")

// around returns a server for a world, with no seats taken.
func around(now time.Duration, config Config, w *core.World) *Server {
	s := &Server{
		config: config, game: w.Game, epoch: now, peers: map[Conn]*peer{}, inputs: protocol.NewInputs(w.Game),
		world: w, history: snapshot.NewHistory(w.Game),
	}
	s.controls = s.controlOf
	w.Tick, w.Past, w.OnFault = config.FirstTick, s.history, config.OnFault
	return s
}

// Check returns why [New] would refuse the room, if it would. It runs none of the game's code.
func (c Config) Check() error {
	if c.Game == nil {
		return errNoGame
	}
	game := core.GameOf(c.Game)
	switch c.Seats = cmp.Or(c.Seats, game.Seats); {
	case c.Seats < 1 || c.Seats > game.Seats:
		return fmt.Errorf("%s cannot seat %d: use 1 to %d", game.Name, c.Seats, game.Seats)
	case c.Bots < 0 || c.Bots > c.Seats:
		return fmt.Errorf("a room of %d seats cannot have %d bots: use 0 to %d", c.Seats, c.Bots, c.Seats)
	case c.Bots > 0 && game.NewBot == nil:
		return fmt.Errorf("%s has no bot: ask for none, or declare one with sametick.Bot", game.Name)
	case c.FirstTick < 0 || c.FirstTick > maxFirstTick:
		return fmt.Errorf("a room cannot start at tick %d: use 0 to %d", c.FirstTick, int64(maxFirstTick))
	}
	if err := game.Check(); err != nil {
		return err
	}
	_, err := game.ParseSettings(c.Settings)
	return err
}

// World returns the room's world. Changes made to it reach players like any other.
func (s *Server) World() *sametick.World { return (*sametick.World)(s.world.Handle()) }

// Stats returns the counts so far.
func (s *Server) Stats() Stats {
	stats := s.stats
	stats.Implausible = s.world.Refusals
	return stats
}

// Advance runs the ticks that are due and sends their snapshots. It returns when
// to call it next. A panic in the game's code passes through it.
func (s *Server) Advance(now time.Duration) (next time.Duration) {
	if s.closed {
		return now + time.Second
	}
	if stall := now - s.timeOf(s.world.Tick+1) - maxCatchUp; stall > 0 {
		s.skip(stall)
	}
	for at := s.timeOf(s.world.Tick + 1); at <= now; at = s.timeOf(s.world.Tick + 1) {
		if len(s.inquiring) == 0 {
			s.tick(now)
		} else {
			s.tickObserved(now)
		}
		s.runBots(at)
	}
	s.expireSeats(now)
	return s.timeOf(s.world.Tick + 1)
}

// Doze returns the latest time at which to call Advance next, if nothing is to be sent late. A tick
// that sends nothing can wait for one that does, which saves a wake-up that costs as much as a small room's tick.
func (s *Server) Doze() time.Duration {
	next, each := s.world.Tick+1, s.game.TicksPerSnapshot()
	if s.world.Relays() {
		return s.timeOf(next)
	}
	return min(s.timeOf((next+each-1)/each*each), s.timeOf(next)+maxDoze)
}

func (s *Server) timeOf(tick int64) time.Duration {
	return s.epoch + s.game.Duration(tick-s.config.FirstTick)
}

// skip leaves out time in which the server did not run. Nobody is to blame for
// having been silent then.
func (s *Server) skip(stall time.Duration) {
	s.epoch += stall
	for seat := range s.everyone {
		seat.heldUntil += stall
		if seat.peer != nil {
			seat.peer.link.LastAck += stall
		}
	}
}

func (s *Server) tick(now time.Duration) {
	tick := s.world.Tick + 1
	for _, seat := range s.seats {
		if !seat.joined {
			continue
		}
		seat.controls.advance(tick, s.history.Newest)
		control := &seat.controls.control
		control.Claims, control.Reply = nil, 0
		if p := seat.peer; p != nil {
			control.Claims, control.Reply = p.claims.advance(tick), s.game.Ticks(p.link.ReplyTime())
		}
	}
	s.world.Step(s.controls)
	s.recordTick()
	switch {
	case tick%s.game.TicksPerSnapshot() == 0:
		if s.history.Capture(s.world); s.world.Shares() {
			s.world.Updates = append(s.world.Updates, core.Update{Sort: core.Checked, Sum: s.world.Sum()})
		}
		s.sendSnapshot(now)
	case s.world.Relays():
		s.relayNews(now)
	default:
		return
	}
	s.rememberEvents()
	s.recording.told = 0
	clear(s.world.Emitted)
	clear(s.world.Updates)
	s.world.Emitted, s.world.Updates = s.world.Emitted[:0], s.world.Updates[:0]
}

func (s *Server) controlOf(p core.Player) *core.Control {
	if seat := s.seatOf(p); seat != nil && seat.joined {
		return &seat.controls.control
	}
	return nil
}

// Close tells every client why the room is closing, and closes their connections.
func (s *Server) Close(now time.Duration, reason string) {
	for seat := range s.everyone {
		s.part(now, seat, protocol.Bye{Text: reason})
	}
	s.seats, s.spectators, s.closed = nil, nil, true
}
