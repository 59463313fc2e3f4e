package hoverjet

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// fight has bots play on the rough network until they are all in the air.
func fight(t *testing.T, bots int, options ...netsim.Option) scene {
	t.Helper()
	s := stage(t, 0, append(options, netsim.Bots(bots), netsim.Rough())...)
	s.Run(8 * time.Second)
	return s
}

func TestInputsAloneKeepAFightInStepForAFractionOfTheTraffic(t *testing.T) {
	down := map[string]float64{}
	for _, sync := range []string{"inputs", "predicted"} {
		s := fight(t, 3, netsim.Set("sync", sync))
		s.RunUntil(func() bool { return len(netsim.EventsOf[struck](s.Match, ada)) > 10 })
		report := s.Finish()
		if !report.Converged || report.Desyncs != 0 || report.EventsLost+report.EventsDoubled != 0 {
			t.Errorf("by %s: %+v", sync, report)
		}
		down[sync] = report.DownBytesPerClientS
	}
	if down["inputs"] > down["predicted"]/2 {
		t.Errorf("bytes a second: %v", down)
	}
}

func TestACorruptedJetIsNamedAndRepairedWithinASecond(t *testing.T) {
	s := fight(t, 2)
	id, tick := s.id(s.jet(bo)), int64(0)
	s.Corrupt(ada, func(w *sametick.World) {
		s.jets.Get(w, id).Pos.X += 0.01
		tick = w.Tick() + 2
	})
	s.Run(time.Second)
	want := fmt.Sprintf("[out of step at tick %d: in jet %d, field Pos.X is ", tick, id)
	if logged := fmt.Sprint(s.Desyncs()); !strings.HasPrefix(logged, want) {
		t.Errorf("the log has %s, want %s…", logged, want)
	}
	if report := s.Finish(); !report.Converged || report.Desyncs != 1 {
		t.Errorf("%+v", report)
	}
}

func TestAPilotSeesItsJetAnswerAndItsShotLeaveAtOnce(t *testing.T) {
	s := stage(t, 1, netsim.Over(netsim.Network{RTT: 300 * time.Millisecond}), netsim.FrameRate(60))
	s.launchAt(ada, sky)
	s.Run(time.Second)
	s.hold(ada, input{Roll: 1, Primary: true}, 50*time.Millisecond)
	screen := s.Client(ada).World()
	s.is("shots on the screen", s.shots.Count(screen), 1)
	s.is("shots on the server", s.shots.Count(s.World()), 0)
	s.is("rolling on the screen", s.jets.Of(screen, s.player(ada)).Stick.Roll > 0, true)
	s.Run(time.Second)
	s.is("shots on the screen, once confirmed", s.shots.Count(screen), 1)
	s.is("bangs", len(netsim.EventsOf[fired](s.Match, ada)), 1)
}

// Each frame is set against where the server has the jet when it reaches the tick that was drawn.
func TestOthersJetsAreDrawnCloseToWhereTheyTurnOutToBe(t *testing.T) {
	s := fight(t, 2, netsim.FrameRate(60))
	drawn, misses := map[int64]geom.Vec3{}, []float64{}
	s.watch(8, func() {
		screen := s.Client(ada).World()
		if seen := s.jets.Of(screen, s.player(bo)); seen != nil {
			drawn[screen.Tick()] = seen.Pos
		}
		// A frame is drawn somewhere within its last tick, so only the miss across the jet's path counts.
		if at, ok := drawn[s.World().Tick()]; ok && s.jet(bo) != nil {
			misses = append(misses, at.Sub(s.jet(bo).Pos).Cross(s.jet(bo).Vel.Unit()).Len())
		}
	})
	slices.Sort(misses)
	median, rare := misses[len(misses)/2], misses[len(misses)*99/100]
	t.Logf("over %d ticks, %.2f m at the median and %.2f m at the 99th percentile", len(misses), median, rare)
	if len(misses) < 200 || rare > 2 {
		t.Fail()
	}
}

// Heads and thumbs never rest, so this is the worst case for inputs: eight pilots change four axes in every frame.
func BenchmarkTrafficOfRestlessPilots(b *testing.B) {
	for _, sync := range []string{"inputs", "predicted"} {
		b.Run(sync, func(b *testing.B) {
			for b.Loop() {
				g, r := declare()
				m := netsim.Start(b, g, netsim.Players(seats), netsim.Rough(), netsim.Set("sync", sync))
				for i := range seats {
					scene{m, r, b}.launchAt(i, sky.Add(geom.Vec3{X: float64(100 * i)}))
				}
				for frame := range 30 * 60 {
					for i := range seats {
						at := float64(frame)/10 + float64(i)
						sway, nod := geom.Sin(at), geom.Cos(at)
						m.Input(i, input{Throttle: 0.5, Yaw: sway, Pitch: nod, LookYaw: sway / 2, LookPitch: nod / 2, Primary: true})
					}
					m.Run(time.Second / 60)
				}
				report := m.Finish()
				b.ReportMetric(report.DownBytesPerClientS, "down-B/s")
				b.ReportMetric(report.UpBytesPerClientS, "up-B/s")
			}
		})
	}
}

// A headset rides on the jet as it is drawn, so even a large correction must turn that about as gently as the pilot's own stick does.
func TestACorrectionDoesNotJerkThePilotsHead(t *testing.T) {
	s := stage(t, 1, netsim.Over(netsim.Network{RTT: 300 * time.Millisecond}), netsim.FrameRate(60))
	s.launchAt(ada, orbit)
	s.Input(ada, input{Throttle: 1})
	s.Run(4 * time.Second)
	// jerk returns the most that the nose's rate of turn changes from one frame to the next, in degrees a second.
	jerk := func() (most float64) {
		var nose, rate geom.Vec3
		for frame := range 90 {
			s.Run(time.Second / 60)
			now := s.jets.Of(s.Client(ada).World(), s.player(ada)).toWorld(ahead)
			turn := now.Sub(nose).Scale(60 * 180 / math.Pi)
			if frame >= 2 {
				most = max(most, turn.Dist(rate))
			}
			nose, rate = now, turn
		}
		return most
	}
	s.Input(ada, input{Throttle: 1, Pitch: 1})
	byStick, before := jerk(), s.Client(ada).Stats().Corrections
	s.jet(ada).Health[leftWing], s.jet(ada).Health[rightWing] = 0, 0
	byCorrection := jerk()
	t.Logf("%.1f°/s by full stick, and %.1f°/s by the news that both wings were shot away", byStick, byCorrection)
	if byCorrection > 1.25*byStick || s.Client(ada).Stats().Corrections == before {
		t.Fail()
	}
}
