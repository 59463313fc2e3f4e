package wizards

import (
	"math/bits"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	respawnTime = 2500 * time.Millisecond
	mostDeaths  = 999 // the range of score.Deaths

	// An enemy further away than this is no danger to someone who has just appeared.
	safeDistance = 8
	// spawnTries is how many random places are tried besides the map's own, which may be gone.
	spawnTries = 64
)

// A score is a player's standing in this round. It is apart from the wizard, which
// is its player's to change, and may be hidden.
type score struct {
	Points  int            `net:"max=50"`
	Deaths  int            `net:"max=999"`
	Respawn sametick.Timer // runs while the wizard is dead
	Colour  int            `net:"max=7"` // no two players share one
}

// killed announces a death. The killer is the last to have hit the victim, if that
// was recent, and otherwise [sametick.Nobody].
type killed struct {
	Victim, Killer sametick.Player
	Spell          int       `net:"max=15"` // the killer's
	Fell           bool      // into the abyss
	At             geom.Vec2 `net:"range=160,step=0.0625"`
}

func (r *game) join(w *sametick.World, p sametick.Player) {
	colours := 0 // a bit for each that is in use
	for score := range r.scores.All(w) {
		colours |= 1 << score.Colour
	}
	r.scores.Spawn(w, score{Colour: bits.TrailingZeros(^uint(colours))}, p)
	z := r.wizards.Spawn(w, wizard{}, p)
	for range r.bolts.All(w) {
		z.ledger.allowThrow()
	}
	r.respawn(w, z, 0)
}

// settleDeaths scores those who have just died, and brings back those who have been dead long enough.
func (r *game) settleDeaths(w *sametick.World) {
	for z := range r.wizards.All(w) {
		score := r.scores.Of(w, r.wizards.Owner(w, z))
		switch {
		case z.mourned && score.Respawn.Ready(w):
			r.respawn(w, z, w.RandomInt(len(r.ground.State(w).layout.spawns)))
		case !z.mourned && z.Dead:
			r.mourn(w, z, score)
		}
	}
}

// mourn gives the killer a point. A fall of one's own costs one.
func (r *game) mourn(w *sametick.World, z *wizard, score *score) {
	z.mourned = true
	score.Respawn.Start(w, respawnTime)
	r.killed.Emit(w, killed{Victim: r.wizards.Owner(w, z), Killer: z.Blame.On, Spell: z.Blame.Spell, Fell: z.fallen(), At: z.chest()})
	if !r.fight.Active(w) {
		return
	}
	score.Deaths = min(score.Deaths+1, mostDeaths)
	if z.Blame.On == sametick.Nobody {
		score.Points = max(score.Points-1, 0)
	} else if killer := r.scores.Of(w, z.Blame.On); killer != nil {
		killer.Points = min(killer.Points+1, highestLimit)
	}
}

// respawn starts a wizard's next life, trying the map's spawn points from the given one on.
func (r *game) respawn(w *sametick.World, z *wizard, first int) {
	*z = wizard{
		Pos: r.safestSpawn(w, z, first), Aim: z.Aim, Health: fullHealth, Ground: r.ground.Edition(w),
		ledger: ledger{leeway: z.ledger.leeway}, // A bolt that is on its way may yet push the new life.
	}
	r.wizards.Teleport(w, z)
}

// safestSpawn returns the first place with ground to stand on and no enemy near, or
// else the one furthest from enemies.
func (r *game) safestSpawn(w *sametick.World, z *wizard, first int) geom.Vec2 {
	g := r.ground.State(w)
	spawns := g.layout.spawns
	best, bestSafety := spawns[first], -1.0
	for try := 0; try < len(spawns)+spawnTries && bestSafety < safeDistance; try++ {
		above := spawns[(first+try)%len(spawns)]
		if try >= len(spawns) {
			above = g.layout.anywhere(w)
		}
		if feet, ok := g.foothold(above); ok {
			if safety := r.safety(w, z, feet); safety > bestSafety {
				best, bestSafety = feet, safety
			}
		}
	}
	return best
}

// safety returns how far a place is from the nearest of a wizard's enemies, up to safeDistance.
func (r *game) safety(w *sametick.World, z *wizard, place geom.Vec2) float64 {
	safety := float64(safeDistance)
	for enemy := range r.wizards.All(w) {
		if enemy != z && !enemy.Dead && enemy.Ground == r.ground.Edition(w) {
			safety = min(safety, enemy.Pos.Dist(place))
		}
	}
	return safety
}
