package hoverjet

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

func TestABotBoardsTakesOffAndShootsDownASittingDuck(t *testing.T) {
	s := stage(t, 1, netsim.Bots(1)).withJets(2)
	s.launchAt(ada, geom.Vec3{X: 300, Y: 200})
	s.about("seconds to board", s.until(func() bool { return s.jet(bo) != nil }), 1, 1)
	s.about("seconds more to kill", s.until(func() bool { return s.score(bo).Kills == 1 }), 20, 10)
}

func TestABotPullsOutOfADive(t *testing.T) {
	s := stage(t, 1, netsim.Bots(1)).withJets(2)
	s.launchAt(bo, sky)
	j := s.jet(bo)
	// Its prey is on the ground, straight below.
	s.launchAt(ada, low)
	s.put(j, geom.Vec3{Y: 150}, geom.Vec3{X: -1.5})
	j.Vel, j.Throttle, j.Thrust = up.Scale(-airTopSpeed), 1, 1
	lowest := math.Inf(1)
	s.watch(5, func() { lowest = min(lowest, altitude(j.Pos)) })
	if lowest < hoverRange {
		t.Errorf("it came down to %v m", lowest)
	}
}

func TestBotsTakeTheFightToSpaceAndComeBack(t *testing.T) {
	s := stage(t, 0, netsim.Bots(2), netsim.FirstTick(60*sortieFirst)).withJets(2)
	highest := func() (height float64) {
		for j := range s.jets.All(s.World()) {
			if j.running() {
				height = max(height, j.Pos.Y)
			}
		}
		return height
	}
	// Neither is let die, since that too would bring it down.
	mend := func() {
		for j := range s.jets.All(s.World()) {
			j.Health = fullHealth
		}
	}
	s.about("seconds to reach space", s.until(func() bool { mend(); return highest() > spaceAt }), 20, 6)
	s.about("seconds until both are down", s.until(func() bool { mend(); return highest() < spaceFrom }), 30, 10)
}

func TestABotHoldsItsInputAsAPersonDoes(t *testing.T) {
	s := aloft(t, sky, sky.Add(geom.Vec3{X: 20, Z: -60}))
	brain, changes := bot{game: s.game}, 0
	s.watch(3, func() {
		if before := brain.held; brain.play(s.World(), s.player(ada)) != before {
			changes++
		}
	})
	s.about("changes a second", float64(changes)/3, 7.5, 2.5)
}

func TestALedShotMeetsItsTarget(t *testing.T) {
	gap := ahead.Scale(80)
	for _, vel := range []geom.Vec3{{}, {X: 30}, {Y: -20, Z: -30}, {X: 10, Z: 90}, {Z: shotSpeed}} {
		lead, flight := intercept(gap, vel)
		if miss := lead.Unit().Scale(shotSpeed * flight).Dist(gap.Add(vel.Scale(flight))); !(miss < 1e-9) {
			t.Errorf("a target at %v is missed by %v m", vel, miss)
		}
	}
	for _, vel := range []geom.Vec3{{X: 60}, {Z: -60}} {
		if _, flight := intercept(gap, vel); flight < time.Hour.Seconds() {
			t.Errorf("a target at %v outruns a shot, but is said to be hit in %v s", vel, flight)
		}
	}
}
