package shipyard

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// lobbyTime is the longest that an owner who has wandered off keeps others waiting.
	lobbyTime    = 3 * time.Minute
	overTime     = 5 * time.Second
	highestTally = 999 // the range of a pilot's fields
	// launchCircle is how far out ships start, as a share of the arena's radius.
	launchCircle = 0.7
)

// start asks to open the garage.
type start struct{}

// A pilot is a player's record in this room.
type pilot struct {
	Wins, Kills int `net:"max=999"`
	Livery      int `net:"max=7"` // no two pilots share one
}

// round is the state of the match. A room has one.
type round struct {
	Winner   sametick.Player // of the last round; nobody after a draw or practice
	Practice bool            // only one ship was launched
}

func (y *shipyard) join(w *sametick.World, p sametick.Player) {
	var taken [seats]bool
	for pilot := range y.pilots.All(w) {
		taken[pilot.Livery] = true
	}
	y.pilots.Spawn(w, pilot{Livery: slices.Index(taken[:], false)}, p)
}

func (y *shipyard) start(w *sametick.World, from sametick.Player, _ start) error {
	switch {
	case from != w.RoomOwner():
		return errors.New("only the room's owner can start a round")
	case !y.lobby.Active(w):
		return errors.New("a round is already under way")
	}
	y.openGarage(w)
	return nil
}

// await counts down for as long as the owner has company, and then starts the round unasked.
func (y *shipyard) await(w *sametick.World) {
	switch left := y.lobby.Left(w); {
	case y.pilots.Count(w) < 2:
		if left > 0 {
			y.lobby.Enter(w, 0)
		}
	case left == 0:
		y.lobby.Enter(w, lobbyTime)
	case left.Seconds() < 1.5*w.Dt(): // This is the countdown's last tick.
		y.openGarage(w)
	}
}

// openGarage gives everyone who is here a core to build on. Whoever comes later watches.
func (y *shipyard) openGarage(w *sametick.World) {
	y.garage.Enter(w, time.Duration(y.garageTime.Get(w))*time.Second)
	for _, p := range w.Players() {
		s := y.ships.Spawn(w, ship{Cells: grid{coreCell: newModule(core, forward)}}, p)
		y.garages.Spawn(w, newGarage(w), p).survey(s)
	}
}

// launch sets the ships round a circle, in a random order, with their noses to the middle.
func (y *shipyard) launch(w *sametick.World) {
	radius, length, count := float64(y.arenaSize.Get(w)), y.roundTime.Get(w), y.ships.Count(w)
	y.space.Enter(w, time.Duration(length)*time.Second)
	*y.rounds.First(w) = round{Practice: count == 1}
	var order []*ship
	for s := range y.ships.All(w) {
		order = slices.Insert(order, w.RandomInt(len(order)+1), s)
	}
	for i, s := range order {
		// Nobody is left a sitting duck, whatever they built.
		s.Cells.supply(engine, ways[back], func(p part) bool { return p == engine })
		s.Cells.supply(cannon, ways[forward], part.weapon)
		s.Angle = geom.WrapAngle(2 * math.Pi * float64(i) / float64(count))
		s.Pos = ways[back].Rotate(s.Angle).Scale(launchCircle * radius)
		y.ships.Teleport(w, s)
	}
	y.garages.DespawnAll(w)
	y.rings.Spawn(w, ring{Radius: radius, Growth: -radius / float64(length)}, sametick.Nobody)
	y.scatter(w, radius)
}

// referee ends the round when one ship is left, or none. Practice goes on to the end.
func (y *shipyard) referee(w *sametick.World) {
	round, left := y.rounds.First(w), y.ships.Count(w)
	if left > 1 || left == 1 && round.Practice {
		return
	}
	y.over.Enter(w, overTime)
	y.rings.First(w).Growth = 0
	if left == 1 {
		round.Winner = y.ships.Owner(w, y.ships.First(w))
		winner := y.pilots.Of(w, round.Winner)
		winner.Wins = min(winner.Wins+1, highestTally)
	}
}

// sweep returns to the lobby once the winner has had a moment.
func (y *shipyard) sweep(w *sametick.World) {
	if y.over.TimeUp(w) {
		y.lobby.Enter(w, 0)
		y.ships.DespawnAll(w)
		y.rings.DespawnAll(w)
		y.asteroids.DespawnAll(w)
	}
}
