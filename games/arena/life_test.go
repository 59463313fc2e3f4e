package arena

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

func TestTwentyHitsKillAndTheVictimComesBackWhole(t *testing.T) {
	s := duel(t, netsim.Rough())
	s.fighter(bo).Ammo = 3
	s.shootDead(ada, bo)
	s.Run(catchUp)
	expect(s, "hits", len(netsim.EventsOf[hurt](s.Match, bo)), 20)
	for _, i := range []int{ada, bo} {
		expectOnly(s, i, killed{Victim: s.player(bo), Killer: s.player(ada)})
	}

	s.hold(bo, input{Forward: 1, Fire: true}, catchUp)
	expect(s, "where Bo lies", s.fighter(bo).Pos, middle)
	expect(s, "Bo's rounds while dead", s.fighter(bo).Ammo, 3)

	s.Run(respawnTime - catchUp)
	f := s.seen(bo, bo)
	expect(s, "Bo is at a spawn point", slices.Contains(fortress.Spawns, f.Pos), true)
	expect(s, "Bo's health, rounds and deaths", [3]int{f.Health, f.Ammo, f.Deaths}, [3]int{fullHealth, magazine, 1})
	expect(s, "Ada's score", s.seen(bo, ada).Score, 1)
	s.AssertConverged()
}

func TestARespawnIsNeverDrawnInBetween(t *testing.T) {
	s := duel(t, netsim.Rough())
	s.shootDead(ada, bo)
	s.RunUntil(func() bool { return s.seen(ada, bo).Pos != middle })
	expect(s, "where Ada first sees Bo again", s.seen(ada, bo).Pos, s.fighter(bo).Pos)
}

// tradeLastShots has Ada and Bo, each a hit from death, fire in the same tick.
func tradeLastShots(s scene) {
	for shooter, target := range []int{bo, ada} {
		s.fighter(shooter).Health = shotDamage
		s.fighter(shooter).Trigger.Start(s.World(), catchUp)
		s.Input(shooter, s.firingAt(shooter, target))
	}
	s.Run(2 * catchUp)
}

func TestTwoPlayersCanKillEachOther(t *testing.T) {
	s := duel(t, netsim.Rough())
	tradeLastShots(s)
	for _, i := range []int{ada, bo} {
		expect(s, "dead", s.fighter(i).Dead, true)
		expect(s, "score", s.fighter(i).Score, 1)
	}
}

func TestTwoLastShotsInOneTickMakeOneKill(t *testing.T) {
	s := stage(t, []geom.Vec3{westEnd, middle, eastEnd})
	s.fighter(bo).Health = shotDamage
	for _, shooter := range []int{ada, cy} {
		s.fighter(shooter).Trigger.Start(s.World(), catchUp)
		s.Input(shooter, s.firingAt(shooter, bo))
	}
	s.RunUntil(func() bool { return s.fighter(bo).Dead })
	expect(s, "points given", s.fighter(ada).Score+s.fighter(cy).Score, 1)
}

func TestFallingIntoTheWellKillsAndCostsAPoint(t *testing.T) {
	for before, after := range map[int]int{0: 0, 3: 2} {
		s := solo(t, middle, netsim.Rough())
		s.fighter(ada).Score = before
		s.hold(ada, input{Yaw: math.Pi, Forward: 1}, time.Second)
		s.Run(2 * catchUp)
		expectOnly(s, ada, killed{Victim: s.player(ada), Killer: sametick.Nobody})
		expect(s, "her score", s.fighter(ada).Score, after)
		s.Run(respawnTime)
		expect(s, "she is back", s.seen(ada, ada).active(), true)
	}
}

func TestARespawnIsFarFromEnemiesAndOutOfTheirSight(t *testing.T) {
	s := stage(t, []geom.Vec3{middle, at(0, 3, -21), at(-13, 0, -21)})
	used := map[geom.Vec3]bool{}
	for range 10 {
		s.fighter(ada).Dead = true
		s.Run(50 * time.Millisecond)
		f := s.fighter(ada)
		used[f.Pos] = true
		for i := bo; i <= cy; i++ {
			if enemy := s.fighter(i); enemy.Pos.Dist(f.Pos) < 15 || level.Clear(enemy.eye(), f.eye()) {
				t.Fatalf("she appeared at %v, in danger from %v", f.Pos, enemy.Pos)
			}
		}
	}
	expect(s, "more than one spawn point was used", len(used) > 1, true)
}

func TestAFullRoomStartsARoundWithEveryoneApart(t *testing.T) {
	s := stage(t, slices.Repeat([]geom.Vec3{middle}, seats))
	s.round().Over = true
	s.Run(50 * time.Millisecond)
	used := map[geom.Vec3]bool{}
	for i := range seats {
		used[s.fighter(i).Pos] = true
	}
	expect(s, "places", len(used), seats)
}

func TestDeathsStopBeingCountedAtTheirLimit(t *testing.T) {
	s := solo(t, middle)
	s.fighter(ada).Deaths, s.fighter(ada).Health = mostDeaths, 0
	s.Run(catchUp)
	expect(s, "deaths", s.seen(ada, ada).Deaths, mostDeaths)
}
