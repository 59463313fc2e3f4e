package shipyard

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/sametick/sametick/netsim"
)

func TestTheRingClosesSteadilyAndEndsARoundThatNobodyFights(t *testing.T) {
	s := duel(t, "@", "@", netsim.Set("round", "10"), netsim.Rough())
	s.ship(ada).Cells = filledWith(armour)
	s.Run(5 * time.Second)
	expectNear(s, "the radius that Bo sees half way", s.rings.First(s.Client(bo).World()).Radius, widestArena/2, 2)
	expect(s, "Bo's ship inside it", s.ship(bo).Cells, drawn("@"))
	s.Run(5*time.Second + time.Duration(parts[core].Health/burnDamage)*burnInterval)
	expect(s, "over", s.over.Active(s.World()), true)
	expect(s, "the winner, who was nearer the middle", s.round().Winner, s.player(ada))
}

func TestTheRingCreditsAKillToWhoeverLastHitTheShip(t *testing.T) {
	s := duel(t, "C/@", "@")
	s.adaFires()
	s.ship(bo).Pos, s.ship(bo).Cells[coreCell].Health = xy(230, 0), burnDamage
	s.Run(catchUp)
	expectDeath(s, ada, killed{Victim: s.player(bo), Killer: s.player(ada), Weapon: empty})
}

func TestAShipWithNoEnginesIsPulledBackInside(t *testing.T) {
	s := solo(t, "@")
	s.ship(ada).Pos = xy(0, 210)
	s.Run(3 * time.Second)
	expect(s, "inside", s.ship(ada).Pos.Len() < s.rings.First(s.World()).Radius, true)
	expect(s, "burnt", s.ship(ada).Cells[coreCell].Health < parts[core].Health, true)
}

// netsim fails a test in which any value leaves its tag's range.
func TestTheStrongestShipAndItsShotsCannotLeaveTheRangeOfTheirFields(t *testing.T) {
	s := solo(t, "@")
	ship := s.ship(ada)
	ship.Pos, ship.Cells = xy(0, 190), filledWith(engine)
	ship.Cells[cellAt(-1, 4)], ship.Cells[cellAt(1, 4)] = newModule(torpedo, forward), newModule(torpedo, forward)
	ship.Cells[cellAt(0, 4)] = newModule(gun, forward)
	s.hold(ada, input{Thrust: toward(forward), Fire: toward(forward)}, 7*time.Second)
	expectNear(s, "how far out it got", ship.Pos.Y, 265, 15)
}

func TestShipsLaunchFacingTheMiddleWithRoomToPassEveryAsteroid(t *testing.T) {
	for _, radius := range []float64{30, 130, widestArena} {
		s := building(t, seats, netsim.Set("arena", strconv.Itoa(int(radius))), netsim.Set("asteroids", strconv.Itoa(mostAsteroids)))
		s.launchNow()
		ships, rocks := slices.Collect(s.ships.All(s.World())), slices.Collect(s.asteroids.All(s.World()))
		expect(s, "a full field of asteroids in the widest arena", len(rocks) == mostAsteroids || radius < widestArena, true)
		for i, ship := range ships {
			expectNear(s, "a nose's miss of the middle", ship.motion().At(xy(0, launchCircle*radius)).Pos.Len(), 0, 1e-6)
			for _, other := range ships[:i] {
				expect(s, "two ships are apart", ship.Pos.Dist(other.Pos) > 2*shipReach, true)
			}
		}
		for i, rock := range rocks {
			for _, ship := range ships {
				expect(s, "a ship is clear", ship.Pos.Dist(rock.Pos)-rock.Radius > shipReach, true)
			}
			for _, other := range rocks[:i] {
				expect(s, "a ship fits between two", rock.Pos.Dist(other.Pos)-rock.Radius-other.Radius > 2*shipReach, true)
			}
		}
	}
}
