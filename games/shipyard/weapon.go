package shipyard

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

// A Shot is a projectile, owned by the player who fired it.
type Shot struct {
	Pos    geom.Vec2      `net:"range=640,step=0.05,rate=Vel"`
	Vel    geom.Vec2      `net:"range=200,step=0.1"`
	Weapon Part           `net:"max=7"`
	Fuse   sametick.Timer `net:"expires"`
}

// Killed announces the loss of a core.
type Killed struct {
	Victim, Killer sametick.Player // the killer is the last to have hit the ship, if anyone has
	Weapon         Part            `net:"max=7"` // Empty if the ring finished it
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
			m.reload.Repeat(w, seconds(weapon.Cooldown))
			// The ship's spin is left out, so that a turning ship still shoots where it points.
			vel := s.Vel.Add(ways[m.Facing].Rotate(s.Angle).Scale(weapon.Speed))
			shot := Shot{Pos: s.motion().At(offset(cell)).Pos, Vel: vel, Weapon: m.Part}
			y.shots.Spawn(w, shot, y.ships.Owner(w, s)).Fuse.Start(w, seconds(weapon.Lifetime))
		}
	}
}

// An outline is a ship as something to shoot at.
type outline struct{ *Ship }

func (o outline) Raycast(ray geom.Ray) (distance float64, hit bool) {
	if _, near := (geom.Circle{Pos: o.Pos, Radius: shipReach}).Raycast(ray); near {
		_, distance, hit = o.strike(ray)
	}
	return distance, hit
}

func (o outline) Bounds() (centre geom.Vec3, radius float64) { return o.Pos.Vec3(), shipReach }

func (s *Ship) strike(ray geom.Ray) (cell int, distance float64, hit bool) {
	pieces := s.Cells.pieces()
	body := physics.NewRigid2(s.motion(), pieces[:])
	return body.Strike(ray)
}

// land ends each shot that met something. It tests all the way that a shot came in this tick, so none skips a module.
func (y *shipyard) land(w *sametick.World) {
	for shot := range y.shots.All(w) {
		shooter := y.shots.Owner(w, shot)
		path, blocked := y.clip(w, geom.Between(shot.Pos.Sub(shot.Vel.Scale(w.Dt())).Vec3(), shot.Pos.Vec3()))
		hit, struck := y.targets.Except(shooter).Raycast(w, sametick.Present, path)
		if struck || blocked {
			y.shots.Despawn(w, shot)
		}
		if struck && y.space.Active(w) {
			s, weapon := hit.Entity, &parts[shot.Weapon]
			cell, _, _ := s.strike(path)
			s.attacker = shooter
			s.Cells[cell].Health -= weapon.Damage
			for next := range beside(cell) {
				s.Cells[next].Health -= weapon.Blast
			}
			y.shed(w, s, shot.Weapon)
		}
	}
}

// shed removes the modules that have no health left, and all that hung on them.
func (y *shipyard) shed(w *sametick.World, s *Ship, cause Part) {
	for cell, m := range s.Cells {
		if m.Health <= 0 {
			s.Cells[cell] = Module{}
		}
	}
	if s.Cells = s.Cells.attached(); s.Cells[coreCell].Part == Core {
		return
	}
	y.killed.Emit(w, Killed{Victim: y.ships.Owner(w, s), Killer: s.attacker, Weapon: cause})
	y.ships.Despawn(w, s)
	if killer := y.pilots.Of(w, s.attacker); killer != nil {
		killer.Kills = min(killer.Kills+1, highestTally)
	}
}
