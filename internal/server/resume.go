package server

import (
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// resumeGrace is how long a resumed room treats its players as there while they connect to it.
const resumeGrace = 5 * time.Second

// Checkpoint returns all that [Resume] needs to carry the room on elsewhere: the
// world, who holds each seat, and the last second's events. It holds every secret of the match.
func (s *Server) Checkpoint() []byte {
	var w wire.Writer
	w.Count(protocol.Version)
	w.Count(int64(s.config.Seats))
	w.Count(int64(s.config.Bots))
	w.Count(int64(s.lastPlayer))
	for _, seat := range s.seats {
		w.Bool(true)
		w.Align()
		w.Count(int64(seat.player))
		w.Blob([]byte(seat.name))
		w.Blob([]byte(seat.subject))
		w.Bool(seat.bot != nil)
		w.Bool(seat.playing())
		s.game.Input.WriteWhole(&w, wire.Owner, seat.controls.held)
	}
	w.Bool(false)
	for _, e := range s.recap() {
		w.Bool(true)
		saveEvent(&w, e)
	}
	w.Bool(false)
	return append(w.Bytes(), s.world.Checkpoint()...)
}

// Resume opens a room where a checkpoint left it. The seats, the bots, the settings and the tick
// are the checkpoint's, and not config's. Only the same build of the game can resume it.
//
// Each player's seat waits for [Server.Connect]. For 5 s those who were playing count as
// there still, and so keep what they sit in, unless they are listed as gone. A client that
// comes back in that time is sent the events that it missed, and shows none twice.
func Resume(now time.Duration, config Config, checkpoint []byte, gone ...sametick.Player) (*Server, error) {
	if config.Game == nil {
		return nil, errNoGame
	}
	game, r := core.GameOf(config.Game), wire.NewReader(checkpoint)
	if err := game.Check(); err != nil {
		return nil, err
	}
	r.Require(r.Count() == protocol.Version)
	config.Seats, config.Bots = r.CountUpTo(game.Seats), r.CountUpTo(game.Seats)
	lastPlayer := core.Player(r.Count())
	r.Require(lastPlayer < wire.MaxExact/2)
	saved, recent := loadSeats(&r, game, config), loadEvents(&r, game)
	rest := r.Rest()
	if r.Failed() {
		return nil, core.ErrDamaged
	}
	w, err := core.Restore(game, rest)
	if err != nil {
		return nil, err
	}
	if config.FirstTick, config.Settings = w.Tick, nil; config.Seats == 0 || config.Check() != nil || !fits(w, saved, recent, lastPlayer) {
		return nil, core.ErrDamaged
	}
	s := around(now, config, w)
	for _, one := range saved {
		s.lastPlayer = one.player - 1
		s.addSeat(now, one.name).restore(one, w)
	}
	s.lastPlayer, s.recent = lastPlayer, recent
	s.startRecording(rest)
	for _, seat := range s.seats {
		s.recordSeat(seat)
		if slices.Contains(gone, sametick.Player(seat.player)) {
			seat.awaited = false
			s.announce(seat)
		}
		if seat.bot != nil {
			s.startBot(now, seat)
		}
	}
	return s, nil
}

// A savedSeat is a seat as a checkpoint has it.
type savedSeat struct {
	player        core.Player
	name, subject string
	bot, playing  bool
	input         wire.Row
}

func loadSeats(r *wire.Reader, game *core.Game, config Config) (saved []savedSeat) {
	for previous := core.Player(0); r.Bool(); {
		r.Align()
		one := savedSeat{core.Player(r.Count()), string(r.Blob()), string(r.Blob()), r.Bool(), r.Bool(), game.Input.ReadRow(r, wire.Owner)}
		r.Require(protocol.IsClean(one.name, MaxNameLength) && one.player > previous && len(saved) < config.Seats && (!one.bot || config.Bots > 0))
		r.Require(len(one.subject) <= MaxSubjectLength)
		previous, saved = one.player, append(saved, one)
	}
	return saved
}

// fits reports whether the parts of a checkpoint are of one room.
func fits(w *core.World, saved []savedSeat, recent []core.Event, lastPlayer core.Player) bool {
	unseated := func(p core.Player) bool {
		return !slices.ContainsFunc(saved, func(one savedSeat) bool { return one.player == p })
	}
	return (saved == nil || saved[len(saved)-1].player <= lastPlayer) && !slices.ContainsFunc(w.Players, unseated) &&
		!slices.ContainsFunc(recent, func(e core.Event) bool { return e.Tick > w.Tick })
}

func (seat *seat) restore(from savedSeat, w *core.World) {
	seat.subject, seat.joined = from.subject, slices.Contains(w.Players, seat.player)
	seat.awaited = seat.joined && from.playing
	if from.bot {
		seat.bot = &bot{}
	}
	copy(seat.controls.held, from.input) // The player goes on facing the same way.
	seat.controls.reset()
}
