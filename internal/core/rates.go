package core

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// The names of the settings that every game has.
const (
	TickSetting = "tick"
	SendSetting = "send"
)

// ValidRates reports whether a room can tick and send so many times a second.
func ValidRates(tick, send int) bool {
	return tick >= 1 && tick <= MaxTickRate && send >= 1 && tick%send == 0
}

func (g *Game) rateSettings() []Setting {
	return []Setting{
		{Name: TickSetting, Label: "Ticks a second", Default: g.TickRate, Min: g.LeastTicks, Max: g.MostTicks},
		{Name: SendSetting, Label: "Snapshots a second", Default: g.SendRate, Min: 1, Max: g.MostTicks},
	}
}

// ratesOf returns the rates among a room's settings, or the game's if the values stop short of them.
func (g *Game) ratesOf(values []int) (tick, send int) {
	if n := len(g.Settings); len(values) > n {
		return values[n], values[n+1]
	}
	return g.TickRate, g.SendRate
}

// InRoom returns the game as a room with these settings runs it: the same in all but its rates.
// Whatever counts time must use this one, which is a world's Game.
func (g *Game) InRoom(settings []int) *Game {
	g = cmp.Or(g.definition, g)
	tick, send := g.ratesOf(settings)
	if tick == g.TickRate && send == g.SendRate {
		return g
	}
	room := *g
	room.definition, room.TickRate, room.SendRate = g, tick, send
	return &room
}

// nearestSendRate returns the divisor of tick that is the smallest factor away from usual.
func nearestSendRate(tick, usual int) int {
	best := 1
	for send := 2; send <= tick; send++ {
		if tick%send == 0 && max(send, usual)*min(best, usual) <= max(best, usual)*min(send, usual) {
			best = send
		}
	}
	return best
}

func errUneven(tick, send int) error {
	var even []string
	for rate := tick; rate >= 1; rate-- {
		if tick%rate == 0 {
			even = append(even, strconv.Itoa(rate))
		}
	}
	return fmt.Errorf("a room that ticks %d times a second cannot send %d snapshots in one: set %s to %s, or leave it out",
		tick, send, SendSetting, strings.Join(even, " or "))
}
