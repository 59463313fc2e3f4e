package netsim

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

var zap, throw = keys{Zap: true}, keys{Throw: true}

// eachWeapon runs a test with the keys that fire a beam or throw a ball, under each rule that those can have.
func (tr trial) eachWeapon(t *testing.T, test func(t *testing.T, tr trial, fire keys)) {
	for _, tr.beam = range []sametick.HitRule{sametick.Rewound, sametick.Present, sametick.Attacker} {
		t.Run("a beam, "+ruleNames[tr.beam], func(t *testing.T) { test(t, tr, zap) })
	}
	for _, tr.flight = range []sametick.HitRule{sametick.Present, sametick.Victim} {
		t.Run("a ball, "+ruleNames[tr.flight], func(t *testing.T) { test(t, tr, throw) })
	}
}

func TestTwoCorrectionsInFlightCostOneEachUnderEitherPolicyThatReplays(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t, tr.over(Network{RTT: 300 * ms}))
		before := p.Client(0).Stats().Corrections
		for i := range 60 {
			// Each tick's input differs from its neighbours', so that a replay in another order would end elsewhere.
			p.Input(0, keys{Move: geom.Vec2{Y: float64(i%7) / 7}, Press: i%3 == 0})
			if i == 20 || i == 24 {
				p.body(0).Pos.X--
			}
			p.Run(frame)
		}
		p.Input(0, keys{})
		p.Run(3 * time.Second)
		if n := p.Client(0).Stats().Corrections - before; n != 2 || *p.drawn(0, 0) != *p.body(0) {
			t.Errorf("two shoves cost %d corrections, and the player has %+v for %+v", n, *p.drawn(0, 0), *p.body(0))
		}
	}, sametick.Predicted, sametick.InputDriven)
}

func TestAShotThatIsReplayedFiveTimesIsOneEffectAndOneProjectile(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t, tr.over(Network{RTT: 400 * ms}))
		before, frames := p.Client(0).Stats().Corrections, 0
		look := func() {
			balls := p.Balls.Count(p.Client(0).World())
			if frames += balls; balls > 1 {
				t.Fatalf("%d balls are drawn", balls)
			}
		}
		p.tap(throw)
		for range 5 {
			p.body(0).Pos.Y++
			p.eachFrame(2*frame, look)
		}
		p.eachFrame(2*time.Second, look)
		played, denied := p.given(0, "bang")
		if heard, _ := p.given(1, "bang"); played != 1 || denied != 0 || heard != 1 || frames < 55 || p.Client(0).Stats().Corrections-before != 5 {
			t.Errorf("%d bangs, %d denied and %d heard, and a ball in %d frames, with %+v", played, denied, heard, frames, p.Client(0).Stats())
		}
	}, sametick.Predicted, sametick.InputDriven)
}

func TestAPlayersProjectileFliesEvenlyIfConfirmedAndGoesIfDenied(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for _, jammed := range []bool{false, true} {
			p := tr.start(t, tr.over(Network{RTT: 200 * ms}), Players(1))
			p.body(0).Jammed = jammed
			p.tap(throw)
			var xs []float64
			p.eachFrame(1500*ms, func() {
				for ball := range p.Balls.All(p.Client(0).World()) {
					xs = append(xs, ball.Pos.X)
				}
			})
			for i := 2; i < len(xs); i++ {
				if step := (xs[i] - xs[i-1]) / (ballSpeed * frame.Seconds()); math.Abs(step-1) > 0.06 {
					t.Fatalf("jammed %v: a frame moved the ball %.2f of a usual step", jammed, step)
				}
			}
			if _, denied := p.given(0, "bang"); jammed != (denied == 1) || len(xs) == 0 || jammed != (len(xs) < 36) {
				t.Errorf("jammed %v: %d effects were denied, and the ball was drawn in %d frames", jammed, denied, len(xs))
			}
		}
	}, sametick.Predicted, sametick.Owned, sametick.InputDriven)
}

func TestAPointBlankShotHitsAndAWallStopsOneUnderEveryRule(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		tr.eachWeapon(t, func(t *testing.T, tr trial, fire keys) {
			p := tr.start(t)
			for _, c := range []struct {
				x, wall float64
				wounds  int
			}{{1.1, 0.55, 0}, {0.2, 9, 1}, {1.1, 9, 2}} {
				p.wall = c.wall
				p.respawn(1, geom.Vec2{X: c.x})
				p.Run(500 * ms)
				p.tap(fire)
				if p.Run(700 * ms); p.body(1).Wounds != c.wounds || p.body(0).Wounds != 0 {
					t.Fatalf("%+v: the target has %d wounds, and the shooter %d", c, p.body(1).Wounds, p.body(0).Wounds)
				}
			}
		})
	})
}

// The shooter backs away from its target, so all the places where it lately was lie in its line of fire.
func TestAShooterIsNeverRewoundIntoItsOwnShot(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		tr.eachWeapon(t, func(t *testing.T, tr trial, fire keys) {
			p := tr.start(t, tr.over(Network{RTT: 300 * ms}))
			p.Input(0, keys{Move: geom.Vec2{X: -1}})
			p.Run(500 * ms)
			p.tap(fire)
			if p.Run(1500 * ms); p.body(1).Wounds != 1 || p.body(0).Wounds != 0 {
				t.Errorf("the target has %d wounds, and the shooter %d", p.body(1).Wounds, p.body(0).Wounds)
			}
		})
	})
}

