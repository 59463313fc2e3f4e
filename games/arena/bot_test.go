package arena

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

func TestBotsFightAGoodMatchOnARoughNetwork(t *testing.T) {
	s := stage(t, nil, netsim.Bots(8), netsim.Rough())
	var dashed, shielded, ticks, moving int
	for ; ticks < 600; ticks++ {
		s.Run(100 * time.Millisecond)
		for f := range s.fighters.All(s.World()) {
			dashed += count(f.Dashing)
			shielded += count(f.Shielded)
			moving += count(f.Dead || f.Vel.Len() > walkSpeed/2)
		}
	}
	falls := 0
	for _, death := range netsim.EventsOf[killed](s.Match, 0) {
		falls += count(death.Killer == sametick.Nobody)
	}
	r := s.Finish()
	t.Logf("%+v; %d falls, moving %d of %d", r, falls, moving, 8*ticks)
	expect(s, "converged", r.Converged, true)
	expect(s, "events lost or doubled", r.EventsLost+r.EventsDoubled, 0)
	expect(s, "over 1,000 shots", r.Shots > 1000, true)
	expect(s, "40 to 65% of them hit", r.HitRate > 0.4 && r.HitRate < 0.65, true)
	expect(s, "the server agrees with what was seen", r.HitAgreement >= 0.995, true)
	expect(s, "bots dash, shield and collect", min(dashed, shielded, r.Events["collected"]) > 0, true)
	expect(s, "bots keep moving", moving > 8*ticks*3/4, true)
	expect(s, "few deaths are falls", falls*10 < r.Events["killed"], true)
}

func TestWithoutRewindingTheServerOftenDisagreesWithWhatBotsSaw(t *testing.T) {
	s := stage(t, nil, netsim.Bots(8), netsim.Rough(), netsim.Set("hits", "present"))
	s.Run(15 * time.Second)
	if r := s.Finish(); r.Shots < 200 || r.HitAgreement > 0.8 {
		t.Errorf("%d shots agreed %.3f of the time, want at most 0.8", r.Shots, r.HitAgreement)
	}
}

func TestABotAloneRoamsEveryLevelOfEveryWingWithoutFalling(t *testing.T) {
	s := stage(t, nil, netsim.Bots(1))
	wingLevels := map[[2]int]bool{}
	for waited := 0; len(wingLevels) < 4*3; waited++ {
		if s.Run(time.Second / 4); waited > 4*900 {
			t.Fatalf("in 15 minutes it reached only these wings and heights: %v", wingLevels)
		}
		if pos := s.fighter(0).Pos; pos.Y == 0 || pos.Y == 3 || pos.Y == 6 {
			wingLevels[[2]int{count(pos.X > 0) + 2*count(pos.Z > 0), int(pos.Y)}] = true
		}
	}
	expect(s, "deaths", s.fighter(0).Deaths, 0)
}

func TestABotFetchesWhatItIsShortOf(t *testing.T) {
	s := stage(t, nil, netsim.Bots(1))
	s.put(0, at(-6, 3, -22))
	f := s.fighter(0)
	f.Health, f.Ammo, f.Spare = 10, 0, 0
	s.Run(15 * time.Second)
	f = s.fighter(0)
	expect(s, "it has health and rounds", f.Health >= lowHealth && f.Ammo+f.Spare > 0, true)
}

func TestABotDoesNotShootAtSomeoneItCannotSee(t *testing.T) {
	inTheSpire := at(0, 3.5, 0)
	s := stage(t, []geom.Vec3{inTheSpire}, netsim.Bots(1))
	before := len(netsim.EventsOf[shot](s.Match, ada))
	s.Run(20 * time.Second)
	expect(s, "shots", len(netsim.EventsOf[shot](s.Match, ada)), before)
	s.put(ada, at(0, 3, -4.5))
	s.RunUntil(func() bool { return s.fighter(ada).Dead })
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
