package arena

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	fullHealth  = 100
	respawnTime = 3 * time.Second
	mostDeaths  = 999 // the range of fighter.Deaths, which a round without kills could outlast

	// An enemy further away than this is no danger to someone who has just appeared.
	safeDistance = 24
	// Being out of an enemy's sight is worth this many times the distance.
	coverWorth = 3
)

// killed announces a death. After a fall the killer is [sametick.Nobody].
type killed struct{ Victim, Killer sametick.Player }

func (a *arena) join(w *sametick.World, p sametick.Player) {
	a.respawn(w, a.fighters.Spawn(w, fighter{}, p))
}

// settleDeaths kills those who have no health left or have fallen, and brings back
// those who have been dead long enough.
func (a *arena) settleDeaths(w *sametick.World) {
	for f := range a.fighters.All(w) {
		switch {
		case !f.Dead && (f.Health == 0 || f.fallen()):
			a.kill(w, f)
		case f.Dead && f.Respawn.Ready(w):
			a.respawn(w, f)
		}
	}
}

// kill gives the killer a point. A fall costs one, so that it is no escape from a fight.
func (a *arena) kill(w *sametick.World, f *fighter) {
	f.Dead, f.Health = true, 0
	f.Respawn.Start(w, respawnTime)
	a.killed.Emit(w, killed{Victim: a.fighters.Owner(w, f), Killer: f.killer})
	if !a.playing(w) {
		return
	}
	f.Deaths = min(f.Deaths+1, mostDeaths)
	if killer := a.fighters.Of(w, f.killer); killer != nil {
		killer.Score++
	} else {
		f.Score = max(f.Score-1, 0)
	}
}

// respawn starts a fighter's next life.
func (a *arena) respawn(w *sametick.World, f *fighter) {
	*f = fighter{
		Pos: a.safestSpawn(w, f), Yaw: f.Yaw, Pitch: f.Pitch, Grounded: true,
		Health: fullHealth, Ammo: magazine, Spare: startSpare, Score: f.Score, Deaths: f.Deaths,
	}
	a.fighters.Teleport(w, f)
}

// safestSpawn picks at random among the spawn points that are safest for a fighter.
func (a *arena) safestSpawn(w *sametick.World, f *fighter) geom.Vec3 {
	var best geom.Vec3
	bestSafety := -1.0
	for _, spawn := range fortress.Spawns {
		if safety := a.safety(w, f, spawn) + w.Random(); safety > bestSafety {
			best, bestSafety = spawn, safety
		}
	}
	return best
}

// safety returns how far a place is from the most dangerous of a fighter's enemies.
func (a *arena) safety(w *sametick.World, f *fighter, place geom.Vec3) float64 {
	safety := float64(safeDistance * coverWorth)
	for enemy := range a.fighters.All(w) {
		if enemy == f || enemy.Dead {
			continue
		}
		distance := min(enemy.Pos.Dist(place), safeDistance)
		// One who is no nearer than the worst so far is no worse, in sight or not.
		if distance < safety && !level.Clear(enemy.eye(), place.Add(geom.Vec3{Y: eyeHeight})) {
			distance *= coverWorth
		}
		safety = min(safety, distance)
	}
	return safety
}
