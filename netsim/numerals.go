package netsim

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	numeral = regexp.MustCompile(`^[-+]?[.,]?\d[\d.,'’\x{a0}\x{202f}]*([eE][-+]?\d+)? ?(?i:ms|%)?$`)
	// doubtful matches a number whose one mark could be a decimal or a thousands separator.
	doubtful = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	// grouped matches a number with thousands separators. It captures the whole part, its last separator, and the fraction.
	grouped = regexp.MustCompile(`^([1-9]\d{0,2}(?:([., '’\x{a0}\x{202f}])\d{3})+)([.,]\d+)?$`)
)

func isNumber(cell string) bool { return numeral.MatchString(cell) || grouped.MatchString(cell) }

// A numberStyle is what a file's plain cases show of how it writes numbers.
type numberStyle struct {
	separator    rune // of its cells
	point, comma bool // it has been seen as a decimal mark
}

// bare returns a cell without its unit.
func bare(cell string) string { return strings.TrimSpace(strings.TrimRight(cell, "msMS%")) }

// ungrouped returns a number that is not doubtful without any thousands separators.
func ungrouped(number string) string {
	parts := grouped.FindStringSubmatch(number)
	if parts == nil || strings.HasPrefix(parts[3], parts[2]) {
		return number
	}
	if last := parts[2]; parts[3] == "" && strings.ContainsAny(last, ".,") && strings.Count(number, last) == 1 {
		// A last mark that is unlike the others is the decimal one, before three digits.
		whole, fraction, _ := strings.Cut(number, last)
		return digitsOf(whole) + last + fraction
	}
	return strings.ReplaceAll(parts[1], parts[2], "") + parts[3]
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
}

func (s *numberStyle) learn(cell string) {
	if number := bare(cell); strings.ContainsAny(number, ".,") && !doubtful.MatchString(number) {
		number = ungrouped(number)
		s.point, s.comma = s.point || strings.Contains(number, "."), s.comma || strings.Contains(number, ",")
	}
}

// settle returns a doubtful number as the rest of the file suggests, or else as is usual with its separator.
// The usual will not do for a time, since whole thousands of milliseconds are likelier than microseconds.
func (s *numberStyle) settle(column int, number string) (plain string, ok bool) {
	hasComma := strings.Contains(number, ",")
	usual := s.separator == ';' && hasComma || s.separator != ';' && !hasComma
	switch {
	case s.point == s.comma:
		return number, usual && column != timeColumn
	case s.comma == hasComma:
		return number, true
	}
	return digitsOf(number), true
}

func (s *numberStyle) read(i int, cell string) (float64, error) {
	column := traceColumns[i]
	if cell == "" && i == lossColumn {
		return 0, nil
	}
	number, hasUnit := strings.CutSuffix(strings.ToLower(cell), column.unit)
	if number = strings.TrimSpace(number); !doubtful.MatchString(number) {
		number = ungrouped(number)
	} else if plain, ok := s.settle(i, number); ok {
		number = plain
	} else {
		return 0, fmt.Errorf("%s %q could be read in two ways: save the file without thousands separators, or with more or fewer than three decimals", column.name, cell)
	}
	value, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if hasUnit && i == lossColumn {
		value /= 100
	}
	if err != nil || !(value >= 0 && value <= column.most) {
		return 0, fmt.Errorf("%s cannot be %.40q: use a number from 0 to %.0f", column.name, cell, column.most)
	}
	return value, nil
}
