package netsim

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
)

// lead returns how far the first player's input clock is ahead of the server's, as of its last frame.
func (p *pitch) lead() time.Duration {
	ticks := p.players[0].world.Own - float64(p.World().Tick())
	return time.Duration(ticks*float64(frame)) - (p.now - p.ticked)
}

// assertNormal has the first player walk in five bursts, and checks that all of it counts, and is seen, as on any other day.
func (p *pitch) assertNormal() {
	p.t.Helper()
	me, from := p.players[0], p.body(0).Pos.Y
	before, room := me.client.Stats(), p.server.Stats()
	me.delay, me.frames = 0, 0
	var lead time.Duration
	for range 5 {
		lead = max(lead, p.lead().Abs())
		p.Input(0, northward)
		p.Run(100 * ms)
		p.Input(0, keys{})
		p.Run(100 * ms)
	}
	after, delay := me.client.Stats(), time.Duration(me.delay/float64(me.frames)*float64(frame))
	if p.server.Stats() != room || after.Corrections != before.Corrections || after.StarvedFrames != before.StarvedFrames {
		p.t.Errorf("the room went from %+v to %+v, with %d corrections and %d starved frames", room, p.server.Stats(),
			after.Corrections-before.Corrections, after.StarvedFrames-before.StarvedFrames)
	}
	if most := pitchRTT/2 + 120*ms; delay.Abs() > most || lead > most {
		p.t.Errorf("the view is %v behind, and the input clock is up to %v off", delay, lead)
	}
	if p.Run(500 * ms); math.Abs(p.drawn(1, 0).Pos.Y-from-pace/2) > 0.55 {
		p.t.Errorf("half a second of walking is seen to take the body from %v to %v", from, p.drawn(1, 0).Pos.Y)
	}
}

func TestEveryPolicyIsDrawnAlikeWhileTicksOutgrowTheirBits(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		film := func(first int64) (seen []float64) {
			p := tr.start(t, tr.over(rough), FirstTick(first))
			p.Input(0, keys{Throw: true})
			p.Input(1, keys{Move: geom.Vec2{Y: 0.05}, Zap: true})
			p.eachFrame(2*time.Second, func() {
				scene := p.Client(0).World()
				seen = append(seen, p.drawn(0, 1).Pos.Y, float64(p.drawn(0, 1).Wounds), float64(p.Balls.Count(scene)), float64(len(p.Events(0))))
			})
			if p.body(1).Wounds == 0 {
				t.Errorf("from tick %d no ball hit", first)
			}
			return seen
		}
		usual := film(1000)
		for _, boundary := range []int64{1 << 16, 1 << 17, 1 << 32, 1 << 33} { // Snapshots count every other tick.
			if !slices.EqualFunc(film(boundary-200), usual, func(a, b float64) bool { return math.Abs(a-b) < 0.001 }) {
				t.Errorf("around tick %d the player saw something else", boundary)
			}
		}
	})
}

// leave has the first player walk, and the second throw, until the first is away for some time. It returns on the last
// frame of that, having checked that the first's keys were let go.
func (p *pitch) leave(length time.Duration, away func(me *player, until time.Duration)) {
	p.t.Helper()
	p.Input(0, northward)
	p.Input(1, keys{Throw: true})
	p.Run(time.Second)
	away(p.players[0], p.now+length)
	p.Run(2500 * ms)
	stopped := p.body(0).Pos
	if p.Run(length - 2500*ms - 1); p.body(0).Pos != stopped || p.body(0).Vel != (geom.Vec2{}) || stopped.Y > 2*pace {
		p.t.Errorf("with nobody at the keys the body went from %v to %+v", stopped, *p.body(0))
	}
}

// assertCalmReturn checks the first second after an absence: the other player's throws come at their usual pace and none
// from before, and the player's own body stays where it was left.
func (p *pitch) assertCalmReturn() {
	p.t.Helper()
	seen, tick, at := len(p.Events(0)), p.World().Tick(), p.body(0).Pos
	p.Run(time.Second)
	for _, e := range p.Events(0)[seen:] {
		if age := p.game.Duration(tick - e.Tick); age > 300*ms {
			p.t.Fatalf("a %s from %v before the return was played", e.Name, age)
		}
	}
	if off := p.drawn(0, 0).Pos.Sub(at).Len(); off > 0.01 {
		p.t.Errorf("the player's body is drawn %v from where it was left", off)
	}
}

func TestAHiddenTabLetsGoAndReturnsCalmlyUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t)
		p.leave(20*time.Second, func(me *player, until time.Duration) { me.hidden = until })
		if held := p.players[0].world.Load(); held > 10 {
			t.Errorf("the hidden client holds %d entities, and the room has %d", held, p.world.Load())
		}
		p.assertCalmReturn()
		p.assertNormal()
	})
}

