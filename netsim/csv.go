package netsim

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// traceColumns are in the order of a file with no header. The times of a recording may count from 1970.
var traceColumns = []struct {
	name, unit string
	most       float64
}{{"time_ms", "ms", 8e12}, {"delay_ms", "ms", float64(maxDelay.Milliseconds())}, {"loss", "%", 1}}

const timeColumn, delayColumn, lossColumn = 0, 1, 2

// separators are tried in this order, since the last two also occur within cells.
const separators = "\t;|, "

// A traceTable turns lines of cells into the rows of a trace.
type traceTable struct {
	separator rune
	places    []int // of each of traceColumns, or -1
	width     int   // the most cells that a line may have
	records   []traceRecord
}

// A traceRecord is a line's cell for each of traceColumns.
type traceRecord struct {
	line  int
	cells [3]string
}

func readCSV(lines []string) (*Trace, error) {
	t := traceTable{places: []int{timeColumn, delayColumn, lossColumn}, width: len(traceColumns)}
	first, err := t.findStart(lines)
	if err != nil {
		return nil, err
	}
	// Empty lines stand in for those above, so that the reader counts as the file does.
	body := cellReader(strings.Repeat("\n", first)+strings.Join(lines[first:], "\n"), t.separator)
	for body.Comment = '#'; ; {
		cells, err := body.Read()
		if errors.Is(err, io.EOF) {
			return t.trace()
		} else if failed, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, atLine(failed.StartLine-1, errors.New("a quote is out of place: put a whole cell in quotes, and double any within it"))
		} else if err != nil {
			return nil, err
		}
		line, _ := body.FieldPos(0)
		if err := t.add(line-1, tidy(cells)); err != nil {
			return nil, atLine(line-1, err)
		}
	}
}

func cellReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

// split is for telling what a line is, and takes no notice of what quotes enclose.
func split(line string, separator rune) []string {
	cells := strings.Split(strings.ReplaceAll(line, `"`, ""), string(separator))
	if separator == ' ' {
		cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
	}
	return tidy(cells)
}

func tidy(cells []string) []string {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// findStart passes over any title, learns the separator from the header or else from the first row, and
// returns the index of the line at which rows begin.
func (t *traceTable) findStart(lines []string) (int, error) {
	candidates, above := separators, -1
	for i, line := range lines {
		if named := separatorNamedBy(line); named != "" {
			candidates = named
			continue
		}
		for _, t.separator = range candidates {
			cells := split(line, t.separator)
			if isHeader(cells) {
				if quoted, err := cellReader(line, t.separator).Read(); err == nil {
					cells = tidy(quoted)
				}
				return i + 1, t.headerAt(i, cells)
			}
			if len(cells) < 2 || !isNumber(cells[0]) || !isNumber(cells[1]) {
				continue
			}
			// What looks like a header must not be passed over as a title: its columns may be in other units.
			if above < 0 || t.isTitle(lines[above]) {
				return i, nil
			}
			return above, t.headerAt(above, split(lines[above], t.separator))
		}
		if text := strings.Trim(line, separators+`"`); text != "" && text[0] != '#' {
			above = i
		}
	}
	if t.separator = ','; above < 0 || beginsAsRow(split(lines[above], ',')) {
		return max(above, 0), nil
	}
	return 0, atLine(above, errors.New("the file ends with no row of numbers, and no reply to a ping: "+
		"give it lines of time_ms,delay_ms[,loss], or the output of ping"))
}

// separatorNamedBy returns the separator in a line such as "sep=;", which Excel writes and reads, or else "".
func separatorNamedBy(line string) string {
	named, ok := strings.CutPrefix(strings.ToLower(strings.Trim(line, `" `)), "sep=")
	if !ok || named == "" || !strings.Contains(separators, named[:1]) {
		return ""
	}
	return named[:1]
}

func beginsAsRow(cells []string) bool { return len(cells) > 0 && isNumber(cells[0]) }

func (t *traceTable) isTitle(line string) bool {
	cells := split(line, t.separator)
	return len(cells) < 2 && !beginsAsRow(cells)
}

// headerAt reads a header, unless the line is a row that is only spoiled, which will be refused as one.
func (t *traceTable) headerAt(line int, cells []string) error {
	if beginsAsRow(cells) && !isHeader(cells) {
		return nil
	}
	if err := t.readHeader(cells); err != nil {
		return atLine(line, err)
	}
	return nil
}

// columnKey is the same for "time_ms", "Time (ms)" and "timeMs". A percent sign counts, since it changes the unit.
func columnKey(cell string) string {
	return strings.Map(func(r rune) rune {
		if r == '%' || r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell)
}

func placesOf(column int, cells []string) (places []int) {
	key := columnKey(traceColumns[column].name)
	for i, cell := range cells {
		if len(cell) >= len(key) && columnKey(cell) == key {
			places = append(places, i)
		}
	}
	return places
}

func isHeader(cells []string) bool {
	return placesOf(timeColumn, cells) != nil && placesOf(delayColumn, cells) != nil
}

func (t *traceTable) readHeader(cells []string) error {
	t.width = len(cells)
	for i, column := range traceColumns {
		places := placesOf(i, cells)
		// A column such as loss_percent must not be passed over in silence.
		meant := i != lossColumn || slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(columnKey(cell), column.name) })
		switch t.places[i] = -1; {
		case len(places) > 1:
			return fmt.Errorf("the header has %d columns called %s: keep one", len(places), column.name)
		case len(places) == 1:
			t.places[i] = places[0]
		case meant:
			return fmt.Errorf("the header has no column %s: name the columns time_ms, delay_ms (one way) and, if you like, loss (0 to 1)", column.name)
		}
	}
	return nil
}

