package netsim

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

func TestAPlayerMovesAtOnceAndTheServerFollows(t *testing.T) {
	y := startYard(t, withRTT(300*ms))
	y.Run(time.Second)
	y.Input(0, east)
	y.Run(2 * frame)
	if y.drawnRunner().Pos.X <= 0 || y.runner(0).Pos.X != 0 {
		t.Errorf("after two frames the player sees %v and the server has %v", y.drawnRunner().Pos, y.runner(0).Pos)
	}
	y.Run(time.Second)
	y.Input(0, still)
	y.Run(time.Second)
	if *y.drawnRunner() != *y.runner(0) || y.Client(0).Stats().Corrections != 0 {
		t.Errorf("the player has %+v and the server %+v, after %+v", y.drawnRunner(), y.runner(0), y.Client(0).Stats())
	}
}

func TestOwnMotionIsEvenAtAHighFrameRate(t *testing.T) {
	y := startYard(t, Rough())
	const interval = time.Second / 144
	y.players[0].interval = interval
	y.Input(0, east)
	y.Run(3 * time.Second)
	last, want := y.drawnRunner().Pos.X, testgame.Speed*interval.Seconds()
	for range 1000 {
		y.Run(interval)
		x := y.drawnRunner().Pos.X
		if math.Abs((x-last)/want-1) > 0.06 {
			t.Fatalf("a frame moved the runner %v, want %v within the clock's 5%%", x-last, want)
		}
		last = x
	}
}

func TestEachDisagreementCostsOneCorrectionAndIsSmoothed(t *testing.T) {
	y := startYard(t, withRTT(300*ms))
	y.Input(0, east)
	y.Run(time.Second)
	y.runner(0).Pos.Z++
	y.Run(4 * frame)
	y.runner(0).Pos.Z++

	last := *y.drawnRunner()
	y.eachFrame(time.Second, func() {
		r := *y.drawnRunner()
		if step := r.Pos.Sub(last.Pos); step.Z < 0 || step.Z > 0.35 || step.X <= 0 {
			t.Errorf("a frame moved the runner by %v", step)
		}
		last = r
	})
	if n := y.Client(0).Stats().Corrections; n != 2 || last.Pos.Z != 2 {
		t.Errorf("two shoves cost %d corrections and ended at %v", n, last.Pos)
	}
}

func TestAnUnpredictedFieldArrivesWithoutACorrection(t *testing.T) {
	y := startYard(t, withRTT(100*ms))
	y.runner(0).Health = 40
	y.Run(200 * ms)
	if health, n := y.drawnRunner().Health, y.Client(0).Stats().Corrections; health != 40 || n != 0 {
		t.Errorf("the player sees health %d after %d corrections", health, n)
	}
}

func TestAShotPlaysOnceHoweverOftenItIsReplayed(t *testing.T) {
	y := startYard(t, withRTT(400*ms))
	y.Run(time.Second)
	y.Input(0, testgame.Input{Fire: true})
	y.Input(0, still)
	y.Run(2 * frame)
	if n := y.count("bang", false); n != 1 {
		t.Fatalf("%d bangs at once", n)
	}
	for range 5 {
		y.runner(0).Pos.X++
		y.Run(2 * frame)
	}
	y.Run(2 * time.Second)
	if n, denied := y.count("bang", false), y.count("bang", true); n != 1 || denied != 0 || y.Client(0).Stats().Corrections != 5 {
		t.Errorf("%d bangs and %d denials after %d corrections", n, denied, y.Client(0).Stats().Corrections)
	}
}

func TestTheViewLearnsThatAnEffectWasDenied(t *testing.T) {
	y := startYard(t, Players(2), withRTT(200*ms))
	y.Run(time.Second)
	y.runner(0).Ammo = 0
	y.Input(0, testgame.Input{Fire: true})
	y.Input(0, still)
	y.Run(time.Second)
	if played, denied, heard := y.count("bang", false), y.count("bang", true), len(y.Events(1)); played != 1 || denied != 1 || heard != 0 {
		t.Errorf("played %d, denied %d, heard by the other player %d", played, denied, heard)
	}
}

func TestAnEffectThatWasNotForeseenStillPlays(t *testing.T) {
	y := startYard(t, withRTT(200*ms))
	y.runner(0).Ammo = 0
	y.Run(time.Second)
	y.Input(0, testgame.Input{Fire: true})
	y.Run(time.Second)
	y.runner(0).Ammo = 1
	y.Run(time.Second)
	if r := y.Finish(); y.count("bang", false) != 1 || r.ShotsUnforeseen != 1 {
		t.Errorf("events %v, report %+v", y.Events(0), r)
	}
}

