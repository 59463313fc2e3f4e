package hoverjet

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// fireOnce has a player's jet fire at once, and returns the shot as it leaves.
func (s scene) fireOnce(i int, in input) shot {
	j := s.jet(i)
	j.Primary.Stop()
	s.shoot(s.World(), j, in)
	shots := slices.Collect(s.shots.All(s.World()))
	return *shots[len(shots)-1]
}

func TestThePrimaryAlternatesFiveTimesASecondAndTheSecondaryFiresOnce(t *testing.T) {
	s := aloft(t, sky)
	s.Run(catchUp)
	s.hold(ada, input{Primary: true, Secondary: true}, 2100*time.Millisecond)
	s.Run(catchUp)
	light, heavy := 0, 0
	for _, fired := range netsim.EventsOf[fired](s.Match, ada) {
		if fired.Heavy {
			heavy++
			continue
		}
		s.is("from the left barrel", fired.Left, light%2 == 1)
		light++
	}
	s.is("primary shots in 2.1 s", light, 11)
	s.is("secondary shots", heavy, 3)
}

func TestAShotLeavesAt50PlusTheJetsVelocityAndLivesThreeSeconds(t *testing.T) {
	s := aloft(t, orbit)
	s.jet(ada).Vel = geom.Vec3{X: 30, Y: -10}
	s.about("its speed from the jet", s.fireOnce(ada, input{Primary: true}).Vel.Dist(s.jet(ada).Vel), 50, 1e-9)
	s.about("seconds", s.until(func() bool { return s.shots.Count(s.World()) == 0 }), 3, 0.04)
}

func TestTheGunsFollowThePilotsEyeWithinTheirArcsAndConvergeAt100Metres(t *testing.T) {
	const degree = math.Pi / 180
	for name, c := range map[string]struct{ lookYaw, lookPitch, yaw, pitch float64 }{
		"ahead": {}, "within the arcs": {20, -10, 20, -10}, "far left and up": {120, 80, 45, 30}, "far right and down": {-120, -80, -45, -30},
	} {
		t.Run(name, func(t *testing.T) {
			s := aloft(t, orbit)
			j := s.jet(ada)
			s.put(j, orbit, geom.Vec3{X: 0.4, Y: 1, Z: -2})
			s.hold(ada, input{LookYaw: c.lookYaw * degree, LookPitch: c.lookPitch * degree}, catchUp)
			meeting := j.Pos.Add(j.toWorld(eye.Add(geom.Heading(c.yaw*degree, c.pitch*degree).Scale(100))))
			for _, muzzle := range []geom.Vec3{guns[1], guns[0]} {
				shot := s.fireOnce(ada, input{Primary: true})
				s.about("metres from its gun", j.toOwn(shot.Pos.Sub(j.Pos)).Dist(muzzle), 0, 1e-9)
				s.about("metres wide of the meeting point", meeting.Sub(shot.Pos).Cross(shot.Vel.Unit()).Len(), 0, 0.4)
			}
		})
	}
}

func TestAShotDamagesThePartThatItHits(t *testing.T) {
	for name, c := range map[string]struct {
		at     geom.Vec3
		heavy  bool
		health [parts]int
	}{
		"body":       {geom.Vec3{Z: -2}, false, [parts]int{1450, 500, 500, 350}},
		"left wing":  {geom.Vec3{X: -4, Z: 1}, false, [parts]int{1500, 450, 500, 350}},
		"right wing": {geom.Vec3{X: 4, Z: 1}, true, [parts]int{1500, 500, 300, 350}},
		"engine":     {geom.Vec3{Z: 4}, true, [parts]int{1500, 500, 500, 150}},
		"a miss":     {geom.Vec3{X: 4, Z: -3}, true, fullHealth},
	} {
		t.Run(name, func(t *testing.T) {
			s := aloft(t, sky, orbit)
			j := s.jet(bo)
			s.put(j, orbit, geom.Vec3{X: 1, Y: 2})
			shot := shot{Pos: orbit.Add(j.toWorld(c.at.Add(up.Scale(20)))), Vel: j.toWorld(up).Scale(-speedLimit - shotSpeed), Heavy: c.heavy}
			shot.Ends.Start(s.World(), shotLife)
			s.shots.Spawn(s.World(), shot, s.player(ada))
			s.Run(catchUp)
			s.is("health", j.Health, c.health)
			s.is("the shooter's health", s.jet(ada).Health, fullHealth)
			s.is("told of a hit", len(netsim.EventsOf[struck](s.Match, bo)) == 1, c.health != fullHealth)
		})
	}
}

func TestShotsCannotHurtAJetThatIsStartingUp(t *testing.T) {
	s := aloft(t, sky, orbit)
	s.jet(bo).Engine = startup
	s.hit(ada, bo)
	s.is("health", s.jet(bo).Health, fullHealth)
}

func TestAHangarStopsShots(t *testing.T) {
	hangar := geom.Vec3{X: float64(buildings[0].x), Y: hoverHeight, Z: float64(buildings[0].z)}
	s := aloft(t, hangar.Add(geom.Vec3{Z: 45}), hangar.Add(geom.Vec3{Z: -30}))
	s.hold(ada, input{Primary: true}, 2*time.Second)
	s.is("health behind it", s.jet(bo).Health, fullHealth)
	s.about("shots still flying, of ten", float64(s.shots.Count(s.World())), 3, 1)
}

func TestSteadyFireFromBehindDownsAJetInAboutFourSeconds(t *testing.T) {
	s := aloft(t, sky, sky.Add(geom.Vec3{Z: -80}))
	j := s.jet(bo)
	s.Input(ada, input{Primary: true, Secondary: true})
	s.RunUntil(func() bool { return j.Health != fullHealth })
	s.about("seconds", s.until(func() bool { return j.Wrecked }), 4, 0.6)
	s.is("health", j.Health, [parts]int{0, 500, 500, 0})
	s.is("the shooter's score", s.score(ada), score{Kills: 1})
	s.is("the victim's score", s.score(bo), score{Deaths: 1})
}
