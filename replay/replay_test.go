package replay_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/netsim"
	"github.com/sametick/sametick/replay"
)

// memory is a file that is never full.
type memory struct{ bytes.Buffer }

func (*memory) Close() error { return nil }

func (m *memory) create() (io.WriteCloser, error) { return m, nil }

// record returns the file of a match in which play does what it likes.
func record(t testing.TB, game *sametick.Game, play func(*netsim.Match), options ...netsim.Option) []byte {
	t.Helper()
	var file memory
	recorder := replay.Record(replay.Config{Create: file.create, Patient: true})
	play(netsim.Start(t, game, append(options, netsim.Record(recorder.Hook()))...))
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func runFor(d time.Duration) func(*netsim.Match) { return func(m *netsim.Match) { m.Run(d) } }

func open(t testing.TB, data []byte) *replay.Replay {
	t.Helper()
	r, err := replay.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSummaryTellsWhoPlayedAndWhatHappened(t *testing.T) {
	var killed []arena.Killed
	data := record(t, arena.Game(), func(m *netsim.Match) {
		m.RunUntil(func() bool {
			killed = nil
			for _, e := range m.Events(0) {
				if kill, ok := e.Value.(arena.Killed); ok {
					killed = append(killed, kill)
				}
			}
			return killed != nil
		})
	}, netsim.Players(1), netsim.Bots(5), netsim.Seed(7), netsim.Set("score", "9"), netsim.Set("send", "20"))
	s := open(t, data).Summary()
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

// A hand is less steady than a bot, so the players here move the mouse in every frame, by chance.
func TestAFullArenaTakesUnder500kBAMinute(t *testing.T) {
	const players, length, budget = 16, 9 * time.Second, 500_000
	restless := func(m *netsim.Match) {
		random, inputs, turns := rand.New(rand.NewPCG(1, 2)), [players]arena.Input{}, [players]float64{}
		for range length * 60 / time.Second {
			for i := range inputs {
				in := &inputs[i]
				turns[i] = 0.9*turns[i] + 0.02*random.NormFloat64()
				in.Yaw, in.Pitch = in.Yaw+turns[i], 0.95*in.Pitch+0.01*random.NormFloat64()
				if random.IntN(20) == 0 {
					in.Forward, in.Right = float64(random.IntN(3)-1), float64(random.IntN(3)-1)
					in.Fire, in.Jump = random.IntN(2) == 0, random.IntN(4) == 0
				}
				m.Input(i, *in)
			}
			m.Run(time.Second / 60)
		}
	}
	for who, data := range map[string][]byte{
		"bots":           record(t, arena.Game(), runFor(length), netsim.Bots(players), netsim.Rough()),
		"restless hands": record(t, arena.Game(), restless, netsim.Players(players), netsim.Rough()),
	} {
		perMinute := float64(len(data)) / length.Minutes()
		if t.Logf("%s take %.0f bytes a minute", who, perMinute); perMinute >= budget {
			t.Errorf("that is over %d", budget)
		}
	}
}
