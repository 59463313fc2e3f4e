package playback

import (
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/wire"
)

// A fitting carries the records of one of a file's tables into today's struct of the same name.
type fitting struct {
	*tape.Table
	schema  *wire.Schema // nil if the game has no such struct now
	index   int          // of the kind, the event or the journal
	columns []int        // by field; -1 for one that the file lacks
	// The places of the engine's columns, or -1.
	owner, life, launched, stop int
}

func fit(t *tape.Table, g *core.Game) *fitting {
	f := &fitting{Table: t, owner: t.Index("@owner"), life: t.Index("@life"), launched: t.Index("@launched"), stop: t.Index("@stop")}
	for _, k := range g.Kinds {
		if k == g.PhaseKind && t.Sort == tape.Phase || k != g.PhaseKind && t.Sort == tape.Kind && k.Name == t.Name {
			f.schema, f.index = k.Schema, k.Index
		}
	}
	for _, e := range g.Events {
		if t.Sort == tape.Event && e.Name == t.Name {
			f.schema, f.index = e.Schema, e.Index
		}
	}
	for _, j := range g.Journals {
		if (t.Sort == tape.Journal || t.Sort == tape.Edition) && j.Name == t.Name {
			f.schema, f.index = j.Schema, j.Index
		}
	}
	for i := 0; f.schema != nil && i < len(f.schema.Fields); i++ {
		field := &f.schema.Fields[i]
		f.columns = append(f.columns, slices.IndexFunc(t.Columns, func(c tape.Column) bool { return c.Name == field.Name && suits(c.Role, field.Role) }))
	}
	return f
}

// suits reports whether a column can fill a field. Any plain number can stand for another.
func suits(column string, field wire.Role) bool {
	switch column {
	case tape.Bool, tape.Int, tape.Float, tape.Angle:
		return field == wire.Bool || field == wire.Int || field == wire.Float || field == wire.Angle
	case tape.Timer:
		return field == wire.Timer
	case tape.Ref:
		return field == wire.Ref
	}
	return column == tape.Player && field == wire.Player
}

func numberAt(row []int64, column int) int64 {
	if column < 0 {
		return 0
	}
	return row[column]
}

func (f *fitting) units(row []int64, column int) float64 {
	if column < 0 {
		return 0
	}
	return float64(float64(row[column]) * f.Columns[column].Step)
}

// rowOf returns a record in today's steps, in place of what a row held. A value that no longer fits takes the nearest that does.
func (f *fitting) rowOf(row wire.Row, recorded []int64) wire.Row {
	row = row[:0]
	for i, column := range f.columns {
		steps, _ := f.schema.Fields[i].Steps(f.units(recorded, column))
		row = append(row, steps)
	}
	return row
}

// blend sets the smooth fields of a struct a fraction of the way from one record to another.
func (f *fitting) blend(data unsafe.Pointer, from, to []int64, fraction float64) {
	for i, column := range f.columns {
		if field := &f.schema.Fields[i]; field.Smooth() && column >= 0 {
			c := &f.Columns[column]
			field.Set(data, (float64(from[column])+float64(float64(c.Diff(to[column], from[column]))*fraction))*c.Step)
		}
	}
}

// fly sets the smooth fields of a struct to where a launch has come by a tick. The rates are the file's.
func (f *fitting) fly(data unsafe.Pointer, launch []int64, tick float64, tickRate int64) {
	flown := max(tick-float64(launch[f.launched]), 0)
	if stop := numberAt(launch, f.stop); stop > 0 {
		flown = min(flown, float64(stop-1)/tape.StopSteps)
	}
	for i, column := range f.columns {
		if field := &f.schema.Fields[i]; field.Smooth() && column >= 0 {
			course := wire.Course{Value: f.units(launch, column)}
			if rate := int(f.Columns[column].Rate) - 1; rate >= 0 {
				course.Rate, course.Acceleration = f.units(launch, rate), f.units(launch, int(f.Columns[rate].Rate)-1)
			}
			value, _ := course.After(flown / float64(tickRate))
			field.Set(data, value)
		}
	}
}

// settingsOf returns a room's settings as today's game counts them. One that it would now refuse takes its default.
func settingsOf(h *tape.Header, g *core.Game) []int {
	values := make([]int, len(g.Settings), len(g.Settings)+2)
	for i, s := range g.Settings {
		values[i] = s.Default
		for _, recorded := range h.Settings {
			if recorded.Name != s.Name {
				continue
			}
			if parsed, err := g.ParseSettings(map[string]string{s.Name: recorded.Value}); err == nil {
				values[i] = parsed[i]
			}
		}
	}
	// Timers are in ticks, so the rates are the file's whatever the game now allows.
	return append(values, int(h.TickRate), int(h.SendRate))
}
