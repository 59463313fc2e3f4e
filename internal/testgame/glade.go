package testgame

import (
	"errors"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

// The glade's numbers.
const (
	Stride     = 6 // metres a second
	ArrowSpeed = 20
	ArrowLife  = time.Second
	Nocking    = 250 * time.Millisecond // between an archer's arrows
	Reach      = 3                      // of a poke
	Earshot    = 5                      // within which a crouching archer is seen
)

// An Archer walks, shoots, pokes and hides.
type Archer struct {
	Pos       geom.Vec2 `net:"range=500,step=0.01,rate=Vel"`
	Vel       geom.Vec2 `net:"range=50,step=0.01"`
	Crouching bool
	Nock      sametick.Timer `net:"owner"`
	// Wounds counts the arrows and pokes that struck it, and Frights the arrows that landed elsewhere.
	Wounds, Frights int `net:"max=1000"`

	ledger sametick.Timer // the server's own copy of Nock
}

// An Arrow flies straight.
type Arrow struct {
	Pos  geom.Vec2      `net:"range=500,step=0.01,rate=Vel"`
	Vel  geom.Vec2      `net:"range=100,step=0.01"`
	Fuse sametick.Timer `net:"expires"`
}

// A Poke is the shot of a beam.
type Poke struct {
	Force int `net:"max=9"`
}

// A Twang is the effect of shooting.
type Twang struct{ By sametick.Player }

// A Scar is the record of where an arrow landed.
type Scar struct {
	At geom.Vec2 `net:"range=1000,step=0.01"`
}

// A Stance is what an archer's player is doing.
type Stance struct {
	Move                geom.Vec2 `net:"axis"`
	Aim                 float64   `net:"angle,bits=12"`
	Shoot, Poke, Crouch bool
}

// A Glade is a game in which players are the authority.
type Glade struct {
	*sametick.Game
	Archers sametick.Kind[Archer]
	Arrows  sametick.Kind[Arrow]
	Twangs  sametick.Event[Twang]
	Flight  sametick.Projectile
	Stick   sametick.Beam[Poke]
	Scars   sametick.Journal[Scar, []geom.Vec2]
	// Fence is the x of a wall that stops arrows going east.
	Fence float64
}

// NewGlade returns the game. Archers start 10 m apart along x.
func NewGlade() *Glade {
	g := sametick.NewGame("glade")
	g.Rates(60, 10)
	l := &Glade{
		Game: g, Archers: sametick.Define[Archer](g, sametick.Owned), Arrows: sametick.Define[Arrow](g, sametick.Ballistic),
		Twangs: sametick.DefineEffect[Twang](g), Fence: 400,
	}
	l.Scars = sametick.DefineJournal(g, func(edition int) *[]geom.Vec2 { return &[]geom.Vec2{{Y: float64(edition)}} },
		func(all *[]geom.Vec2, s Scar) { *all = append(*all, s.At) })
	sametick.Show(l.Scars, func(all *[]geom.Vec2) []Scar { return []Scar{{(*all)[len(*all)-1]}} })
	targets := sametick.DefineTargets(l.Archers, func(a *Archer) (geom.Circle, bool) { return geom.Circle{Pos: a.Pos, Radius: Radius}, true })
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		l.Archers.Spawn(w, Archer{Pos: geom.Vec2{X: float64(10 * (p - 1))}}, p)
	})
	l.Archers.VisibleIf(func(w *sametick.World, a *Archer, viewer sametick.Player) bool {
		other := l.Archers.Of(w, viewer)
		return !a.Crouching || other != nil && other.Pos.Sub(a.Pos).Len() < Earshot
	})
	l.Archers.CheckState(func(_ *sametick.World, c sametick.Claim[Archer]) error {
		return unless(c.After.Pos.Sub(c.Before.Pos).Len() <= 2*Stride*c.Elapsed.Seconds(), "too fast")
	})
	l.Arrows.CheckLaunch(func(w *sametick.World, by sametick.Player, arrow *Arrow) error {
		a := l.Archers.Of(w, by)
		return errors.Join(unless(nock(w, &a.ledger), "too soon"), unless(arrow.Pos.Sub(a.Pos).Len() < 0.02, "not from the archer"))
	})
	sametick.Drive(l.Archers, l.act)
	l.Flight = sametick.DefineProjectile(l.Arrows, targets, sametick.ProjectileRules[Arrow, Archer]{
		Rule: sametick.Victim, At: func(a *Arrow) geom.Vec3 { return a.Pos.Vec3() }, Clip: l.clip, Strike: l.strike,
		Land: func(w *sametick.World, _ *Arrow, hit sametick.Impact) { l.Scars.Add(w, Scar{hit.Point.XY()}) },
	})
	l.Stick = sametick.DefineBeam(targets, sametick.BeamRules[Poke, Archer]{
		Rule: sametick.Attacker,
		Check: func(w *sametick.World, _ *Poke, hit sametick.Impact) error {
			return unless(hit.Point.XY().Sub(l.Archers.Of(w, hit.By).Pos).Len() < 2*Reach, "too far")
		},
		Strike: func(_ *sametick.World, a *Archer, p *Poke, _ sametick.Impact) { a.Wounds += p.Force },
	})
	sametick.Bot(g, func() func(*sametick.World, sametick.Player) Stance { return l.think })
	return l
}

