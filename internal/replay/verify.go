package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/snapshot"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/wire"
)

var errCauses = fmt.Errorf("%w: it holds something that no player could have done", ErrDamaged)

// Verify runs the match again under a game's rules, from what its players did. It returns nil if every tick
// gives the states, events and journals that the file has, and a [*DifferenceError] for the first that does not.
// Any other error says why it could not be run. A file with a [Replay.Flaw] is verified as far as it goes.
func (r *Replay) Verify(ctx context.Context, game *sametick.Game) (err error) {
	v := &rerun{}
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("the game panicked after %s: %v", r.file.Clock(v.done), problem)
		}
	}()
	if err := v.begin(r, core.GameOf(game)); err != nil {
		return err
	}
	for v.done < r.file.Moments {
		b, err := r.file.Block(v.done, tape.Notes, tape.Events, tape.States, tape.Causes)
		if err != nil {
			return err
		}
		for ; v.done < b.First+b.Moments; v.done++ {
			if err := cmp.Or(ctx.Err(), v.moment(b)); err != nil {
				return err
			}
		}
	}
	return nil
}

// A rerun does to a world what a file says that a server did.
type rerun struct {
	*tables
	game     *core.Game
	world    *core.World
	history  *snapshot.History
	controls map[core.Player]*core.Control
	camera   *camera
	ours     tape.Block // what the camera makes of the moment
	judge    judge
	done     int64 // moments
}

func (v *rerun) begin(r *Replay, game *core.Game) error {
	h := &r.file.Header
	if h.Game != game.Name {
		return fmt.Errorf("the replay is of %s, not %s", h.Game, game.Name)
	}
	if err := game.Check(); err != nil {
		return err
	}
	settings, err := game.ParseSettings(r.settings())
	if err != nil {
		return errChanged(game, err)
	}
	w := core.NewWorld(game, settings, h.Seed)
	w.Tick, v.game, v.tables = h.FirstTick, game, tablesOf(w)
	if err := sameTables(h.Tables, v.all); err != nil {
		return errChanged(game, err)
	}
	v.camera, v.judge = newCamera(v.tables, w), newJudge(h, v.tables)
	v.take(w)
	w.Start()
	return nil
}

func errChanged(game *core.Game, how error) error {
	return fmt.Errorf("%s has changed too much for the replay to be run again, though it can still be watched: %w", game.Name, how)
}

func (v *rerun) take(w *core.World) {
	v.world, v.history, v.controls = w, snapshot.NewHistory(w.Game), map[core.Player]*core.Control{}
	w.Past = v.history
}

// moment runs the next tick, and takes its records off the front of a block.
func (v *rerun) moment(b *tape.Block) error {
	var theirs tape.Block
	for part, records := range b.Parts {
		n := 0
		for n < len(records) && records[n].Moment == v.done {
			n++
		}
		theirs.Parts[part], b.Parts[part] = records[:n], records[n:]
	}
	v.ours.Reset(v.done)
	if v.done > b.First { // Only a block's first moment has every state.
		v.ours.First, v.ours.Moments = v.done-1, 1
	}
	for causes := theirs.Parts[tape.Causes]; len(causes) > 0; {
		used, err := v.cause(causes)
		if err != nil {
			return err
		}
		causes = causes[used:]
	}
	w := v.world
	w.Step(func(p core.Player) *core.Control { return v.controls[p] })
	v.camera.shoot(&v.ours, w.Emitted)
	if w.Tick%w.Game.TicksPerSnapshot() == 0 {
		v.history.Capture(w)
	}
	w.Emitted, w.Updates = w.Emitted[:0], w.Updates[:0]
	for _, control := range v.controls {
		control.Claims = nil
	}
	return v.judge.compare(v.done, w.Tick, &theirs, &v.ours)
}

