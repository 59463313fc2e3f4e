// Package hoverjet is a dogfight for up to 8 players, who walk to a jet, take its seat,
// and fight from the ground up into space. Only inputs travel: every machine flies every jet.
package hoverjet

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const seats = 8

// Input is what a player is doing, raw: the rules smooth it, so the frame rate does not matter.
// Everyone is sent each change, which is why the axes are coarse.
type Input struct {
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
	jets   sametick.Kind[Jet]
	pilots sametick.Kind[Pilot]
	shots  sametick.Kind[Shot]
	scores sametick.Kind[Score]
	rounds sametick.Kind[Round]

	fired    sametick.Event[Fired]
	bumped   sametick.Event[Bumped]
	struck   sametick.Event[Struck]
	killed   sametick.Event[Killed]
	exploded sametick.Event[Exploded]

	askBoard sametick.Request[Board]
	askExit  sametick.Request[Exit]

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
	g.Publish("land", landForView)
	g.Publish("rules", rulesForView)

	r := &game{
		jets:   sametick.Define[Jet](g, sametick.InputDriven),
		pilots: sametick.Define[Pilot](g, sametick.InputDriven),
		shots:  sametick.Define[Shot](g, sametick.Ballistic),
		scores: sametick.Define[Score](g, sametick.Extrapolated),
		rounds: sametick.Define[Round](g, sametick.Extrapolated),

		fired:    sametick.DefineEffect[Fired](g),
		bumped:   sametick.DefineEffect[Bumped](g),
		struck:   sametick.DefineEvent[Struck](g),
		killed:   sametick.DefineEvent[Killed](g),
		exploded: sametick.DefineEvent[Exploded](g),

		fight: g.Phase("fight"),
		over:  g.Phase("over"),

		scoreLimit: g.Number("score", "Score limit", 10, 1, highestLimit),
		roundTime:  g.Number("time", "Round time, in seconds", 300, 30, 900),
		sync:       g.Choice("sync", "Synchronise by", "inputs", "predicted"),
	}
	r.askBoard = sametick.DefineRequest(g, func(*sametick.World, sametick.Player, Board) error { return nil })
	r.askExit = sametick.DefineRequest(g, func(*sametick.World, sametick.Player, Exit) error { return nil })
	sametick.Drive(r.jets, func(*sametick.World, *Jet, Input) {})
	g.OnStart(func(w *sametick.World) {
		for pad := range pads {
			r.jets.Spawn(w, newJet(pad), sametick.Nobody)
		}
	})
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		r.pilots.Spawn(w, Pilot{}, p)
		r.scores.Spawn(w, Score{}, p)
	})
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Input {
		return func(*sametick.World, sametick.Player) Input { return Input{} }
	})
	return g, r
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
	startupTime.Seconds(), idleThrust, topSpeed,
	fullHealth,
	reach, gunYaw, gunPitch, converge,
	guns,
	eye,
	primaryInterval.Seconds(), secondaryInterval.Seconds(), shotSpeed, 3, eyeHeight,
}

const (
	hoverHeight, hoverRange, spaceFrom, spaceAt, ceiling, border = 5, 20, 350, 700, 1400, 1100
	idleThrust, topSpeed, reach, converge, shotSpeed, eyeHeight  = 0.1, 70, 9, 100, 50, 1.7
	gunYaw, gunPitch                                             = 0.7853981633974483, 0.5235987755982988
	startupTime, primaryInterval, secondaryInterval              = 3 * time.Second, 200 * time.Millisecond, time.Second
	highestLimit                                                 = 50
	restHeight                                                   = 1.4
)

var (
	fullHealth = [parts]int{1500, 500, 500, 350}
	guns       = [2]geom.Vec3{{X: -2.2, Y: -0.2, Z: -2}, {X: 2.2, Y: -0.2, Z: -2}}
	eye        = geom.Vec3{Y: 1, Z: -2.2}
)

const parts = 4

// A Pilot is a player's body.
type Pilot struct {
	Pos     geom.Vec3   `net:"range=2048,step=0.00390625"` // of its feet
	Vel     geom.Vec3   `net:"range=128,step=0.015625"`
	Yaw     float64     `net:"angle,bits=10"`
	Jet     sametick.ID // the one that it sits in, if any
	Dead    bool
	Respawn sametick.Timer // runs while it is dead or stranded
}

type Shot struct {
	Pos   geom.Vec3 `net:"range=2560,step=0.03125,rate=Vel"`
	Vel   geom.Vec3 `net:"range=192,step=0.03125"`
	Heavy bool
	Ends  sametick.Timer `net:"expires"`
}

type Score struct {
	Kills  int `net:"max=50"`
	Deaths int `net:"max=999"`
}

type Round struct{ Winner sametick.Player }

type Fired struct {
	Jet         sametick.ID
	Heavy, Left bool
}

type Bumped struct {
	Jet   sametick.ID
	Force float64 `net:"min=0,max=1,step=0.0625"`
}

type Struck struct {
	Jet   sametick.ID
	By    sametick.Player
	Part  int `net:"max=3"`
	Heavy bool
	At    geom.Vec3 `net:"range=2560,step=0.125"`
}

type Killed struct {
	Victim, Killer sametick.Player
	Jet            sametick.ID
	At             geom.Vec3 `net:"range=2048,step=0.125"`
}

type Exploded struct {
	Jet sametick.ID
	At  geom.Vec3 `net:"range=2048,step=0.125"`
	Vel geom.Vec3 `net:"range=128,step=0.25"`
}

type Board struct{ Jet sametick.ID }
type Exit struct{}
