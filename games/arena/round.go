package arena

import (
	"time"

	"github.com/sametick/sametick"
)

const breakTime = 8 * time.Second

// round is the state of the match. A room has one.
type round struct {
	Over   bool
	Winner sametick.Player // nobody, if several reached the limit in the same tick
	Break  sametick.Timer  // until the next round
}

func (a *arena) open(w *sametick.World) {
	a.rounds.Spawn(w, round{}, sametick.Nobody)
	for _, pickup := range fortress.pickups {
		a.pickups.Spawn(w, pickup, sametick.Nobody)
	}
}

// playing reports whether damage and points count.
func (a *arena) playing(w *sametick.World) bool {
	round := a.rounds.First(w)
	return round != nil && !round.Over
}

// referee ends the round at the score limit, and starts the next after a break.
func (a *arena) referee(w *sametick.World) {
	round := a.rounds.First(w)
	if round.Over {
		if round.Break.Ready(w) {
			a.restart(w)
		}
		return
	}
	for f := range a.fighters.All(w) {
		switch {
		case f.Score < a.scoreLimit.Get(w):
		case round.Over:
			round.Winner = sametick.Nobody
		default:
			round.Over, round.Winner = true, a.fighters.Owner(w, f)
			round.Break.Start(w, breakTime)
		}
	}
}

func (a *arena) restart(w *sametick.World) {
	*a.rounds.First(w) = round{}
	for pickup := range a.pickups.All(w) {
		pickup.Taken = false
	}
	// Where the last round left people has no bearing on where is safe.
	for f := range a.fighters.All(w) {
		f.Score, f.Deaths, f.Dead = 0, 0, true
	}
	for f := range a.fighters.All(w) {
		a.respawn(w, f)
	}
}
