package hoverjet

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

var everything = input{Throttle: 1, Slide: 1, Lift: 1, Pitch: 1, Yaw: 1, Roll: 1, LookYaw: 0.5, LookPitch: 0.5, Primary: true, Secondary: true}

// walkUp walks a player to the jet that it starts behind.
func (s scene) walkUp(i int) *jet {
	j := s.onPad(i)
	s.hold(i, input{Throttle: 1, LookYaw: s.pilot(i).Yaw}, time.Second)
	return j
}

func TestAPilotWalksUpBoardsAndCannotLeaveDuringStartup(t *testing.T) {
	s := stage(t, 1)
	s.refused(s.Request(ada, board{s.id(s.onPad(0))}), outOfReach)
	s.refused(s.Request(ada, exit{}), notAboard)
	j := s.walkUp(ada)
	s.is("boarding", s.board(s.World(), s.player(ada), board{s.id(j)}), nil)
	boarded, parked := s.World().Time(), j.Pos
	s.is("engine", j.Engine, startup)
	s.is("the pilot's jet", s.pilot(ada).Jet, s.id(j))

	s.Input(ada, everything)
	s.Run(2500 * time.Millisecond)
	s.refused(s.Request(ada, exit{}), startingUp)
	s.is("place", j.Pos, parked)
	s.is("shots", s.shots.Count(s.World()), 0)

	s.Input(ada, input{})
	s.RunUntil(j.running)
	s.about("seconds of start-up", s.World().Time()-boarded, 3, 0.02)
	s.is("leaving", s.Request(ada, exit{}), nil)
}

func TestOnlyOneOfTwoWhoBoardOnOneTickGetsIt(t *testing.T) {
	s := stage(t, 2)
	j := s.walkUp(ada)
	s.pilot(bo).Pos = s.pilot(ada).Pos
	s.is("the first", s.board(s.World(), s.player(bo), board{s.id(j)}), nil)
	s.refused(s.board(s.World(), s.player(ada), board{s.id(j)}), jetTaken)
	s.Run(catchUp)
	for viewer := range 2 {
		seen := s.Client(viewer).World()
		s.is("who is seen in it", s.jets.Owner(seen, s.jets.Get(seen, s.id(j))), s.player(bo))
		s.is("the other is seen on foot", s.pilots.Of(seen, s.player(ada)).onFoot(), true)
	}
}

func TestBoardingNeedsAPilotOnFootAndAJet(t *testing.T) {
	s := stage(t, 2)
	s.launchAt(bo, sky)
	s.refused(s.Request(bo, board{s.id(s.onPad(2))}), notOnFoot)
	s.refused(s.Request(ada, board{}), noSuchJet)
	j := s.walkUp(ada)
	j.Health[body] = 0
	s.Run(catchUp)
	s.refused(s.Request(ada, board{s.id(j)}), noSuchJet)
}

func TestEveryWayOutOfAJetZeroesTheControlsAndFreesTheJet(t *testing.T) {
	for name, leave := range map[string]func(s scene){
		"getting out":           func(s scene) { s.is("leaving", s.Request(ada, exit{}), nil) },
		"leaving the game":      func(s scene) { s.Leave(ada) },
		"losing the connection": func(s scene) { s.Link(ada).DropWhile(func() bool { return true }) },
	} {
		t.Run(name, func(t *testing.T) {
			s := stage(t, 2)
			s.launchAt(ada, orbit)
			j := s.jet(ada)
			s.Input(ada, everything)
			s.Run(time.Second)
			s.is("the stick before", j.Stick, stick{1, 1, 1, 1, 1})

			leave(s)
			s.RunUntil(func() bool { return s.jets.Owner(s.World(), j) == sametick.Nobody })
			s.Run(catchUp)
			s.is("engine", j.Engine, off)
			s.is("stick", j.Stick, stick{})
			s.is("throttle, thrust and aim", [...]float64{j.Throttle, j.Thrust, j.AimYaw, j.AimPitch}, [4]float64{})

			s.pilot(bo).Pos = j.Pos
			s.is("another boarding", s.board(s.World(), s.player(bo), board{s.id(j)}), nil)
		})
	}
}

func TestAPilotWhoGetsOutOfAHoverCanGetBackIn(t *testing.T) {
	place := geom.Vec3{X: 700, Z: -100}
	place.Y = land.Height(place) + hoverHeight
	s := aloft(t, place)
	j := s.jet(ada)
	s.is("leaving", s.Request(ada, exit{}), nil)
	s.Run(strandTime + time.Second)
	s.is("parked", j.Parked, true)
	s.is("health", j.Health, fullHealth)
	s.is("boarding", s.Request(ada, board{s.id(j)}), nil)
}

func TestAPilotWalksStrafesAndJumps(t *testing.T) {
	s := stage(t, 1)
	p := s.pilot(ada)
	p.Pos = geom.Vec3{}
	s.hold(ada, input{Throttle: 1, Slide: 1}, time.Second)
	s.about("a slant is no faster", p.Vel.Dist(geom.Vec3{X: 1, Z: -1}.Unit().Scale(walkSpeed)), 0, 0.05)
	s.hold(ada, input{Lift: 1}, 200*time.Millisecond)
	top := 0.0
	s.watch(1.5, func() { top = max(top, p.Pos.Y) })
	s.about("the jump's height", top, 1.1, 0.1)
	s.is("at rest again", p.Vel, geom.Vec3{})
	s.is("on the ground again", p.Pos.Y, 0.0)
}

func TestAPilotWalksNeitherThroughAJetNorUpTheTower(t *testing.T) {
	s := stage(t, 2)
	tower := buildings[len(buildings)-1]
	s.pilot(bo).Pos = geom.Vec3{X: float64(tower.x) + 2, Z: float64(tower.z) + landCell + 3}
	s.Input(bo, input{Throttle: 1})
	s.hold(ada, input{Throttle: 1}, 3*time.Second)
	s.about("metres behind the jet's middle", s.pilot(ada).Pos.Z-s.onPad(0).Pos.Z, 5, 0.3)
	s.about("metres up the tower", s.pilot(bo).Pos.Y, 0, 0.5)
}
