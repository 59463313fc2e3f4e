package shipyard

import (
	"testing"

	"github.com/sametick/sametick/netsim"
)

func TestALateJoinerWatchesUntilTheNextRound(t *testing.T) {
	s := building(t, 2, netsim.Rough())
	expect(s, "the newcomer", s.Join(), cy)
	s.refuse(cy, opening(hull, cellAt(1, 0), forward), "you are watching")
	s.ask(ada, ready{true})
	s.ask(bo, ready{true})
	s.Run(catchUp)
	expect(s, "ships that Cy sees in space", s.ships.Count(s.Client(cy).World()), 2)
	expect(s, "launched without Cy", s.space.Active(s.World()) && s.ship(cy) == nil, true)

	s.ship(bo).Cells[coreCell].Health, s.ship(bo).Pos = 1, xy(0, 230)
	s.runTo(s.lobby)
	s.ask(ada, start{})
	expect(s, "Cy's ship", s.ship(cy).Cells, drawn("@"))
}

func TestWhenTheOwnerLeavesTheNextCanStartAndANewcomerGetsHerLivery(t *testing.T) {
	s := inLobby(t, seats)
	s.Leave(ada)
	expect(s, "the newcomer's livery", s.pilot(s.Join()).Livery, 0)
	expect(s, "the last seat's livery", s.pilot(seats-1).Livery, seats-1)
	s.ask(bo, start{})
	expect(s, "ships", s.ships.Count(s.World()), seats)
}

func TestTheGarageDoesNotWaitForSomeoneWhoHasLeft(t *testing.T) {
	s := building(t, 2)
	s.ask(ada, ready{true})
	s.Leave(bo)
	s.Run(catchUp)
	expect(s, "launched", s.space.Active(s.World()), true)
	expect(s, "the round", s.round(), round{Practice: true})
}

func TestAWatcherGetsTheLobbyBackWhenEveryBuilderLeaves(t *testing.T) {
	s := building(t, 1)
	s.Join()
	s.Leave(ada)
	s.Run(overTime + catchUp)
	s.ask(bo, start{})
}

func TestLeavingAFightHandsTheLastShipTheWinButNoKill(t *testing.T) {
	s := duel(t, "C/@", "@")
	s.adaFires()
	s.Leave(bo)
	s.runTo(s.over)
	expect(s, "Ada's record", *s.pilot(ada), pilot{Wins: 1})
}

func TestAShipCanDieAfterItsAttackerHasLeftAndAWinnerCanLeave(t *testing.T) {
	s := flying(t, []string{"C/@", "@", "@"})
	s.adaFires()
	want := killed{Victim: s.player(bo), Killer: s.player(ada)}
	s.Leave(ada)
	s.ship(bo).Cells[coreCell].Health, s.ship(bo).Pos = 1, xy(0, 230)
	s.Run(catchUp)
	expectDeath(s, bo, want)
	expect(s, "the winner", s.round().Winner, s.player(cy))
	s.Leave(cy)
	s.runTo(s.lobby)
	s.AssertConverged()
}
