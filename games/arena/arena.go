// Package arena is a first-person shooter for up to 16 players, on a fortress in
// the sky. Fighters are predicted, and shots hit what their shooter saw.
package arena

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	seats = 16
	// highestLimit is the most that a room's score limit can be, and so the range of fighter.Score.
	highestLimit = 100
)

// input is what a player is doing.
type input struct {
	Right, Forward float64 `net:"axis"`
	// At 16 bits, aim is within a centimetre at the rifle's full range.
	Yaw, Pitch                       float64 `net:"angle,bits=16"`
	Fire, Reload, Jump, Dash, Shield bool
}

// arena holds what the rules refer to. All that changes is in the world.
type arena struct {
	fighters sametick.Kind[fighter]
	pickups  sametick.Kind[pickup]
	rounds   sametick.Kind[round]
	targets  sametick.Targets[fighter]

	shot      sametick.Event[shot]
	hit       sametick.Event[hit]
	hurt      sametick.Event[hurt]
	killed    sametick.Event[killed]
	collected sametick.Event[collected]

	scoreLimit sametick.Number
	hits       sametick.Choice
}

// Game returns Arena's rules.
func Game() *sametick.Game {
	g, _ := declare()
	return g
}

func declare() (*sametick.Game, *arena) {
	g := sametick.NewGame("arena")
	g.Describe("Arena", "A first-person shooter on a fortress in the sky. Dash, shield, and mind the edge.")
	g.Seats(seats)
	g.Rates(60, 30)
	g.TickRange(30, 128)
	g.Publish("map", *fortress)
	g.Publish("rules", rulesForView)

	a := &arena{
		fighters:   sametick.Define[fighter](g, sametick.Predicted),
		pickups:    sametick.Define[pickup](g, sametick.Interpolated),
		rounds:     sametick.Define[round](g, sametick.Interpolated),
		shot:       sametick.DefineEffect[shot](g),
		hit:        sametick.DefineEvent[hit](g),
		hurt:       sametick.DefineEvent[hurt](g),
		killed:     sametick.DefineEvent[killed](g),
		collected:  sametick.DefineEvent[collected](g),
		scoreLimit: g.Number("score", "Score limit", 15, 1, highestLimit),
		hits:       g.Choice("hits", "Hit rule", "rewound", "present"),
	}
	a.targets = sametick.DefineTargets(a.fighters, func(f *fighter) (geom.Capsule, bool) {
		return body.Capsule(f.Pos), !f.Dead
	})

	g.OnStart(a.open)
	g.OnJoin(a.join)
	// Everyone shoots before anyone moves or dies, so the order of the seats
	// favours nobody, and two fighters can kill each other.
	sametick.Drive(a.fighters, a.useRifle)
	sametick.Drive(a.fighters, move)
	g.OnTick(a.settleDeaths)
	g.OnTick(a.handOutPickups)
	g.OnTick(a.referee)
	sametick.Bot(g, a.newBot)
	return g, a
}

// rulesForView holds the numbers that the view draws with. Times are in seconds.
var rulesForView = struct {
	FullHealth, Magazine                     int
	EyeHeight, WalkSpeed, MaxPitch           float64
	ReloadTime, DashCooldown, ShieldCooldown float64
}{
	fullHealth, magazine,
	eyeHeight, walkSpeed, maxPitch,
	reloadTime.Seconds(), dashCooldown.Seconds(), shieldCooldown.Seconds(),
}
