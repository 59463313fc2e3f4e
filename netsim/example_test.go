package netsim_test

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/internal/swarm"
	"github.com/sametick/sametick/netsim"
)

func Example() {
	report, err := netsim.Simulate(swarm.Game(), 10*time.Second, nil, netsim.Bots(4), netsim.Set("mobs", "50"), netsim.Rough())
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("converged:", report.Converged)
	fmt.Println("drawn under 200 ms late:", report.ViewDelayMs < 200)
	// Output:
	// converged: true
	// drawn under 200 ms late: true
}

// Without lag compensation, what is under the crosshair has moved on.
func ExampleEachFrame() {
	moved := false
	_, err := netsim.Simulate(arena.Game(), 5*time.Second, nil, netsim.Bots(4), netsim.Set("hits", "present"), netsim.Rough(),
		netsim.EachFrame(func(_ int, c *client.Client) {
			c.Explain(true)
			for _, shot := range c.TakeShots() {
				moved = moved || shot.Cause == client.TargetMoved
			}
		}))
	fmt.Println(moved, err)
	// Output: true <nil>
}
