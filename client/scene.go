package client

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/snapshot"
)

// A replica joins an entity's history to the struct that the game sees.
type replica struct {
	track  *snapshot.Track
	entity *core.Entity
}

// A scene draws the entities that a client does not predict, between two snapshots.
type scene struct {
	world    *core.World
	receiver *snapshot.Receiver
	me       core.Player
	replicas []replica
	numbers  []int64 // the snapshots that have lately come, in order
	view     core.View
	touched  bool // game code has run since it was drawn, and may have changed it
}

// arrive notes that a part of a snapshot has come, and reports whether it is the first.
func (s *scene) arrive(number int64) bool {
	i, known := slices.BinarySearch(s.numbers, number)
	if !known {
		s.numbers = slices.Insert(s.numbers, i, number)
		reach := snapshot.Reach(s.world.Game)
		s.numbers = slices.DeleteFunc(s.numbers, func(n int64) bool { return n <= s.receiver.Newest-reach })
	}
	return !known
}

// moveTo sets the view to a moment, or as near as the snapshots allow, and never
// backwards. It reports whether there was no later snapshot to blend toward.
func (s *scene) moveTo(at int64) (starved bool) {
	last := len(s.numbers) - 1
	at = max(at, s.view.At, s.numbers[0]*core.ViewSteps)
	at = min(at, s.numbers[last]*core.ViewSteps+snapshot.Coast(s.world.Game))
	later, _ := slices.BinarySearch(s.numbers, at/core.ViewSteps+1)
	to := min(later, last)
	s.view = core.View{From: s.numbers[max(to-1, 0)], To: s.numbers[to], At: at}
	s.world.Seen = float64(at*s.world.Game.TicksPerSnapshot()) / core.ViewSteps
	return at > s.numbers[last]*core.ViewSteps
}

func (s *scene) draw() {
	for _, r := range s.replicas {
		life, there := r.track.Pose(s.view, r.track.Audience(s.me), r.entity.Data)
		r.entity.Life, r.entity.Absent = life, !there
	}
	s.touched = false
}