func (t *traceTable) add(line int, cells []string) error {
	switch {
	case len(cells) == 0:
		return nil
	case isHeader(cells):
		return t.readHeader(cells)
	case len(cells) > t.width && t.separator == ',':
		return fmt.Errorf("it has %d columns, not %d: name them all in a header, and put a number with a decimal comma in quotes", len(cells), t.width)
	case len(cells) > t.width:
		return fmt.Errorf("it has %d columns, not %d: name them all in a header", len(cells), t.width)
	}
	record := traceRecord{line: line}
	for i, place := range t.places {
		if place >= 0 && place < len(cells) {
			record.cells[i] = cells[place]
		}
	}
	// A row that only repeats the units is passed over.
	units := [...]string{columnKey(record.cells[timeColumn]), columnKey(record.cells[delayColumn]), record.cells[lossColumn]}
	if units[timeColumn] != "ms" || units[delayColumn] != "ms" || strings.Contains(units[lossColumn], "%") {
		t.records = append(t.records, record)
	}
	return nil
}

func (t *traceTable) trace() (*Trace, error) {
	style := numberStyle{separator: t.separator}
	for _, record := range t.records {
		for _, cell := range record.cells {
			style.learn(cell)
		}
	}
	rows := make([]traceRow, len(t.records))
	for n, record := range t.records {
		var values [3]float64
		for i, cell := range record.cells {
			var err error
			if values[i], err = style.read(i, cell); err != nil {
				return nil, atLine(record.line, err)
			}
		}
		rows[n] = traceRow{milliseconds(values[timeColumn]), milliseconds(values[delayColumn]), values[lossColumn]}
		switch when := record.cells[timeColumn]; {
		case n > 0 && rows[n].from <= rows[n-1].from:
			return nil, atLine(record.line, fmt.Errorf("time_ms %s is not after the row before: sort the rows by time", when))
		case rows[n].from-rows[0].from > maxTraceSpan:
			return nil, atLine(record.line, fmt.Errorf("time_ms %s is over a year after the first row: count every row's time from the same start", when))
		}
	}
	return newTrace(rows)
}
