// Reports plays each game on the rough network, and prints every figure.
package main

import (
	"fmt"
	"time"

	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/swarm"
	"github.com/sametick/sametick/netsim"
)

func main() {
	report, err := netsim.Simulate(arena.Game(), 30*time.Second, nil, netsim.Bots(8), netsim.Rough(), netsim.Seed(7))
	fmt.Printf("%+v %v\n", report, err)
	report, err = netsim.Simulate(shipyard.Game(), 35*time.Second, nil, netsim.Bots(8), netsim.Rough(),
		netsim.Set("garage", "10"), netsim.Set("arena", "70"), netsim.Set("round", "20"))
	fmt.Printf("%+v %v\n", report, err)
	report, err = netsim.Simulate(wizards.Game(), 20*time.Second, nil, netsim.Bots(4), netsim.Rough(), netsim.HostLeaves(12*time.Second))
	fmt.Printf("%+v %v\n", report, err)
	report, err = netsim.Simulate(hoverjet.Game(), 25*time.Second, nil, netsim.Bots(4), netsim.Rough())
	fmt.Printf("%+v %v\n", report, err)
	report, err = netsim.Simulate(swarm.Game(), 30*time.Second, nil, netsim.Bots(4), netsim.Rough(), netsim.Set("mobs", "50"))
	fmt.Printf("%+v %v\n", report, err)
}
