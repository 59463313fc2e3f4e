package netsim

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

const narrowRTT = 80 * ms

func overBothTransports(t *testing.T, test func(t *testing.T, ordered bool)) {
	for _, ordered := range []bool{false, true} {
		t.Run(fmt.Sprint("ordered ", ordered), func(t *testing.T) { test(t, ordered) })
	}
}

// restless has crates jump about, which no predictor can follow, so that 200 take over 20 kB a second.
func restless(g *testgame.Game) {
	stamped(g)
	g.OnTick(func(w *sametick.World) {
		for c := range g.Crates.All(w) {
			c.Pos.Y, c.Pos.Z, c.Facing = w.Random(), w.Random(), w.Random()
		}
	})
}

// usage runs the match, and returns the bytes a second that the first player got, and how long packets queued each way.
func (m *Match) usage(d time.Duration) (bytes, queueDownMs, queueUpMs float64) {
	p := m.players[0]
	p.startCounting()
	m.Run(d)
	return float64(p.client.Stats().BytesDown-p.atStart.BytesDown) / d.Seconds(), p.link.down.waits.meanMs(), p.link.up.waits.meanMs()
}

func TestALinkThatNarrowsIsSentLessNearestFirstAndRecovers(t *testing.T) {
	overBothTransports(t, func(t *testing.T, ordered bool) {
		const bandwidth = 6000
		f := startField(t, 0, 0, restless, Over(Network{RTT: narrowRTT, Ordered: ordered}))
		ids := f.spread(200)
		f.Run(time.Second)
		wide, _, _ := f.usage(time.Second)

		f.Link(0).Set(Network{RTT: narrowRTT, Bandwidth: bandwidth})
		f.Run(6 * time.Second)
		if bytes, queue, _ := f.usage(8 * time.Second); wide < 3*bandwidth || bytes < 0.85*bandwidth || queue > 40 {
			t.Errorf("a wide link carried %v bytes a second, and a narrow one %v behind a queue of %v ms", wide, bytes, queue)
		}
		if turns := f.turns(ids, 5*time.Second); turns[199] == 0 || turns[5] < 4*turns[199] {
			t.Errorf("at 6 and 200 m, crates had %d and %d turns", turns[5], turns[199])
		}

		f.Link(0).Set(Network{RTT: narrowRTT})
		f.Run(8 * time.Second)
		if turns := f.turns(ids, time.Second); turns[199] < 29 {
			t.Errorf("on a wide link again, the farthest crate had %d turns in a second", turns[199])
		}
		if r := f.Finish(); !r.Converged || r.Disconnects > 0 {
			t.Errorf("%+v", r)
		}
	})
}

func TestAJoinerOnANarrowLinkIsNotBuriedBeforeThatShows(t *testing.T) {
	overBothTransports(t, func(t *testing.T, ordered bool) {
		f := startField(t, 0, 0, restless, Players(0), Over(Network{RTT: narrowRTT, Bandwidth: 8000, Ordered: ordered}))
		f.spread(1000)
		f.Join()
		for range 30 {
			if f.Run(100 * ms); f.Link(0).down.busyUntil-f.now > 1500*ms {
				t.Fatalf("%v of packets are queued", f.Link(0).down.busyUntil-f.now)
			}
		}
	})
}

func TestALinkThatIsALittleNarrowIsSentFewerSnapshotsAndAllOfEach(t *testing.T) {
	f := startField(t, 0, 0, restless, Over(Network{RTT: narrowRTT, Ordered: true}))
	ids := f.spread(100)
	wide, _, _ := f.usage(2 * time.Second)
	f.Link(0).Set(Network{RTT: narrowRTT, Bandwidth: int(0.75 * wide)})
	f.Run(4 * time.Second)
	if turns := f.turns(ids, 4*time.Second); turns[0] > 4*25 || turns[99] < 4*15 || turns[99] < turns[0]*9/10 {
		t.Errorf("the nearest crate had %d turns in 4 s, and the farthest %d", turns[0], turns[99])
	}
}

func TestEventsGetThroughALinkThatEntitiesWouldFill(t *testing.T) {
	overBothTransports(t, func(t *testing.T, ordered bool) {
		f := startField(t, 0, 0, restless, Over(Network{RTT: narrowRTT, Bandwidth: 3000, Ordered: ordered}))
		ids := f.spread(200)
		f.Run(8 * time.Second)
		const notes = 1000
		for i := range notes {
			f.Notes.Emit(f.World(), testgame.Note{Count: i})
		}
		if turns := f.turns(ids, 3*time.Second); turns[0] < 3 {
			t.Errorf("the nearest crate had %d turns among the events", turns[0])
		}
		if f.Run(5 * time.Second); len(f.Events(0)) != notes {
			t.Errorf("%d events of %d have come", len(f.Events(0)), notes)
		}
	})
}

