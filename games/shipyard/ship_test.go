package shipyard

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/netsim"
)

func TestOnlyEnginesThatFaceTheRightWayPush(t *testing.T) {
	for facing, engines := range [4]float64{forward: 2, right: 1, back: 0, left: 1} {
		s := solo(t, "#.#/>@</^#^")
		s.ship(ada).Cells[cellAt(0, 1)] = newModule(armour, facing)
		s.ship(ada).Angle = 1
		s.Input(ada, input{Thrust: toward(facing)})
		s.RunUntil(func() bool { return s.ship(ada).input.Thrust[facing] })
		pushed := ways[facing].Rotate(1).Scale(engines * parts[engine].Thrust / 17 / 60)
		expectNear(s, "the error in a tick's gain of speed", s.ship(ada).Vel.Dist(pushed), 0, 0.003)
		expect(s, "it burns", s.ship(ada).Burning[facing], engines > 0)
	}
}

func TestALopsidedShipPullsAndMoreAtALowerSetting(t *testing.T) {
	pull := func(drawing string, options ...netsim.Option) float64 {
		s := solo(t, drawing, options...)
		s.hold(ada, input{Thrust: toward(forward)}, time.Second)
		return s.ship(ada).Angle
	}
	even, usual := pull("^h@h^"), pull("#h@h^")
	lower, full := pull("#h@h^", netsim.Set("assist", "70")), pull("#h@h^", netsim.Set("assist", "100"))
	if math.Abs(even)+math.Abs(full) > 1e-9 || usual < 0.02 || usual > 0.2 || math.Abs(lower/usual-10) > 0.1 {
		t.Errorf("an even ship turned %v; a lopsided one %v at 100%%, %v at 97%% and %v at 70%%", even, full, usual, lower)
	}
}

func TestSteeringTurnsAsFastAsTheGarageSaidAndStopsByItself(t *testing.T) {
	var rates []float64
	for _, grid := range []grid{drawn("C/@/^"), filledWith(armour)} {
		s := solo(t, "@")
		s.ship(ada).Cells = grid
		var garage garage
		garage.survey(s.ship(ada))
		s.hold(ada, input{Steer: fullSteer}, 2*time.Second)
		expectNear(s, "spin at hard left", s.ship(ada).Spin, garage.Stats.Turn, 0.01)
		s.hold(ada, input{Steer: -fullSteer / 2}, 2*time.Second)
		expectNear(s, "spin at half right", s.ship(ada).Spin, -garage.Stats.Turn/2, 0.01)
		s.Run(time.Second)
		expectNear(s, "spin after letting go", s.ship(ada).Spin, 0, 0.02)
		rates = append(rates, garage.Stats.Turn)
	}
	if rates[1] < 0.7 || rates[1] > rates[0]/2 {
		t.Errorf("the smallest and the heaviest ship turn at %v: the second should be slow, but able to", rates)
	}
}

func TestAShipHasATopSpeedAndCoastsToRest(t *testing.T) {
	s := solo(t, "^@^")
	s.hold(ada, input{Thrust: toward(forward)}, 2*time.Second)
	expectNear(s, "speed", s.ship(ada).Vel.Y, topSpeed, 1e-9)
	s.Run(10 * time.Second)
	expectNear(s, "speed after coasting", s.ship(ada).Vel.Y, 0.4, 0.1)
}

func TestLostPacketsLeaveNoEngineOn(t *testing.T) {
	for _, outage := range []time.Duration{100 * time.Millisecond, 2 * time.Second} {
		s := solo(t, "@/^", netsim.Rough())
		s.hold(ada, input{Thrust: toward(forward)}, catchUp)
		expect(s, "burning", s.ship(ada).Burning[forward], true)
		until := s.World().Time() + outage.Seconds()
		s.Link(ada).DropWhile(func() bool { return s.World().Time() < until })
		s.Run(500 * time.Millisecond)
		expect(s, "burning after the release was lost", s.ship(ada).Burning[forward], false)
		s.Run(3 * time.Second)
		expect(s, "drawn burning", s.ships.First(s.Client(ada).World()).Burning[forward], false)
	}
}

func TestShipsAtTopSpeedBounceOffEachOtherUnharmed(t *testing.T) {
	s := duel(t, "@", "#@#")
	s.ship(ada).Vel.Y, s.ship(bo).Vel.Y = topSpeed, -topSpeed
	s.Run(time.Second)
	expect(s, "Ada is thrown back", s.ship(ada).Vel.Y < -10 && s.ship(ada).Pos.Y < s.ship(bo).Pos.Y, true)
	expect(s, "the heavier Bo is only slowed", s.ship(bo).Vel.Y < 0 && s.ship(bo).Vel.Y > -5, true)
	expect(s, "Ada's ship", s.ship(ada).Cells, drawn("@"))
}

func TestAnAsteroidStopsAShipAndAShot(t *testing.T) {
	s := duel(t, "C/@/^", "@")
	s.asteroids.Spawn(s.World(), asteroid{Pos: xy(0, 15), Radius: 2}, sametick.Nobody)
	s.adaFires()
	expect(s, "the ship behind it", s.ship(bo).Cells, drawn("@"))
	s.hold(ada, input{Thrust: toward(forward)}, 5*time.Second)
	expectNear(s, "where Ada's core rests", s.ship(ada).Pos.Y, 15-2-1.5, 0.05)
}

func TestNothingMovesOrFiresInTheGarage(t *testing.T) {
	s := building(t, 2)
	s.ship(ada).Cells = drawn("C/@/^")
	s.hold(ada, input{Thrust: toward(forward), Fire: toward(forward), Steer: 1}, time.Second)
	expect(s, "her motion", s.ship(ada).motion(), new(ship).motion())
	expect(s, "shots", s.shots.Count(s.World()), 0)
}
