package client

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// holdings are the Owned entities that the player's machine is the authority for.
// They come and go by the server's orders, and are in no snapshot that it is sent.
type holdings struct {
	world  *core.World
	uplink *uplink
	list   []*holding
}

// A holding is an entity at the ends of the last two ticks that were run.
type holding struct {
	entity      *core.Entity
	before, now state
}

// obey takes an order that the server gave by a tick.
func (hs *holdings) obey(o *core.Order, me core.Player, tick int64) {
	w := hs.world
	if o.Sort == core.Struck {
		w.Blows = append(w.Blows, *o)
		return
	}
	w.Blows = slices.DeleteFunc(w.Blows, func(blow core.Order) bool { return blow.ID == o.ID })
	i := slices.IndexFunc(hs.list, func(h *holding) bool { return h.entity.ID == o.ID && h.entity.Kind == o.Kind })
	if o.Sort == core.Revoked {
		if i >= 0 {
			w.Remove(hs.list[i].entity)
			hs.list = slices.Delete(hs.list, i, i+1)
		}
		return
	}
	if i < 0 {
		e := w.Expect(o.ID, o.Kind, me)
		e.Tenure = &core.Tenure{}
		i, hs.list = len(hs.list), append(hs.list, &holding{e, state{row: o.Kind.Schema.NewRow()}, state{row: o.Kind.Schema.NewRow()}})
	}
	h := hs.list[i]
	if h.entity.Tenure.Grant == 0 || h.now.life != o.State.Life {
		h.entity.Born = tick
	}
	h.entity.Tenure.Grant = o.Grant
	h.before.set(0, o.State.Life, o.State.Row)
	h.now.set(0, o.State.Life, o.State.Row)
}

// load puts the newest states in the game's structs.
func (hs *holdings) load() {
	for _, h := range hs.list {
		h.now.load(h.entity)
	}
}

// report keeps the states of a tick that has just been run, and sends them and the tick's claims.
// A state goes reliably if the server must have it to judge something; otherwise the next will do.
func (hs *holdings) report(tick int64) {
	w, perSnapshot := hs.world, hs.world.Game.TicksPerSnapshot()
	for _, h := range hs.list {
		e := h.entity
		h.before, h.now = h.now, h.before
		h.now.store(w, e, tick)
		needed := h.now.life != h.before.life || slices.ContainsFunc(w.Claims, func(c core.Claim) bool { return c.ID == e.ID })
		// A tick of a snapshot may have been skipped.
		if !needed && tick/perSnapshot == h.before.tick/perSnapshot {
			continue
		}
		state := w.ClaimOf(e, core.Claim{Sort: core.Stated, Life: e.Life, Row: h.now.row})
		if needed {
			hs.uplink.claim(protocol.Claim{Claim: state})
		} else {
			hs.uplink.state(state)
		}
	}
	for _, c := range w.Claims {
		hs.uplink.claim(protocol.Claim{Claim: c})
	}
}

// draw shows the entities a fraction of the way through the last tick.
func (hs *holdings) draw(fraction float64) {
	for _, h := range hs.list {
		if h.now.load(h.entity); h.now.life == h.before.life {
			h.entity.Kind.Schema.Blend(h.entity.Data, wire.Owner, h.now.row, h.before.row, 1-fraction)
		}
	}
}
