package bridge

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/netsim"
)

func TestAReplayIsReportedAsThePageReadsIt(t *testing.T) {
	data := replaytest.Record(t, lamps(), func(m *netsim.Match) {
		m.Input(0, dimmer{Level: 1, Click: true})
		m.Run(2 * time.Second)
	}, netsim.Players(1))
	var s screening
	if r := (reader{s.open([]*sametick.Game{sametick.NewGame("other")}, data)}); !strings.Contains(r.words(), `"lamps", and this page has no such game`) {
		t.Errorf("another game's page is told %v", s.out)
	}
	if r := (reader{s.open([]*sametick.Game{lamps()}, data)}); r.words() != "" || r.words() != "lamps" || r.words() != "" || r.take(3)[1] != 60 {
		t.Fatalf("its own is told %v", s.out)
	}
	r := reader{s.show(99, 1, false)}
	if r.words() != "" || !slices.Equal(r.take(3), []float64{1, 1, 1}) || r.words() != "Player 1" {
		t.Fatalf("the seats are wrong in %v", s.out)
	}
	// The seat's flags, the tick, the room's owner, the phase, and one lamp with its id, owner, life and level.
	if got := r.take(11); !slices.Equal(got, []float64{0, 1, 100, 1, 0, 0, 1, 2, 1, 0, 1}) {
		t.Errorf("the scene starts with %v", got)
	}
	if warm, events := r.take(1)[0], r.take(4); warm < 1 || warm > 2 || !slices.Equal(events, []float64{1, 0, 0, 7}) {
		t.Errorf("the timer has %v s left, and the events are %v", warm, events)
	}
	if r := (reader{s.show(100, 1, false)}); r.words() != "" || r.whole() != 0 {
		t.Error("the seats were told again")
	}
}
