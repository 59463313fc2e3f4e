package wizards

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/netsim"
)

// overheard returns every packet that Ada receives, and a newcomer too, while Bo stands at x and fidgets or not.
func overheard(t *testing.T, authority netsim.Option, x float64, fidgets bool) (packets [][]byte, s scene) {
	t.Helper()
	s = stage(t, []float64{0, x}, authority, netsim.Rough())
	s.Run(settleTime + 2*catchUp)
	keep := func(packet []byte) { packets = append(packets, packet) }
	s.Link(ada).Watch(keep)
	if fidgets {
		s.wizard(bo).Health = 41
	}
	for step := range 12 {
		var in input
		if fidgets {
			in = input{Move: 0.3 - 0.6*float64(step%2), Aim: float64(step)}
		}
		s.hold(bo, in, 150*time.Millisecond)
	}
	s.Link(s.Join()).Watch(keep)
	s.Run(time.Second)
	return packets, s
}

// If nothing that a hidden wizard does changes one bit of what an opponent receives, no
// reader of those packets can learn any of it, however it decodes them.
func TestAnOpponentsPacketsHoldNothingOfAHiddenWizard(t *testing.T) {
	underBoth(t, func(t *testing.T, authority netsim.Option) {
		still, quiet := overheard(t, authority, lawnBush, false)
		fidgeting, s := overheard(t, authority, lawnBush, true)
		expect(s, "Bo is as he was", *s.wizard(bo) == *quiet.wizard(bo), false)
		expect(s, "Ada has Bo", s.seen(ada, bo) != nil, false)
		expectBetween(s, "packets read", len(still), 30, 300)
		expect(s, "the packets are the same", slices.EqualFunc(still, fidgeting, bytes.Equal), true)

		still, _ = overheard(t, authority, lawnBush-3, false)
		fidgeting, _ = overheard(t, authority, lawnBush-3, true)
		expect(s, "the packets are the same with Bo in the open", slices.EqualFunc(still, fidgeting, bytes.Equal), false)
	})
}
