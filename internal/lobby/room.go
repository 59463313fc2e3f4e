package lobby

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"net/netip"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/crew"
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/server"
)

// A keeper gives out a room's seats, and frees those whose holders stay away. It
// is a server.Server if the game runs here, and a mesh if it runs in a browser.
type keeper interface {
	Join(now time.Duration, name string) (sametick.Player, error)
	Leave(now time.Duration, p sametick.Player)
	Advance(now time.Duration) (next time.Duration)
	Close(now time.Duration, reason string)
}

// A room is a keeper with a clock and a lock. Its own goroutine runs the
// ticks. A connection's goroutine hands over each packet under the lock, which
// saves waking the room for it.
type room struct {
	lobby   *Lobby
	id      string
	request api.RoomRequest
	network netip.Prefix // that it was opened from
	log     *slog.Logger
	epoch   time.Time
	opened  time.Time       // on whichever server
	arrived time.Time       // on this one, if it moved here
	ended   context.Context // done once the room has closed
	end     context.CancelFunc
	overdue atomic.Int64 // how many have waited for the lock for longer than roomPatience

	mu         sync.Mutex
	keeper     keeper  // set once, before any seat is given out
	seats      []*seat // of people, in the order in which they came
	spectators []*seat // who do not keep the room open
	bars       []bar   // oldest first
	closed     bool
	movedTo    string // the server that has it now, if it has closed by moving
	version    string // a letter for each try at a move
	crew       *crew.Crew
	post       post
	meter      meter

	recorder *replay.Recorder // nil if it has none

	// These are guarded by Lobby.mu, so that they can be read while the room is busy.
	number  int
	lot     int // of the rooms that it ticks with, from 1; 0 if it is hosted
	summary api.Room
}

func newRoom(l *Lobby, id string, request api.RoomRequest, network netip.Prefix) *room {
	ended, end := context.WithCancel(context.Background())
	return &room{
		lobby:   l,
		id:      id,
		request: request,
		network: network,
		log:     l.log.With("room", id, "game", request.Game),
		epoch:   l.epoch,
		opened:  time.Now().Round(0),
		ended:   ended,
		end:     end,
		crew:    crew.New(),
		meter:   l.metrics.newMeter(request.Game),
	}
}

// start opens the room with its creator in it, so that it is never seen empty.
func (r *room) start(game *sametick.Game, creator *guest) (s *seat, err error) {
	err = r.do(func(now time.Duration) error {
		// Limits come first, so that a refusal does not cost the making of a world.
		if err := r.lobby.register(r); err != nil {
			return err
		}
		go r.run()
		keeper, err := r.newKeeper(now, game)
		if err != nil {
			return badRoom(err)
		}
		r.keeper = keeper
		s, err = r.reserve(now, creator)
		return err
	})
	return s, err
}

func (r *room) config(game *sametick.Game) server.Config {
	return server.Config{
		Game: game, Seats: r.request.Seats, Bots: r.request.Bots, Settings: r.request.Settings, Seed: rand.Uint64(),
		OnVacate: r.vacated, Stopwatch: func() time.Duration { return time.Since(r.epoch) },
		OnDesync: func(p sametick.Player, err error) { r.log.Warn("a client was repaired", "player", p, "error", err) },
		OnFault:  func(err error) { r.log.Error("the game is at fault", "error", err) },
	}
}

func (r *room) newKeeper(now time.Duration, game *sametick.Game) (keeper, error) {
	config := r.config(game)
	if r.request.Hosted {
		return newMesh(config, r.lobby.relay)
	}
	config.Workers, config.Recorder = r.crew, r.record()
	return server.New(r.lobby.beat(r, now), config)
}

func (r *room) run() {
	defer r.lobby.running.Done()
	defer r.finishRecording()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
		case <-r.lobby.ctx.Done():
		case <-r.ended.Done():
			return
		}
		_ = r.do(func(now time.Duration) error { // A closed room is noticed above.
			if r.lobby.ctx.Err() == nil {
				next := r.advance(now)
				timer.Reset(next - time.Since(r.epoch))
			} else {
				r.close(now, errStopping.Message)
			}
			return nil
		})
	}
}

// do runs f under the room's lock, unless the room has closed. Every call to the
// keeper goes through it, since any of them may run game code. The room closes
// if that panics, or if nobody is left.
func (r *room) do(f func(now time.Duration) error) (err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.movedTo != "" {
		return &elsewhereError{server: r.movedTo}
	}
	if r.closed {
		return errNoRoom
	}
	now := time.Since(r.epoch)
	defer func() {
		if problem := recover(); problem != nil {
			r.logPanic(problem)
			r.close(now, errFailed.Message)
			err = errFailed
		} else if len(r.seats) == 0 {
			r.close(now, "everyone has left")
		}
		if r.post.flush(r.crew); r.closed {
			r.crew.Close()
		}
	}()
	return f(now)
}

func (r *room) logPanic(problem any) {
	r.meter.panics.Add(1)
	r.log.Error("the game panicked, so its room is closed", "panic", problem, "stack", string(debug.Stack()))
}

// close ends the room for good. The caller holds mu.
func (r *room) close(now time.Duration, reason string) {
	if r.closed {
		return
	}
	r.closed = true
	defer r.end() // This also ends the connections that have not claimed a seat.
	r.lobby.unregister(r, reason)
	defer func() {
		if problem := recover(); problem != nil {
			r.logPanic(problem)
		}
	}()
	if r.keeper == nil {
		return
	}
	r.keeper.Close(now, reason)
	if game, ok := r.keeper.(*server.Server); ok {
		if r.meter.sample(game); game.Stats().Malformed > 0 {
			r.log.Warn("a room that has closed dropped malformed packets", "count", game.Stats().Malformed)
		}
	}
}
