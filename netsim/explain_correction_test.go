package netsim

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/testgame"
)

// explaining has the first client explain, from a quiet moment on.
func (m *Match) explaining() {
	m.Run(2 * time.Second)
	m.Client(0).Explain(true)
	m.Run(time.Second)
}

// assertCorrected waits for the first client's corrections, and checks that there are some, all with one cause. It returns the first.
func (m *Match) assertCorrected(t *testing.T, cause client.Cause, why string) client.Correction {
	t.Helper()
	m.Run(2 * time.Second)
	all := m.Client(0).TakeCorrections()
	if len(all) == 0 || !strings.Contains(all[0].Why, why) || slices.ContainsFunc(all, func(c client.Correction) bool { return c.Cause != cause }) {
		t.Fatalf("the corrections are %v, and not for %q, %q", all, cause, why)
	}
	return all[0]
}

func TestAnUndisturbedPlayerHasNothingToExplain(t *testing.T) {
	y := startYard(t, withRTT(150*ms))
	y.explaining()
	y.assertNormal(75 * ms)
	y.runner(0).Health-- // It is tagged unpredicted.
	y.Run(time.Second)
	if all := y.Client(0).TakeCorrections(); all != nil {
		t.Errorf("there are corrections: %v", all)
	}
}

func TestACorrectionNamesWhatTheServerChanged(t *testing.T) {
	y := startYard(t, withRTT(150*ms))
	y.explaining()
	y.runner(0).Pos.Z = 2.5
	next := y.World().Tick() + 1
	c := y.assertCorrected(t, client.ServerChanged, "the server changed Pos.Z")
	if want := []client.Difference{{Name: "Pos.Z", Predicted: 0, Actual: 2.5}}; !slices.Equal(c.Fields, want) ||
		c.Kind != "runner" || c.ID != y.Runners.ID(y.World(), y.runner(0)) || c.Tick < next || c.Tick > next+1 {
		t.Errorf("the change of tick %d is told as %v", next, c)
	}

	y.Runners.Teleport(y.World(), y.runner(0))
	y.assertCorrected(t, client.ServerChanged, "teleported")
}

func TestACorrectionNamesAChangeToAnotherFieldThanTheOneThatWentWrong(t *testing.T) {
	g := testgame.New()
	sametick.Drive(g.Runners, func(_ *sametick.World, r *testgame.Runner, _ testgame.Input) {
		if r.Health == 0 {
			r.Pos.Y = -1
		}
	})
	y := yard{Start(t, g.Game, Players(1), withRTT(150*ms)), g, t}
	y.explaining()
	y.runner(0).Health = 0
	if c := y.assertCorrected(t, client.ServerChanged, "changed Health"); c.Fields[0].Name != "Pos.Y" {
		t.Errorf("it is told as %v", c)
	}
}

func TestACorrectionSaysHowLateTheInputWas(t *testing.T) {
	y := startYard(t, withRTT(100*ms))
	y.explaining()
	y.cut(200*ms, &y.Link(0).up)
	y.Input(0, east)
	meant := y.Client(0).World().Tick() + 1
	y.RunUntil(func() bool { return y.runner(0).Pos.X > 0 })
	late := time.Duration(y.World().Tick()-meant) * frame
	y.assertCorrected(t, client.LateInput, fmt.Sprintf("reached the server %d ms late", late.Round(ms).Milliseconds()))
}

func TestACorrectionBlamesRulesThatReadWhatIsNotSent(t *testing.T) {
	c := startCircuit(t, Set("sync", "predicted"), withRTT(100*ms)).mountAll()
	c.explaining()
	c.cart(0).Blow(1)
	c.Run(100 * ms)
	c.cart(0).Blow(0)
	c.assertCorrected(t, client.NotDeterministic, "not deterministic")
}

func TestACorrectionBlamesSurroundingsOnlyIfTheyHadChanged(t *testing.T) {
	g, drift := testgame.New(), false
	var truth *sametick.World
	sametick.Drive(g.Runners, func(w *sametick.World, r *testgame.Runner, _ testgame.Input) {
		if c := g.Crates.First(w); c != nil && c.Pos.X > 1 {
			r.Pos.Y = 1
		}
		if drift && w == truth {
			r.Pos.Z, drift = 1, false
		}
	})
	y := yard{Start(t, g.Game, Players(1), withRTT(100*ms)), g, t}
	crate, _ := y.addCrate(geom.Vec3{}, geom.Vec3{})
	y.explaining()
	truth, drift = y.World(), true
	y.assertCorrected(t, client.NotDeterministic, "")

	crate.Push(geom.Vec3{X: 5}, 0)
	y.assertCorrected(t, client.Surroundings, "kind crate")
}

