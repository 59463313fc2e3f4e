package games_test

import (
	"flag"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/netsim"
)

var endure = flag.Duration("endure", 0, "how much virtual time to watch each game's memory for, such as 1h")

var dreadful = netsim.Network{RTT: 400 * time.Millisecond, Jitter: 100 * time.Millisecond, Loss: 0.25}

func (s subject) simulate(t *testing.T, length time.Duration, progress func(time.Duration) error, more ...netsim.Option) {
	t.Helper()
	options := append([]netsim.Option{netsim.Bots(4)}, more...)
	for name, value := range s.settings {
		options = append(options, netsim.Set(name, value))
	}
	r, err := netsim.Simulate(s.rules(), length, progress, options...)
	if err != nil || !r.Converged || r.EventsLost+r.EventsDoubled+r.Disconnects > 0 || r.Desyncs > 0 {
		t.Errorf("%v: %+v", err, r)
	}
}

func TestNothingIsLostOnADreadfulNetwork(t *testing.T) {
	forEachGame(t, func(t *testing.T, game subject) {
		game.simulate(t, 20*time.Second, nil, netsim.Over(dreadful))
	})
}

// Such a WebSocket has the delays of a queue whatever is sent, and nearly all that Hoverjet sends cannot be left out.
func TestRelayedInputsKeepUpOverADreadfulWebSocket(t *testing.T) {
	socket := dreadful
	socket.Ordered = true
	subject{rules: hoverjet.Game}.simulate(t, 30*time.Second, nil, netsim.Over(socket), netsim.Bots(8), netsim.Seed(2))
}

func TestNothingIsLostInBlackouts(t *testing.T) {
	trace, err := netsim.ReadTrace(strings.NewReader("time_ms,delay_ms,loss\n0,60,0.02\n5000,60,1\n6500,60,0.02\n"))
	if err != nil {
		t.Fatal(err)
	}
	forEachGame(t, func(t *testing.T, game subject) {
		game.simulate(t, 18*time.Second, nil, netsim.Over(netsim.Network{Trace: trace}))
	})
}

// The heap holds the simulator as well as the server and its clients. It is read twenty times, and the most in the
// last quarter is set against the most in the first half, since a game holds more at some stages of a round than at others.
func TestMemoryStaysFlatInEveryGame(t *testing.T) {
	if *endure == 0 {
		t.Skip("it takes minutes: pass -endure 1h")
	}
	const readings, slack = 20, 1.1
	forEachGame(t, func(t *testing.T, game subject) {
		var heaps []uint64
		before := liveHeap()
		game.simulate(t, *endure, func(done time.Duration) error {
			if done >= *endure*time.Duration(len(heaps)+1)/readings {
				heaps = append(heaps, (liveHeap()-before)>>10)
			}
			return nil
		}, netsim.Rough())
		t.Logf("live heap in kB: %v", heaps)
		if early, late := slices.Max(heaps[:readings/2]), slices.Max(heaps[readings*3/4:]); float64(late) > slack*float64(early) {
			t.Errorf("it grew from %d kB to %d", early, late)
		}
	})
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
