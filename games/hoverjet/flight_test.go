package hoverjet

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
)

func TestAJetSettlesAtFiveMetresWithoutBouncing(t *testing.T) {
	for name, from := range map[string]float64{"from below": restHeight, "from above": 12} {
		t.Run(name, func(t *testing.T) {
			s := aloft(t, geom.Vec3{Y: from})
			j, side := s.jet(ada), math.Copysign(1, from-5)
			left, retreat := math.Inf(1), 0.0
			s.watch(9, func() {
				off := (j.Pos.Y - 5) * side
				left, retreat = min(left, off), max(retreat, off-left)
			})
			s.about("height", j.Pos.Y, 5, 0.1)
			s.about("overshoot", min(left, 0), 0, 0.01)
			s.about("the most that it went back", retreat, 0, 0.01)
			s.about("altitude", j.Altitude, 5, 0.125)
			s.is("ground effect", j.Hover, 1.0)
		})
	}
}

func TestAJetRightsItself(t *testing.T) {
	for name, turn := range map[string]geom.Vec3{
		"rolled exactly over": {Z: math.Pi}, "pitched exactly over": {X: math.Pi},
		"nearly over to the left": {Z: 3.1}, "nearly over to the right": {Z: -3.1},
		"nose down": {X: -math.Pi / 2}, "nose up": {X: math.Pi / 2},
	} {
		t.Run(name, func(t *testing.T) {
			s := aloft(t, low)
			j := s.jet(ada)
			s.put(j, low, turn)
			s.Run(4 * time.Second)
			s.about("uprightness", j.toWorld(up).Y, 1, 0.002)
			s.about("height", j.Pos.Y, 5, 0.4)
			s.is("health", j.Health, fullHealth)
		})
	}
}

func TestAJetThatLiesOnItsBackCanStillTakeOff(t *testing.T) {
	s := aloft(t, low)
	j := s.jet(ada)
	s.put(j, geom.Vec3{Y: 1.35}, geom.Vec3{Z: math.Pi})
	s.Run(5 * time.Second)
	s.about("uprightness", j.toWorld(up).Y, 1, 0.002)
	s.is("health", j.Health, fullHealth)
}

func TestHoverPushesHarderUpsideDown(t *testing.T) {
	s := aloft(t, low)
	s.put(s.jet(ada), low, geom.Vec3{Z: math.Pi})
	s.Run(time.Second)
	s.about("height", s.jet(ada).Pos.Y, 5.8, 0.4)
}

func TestAnIdlingJetHoldsItsPlace(t *testing.T) {
	for name, place := range map[string]geom.Vec3{"hovering": low, "over a slope": hillside(t), "in the air": sky, "in space": orbit} {
		t.Run(name, func(t *testing.T) {
			s := aloft(t, place)
			s.Run(3 * time.Second)
			s.about("drift", s.jet(ada).Pos.Dist(place), 0, 0.01)
			s.is("thrust", s.jet(ada).Thrust, 0.1)
		})
	}
}

func TestAJetThatIsLetGoComesToADeadStop(t *testing.T) {
	s := aloft(t, orbit)
	j := s.jet(ada)
	s.hold(ada, input{Throttle: 1, Yaw: 0.5, Roll: 0.25}, 2*time.Second)
	s.Run(7 * time.Second)
	pos, rot := j.Pos, j.Rot
	s.Run(time.Second)
	s.is("place", j.Pos, pos)
	s.is("rotation", j.Rot, rot)
}

func TestAJetRollsEquallyBothWays(t *testing.T) {
	wing := func(way float64) geom.Vec3 {
		s := aloft(t, sky)
		s.Input(ada, input{Roll: way})
		s.RunUntil(func() bool { return s.jet(ada).Stick.Roll != 0 })
		s.watch(0.5, func() {})
		tip := s.jet(ada).toWorld(geom.Vec3{X: way})
		s.about("the fall of the wing on that side", -tip.Y, 0.75, 0.15)
		return geom.Vec3{X: tip.X * way, Y: tip.Y, Z: tip.Z}
	}
	if right, left := wing(1), wing(-1); right.Dist(left) > 1e-3 {
		t.Errorf("the right wing went to %v, and the left, mirrored, to %v", right, left)
	}
}

