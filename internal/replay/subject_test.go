package replay_test

import (
	"errors"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
)

func TestAMatchThatDependsOnSubjectsRunsAgain(t *testing.T) {
	favouring := func(favourite string) *sametick.Game {
		g := testgame.New()
		g.OnJoin(func(w *sametick.World, p sametick.Player) {
			if w.Subject(p) == favourite {
				g.Runners.Of(w, p).Health = 50
			}
		})
		return g.Game
	}
	data := replaytest.Record(t, favouring("user|zoë"), func(m *netsim.Match) {
		m.Run(4 * time.Second) // The next join is in another block.
		m.Join()
		m.Run(time.Second)
	}, netsim.Players(2), netsim.Subjects("user|ada", "", "user|zoë"))
	file := replaytest.Verify(t, data, favouring("user|zoë"))
	if _, differs := errors.AsType[*replay.DifferenceError](file.Verify(t.Context(), favouring("user|zoe"))); !differs {
		t.Error("the match does not depend on the subject")
	}
}
