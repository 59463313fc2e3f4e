package netsim

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

const sight = 20

type (
	runner = testgame.Runner
	crate  = testgame.Crate
)

// A field is a match in which distance counts. Runners start a metre apart, from the origin.
type field struct {
	*Match
	*testgame.Game
}

// startField starts a match. Prepare, if set, can add to the game.
func startField(t *testing.T, radius float64, budget int, prepare func(*testgame.Game), options ...Option) field {
	t.Helper()
	g := testgame.New()
	g.Runners.LookFrom(func(r *runner) geom.Vec3 { return r.Pos })
	g.Crates.Locate(func(c *crate) geom.Vec3 { return c.Pos })
	g.Configure(func(w *sametick.World) {
		g.Runners.SetRadius(w, radius)
		g.Crates.SetRadius(w, radius)
		w.SetBudget(budget)
	})
	if prepare != nil {
		prepare(g)
	}
	return field{Start(t, g.Game, append([]Option{Players(1)}, options...)...), g}
}

func (f field) put(at geom.Vec3) sametick.ID {
	return f.Crates.ID(f.World(), f.Crates.Spawn(f.World(), crate{Pos: at}, sametick.Nobody))
}

func (f field) crate(id sametick.ID) *crate { return f.Crates.Get(f.World(), id) }

func (f field) runner(i int) *runner { return f.Runners.Of(f.World(), f.players[i].seat) }

func (f field) sees(i int, id sametick.ID) bool { return f.Crates.Get(f.Client(i).World(), id) != nil }

func TestAnEntityEntersAtTheRadiusAndLeavesOnlyPastTheMargin(t *testing.T) {
	f := startField(t, sight, 0, nil, Rough())
	id := f.put(geom.Vec3{X: 30})
	for _, step := range []struct {
		x    float64
		seen bool
	}{{30, false}, {20.1, false}, {19.9, true}, {20.1, true}, {21.9, true}, {22.1, false}, {21.9, false}, {20, true}} {
		f.crate(id).Pos.X = step.x
		if f.Run(600 * ms); f.sees(0, id) != step.seen {
			t.Fatalf("at %v m it should be seen: %v", step.x, step.seen)
		}
	}
	f.AssertConverged()
}

func TestEveryoneHasJustWhatIsNearWhicheverWayTheWorldLies(t *testing.T) {
	for _, shape := range []geom.Vec3{{X: 1, Z: 1}, {X: 1, Y: 1}, {Y: 1, Z: 1}, {X: 1, Y: 0.6, Z: 0.8}, {X: 9}} {
		f := startField(t, sight, 0, nil, Players(3), Rough())
		w := f.World()
		anywhere := func(width float64) geom.Vec3 {
			return geom.Vec3{X: (w.Random() - 0.5) * shape.X, Y: (w.Random() - 0.5) * shape.Y, Z: (w.Random() - 0.5) * shape.Z}.Scale(width)
		}
		for range 300 {
			f.crate(f.put(anywhere(150))).Push(anywhere(10), 1)
		}
		for i := range 3 {
			f.runner(i).Pos = anywhere(100)
		}
		f.Run(3 * time.Second)
		f.AssertConverged()
		if n := f.Crates.Count(f.Client(0).World()); n == 0 || n > 50 {
			t.Errorf("in a world of the shape %v, a player has %d of 300", shape, n)
		}
	}
}

func TestAnEntityThatIsNowhereIsSentToNobodyAndUpsetsNothing(t *testing.T) {
	f := startField(t, sight, 500, func(g *testgame.Game) {
		g.Crates.Priority(func(*crate) float64 { return math.NaN() })
		strays := sametick.Define[testgame.Note](g.Game, sametick.Interpolated)
		strays.Locate(func(n *testgame.Note) geom.Vec3 {
			return geom.Vec3{X: []float64{math.NaN(), math.Inf(1), -1e300}[n.Count]}
		})
		g.Configure(func(w *sametick.World) { strays.SetRadius(w, sight) })
		g.OnStart(func(w *sametick.World) {
			for i := range 3 {
				strays.Spawn(w, testgame.Note{Count: i}, sametick.Nobody)
			}
		})
	})
	for i := range 10 {
		f.crate(f.put(geom.Vec3{X: float64(i)})).Push(geom.Vec3{Z: 1}, 1)
	}
	f.Run(time.Second)
	f.AssertConverged()
}

