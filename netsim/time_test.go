package netsim

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/snapshot"
	"github.com/sametick/sametick/internal/testgame"
)

func TestNothingChangesWhenTicksOutgrowTheirBits(t *testing.T) {
	for _, boundary := range []int64{1 << 16, 1 << 17, 1 << 32, 1 << 33, 1 << 45} {
		t.Run(fmt.Sprint(boundary), func(t *testing.T) {
			y := startYard(t, Bots(1), Rough(), FirstTick(boundary-201))
			y.addCrate(geom.Vec3{Z: -20}, geom.Vec3{X: 3})
			y.Run(8 * time.Second)
			r := y.Finish()
			if !r.Converged || r.HitAgreement != 1 || r.Shots < 30 || r.CorrectionsPerPlayerMin != 0 || r.EventsLost+r.EventsDoubled != 0 {
				t.Errorf("%+v", r)
			}
		})
	}
}

func TestNoInputIsLateWithNoDelay(t *testing.T) {
	for seed := range uint64(10) {
		y := startYard(t, Players(0), Bots(2), Seed(seed), Over(Network{Ordered: seed%2 == 0}))
		y.Run(5 * time.Second)
		if r := y.Finish(); r.LateInputs != 0 || r.CorrectionsPerPlayerMin != 0 || r.StarvedFrames != 0 {
			t.Errorf("%+v", r)
		}
	}
}

func TestAHiddenTabLetsGoAndComesBackCalmly(t *testing.T) {
	y := startYard(t, Bots(1), withRTT(80*ms))
	y.addCrate(geom.Vec3{Z: -20}, geom.Vec3{})
	y.Input(0, east)
	y.Run(time.Second)

	away := 10 * time.Minute
	y.players[0].hidden = y.now + away
	y.Run(time.Second)
	stopped := y.runner(0).Pos
	for range 100 {
		c, _ := y.addCrate(geom.Vec3{}, geom.Vec3{})
		y.Run(time.Second)
		y.Crates.Despawn(y.World(), c)
	}
	y.Run(away - 101*time.Second - frame)
	if y.runner(0).Pos != stopped {
		t.Errorf("the runner went on from %v to %v with nobody at the keys", stopped, y.runner(0).Pos)
	}
	if kept := len(y.players[0].world.Tables[1]); kept != 1 {
		t.Errorf("the hidden client holds %d crates, and there is 1", kept)
	}

	seen := len(y.Events(0))
	y.Run(3 * frame)
	if burst := len(y.Events(0)) - seen; burst > 2 {
		t.Errorf("%d old events were played on return", burst)
	}
	y.Run(500 * ms)
	y.assertNormal(40 * ms)
}

func TestClocksAgreeAgainAfterAStall(t *testing.T) {
	stalls := map[string]func(y yard, until time.Duration){
		"server": func(y yard, until time.Duration) { y.stalled = until },
		"client": func(y yard, until time.Duration) { y.players[0].frozen = until },
	}
	for who, stall := range stalls {
		for _, length := range []time.Duration{500 * ms, 3 * time.Second, 5 * time.Second, 20 * time.Second} {
			t.Run(fmt.Sprint(who, length), func(t *testing.T) {
				y := startYard(t, withRTT(80*ms))
				y.Run(5 * time.Second)
				stall(y, y.now+length)
				y.Run(length + 2*time.Second)
				if who == "client" && length > 10*time.Second {
					// It was dropped meanwhile, and takes its seat again.
					y.RunUntil(func() bool { return y.players[0].disconnects > 0 && y.Client(0).Status() == client.Playing })
					y.Run(2 * time.Second)
				}
				y.assertNormal(40 * ms)
				if y.Joins != 1 || y.Leaves != 0 {
					t.Errorf("the player joined %d times and left %d", y.Joins, y.Leaves)
				}
			})
		}
	}
}

func TestAStalledServerDoesNotRunAllThatItMissed(t *testing.T) {
	y := startYard(t)
	before := y.World().Tick()
	y.stalled = y.now + 3*time.Second
	y.Run(3 * time.Second)
	if ran := y.World().Tick() - before; ran < 15 || ran > 17 {
		t.Errorf("it ran %d ticks to catch up, want a quarter of a second's", ran)
	}
}

func TestClocksFollowAChangeOfRoute(t *testing.T) {
	y := startYard(t, withRTT(40*ms))
	y.Run(12 * time.Second)
	for _, rtt := range []time.Duration{400 * ms, 40 * ms, 140 * ms} {
		y.Link(0).Set(Network{RTT: rtt})
		y.Run(3 * time.Second)
		y.assertNormal(rtt / 2)
	}
}

func TestRemoteEntitiesCoastThenHoldAndNeverGoBack(t *testing.T) {
	y := startYard(t, withRTT(80*ms))
	const speed = 6
	_, id := y.addCrate(geom.Vec3{}, geom.Vec3{X: speed})
	y.Run(5 * time.Second)

	y.cut(300*ms, &y.Link(0).down)
	last, held := y.drawnCrate(id).Pos.X, 0
	y.eachFrame(2*time.Second, func() {
		x := y.drawnCrate(id).Pos.X
		if x < last {
			t.Errorf("the crate went back from %v to %v", last, x)
		}
		if x == last {
			held++
		}
		last = x
	})
	coasted := int(y.Client(0).Stats().StarvedFrames) - held
	if want := int(snapshot.MaxCoast / frame); held == 0 || coasted < want-1 || coasted > want+1 {
		t.Errorf("it coasted for %d frames and held for %d, want %d and then some", coasted, held, want)
	}
}

func TestAPlayerWhoDropsKeepsTheSeatAndTheRunner(t *testing.T) {
	y := startYard(t, Players(2), Rough())
	y.Input(0, testgame.Input{Jump: true})
	y.Run(time.Second)
	y.cut(25*time.Second, &y.Link(0).up, &y.Link(0).down)
	y.Run(20 * time.Second)
	if seats := y.Client(1).Seats(); len(seats) != 2 {
		t.Fatalf("the other player sees %v", seats)
	}
	y.Run(12 * time.Second)
	if y.Client(0).Status() != client.Playing || y.Joins != 2 || y.drawnRunner().Jumps == 0 {
		t.Errorf("status %v after %d joins, with runner %+v", y.Client(0).Status(), y.Joins, y.runner(0))
	}
	if players := core.WorldOf(y.Client(0).World()).Players; len(players) != 2 {
		t.Errorf("the player who came back knows of %v", players)
	}
	y.AssertConverged()
}

func TestAPlayerWhoStallsForAMinuteIsToldThatTheSeatIsGone(t *testing.T) {
	y := startYard(t, Players(2), withRTT(80*ms))
	y.players[0].frozen = y.now + time.Minute
	y.Run(35 * time.Second)
	held := len(y.Client(1).Seats())
	y.Run(25*time.Second - frame)
	if err := y.server.Connect(y.now, y.players[0].seat, y.players[0].down); !errors.Is(err, server.ErrNoSeat) || held != 2 || y.Leaves != 1 {
		t.Errorf("after 35 s there were %d seats, and after 60 s, %d leaves and the answer %v", held, y.Leaves, err)
	}
	if y.runner(0) != nil || y.runner(1) == nil {
		t.Error("the runner that went is not the stalled player's")
	}
}
