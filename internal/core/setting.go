package core

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sametick/sametick/internal/wire"
)

// A Setting is a value that a room's creator picks: a whole number, or an index
// into Options if there are any.
type Setting struct {
	Name, Label       string
	Default, Min, Max int
	Options           []string
}

// Format returns a value of the setting as people write it.
func (s Setting) Format(value int) string {
	if s.Options != nil {
		return s.Options[value]
	}
	return strconv.Itoa(value)
}

func (s Setting) parse(text string) (int, error) {
	if s.Options != nil {
		if i := slices.Index(s.Options, text); i >= 0 {
			return i, nil
		}
		return 0, fmt.Errorf("setting %s cannot be %q: use %s", s.Name, text, strings.Join(s.Options, " or "))
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < s.Min || n > s.Max {
		return 0, fmt.Errorf("setting %s cannot be %q: use a whole number from %d to %d", s.Name, text, s.Min, s.Max)
	}
	return n, nil
}

// ParseSettings returns the value of each of the game's settings, in order.
// Those that are not chosen take their defaults.
func (g *Game) ParseSettings(chosen map[string]string) ([]int, error) {
	values, names := make([]int, len(g.Settings)), make([]string, len(g.Settings))
	for i, s := range g.Settings {
		values[i], names[i] = s.Default, s.Name
	}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		i := slices.Index(names, name)
		if len(names) == 0 {
			return nil, fmt.Errorf("%s has no settings: leave out %q", g.Name, name)
		}
		if i < 0 {
			return nil, fmt.Errorf("%s has no setting %q: use %s", g.Name, name, strings.Join(names, " or "))
		}
		var err error
		if values[i], err = g.Settings[i].parse(chosen[name]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// FormatSettings is the reverse of ParseSettings.
func (g *Game) FormatSettings(values []int) map[string]string {
	chosen := make(map[string]string, len(values))
	for i, value := range values {
		chosen[g.Settings[i].Name] = g.Settings[i].Format(value)
	}
	return chosen
}

// WriteSettings writes the values of the game's settings.
func (g *Game) WriteSettings(w *wire.Writer, values []int) {
	for i, s := range g.Settings {
		w.Count(int64(values[i] - s.Min))
	}
}

// ReadSettings reads what WriteSettings wrote.
func (g *Game) ReadSettings(r *wire.Reader) []int {
	values := make([]int, len(g.Settings))
	for i, s := range g.Settings {
		values[i] = s.Min + r.CountUpTo(s.Max-s.Min)
	}
	return values
}
