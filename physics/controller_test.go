package physics_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const tick = 1.0 / 60

var (
	person = physics.Controller{Radius: 0.5, Height: 1.9, Ledge: 0.3, Slope: math.Pi / 4, Gravity: 80}
	ground = box(v(-100, -1, -100), v(100, 0, 100))
	north  = v(0, 0, -1)
	// From a creep to a dash.
	speeds = []float64{1, 8, 24}
)

func v(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

func box(low, high geom.Vec3) physics.Solid {
	size := high.Sub(low)
	return physics.Solid{Base: low.Add(size.Flat().Scale(0.5)), Size: size}
}

// hill returns a ramp that rises 4 m northward from Z = -2, and the landing at its top.
func hill(degrees float64) []physics.Solid {
	run := 4 / math.Tan(degrees*math.Pi/180)
	return []physics.Solid{{Base: v(0, 0, -2-run/2), Size: v(6, 4, run), Ramp: true}, box(v(-3, 0, -60), v(3, 4, -2-run))}
}

// A walker is a body whose position is rounded after every tick, as a predicted one's is.
type walker struct {
	physics.Body
	level    *physics.Level
	airborne int // ticks so far
	highest  float64
}

func standAmong(solids ...physics.Solid) *walker {
	return &walker{Body: physics.Body{Grounded: true}, level: physics.NewLevel(append(solids, ground)...)}
}

func (w *walker) step(vel geom.Vec3) {
	w.Vel.X, w.Vel.Z = vel.X, vel.Z
	w.Body = person.Move(w.level, w.Body, tick)
	round := func(x float64) float64 { return math.Round(x*512) / 512 }
	w.Pos = v(round(w.Pos.X), round(w.Pos.Y), round(w.Pos.Z))
	w.highest = max(w.highest, w.Pos.Y)
	if !w.Grounded {
		w.airborne++
	}
}

// walk pushes on for as long as a distance would take in the open.
func (w *walker) walk(way geom.Vec3, speed, distance float64) {
	for range int(math.Round(distance / speed / tick)) {
		w.step(way.Scale(speed))
	}
}

func (w *walker) wait(ticks int) {
	for range ticks {
		w.step(geom.Vec3{})
	}
}

func (w *walker) assertAt(t *testing.T, want geom.Vec3) {
	t.Helper()
	// Rounding each tick changes a slow walk's speed by a few percent.
	if miss := w.Pos.Sub(want); math.Abs(miss.Y) > 0.005 || miss.Len() > 0.01+0.07*want.Flat().Len() {
		t.Errorf("the body is at %v, want %v", w.Pos, want)
	}
}

func atEachSpeed(t *testing.T, story func(t *testing.T, speed float64)) {
	t.Helper()
	for _, speed := range speeds {
		t.Run(fmt.Sprint(speed, "m/s"), func(t *testing.T) { story(t, speed) })
	}
}

func TestABodySlidesAlongAWallAndLosesOnlyTheSpeedIntoIt(t *testing.T) {
	w := standAmong(box(v(-50, 0, -2), v(50, 3, -1)))
	w.walk(v(0.6, 0, -0.8), 10, 10)
	w.assertAt(t, v(6, 0, -0.5))
	if w.Vel != v(6, 0, 0) {
		t.Errorf("its velocity is %v, want 6 m/s along the wall", w.Vel)
	}
}

func TestSeamsInAWallAndAFloorDoNotSnag(t *testing.T) {
	var tiles []physics.Solid
	for x := -1.0; x < 12; x++ {
		tiles = append(tiles, box(v(x, 0, -2), v(x+1, 3, -1)), box(v(x, 0, -1), v(x+1, 0.25, 1)))
	}
	w := standAmong(tiles...)
	w.Pos.Y = 0.25
	w.walk(v(0.8, 0, -0.6), 10, 10)
	w.assertAt(t, v(8, 0.25, -0.5))
}

func TestABodyRollsRoundACornerThatItClips(t *testing.T) {
	w := standAmong(box(v(0.3, 0, -4), v(3, 3, -2)))
	w.walk(north, 8, 8)
	if w.Pos.Z > -7 || math.Abs(w.Pos.X+0.2) > 0.02 {
		t.Errorf("the body is at %v, want it nudged 0.2 m aside and well past", w.Pos)
	}
}

func TestRampsUpToTheLimitAreWalkedBothWaysAtFullSpeed(t *testing.T) {
	atEachSpeed(t, func(t *testing.T, speed float64) {
		for _, degrees := range []float64{20, 35, 45} {
			w := standAmong(hill(degrees)...)
			w.step(north.Scale(speed))
			stride := w.Pos.Z
			for w.Pos.Z > -16 {
				before := w.Pos
				if w.step(north.Scale(speed)); w.Pos.Z-before.Z != stride {
					t.Fatalf("at %v on a %v° ramp it was held up", before, degrees)
				}
			}
			w.assertAt(t, v(0, 4, -16))
			w.walk(north.Scale(-1), speed, 18)
			if w.Pos.Y != 0 || w.airborne > 0 {
				t.Errorf("on a %v° ramp it ended at %v after %d ticks in the air", degrees, w.Pos, w.airborne)
			}
		}
	})
}

func TestASteeperRampIsAWallThatBodiesSlideDown(t *testing.T) {
	atEachSpeed(t, func(t *testing.T, speed float64) {
		w := standAmong(hill(47)...)
		if w.walk(north, speed, 10); w.highest > 0 {
			t.Errorf("it climbed %v m", w.highest)
		}
		w.Body = physics.Body{Pos: v(0, 2.5, -3.2)}
		if w.walk(north, speed, speed); w.Pos.Y != 0 {
			t.Errorf("dropped on the ramp, it hangs at %v", w.Pos)
		}
	})
}

func TestStairsAreWalkedBothWaysWithoutLeavingThem(t *testing.T) {
	atEachSpeed(t, func(t *testing.T, speed float64) {
		var stairs []physics.Solid
		for i := 1.0; i <= 10; i++ {
			stairs = append(stairs, box(v(-2, 0, -30), v(2, 0.3*i, -1-0.6*i)))
		}
		w := standAmong(stairs...)
		w.walk(north, speed, 12)
		w.assertAt(t, v(0, 3, -12))
		if w.walk(north.Scale(-1), speed, 13); w.Pos.Y != 0 || w.airborne > 0 {
			t.Errorf("it ended at %v after %d ticks in the air", w.Pos, w.airborne)
		}
	})
}

func TestALedgeTallerThanAStepNeedsAJump(t *testing.T) {
	atEachSpeed(t, func(t *testing.T, speed float64) {
		w := standAmong(box(v(-2, 0, -30), v(2, 0.32, -1)))
		if w.walk(north, speed, 4); w.highest > 0 {
			t.Fatalf("it walked up to %v", w.Pos)
		}
		w.Vel.Y = 11
		if w.walk(north, speed, speed); math.Abs(w.Pos.Y-0.32) > 0.002 {
			t.Errorf("after a jump it is at %v", w.Pos)
		}
	})
}

func TestAJumpIsAsHighAsPhysicsSaysUnlessACeilingEndsIt(t *testing.T) {
	for ceiling, want := range map[float64]float64{10: 11.0 * 11 / (2 * 80), 2.2: 0.3} {
		w := standAmong(box(v(-2, ceiling, -2), v(2, 11, 2)))
		w.Vel.Y = 11
		w.wait(30)
		if math.Abs(w.highest-want) > 0.01 || !w.Grounded || w.Pos != v(0, 0, 0) {
			t.Errorf("under %v m it rose %v m and ended as %+v, want %v m and a landing", ceiling, w.highest, w.Body, want)
		}
	}
}

func TestALowBeamStopsABody(t *testing.T) {
	w := standAmong(box(v(-5, 1.8, -9), v(5, 3, -2)))
	w.walk(north, 8, 8)
	w.assertAt(t, v(0, 0, -1.7))
}

func TestABodyFallsOffAnEdge(t *testing.T) {
	w := standAmong(box(v(-1, 0, -1), v(1, 3, 1)))
	w.Pos.Y = 3
	w.walk(north, 8, 8)
	if w.assertAt(t, v(0, 0, -8)); w.airborne < 12 {
		t.Errorf("it fell 3 m in %d ticks", w.airborne)
	}
}

func TestABodyAtRestDoesNotCreepWhenItIsRounded(t *testing.T) {
	slanted := physics.Solid{Base: v(0, 0, -5), Size: v(9, 9, 0.2), Yaw: 0.1}
	w := standAmong(append(hill(33), slanted)...)
	w.walk(north, 8, 6)
	w.wait(2)
	rested := w.Pos
	if w.wait(600); w.Pos != rested || rested.Y < 1 {
		t.Errorf("on a ramp and against a wall, it crept from %v to %v", rested, w.Pos)
	}
}

func TestABodyWedgedInACrackCanJumpOut(t *testing.T) {
	w := standAmong(box(v(-5, 0, -5), v(-0.49, 5, 5)), box(v(0.49, 0, -5), v(5, 5, 5)))
	w.Body = physics.Body{Pos: v(0, 6, 0)}
	if w.wait(60); !w.Grounded || w.Pos.Y < 4 {
		t.Fatalf("the body is %+v, want it held in the mouth of the crack", w.Body)
	}
	w.Vel.Y = 11
	w.walk(v(1, 0, 0), 4, 3)
	if w.Pos.Y != 5 {
		t.Errorf("the body is at %v, want it on top", w.Pos)
	}
}

func TestAnAbsurdSpeedIsLimited(t *testing.T) {
	moved := person.Move(physics.NewLevel(), physics.Body{Vel: v(1e12, 0, 0)}, tick)
	if math.Abs(moved.Pos.X-16) > 1e-6 {
		t.Errorf("it moved %v m, want 64 strides of half a radius", moved.Pos.X)
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	w := standAmong(hill(30)...)
	if n := testing.AllocsPerRun(100, func() {
		w.step(north.Scale(8))
		w.level.Clear(w.Pos, north)
	}); n > 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestBadDefinitionsSayWhatToDo(t *testing.T) {
	for want, mistake := range map[string]func(){
		"solid 1 is":          func() { physics.NewLevel(ground, physics.Solid{Size: v(1, 0, 1)}) },
		"give it finite":      func() { physics.NewLevel(physics.Solid{Size: v(1, 1, 1), Yaw: math.NaN()}) },
		"a Radius above zero": func() { physics.Controller{}.Move(physics.NewLevel(), physics.Body{}, tick) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("the panic is %q, want it to say %q", got, want)
				}
			}()
			mistake()
		}()
	}
}

func TestAJumpReachesALedgeAStepAboveItsTop(t *testing.T) {
	for ledge, want := range map[float64]float64{1: 1, 1.1: 0} {
		w := standAmong(box(v(-2, 0, -30), v(2, ledge, -0.6)))
		w.Vel.Y = 11
		if w.walk(north, 8, 8); w.Pos.Y != want {
			t.Errorf("after a jump at a ledge of %v m it is at %v", ledge, w.Pos)
		}
	}
}

func TestAnEndlessRayStopsAtTheGround(t *testing.T) {
	down := geom.Ray{From: v(0, 3, 0), Dir: v(0, -1, 0), Length: math.Inf(1)}
	if got := standAmong().level.Clip(down).Length; got != 3 {
		t.Errorf("it ran %v m, want 3", got)
	}
}
