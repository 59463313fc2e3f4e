//go:build !js

package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// printReport writes a struct as one JSON object, or as a table with the same keys.
func printReport(w io.Writer, report any, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(w).Encode(report)
	}
	var rows strings.Builder
	for field, value := range reflect.ValueOf(report).Fields() {
		fmt.Fprintf(&rows, "%s\t%s\n", field.Tag.Get("json"), formatFigure(value.Interface()))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, rows.String()); err != nil {
		return err
	}
	return table.Flush()
}

func formatFigure(figure any) string {
	switch v := figure.(type) {
	case float64:
		if v >= 1000 || v == math.Trunc(v) {
			return strconv.FormatFloat(v, 'f', 0, 64)
		}
		// Four significant digits, and never an exponent.
		return strconv.FormatFloat(v, 'f', 3-int(math.Floor(math.Log10(math.Abs(v)))), 64)
	case map[string]int:
		var counts []string
		for _, name := range slices.Sorted(maps.Keys(v)) {
			counts = append(counts, fmt.Sprintf("%s %d", name, v[name]))
		}
		if counts == nil {
			return "none"
		}
		return strings.Join(counts, ", ")
	}
	return fmt.Sprint(figure)
}
