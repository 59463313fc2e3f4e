package arena_test

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/netsim"
)

// Four bots play for twenty seconds over a bad network. To serve Arena to people,
// hand its Game to cli.Main.
func ExampleGame() {
	report, err := netsim.Simulate(arena.Game(), 20*time.Second, nil, netsim.Bots(4), netsim.Rough())
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("someone died:", report.Events["killed"] > 0)
	fmt.Println("everyone ends with the same world:", report.Converged)
	// Output:
	// someone died: true
	// everyone ends with the same world: true
}