func unless(ok bool, fault string) error {
	if ok {
		return nil
	}
	return errors.New(fault)
}

func nock(w *sametick.World, t *sametick.Timer) bool {
	ready := t.Ready(w)
	if ready {
		t.Start(w, Nocking)
	}
	return ready
}

func (l *Glade) act(w *sametick.World, a *Archer, in Stance) {
	a.Vel, a.Crouching = in.Move.Scale(Stride), in.Crouch
	a.Pos = a.Pos.Add(a.Vel.Scale(w.Dt()))
	aim := geom.Vec2{X: 1}.Rotate(in.Aim)
	if in.Shoot && nock(w, &a.Nock) {
		l.Loose(w, a, aim)
	}
	if in.Poke && nock(w, &a.Nock) {
		l.Stick.Fire(w, geom.Ray{From: a.Pos.Vec3(), Dir: aim.Vec3(), Length: Reach}, Poke{Force: 1})
	}
}

// Loose shoots an arrow, whether or not one is nocked.
func (l *Glade) Loose(w *sametick.World, a *Archer, aim geom.Vec2) {
	by := l.Archers.Owner(w, a)
	l.Arrows.Spawn(w, Arrow{Pos: a.Pos, Vel: aim.Scale(ArrowSpeed)}, by).Fuse.Start(w, ArrowLife)
	l.Twangs.Emit(w, Twang{by})
}

func (l *Glade) clip(_ *sametick.World, _ *Arrow, path geom.Ray) geom.Ray {
	if path.From.X <= l.Fence && path.At(path.Length).X > l.Fence {
		path.Length = (l.Fence - path.From.X) / path.Dir.X
	}
	return path
}

func (l *Glade) strike(w *sametick.World, a *Archer, _ *Arrow, hit sametick.Impact) {
	if hit.Target == l.Archers.ID(w, a) {
		a.Wounds++
	} else {
		a.Frights++
	}
}

// think circles toward the nearest archer in sight, attacks it, and crouches now and then.
func (l *Glade) think(w *sametick.World, me sametick.Player) Stance {
	self := l.Archers.Of(w, me)
	if self == nil {
		return Stance{}
	}
	way := geom.Vec2{X: 50}
	for a := range l.Archers.All(w) {
		if to := a.Pos.Sub(self.Pos); a != self && to.Len() < way.Len() {
			way = to
		}
	}
	near := way.Len() < Reach
	return Stance{
		Move: way.Limit(0.5).Add(geom.Vec2{Y: float64(geom.Sin(float64(3*w.Time())+float64(me)) / 2)}), Aim: geom.Atan2(way.Y, way.X),
		Shoot: !near || w.Tick()%120 < 60, Poke: near, Crouch: (w.Tick()/50+int64(me))%3 == 0,
	}
}
