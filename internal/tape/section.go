package tape

import (
	"errors"
	"fmt"
	"math/bits"
)

// maxSection bounds the memory that one section of a block takes to read, in bytes.
const maxSection = 64 << 20

// What a section is charged against maxSection, besides 8 bytes for each number. They are a part of the
// format, since a file that was written within the limit must stay so.
const recordCost, trackCost, modelCost = 64, 192, 400

// tempers is how many models a column has. The size of the last surprise picks one.
const tempers = 5

var (
	errSenseless = errors.New("its records make no sense")
	errHuge      = fmt.Errorf("it unpacks to more than the limit of %d MiB", maxSection>>20)
)

// A Record is one row of a table.
type Record struct {
	Moment int64 // counts a file's ticks from 0
	Table  int
	Key    int64 // what it is about: an entity, a player, or 0
	Row    []int64
	Text   string
}

// Cost returns about how many bytes of memory the record takes.
func (r *Record) Cost() int { return recordCost + 8*len(r.Row) + len(r.Text) }

// A track is what a section has had of one key.
type track struct {
	seen         bool
	last, before []int64 // before is nil until it has had two records
	tempers      []uint8
	next         int64 // the key that last came after it
}

// A habit is what a section has learned of one table.
type habit struct {
	table, moment, key, length, letter model
	columns                            []columnHabit
	tracks                             map[int64]*track
	latest                             *track
}

type columnHabit struct {
	models [tempers]model
	moves  bool // it is a float or an angle
	favour int  // above 0 while carrying on has been a better guess than staying
}

// A section codes records in order, each against those before it.
type section struct {
	coder
	tables []Table
	habits []*habit
	spent  int
	spare  []int64 // for the rows that are read
}

// code writes records, or reads them. They lie in the moments from first up to end.
func (s *section) code(records []Record, first, end int64) ([]Record, error) {
	count := s.number(&model{}, int64(len(records)))
	if count < 0 || s.failed {
		return nil, errSenseless
	}
	if !s.spend(int(min(count, maxSection/recordCost+1)) * recordCost) {
		return nil, errHuge
	}
	if s.habits = make([]*habit, len(s.tables)); s.reading {
		records = make([]Record, count)
	}
	table, moment, after := int64(0), first, &habit{}
	for i := range records {
		r := &records[i]
		if table += s.number(&after.table, int64(r.Table)-table); table < 0 || table >= int64(len(s.tables)) {
			return nil, errSenseless
		}
		t := &s.tables[table]
		if after = s.habitOf(int(table)); after == nil || !s.spend(8*len(t.Columns)) {
			return nil, errHuge
		}
		wait := s.number(&after.moment, r.Moment-moment)
		if moment += wait; wait < 0 || wait >= end-first || moment >= end {
			return nil, errSenseless
		}
		r.Table, r.Moment = int(table), moment
		if s.row(t, after, r); t.HasText {
			s.text(after, r)
		}
		if s.spent > maxSection {
			return nil, errHuge
		} else if s.failed {
			return nil, errSenseless
		}
	}
	return records, nil
}

func (s *section) spend(bytes int) bool {
	s.spent += bytes
	return s.spent <= maxSection
}

func (s *section) habitOf(table int) *habit {
	columns := s.tables[table].Columns
	if s.habits[table] == nil && s.spend((len(columns)+1)*tempers*modelCost) {
		h := &habit{columns: make([]columnHabit, len(columns)), tracks: map[int64]*track{}}
		for i, c := range columns {
			h.columns[i].moves = c.Role == Float || c.Role == Angle
		}
		h.latest = &track{last: make([]int64, len(columns))}
		s.habits[table] = h
	}
	return s.habits[table]
}

// trackOf codes a record's key. Keys tend to come in the same order in each moment.
func (s *section) trackOf(h *habit, r *Record) *track {
	r.Key = h.latest.next + s.number(&h.key, r.Key-h.latest.next)
	t := h.tracks[r.Key]
	if t == nil {
		s.spend(trackCost + len(h.columns))
		t = &track{last: h.latest.last, tempers: make([]uint8, len(h.columns)), next: r.Key}
		h.tracks[r.Key] = t
	}
	h.latest.next, h.latest = r.Key, t
	return t
}

func (s *section) row(table *Table, h *habit, r *Record) {
	t, n := s.trackOf(h, r), len(table.Columns)
	if s.reading {
		if len(s.spare) < n {
			s.spare = make([]int64, max(n, min(s.spent/64, 4096)))
		}
		r.Row, s.spare = s.spare[:n:n], s.spare[n:]
	}
	for i := range n {
		c, habit, stay := &table.Columns[i], &h.columns[i], t.last[i]
		guess, carry := stay, stay
		if habit.moves && t.before != nil {
			if carry += stay - t.before[i]; habit.favour > 0 {
				guess = carry
			}
		}
		surprise := s.number(&habit.models[t.tempers[i]], c.Diff(r.Row[i], guess))
		if s.reading {
			r.Row[i] = c.Diff(guess+surprise, 0)
		}
		if carry != stay {
			habit.favour = min(max(habit.favour+length(c.Diff(r.Row[i], stay))-length(c.Diff(r.Row[i], carry)), -64), 64)
		}
		t.tempers[i] = uint8(min((length(surprise)+1)/2, tempers-1))
	}
	if t.before = t.last; !t.seen {
		t.before = nil
	}
	t.last, t.seen = r.Row, true
}

func length(v int64) int { return bits.Len64(uint64(max(v, -v))) }

func (s *section) text(h *habit, r *Record) {
	n := s.number(&h.length, int64(len(r.Text)))
	if s.failed = s.failed || n < 0; s.failed || !s.spend(int(min(n, maxSection+1))) {
		return
	}
	text := make([]byte, n)
	copy(text, r.Text)
	for i := 0; i < len(text) && !s.failed; i++ {
		text[i] = byte(s.number(&h.letter, int64(text[i])))
	}
	r.Text = string(text)
}