func TestEachAxisMovesAJetItsOwnWay(t *testing.T) {
	vel, nose := func(j *jet) geom.Vec3 { return j.Vel.Unit() }, func(j *jet) geom.Vec3 { return j.toWorld(ahead).Sub(ahead).Unit() }
	for name, c := range map[string]struct {
		in   input
		what func(*jet) geom.Vec3
		way  geom.Vec3
	}{
		"throttle": {input{Throttle: 1}, vel, ahead}, "back": {input{Throttle: -1}, vel, geom.Vec3{Z: 1}},
		"slide": {input{Slide: 1}, vel, geom.Vec3{X: 1}}, "sink": {input{Lift: -1}, vel, geom.Vec3{Y: -1}},
		"pitch": {input{Pitch: 1}, nose, up}, "yaw": {input{Yaw: 1}, nose, geom.Vec3{X: 1}},
	} {
		s := aloft(t, sky)
		s.hold(ada, c.in, 500*time.Millisecond)
		s.about(name, c.what(s.jet(ada)).Dot(c.way), 1, 0.05)
	}
}

func TestLevellingYieldsToThePilotAndEndsInSpace(t *testing.T) {
	s := aloft(t, sky, orbit)
	for i := range 2 {
		s.Input(i, input{Roll: 0.5})
	}
	s.about("seconds to roll over at half stick", s.until(func() bool { return s.jet(ada).toWorld(up).Y < -0.99 }), 2.4, 0.3)
	for i := range 2 {
		s.Input(i, input{})
	}
	s.Run(6 * time.Second)
	s.about("uprightness in the air", s.jet(ada).toWorld(up).Y, 1, 0.01)
	s.about("uprightness in space", s.jet(bo).toWorld(up).Y, -1, 0.1)
}

func TestThrustSwingsAfterTheNose(t *testing.T) {
	s := aloft(t, sky)
	j := s.jet(ada)
	s.hold(ada, input{Yaw: 1}, 2*time.Second)
	s.about("radians by which it trails", j.Push.Dist(j.toWorld(ahead)), yawRate/5, 0.03)
	s.Run(2 * time.Second)
	s.about("and once the turn is over", j.Push.Dist(j.toWorld(ahead)), 0, 0.01)
}

func TestTheClimbToSpaceTakesAQuarterOfAMinuteAtMost(t *testing.T) {
	s := aloft(t, low)
	j := s.jet(ada)
	s.hold(ada, input{Throttle: 1, Pitch: 1}, time.Second)
	s.Input(ada, input{Throttle: 1})
	s.about("seconds", 1+s.until(func() bool { return j.Pos.Y > spaceAt }), 12.5, 2.5)
	s.is("ground effect", j.Hover, 0.0)
	s.Run(4 * time.Second)
	s.about("speed", j.Vel.Len(), spaceTopSpeed, 2)
}

func TestGroundEffectCarriesAFastJetOverHills(t *testing.T) {
	s := aloft(t, low)
	j := s.jet(ada)
	s.put(j, geom.Vec3{X: -100, Y: hoverHeight, Z: 100}, geom.Vec3{Y: 0.75 * math.Pi})
	s.hold(ada, input{Throttle: 1}, 10*time.Second)
	if climbed := land.Height(j.Pos); climbed < 40 || j.Vel.Len() < 45 || j.Health != fullHealth {
		t.Errorf("it is over ground %.0f m high, at %.0f m/s, with health %v", climbed, j.Vel.Len(), j.Health)
	}
}

func TestTheBorderAndTheCeilingTurnAJetBack(t *testing.T) {
	s := aloft(t, geom.Vec3{Y: 900, Z: -border}, geom.Vec3{Y: ceiling})
	outward, upward := s.jet(ada), s.jet(bo)
	s.put(upward, upward.Pos, geom.Vec3{X: math.Pi / 2})
	for i := range 2 {
		s.jet(i).Vel, s.jet(i).Thrust = s.jet(i).Push.Scale(speedLimit), 1
		s.Input(i, input{Throttle: 1})
	}
	var beyond, above float64
	s.watch(3, func() { beyond, above = max(beyond, -outward.Pos.Z-border), max(above, upward.Pos.Y-ceiling) })
	s.about("metres beyond the border", beyond, 50, 40)
	s.about("metres above the ceiling", above, 50, 40)
}
