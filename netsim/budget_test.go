package netsim

import (
	"math"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/snapshot"
	"github.com/sametick/sametick/internal/testgame"
)

// stamped has every crate's Hits say which tick it is of, so that a test can see how old a client's copy is.
func stamped(g *testgame.Game) {
	g.OnTick(func(w *sametick.World) {
		for c := range g.Crates.All(w) {
			c.Hits = int(w.Tick())
		}
	})
}

// spread puts crates in a line, a metre apart.
func (f field) spread(count int) (ids []sametick.ID) {
	for i := range count {
		ids = append(ids, f.put(geom.Vec3{X: float64(i + 1)}))
	}
	return ids
}

// turns runs the match, and returns how many states of each crate the first player was shown.
func (f field) turns(ids []sametick.ID, d time.Duration) []int {
	turns, last := make([]int, len(ids)), make([]int, len(ids))
	for range d / frame {
		f.Run(frame)
		for i, id := range ids {
			if c := f.Crates.Get(f.Client(0).World(), id); c != nil && c.Hits != last[i] {
				turns[i], last[i] = turns[i]+1, c.Hits
			} else if c == nil && last[i] != 0 {
				f.t.Fatalf("crate %d vanished while it waited", i)
			}
		}
	}
	return turns
}

func TestUnderABudgetNearEntitiesGoMoreOftenAndNoneStarves(t *testing.T) {
	const budget = 3000
	f := startField(t, 0, budget, stamped, Rough())
	ids := f.spread(200)
	turns := f.turns(ids, 20*time.Second)
	for i, n := range turns {
		if n < 10 {
			t.Fatalf("crate %d had %d turns", i, n)
		}
	}
	if turns[5] < 2*turns[50] || turns[50] < 2*turns[199] {
		t.Errorf("at 6, 51 and 200 m, crates had %d, %d and %d turns", turns[5], turns[50], turns[199])
	}
	if r := f.Finish(); !r.Converged || r.DownBytesPerClientS > budget || r.DownBytesPerClientS < 0.9*budget {
		t.Errorf("%+v", r)
	}
}

func TestAnEntityGetsTurnsByItsPriorityWithinBounds(t *testing.T) {
	weights := []float64{1, 3, 16, 1e9, 1.0 / 16, 0, -1}
	f := startField(t, 0, 1500, func(g *testgame.Game) {
		stamped(g)
		g.Crates.Priority(func(c *crate) float64 { return weights[int(math.Round(c.Facing*10))] })
	})
	var ids []sametick.ID
	for i := range 100 {
		if ids = append(ids, f.put(geom.Vec3{X: 10})); i < len(weights) {
			f.crate(ids[i]).Facing = float64(i) / 10
		}
	}
	turns := f.turns(ids, time.Minute)
	if ratio := float64(turns[1]) / float64(turns[0]); ratio < 2.5 || ratio > 3.5 || turns[3] != turns[2] ||
		turns[4] < 2 || turns[5] < turns[4]-1 || turns[6] < turns[4]-1 {
		t.Errorf("weights of %v had %v turns", weights, turns[:len(weights)])
	}
}

func TestABudgetTooSmallForAnythingStillCarriesThePlayerAndEachEntityInTurn(t *testing.T) {
	f := startField(t, 0, 1, stamped, Rough())
	ids := f.spread(10)
	f.Input(0, testgame.Input{Move: geom.Vec2{Y: 1}})
	for i, n := range f.turns(ids, 10*time.Second) {
		if n < 5 {
			t.Errorf("crate %d had %d turns", i, n)
		}
	}
	if r := f.Finish(); !r.Converged || r.CorrectionsPerPlayerMin > 0 {
		t.Errorf("%+v", r)
	}
}

func TestAWorldAtRestGetsThroughABudgetAndThenCostsNothing(t *testing.T) {
	f := startField(t, 0, 4000, nil, Rough())
	f.spread(900)
	f.Run(8 * time.Second)
	before := f.Client(0).Stats()
	f.Run(3 * time.Second)
	if after := f.Client(0).Stats(); after.EntityUpdates != before.EntityUpdates || f.Crates.Count(f.Client(0).World()) != 900 {
		t.Errorf("%d crates have come, and states still do", f.Crates.Count(f.Client(0).World()))
	}
}

func TestAnEntityThatWaitsForItsTurnMovesOnSmoothly(t *testing.T) {
	f := startField(t, 0, 1200, nil)
	ids := f.spread(60)
	for _, id := range ids {
		f.crate(id).Pos.X = 30
		f.crate(id).Push(geom.Vec3{Z: 3}, 1)
	}
	f.Run(6 * time.Second)
	drawn, before := f.Crates.Get(f.Client(0).World(), ids[40]), f.Client(0).Stats().EntityUpdates
	for range 120 {
		was := drawn.Pos.Z
		if f.Run(frame); math.Abs(drawn.Pos.Z-was-0.05) > 0.02 {
			t.Fatalf("it moved %v m in a frame, and not 0.05", drawn.Pos.Z-was)
		}
	}
	if sent := f.Client(0).Stats().EntityUpdates - before; sent > 60*60/2 {
		t.Errorf("%d states came, so few had to wait", sent)
	}
}

func TestWithNoBudgetASnapshotIsStillBounded(t *testing.T) {
	f := startField(t, 0, 0, nil)
	for range 5000 {
		f.put(geom.Vec3{X: 1})
	}
	for last := f.Client(0).Stats().BytesDown; f.Crates.Count(f.Client(0).World()) < 5000; last = f.Client(0).Stats().BytesDown {
		if f.Run(2 * frame); f.Client(0).Stats().BytesDown-last > snapshot.MaxBytes*11/10 || f.now > time.Minute {
			t.Fatalf("a snapshot took %d bytes", f.Client(0).Stats().BytesDown-last)
		}
	}
}
