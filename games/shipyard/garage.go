package shipyard

import (
	"errors"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const (
	slots      = 6
	refillTime = 4 * time.Second
	// offerTime is long enough to drag an offer at leisure, and keeps unwanted ones from clogging the slots.
	offerTime = 12 * time.Second
)

// A garage is where one player builds. It exists in the garage phase alone.
type garage struct {
	Ready  bool
	Offers [slots]offer    `net:"owner"`
	Open   [cells]bool     `net:"owner"` // where a new module may go
	Stats  stats           `net:"owner,snap"`
	deck   [len(parts)]int // how many of each part are still to be dealt
}

// An offer is what a slot holds.
type offer struct {
	Part part           `net:"max=7"`
	Next sametick.Timer // until the slot gets another
}

// stats say how a ship will fly.
type stats struct {
	Mass   float64    `net:"max=250,step=0.5"`  // in tonnes
	Centre geom.Vec2  `net:"range=4,step=0.01"` // of mass, in metres from the core
	Thrust [4]float64 `net:"max=12000,step=1"`  // in kilonewtons, by facing
	Turn   float64    `net:"max=3,step=0.01"`   // in radians a second, at full steer
}

// place asks to move an offer onto the ship. It names the part, since the slot may have changed meanwhile.
type place struct {
	Slot   int  `net:"max=5"`
	Part   part `net:"max=7"`
	Cell   int  `net:"max=80"`
	Facing int  `net:"max=3"`
}

// move asks to move a module and turn it. To turn it where it is, make To the same as From.
type move struct {
	From, To int `net:"max=80"`
	Facing   int `net:"max=3"`
}

// scrap asks to throw a module away.
type scrap struct {
	Cell int `net:"max=80"`
}

// ready says whether a player is done. The garage closes early when all are.
type ready struct{ Ready bool }

// newGarage starts everyone alike, with one of each part on offer.
func newGarage(w *sametick.World) (g garage) {
	for slot := range g.Offers {
		g.Offers[slot].Part = hull + part(slot)
		g.Offers[slot].Next.Start(w, offerTime+time.Duration(slot)*time.Second)
	}
	return g
}

// deal draws from a small deck, so that no run of luck keeps a part from anyone for long.
func (g *garage) deal(w *sametick.World) part {
	var left []part
	for p, count := range g.deck {
		left = append(left, slices.Repeat([]part{part(p)}, count)...)
	}
	if len(left) == 0 {
		for p := range parts {
			g.deck[p] = parts[p].share
		}
		return g.deal(w)
	}
	p := left[w.RandomInt(len(left))]
	g.deck[p]--
	return p
}

// survey brings what the builder is shown up to date with the ship.
func (g *garage) survey(s *ship) {
	pieces := s.Cells.pieces()
	body := physics.NewRigid2(s.motion(), pieces[:])
	mass := body.Mass()
	g.Open, g.Stats = s.Cells.open(), stats{mass.Total, mass.Centre, s.Cells.thrust(), turnRate(mass)}
}

// stock keeps offers coming, and launches when time is up or everyone is ready.
func (y *shipyard) stock(w *sametick.World) {
	ready := true
	for g := range y.garages.All(w) {
		ready = ready && g.Ready
		for slot := range g.Offers {
			if offer := &g.Offers[slot]; offer.Next.Ready(w) {
				offer.Part = g.deal(w)
				offer.Next.Start(w, offerTime)
			}
		}
	}
	if ready || y.garage.TimeUp(w) {
		y.launch(w)
	}
}

// inGarage defines a request that only a builder may make.
func inGarage[R any](g *sametick.Game, y *shipyard, do func(R, *sametick.World, *garage, *grid) error) sametick.Request[R] {
	return sametick.DefineRequest(g, func(w *sametick.World, from sametick.Player, request R) error {
		garage, s := y.garages.Of(w, from), y.ships.Of(w, from)
		switch {
		case !y.garage.Active(w):
			return errors.New("the garage is closed")
		case garage == nil:
			return errors.New("you are watching this round: you can build in the next")
		}
		defer garage.survey(s)
		return do(request, w, garage, &s.Cells)
	})
}

func (r place) do(w *sametick.World, g *garage, layout *grid) error {
	offer := &g.Offers[r.Slot]
	if offer.Part == empty || offer.Part != r.Part {
		return errors.New("that module is no longer on offer")
	}
	if err := layout.attach(r.Cell, newModule(r.Part, r.Facing)); err != nil {
		return err
	}
	offer.Part = empty
	offer.Next.Start(w, refillTime)
	return nil
}

func (r move) do(_ *sametick.World, _ *garage, layout *grid) error {
	return layout.without(r.From, func(rest *grid) error { return rest.attach(r.To, newModule(layout[r.From].Part, r.Facing)) })
}

func (r scrap) do(_ *sametick.World, _ *garage, layout *grid) error {
	return layout.without(r.Cell, func(*grid) error { return nil })
}

func (r ready) do(_ *sametick.World, g *garage, _ *grid) error {
	g.Ready = r.Ready
	return nil
}

func (g *grid) attach(cell int, m module) error {
	switch {
	case g[cell].Part != empty:
		return errors.New("that cell is taken")
	case !g.open()[cell]:
		return errors.New("a module must share a side with the ship")
	}
	g[cell] = m
	return nil
}

// without takes a module off and changes the rest, or does neither if the ship would not be in one piece.
func (g *grid) without(cell int, change func(rest *grid) error) error {
	switch g[cell].Part {
	case empty:
		return errors.New("there is no module in that cell")
	case core:
		return errors.New("the core stays where it is")
	}
	rest := *g
	rest[cell] = module{}
	if err := change(&rest); err != nil {
		return err
	}
	if rest.attached() != rest {
		return errors.New("that would cut other modules off from the core")
	}
	*g = rest
	return nil
}
