package wizards_test

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/netsim"
)

// The same rules, played by two bots over a bad network under each authority.
// To serve Wizards to people, hand its Game to cli.Main.
func ExampleGame() {
	for _, authority := range []string{"players", "server"} {
		report, err := netsim.Simulate(wizards.Game(), 4*time.Second, nil,
			netsim.Bots(2), netsim.Rough(), netsim.Set("map", "lawn"), netsim.Set("authority", authority))
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Printf("%s: hurt %v, refused %d, converged %v\n", authority, report.Events["hurt"] > 0, report.ClaimsRefused, report.Converged)
	}
	// Output:
	// players: hurt true, refused 0, converged true
	// server: hurt true, refused 0, converged true
}