func TestAPlayerSeesFromEveryLookoutAndFromTheLastWhenNoneIsLeft(t *testing.T) {
	f := startField(t, sight, 0, nil)
	near, far := f.put(geom.Vec3{X: 5}), f.put(geom.Vec3{X: 500})
	second := f.Runners.ID(f.World(), f.Runners.Spawn(f.World(), runner{Pos: geom.Vec3{X: 505}}, f.players[0].seat))
	if f.Run(time.Second); !f.sees(0, near) || !f.sees(0, far) {
		t.Error("a player with two runners lacks what is beside one")
	}
	f.Runners.Despawn(f.World(), f.runner(0))
	f.Run(time.Second)
	f.Runners.Despawn(f.World(), f.Runners.Get(f.World(), second))
	if f.Run(time.Second); f.sees(0, near) || !f.sees(0, far) {
		t.Error("a player with none does not see from the last")
	}
	f.AssertConverged()
}

func TestATeamSeesItsOwnAnywhereAndOthersOnlyNearby(t *testing.T) {
	for _, radius := range []float64{0, sight} {
		f := startField(t, radius, 0, func(g *testgame.Game) {
			g.Teams(func(_ *sametick.World, p sametick.Player) int { return int(p % 3) })
			g.Crates.VisibleToTeam(func(_ *sametick.World, c *crate) int { return c.Hits })
		}, Players(3))
		near, far, nobodys := f.put(geom.Vec3{Z: 5}), f.put(geom.Vec3{Z: 500}), f.put(geom.Vec3{Z: 500})
		for team := 1; team <= 2; team++ {
			f.crate(near).Hits, f.crate(far).Hits = team, team
			f.Run(time.Second)
			for i := range 3 {
				if ally := i+1 == team; f.sees(i, far) != ally || f.sees(i, near) != (ally || radius > 0) || f.sees(i, nobodys) {
					t.Errorf("with a radius of %v, player %d has the wrong crates of team %d", radius, i, team)
				}
			}
		}
		f.AssertConverged()
	}
}

func TestTheGamesOwnTestIsPutOnlyToThoseWhoAreNear(t *testing.T) {
	var asked []float64
	f := startField(t, sight, 0, func(g *testgame.Game) {
		g.Crates.VisibleIf(func(_ *sametick.World, c *crate, _ sametick.Player) bool {
			asked = append(asked, c.Pos.X)
			return c.Pos.X > 0
		})
	})
	shown, hidden, far := f.put(geom.Vec3{X: 5}), f.put(geom.Vec3{X: -5}), f.put(geom.Vec3{X: 50})
	if f.Run(time.Second); !f.sees(0, shown) || f.sees(0, hidden) || f.sees(0, far) || slices.Contains(asked, 50) {
		t.Errorf("the wrong crates are seen, or were asked about: %v", asked[:3])
	}
}

func TestAnEffectReachesOnlyThoseNearWhatMadeIt(t *testing.T) {
	f := startField(t, sight, 0, nil, Players(3), Rough())
	f.runner(2).Pos.X = 100
	f.Run(time.Second)
	f.Input(0, testgame.Input{Fire: true})
	f.Run(time.Second)
	if len(f.Events(1)) == 0 || len(f.Events(2)) != 0 {
		t.Errorf("the near player heard %d shots, and the far one %d", len(f.Events(1)), len(f.Events(2)))
	}
	if r := f.Finish(); !r.Converged || r.EventsLost+r.EventsDoubled != 0 {
		t.Errorf("%+v", r)
	}
}

func TestWhatIsOutOfSightCostsAPlayerNothing(t *testing.T) {
	var bytes []float64
	for _, others := range []int{0, 2000} {
		f := startField(t, sight, 0, nil)
		for i := range 20 + others {
			f.crate(f.put(geom.Vec3{X: float64(i/20) * 5, Z: float64(min(i/20, 1) * 100)})).Push(geom.Vec3{X: float64(i%20) / 7}, 1)
		}
		f.Run(2 * time.Second)
		bytes = append(bytes, f.Finish().DownBytesPerClientS)
	}
	if bytes[1] > 1.05*bytes[0] {
		t.Errorf("bytes a second went from %.0f to %.0f", bytes[0], bytes[1])
	}
}
