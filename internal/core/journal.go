package core

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/wire"
)

// MaxJournal bounds a journal, in the numbers that its records hold, so that all of it can wait for a player who has just come.
const MaxJournal = 200_000

// A JournalType is one list of records that every machine folds into the same state.
type JournalType struct {
	Index  int
	Name   string
	Schema *wire.Schema
	Begin  func(edition int) unsafe.Pointer
	Apply  func(state, record unsafe.Pointer)
}

// A Shown is a list that views are given of a journal's state.
type Shown struct {
	Name    string
	Schema  *wire.Schema
	Journal *JournalType
	List    func(state unsafe.Pointer) []unsafe.Pointer
}

// An Entry is news of a journal: a record, or if that is nil, a restart.
type Entry struct {
	Type    *JournalType
	Edition int
	Row     wire.Row
}

// A Journal holds the records of one type since their last restart.
type Journal struct {
	Edition int
	// Changes counts the entries that it has ever taken.
	Changes int64

	rows    []wire.Row
	state   unsafe.Pointer // nil until it is asked for
	applied int
}

// Equal reports whether two journals hold the same records.
func (j *Journal) Equal(other *Journal) bool {
	return j.Edition == other.Edition && slices.EqualFunc(j.rows, other.rows, slices.Equal)
}

// Journal returns the room's journal of a type.
func (w *World) Journal(t *JournalType) *Journal {
	w.Unshared("the journals")
	w.Reads |= ReadJournals
	return &w.Journals[t.Index]
}

// Enter takes an entry, and reports whether there was room for it.
func (w *World) Enter(e Entry) bool {
	j := w.Journal(e.Type)
	switch {
	case e.Row == nil:
		*j = Journal{Edition: e.Edition, Changes: j.Changes}
	case (len(j.rows)+1)*max(len(e.Row), 1) > MaxJournal:
		return false
	default:
		j.rows = append(j.rows, e.Row)
	}
	j.Changes++
	return true
}

// Write is Enter for the game's steps. It passes the entry on to players.
func (w *World) Write(e Entry) {
	switch {
	case w.lending():
		panic(fmt.Sprintf("sametick: the server never runs this step of an Owned entity, so it cannot write to journal %q: "+
			"do that where a projectile lands, or in OnTick", e.Type.Name))
	case w.Mode != Deciding:
	case w.Enter(e):
		w.Emitted = append(w.Emitted, Event{Entry: &e})
	default:
		w.Fault(e.Type, fmt.Errorf("journal %q is full at %d numbers, and takes no more: restart it sooner", e.Type.Name, MaxJournal))
	}
}

// State returns what a journal's records add up to.
func (w *World) State(t *JournalType) unsafe.Pointer {
	j := w.Journal(t)
	if j.state == nil {
		j.state = t.Begin(j.Edition)
	}
	for ; j.applied < len(j.rows); j.applied++ {
		t.Apply(j.state, t.Schema.NewFrom(j.rows[j.applied]))
	}
	return j.state
}

// entries ranges over what would bring empty journals up to date.
func (w *World) entries(yield func(Entry) bool) {
	for _, t := range w.Game.Journals {
		j := &w.Journals[t.Index]
		if !yield(Entry{Type: t, Edition: j.Edition}) {
			return
		}
		for _, row := range j.rows {
			if !yield(Entry{Type: t, Row: row}) {
				return
			}
		}
	}
}

// Write writes the entry.
func (e Entry) Write(w *wire.Writer) {
	w.Count(int64(e.Type.Index))
	if w.Bool(e.Row != nil) {
		e.Type.Schema.WriteWhole(w, wire.Everyone, e.Row)
	} else {
		w.Count(int64(e.Edition))
	}
}

// MaxEdition bounds the edition of a journal to what an int holds on any machine.
const MaxEdition = 1<<31 - 1

// ReadEntry reads what Entry.Write wrote.
func ReadEntry(r *wire.Reader, g *Game) (e Entry) {
	index := r.CountUpTo(len(g.Journals) - 1)
	if r.Failed() {
		return e
	}
	if e.Type = g.Journals[index]; r.Bool() {
		e.Row = e.Type.Schema.ReadRow(r, wire.Everyone)
	} else {
		e.Edition = r.CountUpTo(MaxEdition)
	}
	return e
}
