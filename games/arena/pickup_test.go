package arena

import (
	"testing"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

var healthByTheWell, ammoInTheAlcove = at(0, 0, -5), at(0, 0, -16)

func TestHealthWaitsForSomeoneWhoNeedsItAndComesBackLater(t *testing.T) {
	s := solo(t, healthByTheWell)
	expect(s, "pickups at full health", len(netsim.EventsOf[collected](s.Match, ada)), 0)

	s.fighter(ada).Health = 30
	s.Run(restockTime - catchUp)
	expectOnly(s, ada, collected{Heals: true})
	expect(s, "health after one", s.seen(ada, ada).Health, 70)
	s.Run(2 * catchUp)
	expect(s, "health after another", s.seen(ada, ada).Health, fullHealth)
}

func TestAmmunitionIsCollectedUpToALimit(t *testing.T) {
	s := solo(t, ammoInTheAlcove, netsim.Rough())
	expectOnly(s, ada, collected{})
	expect(s, "spare rounds after one", s.seen(ada, ada).Spare, startSpare+pickupAmmo)
	s.Run(3 * restockTime)
	expect(s, "spare rounds in the end", s.seen(ada, ada).Spare, mostSpare)
	expect(s, "pickups", len(netsim.EventsOf[collected](s.Match, ada)), 2)
}

func TestTheNearerOfTwoLivingPlayersGetsAPickup(t *testing.T) {
	s := stage(t, []geom.Vec3{healthByTheWell.Add(at(1, 0, 0)), healthByTheWell.Add(at(-0.5, 0, 0)), healthByTheWell})
	s.fighter(ada).Health, s.fighter(bo).Health, s.fighter(cy).Health = 10, 10, 0
	s.Run(catchUp)
	expect(s, "healths", [3]int{s.fighter(ada).Health, s.fighter(bo).Health, s.fighter(cy).Health}, [3]int{10, 50, 0})
}
