package lobby

import (
	"math"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/server"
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
		"drive": func(g *sametick.Game, f func(*sametick.World)) {
			type Shadow struct{ Dark bool }
			shadows := sametick.Define[Shadow](g, sametick.Interpolated)
			g.OnJoin(func(w *sametick.World, p sametick.Player) { shadows.Spawn(w, Shadow{}, p) })
			sametick.Drive(shadows, func(w *sametick.World, _ *Shadow, _ lobbytest.Input) { f(w) })
		},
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
func TestRoomStuckInATickHoldsUpNoOtherAndTrapsNobody(t *testing.T) {
	v := newVenue(t)
	stuck, release := make(chan struct{}), make(chan struct{})
	unstick := sync.OnceFunc(func() { close(release) })
	defer unstick()
	set, report := v.trap(), sync.OnceFunc(func() { close(stuck) })
	v.dots.OnTick(func(w *sametick.World) {
		if set(w) {
			report()
			<-release
		}
	})
	bob := v.hosts("Bob", `{"game":"dots","public":true,"settings":{"trap":"set"}}`)
	id := bob.Room.ID
	<-stuck
	if players := v.playersOf(id); players != "Bob" {
		t.Errorf("the stuck room holds %s", players)
	}

	var leaving sync.WaitGroup
	leaving.Go(func() { v.ask("POST /api/leave", bob.token, "") })
	ada := v.enter("Ada")
	if room, err := ada.QuickPlay(t.Context(), "dots"); err != nil || room.ID == id {
		t.Fatalf("quick play gave %+v, %v", room, err)
	}
	ada.Plays(v.dots, remote.WebSocket)
	v.ask("POST /api/rooms/"+id+"/join", v.token("Cy"), "").refusedAs(t, http.StatusServiceUnavailable, "room_busy", "not responding")
	leaving.Wait()
	if me := granted[api.Identity](t, v.ask("GET /api/me", bob.token, "")); me.Room != "" {
		t.Error("Bob cannot get out")
	}

	// It closes only if it hears that Bob has left, and seats nobody who gave up on it.
	room, _ := v.room(id)
	unstick()
	select {
	case <-room.ended.Done():
	case <-time.After(server.SeatHold / 2):
		t.Errorf("the room goes on, with %s", v.playersOf(id))
	}
}

func TestRoomWhoseTicksTakeASecondLeavesOthersTheirPace(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		var slowTicks atomic.Int64
		set := v.trap()
		v.dots.OnTick(func(w *sametick.World) {
			if set(w) && slowTicks.Add(1) <= 3 {
				time.Sleep(time.Second)
			}
		})
		ada, _ := v.adaHosts()
		v.enter("Bob").Opens(trappedRoom)
		assertPlaysOn(t, ada)
		assertPlaysOn(t, ada)
		if ticks := slowTicks.Load(); ticks < 2 || ticks > 3 {
			t.Errorf("the slow room is in tick %d after 2 s", ticks)
		}
		pass(2 * time.Second)
	})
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
