package lobby

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/transport"
)

func TestFloodsAreHeldToTheirPaceWhilePlayersPlayOn(t *testing.T) {
	type request func(i int) answer
	for p, flood := range map[pace]func(v *venue, id string) request{
		requestPace: func(v *venue, _ string) request {
			return func(int) answer { return v.ask("GET /api/games", "", "") }
		},
		listPace: func(v *venue, _ string) request {
			return func(int) answer { return v.ask("GET /api/rooms", "", "") }
		},
		filePace: func(v *venue, _ string) request {
			return func(int) answer { return v.ask("GET /", "", "") }
		},
		namePace: func(v *venue, _ string) request {
			return func(i int) answer { return v.askName(fmt.Sprint("Name ", i)) }
		},
		roomPace: func(v *venue, _ string) request {
			return func(i int) answer {
				token := v.token(fmt.Sprint("Name ", i))
				defer v.ask("DELETE /api/me", token, "")
				return v.ask("POST /api/rooms", token, `{"game":"dots"}`)
			}
		},
		seatPace: func(v *venue, id string) request {
			token := v.token("Bob")
			return func(int) answer {
				v.ask("POST /api/leave", token, "")
				return v.ask("POST /api/rooms/"+id+"/join", token, "")
			}
		},
	} {
		t.Run(p.what, func(t *testing.T) {
			story(t, func(t *testing.T, v *venue) {
				ada, id := v.adaHosts()
				ask := flood(v, id)
				for i := range p.burst {
					granted[any](t, ask(i))
				}
				refused := ask(p.burst)
				refused.refusedAs(t, http.StatusTooManyRequests, "slow_down", fmt.Sprintf("%s: the limit is %d", p.what, p.burst))
				if wait := refused.Header().Get("Retry-After"); wait != "1" {
					t.Errorf("Retry-After is %q", wait)
				}
				v.enter("Elsewhere").Opens(publicRoom)
				assertPlaysOn(t, ada)
				granted[any](t, ask(p.burst+1))
			})
		})
	}
}

func TestOneAddressCanFillTheLargestRoomAtOnce(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.dots.Seats(core.MaxSeats)
		id := granted[api.Ticket](t, v.ask("POST /api/rooms", v.token("Ada"), `{"game":"dots"}`)).Room.ID
		for i := 1; i < core.MaxSeats; i++ {
			if a := v.ask("POST /api/rooms/"+id+"/join", v.token(fmt.Sprint("Bot ", i)), ""); a.Message != "" {
				t.Fatalf("bot %d was refused: %s", i, a.Message)
			}
		}
		v.ask("POST /api/rooms/"+id+"/join", v.token("Late"), "").refusedAs(t, http.StatusConflict, "room_full", "1000")
	})
}

func TestFullServerRefusesAndNamesItsLimit(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		token := v.token("Ada")
		v.mu.Lock()
		for i := 1; i < maxNames; i++ {
			_, _, _ = v.guests.add(card{Digest: fmt.Sprint(i), Name: fmt.Sprint("Name ", i)}, nil)
		}
		for i := range MaxRooms {
			v.rooms[fmt.Sprint(i)] = new(room)
		}
		v.watchers = maxWatchers
		v.mu.Unlock()

		const full = http.StatusServiceUnavailable
		v.askName("Bob").refusedAs(t, full, "server_full", "20000 names")
		v.ask("POST /api/quick", token, `{"game":"dots"}`).refusedAs(t, full, "server_full", "1000 rooms")
		v.ask("GET /api/watch", "", "").refusedAs(t, full, "server_full", "5000 watchers")
		pass(nameHold)
		v.token("Bob")
	})
}

func TestSocketsOpenOnlySoFast(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		// These are no WebSocket handshakes, which is found out only after they are counted.
		for path, p := range map[string]pace{v.hosts("Ada", listedRoom).Path: socketPace, "/api/watch": listPace} {
			for i := range p.burst {
				if a := v.ask("GET "+path, "", ""); a.Message != "" {
					t.Fatalf("try %d was refused: %s", i+1, a.Message)
				}
			}
			v.ask("GET "+path, "", "").refusedAs(t, http.StatusTooManyRequests, "slow_down", p.what)
		}
	})
}

func TestOneAddressCannotTakeAllTheRooms(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", hostedRoom)
		v.mu.Lock()
		for i := 2; i < maxRoomsEach; i++ {
			v.rooms[fmt.Sprint(i)] = &room{network: v.rooms[ada.Room.ID].network}
		}
		v.mu.Unlock()
		v.hosts("Bob", listedRoom)
		token := v.token("Cy")
		v.ask("POST /api/rooms", token, listedRoom).refusedAs(t, http.StatusTooManyRequests, "too_many_rooms", "250 rooms")
		v.enter("Elsewhere").Opens(publicRoom)
		v.ask("POST /api/leave", ada.token, "")
		granted[api.Ticket](t, v.ask("POST /api/rooms", token, listedRoom))
	})
}

func TestOneAddressCanHaveOnlySoManyBotsRunButCanStillPlay(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		const withBots = `{"game":"dots","bots":8}`
		for i := range maxBotsEach / 8 {
			v.hosts(fmt.Sprint("Name ", i), withBots)
		}
		token := v.token("Ada")
		v.ask("POST /api/rooms", token, withBots).refusedAs(t, http.StatusTooManyRequests, "too_many_rooms", "at most 2")
		v.hosts("Bob", `{"game":"dots","bots":8,"hosted":true}`)
		if room := granted[api.Ticket](t, v.ask("POST /api/quick", token, `{"game":"dots"}`)).Room; room.Bots != 2 {
			t.Errorf("quick play gave %d bots, want the 2 that are left", room.Bots)
		}
	})
}

func TestDeepNestingIsRefusedLikeAnyOtherMistake(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, _, _ := v.trio()
		for _, depth := range []int{1, 100, maxBody - 100} {
			body := `{"game":"dots","settings":{"speed":` + strings.Repeat("[", depth)
			if 2*depth < maxBody {
				body += strings.Repeat("]", depth) + "}}"
			}
			v.ask("POST /api/rooms", ada.token, body).refusedAs(t, http.StatusBadRequest, "bad_request", "JSON")
		}
		const depth = maxMeshMessage/2 - 100
		ada.write(websocket.MessageText, []byte(`{"type":"follow","x":`+strings.Repeat("[", depth)+strings.Repeat("]", depth)+"}"))
		ada.assertDismissed("JSON object")
	})
}

func TestQuietAddressesAreForgotten(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		for i := range 100 {
			v.enter(fmt.Sprint("Name ", i))
		}
		pass(time.Minute)
		v.ask("GET /api/games", "", "")
		if kept := len(v.addresses.allowances); kept != 1 {
			t.Errorf("%d allowances are kept, want that of the one request since", kept)
		}
	})
}

func TestAddressesOfOneSubscriberCountAsOne(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"192.0.2.1:1000", "192.0.2.1:2000"}:             true,
		{"192.0.2.1:1000", "[::ffff:192.0.2.1]:1000"}:    true,
		{"192.0.2.1:1000", "192.0.2.2:1000"}:             false,
		{"[2001:db8::1]:1000", "[2001:db8::2]:1000"}:     true,
		{"[2001:db8::1]:1000", "[2001:db8:0:1::1]:1000"}: false,
	} {
		if same := transport.NetworkOf(pair[0]) == transport.NetworkOf(pair[1]); same != want {
			t.Errorf("%v count as one: %v, want %v", pair, same, want)
		}
	}
}
