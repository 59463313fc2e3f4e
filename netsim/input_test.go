package netsim

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

func TestATapIsExactlyOnePressAtAnyFrameRate(t *testing.T) {
	for _, rate := range []time.Duration{8, 20, 60, 144, 240} {
		t.Run(fmt.Sprint(int(rate)), func(t *testing.T) {
			y := startYard(t, Rough())
			y.players[0].interval = time.Second / rate
			y.Run(2 * time.Second)
			for range 40 {
				y.Input(0, testgame.Input{Jump: true})
				y.Input(0, still)
				y.Run(303 * ms)
			}
			y.Run(time.Second)
			if jumps := y.runner(0).Jumps; jumps != 40 {
				t.Errorf("40 taps made %d presses", jumps)
			}
		})
	}
}

func TestATapThatArrivesLateStillCounts(t *testing.T) {
	y := startYard(t, withRTT(80*ms))
	y.Run(time.Second)
	y.cut(150*ms, &y.Link(0).up)
	y.Input(0, testgame.Input{Jump: true})
	y.Input(0, still)
	y.Run(time.Second)
	if jumps, late := y.runner(0).Jumps, y.server.Stats().LateInputs; jumps != 1 || late == 0 {
		t.Errorf("%d presses from %d late inputs", jumps, late)
	}
}

func TestAHeldKeyWorksAgainAfterAnOutage(t *testing.T) {
	y := startYard(t, withRTT(80*ms))
	y.Input(0, testgame.Input{Move: geom.Vec2{X: 1}, Aim: 1})
	y.Run(time.Second)
	y.cut(2*time.Second, &y.Link(0).up)
	y.Run(time.Second)
	stopped := *y.runner(0)
	y.Run(2 * time.Second)
	if math.Abs(stopped.Facing-1) > 0.01 || y.runner(0).Pos.X < stopped.Pos.X+4 {
		t.Errorf("silent it was %+v, and heard again %+v", stopped, y.runner(0))
	}
}

func TestAnIdlePlayerSendsFewPackets(t *testing.T) {
	y := startYard(t, Over(Network{RTT: 40 * ms, Ordered: true}))
	y.Input(0, east)
	y.Run(time.Second)
	packets := 0
	y.Link(0).up.drop = func() bool { packets++; return false }
	y.Run(10 * time.Second)
	if packets < 80 || packets > 110 {
		t.Errorf("%d packets went up in 10 s, want about 100", packets)
	}
}

func TestBigSnapshotsAreAckedAtOnceOnlyWhereBaselinesDependOnIt(t *testing.T) {
	for ordered, want := range map[bool]int{false: 30, true: 10} {
		y := startYard(t, Over(Network{RTT: 40 * ms, Ordered: ordered}))
		y.Run(3 * time.Second)
		for range 100 {
			y.Crates.Spawn(y.World(), testgame.Crate{}, 0)
		}
		before := y.Client(0).Stats().PacketsUp
		for range 30 {
			for c := range y.Crates.All(y.World()) {
				c.Pos.X, c.Pos.Y, c.Pos.Z = 1000*y.World().Random(), 1000*y.World().Random(), 1000*y.World().Random()
			}
			y.Run(time.Second / 30)
		}
		if packets := int(y.Client(0).Stats().PacketsUp - before); packets < want-3 || packets > want+3 {
			t.Errorf("ordered %v: %d packets went up in a second, want about %d", ordered, packets, want)
		}
	}
}
