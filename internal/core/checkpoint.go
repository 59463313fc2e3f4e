package core

import (
	"errors"
	"fmt"

	"github.com/sametick/sametick/internal/wire"
)

var errDamaged = errors.New("the checkpoint is damaged or cut short")

// Checkpoint returns the world's whole state, unrounded.
func (w *World) Checkpoint() []byte {
	var out wire.Writer
	out.Bits(w.Game.Hash(), 64)
	out.Bits(w.random, 64)
	w.Game.WriteSettings(&out, w.Settings)
	out.Count(w.Tick)
	out.Count(w.lastBlock)
	out.Count(int64(w.lastID))
	out.Count(int64(w.RoomOwner))
	if w.Shares() {
		out.Count(w.launched)
	}
	for _, p := range w.Players {
		out.Bool(true)
		out.Count(int64(p))
	}
	out.Bool(false)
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
		entry.Write(&out)
	}
	out.Bool(false)
	return out.Bytes()
}

func (w *World) save(out *wire.Writer, e *Entity) {
	out.Count(int64(e.ID))
	out.Count(int64(e.Owner))
	out.Count(e.Life)
	e.Kind.Schema.Save(out, e.Data)
	if e.Kind.Policy == Ballistic && out.Bool(e.Launch != nil) {
		if e.Launch.Write(out, e.Kind, w.Tick); e.Course != nil {
			e.Course.save(out)
		}
	}
	if w.PolicyOf(e.Kind) == Owned && out.Bool(e.Tenure != nil) {
		e.Tenure.save(out, e.Kind)
	}
}

func (w *World) load(r *wire.Reader, k *Kind) *Entity {
	e := &Entity{ID: ID(r.Count()), Owner: Player(r.Count()), Life: r.Count(), Kind: k, Data: k.New()}
	k.Schema.Load(r, e.Data)
	if k.Policy == Ballistic && r.Bool() {
		if w.Launch(e, ReadLaunch(r, k, w.Tick)); e.Course != nil {
			e.Course.load(r)
		}
	}
	if w.PolicyOf(k) == Owned && r.Bool() {
		e.Tenure = loadTenure(r, k)
	}
	_, _, launched := e.ID.Launched()
	r.Require(e.ID <= w.lastID || launched && k.VetLaunch != nil || e.ID.Shared() && k.Policy == Ballistic)
	return e
}

// Hash sums up the world's whole state.
func (w *World) Hash() uint64 { return hash(w.Checkpoint()) }

// Restore returns the world that a checkpoint was taken of.
func Restore(g *Game, checkpoint []byte) (*World, error) {
	r := wire.NewReader(checkpoint)
	if r.Bits(64) != g.Hash() && !r.Failed() {
		return nil, fmt.Errorf("the checkpoint is not of this build of %s: restore it with the build that took it", g.Name)
	}
	random := r.Bits(64)
	w := NewWorld(g, g.ReadSettings(&r), random)
	w.Tick, w.lastBlock, w.lastID, w.RoomOwner = r.Count(), r.Count(), ID(r.Count()), Player(r.Count())
	if w.Shares() {
		w.launched = int64(r.CountUpTo(BlockSize - 1))
	}
	for r.Bool() {
		w.Players = append(w.Players, Player(r.Count()))
	}
	for _, k := range g.Kinds {
		for previous := ID(0); r.Bool(); {
			e := w.load(&r, k)
			r.Require(e.ID > previous)
			previous = e.ID
			w.Insert(e)
		}
	}
	for r.Bool() {
		entry := ReadEntry(&r, g)
		r.Require(!r.Failed() && w.Enter(entry))
	}
	if r.Close() != nil {
		return nil, errDamaged
	}
	return w, nil
}
