package games_test

import (
	"testing"
	"time"

	"github.com/sametick/sametick/netsim"
)

func TestSpectatorsOfAFightSeeItAsItIs(t *testing.T) {
	forEachGame(t, func(t *testing.T, game subject) {
		t.Helper()
		options := []netsim.Option{netsim.Bots(2), netsim.Rough(), netsim.FrameRate(20)}
		for name, value := range game.settings {
			options = append(options, netsim.Set(name, value))
		}
		m := netsim.Start(t, game.rules(), options...)
		m.Run(7 * time.Second)
		fair, full := m.Spectate(netsim.FairSight), m.Spectate(netsim.FullSight)
		m.RunUntil(func() bool { return len(m.Events(fair)) > 0 && len(m.Events(full)) > 0 })
		if r := m.Finish(); !r.Converged || r.EventsLost+r.EventsDoubled != 0 || r.Desyncs != 0 {
			t.Errorf("%+v", r)
		}
	})
}
