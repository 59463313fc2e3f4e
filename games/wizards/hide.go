package wizards

import (
	"time"

	"github.com/sametick/sametick"
)

const (
	// settleTime is how long a wizard must stay in cover to vanish, so that one who
	// runs through a bush, or hops at its edge, does not flicker.
	settleTime = 600 * time.Millisecond
	// exposeTime is how long a cast or a hit gives a wizard away.
	exposeTime = 2 * time.Second

	revealDistance = 4
	// lingerTime keeps a wizard in the sight of an opponent who paces at revealDistance.
	lingerTime = time.Second
	// coverSlack is how far outside its cover the room may have a hidden wizard,
	// whose position it carries on between two states.
	coverSlack = 1
)

// A sighting is an opponent having been close to a wizard.
type sighting struct {
	by    sametick.Player
	lapse sametick.Timer
}

func (z *wizard) expose(w *sametick.World) {
	z.Hidden = false
	z.Exposed.Start(w, exposeTime)
}

func (r *game) hide(w *sametick.World, z *wizard) {
	covered := r.ground.State(w).covers(z.chest(), 0)
	if covered && !z.Covered {
		extend(w, &z.Exposed, settleTime)
	}
	z.Covered, z.Hidden = covered, covered && z.Exposed.Ready(w)
}

// spot notes who is close to whom. The dead find nobody.
func (r *game) spot(w *sametick.World) {
	for z := range r.wizards.All(w) {
		seat := 0
		for seeker := range r.wizards.All(w) {
			if !seeker.Dead && seeker.Pos.Dist(z.Pos) < revealDistance {
				z.sightings[seat].by = r.wizards.Owner(w, seeker)
				z.sightings[seat].lapse.Start(w, lingerTime)
			}
			seat++
		}
	}
}

// visible reports whether a player may be sent a wizard. To say that it is hidden
// is not enough: the room must also have it in cover, and know of no recent cast.
func (r *game) visible(w *sametick.World, z *wizard, viewer sametick.Player) bool {
	hidden := z.Hidden && z.ledger.exposed.Ready(w) && r.ground.State(w).covers(z.chest(), coverSlack)
	if !hidden || viewer == r.wizards.Owner(w, z) {
		return true
	}
	for _, s := range z.sightings {
		if s.by == viewer && !s.lapse.Ready(w) {
			return true
		}
	}
	return false
}
