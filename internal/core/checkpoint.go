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
	out.Count(w.Tick)
	out.Count(int64(w.lastID))
	out.Count(int64(w.RoomOwner))
	w.Game.WriteSettings(&out, w.Settings)
	for _, p := range w.Players {
		out.Bool(true)
		out.Count(int64(p))
	}
	out.Bool(false)
	for _, table := range w.Tables {
		for _, e := range table {
			if e.Absent {
				continue
			}
			out.Bool(true)
			out.Count(int64(e.ID))
			out.Count(int64(e.Owner))
			out.Count(e.Life)
			e.Kind.Schema.Save(&out, e.Data)
			if e.Kind.Policy == Ballistic && out.Bool(e.Launch != nil) {
				e.Launch.Write(&out, e.Kind, w.Tick)
			}
		}
		out.Bool(false)
	}
	return out.Bytes()
}

// Hash sums up the world's whole state.
func (w *World) Hash() uint64 { return hash(w.Checkpoint()) }

// Restore returns the world that a checkpoint was taken of.
func Restore(g *Game, checkpoint []byte) (*World, error) {
	r := wire.NewReader(checkpoint)
	if r.Bits(64) != g.Hash() && !r.Failed() {
		return nil, fmt.Errorf("the checkpoint is not of this build of %s: restore it with the build that took it", g.Name)
	}
	w := NewWorld(g, nil, r.Bits(64))
	w.Tick, w.lastID, w.RoomOwner = r.Count(), ID(r.Count()), Player(r.Count())
	w.Settings = g.ReadSettings(&r)
	for r.Bool() {
		w.Players = append(w.Players, Player(r.Count()))
	}
	for _, k := range g.Kinds {
		for previous := ID(0); r.Bool(); {
			e := &Entity{ID: ID(r.Count()), Owner: Player(r.Count()), Life: r.Count(), Kind: k, Data: k.New()}
			k.Schema.Load(&r, e.Data)
			if k.Policy == Ballistic && r.Bool() {
				e.Launch = ReadLaunch(&r, k, w.Tick)
			}
			r.Require(e.ID > previous && e.ID <= w.lastID)
			previous = e.ID
			w.Insert(e)
		}
	}
	if r.Close() != nil {
		return nil, errDamaged
	}
	return w, nil
}
