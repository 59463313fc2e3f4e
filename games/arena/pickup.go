package arena

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	pickupReach  = 1.3
	pickupHealth = 40
	pickupAmmo   = 75
	restockTime  = 15 * time.Second
)

// A pickup is health or ammunition that lies on the floor.
type pickup struct {
	Pos   geom.Vec3 `net:"range=64,step=0.25"`
	Heals bool      // if not, it is ammunition
	Taken bool

	restock sametick.Timer
}

// collected tells a player what they picked up.
type collected struct{ Heals bool }

// handOutPickups gives each pickup to the nearest fighter in reach who needs it.
// The server alone does this, since two players may each think they were first.
func (a *arena) handOutPickups(w *sametick.World) {
	for p := range a.pickups.All(w) {
		if p.Taken {
			p.Taken = !p.restock.Ready(w)
			continue
		}
		var nearest *fighter
		reach := pickupReach
		for f := range a.fighters.All(w) {
			if distance := f.Pos.Dist(p.Pos); distance < reach && f.needs(p) {
				nearest, reach = f, distance
			}
		}
		if nearest != nil {
			a.collect(w, nearest, p)
		}
	}
}

func (f *fighter) needs(p *pickup) bool {
	if p.Heals {
		return !f.Dead && f.Health < fullHealth
	}
	return !f.Dead && f.Spare < mostSpare
}

func (a *arena) collect(w *sametick.World, f *fighter, p *pickup) {
	if p.Heals {
		f.Health = min(f.Health+pickupHealth, fullHealth)
	} else {
		f.Spare = min(f.Spare+pickupAmmo, mostSpare)
	}
	p.Taken = true
	p.restock.Start(w, restockTime)
	a.collected.EmitTo(w, a.fighters.Owner(w, f), collected{Heals: p.Heals})
}
