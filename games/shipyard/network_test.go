package shipyard

import (
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// launchFleet returns a match, by default on the rough network, in which each player has just
// launched a ship of so many modules, filled in row by row round the core.
func launchFleet(t *testing.T, players, modules int, options ...netsim.Option) scene {
	t.Helper()
	m := building(t, players, append([]netsim.Option{netsim.Rough()}, options...)...)
	for s := range m.ships.All(m.World()) {
		s.Cells[coreCell-side], s.Cells[coreCell+side] = newModule(engine, forward), newModule(cannon, forward)
		for range modules - 3 {
			cell, _ := best(s.Cells.open(), func(cell int) float64 { return -offset(cell).Len() })
			s.Cells[cell] = newModule(hull, forward)
		}
	}
	m.garage.Enter(m.World(), 0)
	m.Run(time.Second)
	return m
}

func TestMotionCostsTheSameForFiveModulesAndForFifty(t *testing.T) {
	const length = 5 * time.Second
	traffic := func(modules int, speed float64) float64 {
		m := launchFleet(t, seats, modules)
		before := m.Client(0).Stats().BytesDown
		// The same engine would move the two differently, so both are led through one dance.
		for range length / oneTick {
			w := m.World()
			for s := range m.ships.All(w) {
				beat := w.Time() + float64(m.ships.Owner(w, s))
				s.Vel, s.Spin = geom.Polar(speed, beat), speed/10*geom.Sin(2*beat)
			}
			m.Run(oneTick)
		}
		if drawn := count(m.ships.First(m.Client(1).World()).Cells, anyPart); drawn != modules {
			t.Fatalf("a ship of %d modules is drawn with %d", modules, drawn)
		}
		return float64(m.Client(0).Stats().BytesDown-before) / length.Seconds()
	}
	resting, small, large := traffic(50, 0), traffic(5, 15), traffic(50, 15)
	t.Logf("B/s: %.0f at rest, %.0f with 5 modules, %.0f with 50", resting, small, large)
	if large > small*1.02 || large < small*0.98 || small < 2*resting {
		t.Error("the two in motion should be alike, and far above rest")
	}
}

// A step is as large however short the frames, and a smooth change shrinks with them.
func TestDrawnShipsHaveNoStepsInPositionOrVelocity(t *testing.T) {
	type steps struct{ position, velocity, angle, spin float64 }
	look := func(frameRate int) (most steps) {
		m := launchFleet(t, 2, 9, netsim.FrameRate(frameRate))
		frame := time.Second / time.Duration(frameRate)
		// The second ship rams the first, whose pilot never holds a course.
		mine, other := m.ship(0), m.ship(1)
		other.Pos, other.Vel = mine.Pos.Add(geom.Vec2{X: 18, Y: 1}), geom.Vec2{X: -topSpeed}
		var last ship
		var vel geom.Vec2
		var spin float64
		for i := range 3 * frameRate {
			if beat := 3 * i / frameRate; beat >= 3 {
				m.Input(0, input{Thrust: [4]bool{forward: beat%2 == 0}, Steer: fullSteer * (beat%3 - 1)})
			}
			m.Run(frame)
			now := *m.ships.Of(m.Client(1).World(), m.Client(0).Player())
			move, turn := now.Pos.Sub(last.Pos), geom.WrapAngle(now.Angle-last.Angle)
			nowVel, nowSpin := move.Scale(float64(frameRate)), turn*float64(frameRate)
			if i >= 2 {
				most = steps{
					max(most.position, move.Len()), max(most.velocity, nowVel.Dist(vel), now.Vel.Dist(last.Vel)),
					max(most.angle, turn, -turn), max(most.spin, nowSpin-spin, spin-nowSpin),
				}
			}
			last, vel, spin = now, nowVel, nowSpin
		}
		if mine.Vel.X > -1 {
			t.Fatalf("the ship was not rammed: it moves at %v", mine.Vel)
		}
		return most
	}
	coarse, fine := look(200), look(2000)
	t.Logf("the most in a frame of 5 ms: %+v; of 0.5 ms: %+v", coarse, fine)
	if fine.position > coarse.position/5 || fine.velocity > coarse.velocity/5 || fine.angle > coarse.angle/5 || fine.spin > coarse.spin/5 {
		t.Error("a change did not shrink with the frames")
	}
}

func TestInputGoesAtOnceAndAHeldKeyCostsNothing(t *testing.T) {
	m := launchFleet(t, 1, 5, netsim.Over(netsim.Network{RTT: 150 * time.Millisecond}))
	m.Run(time.Minute) // A new link is taken to be lossy until it shows otherwise.
	up := func(d time.Duration) int64 {
		before := m.Client(0).Stats().BytesUp
		m.Run(d)
		return m.Client(0).Stats().BytesUp - before
	}
	idle := up(4*time.Second) / 4
	for _, steer := range []int{1, 2, 3, 4} {
		if m.Input(0, input{Steer: steer}); up(time.Second/30) == 0 {
			t.Error("a change of input was not sent within two frames")
		}
	}
	m.Run(time.Second)
	held := up(4*time.Second) / 4
	if t.Logf("B/s: %d up with no key, %d with one held", idle, held); held > idle+5 || held > 100 {
		t.Error("a held key should cost no more than acks do")
	}
}

func TestEightBotsFightOnTheRoughNetworkWithinTheBudget(t *testing.T) {
	g, y := declare()
	m := netsim.Start(t, g, netsim.Bots(seats), netsim.Rough())
	var peak int64
	var misses []float64 // between where a ship is drawn and where the server has it
	for range 12 {
		before := m.Client(0).Stats().BytesDown
		for range 50 {
			m.Run(100 * time.Millisecond)
			w, scene := m.World(), m.Client(0).World()
			for s := range y.ships.All(w) {
				if drawn := y.ships.Get(scene, y.ships.ID(w, s)); drawn != nil && y.space.Active(scene) {
					misses = append(misses, drawn.Pos.Dist(s.Pos))
				}
			}
		}
		peak = max(peak, (m.Client(0).Stats().BytesDown-before)/5)
	}
	slices.Sort(misses)
	usual, rare := misses[len(misses)/2], misses[len(misses)*99/100]
	t.Logf("B/s: %d in the busiest 5 s. Metres from the truth: %.2f at the median, %.2f at the 99th percentile", peak, usual, rare)
	if r := m.Finish(); !r.Converged || r.Events["killed"] == 0 || r.DownBytesPerClientS >= 1900 ||
		r.EventsLost+r.EventsDoubled+r.Disconnects != 0 || usual > 0.5 {
		t.Errorf("%+v", r)
	}
}
