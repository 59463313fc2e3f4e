// Package hoverjet is a dogfight for up to 8 players, who walk to a jet, board it,
// and fight from the ground up into space. Only inputs travel: every machine flies every jet.
package hoverjet

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const seats = 8

// input is what a player is doing, raw: the rules smooth it, so the frame rate does not matter.
// Everyone is sent each change, which is why the axes are coarse.
type input struct {
	Throttle float64 `net:"range=1,step=0.0625"` // on foot it walks; in a jet, below zero it brakes
	Slide    float64 `net:"range=1,step=0.0625"` // to the right
	Lift     float64 `net:"range=1,step=0.0625"` // up; on foot it jumps
	Pitch    float64 `net:"range=1,step=0.0625"` // nose up
	Yaw      float64 `net:"range=1,step=0.0625"` // nose to the right
	Roll     float64 `net:"range=1,step=0.0625"` // right wing down
	// The line of sight, as for [geom.Heading]. In a jet it is measured from the nose.
	LookYaw, LookPitch float64 `net:"angle,bits=10"`
	Primary, Secondary bool
}

// game holds what the rules refer to. All that changes is in the world.
type game struct {
	jets   sametick.Kind[jet]
	pilots sametick.Kind[pilot]
	shots  sametick.Kind[shot]
	scores sametick.Kind[score]
	rounds sametick.Kind[round]

	cockpit sametick.Vehicle[jet]
	gunfire sametick.Projectile

	fired    sametick.Event[fired]
	bumped   sametick.Event[bumped]
	struck   sametick.Event[struck]
	killed   sametick.Event[killed]
	exploded sametick.Event[exploded]

	askBoard sametick.Request[board]

	fight, over sametick.Phase

	scoreLimit, roundTime sametick.Number
	sync                  sametick.Choice
}

// Game returns Hoverjet's rules.
func Game() *sametick.Game {
	g, _ := declare()
	return g
}

func declare() (*sametick.Game, *game) {
	g := sametick.NewGame("hoverjet")
	g.Describe("Hoverjet", "Run to a jet, start it up, and dogfight from the canyons up into space.")
	g.Seats(seats)
	g.TickRange(30, 128)
	g.Publish("land", landForView)
	g.Publish("rules", rulesForView)

	r := &game{
		jets:   sametick.Define[jet](g, sametick.InputDriven),
		pilots: sametick.Define[pilot](g, sametick.InputDriven),
		shots:  sametick.Define[shot](g, sametick.Ballistic),
		scores: sametick.Define[score](g, sametick.Extrapolated),
		rounds: sametick.Define[round](g, sametick.Extrapolated),

		fired:    sametick.DefineEffect[fired](g),
		bumped:   sametick.DefineEffect[bumped](g),
		struck:   sametick.DefineEvent[struck](g),
		killed:   sametick.DefineEvent[killed](g),
		exploded: sametick.DefineEvent[exploded](g),

		fight: g.Phase("fight"),
		over:  g.Phase("over"),

		scoreLimit: g.Number("score", "Score limit", 10, 1, highestLimit),
		roundTime:  g.Number("time", "Round time, in seconds", 300, 30, 900),
		sync:       g.Choice("sync", "Synchronise by", "inputs", "predicted"),
	}
	r.cockpit = sametick.DefineVehicle(r.jets, r.vacate)
	r.askBoard = sametick.DefineRequest(g, r.board)
	sametick.DefineRequest(g, r.exit)

	// Every machine runs these three.
	sametick.Drive(r.jets, r.drive)
	r.jets.Together(r.collide)
	sametick.Drive(r.pilots, r.walk)

	r.declareHits()
	g.Configure(r.configure)
	g.OnStart(r.open)
	g.OnJoin(r.join)
	g.OnTick(r.tendJets)
	g.OnTick(r.tendPilots)
	r.fight.OnTick(r.referee)
	r.over.OnTick(r.rest)
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) input { return (&bot{game: r}).play })
	return g, r
}

// configure applies the room's choice of netcode. No rule depends on it.
func (r *game) configure(w *sametick.World) {
	r.gunfire.SetLag(w, 0)
	if r.sync.Get(w) == "predicted" {
		r.jets.SetPolicy(w, sametick.Predicted)
		r.pilots.SetPolicy(w, sametick.Predicted)
	}
}

// rulesForView holds the numbers that the view draws and sounds with. Times are in seconds.
var rulesForView = struct {
	HoverHeight, HoverRange, SpaceFrom, SpaceAt, Ceiling, Border       float64
	StartupTime, IdleThrust, TopSpeed                                  float64
	FullHealth                                                         [parts]int
	Reach, GunYaw, GunPitch, Converge                                  float64
	Guns                                                               [2]geom.Vec3
	Eye                                                                geom.Vec3
	PrimaryInterval, SecondaryInterval, ShotSpeed, ShotLife, EyeHeight float64
}{
	hoverHeight, hoverRange, spaceFrom, spaceAt, ceiling, border,
	startupTime.Seconds(), idleThrust, spaceTopSpeed,
	fullHealth,
	reach, gunYaw, gunPitch, converge,
	guns,
	eye,
	primaryInterval.Seconds(), secondaryInterval.Seconds(), shotSpeed, shotLife.Seconds(), eyeHeight,
}
