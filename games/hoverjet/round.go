package hoverjet

import (
	"time"

	"github.com/sametick/sametick"
)

const (
	breakTime = 8 * time.Second
	// These are the ranges of a score's fields. No room's score limit is above the first.
	highestLimit, mostDeaths = 50, 999
)

// A score is a player's standing in this round.
type score struct {
	Kills  int `net:"max=50"`
	Deaths int `net:"max=999"`
}

// round is the state of the match. A room has one.
type round struct {
	Winner sametick.Player // nobody during the fight, and after a draw
}

func (r *game) open(w *sametick.World) {
	r.rounds.Spawn(w, round{}, sametick.Nobody)
	for pad := range pads {
		r.jets.Spawn(w, newJet(pad), sametick.Nobody)
	}
	r.begin(w)
}

// begin starts a round, with every jet on its pad and every pilot on foot.
func (r *game) begin(w *sametick.World) {
	r.fight.Enter(w, time.Duration(r.roundTime.Get(w))*time.Second)
	*r.rounds.First(w) = round{}
	r.shots.DespawnAll(w)
	for j := range r.jets.All(w) {
		r.cockpit.Exit(w, j)
		r.sendHome(w, j)
	}
	// All are taken away before any is put back, so that each gets a jet of its own.
	for p := range r.pilots.All(w) {
		p.Dead = true
	}
	for p := range r.pilots.All(w) {
		r.respawn(w, p)
		*r.scores.Of(w, r.pilots.Owner(w, p)) = score{}
	}
}

// mourn announces a pilot's death, and scores it.
func (r *game) mourn(w *sametick.World, p *pilot, jet sametick.ID) {
	death := killed{Victim: r.pilots.Owner(w, p), Jet: jet, At: p.Pos}
	if !p.grudge.Ready(w) {
		death.Killer = p.attacker
	}
	r.killed.Emit(w, death)
	if !r.fight.Active(w) {
		return
	}
	victim := r.scores.Of(w, death.Victim)
	victim.Deaths = min(victim.Deaths+1, mostDeaths)
	if killer := r.scores.Of(w, death.Killer); killer != nil {
		killer.Kills = min(killer.Kills+1, highestLimit)
	}
}

// referee ends the round at the score limit, or when time is up.
func (r *game) referee(w *sametick.World) {
	var best score
	winner := sametick.Nobody
	for score := range r.scores.All(w) {
		switch {
		case score.Kills > best.Kills, score.Kills == best.Kills && score.Deaths < best.Deaths:
			best, winner = *score, r.scores.Owner(w, score)
		case *score == best:
			winner = sametick.Nobody
		}
	}
	if best.Kills >= r.scoreLimit.Get(w) || r.fight.TimeUp(w) {
		r.rounds.First(w).Winner = winner
		r.over.Enter(w, breakTime)
	}
}

// rest starts the next round once the winner has had a lap of honour.
func (r *game) rest(w *sametick.World) {
	if r.over.TimeUp(w) {
		r.begin(w)
	}
}
