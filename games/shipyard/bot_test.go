package shipyard

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

// againstABot puts Ada's ship in the middle, and the bot Bo's at 90 m with its back to her.
func againstABot(t *testing.T, adas, bots string, options ...netsim.Option) scene {
	t.Helper()
	s := building(t, 1, append(options, netsim.Bots(1), netsim.Rough())...)
	s.launchNow()
	*s.ship(ada), *s.ship(bo) = ship{Cells: drawn(adas)}, ship{Pos: xy(0, 90), Cells: drawn(bots)}
	return s
}

const fighter = ".#v#./CG#GC/>h@h</.^^^."

func TestBotsStartARoundAfterAPauseAndBuildDifferentShipsThatCanFight(t *testing.T) {
	s := inLobby(t, 0, netsim.Bots(4), netsim.Rough())
	s.Run(lobbyPause - catchUp)
	expect(s, "still in the lobby", s.lobby.Active(s.World()), true)
	s.runTo(s.garage)
	opened := s.World().Time()
	s.runTo(s.space)
	expectNear(s, "seconds spent building", s.World().Time()-opened, 21, 6)
	designs := map[grid]bool{}
	for ship := range s.ships.All(s.World()) {
		designs[ship.Cells] = true
		expectNear(s, "modules", float64(count(ship.Cells, anyPart)), 23, 9)
		expect(s, "it has several weapons", count(ship.Cells, part.weapon) >= 2, true)
		expect(s, "it has several engines forward", ship.Cells.thrust()[forward] >= 2*parts[engine].Thrust, true)
	}
	expect(s, "designs", len(designs), 4)

	s.ships.DespawnAll(s.World())
	s.runTo(s.garage)
	s.runTo(s.space)
	expect(s, "the next round's ships are built too", count(s.ships.First(s.World()).Cells, anyPart) > 10, true)
}

func TestABotLeavesStartingToAPersonWhoOwnsTheRoom(t *testing.T) {
	s := inLobby(t, 1, netsim.Bots(1))
	s.Run(3 * lobbyPause)
	expect(s, "still in the lobby", s.lobby.Active(s.World()), true)
}

func TestABotHuntsAShipDownWithWhateverItHasLeft(t *testing.T) {
	for name, ship := range map[string]string{"whole": fighter, "with one sideways engine": "CC/@>", "with a tail gun": "c@c/.^."} {
		t.Run(name, func(t *testing.T) {
			s := againstABot(t, "h@h", ship)
			s.runTo(s.over)
			s.Run(catchUp)
			expect(s, "the killer", s.deaths(ada)[0].Killer, s.player(bo))
		})
	}
}

func TestABotWithNoEnginesStillTurnsAndLeadsAShipThatFliesPast(t *testing.T) {
	s := againstABot(t, "###/#@#/###", "C@C")
	for s.ship(ada).Pos = xy(-70, 50); s.ship(ada).Pos.X < 70; s.Run(oneTick) {
		s.ship(ada).Vel = xy(12, 0)
	}
	expect(s, "who hit her", s.ship(ada).attacker, s.player(bo))
}

func TestABotFliesRoundAnAsteroidInItsWay(t *testing.T) {
	s := againstABot(t, "###/#@#/###", fighter)
	rock := *s.asteroids.Spawn(s.World(), asteroid{Pos: xy(0, 45), Radius: 8}, sametick.Nobody)
	closest := math.Inf(1)
	s.RunUntil(func() bool {
		closest = min(closest, s.ship(bo).Pos.Dist(rock.Pos)-rock.Radius)
		return s.ship(ada).attacker == s.player(bo)
	})
	expect(s, "it kept its wings clear", closest > 3, true)
}

func TestABotKeepsInsideTheRing(t *testing.T) {
	s := againstABot(t, "@", fighter, netsim.Set("round", "60"))
	// Its enemy is far outside, and does not burn.
	for s.rings.First(s.World()).Radius > 40 {
		*s.ship(ada) = ship{Pos: xy(0, 220), Cells: drawn("@")}
		s.Run(100 * time.Millisecond)
	}
	expect(s, "its core's health", s.ship(bo).Cells[coreCell].Health, parts[core].Health)
}
