package shipyard

import (
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// launchFleet returns a match on the rough network in which each player has just
// launched a ship of so many modules, filled in row by row round the core.
func launchFleet(t *testing.T, players, modules int, options ...netsim.Option) (*netsim.Match, *shipyard) {
	t.Helper()
	g, y := declare()
	m := netsim.Start(t, g, append(options, netsim.Players(players), netsim.Rough(),
		netsim.Set("asteroids", "0"), netsim.Set("arena", "200"), netsim.Set("round", "600"))...)
	if err := m.Request(0, Start{}); err != nil {
		t.Fatal(err)
	}
	for s := range y.ships.All(m.World()) {
		s.Cells[coreCell-side], s.Cells[coreCell+side] = newModule(Engine, Forward), newModule(Cannon, Forward)
		for range modules - 3 {
			cell, _ := best(s.Cells.open(), func(cell int) float64 { return -offset(cell).Len() })
			s.Cells[cell] = newModule(Hull, Forward)
		}
	}
	y.garage.Enter(m.World(), 0)
	m.Run(time.Second)
	return m, y
}

func TestMotionCostsTheSameForFiveModulesAndForFifty(t *testing.T) {
	const length = 10 * time.Second
	traffic := func(modules int, speed float64) float64 {
		m, y := launchFleet(t, seats, modules)
		before := m.Client(0).Stats().BytesDown
		// The same engine would move the two differently, so both are led through one dance.
		for range length / (time.Second / 60) {
			w := m.World()
			for s := range y.ships.All(w) {
				beat := w.Time() + float64(y.ships.Owner(w, s))
				s.Vel, s.Spin = geom.Vec2{X: speed}.Rotate(beat), speed/10*geom.Sin(2*beat)
			}
			m.Run(time.Second / 60)
		}
		drawn := 0
		for _, module := range y.ships.First(m.Client(1).World()).Cells {
			drawn += min(int(module.Part), 1)
		}
		if drawn != modules {
			t.Fatalf("a ship of %d modules is drawn with %d", modules, drawn)
		}
		return float64(m.Client(0).Stats().BytesDown-before) / length.Seconds()
	}
	resting, small, large := traffic(50, 0), traffic(5, 15), traffic(50, 15)
	t.Logf("B/s: %.0f at rest, %.0f with 5 modules, %.0f with 50", resting, small, large)
	if large > small*1.02 || large < small*0.98 || small < 3*resting {
		t.Error("the two in motion should be alike, and far above rest")
	}
}

// A step is as large however short the frames, and a smooth change shrinks with them.
func TestDrawnShipsHaveNoStepsInPositionOrVelocity(t *testing.T) {
	type steps struct{ position, velocity, angle, spin float64 }
	look := func(frameRate int) (most steps) {
		m, y := launchFleet(t, 2, 9, netsim.FrameRate(frameRate))
		w, frame := m.World(), time.Second/time.Duration(frameRate)
		// The second ship rams the first, whose pilot keeps changing her mind.
		mine, other := y.ships.Of(w, m.Client(0).Player()), y.ships.Of(w, m.Client(1).Player())
		other.Pos, other.Vel = mine.Pos.Add(geom.Vec2{X: 18, Y: 1}), geom.Vec2{X: -topSpeed}
		var last Ship
		var vel geom.Vec2
		var spin float64
		for i := range 3 * frameRate {
			if beat := 3 * i / frameRate; beat >= 3 {
				m.Input(0, Input{Thrust: [4]bool{Forward: beat%2 == 0}, Steer: fullSteer * (beat%3 - 1)})
			}
			m.Run(frame)
			now := *y.ships.Of(m.Client(1).World(), m.Client(0).Player())
			move, turn := now.Pos.Sub(last.Pos), geom.WrapAngle(now.Angle-last.Angle)
			nowVel, nowSpin := move.Scale(float64(frameRate)), turn*float64(frameRate)
			if i >= 2 {
				most = steps{
					max(most.position, move.Len()), max(most.velocity, nowVel.Sub(vel).Len(), now.Vel.Sub(last.Vel).Len()),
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

func TestEightBotsFightOnTheRoughNetworkWithinTheBudget(t *testing.T) {
	m := netsim.Start(t, Game(), netsim.Bots(seats), netsim.Rough())
	m.Run(time.Minute)
	r := m.Finish()
	if !r.Converged || r.Events["killed"] == 0 || r.DownBytesPerClientS >= 1900 || r.EventsLost+r.EventsDoubled+r.Disconnects != 0 {
		t.Errorf("%+v", r)
	}
}
