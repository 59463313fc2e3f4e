package server

import (
	"testing"
	"time"

	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/swarm"
)

func TestARoomDozesOnlyThroughTicksThatSendNothing(t *testing.T) {
	for name, c := range map[string]struct {
		config Config
		wakes  int
	}{
		"a snapshot in every other tick": {Config{Game: swarm.Game()}, 30},
		"news in any tick":               {Config{Game: wizards.Game()}, 60},
		"snapshots far apart":            {Config{Game: swarm.Game(), Settings: map[string]string{"send": "1"}}, 15},
	} {
		r, wakes := openRoom(t, c.config), 0
		for ; r.now < time.Second; wakes++ {
			r.now = r.Doze()
			r.Advance(r.now)
		}
		if wakes != c.wakes || r.world.Tick != 60 {
			t.Errorf("%s: it woke %d times for %d ticks, not %d for 60", name, wakes, r.world.Tick, c.wakes)
		}
	}
}
