package games_test

import (
	"testing"
	"time"

	"github.com/sametick/sametick/netsim"
)

func TestBotsFightAMatchAtEitherEndOfAGamesTickRange(t *testing.T) {
	forEachGame(t, func(t *testing.T, game subject) {
		for _, rate := range []string{"30", "128"} {
			options := []netsim.Option{netsim.Bots(4), netsim.Rough(), netsim.Set("tick", rate)}
			for name, value := range game.settings {
				options = append(options, netsim.Set(name, value))
			}
			r := must(netsim.Simulate(game.rules(), 30*time.Second, nil, options...))
			faults := r.EventsDoubled + r.EventsLost + r.Disconnects + r.ClaimsRefused + int(r.Desyncs)
			if hits := r.Events["hurt"] + r.Events["struck"] + r.Events["shotEnded"]; !r.Converged || faults != 0 || hits < 10 {
				t.Errorf("at %s ticks a second: %+v", rate, r)
			}
		}
	})
}