func TestAPlayerSendsLessOverANarrowLinkAndLosesNoPress(t *testing.T) {
	overBothTransports(t, func(t *testing.T, ordered bool) {
		y := startYard(t, Over(Network{RTT: narrowRTT, Bandwidth: 700, Ordered: ordered}))
		presses, frames := 0, 0
		y.players[0].drew = func() {
			frames++
			if frames%30 == 0 {
				presses++
			}
			sway := geom.Vec2{X: math.Sin(float64(frames)), Y: math.Cos(float64(frames))}
			y.Input(0, testgame.Input{Move: sway, Aim: float64(frames), Jump: frames%30 == 0})
		}
		y.Run(10 * time.Second)
		missed := presses - y.runner(0).Jumps
		_, _, queue := y.usage(20 * time.Second)
		if queue > 80 || presses-y.runner(0).Jumps > missed+1 {
			t.Errorf("input queued for %v ms, and the server had %d presses of %d", queue, y.runner(0).Jumps+missed, presses)
		}
	})
}

func TestLossJitterAndANewRouteAreNotTakenForANarrowLink(t *testing.T) {
	for name, then := range map[string]Network{
		"loss":        {RTT: narrowRTT, Loss: 0.25},
		"jitter":      {RTT: 2 * narrowRTT, Jitter: narrowRTT},
		"a new route": {RTT: 5 * narrowRTT},
	} {
		t.Run(name, func(t *testing.T) {
			f := startField(t, 0, 0, restless, Over(Network{RTT: narrowRTT}))
			f.spread(100)
			f.Run(time.Second)
			before, _, _ := f.usage(time.Second)
			f.Link(0).Set(then)
			f.Run(4 * time.Second)
			if after, _, _ := f.usage(4 * time.Second); after < 0.9*before*(1-then.Loss) {
				t.Errorf("%v bytes a second fell to %v", before, after)
			}
		})
	}
}

func TestLossComesInBurstsAndPacketsTwiceAsAsked(t *testing.T) {
	const packets = 40_000
	y := startYard(t)
	l := y.Link(0)
	l.Set(Network{Loss: 0.2, Burst: 8, Duplicates: 0.5})
	arrivals, bursts, lost := make([]int, packets), 0, 0
	way := &conn{link: l, way: &lane{}}
	way.deliver = func(packet []byte) { arrivals[int(packet[0])<<8|int(packet[1])]++ }
	for i := range packets {
		way.Send([]byte{byte(i >> 8), byte(i)})
	}
	y.Run(frame)
	twice := 0
	for i, n := range arrivals {
		if twice += n / 2; n == 0 {
			if lost++; i == 0 || arrivals[i-1] > 0 {
				bursts++
			}
		}
	}
	share, length, doubled := ratio(lost, packets), ratio(lost, bursts), ratio(twice, packets-lost)
	if math.Abs(share-0.2) > 0.03 || math.Abs(length-8) > 1 || math.Abs(doubled-0.5) > 0.03 {
		t.Errorf("a share of %v was lost in bursts of %v, and %v came twice", share, length, doubled)
	}
}

func TestEventsWaitForAJoinerHoweverSlowlyItJoins(t *testing.T) {
	g := testgame.New()
	g.OnJoin(func(w *sametick.World, p sametick.Player) { g.Notes.EmitTo(w, p, testgame.Note{Count: 7}) })
	m := Start(t, g.Game, Over(Network{RTT: narrowRTT}))
	if err := m.addPlayer(false); err != nil {
		t.Fatal(err)
	}
	m.cut(3*time.Second, &m.Link(0).up) // Its hello has gone, and its answer to the welcome will not.
	if m.Run(4 * time.Second); len(m.Events(0)) != 1 {
		t.Errorf("the view was given %v", m.Events(0))
	}
}

// Acks can be stuck behind the very packets that they are for, as when both ways share one radio.
func TestLateAcksDoNotOpenTheFloodgates(t *testing.T) {
	f := startField(t, 0, 0, restless, Over(Network{RTT: narrowRTT}))
	f.spread(500)
	f.Run(time.Second)
	f.cut(4*time.Second, &f.Link(0).up)
	f.Run(2 * time.Second)
	if bytes, _, _ := f.usage(2 * time.Second); bytes == 0 || bytes > 8000 {
		t.Errorf("with no acks, the server sent %v bytes a second", bytes)
	}
	f.AssertConverged()
}
