package netsim

import (
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

func TestMemoryStaysFlatWhileEntitiesAndPlayersComeAndGo(t *testing.T) {
	f := newFair()
	m := Start(t, f.Game, Players(2), Rough(), FrameRate(30))
	m.Input(0, testgame.Input{Fire: true})
	var held, noted []int
	for round := range 36 {
		w := m.World()
		thin(w, f.barrels, 1)
		thin(w, f.skaters, 1)
		thin(w, f.wagons, 1)
		for i := range 10 {
			mover := Mover{Pos: geom.Vec2{X: float64(i)}, Vel: geom.Vec2{X: 5}}
			f.barrels.Spawn(w, Barrel{mover}, sametick.Nobody)
			f.skaters.Spawn(w, Skater{mover}, sametick.Nobody)
			f.wagons.Spawn(w, Wagon{mover}, sametick.Nobody)
		}
		m.Leave(round + 1)
		m.Join()
		m.Run(4 * time.Second)
		held, noted = append(held, m.census().bytes), append(noted, len(m.players[0].ledger.own))
	}
	if early, late := slices.Max(held[:18]), slices.Max(held[27:]); late > early+early/20 {
		t.Errorf("the server and its clients held %v bytes", held)
	}
	if noted[35] > noted[17]*4/3 {
		t.Errorf("the simulator's own ledger grew: %v", noted)
	}
}
