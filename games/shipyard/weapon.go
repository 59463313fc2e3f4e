package shipyard

import (
	"math"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// A shot is a projectile, owned by the player who fired it.
type shot struct {
	Pos    geom.Vec2      `net:"range=640,step=0.05,rate=Vel"`
	Vel    geom.Vec2      `net:"range=200,step=0.1"`
	Weapon part           `net:"max=7"`
	Fuse   sametick.Timer `net:"expires"`
}

// killed announces the loss of a core.
type killed struct {
	Victim, Killer sametick.Player // the killer is the last to have hit the ship, if anyone has
	Weapon         part            `net:"max=7"` // empty if the ring finished it
}

// fire launches a shot from each loaded weapon that faces a way that its pilot is firing.
func (y *shipyard) fire(w *sametick.World) {
	for s := range y.ships.All(w) {
		for cell := range s.Cells {
			m := &s.Cells[cell]
			if !m.Part.weapon() || !s.input.Fire[m.Facing] || !m.reload.Ready(w) {
				continue
			}
			weapon := &parts[m.Part]
			m.reload.Repeat(w, sametick.Seconds(weapon.Cooldown))
			// The ship's spin is left out, so that a turning ship still shoots where it points.
			vel := s.Vel.Add(ways[m.Facing].Rotate(s.Angle).Scale(weapon.Speed))
			shot := shot{Pos: s.motion().At(offset(cell)).Pos, Vel: vel, Weapon: m.Part}
			y.shots.Spawn(w, shot, y.ships.Owner(w, s)).Fuse.Start(w, sametick.Seconds(weapon.Lifetime))
		}
	}
}

// An outline is a ship as something to shoot at.
type outline struct{ *ship }

func (o outline) Raycast(ray geom.Ray) (distance float64, hit bool) {
	if _, near := (geom.Circle{Pos: o.Pos, Radius: shipReach}).Raycast(ray); near {
		pieces := o.Cells.pieces()
		body := physics.NewRigid2(o.motion(), pieces[:])
		_, distance, hit = body.Raycast(ray)
	}
	return distance, hit
}

func (o outline) Bounds() (centre geom.Vec3, radius float64) { return o.Pos.Vec3(), shipReach }

// moduleAt returns the cell of the module that is nearest to a point.
func (s *ship) moduleAt(point geom.Vec2) (nearest int) {
	local, least := point.Sub(s.Pos).Rotate(-s.Angle), math.Inf(1)
	for cell, m := range s.Cells {
		if apart := offset(cell).Dist(local); m.Part != empty && apart < least {
			nearest, least = cell, apart
		}
	}
	return nearest
}

// strike damages the module that a shot has met. The winner can fly on, out of harm's way.
func (y *shipyard) strike(w *sametick.World, s *ship, shot *shot, hit sametick.Impact) {
	if hit.Target != y.ships.ID(w, s) || !y.space.Active(w) {
		return
	}
	cell, weapon := s.moduleAt(hit.Point.XY()), &parts[shot.Weapon]
	s.attacker = hit.By
	s.Cells[cell].Health -= weapon.Damage
	for next := range beside(cell) {
		s.Cells[next].Health -= weapon.Blast
	}
	y.shed(w, s, shot.Weapon)
}

// shed removes the modules that have no health left, and all that hung on them.
func (y *shipyard) shed(w *sametick.World, s *ship, cause part) {
	for cell, m := range s.Cells {
		if m.Health <= 0 {
			s.Cells[cell] = module{}
		}
	}
	if s.Cells = s.Cells.attached(); s.Cells[coreCell].Part == core {
		return
	}
	y.killed.Emit(w, killed{Victim: y.ships.Owner(w, s), Killer: s.attacker, Weapon: cause})
	y.ships.Despawn(w, s)
	if killer := y.pilots.Of(w, s.attacker); killer != nil {
		killer.Kills = min(killer.Kills+1, highestTally)
	}
}
