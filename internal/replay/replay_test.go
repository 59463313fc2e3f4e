package replay_test

import (
	"fmt"
	"maps"
	"reflect"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/netsim"
)

func TestSummaryTellsWhoPlayedAndWhatHappened(t *testing.T) {
	type kill struct{ Victim, Killer sametick.Player }
	var killed []kill
	data := replaytest.Record(t, arena.Game(), func(m *netsim.Match) {
		m.RunUntil(func() bool {
			killed = nil
			for _, e := range m.Events(0) {
				if e.Name == "killed" {
					killed = append(killed, reflect.ValueOf(e.Value).Convert(reflect.TypeFor[kill]()).Interface().(kill))
				}
			}
			return killed != nil
		})
	}, netsim.Players(1), netsim.Bots(5), netsim.Seed(7), netsim.Set("score", "9"), netsim.Set("send", "20"))
	s := replaytest.Open(t, data).Summary()
	if want := map[string]string{"score": "9", "hits": "rewound", "tick": "60", "send": "20"}; !maps.Equal(s.Settings, want) {
		t.Errorf("the settings are %v", s.Settings)
	}
	if s.Game != "arena" || s.Seed != 7 || s.Format != 1 || s.Bytes != int64(len(data)) || s.Seconds != float64(s.Ticks)/60 ||
		len(s.Players) != 6 || s.Events["killed"] != len(killed) || s.Events["shot"] == 0 {
		t.Fatalf("after %v the summary is %+v", killed, s)
	}
	for _, p := range s.Players {
		if (p.Kills > 0) != (p.Player == killed[0].Killer) || (p.Deaths > 0) != (p.Player == killed[0].Victim) ||
			p.Name != fmt.Sprint("Player ", p.Player) {
			t.Errorf("after %v it has %+v", killed, p)
		}
	}
}
