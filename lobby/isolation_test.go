package lobby

import (
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/remote"
)

var trappedRoom = remote.RoomOptions{Game: "dots", Settings: map[string]string{"trap": "set"}}

// trap adds a setting to the game, and returns whether a room has it set.
func (v *venue) trap() func(*sametick.World) bool {
	trap := v.dots.Choice("trap", "Trap", "off", "set")
	return func(w *sametick.World) bool { return trap.Get(w) == "set" }
}

func TestPanicClosesOnlyItsRoomAndLogsItsStack(t *testing.T) {
	for hook, install := range map[string]func(*sametick.Game, func(*sametick.World)){
		"tick": (*sametick.Game).OnTick,
		"join": func(g *sametick.Game, f func(*sametick.World)) {
			g.OnJoin(func(w *sametick.World, _ sametick.Player) { f(w) })
		},
		"leave": func(g *sametick.Game, f func(*sametick.World)) {
			g.OnLeave(func(w *sametick.World, _ sametick.Player) { f(w) })
		},
	} {
		t.Run(hook, func(t *testing.T) {
			story(t, func(t *testing.T, v *venue) {
				var armed atomic.Bool
				set := v.trap()
				install(v.dots, func(w *sametick.World) {
					if set(w) && armed.Load() {
						panic("the floor gave way")
					}
				})
				ada, _ := v.adaHosts()
				bob, cy := v.enter("Bob"), v.enter("Cy")
				options := trappedRoom
				options.Seats, options.Bots = 2, 1
				id := bob.Opens(options)
				bob.Plays(v.dots, remote.WebSocket)
				pass(time.Second)

				// The bot leaves to make way for Cy, and joins again when Cy has gone.
				armed.Store(true)
				_, _ = cy.Join(t.Context(), id)
				_ = cy.Leave(t.Context())
				if err := bob.Ending(); !strings.Contains(code(err), "the game failed") {
					t.Errorf("Bob was told %v", err)
				}
				v.assertLogged("the floor gave way", "room="+id, "isolation_test.go")
				assertPlaysOn(t, ada)
				bob.Opens(publicRoom)
			})
		})
	}
}

func (v *venue) assertLogged(wants ...string) {
	v.t.Helper()
	for _, want := range wants {
		if !strings.Contains(v.logged.String(), want) {
			v.t.Errorf("the log lacks %q: %s", want, &v.logged)
		}
	}
}

func TestPanicAsARoomOpensIsARefusal(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.dots.OnStart(func(*sametick.World) { panic("no floor") })
		if _, err := v.enter("Ada").Create(t.Context(), publicRoom); code(err) != "failed" {
			t.Errorf("got %v", err)
		}
		v.assertLogged("no floor", "isolation_test.go")
		pass(nameHold)
		v.assertNothingIsHeld()
	})
}

// This runs in real time, since virtual time stands still while anyone waits for a lock.
func TestRoomStuckInATickHoldsUpNoOther(t *testing.T) {
	v := newVenue(t)
	stuck, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	set, report := v.trap(), sync.OnceFunc(func() { close(stuck) })
	v.dots.OnTick(func(w *sametick.World) {
		if set(w) {
			report()
			<-release
		}
	})
	id := v.enter("Bob").Opens(trappedRoom)
	<-stuck
	if players := v.playersOf(id); players != "Bob" {
		t.Errorf("the stuck room holds %s", players)
	}
	ada := v.enter("Ada")
	if _, err := ada.QuickPlay(t.Context(), "dots"); err != nil {
		t.Fatal(err)
	}
	ada.Plays(v.dots, remote.WebSocket)
}

func TestBadValueIsLoggedAndPlayGoesOn(t *testing.T) {
	type Gauge struct {
		Level float64 `net:"range=1,step=0.1"`
	}
	story(t, func(t *testing.T, v *venue) {
		gauges := sametick.Define[Gauge](v.dots, sametick.Interpolated)
		v.dots.OnStart(func(w *sametick.World) { gauges.Spawn(w, Gauge{}, 0) })
		v.dots.OnTick(func(w *sametick.World) { gauges.First(w).Level = math.NaN() })
		ada, _ := v.adaHosts()
		assertPlaysOn(t, ada)
		v.assertLogged("Gauge", "Level")
		if lines := strings.Count(v.logged.String(), "\n"); lines != 1 {
			t.Errorf("%d lines were logged in a second, want 1", lines)
		}
	})
}
