package netsim

import (
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

// A glade is a match of the game in which players are the authority, with short ways to look at it.
type glade struct {
	*Match
	*testgame.Glade
}

type stance = testgame.Stance

// startGlade starts a match of two. Prepare, if set, can add to the game.
func startGlade(t *testing.T, prepare func(g *testgame.Glade), options ...Option) glade {
	t.Helper()
	g := testgame.NewGlade()
	if prepare != nil {
		prepare(g)
	}
	m := glade{Start(t, g.Game, append([]Option{Players(2)}, options...)...), g}
	m.Run(time.Second)
	return m
}

func configured(hook func(g *testgame.Glade, w *sametick.World)) func(*testgame.Glade) {
	return func(g *testgame.Glade) { g.Configure(func(w *sametick.World) { hook(g, w) }) }
}

// archer returns a player's archer as the server has it.
func (g glade) archer(i int) *testgame.Archer { return g.Archers.Of(g.World(), g.players[i].seat) }

// seen returns a player's archer as a viewer has it, or nil.
func (g glade) seen(viewer, i int) *testgame.Archer {
	return g.Archers.Of(g.Client(viewer).World(), g.players[i].seat)
}

// placeSecond puts the second player's archer on the x axis, and waits for everyone to see that.
func (g glade) placeSecond(x float64) {
	g.archer(1).Pos = geom.Vec2{X: x}
	g.Archers.Teleport(g.World(), g.archer(1))
	g.Run(time.Second)
}

// tap holds a stance for a few ticks.
func (g glade) tap(i int, s stance) {
	g.Input(i, s)
	g.Run(50 * ms)
	g.Input(i, stance{})
}

func (g glade) twangs(viewer int, denied bool) (n int) {
	for _, e := range g.Events(viewer) {
		if e.Name == "twang" && e.Denied == denied {
			n++
		}
	}
	return n
}

func (g glade) assertRefused(t *testing.T, why string) {
	t.Helper()
	if refusals := g.Refusals(); len(refusals) != 1 || !strings.Contains(refusals[0].Error(), why) {
		t.Errorf("the refusals are %v, and not one for %q", refusals, why)
	}
}

// cheat returns a change to the game that lets a test run something once, in the first player's step.
func cheat() (prepare func(*testgame.Glade), do func(func(w *sametick.World, a *testgame.Archer))) {
	var next func(*sametick.World, *testgame.Archer)
	return func(g *testgame.Glade) {
		sametick.Drive(g.Archers, func(w *sametick.World, a *testgame.Archer, _ stance) {
			if trick := next; trick != nil && g.Archers.Owner(w, a) == 1 {
				next = nil
				trick(w, a)
			}
		})
	}, func(trick func(*sametick.World, *testgame.Archer)) { next = trick }
}

func TestEveryPolicyPlaysUnderEveryHitRule(t *testing.T) {
	for _, policy := range []sametick.Policy{sametick.Owned, sametick.Predicted, sametick.Interpolated, sametick.Extrapolated} {
		for i, rules := range [][2]sametick.HitRule{{sametick.Victim, sametick.Attacker}, {sametick.Present, sametick.Rewound}} {
			g := startGlade(t, configured(func(g *testgame.Glade, w *sametick.World) {
				g.Archers.SetPolicy(w, policy)
				g.Flight.SetRule(w, rules[0])
				g.Stick.SetRule(w, rules[1])
			}), Players(0), Bots(3), Rough(), FirstTick(int64(i)<<40-int64(i)*200))
			g.Run(8 * time.Second)
			wounds := g.archer(0).Wounds + g.archer(1).Wounds + g.archer(2).Wounds
			if r := g.Finish(); !r.Converged || wounds < 10 || r.EventsLost+r.EventsDoubled+r.ClaimsRefused != 0 {
				t.Errorf("policy %d, rules %v: %d wounds, %v, %v: %+v", policy, rules, wounds, g.converge(), g.Refusals(), r)
			}
		}
	}
}

func TestHonestPlayersAreNeverRefusedOnAnAwfulNetwork(t *testing.T) {
	for _, ordered := range []bool{false, true} {
		g := startGlade(t, nil, Players(0), Bots(3), Over(Network{RTT: 400 * ms, Jitter: 100 * ms, Loss: 0.25, Ordered: ordered}))
		g.Run(20 * time.Second)
		if r := g.Finish(); !r.Converged || r.Events["arrowEnded"] < 20 || r.EventsLost+r.EventsDoubled+r.ClaimsRefused != 0 {
			t.Errorf("ordered %v: %v, %v: %+v", ordered, g.converge(), g.Refusals(), r)
		}
	}
}

func TestACheckpointHoldsTenuresProjectilesAndJournals(t *testing.T) {
	g := startGlade(t, nil, Players(0), Bots(3), Rough())
	for range 20 {
		g.Run(170 * ms)
		restored, err := testgame.Restore(g.Game, testgame.Checkpoint(g.World()))
		if err != nil {
			t.Fatal(err)
		}
		if string(testgame.Checkpoint(restored)) != string(testgame.Checkpoint(g.World())) || g.Arrows.Count(restored) != g.Arrows.Count(g.World()) ||
			len(*g.Scars.State(restored)) != len(*g.Scars.State(g.World())) {
			t.Fatal("the restored world is not the same")
		}
	}
	if len(*g.Scars.State(g.World())) < 5 {
		t.Error("too little happened")
	}
}

func TestCorruptClaimsAndOrdersNeverPanic(t *testing.T) {
	malformed := 0
	for seed := range uint64(30) {
		g := startGlade(t, nil, Players(0), Bots(3), Seed(seed))
		corrupt(g.players[0].down, seed)
		corrupt(g.players[1].up, seed)
		g.runTo(g.now + 3*time.Second)
		if malformed += g.server.Stats().Malformed; g.Client(2).Stats().Malformed != 0 {
			t.Fatalf("seed %d: the harm reached another client", seed)
		}
	}
	if malformed == 0 {
		t.Error("no packet was malformed")
	}
}
