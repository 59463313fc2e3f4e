package shipyard_test

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/netsim"
)

// Three bots build for ten seconds, then fight in a small arena over a bad network.
// To serve Shipyard to people, hand its Game to cli.Main.
func ExampleGame() {
	report, err := netsim.Simulate(shipyard.Game(), 45*time.Second, nil, netsim.Bots(3), netsim.Rough(),
		netsim.Set("garage", "10"), netsim.Set("arena", "60"), netsim.Set("round", "20"))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("a ship was destroyed:", report.Events["killed"] > 0)
	fmt.Println("everyone ends with the same world:", report.Converged)
	// Output:
	// a ship was destroyed: true
	// everyone ends with the same world: true
}
