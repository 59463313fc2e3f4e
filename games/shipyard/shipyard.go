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
	ships     sametick.Kind[Ship]
	shots     sametick.Kind[Shot]
	garages   sametick.Kind[Garage]
	pilots    sametick.Kind[Pilot]
	rounds    sametick.Kind[Round]
	rings     sametick.Kind[Ring]
	asteroids sametick.Kind[Asteroid]
	killed    sametick.Event[Killed]
	askStart  sametick.Request[Start]
	askReady  sametick.Request[Ready]
	askPlace  sametick.Request[Place]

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
		ships:     sametick.Define[Ship](g, sametick.Extrapolated),
		shots:     sametick.Define[Shot](g, sametick.Ballistic),
		garages:   sametick.Define[Garage](g, sametick.Extrapolated),
		pilots:    sametick.Define[Pilot](g, sametick.Extrapolated),
		rounds:    sametick.Define[Round](g, sametick.Extrapolated),
		rings:     sametick.Define[Ring](g, sametick.Extrapolated),
		asteroids: sametick.Define[Asteroid](g, sametick.Extrapolated),
		killed:    sametick.DefineEvent[Killed](g),

		lobby: g.Phase("lobby"), garage: g.Phase("garage"), space: g.Phase("space"), over: g.Phase("over"),

		garageTime:    g.Number("garage", "Seconds to build", 60, 5, 300),
		roundTime:     g.Number("round", "Seconds until the ring has closed", 120, 10, 600),
		arenaSize:     g.Number("arena", "Arena radius in metres", 130, 30, widestArena),
		asteroidCount: g.Number("asteroids", "Asteroids, at most", 18, 0, mostAsteroids),
		assist:        g.Number("assist", "Engine balancing in percent", 97, 0, 100),
	}
	targets := sametick.DefineTargets(y.ships, func(s *Ship) (outline, bool) { return outline{s}, true })
	y.askStart = sametick.DefineRequest(g, y.start)
	y.askReady, y.askPlace = inGarage(g, y, Ready.do), inGarage(g, y, Place.do)
	inGarage(g, y, Move.do)
	inGarage(g, y, Scrap.do)

	g.OnStart(func(w *sametick.World) { y.rounds.Spawn(w, Round{}, sametick.Nobody) })
	g.OnJoin(y.join)
	sametick.Drive(y.ships, func(_ *sametick.World, s *Ship, in Input) { s.input = in })
	y.lobby.OnTick(y.await)
	y.garage.OnTick(y.stock)
	y.over.OnTick(y.fly)
	y.space.OnTick(y.fly)
	// Every shot of a tick lands before the round is judged, so the last two ships can destroy each other.
	gunfire := sametick.DefineProjectile(y.shots, targets, sametick.ProjectileRules[Shot, Ship]{
		Rule: sametick.Present, At: func(shot *Shot) geom.Vec3 { return shot.Pos.Vec3() }, Clip: y.clip, Strike: y.strike,
	})
	g.Configure(func(w *sametick.World) { gunfire.SetLag(w, 0) })
	y.over.OnTick(y.sweep)
	for _, step := range []func(*sametick.World){y.closeIn, y.fire, y.referee} {
		y.space.OnTick(step)
	}
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Input { return (&bot{shipyard: y}).play })
	return g, y
}
