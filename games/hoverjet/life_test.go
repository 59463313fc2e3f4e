package hoverjet

import (
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

// hit has one player's shot strike the middle of another's jet.
func (s scene) hit(by, victim int) {
	j := s.jet(victim)
	s.strike(s.World(), j, &shot{}, sametick.Impact{By: s.player(by), Target: s.id(j), Point: j.Pos})
}

// down has one player shoot another down.
func (s scene) down(by, victim int) {
	s.jet(victim).Health[body] = 1
	s.hit(by, victim)
	s.Run(catchUp)
}

// readyJet returns the whole, empty jet that a player on foot stands behind, and fails if there is none.
func (s scene) readyJet(i int) *jet {
	s.t.Helper()
	for j := range s.jets.All(s.World()) {
		if p := s.pilot(i); p.onFoot() && j.fresh() && s.free(s.World(), j) && j.Pos.Dist(p.Pos) < 15 {
			return j
		}
	}
	s.t.Fatalf("no jet is ready for %+v", *s.pilot(i))
	return nil
}

func TestEveryPilotStartsBehindAJetOfItsOwn(t *testing.T) {
	s := stage(t, seats)
	for i := range seats {
		s.is("pad", s.readyJet(i).Pad, i)
	}
}

func TestAPilotWhoIsShotDownIsBackInThreeSeconds(t *testing.T) {
	s := aloft(t, sky, orbit)
	j := s.jet(bo)
	s.down(ada, bo)
	s.is("dead, in a wreck, out of its jet", s.pilot(bo).Dead && j.Wrecked && s.jet(bo) == nil, true)
	s.about("seconds", catchUp.Seconds()+s.until(s.pilot(bo).onFoot), 3, 0.05)
	s.readyJet(bo)
	s.is("the wreck is whole again", j.fresh() && !j.Wrecked, true)
	if got, want := netsim.EventsOf[killed](s.Match, ada), []killed{{s.player(bo), s.player(ada), s.id(j), orbit}}; !slices.Equal(got, want) {
		t.Errorf("heard %+v, want %+v", got, want)
	}
	s.is("explosions", len(netsim.EventsOf[exploded](s.Match, ada)), 1)
}

func TestACrashIsNobodysKillUnlessAHitCameJustBefore(t *testing.T) {
	for wait, kills := range map[time.Duration]int{time.Second: 1, grudgeTime: 0} {
		s := aloft(t, sky, orbit)
		s.hit(ada, bo)
		s.Run(wait)
		s.put(s.jet(bo), low, geom.Vec3{X: -1.5})
		s.jet(bo).Vel = up.Scale(-speedLimit)
		s.Run(catchUp)
		s.is("the shooter's score", s.score(ada), score{Kills: kills})
		s.is("the victim's score", s.score(bo), score{Deaths: 1})
	}
}

func TestAPilotWhoGetsOutInSpaceIsBackInFourSecondsAndTheJetFollows(t *testing.T) {
	s := stage(t, 1).withJets(2)
	s.launchAt(ada, orbit)
	j := s.jet(ada)
	s.cockpit.Exit(s.World(), j)
	s.about("seconds", s.until(func() bool { return s.pilot(ada).Pos.Y == 0 }), 4, 0.05)
	s.readyJet(ada)
	s.is("score", s.score(ada), score{})
	s.about("seconds more for the jet", s.until(j.fresh), 12.5, 1.5)
}

func TestBailingOutDoesNotCheatAnAttackerOfTheKill(t *testing.T) {
	s := aloft(t, sky, orbit)
	s.hit(ada, bo)
	s.is("leaving", s.Request(bo, exit{}), nil)
	s.Run(strandTime + catchUp)
	s.is("the shooter's score", s.score(ada), score{Kills: 1})
	s.readyJet(bo)
}

func TestAJetIsFetchedForAPilotWhenNoneIsHome(t *testing.T) {
	s := stage(t, 1)
	for j := range s.jets.All(s.World()) {
		j.Pos.Y, j.Parked = orbit.Y, false
	}
	s.Run(strandTime + catchUp)
	s.readyJet(ada)
}

func TestTheScoreLimitEndsARoundAndTheNextStartsAfresh(t *testing.T) {
	s := stage(t, 2, netsim.Set("score", "1")).withJets(2)
	s.launchAt(ada, sky)
	s.launchAt(bo, orbit)
	s.down(ada, bo)
	s.is("over", s.over.Active(s.World()), true)
	s.is("winner", s.rounds.First(s.World()).Winner, s.player(ada))
	s.hit(bo, ada)
	s.is("health after a hit in the break", s.jet(ada).Health, fullHealth)

	s.Run(breakTime)
	s.is("fighting", s.fight.Active(s.World()), true)
	s.is("score", s.score(ada), score{})
	s.is("each has a jet of its own", s.readyJet(ada) != s.readyJet(bo), true)
}

func TestWhenTimeIsUpKillsDecideAndThenDeaths(t *testing.T) {
	for name, c := range map[string]struct {
		scores [2]score
		won    bool
	}{
		"more kills": {[2]score{{1, 0}, {2, 5}}, true}, "fewer deaths": {[2]score{{2, 3}, {2, 1}}, true},
		"a draw": {[2]score{{2, 1}, {2, 1}}, false}, "no kills": {[2]score{{0, 1}, {0, 0}}, false},
	} {
		s := stage(t, 2)
		for i, score := range c.scores {
			*s.scores.Of(s.World(), s.player(i)) = score
		}
		s.fight.Enter(s.World(), catchUp/2)
		s.Run(catchUp)
		want := sametick.Nobody
		if c.won {
			want = s.player(bo)
		}
		s.is(name+": over", s.over.Active(s.World()), true)
		s.is(name+": winner", s.rounds.First(s.World()).Winner, want)
	}
}
