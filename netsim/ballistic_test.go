package netsim

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

// lob is a dart that meets no puck.
var lob = testgame.Dart{Pos: geom.Vec2{Y: 50.004}, Vel: geom.Vec2{X: 30.004, Y: 10}, Fall: geom.Vec2{Y: -9.8}}

func (r rink) throw(dart testgame.Dart) (*testgame.Dart, sametick.ID) {
	d := r.Throw(r.World(), dart, sametick.Nobody)
	return d, r.Darts.ID(r.World(), d)
}

// drawnDart returns a dart as the first player sees it, or nil.
func (r rink) drawnDart(id sametick.ID) *testgame.Dart {
	return r.Darts.Get(r.Client(0).World(), id)
}

func TestAProjectileIsOneFunctionOfTimeOnEveryMachine(t *testing.T) {
	r := startRink(t, Rough())
	launched := float64(r.World().Tick())
	dart, id := r.throw(lob)
	check := func(who string, d *testgame.Dart, tick float64) {
		t.Helper()
		s := (tick - launched) / 60
		if want := (geom.Vec2{X: 30 * s, Y: 50 + 10*s - 4.9*s*s}); d.Pos.Sub(want).Len() > 1e-9 || math.Abs(d.Vel.Y-(10-9.8*s)) > 1e-9 {
			t.Fatalf("after %.3f s the %s has %+v, not %v", s, who, d, want)
		}
	}
	r.RunUntil(func() bool { return r.drawnDart(id) != nil })
	for range 60 {
		r.Run(frame)
		check("server", dart, float64(r.World().Tick()))
		check("client", r.drawnDart(id), r.players[0].world.Present)
	}
}

func TestAProjectileCostsOneRecordAndOneMoreIfItEndsEarly(t *testing.T) {
	r := startRink(t, withRTT(300*ms))
	r.Run(2 * time.Second)
	cost := func(flight func()) int64 {
		return r.bytesDown(func() { until := r.now + 4*time.Second; flight(); r.Run(until - r.now) })
	}
	idle := cost(func() {})
	states := r.Client(0).Stats().EntityUpdates
	whole := cost(func() { r.throw(lob) }) - idle
	early := cost(func() {
		dart, _ := r.throw(lob)
		r.Run(time.Second)
		r.Darts.Despawn(r.World(), dart)
	}) - idle
	if states = r.Client(0).Stats().EntityUpdates - states; states != 2 || whole < 15 || whole > 60 || early <= whole || early > whole+25 {
		t.Errorf("two darts took %d states; one that expired cost %d bytes, and one that ended %d", states, whole, early)
	}
}

func TestAProjectileExpiresEverywhereWithNoWordOfIt(t *testing.T) {
	r := startRink(t, withRTT(300*ms))
	dart, id := r.throw(lob)
	ends := float64(r.World().Tick()) + dart.Fuse.Left(r.World()).Seconds()*60
	r.RunUntil(func() bool { return r.drawnDart(id) != nil })
	r.RunUntil(func() bool { return r.drawnDart(id) == nil })
	if at := r.players[0].world.Present; at < ends || at > ends+1.5 {
		t.Errorf("it expires at tick %v, and was drawn until %v", ends, at)
	}
	if r.Run(time.Second); r.Darts.Count(r.World()) != 0 || len(r.Events(0)) != 0 || len(r.players[0].world.Tables[1]) != 0 {
		t.Errorf("the server has %d darts, and the view got %v", r.Darts.Count(r.World()), r.Events(0))
	}
}

func TestAnEarlyEndIsToldOnceWithWhereItHappened(t *testing.T) {
	// One ends in the tick of its launch, one in mid flight, and one after it has expired on the client.
	for _, flown := range []time.Duration{0, time.Second, testgame.DartLife - 3*frame} {
		r := startRink(t, Rough())
		dart, id := r.throw(testgame.Dart{Pos: geom.Vec2{Y: 50}, Vel: geom.Vec2{X: 6}})
		r.Run(flown)
		last := *dart
		r.Darts.Despawn(r.World(), dart)
		r.RunUntil(func() bool { return len(r.Events(0)) > 0 })
		drawn := r.drawnDart(id)
		r.Run(3 * time.Second)
		events := r.Events(0)
		if got, _ := events[0].Value.(testgame.Dart); len(events) != 1 || events[0].Name != "dartEnded" ||
			got.Pos.Sub(last.Pos).Len() > 0.01 || got.Fuse != last.Fuse || drawn != nil {
			t.Errorf("it ended as %+v, is drawn as %v, and the view got %+v", last, drawn, events)
		}
	}
}

