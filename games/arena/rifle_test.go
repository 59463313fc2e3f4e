package arena

import (
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

func TestAShotShowsAtOnceAndItsHitMarkerWaitsForTheServer(t *testing.T) {
	s := duel(t, netsim.Rough())
	s.tap(ada, s.firingAt(ada, bo))
	expect(s, "tracers at once", len(netsim.EventsOf[shot](s.Match, ada)), 1)
	expect(s, "rounds at once", s.seen(ada, ada).Ammo, magazine-1)
	expect(s, "hit markers at once", len(netsim.EventsOf[hit](s.Match, ada)), 0)
	expect(s, "Bo's health on Ada's screen at once", s.seen(ada, bo).Health, fullHealth)

	s.Run(catchUp)
	expectOnly(s, ada, hit{})
	expectOnly(s, bo, hurt{By: s.player(ada)})
	expectOnly(s, ada, netsim.EventsOf[shot](s.Match, bo)[0])
	expect(s, "Bo's hit markers", len(netsim.EventsOf[hit](s.Match, bo)), 0)
	expect(s, "Bo's health", s.seen(bo, bo).Health, 95)
}

func TestAWallStopsAShot(t *testing.T) {
	s := stage(t, []geom.Vec3{at(-9, 0, -12.5), at(-2, 0, -12.5)}) // either side of a crate
	s.hold(ada, s.firingAt(ada, bo), time.Second)
	s.Run(catchUp)
	expect(s, "Bo's health", s.fighter(bo).Health, fullHealth)
	expectNear(s, "the tracer's end", netsim.EventsOf[shot](s.Match, bo)[0].To, at(-6.5, 1.4, -12.5), 0.1)
}

func TestAShotIntoTheSkyEndsAtTheRiflesRange(t *testing.T) {
	s := solo(t, at(24, 6, -24))
	s.tap(ada, input{Yaw: east, Fire: true})
	expectOnly(s, ada, shot{By: s.player(ada), To: at(224, 7.625, -24)})
}

func TestOnlyTheFirstFighterInLineIsHitEvenAtPointBlankRange(t *testing.T) {
	s := stage(t, []geom.Vec3{westEnd, westEnd.Add(at(0.25, 0, 0)), eastEnd})
	s.tap(ada, s.firingAt(ada, cy))
	s.Run(catchUp)
	expect(s, "healths", [3]int{s.fighter(ada).Health, s.fighter(bo).Health, s.fighter(cy).Health}, [3]int{100, 95, 100})
}

func TestARunnerIsHitWhereSeenOnlyIfShotsAreRewound(t *testing.T) {
	for rule, health := range map[string]int{"rewound": 95, "present": 100} {
		s := stage(t, []geom.Vec3{at(3, 0, -16), westEnd}, netsim.Rough(), netsim.Set("hits", rule))
		s.Input(bo, input{Yaw: east, Forward: 1})
		s.RunUntil(func() bool { return s.seen(ada, bo).Pos.X > 2 })
		s.tap(ada, s.firingAt(ada, bo))
		s.Run(catchUp / 2)
		expect(s, "Bo's health with hits="+rule, s.fighter(bo).Health, health)
	}
}

func TestTheRifleFiresTwelveRoundsASecondThenReloadsItself(t *testing.T) {
	s := solo(t, middle)
	s.hold(ada, input{Fire: true}, 2*time.Second)
	expect(s, "shots in 2 s", len(netsim.EventsOf[shot](s.Match, ada)), 24)

	s.Input(ada, input{Fire: true})
	s.RunUntil(func() bool { return s.seen(ada, ada).Reloading })
	s.Run(reloadTime - 50*time.Millisecond)
	expect(s, "shots before the reload ends", len(netsim.EventsOf[shot](s.Match, ada)), magazine)
	s.Input(ada, input{})
	s.Run(catchUp)
	expect(s, "rounds", [2]int{s.fighter(ada).Ammo, s.fighter(ada).Spare}, [2]int{magazine, startSpare - magazine})
}

func TestReloadingMovesOnlyTheRoundsThatFitAndThatThereAre(t *testing.T) {
	for _, c := range []struct {
		before, after [2]int
		reloads       bool
	}{
		{[2]int{45, 100}, [2]int{50, 95}, true},
		{[2]int{10, 7}, [2]int{17, 0}, true},
		{[2]int{50, 100}, [2]int{50, 100}, false},
		{[2]int{0, 0}, [2]int{0, 0}, false},
	} {
		s := solo(t, middle)
		s.fighter(ada).Ammo, s.fighter(ada).Spare = c.before[0], c.before[1]
		s.Run(catchUp)
		s.tap(ada, input{Reload: true, Fire: c.before[0] == 0})
		expect(s, "reloading", s.seen(ada, ada).Reloading, c.reloads)
		s.Run(reloadTime + catchUp)
		expect(s, "rounds", [2]int{s.fighter(ada).Ammo, s.fighter(ada).Spare}, c.after)
		expect(s, "shots", len(netsim.EventsOf[shot](s.Match, ada)), 0)
	}
}