func TestPlayIsNormalASecondAfterSleepWhateverTheClockDid(t *testing.T) {
	const length = 4 * time.Second
	for name, jump := range map[string]time.Duration{"ran on": 0, "stood still": -length, "gained 3 s": 3 * time.Second, "gained an hour": time.Hour} {
		t.Run(name, func(t *testing.T) {
			eachTrial(t, func(t *testing.T, tr trial) {
				p := tr.start(t)
				p.leave(length, func(me *player, until time.Duration) {
					if me.frozen, me.origin = until, me.origin+jump; !tr.ordered { // Only a stream keeps what came meanwhile.
						p.cut(length, &me.link.down)
					}
				})
				p.assertCalmReturn()
				p.assertNormal()
			})
		})
	}
}

func TestClocksAgreeWithinTwoSecondsOfAStallUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t)
		for _, length := range []time.Duration{500 * ms, 4 * time.Second, 5 * time.Second} { // The last ends the connection.
			for _, until := range []*time.Duration{&p.stalled, &p.players[0].frozen} {
				*until = p.now + length
				p.Run(length + 2*time.Second)
				p.assertNormal()
			}
		}
		if seats := p.server.Seats(); len(seats) != 2 || p.Client(0).Status() != client.Playing {
			t.Errorf("the seats are %v, and the status %v", seats, p.Client(0).Status())
		}
	})
}

func TestTheInputMarginHoldsWhileAClockDriftsUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		// A minute at this rate is as far out as fifty are at 200 ppm.
		drift := map[bool]time.Duration{false: 10 * ms, true: -10 * ms}[tr.ordered]
		p := tr.start(t, Players(1))
		margin := func() (sum time.Duration) {
			p.players[0].drew = func() { sum += p.lead() }
			p.Run(2 * time.Second)
			p.players[0].drew = nil
			return sum / (2 * usualFrameRate)
		}
		me := p.players[0]
		me.origin, me.drift = me.origin-time.Duration(p.now.Milliseconds())*drift/1000, drift
		p.Run(35 * time.Second) // Until then the margin allows for loss that may yet show.
		before := margin()
		if p.Run(30 * time.Second); (margin() - before).Abs() > 4*ms {
			t.Errorf("the margin went from %v to %v", before, margin())
		}
	})
}

func TestNoInputIsLateWithNoDelayUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for seed := range uint64(3) {
			p := tr.start(t, tr.over(Network{}), Seed(seed))
			walked := map[int64]float64{} // by tick, as the player's machine had it
			if tr.policy == sametick.Owned {
				p.players[0].drew = func() { walked[p.Client(0).World().Tick()] = p.drawn(0, 0).Vel.Y }
			}
			step := 0.0
			p.eachFrame(2*time.Second, func() {
				step++
				p.Input(0, keys{Move: geom.Vec2{Y: step / 127}})
				if vel, ok := walked[p.World().Tick()]; ok && p.World().Tick()%2 == 0 && p.body(0).Vel.Y < vel {
					t.Fatalf("seed %d: the state of tick %d was late", seed, p.World().Tick())
				}
			})
			if late := p.server.Stats().LateInputs; late != 0 || p.body(0).Pos.Y < 4 {
				t.Errorf("seed %d: %d inputs were late, and the body is at %v", seed, late, p.body(0).Pos)
			}
		}
	})
}

func TestOthersGoOnBrieflyAndNeverBackWhenSnapshotsStopUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		// How long each goes on from when the last snapshot was sent. An interpolated one has its view's delay, and then coasts.
		coast := map[sametick.Policy]time.Duration{sametick.Extrapolated: 440 * ms, sametick.InputDriven: 1920 * ms}[tr.policy]
		coast = max(coast, 180*ms)
		p := tr.start(t)
		p.Input(1, northward)
		follow := func(d time.Duration) (moved time.Duration) {
			began, last := p.now, p.drawn(0, 1).Pos.Y
			p.eachFrame(d, func() {
				y := p.drawn(0, 1).Pos.Y
				if y < last {
					t.Fatalf("%v in, the body went back from %v to %v", p.now, last, y)
				} else if y > last {
					moved = p.now - began
				}
				last = y
			})
			return moved
		}
		for _, outage := range []time.Duration{300 * ms, coast + 500*ms} {
			follow(1500 * ms)
			p.cut(outage, &p.Link(0).down)
			if moved := follow(outage); (moved - min(coast, outage)).Abs() > 50*ms {
				t.Errorf("in an outage of %v it went on for %v", outage, moved)
			}
		}
		p.Link(0).Set(Network{RTT: 800 * ms}) // Snapshots resume by a longer way, which sets the view's clock back.
		if follow(3 * time.Second); math.Abs(p.drawn(0, 1).Pos.Y-p.body(1).Pos.Y) > 0.6*pace {
			t.Errorf("it is then drawn at %v, and is at %v", p.drawn(0, 1).Pos, p.body(1).Pos)
		}
	})
}
