package sametick

import "github.com/sametick/sametick/internal/core"

// maxSetting bounds a setting either side of zero, so that its range fits an int on any machine.
const maxSetting = 1_000_000_000

// A Number is a setting that is a whole number.
type Number struct{ index int }

// A Choice is a setting that is one of a few words.
type Choice struct{ index int }

// Number declares a setting from least to most that a room's creator may change
// from usual. The name is for commands, and the label for the lobby.
func (g *Game) Number(name, label string, usual, least, most int) Number {
	return Number{addSetting(g, core.Setting{Name: name, Label: label, Default: usual, Min: least, Max: most})}
}

// Choice declares a setting that is usual unless a room's creator picks one of the others.
func (g *Game) Choice(name, label, usual string, others ...string) Choice {
	options := append([]string{usual}, others...)
	return Choice{addSetting(g, core.Setting{Name: name, Label: label, Max: len(others), Options: options})}
}

func addSetting(g *Game, s core.Setting) int {
	def := core.GameOf(g)
	def.Claim("setting", s.Name)
	if s.Name == core.TickSetting || s.Name == core.SendSetting {
		def.Mistake("setting %q is one that every game has: give its usual value with Rates, or use another name", s.Name)
	}
	if s.Min < -maxSetting || s.Max > maxSetting {
		def.Mistake("setting %q reaches more than %d from zero: narrow its range", s.Name, maxSetting)
	}
	if s.Default < s.Min || s.Default > s.Max {
		def.Mistake("setting %q is usually %d: make that %d to %d, or widen the range", s.Name, s.Default, s.Min, s.Max)
	}
	def.Settings = append(def.Settings, s)
	return len(def.Settings) - 1
}

// Get returns the room's value.
func (n Number) Get(w *World) int { return core.WorldOf(w).Settings[n.index] }

// Get returns the room's value.
func (c Choice) Get(w *World) string {
	world := core.WorldOf(w)
	return world.Game.Settings[c.index].Options[world.Settings[c.index]]
}
