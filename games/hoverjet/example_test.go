package hoverjet_test

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/netsim"
)

// The same rules, played by two bots over a bad network under each way of synchronising.
// To serve Hoverjet to people, hand its Game to cli.Main.
func ExampleGame() {
	for _, sync := range []string{"inputs", "predicted"} {
		report, err := netsim.Simulate(hoverjet.Game(), 14*time.Second, nil,
			netsim.Bots(2), netsim.Rough(), netsim.FrameRate(20), netsim.Set("sync", sync))
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Printf("%s: struck %v, converged %v\n", sync, report.Events["struck"] > 0, report.Converged)
	}
	// Output:
	// inputs: struck true, converged true
	// predicted: struck true, converged true
}
