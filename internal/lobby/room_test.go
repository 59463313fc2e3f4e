package lobby

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

func TestTwoPeopleMeetInARoom(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob := v.enter("Ada"), v.enter("Bob")
		id := ada.Opens(remote.RoomOptions{Game: "dots", Seats: 3, Bots: 2, Public: true, Settings: map[string]string{"floor": "ice"}})
		ada.Plays(v.dots, remote.WebSocket)
		bob.Joins(id)
		bob.Plays(v.dots, remote.WebSocket)
		pass(time.Second)

		want := []remote.Room{{
			ID: id, Game: "dots", Name: "Ada’s room", Seats: 3, Players: []string{"Ada", "Bob"}, Bots: 1, Public: true,
			Settings: map[string]string{"floor": "ice", "speed": "3", "tick": "60", "send": "30"}, Spectate: "fair", Spectators: []string{},
		}}
		if rooms, err := v.enter("Cy").Rooms(t.Context()); err != nil || !reflect.DeepEqual(rooms, want) {
			t.Errorf("the list is %+v, %v; want %+v", rooms, err, want)
		}
		if people, bots := company(ada); people != 2 || bots != 1 {
			t.Errorf("Ada sees %d people and %d bots, want 2 and 1", people, bots)
		}
	})
}

func company(p *lobbytest.Player) (people, bots int) {
	for _, seat := range p.Sees().Seats {
		if seat.Bot {
			bots++
		} else {
			people++
		}
	}
	return people, bots
}

func TestByLinkRoomIsNeitherListedNorUsedForQuickPlay(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		id := v.enter("Ada").Opens(remote.RoomOptions{Game: "dots"})
		if listed := v.ask("GET /api/rooms", "", "").Body.String(); listed != "[]\n" {
			t.Errorf("the list is %s", listed)
		}
		if room, err := v.enter("Stranger").QuickPlay(t.Context(), "dots"); err != nil || room.ID == id {
			t.Errorf("quick play gave %+v, %v", room, err)
		}
		v.enter("Bob").Joins(id)
		if players := v.playersOf(id); players != "Ada,Bob" {
			t.Errorf("the room holds %s", players)
		}
	})
}

func TestQuickPlayAloneIsAMatchWithBots(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.enter("Ada")
		if _, err := ada.QuickPlay(t.Context(), "dots"); err != nil {
			t.Fatal(err)
		}
		ada.Plays(v.dots, remote.WebSocket)
		pass(time.Second)
		if people, bots := company(ada); people != 1 || bots != quickBots {
			t.Errorf("Ada sees %d people and %d bots", people, bots)
		}
	})
}

// atOnce has n newcomers act at the same moment, and counts the outcomes by code.
func (v *venue) atOnce(n int, act func(*lobbytest.Player) error) map[string]int {
	var (
		mu       sync.Mutex
		all      sync.WaitGroup
		start    = make(chan struct{})
		outcomes = map[string]int{}
	)
	for i := range n {
		p := v.enter(fmt.Sprint("Racer ", i))
		all.Go(func() {
			<-start
			outcome := code(act(p))
			mu.Lock()
			defer mu.Unlock()
			outcomes[outcome]++
		})
	}
	close(start)
	all.Wait()
	return outcomes
}

func TestRushOfQuickPlayFillsOneRoomAtATime(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		outcomes := v.atOnce(20, func(p *lobbytest.Player) error {
			_, err := p.QuickPlay(t.Context(), "dots")
			return err
		})
		var sizes []int
		for _, room := range granted[[]api.Room](t, v.ask("GET /api/rooms", "", "")) {
			sizes = append(sizes, len(room.Players))
		}
		if outcomes[""] != 20 || !reflect.DeepEqual(sizes, []int{8, 8, 4}) {
			t.Errorf("got %v, in rooms of %v", outcomes, sizes)
		}
	})
}

