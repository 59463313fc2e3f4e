// Package tape is the format of a replay file, as docs/replay-format.md gives it. It knows no game and
// uses nothing else of the engine, so that no change to those can keep an old file from opening.
package tape

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode"
)

const (
	// maxColumns bounds the tables of a file and all their columns, taken together.
	maxColumns = 1 << 14
	// maxRate is above any tick rate that a room can have.
	maxRate = 1000
	// maxTick is the most that a float64 counts exactly.
	maxTick = 1 << 53
)

// A Header says what a file is of, and what its numbers mean.
type Header struct {
	Game, Room         string
	Began              int64 // in Unix seconds, or 0
	Seed               uint64
	FirstTick          int64
	TickRate, SendRate int64
	Settings           []Setting
	Phases             []string
	Tables             []Table
}

// A Setting is one of a room's, as people write it.
type Setting struct{ Name, Value string }

// A Table describes one type of record.
type Table struct {
	Sort, Name string
	Policy     string // of a kind
	HasText    bool
	Columns    []Column
}

// The sorts of table.
const (
	Seat    = "seat"
	Edition = "edition"
	Journal = "journal"
	Event   = "event"
	Clock   = "clock"
	Kind    = "kind"
	Gone    = "gone"
	Phase   = "phase"

	Resume  = "resume"
	Room    = "room"
	Call    = "call"
	Request = "request"
	Input   = "input"
	Aim     = "aim"
	Reply   = "reply"
	Claim   = "claim"
	Weapon  = "weapon"
)

// A Column is one number of a record: a field of the game's, or if its name starts with @, the engine's.
type Column struct {
	Name, Role string
	Step       float64 // what 1 stands for, in the game's units
	Bits       int64   // of an angle
	Rate       int64   // one more than the index of the column that this one changes by in a second, or 0
}

// The roles of columns.
const (
	Bool   = "bool"
	Int    = "int"
	Float  = "float"
	Angle  = "angle"
	Timer  = "timer"
	Ref    = "id"
	Player = "player"
)

// StopSteps is how many steps a tick has in the column @stop.
const StopSteps = 256

// Index returns the place of a column, or -1.
func (t *Table) Index(name string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name })
}

// Get returns a row's number in the column of a name, or 0 if there is none.
func (t *Table) Get(row []int64, name string) int64 {
	if i := t.Index(name); i >= 0 {
		return row[i]
	}
	return 0
}

// Diff returns to less from, the short way round for an angle.
func (c *Column) Diff(to, from int64) int64 {
	if c.Bits == 0 {
		return to - from
	}
	return (to - from) << (64 - c.Bits) >> (64 - c.Bits)
}

func (h *Header) code(p *plain) {
	p.text(&h.Game)
	p.text(&h.Room)
	p.number(&h.Began, 0, 1<<37)
	p.word(&h.Seed)
	p.number(&h.FirstTick, 0, maxTick)
	p.number(&h.TickRate, 1, maxRate)
	p.number(&h.SendRate, 1, h.TickRate)
	list(p, &h.Settings, func(s *Setting) {
		p.text(&s.Name)
		p.text(&s.Value)
	})
	list(p, &h.Phases, p.text)
	list(p, &h.Tables, func(t *Table) {
		p.text(&t.Sort)
		p.text(&t.Name)
		p.text(&t.Policy)
		p.flag(&t.HasText)
		list(p, &t.Columns, func(c *Column) {
			p.text(&c.Name)
			p.text(&c.Role)
			step := math.Float64bits(c.Step)
			p.word(&step)
			c.Step = math.Float64frombits(step)
			p.failed = p.failed || !(c.Step > 0 && c.Step < 1e100)
			p.number(&c.Bits, 0, 63)
			p.number(&c.Rate, 0, int64(len(t.Columns)))
		})
	})
}

// plain is like coder for what is not compressed.
type plain struct {
	data            []byte
	reading, failed bool
	items           int64 // of all lists so far
}

func (p *plain) word(v *uint64) {
	if !p.reading {
		p.data = binary.AppendUvarint(p.data, *v)
	} else if read, n := binary.Uvarint(p.data); n > 0 {
		*v, p.data = read, p.data[n:]
	} else {
		p.failed = true
	}
}

// number leaves v at its least if it is out of range.
func (p *plain) number(v *int64, least, most int64) {
	word := uint64(*v)
	p.word(&word)
	if *v = int64(word); *v < least || *v > most {
		*v, p.failed = least, true
	}
}

func (p *plain) flag(set *bool) {
	var v int64
	if *set {
		v = 1
	}
	p.number(&v, 0, 1)
	*set = v == 1
}

func (p *plain) bytes(b *[]byte) {
	n := int64(len(*b))
	if p.number(&n, 0, maxChunk); !p.reading {
		p.data = append(p.data, *b...)
	} else if n <= int64(len(p.data)) {
		*b, p.data = p.data[:n], p.data[n:]
	} else {
		p.failed = true
	}
}

func (p *plain) text(s *string) {
	b := []byte(*s)
	if p.bytes(&b); p.reading {
		*s = Clean(string(b))
	}
}

func list[T any](p *plain, items *[]T, each func(*T)) {
	n := int64(len(*items))
	p.number(&n, 0, maxColumns-p.items)
	if p.items += n; p.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		each(&(*items)[i])
	}
}

// Clean replaces what could steer a terminal or reorder a line. A file's texts are anyone's.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r >= '\u2028' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
