package game

import (
	"math"

	"github.com/sametick/sametick"
)

// botPace is the share of a runner's speed that a bot uses, so that a person can beat five of them.
const botPace = 0.6

// newBot returns a brain that chases the nearest coin. It sees what a player in its seat would.
func (r *rules) newBot() func(w *sametick.World, me sametick.Player) Input {
	return func(w *sametick.World, me sametick.Player) (in Input) {
		runner := r.runners.Of(w, me)
		if runner == nil {
			return in
		}
		nearest := math.Inf(1)
		for coin := range r.coins.All(w) {
			if way := coin.Pos.Sub(runner.Pos); way.Len() < nearest {
				nearest, in.Move = way.Len(), way.Unit().Scale(botPace)
			}
		}
		return in
	}
}