func TestOneOfManyGetsTheLastSeat(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		id := v.enter("Ada").Opens(remote.RoomOptions{Game: "dots", Seats: 2})
		outcomes := v.atOnce(50, func(p *lobbytest.Player) error {
			_, err := p.Join(t.Context(), id)
			return err
		})
		if !reflect.DeepEqual(outcomes, map[string]int{"": 1, "room_full": 49}) {
			t.Errorf("got %v", outcomes)
		}
	})
}

func TestJoiningAsTheRoomClosesGivesARefusalOrALiveRoom(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		for i := range 50 {
			ada, bob := v.token(fmt.Sprint("Ada ", i)), v.token(fmt.Sprint("Bob ", i))
			id := granted[api.Ticket](t, v.ask("POST /api/rooms", ada, `{"game":"dots"}`)).Room.ID
			var both sync.WaitGroup
			var joined answer
			acts := []func(){
				func() { v.ask("POST /api/leave", ada, "") },
				func() { joined = v.ask("POST /api/rooms/"+id+"/join", bob, "") },
			}
			both.Go(acts[i%2])
			both.Go(acts[1-i%2])
			both.Wait()
			if joined.Refusal.Code != "" {
				joined.refusedAs(t, http.StatusNotFound, "no_room", "closed")
			} else if players := v.playersOf(id); players != fmt.Sprint("Bob ", i) {
				t.Fatalf("Bob was let into a room that holds %q", players)
			}
			v.ask("POST /api/leave", bob, "")
		}
		pass(nameHold)
		v.assertNothingIsHeld()
	})
}

// The race above seldom falls in this gap, so here it is held open.
func TestJoinThatFoundItsRoomJustBeforeItClosedIsRefused(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		bob, _ := v.guests.find(v.token("Bob"))
		for _, kind := range []string{listedRoom, hostedRoom} {
			ada := v.hosts("Ada", kind)
			found, _ := v.room(ada.Room.ID)
			v.ask("DELETE /api/me", ada.token, "")
			if s, err := found.join(bob); !errors.Is(err, errNoRoom) {
				t.Errorf("joining %s gave %+v, %v", kind, s, err)
			}
		}
		pass(nameHold)
		v.assertNothingIsHeld()
	})
}

func TestGuestHasOneSeatAndKeepsItWhenRefusedAnother(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		first, second := v.enter("Ada").Opens(publicRoom), v.enter("Bob").Opens(publicRoom)
		full := v.enter("Cy").Opens(remote.RoomOptions{Game: "dots", Seats: 1})
		token := v.token("Di")
		v.ticket(token, first)
		held := v.seatWith(token)
		v.ask("POST /api/rooms/"+full+"/join", token, "").refusedAs(t, http.StatusConflict, "room_full", "is full")
		old := v.ticket(token, first)
		if v.seatWith(token) != held {
			t.Error("joining again gave another seat")
		}
		v.ticket(token, second)
		if a, b := v.playersOf(first), v.playersOf(second); a != "Ada" || b != "Bob,Di" {
			t.Errorf("the rooms hold %s and %s", a, b)
		}
		if me := granted[api.Identity](t, v.ask("GET /api/me", token, "")); me.Room != second {
			t.Errorf("Di is in %q, want %q", me.Room, second)
		}
		v.ask("GET "+old.Path, "", "").refusedAs(t, http.StatusNotFound, "no_seat", "")
	})
}

func TestRoomOfBotsClosesWhenTheLastPersonLeaves(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		var ticks atomic.Int64
		v.dots.OnTick(func(*sametick.World) { ticks.Add(1) })
		token := v.token("Ada")
		id := granted[api.Ticket](t, v.ask("POST /api/quick", token, `{"game":"dots"}`)).Room.ID
		pass(time.Second)
		v.ask("DELETE /api/me", token, "")
		ran := ticks.Load()
		pass(time.Second)
		v.ask("GET /api/rooms/"+id, "", "").refusedAs(t, http.StatusNotFound, "no_room", "closed")
		if ran < 59 || ticks.Load() != ran {
			t.Errorf("%d ticks ran in a second, and %d after Ada left", ran, ticks.Load()-ran)
		}
		v.assertNothingIsHeld()
	})
}
