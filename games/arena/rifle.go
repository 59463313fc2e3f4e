package arena

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	rifleRange   = 200
	shotDamage   = 5
	fireInterval = time.Second / 12
	reloadTime   = 1400 * time.Millisecond
	magazine     = 50
	startSpare   = 100
	mostSpare    = 200
)

// A shot is a round leaving a rifle. Its shooter sees it at once.
type shot struct {
	By     sametick.Player
	To     geom.Vec3 `net:"range=255,step=0.0625"`
	Struck bool      // whether it ended on something, rather than in the sky
}

// A hit tells a shooter that the server agrees.
type hit struct {
	Blocked bool // it did no damage
}

// hurt tells a player who is hitting them.
type hurt struct{ By sametick.Player }

// useRifle fires or reloads. An empty rifle reloads by itself.
func (a *arena) useRifle(w *sametick.World, f *fighter, in input) {
	switch {
	case !f.active() || !f.Reload.Ready(w):
	case f.Reloading:
		rounds := min(magazine-f.Ammo, f.Spare)
		f.Ammo, f.Spare, f.Reloading = f.Ammo+rounds, f.Spare-rounds, false
	case (in.Reload || f.Ammo == 0) && f.Ammo < magazine && f.Spare > 0:
		f.Reloading = true
		f.Reload.Start(w, reloadTime)
	case in.Fire && f.Ammo > 0 && f.Trigger.Ready(w) && !f.Shielded:
		a.fire(w, f, geom.Heading(in.Yaw, in.pitch()))
	}
}

// fire spends a round and damages the first fighter in the line of sight.
func (a *arena) fire(w *sametick.World, f *fighter, aim geom.Vec3) {
	f.Ammo--
	f.Trigger.Repeat(w, fireInterval)
	shooter := a.fighters.Owner(w, f)
	sight := level.Clip(geom.Ray{From: f.eye(), Dir: aim, Length: rifleRange})
	if hit, ok := a.targets.Raycast(w, a.hitRule(w), sight); ok {
		sight.Length = hit.Distance
		a.damage(w, hit.Entity, shooter)
	}
	a.shot.Emit(w, shot{By: shooter, To: sight.At(sight.Length), Struck: sight.Length < rifleRange})
}

func (a *arena) hitRule(w *sametick.World) sametick.HitRule {
	if a.hits.Get(w) == "present" {
		return sametick.Present
	}
	return sametick.Rewound
}

// damage takes health from a victim, whose death waits until everyone has fired.
func (a *arena) damage(w *sametick.World, victim *fighter, shooter sametick.Player) {
	blocked := victim.Shielded || !a.playing(w)
	a.hit.EmitTo(w, shooter, hit{Blocked: blocked})
	if blocked || victim.Health == 0 {
		return
	}
	victim.Health = max(victim.Health-shotDamage, 0)
	if victim.Health == 0 {
		victim.killer = shooter
	}
	a.hurt.EmitTo(w, a.fighters.Owner(w, victim), hurt{By: shooter})
}
