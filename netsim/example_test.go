package netsim_test

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/games/swarm"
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
