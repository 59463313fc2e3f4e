package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/tape"
)

// A DifferenceError is the first thing that a match did otherwise when it was run again.
type DifferenceError struct {
	Tick int64
	// After is how far into the replay that tick is.
	After time.Duration
	// What is a kind's name, such as "fighter", or else words such as "event shot", "journal crater" or "the phase".
	What string
	// Entity is 0 unless What is a kind.
	Entity sametick.ID
	// Field is as Go spells it, such as "Pos.X". It is empty if one side has the whole thing and the other lacks it.
	Field string
	// Recorded and Got are the two values, or with no field, "there" and "missing".
	Recorded, Got string
}

func (d *DifferenceError) Error() string {
	what := d.What
	if d.Entity != 0 {
		what += fmt.Sprintf(" %d", d.Entity)
	}
	if d.Field != "" {
		what += ", field " + d.Field + ","
	}
	return fmt.Sprintf("tick %d (%v in) differs: %s is %s in the replay, and %s when run again", d.Tick, d.After, what, d.Recorded, d.Got)
}

// A judge compares what a file has of each moment with what came of running it.
type judge struct {
	header *tape.Header
	*tables
	theirs, ours map[int64]tape.Record // the states, by id
	changed      []int64
}

func newJudge(h *tape.Header, t *tables) judge {
	return judge{header: h, tables: t, theirs: map[int64]tape.Record{}, ours: map[int64]tape.Record{}}
}

func (j *judge) compare(moment, tick int64, theirs, ours *tape.Block) error {
	j.changed = j.changed[:0]
	j.follow(j.theirs, theirs.Parts[tape.States])
	j.follow(j.ours, ours.Parts[tape.States])
	slices.Sort(j.changed)
	var d *DifferenceError
	for _, id := range slices.Compact(j.changed) {
		if d = j.differ(j.theirs[id], j.ours[id]); d != nil {
			break
		}
	}
	journals := slices.DeleteFunc(theirs.Parts[tape.Notes], func(r tape.Record) bool { return r.Table == j.seat })
	d = cmp.Or(d, j.differAmong(theirs.Parts[tape.Events], ours.Parts[tape.Events]), j.differAmong(journals, ours.Parts[tape.Notes]))
	if d == nil {
		return nil
	}
	d.Tick, d.After = tick, (time.Duration(moment) * time.Second / time.Duration(j.header.TickRate)).Round(time.Millisecond)
	return d
}

func (j *judge) follow(states map[int64]tape.Record, records []tape.Record) {
	for _, r := range records {
		if j.changed = append(j.changed, r.Key); r.Table == j.gone {
			delete(states, r.Key)
		} else {
			r.Row = append(states[r.Key].Row[:0], r.Row...)
			states[r.Key] = r
		}
	}
}

func (j *judge) differAmong(theirs, ours []tape.Record) *DifferenceError {
	for i := range max(len(theirs), len(ours)) {
		var pair [2]tape.Record
		for side, records := range [...][]tape.Record{theirs, ours} {
			if i < len(records) {
				pair[side] = records[i]
			}
		}
		// Where the types differ, the longer list is the likelier to have one too many.
		if pair[0].Table != pair[1].Table && len(ours) > len(theirs) {
			pair[0] = tape.Record{}
		}
		if d := j.differ(pair[0], pair[1]); d != nil {
			return d
		}
	}
	return nil
}

// differ compares two records, either of which may be the zero one.
func (j *judge) differ(theirs, ours tape.Record) *DifferenceError {
	switch {
	case theirs.Table == ours.Table && len(theirs.Row) == len(ours.Row):
	case theirs.Table == 0 && theirs.Row == nil:
		return j.about(ours, DifferenceError{Recorded: "missing", Got: "there"})
	default:
		return j.about(theirs, DifferenceError{Recorded: "there", Got: "missing"})
	}
	for i, was := range theirs.Row {
		if c := &j.all[ours.Table].Columns[i]; was != ours.Row[i] {
			return j.about(ours, DifferenceError{Field: strings.TrimPrefix(c.Name, "@"), Recorded: format(c, was), Got: format(c, ours.Row[i])})
		}
	}
	return nil
}

func (j *judge) about(r tape.Record, d DifferenceError) *DifferenceError {
	if t := &j.all[r.Table]; t.Sort == tape.Kind {
		d.What, d.Entity = t.Name, sametick.ID(r.Key)
	} else {
		d.What = nameOf(t)
	}
	return &d
}

func nameOf(t *tape.Table) string {
	if t.Name == "" {
		return "the " + t.Sort
	}
	return t.Sort + " " + t.Name
}

func format(c *tape.Column, steps int64) string {
	switch c.Role {
	case tape.Bool:
		return strconv.FormatBool(steps != 0)
	case tape.Float, tape.Angle:
		return strconv.FormatFloat(float64(steps)*c.Step, 'g', 12, 64)
	}
	return strconv.FormatInt(steps, 10)
}

// sameTables returns the first way in which a game's tables are not a file's.
func sameTables(theirs, ours []tape.Table) error {
	was, now, ok := firstUnlike(theirs, ours, nameOf)
	if !ok {
		return errUnlike("", was, now)
	}
	for i := range ours {
		a, b := &theirs[i], &ours[i]
		if was, now, ok := firstUnlike(a.Columns, b.Columns, func(c *tape.Column) string { return "field " + c.Name }); !ok {
			return errUnlike("in "+nameOf(b)+", ", was, now)
		}
		for n, c := range b.Columns {
			if c != a.Columns[n] {
				return fmt.Errorf("in %s, field %s has another type, step or rate", nameOf(b), c.Name)
			}
		}
		// A file whose joins have no text is of guests alone.
		if a.Policy != b.Policy || a.HasText != b.HasText && b.Sort != tape.Call {
			return fmt.Errorf("%s was %s, and is now %s", nameOf(b), a.Policy, b.Policy)
		}
	}
	return nil
}

// firstUnlike compares two lists by name. Of the first pair that differ, it returns the name that was
// dropped, or the one that was added, or both if they have only moved.
func firstUnlike[T any](theirs, ours []T, name func(*T) string) (was, now string, alike bool) {
	var names [2][]string
	for side, list := range [...][]T{theirs, ours} {
		for i := range list {
			names[side] = append(names[side], name(&list[i]))
		}
		names[side] = append(names[side], "")
	}
	for i := range min(len(names[0]), len(names[1])) {
		switch was, now = names[0][i], names[1][i]; {
		case was == now:
		case now == "" || !slices.Contains(names[1], was):
			return was, "", false
		case was == "" || !slices.Contains(names[0], now):
			return "", now, false
		default:
			return was, now, false
		}
	}
	return "", "", true
}

func errUnlike(where, was, now string) error {
	switch {
	case now == "":
		return fmt.Errorf("%s%s is gone", where, was)
	case was == "":
		return fmt.Errorf("%s%s is new", where, now)
	}
	return fmt.Errorf("%s%s stands where %s did", where, now, was)
}
