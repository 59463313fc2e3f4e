package netsim

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

func TestTheTruthSurvivesLosingTheLastUpdateAndTheDespawn(t *testing.T) {
	for _, outage := range []time.Duration{100 * ms, 900 * ms, 1200 * ms, 4 * time.Second} {
		y := startYard(t, withRTT(80*ms))
		resting, _ := y.addCrate(geom.Vec3{}, geom.Vec3{X: 3})
		doomed, _ := y.addCrate(geom.Vec3{}, geom.Vec3{})
		y.Run(time.Second)
		y.cut(outage, &y.Link(0).down)
		y.Run(2 * frame)
		resting.Push(geom.Vec3{}, 0)
		y.Crates.Despawn(y.World(), doomed)
		y.AssertConverged()
	}
}

func TestOwnerOnlyFieldsReachTheOwnerAlone(t *testing.T) {
	y := startYard(t, Players(2))
	y.Run(time.Second)
	before := y.Client(1).Stats().EntityUpdates
	y.runner(0).Ammo = 7
	y.Run(time.Second)
	other := y.Runners.Of(y.Client(1).World(), y.players[0].seat)
	if y.drawnRunner().Ammo != 7 || other.Ammo != 0 || y.Client(1).Stats().EntityUpdates != before {
		t.Errorf("the owner sees %+v and the other %+v", y.drawnRunner(), other)
	}
}

func TestEntitiesAtRestCostNothing(t *testing.T) {
	cost := func(crates int) int64 {
		y := startYard(t, withRTT(80*ms))
		for i := range crates {
			y.addCrate(geom.Vec3{X: float64(i)}, geom.Vec3{})
		}
		y.Run(2 * time.Second)
		before := y.Client(0).Stats().BytesDown
		y.Run(3 * time.Second)
		return y.Client(0).Stats().BytesDown - before
	}
	if none, many := cost(0), cost(500); many != none {
		t.Errorf("3 s cost %d bytes with no crates and %d with 500", none, many)
	}
}

func TestAnEventWaitsForTheEntityThatItNames(t *testing.T) {
	y := startYard(t, Rough())
	// So many new entities take several snapshots, while the note leaves with the first.
	var id sametick.ID
	for range 6000 {
		_, id = y.addCrate(geom.Vec3{}, geom.Vec3{})
	}
	y.Notes.EmitTo(y.World(), y.players[0].seat, testgame.Note{About: id})
	y.RunUntil(func() bool { return len(y.Events(0)) > 0 })
	if y.drawnCrate(id) == nil {
		t.Error("the note came before its crate")
	}
}

func TestAnEventIsGivenWhenTheSceneReachesIt(t *testing.T) {
	y := startYard(t, withRTT(100*ms))
	y.Run(time.Second)
	y.Notes.Emit(y.World(), testgame.Note{})
	tick := float64(y.World().Tick())
	y.RunUntil(func() bool { return len(y.Events(0)) > 0 })
	if seen := y.players[0].world.Seen; seen < tick || seen > tick+1.1 {
		t.Errorf("the event of tick %v was given at %v", tick, seen)
	}
}

func TestABurstOfEventsArrivesWholeAndInOrder(t *testing.T) {
	y := startYard(t, Over(Network{RTT: 150 * ms, Jitter: 20 * ms, Loss: 0.1}))
	const burst = 30_000
	for i := range burst {
		y.Notes.Emit(y.World(), testgame.Note{Count: i})
	}
	y.RunUntil(func() bool { return len(y.Events(0)) >= burst })
	for i, e := range y.Events(0) {
		if e.Value != (testgame.Note{Count: i}) {
			t.Fatalf("event %d is %+v", i, e)
		}
	}
}

// Entities come, go, start and stop at random, on networks that get far worse than rough.
func TestEveryClientEndsWithTheTruthAfterChaos(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		y := startYard(t, Bots(1), Seed(seed), Over(Network{Ordered: seed%4 == 0}))
		for range 400 {
			crates := slices.Collect(y.Crates.All(y.World()))
			if len(crates) < 3 {
				for range random.IntN(300) {
					y.addCrate(geom.Vec3{Z: -10}, geom.Vec3{})
				}
				continue
			}
			switch crate := crates[random.IntN(len(crates))]; random.IntN(20) {
			case 0:
				y.cut(time.Duration(random.IntN(1500))*ms, &y.Link(0).up)
			case 1:
				y.cut(time.Duration(random.IntN(1500))*ms, &y.Link(0).down)
			case 2:
				y.Link(0).Set(Network{
					RTT: time.Duration(random.IntN(600)) * ms, Jitter: time.Duration(random.IntN(200)) * ms, Loss: random.Float64() / 3,
				})
			case 3, 4:
				y.Crates.Teleport(y.World(), crate)
			case 5, 6, 7:
				y.Crates.Despawn(y.World(), crate)
			case 8, 9, 10:
				_, id := y.addCrate(crate.Pos, geom.Vec3{X: 1})
				y.Notes.Emit(y.World(), testgame.Note{About: id})
			default:
				crate.Push(geom.Vec3{X: float64(random.IntN(3) - 1)}, float64(random.IntN(2)))
			}
			y.Run(time.Duration(random.IntN(60)) * ms)
		}
		y.Link(0).Set(rough)
		y.AssertConverged()
		r := y.Finish()
		if malformed := y.Client(0).Stats().Malformed; malformed != 0 || r.Disconnects == 0 && r.EventsLost+r.EventsDoubled != 0 {
			t.Errorf("%d malformed packets; %+v", malformed, r)
		}
	}
}
