package hoverjet

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// A shot flies straight, and belongs to the pilot who fired it.
type shot struct {
	Pos   geom.Vec3 `net:"range=2560,step=0.03125,rate=Vel"`
	Vel   geom.Vec3 `net:"range=192,step=0.03125"`
	Heavy bool
	Ends  sametick.Timer `net:"expires"`
}

// fired is a shot leaving a jet. A heavy one leaves from midway between the guns.
type fired struct {
	Jet         sametick.ID
	Heavy, Left bool
}

// struck is the server's word that a shot hit a jet.
type struck struct {
	Jet   sametick.ID
	By    sametick.Player
	Part  int `net:"max=3"` // its place in jet.Health
	Heavy bool
	At    geom.Vec3 `net:"range=2048,step=0.125"`
}

// shoot fires each weapon that is ready and whose trigger is held.
func (r *game) shoot(w *sametick.World, j *jet, in input) {
	if in.Primary && j.Primary.Ready(w) {
		j.Primary.Repeat(w, primaryInterval)
		muzzle := guns[1]
		if j.Left {
			muzzle = guns[0]
		}
		r.launch(w, j, muzzle, fired{Left: j.Left})
		j.Left = !j.Left
	}
	if in.Secondary && j.Secondary.Ready(w) {
		j.Secondary.Start(w, secondaryInterval)
		r.launch(w, j, guns[0].Add(guns[1]).Scale(0.5), fired{Heavy: true})
	}
}

// launch sends a shot from a muzzle toward the point on the guns' line of sight where they converge.
func (r *game) launch(w *sametick.World, j *jet, muzzle geom.Vec3, fired fired) {
	aim := eye.Add(geom.Heading(j.AimYaw, j.AimPitch).Scale(converge)).Sub(muzzle).Unit()
	shot := shot{Pos: j.Pos.Add(j.toWorld(muzzle)), Vel: j.Vel.Add(j.toWorld(aim).Scale(shotSpeed)), Heavy: fired.Heavy}
	shot.Ends.Start(w, shotLife)
	r.shots.Spawn(w, shot, r.jets.Owner(w, j))
	fired.Jet = r.jets.ID(w, j)
	r.fired.Emit(w, fired)
}

// A jet's fuselage and wings as targets are fatter than they look, since a shot is a point and slow.
var (
	fuselage = geom.Capsule{A: geom.Vec3{Z: -3.4}, B: geom.Vec3{Z: 3.4}, Radius: 2}
	wings    = geom.Capsule{A: geom.Vec3{X: -4, Z: 1}, B: geom.Vec3{X: 4, Z: 1}, Radius: 1.6}
)

// An outline is a jet as something to shoot at.
type outline struct{ *jet }

func (o outline) Bounds() (centre geom.Vec3, radius float64) { return o.Pos, jetRadius }

func (o outline) Raycast(ray geom.Ray) (distance float64, hit bool) {
	from := ray.From.Sub(o.Pos)
	if from.Len() > ray.Length+jetRadius {
		return 0, false
	}
	own := geom.Ray{From: o.toOwn(from), Dir: o.toOwn(ray.Dir), Length: ray.Length}
	for _, shape := range [...]geom.Capsule{fuselage, wings} {
		if nearer, ok := shape.Raycast(own); ok {
			own.Length, hit = nearer, true
		}
	}
	return own.Length, hit
}

func (r *game) declareHits() {
	targets := sametick.DefineTargets(r.jets, func(j *jet) (outline, bool) { return outline{j}, !j.Wrecked })
	r.gunfire = sametick.DefineProjectile(r.shots, targets, sametick.ProjectileRules[shot, jet]{
		Rule:   sametick.Present,
		At:     func(s *shot) geom.Vec3 { return s.Pos },
		Clip:   func(_ *sametick.World, _ *shot, path geom.Ray) geom.Ray { return land.Clip(path) },
		Strike: r.strike,
	})
}

// strike damages the part that a shot hit. Shots are harmless between rounds, and to a
// jet that is starting up, whose pilot can neither fight nor flee.
func (r *game) strike(w *sametick.World, j *jet, shot *shot, hit sametick.Impact) {
	if hit.Target != r.jets.ID(w, j) || !r.fight.Active(w) || j.Engine == startup {
		return
	}
	part, damage := partAt(j.toOwn(hit.Point.Sub(j.Pos))), primaryDamage
	if shot.Heavy {
		damage = secondaryDamage
	}
	j.harm(part, damage)
	r.struck.Emit(w, struck{Jet: hit.Target, By: hit.By, Part: part, Heavy: shot.Heavy, At: hit.Point})
	if p := r.pilots.Of(w, r.jets.Owner(w, j)); p != nil {
		p.attacker = hit.By
		p.grudge.Start(w, grudgeTime)
	}
}
