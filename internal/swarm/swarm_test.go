package swarm_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/swarm"
	"github.com/sametick/sametick/netsim"
)

func TestAPlayerIsHardlyEverCorrectedOnTheRoughNetwork(t *testing.T) {
	m := netsim.Start(t, swarm.Game(), netsim.Bots(4), netsim.Rough())
	m.Run(2 * time.Minute)
	if r := m.Finish(); !r.Converged || r.CorrectionsPerPlayerMin > 1 {
		t.Errorf("%+v", r)
	}
}

func TestAnEntityUpdateCostsAByteOrTwo(t *testing.T) {
	const seconds, entities = 10, 501
	for rtt, most := range map[time.Duration]float64{0: 1.6, 100 * time.Millisecond: 2.6} {
		m := netsim.Start(t, swarm.Game(), netsim.Bots(1), netsim.Set("mobs", "500"), netsim.Over(netsim.Network{RTT: rtt}))
		m.Run(seconds * time.Second)
		// The workload is only honest if every entity changes in every snapshot. A link takes a few to show what it carries.
		if r := m.Finish(); !r.Converged || r.BytesPerEntityUpdate > most || r.EntityUpdates < (seconds*30-3)*entities {
			t.Errorf("at a round trip of %v: %+v", rtt, r)
		}
	}
}

// One operation is a second of a match: the server, and a client that decodes and draws it all.
func BenchmarkFiveHundredMobs(b *testing.B) {
	m := netsim.Start(b, swarm.Game(), netsim.Bots(1), netsim.Set("mobs", "500"))
	b.ReportAllocs()
	for b.Loop() {
		m.Run(time.Second)
	}
}

func Example() {
	report, err := netsim.Simulate(swarm.Game(), 5*time.Second, nil, netsim.Bots(1), netsim.Set("mobs", "200"))
	fmt.Println(report.BytesPerEntityUpdate < 2, err)
	// Output: true <nil>
}
