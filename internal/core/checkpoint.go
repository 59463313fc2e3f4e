package core

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sametick/sametick/internal/wire"
)

// ErrDamaged reports a checkpoint that no world of the game would have given.
var ErrDamaged = errors.New("the checkpoint is damaged or cut short")

// Checkpoint returns the world's whole state, unrounded. Each part starts at a whole byte,
// so that two checkpoints share the bytes of all that has not changed between them.
func (w *World) Checkpoint() []byte {
	var out wire.Writer
	out.Bits(w.Game.Hash(), 64)
	out.Bits(w.random, 64)
	w.Game.WriteSettings(&out, w.Settings)
	out.Count(w.Tick)
	out.Count(w.lastBlock)
	out.Count(int64(w.lastID))
	out.Count(int64(w.RoomOwner))
	for _, p := range w.Players {
		out.Bool(true)
		if subject := w.subjects[p]; subject != "" {
			out.Count(0) // No player has this number, so guests pay nothing for subjects.
			out.Blob([]byte(subject))
		}
		out.Count(int64(p))
	}
	out.Bool(false)
	if w.Shares() {
		w.saveAccord(&out)
	}
	for _, table := range w.Tables {
		for _, e := range table {
			if !e.Absent {
				out.Bool(true)
				w.save(&out, e)
			}
		}
		out.Bool(false)
	}
	for entry := range w.entries {
		out.Bool(true)
		if entry.Write(&out); entry.Row == nil {
			out.Align()
		}
	}
	out.Bool(false)
	return out.Bytes()
}

func (w *World) saveAccord(out *wire.Writer) {
	out.Count(w.launched)
	out.Bits(w.trail, 64)
	for _, p := range slices.Sorted(maps.Keys(w.hands)) {
		out.Bool(true)
		out.Count(int64(p))
		w.Game.Input.WriteWhole(out, wire.Owner, w.hands[p].row)
	}
	out.Bool(false)
}

func (w *World) loadAccord(r *wire.Reader) {
	w.launched, w.trail = int64(r.CountUpTo(BlockSize-1)), r.Bits(64)
	for r.Bool() {
		w.SetInput(Player(r.Count()), w.Game.Input.ReadRow(r, wire.Owner))
		r.Require(len(w.hands) <= MaxSeats)
	}
}

func (w *World) save(out *wire.Writer, e *Entity) {
	out.Align()
	out.Count(int64(e.ID))
	out.Count(int64(e.Owner))
	if out.Count(e.Life); e.Kind.Hittable != nil {
		out.Count(e.Born)
	}
	out.Align()
	e.Kind.Schema.Save(out, e.Data)
	if e.Kind.Policy == Ballistic && out.Bool(e.Launch != nil) {
		out.Count(e.Launch.Tick)
		if e.Launch.Write(out, e.Kind, e.Launch.Tick); e.Course != nil {
			e.Course.save(out)
		}
	}
	if w.PolicyOf(e.Kind) == Owned && out.Bool(e.Tenure != nil) {
		e.Tenure.save(out, e.Kind)
	}
}

func (w *World) load(r *wire.Reader, k *Kind) *Entity {
	r.Align()
	e := &Entity{ID: ID(r.Count()), Owner: Player(r.Count()), Life: r.Count(), Kind: k, Data: k.New()}
	if k.Hittable != nil {
		e.Born = r.Count()
	}
	r.Align()
	k.Schema.Load(r, e.Data)
	if k.Policy == Ballistic && r.Bool() {
		if w.Launch(e, ReadLaunch(r, k, r.Count())); e.Course != nil {
			e.Course.load(r)
		}
		r.Require(e.Launch.Tick >= 0 && e.Launch.Tick <= w.Tick)
	}
	switch policy := w.PolicyOf(k); {
	case policy == Owned && r.Bool():
		e.Tenure = loadTenure(r, k)
	case policy == InputDriven:
		e.Agreed = new(e.with(w.RowOf(k.Schema, e.Data)))
	}
	_, _, launched := e.ID.Launched()
	r.Require(e.ID <= w.lastID || launched && k.CheckLaunch != nil || e.ID.Shared() && k.Policy == Ballistic)
	return e
}

// Hash sums up the world's whole state.
func (w *World) Hash() uint64 { return hash(w.Checkpoint()) }

// Restore returns the world that a checkpoint was taken of. It checks all that the
// engine relies on. What the game's fields hold is taken as it is.
func Restore(g *Game, checkpoint []byte) (*World, error) {
	r := wire.NewReader(checkpoint)
	if r.Bits(64) != g.Hash() && !r.Failed() {
		return nil, fmt.Errorf("the checkpoint is not of this build of %s: restore it with the build that took it", g.Name)
	}
	random := r.Bits(64)
	w := NewWorld(g, g.ReadSettings(&r), random)
	w.Tick, w.lastBlock, w.lastID, w.RoomOwner = r.Count(), r.Count(), ID(r.Count()), Player(r.Count())
	r.Require(w.Tick < wire.MaxExact && w.lastBlock < Blocks && w.lastID < firstLaunched/2)
	for r.Bool() {
		p := Player(r.Count())
		if p == 0 {
			subject := string(r.Blob())
			p = Player(r.Count())
			r.Require(subject != "" && len(subject) <= MaxSubjectLength)
			w.setSubject(p, subject)
		}
		r.Require(p != 0 && len(w.Players) < MaxSeats && !slices.Contains(w.Players, p))
		w.Players = append(w.Players, p)
	}
	if w.Shares() {
		w.loadAccord(&r)
	}
	w.loadTables(&r)
	for r.Bool() {
		entry := ReadEntry(&r, g)
		if r.Require(!r.Failed() && w.Enter(entry)); entry.Row == nil {
			r.Align()
		}
	}
	if r.Close() != nil {
		return nil, ErrDamaged
	}
	return w, nil
}

func (w *World) loadTables(r *wire.Reader) {
	taken := map[ID]bool{}
	for _, k := range w.Game.Kinds {
		for previous := ID(0); r.Bool(); {
			e := w.load(r, k)
			r.Require(e.ID > previous && !taken[e.ID])
			previous, taken[e.ID] = e.ID, true
			w.Insert(e)
		}
	}
	if k := w.Game.PhaseKind; k != nil {
		r.Require(len(w.Tables[k.Index]) == 1)
	}
}
