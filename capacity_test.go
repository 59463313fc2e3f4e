package sametick_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
)

type Mote struct{ Lit bool }

// openWorld returns an empty world of a game, and the faults that it has reported.
func openWorld(g *sametick.Game) (*sametick.World, *[]string) {
	w, faults := core.NewWorld(core.GameOf(g), nil, 1), new([]string)
	w.OnFault = func(err error) { *faults = append(*faults, err.Error()) }
	return (*sametick.World)(w.Handle()), faults
}

func TestAFullRoomLeavesOutASpawnAndSaysSoOnce(t *testing.T) {
	g := sametick.NewGame("dust")
	motes := sametick.Define[Mote](g, sametick.Interpolated)
	w, faults := openWorld(g)
	for range core.MaxEntities {
		motes.Spawn(w, Mote{}, sametick.Nobody)
	}
	if len(*faults) != 0 {
		t.Fatalf("within the limit: %v", *faults)
	}
	if allocations := testing.AllocsPerRun(100, func() {
		extra := motes.Spawn(w, Mote{Lit: true}, sametick.Nobody)
		if motes.Teleport(w, extra); motes.ID(w, extra) != 0 {
			t.Fatal("one too many has an id")
		}
		motes.Despawn(w, extra)
	}); allocations != 0 || motes.Count(w) != core.MaxEntities {
		t.Errorf("one too many takes %v allocations, and there are %d", allocations, motes.Count(w))
	}
	if len(*faults) != 1 || !strings.Contains((*faults)[0], "full at 65536 entities, so a mote was left out") {
		t.Errorf("the faults are %v", *faults)
	}
	for range 2 { // What is despawned makes room at once, and only once.
		motes.Despawn(w, motes.First(w))
		if motes.ID(w, motes.Spawn(w, Mote{}, sametick.Nobody)) == 0 || motes.ID(w, motes.Spawn(w, Mote{}, sametick.Nobody)) != 0 {
			t.Error("one despawn did not make room for exactly one")
		}
		tick(w, 1)
	}
}

func TestAFullTickLeavesOutAnEventAndSaysSo(t *testing.T) {
	g := sametick.NewGame("dust")
	motes := sametick.DefineEvent[Mote](g)
	w, faults := openWorld(g)
	for range core.MaxEvents + 10 {
		motes.Emit(w, Mote{})
	}
	tick(w, 1)
	motes.Emit(w, Mote{})
	if kept := len(core.WorldOf(w).Emitted); kept != core.MaxEvents+1 || len(*faults) != 1 || !strings.Contains((*faults)[0], "full at 32768 events") {
		t.Errorf("%d events of two ticks were kept, and the faults are %v", kept, *faults)
	}
}

func TestTicksAndTimeConvertExactlyForACentury(t *testing.T) {
	g := sametick.NewGame("dust")
	g.Rates(core.MaxTickRate, 1)
	const century = 100 * 365 * 24 * time.Hour
	const ticks = int64(century/time.Second) * core.MaxTickRate
	if def := core.GameOf(g); def.Ticks(century+25*time.Millisecond) != ticks+6 || def.Duration(ticks+6) != century+25*time.Millisecond {
		t.Errorf("a century is %d ticks, and %d ticks take %v", def.Ticks(century), ticks, def.Duration(ticks))
	}
}
