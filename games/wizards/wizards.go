// Package wizards is a spell-fighting platformer for up to 8 players, on floating
// islands that blow apart. Each player's machine is the authority for its own
// wizard, unless the room is set to give that job to the server.
package wizards

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	seats = 8
	// fixedLag is the usual send interval.
	fixedLag = 100 * time.Millisecond
)

// input is what a player is doing.
type input struct {
	Move float64 `net:"axis"`
	Jump bool    // the longer it is held, the higher the jump
	// The aimed point lies Reach metres from the wizard's chest, toward Aim.
	Aim   float64 `net:"angle,bits=12"`
	Reach float64 `net:"min=0,max=32,step=0.125"`
	Cast  [len(spells)]bool
}

// game holds what the rules refer to. All that changes is in the world.
type game struct {
	wizards  sametick.Kind[wizard]
	bolts    sametick.Kind[bolt]
	barriers sametick.Kind[barrier]
	scores   sametick.Kind[score]
	rounds   sametick.Kind[round]
	ground   sametick.Journal[crater, ground]

	flight sametick.Projectile
	swings sametick.Beam[swing]

	cast   sametick.Event[cast]
	hurt   sametick.Event[hurt]
	killed sametick.Event[killed]

	fight, over sametick.Phase

	scoreLimit, roundTime        sametick.Number
	place, authority, delay, lag sametick.Choice
}

// Game returns Wizards' rules.
func Game() *sametick.Game {
	g, _ := declare()
	return g
}

func declare() (*sametick.Game, *game) {
	g := sametick.NewGame("wizards")
	g.Describe("Wizards", "Duel with spells on floating islands. Blow the ground away, hide in a bush, and mind the edge.")
	g.Seats(seats)
	g.Rates(60, 10)
	g.TickRange(30, 128) // Any faster, and the counts of a wizard's Stance would outgrow their fields.
	g.Publish("maps", layouts)
	g.Publish("spells", spells)
	g.Publish("rules", rulesForView)

	r := &game{
		wizards:  sametick.Define[wizard](g, sametick.Owned),
		bolts:    sametick.Define[bolt](g, sametick.Ballistic),
		barriers: sametick.Define[barrier](g, sametick.Ballistic),
		scores:   sametick.Define[score](g, sametick.Extrapolated),
		rounds:   sametick.Define[round](g, sametick.Extrapolated),
		ground:   sametick.DefineJournal(g, newGround, (*ground).carve),

		cast:   sametick.DefineEffect[cast](g),
		hurt:   sametick.DefineEffect[hurt](g),
		killed: sametick.DefineEvent[killed](g),

		fight: g.Phase("fight"),
		over:  g.Phase("over"),

		scoreLimit: g.Number("score", "Score limit", 10, 1, highestLimit),
		roundTime:  g.Number("time", "Round time, in seconds", 180, 30, 900),
		place:      g.Choice("map", "Map", rotate, layoutNames()...),
		authority:  g.Choice("authority", "Authority", "players", "server"),
		delay:      g.Choice("delay", "View delay", "fixed", "adaptive"),
		lag:        g.Choice("lag", "Lag of your own bolts", "measured", "fixed", "none"),
	}
	sametick.Show(r.ground, (*ground).corners)
	sametick.Show(r.ground, (*ground).standing)

	g.Configure(r.configure)
	g.OnStart(r.open)
	g.OnJoin(r.join)
	sametick.Drive(r.wizards, r.drive)
	r.declareHits()
	r.declareChecks()
	r.wizards.VisibleIf(r.visible)
	g.OnTick(r.settleDeaths)
	g.OnTick(r.spot)
	r.fight.OnTick(r.referee)
	r.over.OnTick(r.rest)
	sametick.Bot(g, r.newBot)
	return g, r
}

// declareHits says who decides a hit while players are the authority.
func (r *game) declareHits() {
	targets := sametick.DefineTargets(r.wizards, func(z *wizard) (geom.Capsule, bool) { return z.outline(), !z.Dead })
	r.flight = sametick.DefineProjectile(r.bolts, targets, sametick.ProjectileRules[bolt, wizard]{
		Rule:   sametick.Victim,
		At:     func(b *bolt) geom.Vec3 { return b.Pos.Vec3() },
		Clip:   func(w *sametick.World, _ *bolt, path geom.Ray) geom.Ray { return r.clip(w, path) },
		Strike: r.splash,
		Land:   r.land,
	})
	r.swings = sametick.DefineBeam(targets, sametick.BeamRules[swing, wizard]{
		Rule:   sametick.Attacker,
		Check:  r.checkSwing,
		Strike: r.smite,
	})
}

// configure applies the room's choice of netcode. No rule depends on it.
func (r *game) configure(w *sametick.World) {
	if r.authority.Get(w) == "server" {
		r.wizards.SetPolicy(w, sametick.Predicted)
		r.flight.SetRule(w, sametick.Present)
		r.swings.SetRule(w, sametick.Rewound)
	}
	if r.delay.Get(w) == "fixed" {
		w.SetViewDelay(w.SendInterval()) // the least that has two states to draw between
	}
	switch r.lag.Get(w) {
	case "fixed":
		r.flight.SetLag(w, fixedLag)
	case "none":
		r.flight.SetLag(w, 0)
	}
}

// rulesForView holds the numbers that the view draws with.
var rulesForView = struct {
	FullHealth, FullMana, ManaRate  float64
	Radius, Height, Chest, RunSpeed float64
	RevealDistance, Abyss           float64
}{
	fullHealth, fullMana, manaRate,
	bodyRadius, bodyHeight, chestHeight, runSpeed,
	revealDistance, abyss,
}
