package hoverjet

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// beside flies a whole jet and one that has lost nearly all of a part, with the same input, far apart.
func beside(t *testing.T, part int, in input, d time.Duration) (s scene, whole, broken *jet) {
	t.Helper()
	s = aloft(t, sky, sky.Add(geom.Vec3{X: 200}))
	s.jet(bo).Health[part] = 1
	s.Input(bo, in)
	s.hold(ada, in, d)
	return s, s.jet(ada), s.jet(bo)
}

func TestABrokenEngineHalvesTheThrust(t *testing.T) {
	s, whole, broken := beside(t, engine, input{Throttle: 1}, 1500*time.Millisecond)
	s.about("share of the speed", broken.Vel.Len()/whole.Vel.Len(), 0.5, 0.03)
}

func TestABrokenWingSlowsTurns(t *testing.T) {
	s, whole, broken := beside(t, leftWing, input{Pitch: 1}, time.Second)
	s.about("share of the rate", broken.Spin.Len()/whole.Spin.Len(), 0.78, 0.02)
}

func TestABrokenWingDragsAJetToItsSide(t *testing.T) {
	for wing, side := range map[int]float64{leftWing: -1, rightWing: 1} {
		s, whole, broken := beside(t, wing, input{Throttle: 1}, 4*time.Second)
		s.about("a whole jet's veer", whole.toWorld(ahead).X, 0, 0.001)
		s.about("veer toward the wing", broken.toWorld(ahead).X*side, 0.15, 0.1)
		s.about("bank toward the wing", broken.toWorld(up).X*side, 0.25, 0.1)
	}
}

func TestABatteredBodySlidesSluggishly(t *testing.T) {
	s, whole, broken := beside(t, body, input{Slide: 1}, 500*time.Millisecond)
	s.about("share of the speed", broken.Vel.Len()/whole.Vel.Len(), 0.87, 0.05)
}

func TestTheGroundHurtsByTheSpeedOfTheKnock(t *testing.T) {
	for speed, health := range map[float64]float64{10: 1500, 36: 750, 65: 0} {
		s := aloft(t, low)
		j := s.jet(ada)
		s.Run(catchUp)
		s.put(j, geom.Vec3{Y: 4.7}, geom.Vec3{X: -math.Pi / 2})
		j.Vel = up.Scale(-speed)
		s.Run(catchUp)
		s.about("the body's health", float64(j.Health[body]), health, 60)
		s.is("wrecked", j.Wrecked, health == 0)
		s.is("a bump was heard", len(netsim.EventsOf[bumped](s.Match, ada)) > 0, true)
	}
}

func TestJetsThatMeetHeadOnBounceApartAndBothAreHurt(t *testing.T) {
	s := aloft(t, sky, sky)
	first, second := s.jet(ada), s.jet(bo)
	s.put(second, sky.Add(ahead.Scale(14)), geom.Vec3{Y: math.Pi})
	first.Vel, second.Vel = ahead.Scale(airTopSpeed), ahead.Scale(-airTopSpeed)
	s.Run(catchUp)
	s.is("both are going backward", first.Vel.Z > 1 && second.Vel.Z < -1, true)
	s.about("the first's body", float64(first.Health[body]), 300, 150)
	s.is("the second's health", second.Health, first.Health)
}

func TestANudgeWakesAParkedJet(t *testing.T) {
	s := stage(t, 1)
	s.launchAt(ada, sky)
	parked := s.onPad(4)
	s.put(s.jet(ada), parked.Pos.Add(geom.Vec3{Z: 9.7}), geom.Vec3{})
	s.jet(ada).Vel = ahead.Scale(15)
	s.RunUntil(func() bool { return !parked.Parked })
	s.RunUntil(func() bool { return parked.Parked })
	s.about("metres that it was shoved", pads[4].Pos.Z-parked.Pos.Z, 5, 4)
}
