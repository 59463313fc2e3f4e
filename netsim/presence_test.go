package netsim

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/testgame"
)

// A doorman knows a client's scene only by what enters and leaves it, and checks that after every frame.
type doorman struct {
	inside        map[core.ID]bool
	entered, left []client.Sighting
}

func watchDoor(t *testing.T, m *Match, i int) *doorman {
	t.Helper()
	c := m.Client(i)
	present := func() map[core.ID]bool {
		ids, w := map[core.ID]bool{}, core.WorldOf(c.World())
		for _, k := range w.Game.Declared() {
			for _, e := range w.Tables[k.Index] {
				if !e.Absent {
					ids[e.ID] = true
				}
			}
		}
		return ids
	}
	d := &doorman{}
	m.players[i].drew = func() {
		if d.inside == nil {
			d.inside = present()
			return
		}
		for _, s := range slices.Concat(c.Left(), c.Entered()) {
			if id := core.ID(s.ID); d.inside[id] != slices.Contains(c.Left(), s) {
				t.Fatalf("%+v was told twice", s)
			} else if d.inside[id] = !d.inside[id]; !d.inside[id] {
				delete(d.inside, id)
			}
		}
		d.entered, d.left = append(d.entered, c.Entered()...), append(d.left, c.Left()...)
		if c.World() != nil && !maps.Equal(d.inside, present()) {
			t.Fatalf("by the news the scene has %v, but it has %v", d.inside, present())
		}
	}
	m.Run(100 * ms)
	return d
}

func TestAViewHearsOnceOfWhatHidesAndComesBack(t *testing.T) {
	g := startGlade(t, nil, Rough())
	door := watchDoor(t, g.Match, 1)
	archer := client.Sighting{Kind: "archer", ID: g.Archers.ID(g.World(), g.archer(0)), Owner: g.players[0].seat}
	g.Input(0, stance{Crouch: true})
	g.Run(time.Second)
	if len(door.entered) != 0 || !slices.Equal(door.left, []client.Sighting{archer}) {
		t.Errorf("%+v entered, and %+v left", door.entered, door.left)
	}
	g.Input(0, stance{})
	g.Run(time.Second)
	if !slices.Equal(door.entered, []client.Sighting{archer}) || len(door.left) != 1 {
		t.Errorf("%+v entered, and %+v left", door.entered, door.left)
	}
}

func TestAfterAReconnectionAViewHearsOnlyOfWhatChanged(t *testing.T) {
	rules := testgame.New()
	m := Start(t, rules.Game, Players(3))
	m.Run(time.Second)
	door, gone := watchDoor(t, m, 0), m.Client(2).Player()
	down := true
	m.Link(0).DropWhile(func() bool { return down })
	m.Leave(2)
	late := m.Client(m.Join()).Player()
	m.RunUntil(func() bool { return m.Client(0).World() == nil })
	down = false
	m.Run(3 * time.Second)
	if len(door.entered) != 1 || door.entered[0].Owner != late || len(door.left) != 1 || door.left[0].Owner != gone {
		t.Errorf("%+v entered, and %+v left", door.entered, door.left)
	}
}

func TestWhatEntersAndLeavesAddsUpToTheSceneAmongLaunchesAndAHandOver(t *testing.T) {
	g := startGlade(t, nil, Players(3), Rough(), Hosted())
	door := watchDoor(t, g.Match, 1)
	for i := range 3 {
		g.Input(i, stance{Shoot: true, Aim: 2, Move: geom.Vec2{X: 0.1}})
	}
	g.Run(3 * time.Second)
	g.CrashHost()
	g.Run(3 * time.Second)
	if len(door.entered) < 10 || len(door.left) < 10 {
		t.Errorf("only %d entered, and %d left", len(door.entered), len(door.left))
	}
}
