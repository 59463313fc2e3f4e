package scene

import (
	"errors"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// BoltSpeed is in metres a second.
	BoltSpeed = 12
	// ReloadTime is the least time between shots.
	ReloadTime = 300 * time.Millisecond

	beamLength = 16
	boltLife   = 900 * time.Millisecond
)

// A Pulse is one shot of the beam.
type Pulse struct {
	Shot int `net:"max=15"`
}

// A Bolt is a shot that takes time to fly.
type Bolt struct {
	Pos  geom.Vec2      `net:"range=20,step=0.005,rate=Vel"`
	Vel  geom.Vec2      `net:"range=15,step=0.02"`
	Fuse sametick.Timer `net:"expires"`
	Shot int            `net:"max=15"`
}

// Fired shows a beam. Hit is what the machine that fired it found.
type Fired struct {
	From, To geom.Vec2 `net:"range=25,step=0.005"`
	Shot     int       `net:"max=15"`
	Hit      bool
}

// Struck says that a shot has counted.
type Struck struct {
	Shot int `net:"max=15"`
}

// Sight returns the way of a beam from one point through another.
func Sight(from, aim geom.Vec2) geom.Ray {
	dir := aim.Sub(from).Unit()
	if dir == (geom.Vec2{}) {
		dir.Y = 1
	}
	return geom.Ray{From: from.Vec3(), Dir: dir.Vec3(), Length: beamLength}
}

// pull reports whether an input fires a runner's weapon in this tick.
func (r *Runner) pull(w *sametick.World, in Input) bool {
	if !r.Armed || in.Shot == 0 || in.Shot == r.Shot || !r.Reload.Ready(w) {
		return false
	}
	r.Shot, r.Aim = in.Shot, in.Aim
	r.Reload.Start(w, ReloadTime)
	return true
}

func (s *Scene) targets() sametick.Targets[Runner] {
	return sametick.DefineTargets(s.Runners, func(r *Runner) (geom.Circle, bool) {
		return geom.Circle{Pos: r.Pos, Radius: RunnerRadius}, !r.Armed
	})
}

// beam declares a beam, and returns how a runner fires it.
func (s *Scene) beam(rule sametick.HitRule) func(w *sametick.World, r *Runner) {
	fired, struck := sametick.DefineEffect[Fired](s.Game), sametick.DefineEffect[Struck](s.Game)
	beam := sametick.DefineBeam(s.targets(), sametick.BeamRules[Pulse, Runner]{
		Rule:   rule,
		Strike: func(w *sametick.World, _ *Runner, p *Pulse, _ sametick.Impact) { struck.Emit(w, Struck{p.Shot}) },
	})
	return func(w *sametick.World, r *Runner) {
		ray := Sight(r.Pos, r.Aim)
		hit := beam.Fire(w, ray, Pulse{r.Shot})
		fired.Emit(w, Fired{r.Pos, ray.At(ray.Length).XY(), r.Shot, hit.Target != 0})
	}
}

// ArmWithBeam gives A a weapon that hits at once, under Rewound, Present or Attacker.
func (s *Scene) ArmWithBeam(rule sametick.HitRule) {
	fire := s.beam(rule)
	sametick.Drive(s.Runners, func(w *sametick.World, r *Runner, in Input) {
		if r.pull(w, in) {
			fire(w, r)
		}
	})
}

// ArmWithServersBeam gives A a beam that no player's machine has a part in: the server fires it on hearing of the trigger.
func (s *Scene) ArmWithServersBeam() {
	fire := s.beam(sametick.Present)
	sametick.Drive(s.Runners, func(w *sametick.World, r *Runner, in Input) { r.pull(w, in) })
	s.Game.OnTick(func(w *sametick.World) {
		if a, _ := s.Find(w); a != nil && a.served != a.Shot {
			a.served = a.Shot
			fire(w, a)
		}
	})
}

// ArmWithBolts gives A a weapon whose shots fly, under Victim or Present.
func (s *Scene) ArmWithBolts(rule sametick.HitRule) {
	sametick.Drive(s.Runners, func(w *sametick.World, r *Runner, in Input) {
		if r.pull(w, in) {
			bolt := Bolt{Pos: r.Pos, Vel: Sight(r.Pos, r.Aim).Dir.XY().Scale(BoltSpeed), Shot: r.Shot}
			bolt.Fuse.Start(w, boltLife)
			s.Bolts.Spawn(w, bolt, s.Runners.Owner(w, r))
		}
	})
	// An Owned runner launches its own bolts, so the server checks them.
	s.Bolts.CheckLaunch(func(w *sametick.World, by sametick.Player, b *Bolt) error {
		r := s.Runners.Of(w, by)
		if r == nil || !r.Armed || b.Pos.Sub(r.Pos).Len() > RunnerRadius || b.Vel.Len() > BoltSpeed+1 {
			return errors.New("its runner could not have fired that bolt")
		}
		return nil
	})
	struck := sametick.DefineEffect[Struck](s.Game)
	sametick.DefineProjectile(s.Bolts, s.targets(), sametick.ProjectileRules[Bolt, Runner]{
		Rule: rule,
		At:   func(b *Bolt) geom.Vec3 { return b.Pos.Vec3() },
		Strike: func(w *sametick.World, r *Runner, b *Bolt, hit sametick.Impact) {
			if hit.Target == s.Runners.ID(w, r) {
				struck.Emit(w, Struck{b.Shot})
			}
		},
	})
}
