// Rooms this large take many seconds as WebAssembly, and no limit depends on the platform.

//go:build !js

package netsim

import (
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/testgame"
)

// A Pebble is as small as an entity can be and still be told from the others.
type Pebble struct {
	Number int `net:"max=65535"`
}

var lossy = Network{RTT: 150 * ms, Jitter: 20 * ms, Loss: 0.1}

// joinAmongPebbles has a player join a room of many entities while another walks, and checks what both get.
func joinAmongPebbles(t *testing.T, tr trial, policy sametick.Policy, count int) {
	p := tr.declare(t)
	pebbles := sametick.Define[Pebble](p.Game, policy)
	if policy != sametick.Ballistic && policy != sametick.InputDriven { // The first player is spared them, which halves the test's work.
		pebbles.VisibleIf(func(_ *sametick.World, _ *Pebble, viewer sametick.Player) bool { return viewer != 1 })
	}
	p.start(Players(1), tr.over(lossy), FrameRate(5), Set("tick", "10"), Set("send", "10"))
	for i := range count {
		pebbles.Spawn(p.World(), Pebble{i}, sametick.Nobody)
	}
	p.Input(0, northward)
	from, began, late := p.body(0).Pos.Y, p.now, len(p.players)
	if err := p.addPlayer(false); err != nil {
		t.Fatal(err)
	}
	sent := map[int64]int{} // by tick
	p.Link(late).down.drop = func() bool { sent[p.World().Tick()]++; return false }
	p.RunUntil(func() bool { return p.Client(late).World() != nil && pebbles.Count(p.Client(late).World()) == count })

	next := 0
	for pebble := range pebbles.All(p.Client(late).World()) {
		if pebble.Number != next {
			t.Fatalf("pebble %d is drawn as %d", next, pebble.Number)
		}
		next++
	}
	for tick, packets := range sent {
		if packets*server.MaxPacket > 30_000 {
			t.Errorf("%d packets left in tick %d", packets, tick)
		}
	}
	if walked, took := p.body(0).Pos.Y-from, p.now-began; walked < pace*(took.Seconds()-1) || p.server.Stats().Disconnects != 0 {
		t.Errorf("in the %v that it took, the other player walked %v m, with %+v", took, walked, p.server.Stats())
	}
	t.Logf("%d arrived in %v", count, p.now-began)
}

func TestAJoinerGetsAllOfFiftyThousandEntitiesThroughLoss(t *testing.T) {
	joinAmongPebbles(t, trial{sametick.Predicted, sametick.Rewound, sametick.Present, false}, sametick.Interpolated, 50_000)
}

func TestAJoinerGetsTenThousandEntitiesOfAnyPolicyWhileOthersPlayOn(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		policy := tr.policy
		tr.policy = sametick.Predicted
		joinAmongPebbles(t, tr, policy, 10_000)
	}, sametick.Extrapolated, sametick.Ballistic, sametick.InputDriven)
}

func TestARoomTooLargeToJoinSaysSoToThePlayerAndTheLog(t *testing.T) {
	type Slab struct {
		Veins [80]int `net:"max=4294967295"`
	}
	p := trial{policy: sametick.Predicted, flight: sametick.Present}.declare(t)
	slabs := sametick.Define[Slab](p.Game, sametick.Ballistic)
	var faults []error
	p.start(Players(0), Set("tick", "5"), FrameRate(5)).world.OnFault = func(err error) { faults = append(faults, err) }
	for range 13_200 {
		slabs.Spawn(p.World(), Slab{}, sametick.Nobody)
	}
	if err := p.addPlayer(false); err != nil {
		t.Fatal(err)
	}
	p.RunUntil(func() bool { return p.Client(0).Status() == client.Ended })
	const want = "too large to join"
	if !strings.Contains(p.Client(0).Err().Error(), want) || len(faults) != 1 || !strings.Contains(faults[0].Error(), "limit of 4194304 bytes") {
		t.Errorf("the player is told %q, and the faults are %v", p.Client(0).Err(), faults)
	}
}

func TestAPlayersMachineCannotFillTheRoomWithLaunches(t *testing.T) {
	p := trial{policy: sametick.Owned, flight: sametick.Present}.declare(t)
	pebbles := sametick.Define[Pebble](p.Game, sametick.Ballistic)
	pebbles.CheckLaunch(func(*sametick.World, sametick.Player, *Pebble) error { return nil })
	sametick.Drive(p.Bodies, func(w *sametick.World, b *Body, in keys) {
		for i := 0; in.Press && i < 20; i++ {
			pebbles.Spawn(w, Pebble{}, p.Bodies.Owner(w, b))
		}
	})
	p.start(Players(1), Set("tick", "10"), FrameRate(10))
	p.Input(0, keys{Press: true})
	p.RunUntil(func() bool { return len(p.Refusals()) > 0 })
	p.Input(0, keys{})
	p.Run(time.Second)
	if n, drawn := pebbles.Count(p.World()), pebbles.Count(p.Client(0).World()); n != core.MaxLaunches || drawn != n ||
		!strings.Contains(p.Refusals()[0].Error(), "can have 1000 of a kind in flight") {
		t.Errorf("%d are in flight and %d drawn: %v", n, drawn, p.Refusals()[0])
	}
}

func TestASharedStepInAFullRoomLeavesEveryoneInStep(t *testing.T) {
	p := trial{policy: sametick.InputDriven, flight: sametick.Present}.declare(t)
	pebbles := sametick.Define[Pebble](p.Game, sametick.Interpolated)
	pebbles.Locate(func(*Pebble) geom.Vec3 { return geom.Vec3{X: 1000} })
	p.Bodies.LookFrom(func(b *Body) geom.Vec3 { return b.Pos.Vec3() })
	p.Game.Configure(func(w *sametick.World) { pebbles.SetRadius(w, 1) })
	sametick.Drive(p.Bodies, func(w *sametick.World, _ *Body, in keys) {
		if in.Throw {
			p.Bodies.Spawn(w, Body{}, sametick.Nobody)
		}
	})
	var faults []error
	p.start(Players(1), Set("tick", "5"), FrameRate(5)).world.OnFault = func(err error) { faults = append(faults, err) }
	for range core.MaxEntities - 1 {
		pebbles.Spawn(p.World(), Pebble{}, sametick.Nobody)
	}
	p.tap(throw)
	p.Run(900 * ms)
	scene := p.Client(0).World()
	if ends, _ := p.given(0, "ballEnded"); ends != 1 || p.Balls.Count(scene)+p.Balls.Count(p.World()) != 0 || p.Bodies.Count(scene) != 1 ||
		len(faults) != 2 || p.Client(0).Stats().Desyncs != 0 {
		t.Errorf("the view got %v, with the faults %v and %+v", p.Events(0), faults, p.Client(0).Stats())
	}
}

func TestAFloodOfRequestsEndsTheConnectionAndNamesTheLimit(t *testing.T) {
	r := startRink(t, Set("send", "1"))
	for range 2002 { // They may straddle a snapshot.
		if err := r.Client(0).Request(testgame.Deposit{}, nil); err != nil {
			t.Fatal(err)
		}
	}
	r.RunUntil(func() bool { return r.Client(0).Status() == client.Ended })
	if err := r.Client(0).Err(); !strings.Contains(err.Error(), "limit is 1000 requests") {
		t.Errorf("the player is told %q", err)
	}
}
