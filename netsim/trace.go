package netsim

import (
	"errors"
	"sort"
	"time"
)

// A Trace is a recording of a network's one-way delay and loss over time.
type Trace struct {
	rows   []traceRow
	length time.Duration
}

type traceRow struct {
	from, delay time.Duration
	loss        float64
}

func newTrace(rows []traceRow) (*Trace, error) {
	n := len(rows)
	if n == 0 {
		return nil, errors.New("the trace has no rows: give it lines of time_ms,delay_ms, or the output of ping")
	}
	first := rows[0].from
	for i := range rows {
		rows[i].from -= first
	}
	t := &Trace{rows, time.Second}
	if n > 1 {
		t.length = rows[n-1].from + (rows[n-1].from - rows[n-2].from)
	}
	return t, nil
}

func (t *Trace) at(now time.Duration) (delay time.Duration, loss float64) {
	if len(t.rows) == 0 {
		return 0, 0
	}
	now %= t.length
	row := t.rows[sort.Search(len(t.rows), func(i int) bool { return t.rows[i].from > now })-1]
	return row.delay, row.loss
}
