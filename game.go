package sametick

import (
	"path"
	"runtime"
	"strings"

	"github.com/sametick/sametick/internal/core"
)

// A Game is a set of rules. Declare all of it before any room uses it. Mistakes
// in a declaration are collected, and all reported when a program or a
// simulated match starts.
type Game core.GameHandle

// NewGame starts a game for 8 players that ticks 60 times a second and sends 30.
// The name, of lower-case letters, digits and hyphens, is what commands call it.
// The game's view, if it has one, is view/main.ts beside the calling file.
func NewGame(name string) *Game {
	def := &core.Game{Name: name, Title: name, Seats: 8, TickRate: 60, SendRate: 30, Input: noFields()}
	def.LeastTicks, def.MostTicks = 1, core.MaxTickRate
	if _, file, _, ok := runtime.Caller(1); ok {
		def.Dir = path.Dir(file)
	}
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		def.Mistake("name it with lower-case letters, digits and hyphens")
	}
	return (*Game)(def.Handle())
}

// Name returns the name given to [NewGame].
func (g *Game) Name() string { return core.GameOf(g).Name }

// Describe sets the title and the one sentence that the lobby shows.
func (g *Game) Describe(title, blurb string) {
	def := core.GameOf(g)
	def.Title, def.Blurb = title, blurb
}

// Seats sets the most players that a room can hold.
func (g *Game) Seats(most int) {
	def := core.GameOf(g)
	if most < 1 || most > core.MaxSeats {
		def.Mistake("cannot have %d seats: use 1 to %d", most, core.MaxSeats)
	}
	def.Seats = most
}

// Rates sets how many ticks run, and how many snapshots are sent, in a second,
// unless a room's creator changes the settings "tick" and "send", which every game has.
func (g *Game) Rates(tick, send int) {
	def := core.GameOf(g)
	if !core.ValidRates(tick, send) {
		def.Mistake("cannot tick at %d and send at %d: tick 1 to %d times a second, and send at a rate that divides that",
			tick, send, core.MaxTickRate)
		return
	}
	def.TickRate, def.SendRate = tick, send
}

// TickRange refuses rooms that would tick less or more often than the rules can bear.
// Without it, a room may tick 1 to 240 times a second.
func (g *Game) TickRange(least, most int) {
	def := core.GameOf(g)
	if least < 1 || least > most || most > core.MaxTickRate {
		def.Mistake("cannot tick %d to %d times a second: use a range within 1 to %d", least, most, core.MaxTickRate)
		return
	}
	def.LeastTicks, def.MostTicks = least, most
}

// Publish gives the game's view constant data, such as a map, so that it is
// written once. The value must encode as JSON.
func (g *Game) Publish(name string, value any) {
	def := core.GameOf(g)
	def.Claim("published data", name)
	def.Published = append(def.Published, core.Published{Name: name, Value: value})
}
