package netsim

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

// A wobble holds the greatest changes from one frame to the next in how a puck was drawn.
type wobble struct {
	move, turn      float64 // of position and angle
	jerk, spinJerk  float64 // of the rates that those show
	velocity        float64 // of the field
	back            float64 // the furthest step toward -x
	last            testgame.Puck
	vel             geom.Vec2
	spin, intervals float64
}

// watch runs a frame at a time.
func (r rink) watch(d time.Duration, each func()) (w wobble) {
	interval := r.players[0].interval
	w.last = *r.drawnPuck()
	for range d / interval {
		if each != nil {
			each()
		}
		r.Run(interval)
		now := *r.drawnPuck()
		move, turn := now.Pos.Sub(w.last.Pos), geom.WrapAngle(now.Angle-w.last.Angle)
		vel, spin := move.Scale(1/interval.Seconds()), turn/interval.Seconds()
		w.move, w.turn, w.back = max(w.move, move.Len()), max(w.turn, math.Abs(turn)), max(w.back, -move.X)
		if w.intervals > 0 {
			w.jerk, w.spinJerk = max(w.jerk, vel.Sub(w.vel).Len()), max(w.spinJerk, math.Abs(spin-w.spin))
		}
		w.velocity = max(w.velocity, now.Vel.Sub(w.last.Vel).Len())
		w.last, w.vel, w.spin, w.intervals = now, vel, spin, w.intervals+1
	}
	return w
}

func TestABodyIsDrawnWhereItIsNow(t *testing.T) {
	r := startRink(t, Rough())
	r.puck(0).Vel = geom.Vec2{X: 30}
	r.Run(3 * time.Second)
	var sum, worst float64
	const frames = 300
	for range frames {
		r.Run(frame)
		behind := (r.puck(0).Pos.X - r.drawnPuck().Pos.X) / 30
		sum, worst = sum+behind, max(worst, math.Abs(behind))
	}
	if mean := sum / frames; math.Abs(mean) > 0.015 || worst > 0.03 {
		t.Errorf("it is drawn %.3f s behind on average, and %.3f s off at worst", mean, worst)
	}
}

func TestJitterDoesNotShowInTheSpeedOfACoastingBody(t *testing.T) {
	r := startRink(t, Rough())
	r.puck(0).Vel.X = 30
	r.Run(3 * time.Second)
	if w := r.watch(5*time.Second, nil); w.jerk > 0.1 {
		t.Errorf("its drawn speed changes by up to %.2f m/s in a frame", w.jerk)
	}
}

// A step is as large however short the frames, and a smooth change shrinks with them.
func TestNeitherPositionNorVelocityHasStepsHoweverCloselyOneLooks(t *testing.T) {
	look := func(frameRate int) wobble {
		r, struck := startRink(t, Rough(), FrameRate(frameRate)), 0
		return r.watch(4*time.Second, func() {
			if second := int(r.World().Time() * 2); second != struck {
				way := float64(1 - second%2*2)
				struck, r.puck(0).Vel, r.puck(0).Spin = second, geom.Vec2{X: 10 * way, Y: 3}, 4*way
			}
		})
	}
	coarse, fine := look(400), look(4000)
	for name, changes := range map[string][2]float64{
		"position": {coarse.move, fine.move}, "its rate": {coarse.jerk, fine.jerk}, "velocity": {coarse.velocity, fine.velocity},
		"angle": {coarse.turn, fine.turn}, "the angle's rate": {coarse.spinJerk, fine.spinJerk},
	} {
		if changes[1] == 0 || changes[1] > changes[0]/5 {
			t.Errorf("%s changes by %.4f in a frame, and by %.4f in one a tenth as long", name, changes[0], changes[1])
		}
	}
}

func TestAnErrorIsGoneAfterOneSendInterval(t *testing.T) {
	const interval = time.Second / 15
	r := startRink(t, withRTT(100*ms), FrameRate(1000))
	r.puck(0).Pos.Y = 3
	for r.drawnPuck().Pos.Y == 0 {
		r.Run(ms)
	}
	r.Run(interval / 2)
	half := r.drawnPuck().Pos.Y
	if r.Run(interval/2 + ms); half < 1 || half > 2 || r.drawnPuck().Pos.Y != 3 {
		t.Errorf("on its way to 3 it was drawn at %v halfway, and then at %v", half, r.drawnPuck().Pos.Y)
	}
}

func TestSteadyThrustLeavesNoRippleAndAKnockIsNotExpectedAgain(t *testing.T) {
	r := startRink(t, withRTT(150*ms))
	r.Input(0, east)
	r.Run(3 * time.Second)
	if w, gain := r.watch(2*time.Second, nil), testgame.Push*frame.Seconds(); w.jerk > 2*gain {
		t.Errorf("its drawn velocity changes by up to %.2f m/s in a frame, and its true one by %.2f", w.jerk, gain)
	}

	r.Input(0, still)
	r.Run(time.Second)
	r.puck(0).Vel = geom.Vec2{}
	stop, furthestBack := r.puck(0).Pos.X, math.Inf(1)
	r.Run(200 * ms)
	r.watch(time.Second, func() { furthestBack = min(furthestBack, r.drawnPuck().Pos.X) })
	if furthestBack < stop-0.02 {
		t.Errorf("it stopped at %.2f, and was drawn bouncing back to %.2f", stop, furthestBack)
	}
}

func TestASpinningBodyIsDrawnTheShortWayRound(t *testing.T) {
	r := startRink(t, Rough())
	r.puck(0).Spin = 5
	r.Run(time.Second)
	if w := r.watch(5*time.Second, nil); w.turn > 1.2*5*frame.Seconds() {
		t.Errorf("it turned by %.3f in a frame", w.turn)
	}
}

