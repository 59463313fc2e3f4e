package sametick_test

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
)

type Spark struct {
	Heat float64 `net:"range=100,step=1"`
	Fuse sametick.Timer
	luck float64
}

// sparks is a game in which every spark burns down and leaves two more, up to a crowd.
func sparks() (*sametick.Game, sametick.Kind[Spark]) {
	g := sametick.NewGame("sparks")
	crowd, kind := g.Number("crowd", "Crowd", 20, 1, 100), sametick.Define[Spark](g, sametick.Interpolated)
	g.OnStart(func(w *sametick.World) { kind.Spawn(w, Spark{}, sametick.Nobody) })
	g.OnTick(func(w *sametick.World) {
		for s := range kind.All(w) {
			if s.Heat += s.luck; !s.Fuse.Ready(w) {
				continue
			}
			kind.Despawn(w, s)
			for range min(2, crowd.Get(w)-kind.Count(w)) {
				kind.Spawn(w, Spark{luck: w.Random()}, sametick.Nobody).Fuse.Start(w, time.Duration(w.RandomInt(500))*time.Millisecond)
			}
		}
	})
	return g, kind
}

func tick(w *sametick.World, n int) {
	for range n {
		core.WorldOf(w).Step(func(core.Player) *core.Control { return nil })
	}
}

func TestARestoredWorldGoesOnExactlyAsTheOriginal(t *testing.T) {
	g, kind := sparks()
	m := netsim.Start(t, g, netsim.Players(2), netsim.Set("crowd", "30"))
	m.Run(5 * time.Second)
	original := m.World()
	restored, err := testgame.Restore(g, testgame.Checkpoint(original))
	if err != nil {
		t.Fatal(err)
	}
	tick(original, 200)
	tick(restored, 200)
	if !bytes.Equal(testgame.Checkpoint(original), testgame.Checkpoint(restored)) || *kind.First(original) != *kind.First(restored) {
		t.Error("the two worlds have drifted apart")
	}
	if kind.Count(restored) != 30 || !slices.Equal(restored.Players(), original.Players()) {
		t.Errorf("the restored world has %d sparks and players %v", kind.Count(restored), restored.Players())
	}
}

func TestABadCheckpointIsRefused(t *testing.T) {
	g, _ := sparks()
	checkpoint := testgame.Checkpoint(netsim.Start(t, g, netsim.Players(1)).World())
	for size := range checkpoint {
		if _, err := testgame.Restore(g, checkpoint[:size]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut to %d bytes: %v", size, err)
		}
	}
	if _, err := testgame.Restore(sametick.NewGame("other"), checkpoint); err == nil || !strings.Contains(err.Error(), "not of this build of other") {
		t.Errorf("got %v", err)
	}
}

func TestAnIDNamesOneEntityForEver(t *testing.T) {
	g, kind := sparks()
	w := netsim.Start(t, g).World()
	id := kind.ID(w, kind.First(w))
	if kind.Get(w, id) != kind.First(w) {
		t.Error("the id does not find its entity")
	}
	tick(w, 300)
	if s := kind.Get(w, id); s != nil {
		t.Errorf("the id of a spark that burned out finds %+v", s)
	}
}

func TestACopyOfAnEntityIsRefusedByName(t *testing.T) {
	g, kind := sparks()
	w := netsim.Start(t, g).World()
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "Spark is not in the world") {
			t.Errorf("got %s", message)
		}
	}()
	kind.Despawn(w, new(*kind.First(w)))
}

func TestATimerRunsForWholeTicks(t *testing.T) {
	w := netsim.Start(t, sametick.NewGame("empty")).World()
	var timer sametick.Timer
	timer.Start(w, 105*time.Millisecond)
	if tick(w, 5); timer.Ready(w) || timer.Left(w) != time.Second/60 {
		t.Errorf("after 5 ticks %v is left", timer.Left(w))
	}
	if tick(w, 1); !timer.Ready(w) || timer.Left(w) != 0 {
		t.Errorf("after 6 ticks %v is left", timer.Left(w))
	}
	timer.Start(w, time.Hour)
	if timer.Stop(); !timer.Ready(w) {
		t.Error("a stopped timer is not ready")
	}
}

func TestARepeatedTimerKeepsItsPaceAtAnyTickRate(t *testing.T) {
	for _, rate := range []int{20, 30, 60, 100, 128, 240} {
		w := netsim.Start(t, sametick.NewGame("empty"), netsim.Set("tick", strconv.Itoa(rate)), netsim.FirstTick(1<<47+5)).World()
		var timer sametick.Timer
		times := 0
		for range 10 * rate {
			if tick(w, 1); timer.Ready(w) {
				timer.Repeat(w, time.Second/12)
				if times++; (timer.Left(w) - time.Second/12).Abs() >= time.Second/time.Duration(rate) {
					t.Fatalf("at %d ticks a second it waits %v", rate, timer.Left(w))
				}
			}
		}
		if times < 120 || times > 121 {
			t.Errorf("at %d ticks a second it was ready %d times in 10 s, want 120", rate, times)
		}
	}
}

