package arena

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/netsim"
)

// A hand is less steady than a bot, so the players here move the mouse in every frame, by chance.
func TestAFullArenaTakesUnder500kBAMinute(t *testing.T) {
	const players, length, budget = 16, 9 * time.Second, 500_000
	restless := func(m *netsim.Match) {
		random, inputs, turns := rand.New(rand.NewPCG(1, 2)), [players]input{}, [players]float64{}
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
		"bots":           replaytest.Record(t, Game(), replaytest.For(length), netsim.Bots(players), netsim.Rough()),
		"restless hands": replaytest.Record(t, Game(), restless, netsim.Players(players), netsim.Rough()),
	} {
		perMinute := float64(len(data)) / length.Minutes()
		if t.Logf("%s take %.0f bytes a minute", who, perMinute); perMinute >= budget {
			t.Errorf("that is over %d", budget)
		}
	}
}
