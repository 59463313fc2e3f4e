package netsim

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

func TestATapIsOnePressUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for _, rate := range []int{20, 240} {
			p := tr.start(t, tr.over(rough), FrameRate(rate), Players(1))
			for i := range 10 {
				p.Input(0, keys{Press: true})
				p.Run(time.Duration(i%2) * time.Second / 240) // Every other tap lasts a frame of the faster screen.
				p.Input(0, keys{})
				p.Run(403 * ms)
			}
			if p.Run(time.Second); p.body(0).Presses != 10 || p.drawn(0, 0).Presses != 10 {
				t.Errorf("at %d frames a second, 10 taps made %d presses, and %d are drawn", rate, p.body(0).Presses, p.drawn(0, 0).Presses)
			}
		}
	})
}

func TestALostReleaseSticksUnderNoPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for _, outage := range []time.Duration{100 * ms, 3 * time.Second} {
			p := tr.start(t)
			p.Input(0, northward)
			p.Run(time.Second)
			p.cut(outage, &p.Link(0).up)
			p.Input(0, keys{})
			p.eachFrame(outage+time.Second, func() {
				if y := p.body(0).Pos.Y; y > 1.4*pace {
					t.Fatalf("in an outage of %v, a second's walk went on to %v", outage, y)
				}
			})
			if seen := p.drawn(1, 0); seen.Vel.Len() > 0.001 || !near(seen.Pos, p.body(0).Pos) || p.drawn(0, 0).Pos.Sub(seen.Pos).Len() > 0.1 {
				t.Errorf("after an outage of %v the other player sees %+v, and its own %+v", outage, *seen, *p.drawn(0, 0))
			}
		}
	})
}

func TestNeitherAFastClockNorSavedUpInputGainsAnythingUnderAnyPolicy(t *testing.T) {
	for name, cheat := range map[string]func(p *pitch){
		"ten inputs a tick": func(p *pitch) { p.players[0].drift = 9 * time.Second },
		"two seconds saved up": func(p *pitch) {
			up, deliver, until := p.players[0].up, p.players[0].up.deliver, p.now+2*time.Second
			up.deliver = func(packet []byte) { p.at(max(until, p.now), func() { deliver(packet) }) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachTrial(t, func(t *testing.T, tr trial) {
				p := tr.start(t)
				cheat(p)
				p.Input(1, keys{Move: geom.Vec2{Y: 1}, Throw: true})
				var last Body
				p.eachFrame(4*time.Second, func() {
					// Only changes are sent, so each tick needs one.
					p.Input(0, keys{Move: geom.Vec2{Y: -1}, Throw: true, Turn: float64(p.World().Tick()%3 - 1)})
					// An owner's late state is where it was all along, so that alone may jump.
					cheat, fair := *p.body(0), *p.body(1)
					leapt := last.Pos.Y-cheat.Pos.Y > 1.01*pace*frame.Seconds() && tr.policy != sametick.Owned
					if last = cheat; leapt || -cheat.Pos.Y > fair.Pos.Y+0.25 || cheat.Shots > fair.Shots+1 {
						t.Fatalf("the cheat has %+v, and the fair player %+v", cheat, fair)
					}
				})
				if fair := p.body(1); fair.Pos.Y < 3.5*pace || fair.Shots < 18 {
					t.Errorf("the fair player has %+v", *fair)
				}
			})
		})
	}
}

func TestWildInputIsTamedAndAnAxisArrivesExactlyUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t)
		for _, c := range [][2]float64{{1, 1}, {0, 0}, {-1, -1}, {math.NaN(), 0}, {math.Inf(1), 1}, {-1e300, -1}} {
			p.Input(0, keys{Move: geom.Vec2{Y: c[0]}, Turn: c[0]})
			p.Run(time.Second)
			if seen := p.drawn(1, 0); p.body(0).Vel.Y != c[1]*pace || !(math.Abs(seen.Spin-c[1]*whirl) < 1e-9) || !(math.Abs(seen.Pos.Y) < 3*pace) {
				t.Errorf("for an axis of %v the other player sees %+v", c[0], *seen)
			}
		}
	})
}