type Dice struct {
	Roll int `net:"max=999"`
}

func TestChanceInADriveStepIsPredicted(t *testing.T) {
	g, _ := sparks()
	dice := sametick.Define[Dice](g, sametick.Predicted)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { dice.Spawn(w, Dice{}, p) })
	rolls := map[int]bool{}
	sametick.Drive(dice, func(w *sametick.World, d *Dice, _ struct{}) {
		d.Roll = w.RandomInt(1000)
		rolls[d.Roll] = true
	})
	m := netsim.Start(t, g, netsim.Players(2), netsim.Rough())
	m.Run(3 * time.Second)
	if r := m.Finish(); r.CorrectionsPerPlayerMin != 0 || len(rolls) < 200 {
		t.Errorf("%d different rolls: %+v", len(rolls), r)
	}
}

func TestASpawnInADriveStepAppearsOnce(t *testing.T) {
	type Fuse struct{ Lit bool }
	g := sametick.NewGame("spawns")
	fuses, dice := sametick.Define[Fuse](g, sametick.Predicted), sametick.Define[Dice](g, sametick.Interpolated)
	g.OnJoin(func(w *sametick.World, p sametick.Player) { fuses.Spawn(w, Fuse{}, p) })
	sametick.Drive(fuses, func(w *sametick.World, f *Fuse, in Fuse) {
		if in.Lit && !f.Lit {
			f.Lit = true
			dice.Teleport(w, dice.Spawn(w, Dice{6}, fuses.Owner(w, f)))
		}
	})
	m := netsim.Start(t, g, netsim.Players(1), netsim.Rough())
	m.Input(0, Fuse{Lit: true})
	m.Run(time.Second)
	if n := dice.Count(m.Client(0).World()); n != 1 {
		t.Errorf("the player sees %d dice", n)
	}
}

func TestAGameRunsAtAnyRates(t *testing.T) {
	for _, rates := range [][2]int{{1, 1}, {10, 5}, {20, 20}, {60, 10}, {128, 64}, {240, 240}} {
		g := sametick.NewGame("rates")
		g.Rates(rates[0], rates[1])
		dice := sametick.Define[Dice](g, sametick.Predicted)
		g.OnJoin(func(w *sametick.World, p sametick.Player) { dice.Spawn(w, Dice{}, p) })
		sametick.Drive(dice, func(_ *sametick.World, d *Dice, in Dice) { d.Roll = (d.Roll + in.Roll) % 1000 })
		m := netsim.Start(t, g, netsim.Players(1), netsim.Over(netsim.Network{RTT: 100 * time.Millisecond}))
		for roll := range 10 {
			m.Input(0, Dice{roll})
			m.Run(2 * time.Second)
		}
		rolled := dice.First(m.World()).Roll
		if r := m.Finish(); !r.Converged || r.CorrectionsPerPlayerMin != 0 || r.StarvedFrames != 0 || r.Disconnects != 0 || rolled == 0 {
			t.Errorf("at %v, rolled %d: %+v", rates, rolled, r)
		}
	}
}

func TestTimeIsUpOnlyInAPhaseWhoseCountdownHasRunOut(t *testing.T) {
	g := sametick.NewGame("halves")
	first, second := g.Phase("first"), g.Phase("second")
	m := netsim.Start(t, g, netsim.Players(1))
	first.Enter(m.World(), sametick.Seconds(1.5))
	if m.Run(1400 * time.Millisecond); first.TimeUp(m.World()) {
		t.Error("time is up early")
	}
	if m.Run(200 * time.Millisecond); !first.TimeUp(m.World()) || second.TimeUp(m.World()) {
		t.Error("time is not up in the first half alone")
	}
}

func TestRandomBetweenFillsItsRange(t *testing.T) {
	w := netsim.Start(t, sametick.NewGame("dice"), netsim.Players(1)).World()
	drawn := make([]float64, 1000)
	for i := range drawn {
		drawn[i] = w.RandomBetween(-3, 5)
	}
	if least, most := slices.Min(drawn), slices.Max(drawn); least < -3 || least > -2.7 || most < 4.7 || most >= 5 {
		t.Errorf("the numbers run from %v to %v", least, most)
	}
}

func TestAKindIsFoundByItsType(t *testing.T) {
	g := sametick.NewGame("two")
	sametick.Define[Light](g, sametick.Interpolated)
	if runners := sametick.Define[Runner](g, sametick.Predicted); sametick.KindOf[Runner](g) != runners {
		t.Error("it is another kind")
	}
	defer func() {
		if said, _ := recover().(string); !strings.Contains(said, "no kind of sametick_test.Rocket") {
			t.Errorf("for a type that is no kind it said %q", said)
		}
	}()
	sametick.KindOf[Rocket](g)
}
