package shipyard

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestOnlyTheOwnerStartsARoundAndOnlyFromTheLobby(t *testing.T) {
	s := inLobby(t, 2)
	s.refuse(bo, start{}, "only the room's owner")
	s.refuse(ada, opening(hull, cellAt(1, 0), forward), "garage is closed")
	expect(s, "ships", s.ships.Count(s.World()), 0)
	s.ask(ada, start{})
	s.refuse(ada, start{}, "already under way")
	expect(s, "ships", s.ships.Count(s.World()), 2)
	expectNear(s, "seconds to build", s.garage.Left(s.World()).Seconds(), 60, 0.5)
}

func TestAnIdleOwnerKeepsOthersWaitingOnlySoLong(t *testing.T) {
	alone := inLobby(t, 1)
	alone.Run(time.Second)
	expect(alone, "the countdown of one who is alone", alone.lobby.Left(alone.World()), 0)

	s := inLobby(t, 2)
	s.Run(lobbyTime - 5*time.Second)
	expect(s, "ships before the countdown ends", s.ships.Count(s.World()), 0)
	s.Run(5 * time.Second)
	expect(s, "ships after it", s.ships.Count(s.World()), 2)
}

func TestTheLastShipWinsAndTheNextRoundStartsAfresh(t *testing.T) {
	s := duel(t, "C/@", "@", netsim.Rough())
	s.asteroids.Spawn(s.World(), asteroid{Pos: xy(50, 0), Radius: 2}, sametick.Nobody)
	s.ship(bo).Cells[coreCell].Health = 1
	s.adaFires()
	expect(s, "the round that Bo sees", *s.rounds.First(s.Client(bo).World()), round{Winner: s.player(ada)})

	s.runTo(s.lobby)
	w := s.World()
	expect(s, "things left in space", s.ships.Count(w)+s.shots.Count(w)+s.rings.Count(w)+s.asteroids.Count(w), 0)
	s.ask(ada, start{})
	expect(s, "the two new ships", [2]grid{s.ship(ada).Cells, s.ship(bo).Cells}, [2]grid{drawn("@"), drawn("@")})
	s.launchNow()
	expect(s, "the round", s.round(), round{})
	expect(s, "Ada's record", *s.pilot(ada), pilot{Wins: 1, Kills: 1})
	s.AssertConverged()
}

func TestAShotStillInFlightCannotHurtTheWinner(t *testing.T) {
	s := duel(t, "Ch/@.", "@c")
	s.ship(bo).Cells[coreCell].Health = 1
	s.Input(ada, input{Fire: toward(forward)})
	s.Run(200 * time.Millisecond)
	s.Input(bo, input{Fire: toward(back)})
	s.runTo(s.over)
	expect(s, "shots in flight", s.shots.Count(s.World()), 1)
	s.Run(300 * time.Millisecond)
	expect(s, "shots in flight", s.shots.Count(s.World()), 0)
	expect(s, "what it struck", s.ship(ada).Cells[cellAt(1, 1)].Health, parts[hull].Health)
}

func TestTheLastTwoShipsCanDestroyEachOtherForADraw(t *testing.T) {
	s := duel(t, "@", "@")
	for i, way := range []float64{1, -1} {
		s.ship(i).Cells[coreCell].Health = 1
		shot := s.shots.Spawn(s.World(), shot{Pos: xy(0, 15), Vel: xy(0, 60*way), Weapon: cannon}, s.player(i))
		shot.Fuse.Start(s.World(), time.Second)
	}
	s.runTo(s.over)
	expect(s, "the round", s.round(), round{})
	expect(s, "Bo's record", *s.pilot(bo), pilot{Kills: 1, Livery: 1})
	expect(s, "Ada's record", *s.pilot(ada), pilot{Kills: 1})
}

func TestOnePlayerPractisesUntilTheRingEndsItAndWinsNothing(t *testing.T) {
	s := solo(t, "@", netsim.Set("round", "10"))
	s.Run(10 * time.Second)
	expect(s, "still flying", s.space.Active(s.World()), true)
	s.runTo(s.lobby)
	expect(s, "the round", s.round(), round{Practice: true})
	expect(s, "her record", *s.pilot(ada), pilot{})
	expectDeath(s, ada, killed{Victim: s.player(ada)})
}

func TestARecordStopsAtItsLimit(t *testing.T) {
	s := duel(t, "C/@", "@")
	full := pilot{Wins: highestTally, Kills: highestTally}
	*s.pilot(ada), s.ship(bo).Cells[coreCell].Health = full, 1
	s.adaFires()
	expect(s, "the winner", s.round().Winner, s.player(ada))
	expect(s, "her record", *s.pilot(ada), full)
}
