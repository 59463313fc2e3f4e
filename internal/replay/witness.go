package replay

import (
	"maps"
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/wire"
)

// A witness writes down what reaches one server's world from outside.
type witness struct {
	recorder *Recorder
	*tables
	world  *core.World
	seated map[core.Player]*standing
	state  [2]int64 // the last row of the room
	row    []int64
}

// A standing is what was last written of a player.
type standing struct {
	seat  [2]int64 // bot and connected
	input []int64
	reply int64
}

// block returns where to write, or nil if the recording has stopped or follows a later server.
func (w *witness) block() *tape.Block {
	r := w.recorder
	if r.witness != w || r.block == nil {
		return nil
	}
	if now := [2]int64{int64(w.world.RoomOwner), w.world.HeldAt}; now != w.state {
		w.state = now
		r.block.Add(tape.Causes, w.room, 0, now[:]...)
	}
	return r.block
}

func (w *witness) Call(c core.Call) {
	b := w.block()
	switch {
	case b == nil:
	case c.Sort == core.Asks:
		b.Add(tape.Causes, w.requests+c.Request.Index, int64(c.Player), c.Row...)
	case c.Sort == core.Leaves:
		w.unseat(b, c.Player)
		fallthrough
	default:
		b.Add(tape.Causes, w.calls+int(c.Sort), int64(c.Player)).Text = c.Subject
	}
}

func (w *witness) Seat(p core.Player, name string, bot, connected bool) {
	now := [2]int64{number(bot), number(connected)}
	if b, s := w.block(), w.seated[p]; b != nil && (s == nil || s.seat != now) {
		w.standingOf(p).seat = now
		b.Add(tape.Notes, w.seat, int64(p), now[0], now[1], 0).Text = name
	}
}

func (w *witness) standingOf(p core.Player) *standing {
	if w.seated[p] == nil {
		w.seated[p] = &standing{reply: -1}
	}
	return w.seated[p]
}

func (w *witness) unseat(b *tape.Block, p core.Player) {
	delete(w.seated, p)
	b.Add(tape.Notes, w.seat, int64(p), 0, 0, 1)
}

// giveWay ends every seat, for the next server to say who has one.
func (w *witness) giveWay(b *tape.Block) {
	for _, p := range slices.Sorted(maps.Keys(w.seated)) {
		w.unseat(b, p)
	}
}

func (w *witness) Tick(controlOf func(core.Player) *core.Control, emitted []core.Event) {
	b := w.block()
	if b == nil {
		return
	}
	for _, p := range w.world.Players {
		if control := controlOf(p); control != nil {
			w.writeControl(b, p, control)
		}
	}
	w.recorder.camera.shoot(b, emitted)
	w.recorder.endMoment()
}

func (w *witness) writeControl(b *tape.Block, p core.Player, control *core.Control) {
	s, key := w.standingOf(p), int64(p)
	if w.row = packInto(w.row, w.world.Game.Input, control.Input); b.Moments == 0 || !slices.Equal(w.row, s.input) {
		s.input = append(s.input[:0], w.row...)
		b.Add(tape.Causes, w.input, key, w.row...)
	}
	if control.Reply != s.reply {
		s.reply = control.Reply
		b.Add(tape.Causes, w.reply, key, s.reply)
	}
	// A view changes in every tick, and counts only in one that rewinds.
	if control.Rewound {
		control.Rewound = false
		w.row = appendView(w.row[:0], w.world.Game, w.world.Tick, control.View)
		b.Add(tape.Causes, w.aim, key, w.row...)
	}
	for i := range control.Claims {
		w.writeClaim(b, key, &control.Claims[i])
	}
}

// writeClaim writes a claim, and then its row as a record of the table that has such rows.
func (w *witness) writeClaim(b *tape.Block, player int64, c *core.Claim) {
	tick := w.world.Tick
	w.row = append(w.row[:0], int64(c.ID), int64(c.Kind.Index), c.Grant, tick-c.Tick, int64(c.Index), c.Life, int64(c.To), int64(c.Flight))
	if hits(c.Sort) {
		w.row = append(w.row, int64(c.Impact.Target))
		for _, v := range c.Impact.Numbers() {
			w.row = append(w.row, int64(*v*core.ImpactSteps))
		}
		w.row = appendView(w.row, w.world.Game, tick, c.View)
	}
	b.Add(tape.Causes, w.claims+int(c.Sort), player, w.row...)
	if table, _ := w.claimed(w.world.Game, c); c.Sort != core.Suffered {
		w.row = append(w.row[:0], c.Row...)
		for len(w.row) < len(w.all[table].Columns) {
			w.row = append(w.row, 0)
		}
		b.Add(tape.Causes, table, player, w.row...)
	}
}

// claimed returns the table and the schema of a claim's row. The schema is nil if no player could have made the claim.
func (t *tables) claimed(g *core.Game, c *core.Claim) (int, *wire.Schema) {
	switch i := uint(c.Index); {
	case c.Sort == core.Stated:
		return t.kinds + c.Kind.Index, c.Kind.Schema
	case c.Sort == core.Emitted && i < uint(len(g.Events)):
		return t.events + c.Index, g.Events[i].Schema
	case c.Sort == core.Launched && i < uint(len(g.Kinds)) && g.Kinds[i].CheckLaunch != nil:
		return t.kinds + c.Index, g.Kinds[i].Schema
	case hits(c.Sort) && i < uint(len(g.Weapons)) && (g.Weapons[i].Kind == nil) == (c.Sort == core.Fired):
		return t.weapons + c.Index, g.Weapons[i].Schema
	}
	return 0, nil
}

// appendView appends a view as small numbers: how far it is behind a tick, and its snapshots from there.
func appendView(row []int64, g *core.Game, tick int64, v core.View) []int64 {
	return append(row, viewAt(g, tick)-v.At, v.From-v.At/core.ViewSteps, v.To-v.From)
}

func viewFrom(row []int64, g *core.Game, tick int64) core.View {
	at := viewAt(g, tick) - row[0]
	from := at/core.ViewSteps + row[1]
	return core.View{From: from, To: from + row[2], At: at}
}

func viewAt(g *core.Game, tick int64) int64 { return tick * core.ViewSteps / g.TicksPerSnapshot() }

func number(set bool) int64 {
	if set {
		return 1
	}
	return 0
}
