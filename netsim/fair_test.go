package netsim

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

// eyeshot is how far a stroller sees barrels, in metres.
const eyeshot = 30

// A Mover is what each kind of the fair is made of.
type Mover struct {
	Pos    geom.Vec2 `net:"range=2000,step=0.01,rate=Vel"`
	Vel    geom.Vec2 `net:"range=50,step=0.01"`
	Hidden bool
}

func (m *Mover) move(w *sametick.World) { m.Pos = m.Pos.Add(m.Vel.Scale(w.Dt())) }

// The fair has a kind for each policy. Each player has one of the first three.
type (
	Stroller struct {
		Mover
		Purse int `net:"max=100000,owner"`
		Horn  sametick.Timer
	}
	Kite struct {
		Mover
		Fuse sametick.Timer `net:"owner"`
	}
	Wagon  struct{ Mover }
	Barrel struct{ Mover }
	Skater struct{ Mover }
	Spark  struct {
		Pos  geom.Vec2      `net:"range=2000,step=0.01,rate=Vel"`
		Vel  geom.Vec2      `net:"range=50,step=0.01"`
		Fuse sametick.Timer `net:"expires"`
	}
)

// A Toll is numbered from 1, so that a view can tell a gap, a double and a swap.
type Toll struct {
	Number int `net:"max=1000000"`
	About  sametick.ID
}

// A fair is a game of all six policies, with a journal, a request, an effect and rules of sight.
type fair struct {
	*sametick.Game
	strollers sametick.Kind[Stroller]
	kites     sametick.Kind[Kite]
	wagons    sametick.Kind[Wagon]
	barrels   sametick.Kind[Barrel]
	skaters   sametick.Kind[Skater]
	sparks    sametick.Kind[Spark]
	tolls     sametick.Event[Toll]
	scars     sametick.Journal[testgame.Scar, int]

	tolled        int
	joins, leaves int
}

func newFair() *fair {
	g := sametick.NewGame("fair")
	g.Seats(64)
	f := &fair{
		Game: g, tolls: sametick.DefineEvent[Toll](g),
		strollers: sametick.Define[Stroller](g, sametick.Predicted), kites: sametick.Define[Kite](g, sametick.Owned),
		wagons: sametick.Define[Wagon](g, sametick.InputDriven), barrels: sametick.Define[Barrel](g, sametick.Interpolated),
		skaters: sametick.Define[Skater](g, sametick.Extrapolated), sparks: sametick.Define[Spark](g, sametick.Ballistic),
		scars: sametick.DefineJournal(g, func(int) *int { return new(int) }, func(n *int, _ testgame.Scar) { *n++ }),
	}
	g.OnJoin(func(w *sametick.World, p sametick.Player) {
		f.joins++
		f.strollers.Spawn(w, Stroller{}, p)
		f.kites.Spawn(w, Kite{}, p)
		f.wagons.Spawn(w, Wagon{}, p)
	})
	g.OnLeave(func(*sametick.World, sametick.Player) { f.leaves++ })
	sametick.DefineRequest(g, func(w *sametick.World, from sametick.Player, d testgame.Deposit) error {
		f.strollers.Of(w, from).Purse += d.Coins
		return nil
	})
	f.sparks.CheckLaunch(func(*sametick.World, sametick.Player, *Spark) error { return nil })
	f.declareSight()
	f.declareSteps()
	return f
}

func (f *fair) declareSight() {
	f.strollers.LookFrom(func(s *Stroller) geom.Vec3 { return s.Pos.Vec3() })
	f.barrels.Locate(func(b *Barrel) geom.Vec3 { return b.Pos.Vec3() })
	f.Configure(func(w *sametick.World) { f.barrels.SetRadius(w, eyeshot) })
	f.skaters.VisibleIf(func(_ *sametick.World, s *Skater, viewer sametick.Player) bool { return !s.Hidden || viewer%2 == 0 })
	f.kites.VisibleIf(func(_ *sametick.World, k *Kite, _ sametick.Player) bool { return !k.Hidden })
}

func (f *fair) declareSteps() {
	honks := sametick.DefineEffect[testgame.Bang](f.Game)
	sametick.Drive(f.strollers, func(w *sametick.World, s *Stroller, in testgame.Input) {
		s.Vel = in.Move.Scale(testgame.Speed)
		if s.move(w); in.Fire && reload(w, &s.Horn) {
			honks.Emit(w, testgame.Bang{By: f.strollers.ID(w, s)})
		}
	})
	sametick.Drive(f.kites, func(w *sametick.World, k *Kite, in testgame.Input) {
		k.Vel, k.Hidden = in.Move.Scale(testgame.Speed), in.Jump
		if k.move(w); in.Fire && reload(w, &k.Fuse) {
			f.light(w, k.Pos, f.kites.Owner(w, k))
		}
	})
	sametick.Drive(f.wagons, func(w *sametick.World, c *Wagon, in testgame.Input) {
		c.Vel = c.Vel.Add(in.Move).Scale(0.9)
		c.move(w)
	})
	f.OnTick(func(w *sametick.World) {
		for b := range f.barrels.All(w) {
			b.move(w)
		}
		for s := range f.skaters.All(w) {
			s.move(w)
		}
		if w.Tick()%7 == 0 {
			f.toll(w, 0)
		}
	})
}

func (f *fair) toll(w *sametick.World, about sametick.ID) {
	f.tolled++
	f.tolls.Emit(w, Toll{f.tolled, about})
}

func (f *fair) light(w *sametick.World, at geom.Vec2, by sametick.Player) *Spark {
	spark := f.sparks.Spawn(w, Spark{Pos: at, Vel: geom.Vec2{X: 10}}, by)
	spark.Fuse.Start(w, 3*time.Second)
	return spark
}