func TestTheFastestProjectileMeetsTheThinnestWallAndTargetUnderEveryRule(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for _, tr.flight = range []sametick.HitRule{sametick.Present, sametick.Victim} {
			p := tr.start(t)
			for wounds, wall := range []float64{9, 11} {
				p.wall = wall
				p.Balls.Spawn(p.World(), Ball{Pos: geom.Vec2{X: 1}, Vel: geom.Vec2{X: 100_000}}, sametick.Nobody).Fuse.Start(p.World(), time.Second)
				if p.Run(700 * ms); p.body(1).Wounds != wounds || p.Balls.Count(p.World()) != 0 {
					t.Errorf("%s, with a wall at %v: %d wounds", ruleNames[tr.flight], wall, p.body(1).Wounds)
				}
			}
		}
	})
}

// A Turret shoots from the origin, under a policy of its own.
type Turret struct{ Trigger sametick.Timer }

// withTurret gives the first player a turret, which fires in place of its body.
func (tr trial) withTurret(t *testing.T, policy sametick.Policy) *pitch {
	p := tr.declare(t)
	turrets := sametick.Define[Turret](p.Game, policy)
	p.Game.OnJoin(func(w *sametick.World, who sametick.Player) {
		if who == 1 {
			turrets.Spawn(w, Turret{}, who)
			*p.Bodies.Of(w, who) = Body{Pos: geom.Vec2{Y: -9}, Jammed: true}
		}
	})
	sametick.Drive(turrets, func(w *sametick.World, turret *Turret, in keys) {
		if (in.Throw || in.Zap) && reload(w, &turret.Trigger) {
			p.shoot(w, geom.Vec2{}, 1, in)
		}
	})
	return p
}

func TestABeamAimedAtOneLifeNeverHurtsTheNext(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for _, c := range []struct {
			shooter sametick.Policy
			rule    sametick.HitRule
		}{{sametick.Predicted, sametick.Rewound}, {sametick.Predicted, sametick.Attacker}, {sametick.Owned, sametick.Attacker}} {
			t.Run(fmt.Sprint(policyNames[c.shooter], " shooter, ", ruleNames[c.rule]), func(t *testing.T) {
				tr.beam = c.rule
				p := tr.withTurret(t, c.shooter).start(tr.over(Network{RTT: 200 * ms}))
				for _, at := range []geom.Vec2{{X: 10}, {X: 20}} { // where it was, and further along the beam
					p.tap(zap)
					p.Run(2 * frame)
					p.respawn(1, at)
					if p.Run(time.Second); p.body(1).Wounds != 0 || len(p.Refusals()) != 0 {
						t.Fatalf("the new life at %v has %d wounds, and the refusals are %v", at, p.body(1).Wounds, p.Refusals())
					}
				}
				p.tap(zap)
				if p.Run(time.Second); p.body(1).Wounds != 1 {
					t.Errorf("a shot at the new life left %d wounds", p.body(1).Wounds)
				}
			})
		}
	})
}

// The hit is decided elsewhere, and is on its way to the owner when the body blinks.
func TestAHitOnItsWayToAnOwnerNeverHurtsALifeThatBeganSince(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for name, fire := range map[string]keys{"beam": zap, "ball": throw} {
			p, blink := tr.declare(t), false
			sametick.Drive(p.Bodies, func(w *sametick.World, b *Body, _ keys) {
				if blink && p.Bodies.Owner(w, b) == 2 {
					blink, b.Pos.Y = false, 50
					p.Bodies.Teleport(w, b)
				}
			})
			p.start(tr.over(Network{RTT: 200 * ms}))
			p.respawn(1, geom.Vec2{X: 1})
			p.Run(time.Second)
			p.tap(fire)
			p.Run(180 * ms)
			blink = true
			if p.Run(time.Second); p.body(1).Wounds != 0 || p.body(1).Pos.Y != 50 {
				t.Errorf("after the %s the new life is %+v", name, *p.body(1))
			}
		}
	}, sametick.Owned)
}

// A machine that hears of a projectile late tests the way that it has already come.
func TestAProjectileThatHadPassedNeverHurtsALifeThatBeginsOnItsPath(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for _, tr.flight = range []sametick.HitRule{sametick.Present, sametick.Victim} {
			for wounds, x := range []float64{2, 20} { // behind the ball, and ahead of it
				p := tr.withTurret(t, sametick.Owned).start()
				p.respawn(1, geom.Vec2{Y: 9})
				p.Run(500 * ms)
				p.cut(400*ms, &p.Link(0).up)
				p.tap(throw)
				p.Run(300 * ms)
				p.respawn(1, geom.Vec2{X: x})
				if p.Run(1500 * ms); p.body(1).Wounds != wounds || len(p.Refusals()) != 0 {
					t.Errorf("%s, at %v: %d wounds, and the refusals are %v", ruleNames[tr.flight], x, p.body(1).Wounds, p.Refusals())
				}
			}
		}
	})
}
