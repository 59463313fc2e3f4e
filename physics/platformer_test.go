package physics_test

import (
	"math"
	"testing"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

var (
	hero = physics.Platformer{
		Radius: 0.4, Height: 1.6, Ledge: 0.3, Slope: 55 * math.Pi / 180,
		Speed: 8, Accel: 80, AirAccel: 40, Skid: 16,
		Gravity: 36, FallSpeed: 26, Jump: 3, Grace: 0.1, Buffer: 0.12,
	}

	idle      = physics.Intent{}
	rightward = physics.Intent{Move: 1}
	leap      = physics.Intent{Jump: true}

	// A plain's top is at zero, and a cliff is its left half.
	plain, cliff = land(block(-20, -9, 20, 0)), land(block(-20, -9, 0, 0))
)

// incline returns ground through the origin that rises to the right.
func incline(degrees float64) *physics.Terrain {
	return land(xy(0, 1).Rotate(degrees * math.Pi / 180).Dot)
}

// A runner is stepped and rounded as a game would.
type runner struct {
	physics.Runner
	ground  *physics.Terrain
	walls   []physics.Wall
	aloft   int // how many steps it has ended in the air
	highest float64
}

// drop lets a runner fall for a second.
func drop(ground *physics.Terrain, x, y float64, walls ...physics.Wall) *runner {
	r := &runner{Runner: physics.Runner{Pos: xy(x, y)}, ground: ground, walls: walls}
	r.hold(idle, 60)
	r.aloft, r.highest = 0, r.Pos.Y
	return r
}

func (r *runner) hold(intent physics.Intent, ticks int) {
	round := func(v geom.Vec2, steps float64) geom.Vec2 {
		return xy(math.Round(v.X*steps)/steps, math.Round(v.Y*steps)/steps)
	}
	for range ticks {
		r.Runner = hero.Move(r.ground, r.walls, r.Runner, intent, tick)
		r.Pos, r.Vel = round(r.Pos, 512), round(r.Vel, 128)
		r.highest = max(r.highest, r.Pos.Y)
		if !r.Grounded {
			r.aloft++
		}
	}
}

// until holds an intent until something is so, and returns how many ticks that took.
func (r *runner) until(t *testing.T, intent physics.Intent, done func() bool) (ticks int) {
	t.Helper()
	for ; !done(); ticks++ {
		if r.hold(intent, 1); ticks > 600 {
			t.Fatalf("after ten seconds the runner is %+v", r.Runner)
		}
	}
	return ticks
}

func (r *runner) assertStill(t *testing.T, intent physics.Intent) {
	t.Helper()
	before := r.Runner
	for range 10 {
		if r.hold(intent, 1); r.Runner != before || !r.Grounded {
			t.Fatalf("the runner should stand still, but goes from %+v to %+v", before, r.Runner)
		}
	}
}

func TestARunnerStartsAndStopsInATenthOfASecond(t *testing.T) {
	r := drop(plain, 0, 1)
	r.hold(rightward, 7)
	near(t, "the speed", r.Vel.X, hero.Speed, 0)
	r.hold(idle, 7)
	r.assertStill(t, idle)
}

func TestARunnerCanTurnRoundInTheAir(t *testing.T) {
	r := drop(plain, 0, 1)
	r.hold(rightward, 10)
	r.hold(physics.Intent{Move: -1, Jump: true}, 30)
	if r.Grounded || r.Vel.X != -hero.Speed {
		t.Errorf("the runner is %+v", r.Runner)
	}
}

func TestSlowTakesItsShareOfTheSpeed(t *testing.T) {
	for _, slow := range []float64{0.5, 0.9, 1} {
		r := drop(plain, 0, 1)
		r.hold(physics.Intent{Move: 1, Slow: slow}, 60)
		near(t, "the distance", r.Pos.X, hero.Speed*(1-slow), 0.1)
	}
}

func TestAJumpIsHigherTheLongerTheButtonIsHeld(t *testing.T) {
	for held, want := range map[int]float64{1: 1.15, 10: 2.3, 200: hero.Jump} {
		r := drop(plain, 0, 1)
		r.hold(leap, held)
		r.hold(idle, 60)
		near(t, "the height", r.highest, want, 0.03)
		if r.aloft > 50 {
			t.Errorf("one press keeps the runner up for %d ticks", r.aloft)
		}
	}
}

func TestARunnerCanJumpForAMomentAfterALedgeAndOnlyOnce(t *testing.T) {
	for late, jumps := range map[int]bool{0: true, 5: true, 6: false} {
		r := drop(cliff, -3, 1)
		r.until(t, rightward, func() bool { return !r.Grounded })
		r.hold(rightward, late)
		if r.hold(leap, 1); (r.Vel.Y > 0) != jumps {
			t.Errorf("a press %d ticks late gives %+v", late, r.Runner)
		}
		r.hold(idle, 1)
		before := r.Vel.Y
		if r.hold(leap, 1); r.Vel.Y > before {
			t.Errorf("a second press gives %+v", r.Runner)
		}
	}
}

func TestAPressJustBeforeLandingBecomesAJump(t *testing.T) {
	falling := func() *runner { return &runner{Runner: physics.Runner{Pos: xy(0, 4)}, ground: plain} }
	r := falling()
	fall := r.until(t, idle, func() bool { return r.Grounded })
	for early, jumps := range map[int]bool{1: true, 7: true, 8: false} {
		r := falling()
		r.hold(idle, fall-early)
		if r.hold(leap, early+1); (r.Vel.Y > 0) != jumps {
			t.Errorf("a press %d ticks early gives %+v", early, r.Runner)
		}
	}
}

func TestGraceLastsNoLongerThanItsLimit(t *testing.T) {
	patient := hero
	patient.Grace = 1000
	if r := patient.Move(plain, nil, drop(plain, 0, 1).Runner, idle, tick); r.Grace != physics.MaxGraceSteps {
		t.Errorf("the runner has %d steps of grace", r.Grace)
	}
}

func TestARunnerLeavesACliffAtFullSpeedAndFallsNoFasterThanItsLimit(t *testing.T) {
	r := drop(cliff, -3, 1)
	r.until(t, rightward, func() bool { return r.Pos.X > hero.Radius })
	// The grid cuts a cell off the corner, and the runner falls freely from there.
	if r.Vel.X != hero.Speed || r.Pos.Y < -0.25 {
		t.Errorf("just past the brink the runner is %+v", r.Runner)
	}
	r.hold(idle, 60)
	near(t, "the fall's speed", -r.Vel.Y, hero.FallSpeed, 0)
}

func TestAPushCarriesARunnerEvenAgainstItsWill(t *testing.T) {
	for move, want := range map[float64]float64{0: 4.4, -1: 3.1} {
		for _, lift := range []float64{-5, 0, 5} {
			r := drop(plain, 0, 1)
			r.Push(xy(12, lift))
			r.until(t, physics.Intent{Move: move}, func() bool { return !r.Reeling })
			near(t, "the distance", r.Pos.X, want, 0.15)
			r.hold(idle, 20)
			r.assertStill(t, idle)
		}
	}
}

func TestAPushUpwardIsNeitherCutShortNorAChanceToJump(t *testing.T) {
	r := drop(plain, 0, 1)
	r.Push(xy(0, 6))
	r.hold(leap, 1)
	r.hold(idle, 60)
	near(t, "the height", r.highest, 6*6/(2*hero.Gravity), 0.02)
}

func TestAPushUpARampGainsNoEnergy(t *testing.T) {
	r := drop(incline(45), -8, -7)
	from := r.Pos.Y
	r.Push(xy(20, 0))
	r.until(t, idle, func() bool { return !r.Reeling })
	if rise := r.highest - from; rise < 1 || rise > 20*20/(2*hero.Gravity) {
		t.Errorf("the runner rises %v m", rise)
	}
}
