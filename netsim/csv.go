package netsim

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
)

// maxTraceSize bounds a trace file, in bytes.
const maxTraceSize = 64 << 20

// maxTraceSpan keeps a trace's length, which is up to twice as much, inside a time.Duration.
const maxTraceSpan = 366 * 24 * time.Hour

// traceColumns are in the order of a file with no header. The times of a recording may count from 1970.
var traceColumns = []struct {
	name string
	most float64
}{{"time_ms", 8e12}, {"delay_ms", float64(maxDelay.Milliseconds())}, {"loss", 1}}

const lossColumn = 2

// grouped matches a number whose mark could be a decimal or a thousands separator.
var grouped = regexp.MustCompile(`^[1-9]\d{0,2}([.,]\d{3})+$`)

// ReadTrace reads a CSV of time_ms,delay_ms[,loss]. Under a header, the columns may
// come in any order and among others. A row holds until the next, the last for as
// long as the one before it, and then the trace repeats. Files as spreadsheets save
// them are read too: with semicolons and decimal commas, with tabs, or in UTF-16.
func ReadTrace(r io.Reader) (*Trace, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxTraceSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxTraceSize {
		return nil, fmt.Errorf("the trace is over the limit of %d bytes: cut it, since it repeats anyway", maxTraceSize)
	}
	lines := splitCells(decodeText(data))
	table := traceTable{otherMark: ","}
	if lines.Comma == ';' {
		table.otherMark = "."
	}
	for {
		cells, err := lines.Read()
		if errors.Is(err, io.EOF) {
			return newTrace(table.rows)
		} else if err != nil {
			return nil, err
		}
		if err := table.add(cells); err != nil {
			line, _ := lines.FieldPos(0)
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

// splitCells takes the separator from the first line.
func splitCells(text string) *csv.Reader {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	lines := csv.NewReader(strings.NewReader(text))
	lines.FieldsPerRecord, lines.Comment = -1, '#'
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if strings.Contains(line, ";") {
			lines.Comma = ';'
		} else if strings.Contains(line, "\t") && !strings.Contains(line, ",\t") {
			lines.Comma = '\t'
		}
		break
	}
	lines.TrimLeadingSpace = lines.Comma != '\t'
	return lines
}

// A traceTable turns lines of cells into the rows of a trace.
type traceTable struct {
	rows      []traceRow
	places    []int  // of each of traceColumns, or -1
	width     int    // the most cells that a line may have
	otherMark string // the decimal mark that a file with this separator is not expected to use
}

func (t *traceTable) add(cells []string) error {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return nil
	}
	if t.places == nil {
		if _, err := strconv.ParseFloat(strings.Replace(cells[0], ",", ".", 1), 64); err != nil {
			return t.readHeader(cells)
		}
		t.places, t.width = []int{0, 1, 2}, len(traceColumns)
	}
	if len(cells) > t.width {
		return fmt.Errorf("it has %d columns, not %d: use time_ms,delay_ms[,loss], or name the columns in a header", len(cells), t.width)
	}
	var values [3]float64
	for i, place := range t.places {
		var cell string
		var err error
		if place >= 0 && place < len(cells) {
			cell = cells[place]
		}
		if values[i], err = t.readNumber(i, cell); err != nil {
			return err
		}
	}
	row := traceRow{milliseconds(values[0]), milliseconds(values[1]), values[2]}
	switch n := len(t.rows); {
	case n == 0:
	case row.from <= t.rows[n-1].from:
		return fmt.Errorf("time_ms %v is not after the row before: sort the rows by time", values[0])
	case row.from-t.rows[0].from > maxTraceSpan:
		return fmt.Errorf("time_ms %v is over a year after the first row: count every row's time from the same start", values[0])
	}
	t.rows = append(t.rows, row)
	return nil
}

func (t *traceTable) readHeader(cells []string) error {
	t.width = len(cells)
	for i, column := range traceColumns {
		place := slices.IndexFunc(cells, func(cell string) bool {
			return strings.EqualFold(strings.ReplaceAll(cell, " ", "_"), column.name)
		})
		// A column such as loss_percent must not be passed over in silence.
		meant := i != lossColumn || slices.ContainsFunc(cells, func(cell string) bool {
			return strings.Contains(strings.ToLower(cell), column.name)
		})
		if place < 0 && meant {
			return fmt.Errorf("the header has no column %s: start the file with time_ms,delay_ms[,loss], or with its first row", column.name)
		}
		t.places = append(t.places, place)
	}
	return nil
}

func (t *traceTable) readNumber(i int, cell string) (float64, error) {
	column := traceColumns[i]
	if cell == "" && i == lossColumn {
		return 0, nil
	}
	if strings.Contains(cell, t.otherMark) && grouped.MatchString(cell) {
		return 0, fmt.Errorf("%s %q could be read in two ways: save the file without thousands separators", column.name, cell)
	}
	value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || !(value >= 0 && value <= column.most) {
		return 0, fmt.Errorf("%s cannot be %q: use a number from 0 to %.0f", column.name, cell, column.most)
	}
	return value, nil
}

func milliseconds(ms float64) time.Duration { return time.Duration(math.Round(ms * 1e6)) }
