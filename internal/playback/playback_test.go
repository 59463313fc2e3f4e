package playback

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
)

// A screen shows a file by the room's own ticks, the first of which is 1.
type screen struct {
	*Projector
	t *testing.T
}

func screenOf(t *testing.T, data []byte, game *sametick.Game) screen {
	t.Helper()
	file, err := tape.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	p, err := New(file, core.GameOf(game))
	if err != nil {
		t.Fatal(err)
	}
	return screen{p, t}
}

func (s screen) at(tick float64, me core.Player, jump bool) *sametick.World {
	s.t.Helper()
	if err := s.Show(tick-1, me, jump); err != nil {
		s.t.Fatal(err)
	}
	return (*sametick.World)(s.World.Handle())
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

// oldFile is of a game in which a ball rolls at a metre a second and turns, and is teleported in
// tick 300. Tick 200 changes the phase, throws a dart, makes a dent and rings for player 1.
func oldFile(t *testing.T) []byte {
	t.Helper()
	type (
		Ball struct {
			X     float64 `net:"range=100,step=0.0166666666666666666"`
			Turn  float64 `net:"angle,bits=3"`
			Dirt  int     `net:"max=9"`
			Score int     `net:"max=1000"`
			Wait  int     `net:"max=9"`
		}
		Dart struct {
			Y    float64        `net:"range=100,step=0.5,rate=Vel"`
			Vel  float64        `net:"range=100,step=0.5,rate=Fall"`
			Fall float64        `net:"range=100,step=0.5"`
			Fuse sametick.Timer `net:"expires"`
		}
		Weed struct{ Tall bool }
		Ring struct {
			Loud  bool
			Pitch float64 `net:"max=9,step=0.5"`
		}
		Dent struct {
			Depth float64 `net:"max=9,step=0.5"`
		}
	)
	g := sametick.NewGame("toy")
	weeds, balls := sametick.Define[Weed](g, sametick.Interpolated), sametick.Define[Ball](g, sametick.Interpolated)
	darts, rustles, rings := sametick.Define[Dart](g, sametick.Ballistic), sametick.DefineEvent[Weed](g), sametick.DefineEvent[Ring](g)
	dents := sametick.DefineJournal(g, func(int) *int { return new(int) }, func(*int, Dent) {})
	g.Phase("warmup")
	fight := g.Phase("fight")
	g.Choice("floor", "Floor", "wood", "ice")
	g.Choice("sky", "Sky", "green")
	g.OnStart(func(w *sametick.World) {
		weeds.Spawn(w, Weed{}, 0)
		balls.Spawn(w, Ball{Dirt: 3, Score: 700, Wait: 5}, 0)
		dents.Restart(w, 10)
	})
	g.OnTick(func(w *sametick.World) {
		b := balls.First(w)
		b.X, b.Turn = float64(w.Tick())/60, float64(w.Tick())*math.Pi/4
		switch w.Tick() {
		case 200:
			fight.Enter(w, time.Second)
			darts.Spawn(w, Dart{Y: 1, Vel: 10, Fall: -4}, 0).Fuse.Start(w, 3*time.Second)
			dents.Add(w, Dent{2.5})
			rustles.Emit(w, Weed{})
			rings.EmitTo(w, 1, Ring{true, 4.5})
		case 300:
			balls.Teleport(w, b)
			dents.Restart(w, 20)
		}
	})
	return replaytest.Record(t, g, replaytest.For(7*time.Second), netsim.Players(1), netsim.Set("floor", "ice"))
}

// Today, fields have been added, removed, reordered, rescaled, narrowed and retyped, and so have most other things.
type (
	Ball struct {
		Hot   bool
		Wait  sametick.Timer
		Score int     `net:"max=100"`
		Turn  float64 `net:"angle,bits=12"`
		X     float64 `net:"range=50,step=0.001"`
	}
	Dart struct {
		Fuse sametick.Timer
		Y    float64 `net:"range=100,step=0.01"`
	}
	Ring struct {
		Pitch float64 `net:"max=9,step=0.01"`
		Far   bool
	}
	Dent struct {
		Wide  bool
		Depth float64 `net:"max=9,step=0.1"`
	}
)

type today struct {
	screen
	balls      sametick.Kind[Ball]
	darts      sametick.Kind[Dart]
	dents      sametick.Journal[Dent, float64]
	fight      sametick.Phase
	floor, sky sametick.Choice
}

func showToday(t *testing.T) today {
	t.Helper()
	g := sametick.NewGame("toy")
	g.Rates(20, 20)
	g.TickRange(10, 20)
	sametick.DefineEvent[Dent](g)
	sametick.DefineEvent[Ring](g)
	g.Phase("lobby")
	g.Phase("shop")
	d := today{
		darts: sametick.Define[Dart](g, sametick.Interpolated), balls: sametick.Define[Ball](g, sametick.Extrapolated),
		dents: sametick.DefineJournal(g, func(edition int) *float64 { return new(float64(edition)) }, func(sum *float64, d Dent) { *sum += d.Depth }),
		fight: g.Phase("fight"), sky: g.Choice("sky", "Sky", "blue", "red"), floor: g.Choice("floor", "Floor", "sand", "wood", "ice"),
	}
	g.OnTick(func(*sametick.World) { t.Error("a tick was run") })
	d.screen = screenOf(t, oldFile(t), g)
	return d
}

func TestAnOldFileIsMatchedToTodaysGameByName(t *testing.T) {
	d := showToday(t)
	w := d.at(121, 0, true)
	if b := *d.balls.First(w); !near(b.X, 121.0/60) || !near(b.Turn, math.Pi/4) || b != (Ball{Score: 100, X: b.X, Turn: b.Turn}) {
		t.Errorf("the ball is %+v", b)
	}
	if d.floor.Get(w) != "ice" || d.sky.Get(w) != "blue" || d.fight.Active(w) || len(d.Seats) != 1 || d.Seats[0].Name != "Player 1" {
		t.Errorf("the settings are %v, and the seats %v", d.World.Settings, d.Seats)
	}
	if w = d.at(230, 1, false); d.fight.Left(w) != time.Second/2 {
		t.Errorf("the fight has %v left", d.fight.Left(w))
	}
	if len(d.Events) != 1 || d.Events[0].Tick != 200 || d.Events[0].Type.Schema.Box(d.Events[0].Row) != (Ring{Pitch: 4.5}) {
		t.Errorf("the events are %+v", d.Events)
	}
}

func TestStatesAreBlendedExceptAcrossATeleport(t *testing.T) {
	d := showToday(t)
	// The second lies between two blocks, and the third is where the angle wraps.
	for tick, want := range map[float64]float64{10.25: 10.25, 180.5: 180.5, 3.5: 3.5, 299.5: 299, 0: 1, math.NaN(): 1} {
		b := d.balls.First(d.at(tick, 0, true))
		if !near(b.X, want/60) || !near(math.Remainder(b.Turn-want*math.Pi/4, 2*math.Pi), 0) {
			t.Errorf("at %v the ball is %+v", tick, b)
		}
	}
}

func TestFlightsAndJournalsAreRightWhereverASeekComesFrom(t *testing.T) {
	d := showToday(t)
	ticks := []float64{1, 199.9, 200, 230, 299, 300, 365.5, 379, 380, 1e9}
	for _, from := range ticks {
		for _, tick := range ticks {
			d.at(from, 0, true)
			w := d.at(tick, 0, true)
			dart, flown := d.darts.First(w), (tick-200)/60
			if (dart != nil) != (flown >= 0 && flown < 3) || dart != nil && !near(dart.Y, 1+10*flown-2*flown*flown) {
				t.Errorf("from %v to %v, the dart is %+v", from, tick, dart)
			}
			want := 10.0
			if tick >= 300 {
				want = 20
			} else if tick >= 200 {
				want = 12.5
			}
			if got := *d.dents.State(w); got != want || len(d.Events) != 0 {
				t.Errorf("from %v to %v, the journal adds up to %v, with the events %v", from, tick, got, d.Events)
			}
		}
	}
}

func TestAnEventComesOnceAndOnlyToThoseWhoWereTold(t *testing.T) {
	d := showToday(t)
	for me, want := range []int{0, 1, 0} {
		d.at(170, 0, true)
		got := 0
		for tick := 170.0; tick < 210; tick += 0.4 {
			d.at(tick, core.Player(me), false)
			got += len(d.Events)
		}
		if got != want {
			t.Errorf("player %d had %d events", me, got)
		}
	}
}

func TestAProjectileStopsAtItsWallAndAnOwnedEntityMovesEvenly(t *testing.T) {
	g := testgame.NewGlade()
	g.Fence = 11
	s := screenOf(t, replaytest.Record(t, g.Game, func(m *netsim.Match) {
		m.Input(0, testgame.Stance{Aim: 0.4, Shoot: true, Move: geom.Vec2{X: 0.5}})
		m.Input(1, testgame.Stance{Move: geom.Vec2{Y: 0.1}})
		m.Run(2 * time.Second)
		m.Leave(1)
		m.Run(time.Second)
	}, netsim.Players(2), netsim.Over(netsim.Network{RTT: 400 * time.Millisecond})), g.Game)
	var furthest float64
	var seated, ys []float64
	for tick := 1.0; tick < float64(s.file.Moments); tick++ {
		w := s.at(tick, 0, false)
		for arrow := range g.Arrows.All(w) {
			furthest = max(furthest, arrow.Pos.X)
		}
		if seated = append(seated, float64(len(s.Seats))); tick >= 120 && tick <= 126 {
			ys = append(ys, g.Archers.Of(w, 2).Pos.Y)
		}
	}
	if seated = slices.Compact(seated); math.Abs(furthest-g.Fence) > 0.01 || !slices.Equal(seated[len(seated)-2:], []float64{2, 1}) {
		t.Errorf("arrows came as far as %v, and the seats went %v", furthest, seated)
	}
	for i, y := range ys {
		if !near(y, ys[0]+float64(i)*(ys[6]-ys[0])/6) || ys[6] == ys[0] {
			t.Fatalf("between two snapshots the archer went %v", ys)
		}
	}
}

func TestAGameThatCannotTakeAnOldJournalGivesAnError(t *testing.T) {
	g := sametick.NewGame("toy")
	sametick.DefineJournal(g, func(int) *int { panic("there is no such map") }, func(*int, Dent) {})
	if err := screenOf(t, oldFile(t), g).Show(0, 0, true); err == nil || !strings.Contains(err.Error(), "no such map") {
		t.Errorf("got %v", err)
	}
}
