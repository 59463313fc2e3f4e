package netsim

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"sort"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
)

const (
	// MaxTraceSize bounds a trace file, in bytes.
	MaxTraceSize = 64 << 20
	// maxTraceTime is in milliseconds. It leaves room for times counted from 1970.
	maxTraceTime = 8e12
)

var traceColumns = []string{"time_ms", "delay_ms", "loss"}

// A Trace is a recording of a network's one-way delay and loss over time.
type Trace struct {
	rows   []traceRow
	length time.Duration
}

type traceRow struct {
	from, delay time.Duration
	loss        float64
}

// ReadTrace reads a CSV of time_ms,delay_ms[,loss], with or without that header.
// A row holds until the next, the last for as long as the one before it, and then
// the trace repeats. Files as spreadsheets save them are read too: with semicolons
// and decimal commas, with tabs, or in UTF-16.
func ReadTrace(r io.Reader) (*Trace, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxTraceSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxTraceSize {
		return nil, fmt.Errorf("the trace is over the limit of %d bytes: cut it, since it repeats anyway", MaxTraceSize)
	}
	t, rows := &Trace{}, splitTrace(decodeText(data))
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return t.finish()
		} else if err != nil {
			return nil, err
		}
		if err := t.add(cells); err != nil {
			line, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

func decodeText(data []byte) string {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(data) >= 2 && order.Uint16(data) == '\ufeff' {
			units := make([]uint16, len(data)/2-1)
			for i := range units {
				units[i] = order.Uint16(data[2*i+2:])
			}
			return string(utf16.Decode(units))
		}
	}
	return string(bytes.TrimPrefix(data, []byte("\ufeff")))
}

func splitTrace(text string) *csv.Reader {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	rows := csv.NewReader(strings.NewReader(text))
	rows.FieldsPerRecord, rows.Comment = -1, '#'
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if strings.Contains(line, ";") {
			rows.Comma = ';'
		} else if strings.Contains(line, "\t") && !strings.Contains(line, ",\t") {
			rows.Comma = '\t'
		}
		break
	}
	rows.TrimLeadingSpace = rows.Comma != '\t'
	return rows
}

func (t *Trace) add(cells []string) error {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return nil
	}
	if len(cells) < 2 || len(cells) > len(traceColumns) {
		return fmt.Errorf("it has %d columns: use time_ms,delay_ms and, if you like, loss", len(cells))
	}
	var values [3]float64
	most, headings := [3]float64{maxTraceTime, float64(MaxDelay.Milliseconds()), 1}, 0
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		if len(t.rows) == 0 && i == headings && strings.EqualFold(cell, traceColumns[i]) {
			headings++
			continue
		}
		value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		if err != nil || headings > 0 || !(value >= 0 && value <= most[i]) {
			return fmt.Errorf("%s cannot be %q: use a number from 0 to %.0f", traceColumns[i], cell, most[i])
		}
		values[i] = value
	}
	if headings > 0 {
		return nil
	}
	row := traceRow{milliseconds(values[0]), milliseconds(values[1]), values[2]}
	if n := len(t.rows); n > 0 && row.from <= t.rows[n-1].from {
		return fmt.Errorf("time_ms %v is not after the row before: sort the rows by time", values[0])
	}
	t.rows = append(t.rows, row)
	return nil
}

func milliseconds(ms float64) time.Duration { return time.Duration(math.Round(ms * 1e6)) }

func (t *Trace) finish() (*Trace, error) {
	n := len(t.rows)
	if n == 0 {
		return nil, errors.New("the trace has no rows: give it lines of time_ms,delay_ms")
	}
	first := t.rows[0].from
	for i := range t.rows {
		t.rows[i].from -= first
	}
	t.length = time.Second
	if n > 1 {
		t.length = t.rows[n-1].from + (t.rows[n-1].from - t.rows[n-2].from)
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
