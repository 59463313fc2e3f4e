package arena

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestTheScoreLimitEndsARoundAndTheNextStartsAfresh(t *testing.T) {
	s := duel(t, netsim.Set("score", "100"))
	s.fighter(ada).Score = highestLimit - 1
	pickup := s.pickups.First(s.World())
	pickup.Taken = true
	pickup.restock.Start(s.World(), time.Minute)
	expect(s, "over one point short", s.round().Over, false)

	s.shootDead(ada, bo)
	s.Run(breakTime - catchUp)
	seen := s.rounds.First(s.Client(bo).World())
	expect(s, "over", seen.Over, true)
	expect(s, "the winner", seen.Winner, s.player(ada))

	s.Run(2 * catchUp)
	expect(s, "the round", *s.round(), round{})
	expect(s, "Ada's score and Bo's deaths", s.fighter(ada).Score+s.fighter(bo).Deaths, 0)
	expect(s, "Ada's rounds", s.fighter(ada).Ammo, magazine)
	expect(s, "the pickup is taken", s.pickups.First(s.World()).Taken, false)
}

func TestBetweenRoundsRiflesFireButNothingCounts(t *testing.T) {
	s := duel(t, netsim.Set("score", "2"))
	s.fighter(bo).Score = 2
	s.Run(catchUp)
	s.tap(ada, s.firingAt(ada, bo))
	s.Run(catchUp)
	expectOnly(s, ada, hit{Blocked: true})
	expect(s, "Bo's health", s.fighter(bo).Health, fullHealth)

	s.put(bo, at(0, -5, 0))
	s.RunUntil(func() bool { return s.fighter(bo).Dead })
	expect(s, "Bo's score and deaths", [2]int{s.fighter(bo).Score, s.fighter(bo).Deaths}, [2]int{2, 0})
}

func TestReachingTheLimitTogetherIsADraw(t *testing.T) {
	s := duel(t, netsim.Set("score", "1"))
	tradeLastShots(s)
	expect(s, "over", s.round().Over, true)
	expect(s, "the winner", s.round().Winner, sametick.Nobody)
}
