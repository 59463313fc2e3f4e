// Package shipyard is a game for up to 8 players, who each build a ship from
// modules and then fight it. The server alone runs the rules: clients project
// ships to the present, and work out where shots are from how they were fired.
package shipyard

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const seats = 8

// shipyard holds what the rules refer to. All that changes is in the world.
type shipyard struct {
	ships     sametick.Kind[ship]
	shots     sametick.Kind[shot]
	garages   sametick.Kind[garage]
	pilots    sametick.Kind[pilot]
	rounds    sametick.Kind[round]
	rings     sametick.Kind[ring]
	asteroids sametick.Kind[asteroid]
	killed    sametick.Event[killed]
	askStart  sametick.Request[start]
	askReady  sametick.Request[ready]
	askPlace  sametick.Request[place]

	lobby, garage, space, over                              sametick.Phase
	garageTime, roundTime, arenaSize, asteroidCount, assist sametick.Number
}

// Game returns Shipyard's rules.
func Game() *sametick.Game {
	g, _ := declare()
	return g
}

func declare() (*sametick.Game, *shipyard) {
	g := sametick.NewGame("shipyard")
	g.Describe("Shipyard", "Build a ship from whatever turns up, then fight it. The last core wins.")
	g.Seats(seats)
	g.Rates(60, 15)
	g.TickRange(30, 128)
	g.Publish("parts", parts)
	g.Publish("rules", struct{ Side, FullSteer int }{side, fullSteer})

	y := &shipyard{
		ships:     sametick.Define[ship](g, sametick.Extrapolated),
		shots:     sametick.Define[shot](g, sametick.Ballistic),
		garages:   sametick.Define[garage](g, sametick.Extrapolated),
		pilots:    sametick.Define[pilot](g, sametick.Extrapolated),
		rounds:    sametick.Define[round](g, sametick.Extrapolated),
		rings:     sametick.Define[ring](g, sametick.Extrapolated),
		asteroids: sametick.Define[asteroid](g, sametick.Extrapolated),
		killed:    sametick.DefineEvent[killed](g),

		lobby: g.Phase("lobby"), garage: g.Phase("garage"), space: g.Phase("space"), over: g.Phase("over"),

		garageTime:    g.Number("garage", "Seconds to build", 60, 5, 300),
		roundTime:     g.Number("round", "Seconds until the ring has closed", 120, 10, 600),
		arenaSize:     g.Number("arena", "Arena radius in metres", 130, 30, widestArena),
		asteroidCount: g.Number("asteroids", "Asteroids, at most", 18, 0, mostAsteroids),
		assist:        g.Number("assist", "Engine balancing in percent", 97, 0, 100),
	}
	targets := sametick.DefineTargets(y.ships, func(s *ship) (outline, bool) { return outline{s}, true })
	y.askStart = sametick.DefineRequest(g, y.start)
	y.askReady, y.askPlace = inGarage(g, y, ready.do), inGarage(g, y, place.do)
	inGarage(g, y, move.do)
	inGarage(g, y, scrap.do)

	g.OnStart(func(w *sametick.World) { y.rounds.Spawn(w, round{}, sametick.Nobody) })
	g.OnJoin(y.join)
	sametick.Drive(y.ships, func(_ *sametick.World, s *ship, in input) { s.input = in })
	y.lobby.OnTick(y.await)
	y.garage.OnTick(y.stock)
	y.over.OnTick(y.fly)
	y.space.OnTick(y.fly)
	// Every shot of a tick lands before the round is judged, so the last two ships can destroy each other.
	gunfire := sametick.DefineProjectile(y.shots, targets, sametick.ProjectileRules[shot, ship]{
		Rule: sametick.Present, At: func(shot *shot) geom.Vec3 { return shot.Pos.Vec3() }, Clip: y.clip, Strike: y.strike,
	})
	g.Configure(func(w *sametick.World) { gunfire.SetLag(w, 0) })
	y.over.OnTick(y.sweep)
	for _, step := range []func(*sametick.World){y.closeIn, y.fire, y.referee} {
		y.space.OnTick(step)
	}
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) input { return (&bot{shipyard: y}).play })
	return g, y
}