// cause does what the first of some records says, and returns how many of them that took.
func (v *rerun) cause(records []tape.Record) (used int, err error) {
	r, w := &records[0], v.world
	p := core.Player(r.Key)
	switch v.all[r.Table].Sort {
	case tape.Resume:
		if w, err = core.Restore(v.game, []byte(r.Text)); err != nil {
			return 0, errChanged(v.game, err)
		}
		v.take(w)
		v.camera.cutTo(&v.ours, w)
	case tape.Room:
		w.RoomOwner, w.HeldAt = core.Player(r.Row[0]), r.Row[1]
	case tape.Call:
		return 1, v.call(core.Call{Sort: core.CallSort(r.Table - v.calls), Player: p, Subject: r.Text})
	case tape.Request:
		t := w.Game.Requests[r.Table-v.requests]
		return 1, v.call(core.Call{Sort: core.Asks, Player: p, Request: t, Row: fitted(t.Schema, r.Row)})
	default:
		return v.control(p, records)
	}
	return 1, nil
}

func (v *rerun) call(c core.Call) error {
	players := v.world.Players
	switch joined := slices.Contains(players, c.Player); {
	case c.Sort == core.Joins && (joined || c.Player == 0 || len(players) == core.MaxSeats), c.Sort == core.Leaves && !joined,
		len(c.Subject) > core.MaxSubjectLength:
		return errCauses
	case c.Sort == core.Leaves:
		delete(v.controls, c.Player)
	}
	_ = v.world.Do(c) // A refusal is one more thing that the rules do.
	return nil
}

func (v *rerun) control(p core.Player, records []tape.Record) (used int, err error) {
	r, g, tick := &records[0], v.world.Game, v.world.Tick+1
	if v.controls[p] == nil {
		if !slices.Contains(v.world.Players, p) {
			return 0, errCauses
		}
		v.controls[p] = &core.Control{Input: g.Input.New()}
	}
	switch control := v.controls[p]; v.all[r.Table].Sort {
	case tape.Input:
		g.Input.Unpack(control.Input, fitted(g.Input, r.Row))
	case tape.Aim:
		control.View = viewFrom(r.Row, g, tick)
	case tape.Reply:
		control.Reply = r.Row[0]
	case tape.Claim:
		c, used, err := v.claim(records, tick)
		control.Claims = append(control.Claims, c)
		return used, err
	default:
		return 0, errCauses
	}
	return 1, nil
}

// claim reads what witness.writeClaim wrote.
func (v *rerun) claim(records []tape.Record, tick int64) (c core.Claim, used int, err error) {
	g, row := v.world.Game, records[0].Row
	if row[1] < 0 || row[1] >= int64(len(g.Kinds)) || row[3] < 0 {
		return c, 0, errCauses
	}
	c = core.Claim{
		Sort: core.ClaimSort(records[0].Table - v.claims), ID: core.ID(row[0]), Kind: g.Kinds[row[1]], Grant: row[2], Tick: tick - row[3],
		Index: int(row[4]), Life: row[5], To: core.Player(row[6]), Flight: core.ID(row[7]),
	}
	if row = row[len(claimColumns):]; hits(c.Sort) {
		c.Impact.Target, c.View = core.ID(row[0]), viewFrom(row[len(impactColumns):], g, tick)
		for i, n := range c.Impact.Numbers() {
			*n = float64(row[1+i]) / core.ImpactSteps
		}
	}
	table, schema := v.claimed(g, &c)
	switch {
	case schema != nil && c.Sort == core.Suffered:
		return c, 1, nil
	case schema == nil || len(records) < 2 || records[1].Table != table:
		return c, 0, errCauses
	}
	c.Row = fitted(schema, records[1].Row)
	return c, 2, nil
}

// fitted returns the game's part of a record, within the ranges that its code counts on.
func fitted(s *wire.Schema, from []int64) wire.Row {
	row := s.NewRow()
	for i := range row {
		row[i] = s.Fields[i].Fit(from[i])
	}
	return row
}
