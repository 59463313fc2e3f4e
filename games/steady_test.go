package games_test

import (
	"testing"

	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/core"
)

func TestTheRulesAllocateNothingInAnUneventfulTick(t *testing.T) {
	forEachGame(t, steerWithoutAllocating)
	t.Run("wizards run by the server", func(t *testing.T) {
		steerWithoutAllocating(t, subject{wizards.Game, map[string]string{"authority": "server"}})
	})
}

// steerWithoutAllocating has the players push every stick half way, and press no button.
// A few ticks are still eventful: shots that were in the air land, and some fall off the edge.
func steerWithoutAllocating(t *testing.T, game subject) {
	w := core.WorldOf(openFight(game).World())
	row, control := w.Game.Input.NewRow(), &core.Control{Input: w.Game.Input.New()}
	for i, f := range w.Game.Input.Fields {
		row[i] = f.Max / 2
	}
	w.Game.Input.Unpack(control.Input, row)
	controlOf := func(p core.Player) *core.Control {
		if p == 0 {
			return nil
		}
		return control
	}
	quiet := 0
	for range 300 {
		if testing.AllocsPerRun(1, func() {
			w.Emitted, w.Updates = w.Emitted[:0], w.Updates[:0]
			w.Step(controlOf)
		}) == 0 {
			quiet++
		}
	}
	if t.Logf("%d ticks of 300 allocated nothing", quiet); quiet < 270 {
		t.Fail()
	}
}
