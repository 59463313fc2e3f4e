package game

import "github.com/sametick/sametick"

// botPace is the share of a runner's speed that a bot uses, so that a person can beat five of them.
const botPace = 0.7

// newBot returns a brain, which sees what a player in its seat would. Each fancies one
// coin for a while, or they would all run together.
func (r *rules) newBot() func(w *sametick.World, me sametick.Player) Input {
	var fancied sametick.ID
	var until float64
	return func(w *sametick.World, me sametick.Player) (in Input) {
		if w.Time() >= until {
			for coin := range r.coins.All(w) {
				if fancied == 0 || w.RandomInt(coinCount) == 0 {
					fancied, until = r.coins.ID(w, coin), w.Time()+3
				}
			}
		}
		runner, coin := r.runners.Of(w, me), r.coins.Get(w, fancied)
		if runner == nil || coin == nil {
			return in
		}
		in.Move = coin.Pos.Sub(runner.Pos).Unit().Scale(botPace)
		return in
	}
}
