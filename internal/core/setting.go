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

// RoomSettings returns all that a room's creator may pick: the game's own settings, and then the rates.
// A list of values is in this order.
func (g *Game) RoomSettings() []Setting { return append(slices.Clip(g.Settings), g.rateSettings()...) }

// ParseSettings returns the value of each of a room's settings. Those that are not chosen
// take their defaults, except that the send rate is fitted to a tick rate that was.
func (g *Game) ParseSettings(chosen map[string]string) ([]int, error) {
	settings := g.RoomSettings()
	values, names := make([]int, len(settings)), make([]string, len(settings))
	for i, s := range settings {
		values[i], names[i] = s.Default, s.Name
	}
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("%s has no setting %q: use %s", g.Name, name, strings.Join(names, " or "))
		}
		var err error
		if values[i], err = settings[i].parse(chosen[name]); err != nil {
			return nil, err
		}
	}
	tick, send := values[len(g.Settings)], &values[len(g.Settings)+1]
	if _, ok := chosen[SendSetting]; !ok {
		*send = nearestSendRate(tick, *send)
	}
	if tick%*send != 0 {
		return nil, errUneven(tick, *send)
	}
	return values, nil
}

// FormatSettings is the reverse of ParseSettings.
func (g *Game) FormatSettings(values []int) map[string]string {
	chosen := make(map[string]string, len(values))
	for i, s := range g.RoomSettings()[:len(values)] {
		chosen[s.Name] = s.Format(values[i])
	}
	return chosen
}

// WriteSettings writes the values of a room's settings.
func (g *Game) WriteSettings(w *wire.Writer, values []int) {
	for i, s := range g.Settings {
		w.Count(int64(values[i] - s.Min))
	}
	tick, send := g.ratesOf(values)
	w.Count(int64(tick))
	w.Count(int64(send))
}

// ReadSettings reads what WriteSettings wrote. A world can be made from the result even if the reader has failed.
func (g *Game) ReadSettings(r *wire.Reader) []int {
	values := make([]int, len(g.Settings), len(g.Settings)+2)
	for i, s := range g.Settings {
		values[i] = s.Min + r.CountUpTo(s.Max-s.Min)
	}
	tick, send := r.CountUpTo(g.MostTicks), r.CountUpTo(g.MostTicks)
	if r.Require(tick >= g.LeastTicks && ValidRates(tick, send)); r.Failed() {
		tick, send = g.TickRate, g.SendRate
	}
	return append(values, tick, send)
}
