package hoverjet

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

func TestTheThrottleBuildsAndTheEngineSpoolsAfterIt(t *testing.T) {
	s := aloft(t, sky)
	j := s.jet(ada)
	s.Input(ada, input{Throttle: 1})
	s.RunUntil(func() bool { return j.Engine == acceleration })
	built := s.until(func() bool { return j.Throttle == 1 })
	s.about("seconds to build the throttle", built, 0.5, 0.05)
	s.about("seconds to spool from 0.1 to 1", built+s.until(func() bool { return j.Thrust == 1 }), 1.8, 0.1)

	s.Input(ada, input{})
	s.RunUntil(func() bool { return j.Engine == idle })
	s.is("throttle", j.Throttle, 0.0)
	s.Run(1500 * time.Millisecond)
	s.is("thrust", j.Thrust, 0.1)
}

func TestFullThrustIs25TimesTheMass(t *testing.T) {
	s := aloft(t, sky)
	j := s.jet(ada)
	j.Throttle, j.Thrust = 1, 1
	s.drive(s.World(), j, input{Throttle: 1})
	s.about("acceleration", j.Vel.Len()/s.World().Dt(), 25, 0.2)
}

func TestAJetAnswersTheSameAtAnyFrameRate(t *testing.T) {
	after := func(frames int) jet {
		s := stage(t, 1, netsim.FrameRate(frames))
		s.launchAt(ada, sky)
		j := s.jet(ada)
		s.Input(ada, input{Throttle: 1, Pitch: 0.5, Slide: -1})
		s.RunUntil(func() bool { return j.Throttle > 0 })
		s.about("the stick, a tick after it was thrown over", j.Stick.Slide, -0.13, 0.01)
		s.RunUntil(func() bool { return j.Thrust == 1 })
		return *j
	}
	if slow, fast := after(24), after(144); slow.Pos != fast.Pos || slow.Rot != fast.Rot {
		t.Errorf("at 24 frames a second it came to %v, and at 144 to %v", slow.Pos, fast.Pos)
	}
}

func TestAnEmptyJetFallsAndSleepsOnASlope(t *testing.T) {
	s := stage(t, 1)
	j, place := s.onPad(3), hillside(t)
	s.put(j, place, geom.Vec3{})
	j.Parked = false
	s.about("seconds to come to rest", s.until(func() bool { return j.Parked }), 2.5, 1.5)
	s.about("how flat it lies", j.toWorld(up).Dot(land.Normal(j.Pos)), 1, 0.01)
	s.about("altitude", j.Altitude, restHeight, 0.3)
	s.is("health", j.Health, fullHealth)
}

// The match fails the test if any field is ever out of its range, or not a number.
func TestNoFieldLeavesItsRangeWhateverPlayersDo(t *testing.T) {
	s := stage(t, 3, netsim.Set("sync", "predicted")).withJets(3)
	random := rand.New(rand.NewPCG(1, 2))
	axis := func() float64 { return float64(random.IntN(3) - 1) }
	vector := func() geom.Vec3 { return geom.Vec3{X: axis(), Y: axis(), Z: axis()} }
	for range 15 {
		// All three start in a heap, as fast as a jet can be, by the ground or at the limits of the world.
		heap := vector().Flat().Scale(border)
		heap.Y = []float64{land.Height(heap) + 2, ceiling}[random.IntN(2)]
		s.begin(s.World())
		for i := range 3 {
			s.launchAt(i, heap)
			j := s.jet(i)
			s.put(j, heap.Add(vector()), vector().Scale(2))
			j.Vel, j.Spin = vector().Unit().Scale(speedLimit), vector().Unit().Scale(spinLimit)
		}
		for range 6 {
			for i := range 3 {
				s.Input(i, input{axis(), axis(), axis(), axis(), axis(), axis(), 3 * axis(), 3 * axis(), axis() > 0, axis() > 0})
				if j := s.jet(i); j != nil && random.IntN(8) == 0 {
					s.cockpit.Exit(s.World(), j)
				}
			}
			s.watch(0.4, func() {
				for j := range s.jets.All(s.World()) {
					if altitude(j.Pos) < -jetRadius || max(-j.Pos.X, j.Pos.X, -j.Pos.Z, j.Pos.Z) > landEdge {
						t.Fatalf("a jet is under the land, or off it, at %v", j.Pos)
					}
				}
			})
		}
	}
}

func BenchmarkJetStep(b *testing.B) {
	g, r := declare()
	w := netsim.Start(b, g, netsim.Players(1)).World()
	for _, c := range []struct {
		name   string
		height float64
		engine int
		asleep bool
	}{
		{name: "flying", height: 200, engine: idle}, {name: "hovering", height: hoverHeight, engine: idle},
		{name: "on the ground", height: restHeight - 0.004}, {name: "parked", height: restHeight, asleep: true},
	} {
		b.Run(c.name, func(b *testing.B) {
			j, start := r.jets.First(w), newJet(0)
			start.Pos.Y, start.Engine, start.Parked = c.height, c.engine, c.asleep
			if start.running() {
				start.Vel, start.Spin = ahead.Scale(40), up
			}
			for b.Loop() {
				*j = start
				r.drive(w, j, input{Throttle: 1, Yaw: 1})
			}
		})
	}
}

func BenchmarkLand(b *testing.B) {
	for b.Loop() {
		inMetres(survey())
	}
}