func TestACorrectionBlamesAJournalThatHasJustChanged(t *testing.T) {
	g := startGlade(t, func(g *testgame.Glade) {
		g.Configure(func(w *sametick.World) { g.Archers.SetPolicy(w, sametick.Predicted) })
		sametick.Drive(g.Archers, func(w *sametick.World, a *testgame.Archer, _ stance) { a.Frights = len(*g.Scars.State(w)) })
	}, withRTT(100*ms))
	g.explaining()
	g.Scars.Add(g.World(), testgame.Scar{})
	g.assertCorrected(t, client.Surroundings, "a journal")
}

func TestACorrectionIsUnknownIfNoAnswerComes(t *testing.T) {
	y := startYard(t, withRTT(100*ms))
	y.explaining()
	y.cut(time.Minute, &y.Link(0).up)
	y.eachFrame(4500*ms, func() { y.runner(0).Jumps++ })
	overflow := len(y.Client(0).TakeCorrections())
	y.assertCorrected(t, client.Unknown, "too many")
	if asked := int(y.Client(0).Stats().Corrections) - overflow; overflow == 0 || asked > protocol.MaxQuestions+3 {
		t.Errorf("%d corrections were asked about, and %d were not", asked, overflow)
	}
}

func TestACorrectionIsUnknownIfItsConnectionEnds(t *testing.T) {
	y := startYard(t, withRTT(100*ms))
	y.explaining()
	y.runner(0).Pos.Z = 1
	y.RunUntil(func() bool { return y.Client(0).Stats().Corrections > 0 })
	y.players[0].connect()
	y.assertCorrected(t, client.Unknown, "no account")
}

func TestEachCauseOfARollbackIsNamed(t *testing.T) {
	for cause, provoke := range map[client.Cause]func(c circuit) (why string){
		client.ServerChanged: func(c circuit) string {
			c.cart(0).Vel.Y = 3
			return "changed Vel.Y"
		},
		client.LateInput: func(c circuit) string {
			c.cut(150*ms, &c.Link(0).up)
			c.Input(0, ahead)
			return "had not reached"
		},
		client.OthersInput: func(c circuit) string {
			c.Input(1, testgame.Input{Move: geom.Vec2{X: -1}})
			return "Player 2"
		},
		client.Surroundings: func(c circuit) string {
			c.cart(1).Vel.X = -5
			return "something that it met"
		},
		client.NotDeterministic: func(c circuit) string {
			c.cart(0).Blow(1)
			c.Run(frame)
			c.cart(0).Blow(0)
			return "not deterministic"
		},
	} {
		t.Run(string(cause), func(t *testing.T) {
			c := startCircuit(t, withRTT(200*ms)).mountAll()
			c.cart(1).Pos.X = 2.01
			c.explaining()
			if found := c.assertCorrected(t, cause, provoke(c)); found.Kind != "cart" || len(found.Fields) == 0 {
				t.Errorf("it is told as %v", found)
			}
		})
	}
}

func TestEachReasonForSettingAnOwnedEntityIsNamed(t *testing.T) {
	prepare, do := cheat()
	g := startGlade(t, prepare, withRTT(100*ms))
	g.explaining()
	g.archer(0).Wounds = 7
	if c := g.assertCorrected(t, client.ServerChanged, ""); !slices.Equal(c.Fields, []client.Difference{{Name: "Wounds", Actual: 7}}) {
		t.Errorf("it is told as %v", c)
	}

	do(func(_ *sametick.World, a *testgame.Archer) { a.Pos.Y += 50 })
	if c := g.assertCorrected(t, client.Refused, "did not believe"); strings.Contains(c.String(), "too fast") {
		t.Errorf("the game's own reason is given away: %v", c)
	}

	g.Input(0, stance{Move: geom.Vec2{X: -1}})
	g.cut(2*time.Second, &g.Link(0).up)
	g.Run(2 * time.Second)
	g.assertCorrected(t, client.Interrupted, "lost touch")
}
