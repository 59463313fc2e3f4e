package client

import (
	"testing"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

func TestTellingWhatEntersAndLeavesAllocatesNothing(t *testing.T) {
	g := core.GameOf(testgame.New().Game)
	scene := core.NewWorld(g, []int{0}, 1)
	for id := range core.ID(100) {
		scene.Expect(id+1, g.Kinds[0], 0).Absent = id%2 == 0
	}
	var p presence
	flip := func() {
		for _, e := range scene.Tables[0] {
			e.Absent = !e.Absent
		}
		p.forgetNews()
		p.compare(scene)
	}
	flip()
	if allocs := testing.AllocsPerRun(10, flip); allocs != 0 || len(p.entered) != 50 || len(p.left) != 50 {
		t.Errorf("%v allocations for %d that entered and %d that left", allocs, len(p.entered), len(p.left))
	}
}
