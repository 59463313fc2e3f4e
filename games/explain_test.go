package games_test

import (
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/netsim"
)

func TestEveryShotAndCorrectionOfOurGamesHasAKnownCause(t *testing.T) {
	forEachGame(t, func(t *testing.T, game subject) {
		causes := map[client.Cause]int{}
		options := []netsim.Option{netsim.Bots(4), netsim.Rough(), netsim.EachFrame(func(_ int, c *client.Client) {
			c.Explain(true)
			for _, s := range c.TakeShots() {
				causes[s.Cause]++
			}
			for _, correction := range c.TakeCorrections() {
				if correction.Tick > 60 { // The server has no evidence from before it was asked.
					causes[correction.Cause]++
				}
			}
		})}
		for name, value := range game.settings {
			options = append(options, netsim.Set(name, value))
		}
		r := must(netsim.Simulate(game.rules(), 20*time.Second, nil, options...))
		if !r.Converged || causes[client.Counted] == 0 || causes[client.Missed] == 0 || causes[client.Unknown]+causes[client.NotDeterministic] != 0 {
			t.Errorf("the causes are %v, in %+v", causes, r)
		}
	})
}
