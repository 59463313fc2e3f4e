package lobby

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/remote"
)

func TestEveryRouteRefusesAPageOfAnotherSite(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", listedRoom)
		room := "/api/rooms/" + ada.Room.ID
		for _, request := range []string{
			"GET /api/games", "POST /api/names", "GET /api/me", "DELETE /api/me", "GET /api/rooms", "GET " + room, "POST /api/rooms",
			"POST " + room + "/join", "POST /api/quick", "POST /api/leave", returnPattern, "POST /api/kick", "GET /api/watch", "GET " + meshPath,
			"GET " + ada.Path, "OPTIONS /api/names",
		} {
			// The requests are made of example.com.
			for _, header := range [][]string{
				{"Origin", "https://elsewhere.example"}, {"Origin", "http://example.com:81"}, {"Origin", "null"},
				{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
			} {
				v.ask(request, ada.token, `{}`, header...).refusedAs(t, http.StatusForbidden, "cross_origin", "another site")
			}
		}
		for range requestPace.burst {
			v.ask("GET /api/games", "", "", "Sec-Fetch-Site", "cross-site")
		}
		granted[api.Room](t, v.ask("GET "+room, "", "", "Origin", "http://example.com", "Sec-Fetch-Site", "same-origin"))
		granted[string](t, v.ask("GET /", "", "", "Sec-Fetch-Site", "cross-site"))
	})
}

func TestSecretsAreLongAndNoneServesAsAnother(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		const rooms = 50
		var ids, tokens, tickets []string
		for i := range rooms {
			b := v.hosts(fmt.Sprint("Name ", i), `{"game":"dots"}`)
			ids, tokens = append(ids, b.Room.ID), append(tokens, b.token)
			tickets = append(tickets, strings.TrimPrefix(b.Path, PlayPath+"?room="+b.Room.ID+"&ticket="))
		}
		// Each character has 5 bits. A counter or a clock would leave most places the same from one to the next.
		for length, secrets := range map[int][]string{12: ids, 26: append(tokens, tickets...)} {
			for place := range length {
				seen := map[byte]bool{}
				for _, secret := range secrets {
					seen[secret[place]] = true
				}
				if len(seen) < 10 {
					t.Fatalf("place %d takes only %d values in %v", place, len(seen), secrets)
				}
			}
		}
		v.ask("GET /api/me", tickets[0], "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		v.ask("GET "+PlayPath+"?room="+ids[0]+"&ticket="+tokens[0], "", "").refusedAs(t, http.StatusNotFound, "no_seat", "")
	})
}

func TestTicketLeadsToItsOwnSeatAndDiesWithIt(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, id := v.adaHosts()
		token := v.token("Bob")
		first := v.ticket(token, id).Path
		socket, _ := v.socket(v.network.Link(), first)
		go drain(socket)
		_ = socket.Write(t.Context(), websocket.MessageBinary, []byte("hello"))
		assertPlaysOn(t, ada)

		v.ask("POST /api/leave", token, "")
		if second := v.ticket(token, id).Path; second == first {
			t.Error("a new seat has the old one's ticket")
		}
		v.ask("GET "+first, "", "").refusedAs(t, http.StatusNotFound, "no_seat", "")
	})
}

func TestByLinkRoomShowsInNoAnswerToAStranger(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		watcher, _ := v.socket(v.network.Link(), "/api/watch")
		lists := pushes(watcher)
		<-lists
		id := v.enter("Ada").Opens(remote.RoomOptions{Game: "dots"})
		v.enter("Bob").Opens(publicRoom)
		if list := <-lists; list != "[[Bob]]" {
			t.Errorf("a watcher was sent %s", list)
		}
		near, far := v.ask("GET /api/rooms/"+id[:len(id)-1], "", ""), v.ask("GET /api/rooms/x", "", "")
		if near.refusedAs(t, http.StatusNotFound, "no_room", ""); near.Refusal != far.Refusal {
			t.Errorf("a near guess got %v, and a wild one %v", near.Refusal, far.Refusal)
		}
	})
}

func TestFloodOfPingsEndsASocket(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		for _, path := range []string{"/api/watch", v.hosts("Ada", hostedRoom).Path} {
			socket, _ := v.socket(v.network.Link(), path)
			open, closed := context.WithCancel(t.Context())
			go func() {
				defer closed()
				drain(socket)
			}()
			for i := range controlPace.burst + 1 {
				if err := socket.Ping(open); (err != nil) != (i == controlPace.burst) {
					t.Fatalf("ping %d of %s gave %v", i+1, path, err)
				}
			}
		}
	})
}
