package lab

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/lab/scene"
)

// In this time the bot makes about six turns, and three balls come by.
const while = 14 * time.Second

func TestWhoAnswersAtOnceAndWhoARoundTripLate(t *testing.T) {
	for policy, ms := range map[string][2]float64{
		predicted: {0, 25}, owned: {0, 25}, inputDriven: {0, 25},
		none: {roundTrip, 300}, extrapolated: {roundTrip, 300}, ballistic: {roundTrip, 300}, interpolated: {roundTrip, 370},
	} {
		v := open(t, "driver=you&policy="+policy+steady)
		v.Steer(geom.Vec2{X: 1})
		moved := math.Inf(1)
		v.run(time.Second, func(p *Picture) {
			if p.Panes[screenA].A.Pos.X > 0 {
				moved = min(moved, p.Time*1000)
			}
		})
		within(t, "the wait until A is drawn elsewhere", moved, ms[0], ms[1])
		within(t, "the plotted delay", v.delay(screenA), ms[0], ms[1])
		within(t, "the delay to the server", v.delay(onServer), roundTrip/2, roundTrip)
		within(t, "the delay to B", v.delay(screenB), roundTrip, 2*roundTrip)
	}
}

func TestNoneStuttersWhereInterpolatedIsSmoothAndLater(t *testing.T) {
	longestStep := func(policy string) (*visit, float64) {
		v, longest := open(t, "policy="+policy+steady), 0.0
		last := v.picture.Panes[screenA].B.Pos
		v.run(while, func(p *Picture) {
			longest, last = max(longest, p.Panes[screenA].B.Pos.Sub(last).Len()), p.Panes[screenA].B.Pos
		})
		return v, longest / (scene.RunSpeed * frame.Seconds())
	}
	raw, jump := longestStep(none)
	smooth, step := longestStep(interpolated)
	within(t, "the longest raw step, in frames of running", jump, 10, 25)
	within(t, "the longest interpolated one", step, 0.9, 2.5)
	within(t, "the delay that blending adds", smooth.delay(screenA)-raw.delay(screenA), 30, 100)
	for _, v := range []*visit{raw, smooth} {
		if n := v.count(screenA, markCorrected) + v.count(screenB, markCorrected); n > 0 {
			t.Errorf("a screen that guesses nothing was corrected %d times", n)
		}
	}
}

func TestTheBallCorrectsPredictedButNotOwnedOrInputDriven(t *testing.T) {
	for policy, corrected := range map[string]bool{predicted: true, owned: false, inputDriven: false} {
		v, knocked := open(t, "driver=you&policy="+policy+steady), false
		if v.run(2 * time.Second); v.count(screenA, markCorrected) > 0 {
			t.Errorf("%s: A was corrected before any ball came", policy)
		}
		v.run(3*time.Second, func(p *Picture) { knocked = knocked || p.Panes[onServer].A.Vel.Len() > scene.RunSpeed })
		if n := v.count(screenA, markCorrected); !knocked || n > 0 != corrected {
			t.Errorf("%s: knocked: %v, corrected %d times", policy, knocked, n)
		}
	}
}

func TestAShoveCorrectsEveryPolicyThatGuesses(t *testing.T) {
	for _, policy := range []string{predicted, extrapolated, ballistic, owned, inputDriven} {
		v := open(t, "driver=you&policy="+policy+steady)
		v.Steer(geom.Vec2{X: 1})
		v.run(500 * time.Millisecond).forget().Shove()
		plotted := v.run(1200*time.Millisecond).mean(func(s Sample) *float64 { return &s.Corrections[screenA] }) * float64(len(v.samples))
		within(t, policy+"'s corrections in metres", plotted, 0.5, 8)
		if drawn, truth := v.picture.Panes[screenA].A.Pos, v.picture.Panes[onServer].A.Pos; math.Abs(drawn.Y-truth.Y) > 0.2 || truth.Y < 0.5-scene.Lane {
			t.Errorf("%s: A ends at %v on its screen and %v on the server", policy, drawn, truth)
		}
	}
}

func TestATurnIsCorrectedWhereItIsGuessed(t *testing.T) {
	for policy, want := range map[string][2]bool{
		predicted: {false, false}, owned: {false, false}, inputDriven: {false, true}, extrapolated: {true, true}, ballistic: {true, true},
	} {
		v := open(t, "driver=you&policy="+policy+steady)
		v.Steer(geom.Vec2{X: 1})
		v.run(time.Second).forget()
		v.Steer(geom.Vec2{X: -1})
		v.run(time.Second)
		if got := [2]bool{v.count(screenA, markCorrected) > 0, v.count(screenB, markCorrected) > 0}; got != want {
			t.Errorf("%s: corrections on A's screen and B's: %v, want %v", policy, got, want)
		}
	}
}

func TestTheBallIsDrawnWhereItIsOnlyByPoliciesOfThePresent(t *testing.T) {
	// A frame can be a frame's time old, in which the ball goes 2.5 cm.
	for policy, metres := range map[string][2]float64{ballistic: {0, 0.04}, extrapolated: {0, 0.04}, interpolated: {0.6, 1.2}} {
		worst, frames := 0.0, 0
		v := open(t, "policy="+policy+steady).run(while, func(p *Picture) {
			if truth, drawn := p.Panes[onServer].Balls, p.Panes[screenB].Balls; len(truth) == 1 && math.Abs(truth[0].Pos.X) < scene.HalfWidth {
				worst, frames = max(worst, drawn[0].Pos.Sub(truth[0].Pos).Len()), frames+1
			}
		})
		within(t, "the frames with a ball", float64(frames), frameRate, math.Inf(1))
		within(t, policy+"'s worst error for the ball", worst, metres[0], metres[1])
		if policy == interpolated {
			within(t, "A's error in the past", v.offBy(screenB), 0.5, 1)
		} else {
			within(t, "A's error at the present", v.offBy(screenB), 0.02, 0.2)
		}
	}
}

func TestBallisticSendsLeastAndOwnedUploadsMost(t *testing.T) {
	traffic := func(policy string) (up, down float64) {
		v := open(t, "policy="+policy+steady).run(while)
		return v.bytes(0), v.bytes(1)
	}
	usualUp, usualDown := traffic(predicted)
	_, down := traffic(ballistic)
	within(t, "Ballistic's share of the usual download", down/usualDown, 0.3, 0.95)
	up, _ := traffic(owned)
	within(t, "Owned's share of the usual upload", up/usualUp, 2, 10)
	_, down = traffic(inputDriven)
	within(t, "InputDriven's share of the usual download", down/usualDown, 0.9, 2)
}
