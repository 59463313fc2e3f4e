package netsim

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

func TestTheLastUpdateAndADespawnSurviveLossUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for _, outage := range []time.Duration{200 * ms, 2 * time.Second} {
			p := tr.start(t)
			ball := p.Balls.Spawn(p.World(), Ball{Pos: geom.Vec2{Y: -5}}, sametick.Nobody)
			ball.Fuse.Start(p.World(), time.Hour)
			p.Input(1, northward)
			p.Run(time.Second)
			p.cut(outage, &p.Link(0).down)
			p.Input(1, keys{})
			p.Bodies.Despawn(p.World(), p.body(0))
			p.Balls.Despawn(p.World(), ball)
			p.Run(outage + time.Second)
			if scene := p.Client(0).World(); !near(p.drawn(0, 1).Pos, p.body(1).Pos) || p.Bodies.Count(scene) != 1 || p.Balls.Count(scene) != 0 {
				t.Errorf("after %v: %d bodies, %d balls, and %+v", outage, p.Bodies.Count(scene), p.Balls.Count(scene), *p.drawn(0, 1))
			}
		}
	})
}

func TestATeleportIsNeverDrawnInBetweenUnderAnyPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t, tr.over(rough))
		ball := p.Balls.Spawn(p.World(), Ball{Pos: geom.Vec2{X: -5}}, sametick.Nobody)
		ball.Fuse.Start(p.World(), time.Hour)
		p.Run(time.Second)
		far := 0
		for i := range 9 {
			ball.Pos.Y = float64((i + 1) % 2 * 100)
			p.respawn(0, geom.Vec2{Y: ball.Pos.Y})
			p.Balls.Teleport(p.World(), ball)
			p.eachFrame(time.Duration(i)*70*ms, func() {
				for _, y := range []float64{p.drawn(0, 0).Pos.Y, p.drawn(1, 0).Pos.Y, p.Balls.First(p.Client(1).World()).Pos.Y} {
					if far += int(y / 100); y != 0 && y != 100 {
						t.Fatalf("something was drawn at %v", y)
					}
				}
			})
		}
		if far < 100 {
			t.Errorf("the far place was drawn %d times", far)
		}
	})
}

// Ids are not used again, but the memory of an entity that is gone is, on both ends.
func TestANewEntityGetsNothingOfAnOldOneUnderAnyPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t, tr.over(Network{RTT: 300 * ms, Jitter: 140 * ms, Loss: 0.1}))
		p.Input(0, northward)
		lane := map[sametick.ID]int{p.Bodies.ID(p.World(), p.body(0)): 0}
		for i := 1; i <= 30; i++ {
			p.Bodies.Despawn(p.World(), p.body(0))
			next := p.Bodies.Spawn(p.World(), Body{Pos: geom.Vec2{X: float64(-i)}, Presses: i}, p.players[0].seat)
			lane[p.Bodies.ID(p.World(), next)] = i
			p.eachFrame(time.Duration(i%7)*50*ms, func() {
				for _, w := range []*sametick.World{p.World(), p.Client(0).World(), p.Client(1).World()} {
					for b := range p.Bodies.All(w) {
						if n, ours := lane[p.Bodies.ID(w, b)]; ours && (b.Presses != n || b.Pos.X != float64(-n)) {
							t.Fatalf("body %d is %+v", n, *b)
						}
					}
				}
			})
		}
		if len(lane) != 31 {
			t.Errorf("31 bodies had %d ids", len(lane))
		}
	})
}

func TestEventsOfAnEntityThatLivedBetweenTwoSnapshotsArriveUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t, Set("send", "10"))
		p.RunUntil(func() bool { return p.World().Tick()%6 == 1 })
		w := p.World()
		body, ball := p.Bodies.Spawn(w, Body{Pos: geom.Vec2{Y: 9}}, p.players[0].seat), p.Balls.Spawn(w, Ball{Pos: geom.Vec2{Y: -9}}, sametick.Nobody)
		ball.Fuse.Start(w, time.Hour)
		p.Notes.Emit(w, testgame.Note{About: p.Bodies.ID(w, body)})
		p.Notes.Emit(w, testgame.Note{About: p.Balls.ID(w, ball)})
		p.Run(2 * frame)
		p.Bodies.Despawn(w, body)
		p.Balls.Despawn(w, ball)
		p.Run(500 * ms)
		for viewer := range 2 {
			notes, _ := p.given(viewer, "note")
			if ends, _ := p.given(viewer, "ballEnded"); notes != 2 || ends != 1 {
				t.Errorf("player %d got %v", viewer, p.Events(viewer))
			}
		}
	})
}

func TestAChangeInTheTickOfAJoinIsAppliedOnceUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for phase := range uint64(3) {
			p := tr.declare(t)
			tally := sametick.DefineJournal(p.Game, func(int) *int { return new(0) }, func(n *int, _ testgame.Note) { *n++ })
			change := func(w *sametick.World) {
				p.Bodies.First(w).Wounds++
				p.Balls.Spawn(w, Ball{Pos: geom.Vec2{Y: 9}}, sametick.Nobody).Fuse.Start(w, time.Hour)
				tally.Add(w, testgame.Note{})
			}
			joining := false
			p.Game.OnJoin(func(w *sametick.World, _ sametick.Player) { change(w) })
			p.Game.OnTick(func(w *sametick.World) {
				if joining {
					change(w)
				}
			})
			p.start(Players(1), Seed(phase), Set("send", "20"))
			p.Run(time.Duration(phase) * frame)
			joining = true
			late := p.Join()
			joining = false
			p.Run(time.Second)
			scene, want := p.Client(late).World(), *tally.State(p.World())
			if wounds, balls, records := p.drawn(late, 0).Wounds, p.Balls.Count(scene), *tally.State(scene); wounds != want || balls != want ||
				records != want || want < 10 || p.Client(late).Stats().Desyncs != 0 {
				t.Errorf("of %d changes the joiner has %d, %d and %d, with %+v", want, wounds, balls, records, p.Client(late).Stats())
			}
		}
	})
}

func TestStateStaysRightWithoutAcksUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t)
		p.Input(1, northward)
		p.Run(time.Second)
		p.cut(4*time.Second, &p.Link(0).up)
		p.Link(0).down.drop = func() bool { return p.World().Tick()%14 == 0 } // The server cannot learn which these were.
		p.eachFrame(5*time.Second, func() {
			if off := p.drawn(0, 1).Pos.Sub(p.body(1).Pos); off.Len() > 1 {
				t.Fatalf("the other body is drawn %v from where it is", off)
			}
		})
		if stats := p.Client(0).Stats(); stats.Malformed+stats.Desyncs != 0 {
			t.Errorf("%+v", stats)
		}
	})
}

func TestNothingOfAHiddenEntityIsSentAndItReturnsCorrectUnderEveryPolicyThatHides(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		traffic := func(way float64) (packets []byte) {
			p := tr.declare(t)
			p.Bodies.VisibleIf(func(_ *sametick.World, b *Body, _ sametick.Player) bool { return !b.Unseen })
			p.start().body(1).Unseen = true
			p.Run(time.Second)
			p.Link(0).Watch(func(packet []byte) { packets = append(packets, packet...) })
			p.Input(1, keys{Move: geom.Vec2{Y: way}, Zap: way > 0})
			p.Run(time.Second)
			p.Input(1, keys{})
			p.Run(time.Second)
			if p.Link(0).Watch(nil); p.drawn(0, 1) != nil {
				t.Fatal("the hidden body is drawn")
			}
			p.body(1).Unseen = false
			if p.RunUntil(func() bool { return p.drawn(0, 1) != nil }); !near(p.drawn(0, 1).Pos, p.body(1).Pos) || p.body(1).Pos.Y*way < 5 {
				t.Errorf("it came back at %v, and is at %v", p.drawn(0, 1).Pos, p.body(1).Pos)
			}
			return packets
		}
		if !bytes.Equal(traffic(1), traffic(-1)) {
			t.Error("what the hidden body did changed the other player's packets")
		}
	}, sametick.Predicted, sametick.Interpolated, sametick.Extrapolated, sametick.Owned)
}

func TestAnEventWaitsForALateSpawnUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for _, last := range []string{"body", "ball"} {
			p := tr.start(t, Players(1), Set("tick", "10"), FrameRate(20))
			w := p.World()
			// The note leaves first, and what it names comes after several snapshots' worth of others.
			for range 1100 {
				p.Balls.Spawn(w, Ball{Pos: geom.Vec2{Y: 9}}, sametick.Nobody).Fuse.Start(w, time.Hour)
			}
			id := p.Bodies.ID(w, p.Bodies.Spawn(w, Body{}, p.players[0].seat))
			if last == "ball" {
				ball := p.Balls.Spawn(w, Ball{Pos: geom.Vec2{Y: 9}}, sametick.Nobody)
				ball.Fuse.Start(w, time.Hour)
				id = p.Balls.ID(w, ball)
			}
			p.Notes.EmitTo(w, p.players[0].seat, testgame.Note{About: id})
			p.RunUntil(func() bool { return len(p.Events(0)) > 0 })
			if scene := p.Client(0).World(); p.Bodies.Get(scene, id) == nil && p.Balls.Get(scene, id) == nil {
				t.Errorf("the note came before its %s", last)
			}
		}
	})
}

func TestAnAngleTakesTheShortWayRoundUnderEveryPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		p := tr.start(t)
		p.Input(0, keys{Turn: 1})
		p.Balls.Spawn(p.World(), Ball{Pos: geom.Vec2{Y: 9}, Spin: whirl}, sametick.Nobody).Fuse.Start(p.World(), time.Hour)
		p.Run(time.Second)
		facings := func() [3]float64 {
			return [3]float64{p.drawn(0, 0).Facing, p.drawn(1, 0).Facing, p.Balls.First(p.Client(1).World()).Facing}
		}
		last := facings()
		p.eachFrame(3*time.Second, func() {
			now := facings()
			for i := range now {
				if turned := geom.WrapAngle(now[i] - last[i]); math.Abs(turned-whirl*frame.Seconds()) > 0.03 {
					t.Fatalf("a frame turned them from %v to %v", last, now)
				}
			}
			last = now
		})
	})
}

func TestABadValueInStateIsNamedAndReachesNobodyUnderAnyPolicy(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for bad, want := range map[float64]string{math.Inf(1): "is +Inf", 51: "is 51, outside -50 to 50", math.NaN(): "is NaN"} {
			p := tr.declare(t)
			sametick.Drive(p.Bodies, func(_ *sametick.World, b *Body, in keys) {
				if in.Press {
					b.Vel.X = bad
				}
			})
			var faults []error
			p.start().world.OnFault = func(err error) { faults = append(faults, err) }
			p.Input(0, keys{Press: true})
			p.Run(time.Second)
			// Under Owned it is the player's machine that runs the step.
			faults = append(faults, p.Client(0).TakeDesyncs()...)
			if seen := p.drawn(1, 0); !(seen.Vel.X >= 0 && seen.Vel.X <= 50 && seen.Pos.Len() < 10) {
				t.Errorf("for %v the other player sees %+v", bad, *seen)
			}
			if len(faults) != 1 || !strings.Contains(faults[0].Error(), "Body: field Vel.X "+want) {
				t.Errorf("for %v the faults are %v", bad, faults)
			}
		}
	})
}