func TestABodyThatIsNotHeardOfSlowsToAStopAndResumesForwards(t *testing.T) {
	r := startRink(t, withRTT(100*ms))
	r.puck(0).Vel.X = 10
	r.Run(2 * time.Second)
	from := r.drawnPuck().Pos.X
	r.cut(time.Second, &r.Link(0).down)
	outage := r.watch(time.Second, nil)
	if gone := outage.last.Pos.X - from; gone < 3 || gone > 4.1 || outage.vel.X != 0 || outage.jerk > 2 {
		t.Errorf("it went on for %.2f m, to a speed of %v, changing by up to %.2f m/s a frame", gone, outage.vel.X, outage.jerk)
	}
	if back := max(outage.back, r.watch(time.Second, nil).back); back > 0 || r.Client(0).Stats().StarvedFrames == 0 {
		t.Errorf("it went back by %v, with %+v", back, r.Client(0).Stats())
	}
}

func TestATeleportedBodyIsNeverDrawnInBetween(t *testing.T) {
	r := startRink(t, Rough())
	r.puck(0).Pos.Y = 100
	r.Pucks.Teleport(r.World(), r.puck(0))
	if w := r.watch(time.Second, nil); w.move != 100 || w.last.Pos.Y != 100 {
		t.Errorf("it moved at most %v in a frame, and ended at %v", w.move, w.last.Pos)
	}
}

func TestThePresentFollowsAChangeOfRouteAndAStall(t *testing.T) {
	r := startRink(t, withRTT(40*ms))
	r.puck(0).Vel.X = 10
	for name, upset := range []func(){
		func() { r.Link(0).Set(Network{RTT: 400 * ms}) },
		func() { r.stalled = r.now + time.Second },
		func() { r.players[0].frozen = r.now + 2*time.Second },
		func() { r.players[0].hidden = r.now + 2*time.Second },
	} {
		upset()
		r.Run(4 * time.Second)
		if behind := (r.puck(0).Pos.X - r.drawnPuck().Pos.X) / 10; math.Abs(behind) > 0.04 {
			t.Errorf("after upset %d, it is drawn %.3f s behind", name, behind)
		}
	}
}

func TestAnEventComesWithTheStateThatItGoesWith(t *testing.T) {
	r := startRink(t, Rough())
	for count := 1; count <= 9; count++ {
		r.puck(0).Paint[0] = count
		r.Notes.Emit(r.World(), testgame.Note{Count: count})
		sent := r.now
		r.RunUntil(func() bool { return len(r.Events(0)) == count })
		if took := r.now - sent; r.drawnPuck().Paint[0] != count || took > 250*ms {
			t.Errorf("note %d came after %v, with the paint at %d", count, took, r.drawnPuck().Paint[0])
		}
	}
}

func TestAChangeToOneOfManyFieldsCostsAFewBytes(t *testing.T) {
	r := startRink(t, withRTT(0))
	r.Run(time.Second)
	idle := r.bytesDown(func() { r.Run(time.Second) })
	r.puck(0).Paint[70] = 5
	if extra := r.bytesDown(func() { r.Run(time.Second) }) - idle; extra < 2 || extra > 12 || r.drawnPuck().Paint[70] != 5 {
		t.Errorf("it cost %d bytes, and is drawn as %d", extra, r.drawnPuck().Paint[70])
	}
}

func TestABodyDrawnAtThePresentIsNotRewound(t *testing.T) {
	g, hits := testgame.NewRink(), 0
	sametick.Drive(g.Pucks, func(w *sametick.World, p *testgame.Puck, in testgame.Input) {
		if target := g.Pucks.Of(w, 2); in.Jump {
			ray := geom.Between(p.Pos.Vec3(), target.Pos.Vec3())
			if _, hit := g.Targets.Raycast(w, sametick.Rewound, ray); hit {
				hits++
			}
		}
	})
	r := rink{Start(t, g.Game, Players(2), withRTT(150*ms)), g}
	r.puck(1).Vel.Y = 100
	r.Input(0, testgame.Input{Jump: true})
	r.Run(500 * ms)
	hits, from := 0, r.World().Tick()
	if r.Run(time.Second); hits != int(r.World().Tick()-from) {
		t.Errorf("%d of a second's rays at its present place hit", hits)
	}
}

func TestInputWaitsForNoRepeatsWhenNothingIsPredicted(t *testing.T) {
	r, waited := startRink(t, Rough()), time.Duration(0)
	r.Run(3 * time.Second)
	const presses = 40
	for range presses {
		pressed, before := r.now, r.puck(0).Vel.X
		r.Input(0, east)
		r.RunUntil(func() bool { return r.puck(0).Vel.X != before })
		waited += r.now - pressed
		r.Input(0, still)
		r.Run(300 * ms)
	}
	if mean := waited / presses; mean > 145*ms {
		t.Errorf("a press takes %v to act, on a path of 55 to 95 ms", mean)
	}
}

func TestABodyThatStopsIsSoonDrawnExactlyThere(t *testing.T) {
	r := startRink(t, withRTT(100*ms))
	r.puck(0).Pos.X = 1
	r.Run(time.Second)
	r.puck(0).Pos.X, r.puck(0).Vel.Y = 0, 1
	r.Run(500 * ms)
	for range 60 {
		if r.Run(frame); r.drawnPuck().Pos.X != 0 {
			t.Fatalf("it is drawn at x=%v", r.drawnPuck().Pos.X)
		}
	}
}
