package client

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/snapshot"
)

// A replica joins an entity's history to the struct that the game sees.
type replica struct {
	track  *snapshot.Track
	entity *core.Entity
}

// A scene draws the entities that a client does not predict.
type scene struct {
	world       *core.World
	receiver    *snapshot.Receiver
	me          core.Player
	replicas    []replica // drawn between two snapshots
	projections []*projection
	flights     flights
	numbers     []int64 // the snapshots that have lately come, in order
	view        core.View
	touched     bool // game code has run since it was drawn, and may have changed it
}

// arrive notes that a part of a snapshot has come, and reports whether it is the first.
func (s *scene) arrive(number int64) bool {
	i, known := slices.BinarySearch(s.numbers, number)
	if !known {
		reach := snapshot.Reach(s.world.Game)
		s.numbers = slices.Insert(slices.Grow(s.numbers, max(int(reach)+1-len(s.numbers), 0)), i, number)
		s.numbers = slices.DeleteFunc(s.numbers, func(n int64) bool { return n <= s.receiver.Newest-reach })
	}
	return !known
}

// moveTo moves the scene on by a frame: what is interpolated to a moment of the
// view, and the rest to the present tick. It reports whether snapshots ran short.
func (s *scene) moveTo(at int64, present float64, elapsed time.Duration) (starved bool) {
	w := s.world
	w.Present, w.Seen = present, present
	for _, p := range s.projections {
		starved = p.advance(w, elapsed) || starved
	}
	if !w.DrawsPast() {
		// Events then wait for nothing but the snapshot that they go with.
		s.setView(s.receiver.Newest * core.ViewSteps)
		return starved
	}
	starved = s.setView(at) || starved
	w.Seen = float64(s.view.At*w.Game.TicksPerSnapshot()) / core.ViewSteps
	return starved
}

// setView sets the view to a moment, or as near as the snapshots allow, and never
// backwards. It reports whether there was no later snapshot to blend toward.
func (s *scene) setView(at int64) (starved bool) {
	last := len(s.numbers) - 1
	at = max(at, s.view.At, s.numbers[0]*core.ViewSteps)
	at = min(at, s.numbers[last]*core.ViewSteps+snapshot.Coast(s.world.Game))
	later, _ := slices.BinarySearch(s.numbers, at/core.ViewSteps+1)
	to := min(later, last)
	s.view = core.View{From: s.numbers[max(to-1, 0)], To: s.numbers[to], At: at}
	return at > s.numbers[last]*core.ViewSteps
}

func (s *scene) draw() {
	for _, r := range s.replicas {
		e, seen := r.entity, r.track.Pose(s.view, s.me, r.entity.Data)
		if e.Absent = seen == nil; e.Absent {
			continue
		}
		// A vehicle that the player has left is still the player's in the past, but is no longer run here.
		if e.Life, e.Owner = seen.Life, seen.Owner; s.world.RunBy(e, s.me) {
			e.Owner = 0
		}
	}
	for _, p := range s.projections {
		p.draw(s.touched)
	}
	s.flights.draw()
	s.touched = false
}
