package snapshot

import (
	"bytes"
	"slices"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// A stored row starts with these, and goes on with the entity's fields.
const (
	lifeColumn = iota
	ownerColumn
	columns
)

// A store holds the recent states of one kind's entities. Those of a snapshot lie
// together, so that a walk through a crowd reads memory in order.
type store struct {
	kind  *core.Kind
	live  []*source // in order of id
	all   set       // and those that have lately gone
	width int       // of a row
	size  int       // of the game's struct
	free  []int
	rows  []wire.Row // a ring by snapshot, each with a row for every cell

	// By cell, as last captured:
	structs []byte // to tell quickly that an entity rests
	points  []geom.Vec3
	weights []float32
}

func newStore(k *core.Kind, ring int64) *store {
	return &store{kind: k, width: columns + len(k.Schema.Fields), size: int(k.Schema.Type.Size()), rows: make([]wire.Row, ring)}
}

// at returns the rows of a snapshot.
func (st *store) at(number int64) wire.Row { return st.rows[number%int64(len(st.rows))] }

func (st *store) row(rows wire.Row, cell int) wire.Row { return rows[cell*st.width:][:st.width] }

// reserve makes sure that there are some cells to take.
func (st *store) reserve(count int) {
	if count -= len(st.free); count <= 0 {
		return
	}
	had := len(st.weights)
	for i, rows := range st.rows {
		st.rows[i] = append(rows, make(wire.Row, count*st.width)...)
	}
	st.structs, st.weights = append(st.structs, make([]byte, count*st.size)...), append(st.weights, make([]float32, count)...)
	st.points = append(st.points, make([]geom.Vec3, count)...)
	for cell := had + count - 1; cell >= had; cell-- {
		st.free = append(st.free, cell)
	}
}

func (st *store) take() (cell int) {
	last := len(st.free) - 1
	cell, st.free = st.free[last], st.free[:last]
	return cell
}

// record stores a source's entity among the rows of a snapshot. It reports, for each
// audience, whether that differs from the rows before, which are nil if it is new.
func (st *store) record(w *core.World, s *source, now, before wire.Row) (public, private bool) {
	e, k := s.entity, st.kind
	row, data, kept := st.row(now, s.cell), k.Schema.Bytes(e.Data), st.structs[s.cell*st.size:][:st.size]
	row[lifeColumn], row[ownerColumn] = e.Life, int64(e.Owner)
	if before != nil {
		before = st.row(before, s.cell)
	}
	renewed := before == nil || !continues(before, row)
	if !renewed && bytes.Equal(data, kept) {
		copy(row, before)
		return false, false
	}
	copy(kept, data)
	w.Pack(k.Schema, row[columns:], e.Data)
	if st.weights[s.cell] = 1; k.Priority != nil {
		st.weights[s.cell] = weightOf(k.Priority(e.Data))
	}
	if k.Locate != nil {
		st.points[s.cell] = k.Locate(e.Data)
	}
	public = renewed || !k.Schema.Same(wire.Everyone, row[columns:], before[columns:])
	return public, public || !slices.Equal(row, before)
}

// continues reports whether one stored row can be told from another: it is of the same life, in the same hands.
func continues(a, b wire.Row) bool {
	return a[lifeColumn] == b[lifeColumn] && a[ownerColumn] == b[ownerColumn]
}

// A shelf is a store's rows in a snapshot and in its baselines.
type shelf struct {
	store *store
	now   wire.Row
	from  [3]wire.Row
}

func (st *store) shelf(number int64, from baselines) shelf {
	sh := shelf{store: st, now: st.at(number)}
	for i, baseline := range from {
		if baseline != 0 {
			number = baseline
		}
		sh.from[i] = st.at(number)
	}
	return sh
}

// fields returns a cell's fields now, and sets basis to those before. It returns
// false if the entity has had another life or owner in any.
func (sh *shelf) fields(cell int, basis *wire.Basis) (wire.Row, bool) {
	start, end := cell*sh.store.width, (cell+1)*sh.store.width
	now := sh.now[start:end]
	for i, rows := range &sh.from {
		before := rows[start:end]
		if !continues(before, now) {
			return nil, false
		}
		basis[i] = before[columns:]
	}
	return now[columns:], true
}
