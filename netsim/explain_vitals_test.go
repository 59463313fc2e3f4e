package netsim

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

func TestVitalsFollowTheNetwork(t *testing.T) {
	y := startYard(t, Over(Network{RTT: 200 * ms, Jitter: 20 * ms, Loss: 0.1}))
	y.explaining()
	y.Run(30 * time.Second)
	v := y.Client(0).Vitals()
	lead := time.Duration(y.Client(0).World().Tick()-y.World().Tick()) * frame
	if (v.RoundTrip-200*ms).Abs() > 15*ms || (v.Jitter-10*ms).Abs() > 4*ms || math.Abs(v.LossUp-0.1) > 0.04 || math.Abs(v.LossDown-0.1) > 0.04 ||
		(v.InputMargin-(lead-100*ms)).Abs() > frame || v.ViewDelay < 150*ms || v.ViewDelay > 260*ms {
		t.Errorf("with a lead of %v, the vitals are %+v", lead, v)
	}

	y.Link(0).Set(Network{RTT: 440 * ms})
	if y.Run(700 * ms); y.Client(0).Vitals().InputMargin >= 0 {
		t.Errorf("just after the path grew longer, the vitals are %+v", y.Client(0).Vitals())
	}
}

func TestANewConnectionThatLosesNothingShowsNoLoss(t *testing.T) {
	y := startYard(t)
	y.explaining()
	if v := y.Client(0).Vitals(); v.LossUp != 0 || v.LossDown != 0 {
		t.Errorf("the vitals are %+v", v)
	}
}

// bytesOf returns the bytes of a part of the traffic, or of a field of that.
func bytesOf(parts []client.Traffic, path ...string) float64 {
	i := slices.IndexFunc(parts, func(part client.Traffic) bool { return part.Name == path[0] })
	switch {
	case i < 0:
		return 0
	case len(path) > 1:
		return bytesOf(parts[i].Fields, path[1:]...)
	}
	return parts[i].Bytes
}

func TestEveryByteIsChargedToSomething(t *testing.T) {
	y := startYard(t)
	var crates []*testgame.Crate
	for i := range 20 {
		crate, _ := y.addCrate(geom.Vec3{X: float64(i)}, geom.Vec3{})
		crates = append(crates, crate)
	}
	y.Run(time.Second)
	before := y.Client(0).Stats().BytesDown
	y.Client(0).Explain(true)
	y.eachFrame(2*time.Second, func() {
		for _, c := range crates {
			c.Pos.Y = 100 * y.World().Random()
		}
	})
	y.Notes.Emit(y.World(), testgame.Note{Count: 5})
	y.Run(time.Second)

	parts, sum := y.Client(0).Vitals().Traffic, 0.0
	for _, part := range parts {
		sum += part.Bytes
	}
	// Sixty snapshots of twenty heights, each one of 10,000.
	least := 60 * 20 * math.Log2(10_000) / 8
	if height := bytesOf(parts, "crate", "Pos.Y"); sum != float64(y.Client(0).Stats().BytesDown-before) || height < least || height > 1.3*least ||
		parts[0].Name != "crate" || parts[0].Fields[0].Name != "Pos.Y" || bytesOf(parts, "crate", "Hits") != 0 ||
		bytesOf(parts, "note", "Count") != 20.0/8 || bytesOf(parts, "explanations") == 0 || bytesOf(parts, "headers") < 4*90 || bytesOf(parts, "framing") == 0 {
		t.Errorf("%d bytes are split as %+v", y.Client(0).Stats().BytesDown-before, parts)
	}
}

func TestRelayedInputAndLaunchesAreCharged(t *testing.T) {
	c := startCircuit(t).mountAll()
	c.explaining()
	c.Input(1, ahead)
	c.Darts.Spawn(c.World(), testgame.Dart{Pos: geom.Vec2{Y: -9}}, 0).Fuse.Start(c.World(), time.Second)
	c.Run(time.Second)
	if parts := c.Client(0).Vitals().Traffic; bytesOf(parts, "input", "Move.Y") == 0 || bytesOf(parts, "dart", "Fuse") == 0 || bytesOf(parts, "cart") != 0 {
		t.Errorf("the bytes are split as %+v", parts)
	}
}

func TestOnlyTheNewestRecordsWaitAndExplainingOutlivesAConnection(t *testing.T) {
	y := startYard(t, withRTT(50*ms))
	y.explaining()
	y.players[0].connect()
	y.Run(time.Second)
	y.eachFrame(12*time.Second, func() { y.runner(0).Jumps++ })
	y.Run(time.Second)
	all := y.Client(0).TakeCorrections()
	if last := all[len(all)-1]; len(all) != 256 || last.Cause != client.ServerChanged || int(last.Fields[0].Actual) != y.runner(0).Jumps {
		t.Errorf("%d corrections waited, and the last is %v", len(all), last)
	}
}
