package wizards

import (
	"slices"
	"time"

	"github.com/sametick/sametick"
)

const (
	breakTime = 6 * time.Second
	// highestLimit is the most that a room's score limit can be, and so the range of score.Points.
	highestLimit = 50
	// leastGround is the share of the ground at which a round ends, while there is still some to fight on.
	leastGround = 0.4
	// A round's ground has the edition round*len(layouts) + map. That wraps at editions, to fit wizard.Ground.
	editions = 64 / len(layouts) * len(layouts)

	rotate = "rotate"
)

// round is the state of the match. A room has one.
type round struct {
	Map    int             `net:"max=15"`
	Winner sametick.Player // nobody during the fight, and after a draw

	number int
}

func (r *game) open(w *sametick.World) {
	r.begin(w, r.rounds.Spawn(w, round{}, sametick.Nobody))
}

// begin starts a round on whole ground.
func (r *game) begin(w *sametick.World, round *round) {
	round.Winner, round.Map = sametick.Nobody, round.number%rotation
	if place := r.place.Get(w); place != rotate {
		round.Map = slices.Index(layoutNames(), place)
	}
	r.ground.Restart(w, (round.number*len(layouts)+round.Map)%editions)
	r.fight.Enter(w, time.Duration(r.roundTime.Get(w))*time.Second)
	r.bolts.DespawnAll(w)
	r.barriers.DespawnAll(w)
	for s := range r.scores.All(w) {
		*s = score{Colour: s.Colour}
	}
	for z := range r.wizards.All(w) {
		r.respawn(w, z, 0)
	}
}

// referee ends the round at the score limit, when time is up, or when too little ground is left.
func (r *game) referee(w *sametick.World) {
	leader, most := sametick.Nobody, 0
	for score := range r.scores.All(w) {
		if score.Points > most {
			leader, most = r.scores.Owner(w, score), score.Points
		} else if score.Points == most {
			leader = sametick.Nobody
		}
	}
	if most >= r.scoreLimit.Get(w) || r.fight.TimeUp(w) || r.ground.State(w).left() < leastGround {
		r.rounds.First(w).Winner = leader
		r.over.Enter(w, breakTime)
	}
}

// rest starts the next round once the winner has had a moment.
func (r *game) rest(w *sametick.World) {
	if r.over.TimeUp(w) {
		round := r.rounds.First(w)
		round.number++
		r.begin(w, round)
	}
}
