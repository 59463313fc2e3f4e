package tag_test

import (
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/examples/internal/tag"
	"github.com/sametick/sametick/netsim"
)

func TestBotsTagEachOtherAndOneIsAlwaysIt(t *testing.T) {
	g := tag.Game()
	runners := sametick.KindOf[tag.Runner](g)
	m := netsim.Start(t, g, netsim.Bots(4), netsim.Rough())
	were := map[sametick.Player]bool{}
	m.RunUntil(func() bool {
		its := 0
		for r := range runners.All(m.World()) {
			if r.It {
				its++
				were[runners.Owner(m.World(), r)] = true
			}
		}
		if its != 1 {
			t.Fatalf("%d are it in tick %d", its, m.World().Tick())
		}
		return len(were) == 3
	})
	m.AssertConverged()
}