func TestAnEndBeforeTheFirstTickIsToldAsItHappened(t *testing.T) {
	r := startRink(t, Players(0), withRTT(0))
	if err := r.addPlayer(false); err != nil {
		t.Fatal(err)
	}
	dart, _ := r.throw(lob)
	r.Darts.Despawn(r.World(), dart)
	r.Run(time.Second)
	if events := r.Events(0); len(events) != 1 || events[0].Tick != 0 || events[0].Value.(testgame.Dart).Pos.X != 0 {
		t.Errorf("the view got %+v", events)
	}
}

func TestAChangedProjectileIsLaunchedAfresh(t *testing.T) {
	r := startRink(t, Rough())
	dart, id := r.throw(lob)
	r.Run(500 * ms)
	dart.Vel = geom.Vec2{X: -5}
	dart.Fuse.Start(r.World(), time.Minute)
	r.Darts.Teleport(r.World(), dart)
	r.Run(3 * time.Second)
	if drawn := r.drawnDart(id); drawn == nil || drawn.Vel.X != -5 || r.Darts.Count(r.Client(0).World()) != 1 {
		t.Fatalf("it is drawn as %+v", drawn)
	}
	r.AssertConverged()
}

func TestSomeoneWhoComesBackSeesWhatIsInFlight(t *testing.T) {
	r := startRink(t, Rough())
	const many = 2500 // more than one message holds
	for range many {
		dart, _ := r.throw(testgame.Dart{Pos: geom.Vec2{Y: 50}, Vel: geom.Vec2{X: 1}})
		dart.Fuse.Start(r.World(), time.Minute)
	}
	r.Run(100 * ms)
	r.players[0].connect()
	r.RunUntil(func() bool { return r.Client(0).World() != nil && r.Darts.Count(r.Client(0).World()) == many })
	r.AssertConverged()
}

func TestAHiddenTabKeepsNoProjectilesThatAreOver(t *testing.T) {
	r := startRink(t, Bots(2), withRTT(80*ms))
	r.players[0].hidden = r.now + time.Minute
	r.Run(30 * time.Second)
	// A dart's end waits 2 s for a frame, as any event does, and the two bots throw 12 a second.
	if kept, flying := len(r.players[0].world.Tables[1]), r.Darts.Count(r.World()); flying == 0 || kept > flying+24 {
		t.Errorf("the hidden client holds %d darts, and there are %d", kept, flying)
	}
}

func TestAProjectileSparesWhoeverThrewIt(t *testing.T) {
	r := startRink(t, Players(2))
	dart := r.Throw(r.World(), testgame.Dart{Vel: geom.Vec2{X: testgame.DartSpeed}}, r.players[0].seat)
	r.RunUntil(func() bool { return r.Darts.Count(r.World()) == 0 })
	if dart.Pos.X < 8 || dart.Pos.X > 10 {
		t.Errorf("thrown from inside one puck at another 10 m off, it ended at %v", dart.Pos)
	}
}

func TestProjectilesAndThePhaseAreInACheckpoint(t *testing.T) {
	r := startRink(t)
	r.Playing.Enter(r.World(), time.Second)
	r.throw(lob)
	r.Run(500 * ms)
	restored, err := testgame.Restore(r.Game, testgame.Checkpoint(r.World()))
	if err != nil {
		t.Fatal(err)
	}
	r.Run(time.Second)
	copied := core.WorldOf(restored)
	for copied.Tick < r.World().Tick() {
		copied.Step(func(core.Player) *core.Control { return nil })
	}
	if !bytes.Equal(testgame.Checkpoint(restored), testgame.Checkpoint(r.World())) || len(copied.Emitted) != 0 ||
		r.Darts.Count(restored) != 1 || !r.Waiting.Active(restored) || restored.RoomOwner() != r.players[0].seat {
		t.Errorf("the restored world went its own way, and emitted %v", copied.Emitted)
	}
}
