package protocol

import (
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// A Claim is a player's word for what one of its entities did. For a launch, only the
// place of its id in the connection's block travels, and Flight is read as that.
type Claim struct{ core.Claim }

// Restart says that a client's clock has gone back, so that the claims that it made for later ticks are void.
type Restart struct{}

func (Restart) write(w *wire.Writer, _ *core.Game) { w.Count(int64(TopicRestart)) }

func (m Claim) write(w *wire.Writer, g *core.Game) {
	w.Count(int64(TopicClaim))
	w.Count(int64(m.Sort))
	writeClaim(w, g, &m.Claim)
}

func writeClaim(w *wire.Writer, g *core.Game, c *core.Claim) {
	w.Count(int64(c.Kind.Index))
	w.Count(int64(c.ID))
	w.Count(c.Grant)
	w.Bits(uint64(c.Tick), CounterBits)
	if c.Sort != core.Stated {
		w.Count(int64(c.Index))
	}
	switch c.Sort {
	case core.Stated:
		w.Count(c.Life)
		c.Kind.Schema.WriteAt(w, c.Row, c.Tick)
	case core.Emitted:
		w.Count(int64(c.To))
		g.Events[c.Index].Schema.WriteWhole(w, wire.Everyone, c.Row)
	case core.Launched:
		_, serial, _ := c.Flight.Launched()
		w.Count(serial)
		g.Kinds[c.Index].Schema.WriteAt(w, c.Row, c.Tick)
	case core.Fired:
		writeImpact(w, c.Impact)
		writeView(w, g, c.View, c.Tick)
		g.Weapons[c.Index].Schema.WriteWhole(w, wire.Owner, c.Row)
	case core.Suffered:
		writeFlightID(w, c.Flight, 0)
		writeImpact(w, c.Impact)
	}
}

// readClaim reads a claim. The row of a state comes from rows.
func readClaim(rows *wire.Arena, r *wire.Reader, g *core.Game, sort core.ClaimSort, nearTick int64) core.Claim {
	c := core.Claim{Sort: sort, Kind: pick(r, g.Kinds), ID: core.ID(r.Count()), Grant: r.Count(), Tick: r.Near(nearTick, CounterBits)}
	if r.Require(c.Tick > 0); r.Failed() {
		return c
	}
	switch sort {
	case core.Stated:
		c.Life, c.Row = r.Count(), c.Kind.Schema.ReadAt(rows, r, c.Tick)
	case core.Emitted:
		t := pick(r, g.Events)
		if r.Require(t != nil && t.Effect); !r.Failed() {
			c.Index, c.To, c.Row = t.Index, core.Player(r.Count()), t.Schema.ReadRow(r, wire.Everyone)
		}
	case core.Launched:
		k := pick(r, g.Kinds)
		if r.Require(k != nil && k.CheckLaunch != nil); !r.Failed() {
			c.Index, c.Flight, c.Row = k.Index, core.ID(r.Count()), k.Schema.ReadAt(nil, r, c.Tick)
		}
	case core.Fired:
		weapon := pick(r, g.Weapons)
		if r.Require(weapon != nil && weapon.Kind == nil); !r.Failed() {
			c.Index, c.Impact, c.View, c.Row = weapon.Index, readImpact(r), readView(r, g, c.Tick), weapon.Schema.ReadRow(r, wire.Owner)
		}
	case core.Suffered:
		weapon := pick(r, g.Weapons)
		if r.Require(weapon != nil && weapon.Kind != nil); !r.Failed() {
			c.Index, c.Flight, c.Impact = weapon.Index, readFlightID(r, 0), readImpact(r)
		}
	}
	return c
}

// pick reads an index into a list, and returns that item, or nil if the reader has failed.
func pick[T any](r *wire.Reader, list []*T) *T {
	if index := r.CountUpTo(len(list) - 1); !r.Failed() {
		return list[index]
	}
	return nil
}

// writeImpact writes all but whose shot it was.
func writeImpact(w *wire.Writer, hit core.Impact) {
	w.Count(int64(hit.Target))
	for _, v := range hit.Numbers() {
		w.Signed(int64(*v * core.ImpactSteps))
	}
}

// dirSlack is how far from 1 rounding can bring the length of a direction.
const dirSlack = 0.01

func readImpact(r *wire.Reader) core.Impact {
	hit := core.Impact{Target: core.ID(r.Count())}
	for _, v := range hit.Numbers() {
		steps := r.Signed()
		r.Require(steps >= -core.MaxImpact && steps <= core.MaxImpact)
		*v = float64(steps) / core.ImpactSteps
	}
	r.Require(hit.Dir == geom.Vec3{} || hit.Dir.Sub(hit.Dir.Unit()).Len() < dirSlack)
	return hit
}

func writeOrder(w *wire.Writer, o *core.Order) {
	w.Count(int64(o.Sort))
	w.Count(int64(o.Kind.Index))
	w.Count(int64(o.ID))
	switch o.Sort {
	case core.Granted:
		w.Count(int64(o.Why))
		w.Count(o.Grant)
		w.Count(o.State.Life)
		o.Kind.Schema.WriteWhole(w, wire.Owner, o.State.Row)
	case core.Struck:
		w.Count(o.Life)
		w.Count(int64(o.Weapon.Index))
		w.Count(int64(o.Impact.By))
		writeImpact(w, o.Impact)
		o.Weapon.Schema.WriteWhole(w, wire.Owner, o.Shot)
	case core.Revoked:
	}
}

func readOrder(r *wire.Reader, g *core.Game) *core.Order {
	o := &core.Order{Sort: core.OrderSort(r.CountUpTo(int(core.Struck))), Kind: pick(r, g.Kinds), ID: core.ID(r.Count())}
	if r.Require(o.Kind != nil && o.Kind.Policy != core.Ballistic && o.ID > 0); r.Failed() {
		return o
	}
	switch o.Sort {
	case core.Granted:
		o.Why = core.Ground(r.CountUpTo(int(core.Resumed)))
		o.Grant, o.State = r.Count(), &core.Launch{Life: r.Count(), Row: o.Kind.Schema.ReadRow(r, wire.Owner)}
	case core.Struck:
		o.Life, o.Weapon = r.Count(), pick(r, g.Weapons)
		if r.Require(o.Weapon != nil && o.Weapon.Targets == o.Kind); !r.Failed() {
			by := core.Player(r.Count())
			o.Impact, o.Shot = readImpact(r), o.Weapon.Schema.ReadRow(r, wire.Owner)
			o.Impact.By = by
		}
	case core.Revoked:
	}
	return o
}