// shootAt fires once, just inside or outside the edge of a crate as it is drawn.
func (y yard) shootAt(id sametick.ID, offset float64) {
	y.t.Helper()
	to := y.drawnCrate(id).Pos.Sub(y.drawnRunner().Pos)
	yaw, _ := to.Angles()
	aim := testgame.Input{Aim: yaw + math.Asin(offset/to.Len())}
	y.Input(0, testgame.Input{Aim: aim.Aim, Fire: true})
	y.Input(0, aim)
}

func TestAShotHitsWhatItsShooterSawToTheMillimetre(t *testing.T) {
	y := startYard(t, Rough())
	crate, id := y.addCrate(geom.Vec3{X: -5, Z: -5}, geom.Vec3{X: 10})
	y.Run(3 * time.Second)
	for i := range 40 {
		crate.Pos.X = -5
		y.Run(700 * ms)
		// A frame that runs no tick would move the scene on before the shot is cast.
		hits, tick := crate.Hits, y.Client(0).World().Tick()
		side, inside := float64(1-i%2*2), i%4 < 2
		offset := testgame.Radius + 0.001
		if inside {
			offset -= 0.002
		}
		y.shootAt(id, side*offset)
		y.Run(frame)
		cast := y.Client(0).World().Tick() > tick
		y.Run(300 * ms)
		if hit := crate.Hits > hits; cast && hit != inside {
			t.Errorf("shot %d was aimed %v from the middle, and hit is %v", i, side*offset, hit)
		}
	}
	if crate.Hits < 15 || y.count("struck", false) != crate.Hits {
		t.Errorf("%d hits, and the shooter was told of %d", crate.Hits, y.count("struck", false))
	}
}

func TestRewindingNeverCrossesATeleport(t *testing.T) {
	y := startYard(t, withRTT(200*ms))
	crate, id := y.addCrate(geom.Vec3{Z: -5}, geom.Vec3{})
	y.Run(time.Second)
	y.shootAt(id, 0)
	y.Crates.Teleport(y.World(), crate)
	y.Run(time.Second)
	if r := y.Finish(); crate.Hits != 0 || r.ShotsVoided != 1 {
		t.Errorf("the new life took %d hits; report %+v", crate.Hits, r)
	}
}

func TestRewindingStopsAtHalfASecond(t *testing.T) {
	for rtt, want := range map[time.Duration]int{300 * ms: 1, 700 * ms: 0} {
		y := startYard(t, withRTT(rtt))
		crate, id := y.addCrate(geom.Vec3{X: -50, Z: -5}, geom.Vec3{X: 10})
		y.Run(5 * time.Second)
		y.shootAt(id, 0)
		y.Run(time.Second)
		if crate.Hits != want || y.server.Stats().Refused != 1-want {
			t.Errorf("at a round trip of %v: %d hits, %+v", rtt, crate.Hits, y.server.Stats())
		}
	}
}

func TestAShotAtPointBlankRangeHits(t *testing.T) {
	y := startYard(t, Rough())
	crate, _ := y.addCrate(geom.Vec3{Z: -0.2}, geom.Vec3{})
	y.Run(time.Second)
	y.Input(0, testgame.Input{Fire: true})
	y.Input(0, still)
	y.Run(time.Second)
	if crate.Hits != 1 {
		t.Errorf("%d hits", crate.Hits)
	}
}

func TestWhatAPredictionDoesToOthersIsThrownAway(t *testing.T) {
	y := startYard(t, withRTT(400*ms))
	_, id := y.addCrate(geom.Vec3{Z: -5}, geom.Vec3{})
	y.Run(time.Second)
	y.shootAt(id, 0)
	y.eachFrame(300*ms, func() {
		if hits := y.drawnCrate(id).Hits; hits != 0 {
			t.Fatalf("the crate shows %d hits before the server has spoken", hits)
		}
	})
}

func TestAPlayerPredictsSeveralEntities(t *testing.T) {
	y := startYard(t, Rough())
	y.Input(0, east)
	y.Run(time.Second)
	second := y.Runners.Spawn(y.World(), testgame.Runner{}, y.players[0].seat)
	y.Run(time.Second)
	if n := y.Runners.Count(y.Client(0).World()); n != 2 {
		t.Errorf("the player sees %d runners", n)
	}
	y.Runners.Despawn(y.World(), second)
	y.Run(3 * time.Second)
	if n := y.Client(0).Stats().Corrections; n != 0 {
		t.Errorf("%d corrections", n)
	}
	y.AssertConverged()
}
