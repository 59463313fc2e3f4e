package physics_test

import (
	"math"
	"testing"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

func TestSlopesUpToTheLimitAreStoodOnAndRunBothWaysWithoutLeavingThem(t *testing.T) {
	for _, degrees := range []float64{0, 7, 30, 45, 55} {
		r := drop(incline(degrees), 0, 3)
		near(t, "where it lands", r.Pos.X, 0, 0)
		for _, move := range []float64{1, -1} {
			r.assertStill(t, idle)
			from := r.Pos
			r.hold(physics.Intent{Move: move}, 60)
			r.hold(idle, 10)
			if run := r.Pos.Sub(from).Len(); r.aloft > 0 || run < 0.95*hero.Speed || run > 1.4*hero.Speed {
				t.Errorf("on %v° it runs %v m in a second, with %d ticks in the air", degrees, run, r.aloft)
			}
		}
	}
}

func TestTheSteepestSlopeThatMayBeAskedForIsClimbed(t *testing.T) {
	goat, ground := hero, incline(70)
	goat.Slope = physics.MaxPlatformerSlope
	r := physics.Runner{Pos: xy(0, 1)}
	for range 60 {
		r = goat.Move(ground, nil, r, rightward, tick)
	}
	if !r.Grounded || r.Pos.Y < 10 {
		t.Errorf("the runner is %+v", r)
	}
}

func TestARunnerSlidesDownASteeperSlopeWhateverItTries(t *testing.T) {
	for _, degrees := range []float64{63, 66, 73, 81, 89} {
		r := &runner{Runner: physics.Runner{Pos: xy(-0.4, 0)}, ground: incline(degrees)}
		for i := range 50 {
			r.hold(physics.Intent{Move: 1, Jump: i%2 == 0}, 1)
		}
		if r.aloft != 50 || r.Pos.Y > -3 {
			t.Errorf("on %v° the runner is %+v after %d ticks in the air", degrees, r.Runner, r.aloft)
		}
	}
}

func TestALedgeIsWalkedAtAnySpeedUnlessItIsTooTall(t *testing.T) {
	for _, height := range []float64{0.1, 0.2, 0.28, 0.6} {
		// A fine grid keeps the corners sharp.
		ground := physics.NewTerrain(xy(-3, -0.5), xy(3, 1), 1.0/16, func(p geom.Vec2) float64 {
			return min(p.Y, block(-0.53, -9, 0.53, height)(p))
		})
		for _, move := range []float64{-1, -0.1, 0.1, 1} {
			side := math.Copysign(1, move)
			r := drop(ground, -1.5*side, 1)
			r.hold(physics.Intent{Move: move}, int(28/math.Abs(move)))
			if over := r.Pos.X*side > 1; over != (height < hero.Ledge) {
				t.Errorf("at a ledge of %v m and %v of its speed, the runner ends as %+v", height, move, r.Runner)
			} else if !over {
				r.assertStill(t, physics.Intent{Move: move})
			}
		}
	}
}

func TestAJumpSlidesOffASlantedCeilingAndEndsAtAFlatOne(t *testing.T) {
	r := drop(plain, 0, 0, physics.Wall{A: xy(-3, 2.5), B: xy(3, 2.5)})
	r.hold(leap, 20)
	near(t, "the height under a flat ceiling", r.highest, 2.5-hero.Height, 0.01)
	r.assertStill(t, leap)

	r = drop(plain, 0, 0, physics.Wall{A: xy(-1, 1), B: xy(2, 7)})
	if r.hold(leap, 60); r.highest < 1.8 || r.Pos.X < 0.5 {
		t.Errorf("under a slanted ceiling it reaches %v m and lands at %v", r.highest, r.Pos)
	}
}

func TestARunnerWedgedInACrackStandsStillAndCanJumpOut(t *testing.T) {
	for _, steepness := range []float64{2, 5, 20} {
		r := drop(land(func(p geom.Vec2) float64 { return (p.Y + 9 - steepness*math.Abs(p.X)) / math.Hypot(1, steepness) }), 0.1, 2)
		r.hold(idle, 60)
		r.assertStill(t, idle)
		bottom := r.Pos.Y
		r.hold(leap, 24)
		near(t, "the jump", r.Pos.Y-bottom, hero.Jump, 0.05)
	}
}
