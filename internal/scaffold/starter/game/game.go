// Package game holds the rules. They run on the server and in each player's browser.
package game

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// Distances are in metres, and speeds in metres a second.
const (
	field     = 15.0 // the radius of the ring
	runSpeed  = 8.0
	coinSpeed = 3.0
	coinCount = 4
	reach     = 1.2 // from which a runner takes a coin
)

// A Runner is a player. Its tags say how its fields travel.
type Runner struct {
	Pos   geom.Vec2 `net:"range=16,step=0.01"`
	Score int       `net:"max=100,unpredicted"`
}

// A Coin drifts about until someone takes it.
type Coin struct {
	Pos geom.Vec2 `net:"range=16,step=0.01"`
	vel geom.Vec2 // An unexported field stays on the server.
}

// Input is what a player sends.
type Input struct {
	Move geom.Vec2 `net:"axis"`
}

// Won tells every view that a round is over.
type Won struct{ By sametick.Player }

// rules holds what the game has declared. Whatever changes during a match is in the World.
type rules struct {
	goal    sametick.Number
	runners sametick.Kind[Runner]
	coins   sametick.Kind[Coin]
	won     sametick.Event[Won]
}

// New returns the game.
func New() *sametick.Game {
	g := sametick.NewGame("starter")
	g.Describe("Starter", "Be the first to catch enough coins.")
	g.Publish("field", field)
	r := &rules{
		goal:    g.Number("goal", "Coins to win", 10, 1, 100),
		runners: sametick.Define[Runner](g, sametick.Predicted),  // Yours answers at once.
		coins:   sametick.Define[Coin](g, sametick.Interpolated), // The server moves these.
		won:     sametick.DefineEvent[Won](g),
	}
	g.OnStart(func(w *sametick.World) {
		for range coinCount {
			r.coins.Spawn(w, newCoin(w), sametick.Nobody)
		}
	})
	g.OnJoin(func(w *sametick.World, p sametick.Player) { r.runners.Spawn(w, Runner{Pos: anywhere(w, field)}, p) })
	sametick.Drive(r.runners, r.run)
	g.OnTick(r.drift)
	g.OnTick(r.collect)
	sametick.Bot(g, r.newBot)
	return g
}

// run is done by the server and, ahead of it, by the runner's own player.
func (r *rules) run(w *sametick.World, runner *Runner, in Input) {
	speed := runSpeed
	runner.Pos = runner.Pos.Add(in.Move.Limit(1).Scale(speed * w.Dt())).Limit(field)
}

// drift moves the coins, which turn inward at the edge.
func (r *rules) drift(w *sametick.World) {
	for coin := range r.coins.All(w) {
		if coin.Pos = coin.Pos.Add(coin.vel.Scale(w.Dt())); coin.Pos.Len() > field {
			coin.vel = anywhere(w, field/2).Sub(coin.Pos).Unit().Scale(coinSpeed)
			coin.Pos = coin.Pos.Limit(field)
		}
	}
}

// collect is done by the server alone, so two players can never take the same coin.
func (r *rules) collect(w *sametick.World) {
	for runner := range r.runners.All(w) {
		for coin := range r.coins.All(w) {
			if runner.Pos.Dist(coin.Pos) < reach {
				*coin = newCoin(w)
				r.coins.Teleport(w, coin) // Or it would be drawn flying there.
				r.score(w, runner)
			}
		}
	}
}

func (r *rules) score(w *sametick.World, runner *Runner) {
	if runner.Score++; runner.Score < r.goal.Get(w) {
		return
	}
	r.won.Emit(w, Won{By: r.runners.Owner(w, runner)})
	for other := range r.runners.All(w) {
		other.Score = 0
	}
}

func newCoin(w *sametick.World) Coin {
	return Coin{Pos: anywhere(w, field), vel: anywhere(w, 1).Unit().Scale(coinSpeed)}
}

// anywhere picks a place within a radius of the centre.
func anywhere(w *sametick.World, radius float64) geom.Vec2 {
	return geom.Polar(radius*math.Sqrt(w.Random()), w.RandomBetween(0, 2*math.Pi))
}
