package shipyard

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestEachWeaponFiresAtItsOwnPaceAndOnlyTheWayThatItFaces(t *testing.T) {
	s := solo(t, "GCT/G@c")
	s.Input(ada, input{Fire: toward(forward)})
	fired, seen := map[part]int{}, map[sametick.ID]bool{}
	for range 50 {
		s.Run(100 * time.Millisecond)
		for shot := range s.shots.All(s.World()) {
			if id := s.shots.ID(s.World(), shot); !seen[id] {
				seen[id] = true
				fired[shot.Weapon]++
				expect(s, "its velocity", shot.Vel, xy(0, parts[shot.Weapon].Speed))
			}
		}
	}
	expect(s, "shots in 5 s from a cannon, two guns and a torpedo", [3]int{fired[cannon], fired[gun], fired[torpedo]}, [3]int{4, 30, 2})
}

func TestTappingTheTriggerDoesNotBeatACooldown(t *testing.T) {
	s := solo(t, "T/@")
	for range 10 {
		s.hold(ada, input{Fire: toward(forward)}, 100*time.Millisecond)
		s.Run(100 * time.Millisecond)
	}
	expect(s, "torpedoes", s.shots.Count(s.World()), 1)
}

func TestAShotLeavesItsWeaponWithTheShipsVelocityAndFliesStraightUntilItExpires(t *testing.T) {
	s := solo(t, "@hc")
	s.ship(ada).Vel, s.ship(ada).Angle = xy(3, 15), math.Pi/2
	s.Input(ada, input{Fire: toward(back)})
	s.RunUntil(func() bool { return s.shots.First(s.World()) != nil })
	s.Input(ada, input{})
	fired := *s.shots.First(s.World())
	expectNear(s, "the error in its start", fired.Pos.Sub(s.ship(ada).Pos).Dist(xy(0, 2)), 0, 0.05)
	expectNear(s, "the error in its velocity", fired.Vel.Sub(s.ship(ada).Vel).Dist(xy(parts[cannon].Speed, 0)), 0, 0.1)

	s.Run(time.Second)
	expectNear(s, "the error in its flight", s.shots.First(s.World()).Pos.Sub(fired.Pos).Dist(fired.Vel), 0, 0.1)
	s.Run(sametick.Seconds(parts[cannon].Lifetime - 0.95))
	expect(s, "shots", s.shots.Count(s.World()), 0)
}

func TestAShotPassesOverItsOwnShipAndDamagesTheFirstModuleThatItMeets(t *testing.T) {
	s := duel(t, "#/@/C", "h@h/h#h", netsim.Rough())
	s.adaFires()
	want := drawn("h@h/h#h")
	want[cellAt(0, -1)].Health -= parts[cannon].Damage
	expect(s, "Bo's ship, as Ada sees it", s.ships.Of(s.Client(ada).World(), s.player(bo)).Cells, want)
	expect(s, "her own armour", s.ship(ada).Cells[cellAt(0, 1)].Health, parts[armour].Health)
}

func TestTheFastestShotHitsTheThinnestShipFlyingAtIt(t *testing.T) {
	s := duel(t, "G/@", "@")
	for i := range 20 {
		// Between them, these start at every distance within one tick's closing.
		*s.ship(ada) = ship{Vel: xy(0, topSpeed), Cells: drawn("G/@")}
		*s.ship(bo) = ship{Pos: xy(0, 30+float64(i)/9), Vel: xy(0, -topSpeed), Cells: drawn("@")}
		s.hold(ada, input{Fire: toward(forward)}, 100*time.Millisecond)
		s.Run(400 * time.Millisecond)
		expect(s, "the core's health", s.ship(bo).Cells[coreCell].Health, parts[core].Health-parts[gun].Damage)
	}
}

func TestATorpedoAlsoDamagesWhatSharesASideWithItsTarget(t *testing.T) {
	s := duel(t, "T/@", "h@h/###")
	s.adaFires()
	want := drawn("h@h/###")
	want[cellAt(0, -1)].Health -= parts[torpedo].Damage
	for _, cell := range []int{coreCell, cellAt(-1, -1), cellAt(1, -1)} {
		want[cell].Health -= parts[torpedo].Blast
	}
	expect(s, "Bo's ship", s.ship(bo).Cells, want)
}

func TestAWingBreaksOffAndTakesItsMassAndShapeWithIt(t *testing.T) {
	s := duel(t, "@C", "@h##/^...")
	speedGained := func() float64 {
		s.hold(bo, input{Thrust: toward(forward)}, 200*time.Millisecond)
		gained := s.ship(bo).Vel.Y
		s.Run(catchUp)
		*s.ship(bo) = ship{Pos: xy(0, 30), Cells: s.ship(bo).Cells}
		return gained
	}
	whole := speedGained()
	s.ship(bo).Cells[cellAt(1, 0)].Health = parts[cannon].Damage
	s.adaFires()
	expect(s, "what is left", s.ship(bo).Cells, drawn("@/^"))
	expectNear(s, "how far the core jumped", s.ship(bo).Pos.Dist(xy(0, 30)), 0, 1e-9)
	expectNear(s, "the gain in acceleration", speedGained()/whole, 9.5/4, 0.05)

	s.ship(ada).Pos, s.ship(ada).Vel = xy(2, 20), xy(0, topSpeed)
	s.Run(time.Second)
	expect(s, "Ada flew through where the wing was", s.ship(ada).Pos.Y > 35 && s.ship(bo).Vel.Len() < 1e-9, true)
}

func TestAModuleWithASecondPathToTheCoreStaysOn(t *testing.T) {
	s := duel(t, "@C", "hhh/@hG")
	s.ship(bo).Cells[cellAt(1, 0)].Health = 1
	s.adaFires()
	expect(s, "what is left", s.ship(bo).Cells, drawn("hhh/@.G"))
}

func TestLosingTheCorePutsAPlayerOutAndCreditsTheShooter(t *testing.T) {
	s := flying(t, []string{"C/@", "h@h", "@"}, netsim.Rough())
	s.ship(bo).Cells[coreCell].Health = 1
	s.adaFires()
	expectDeath(s, cy, killed{Victim: s.player(bo), Killer: s.player(ada), Weapon: cannon})
	expect(s, "Bo's ship", s.ship(bo), nil)
	expect(s, "Ada's kills", s.pilot(ada).Kills, 1)
	expect(s, "the round goes on", s.space.Active(s.World()), true)
}

func TestTwoShotsInOneTickKillOnce(t *testing.T) {
	s := flying(t, []string{"CC/@.", "@", "@"})
	s.ship(bo).Pos.X, s.ship(bo).Angle, s.ship(bo).Cells[coreCell].Health = 0.5, math.Pi/4, 1
	s.ship(cy).Pos.X = 50
	s.adaFires()
	expectDeath(s, ada, killed{Victim: s.player(bo), Killer: s.player(ada), Weapon: cannon})
}
