package lobby

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestBadRequestsAreToldWhatIsWrong(t *testing.T) {
	const bad, missing = http.StatusBadRequest, http.StatusNotFound
	story(t, func(t *testing.T, v *venue) {
		token := v.token("Ada")
		for _, c := range []struct {
			request, body string
			status        int
			code, mention string
		}{
			{"POST /api/rooms", ``, bad, "bad_request", "no body"},
			{"POST /api/rooms", `{"game":`, bad, "bad_request", "JSON"},
			{"POST /api/rooms", `{"game":"dots","seat":2}`, bad, "bad_request", `"seat"`},
			{"POST /api/rooms", `{"game":"dots","seats":"2"}`, bad, "bad_request", "seats cannot be a JSON string"},
			{"POST /api/rooms", `{"game":"chess"}`, bad, "unknown_game", "use dots"},
			{"POST /api/quick", `{"game":"chess"}`, bad, "unknown_game", "use dots"},
			{"POST /api/rooms", `{"game":"dots","seats":9}`, bad, "bad_room", "8"},
			{"POST /api/rooms", `{"game":"dots","seats":-1}`, bad, "bad_room", "use 1 to 8"},
			{"POST /api/rooms", `{"game":"dots","bots":-1}`, bad, "bad_room", "bots"},
			{"POST /api/rooms", fmt.Sprintf(`{"game":"dots","bots":%d}`, maxBots+1), bad, "bad_room", "at most 32"},
			{"POST /api/rooms", `{"game":"dots","settings":{"sped":"1"}}`, bad, "bad_room", "use speed or floor"},
			{"POST /api/rooms", `{"game":"dots","settings":{"speed":"11"}}`, bad, "bad_room", "1 to 10"},
			{"POST /api/rooms", `{"game":"dots","name":"` + strings.Repeat("a", 25) + `"}`, bad, "bad_room", "24"},
			{"POST /api/rooms", `{"game":"dots","hosted":true,"seats":9}`, bad, "bad_room", "use 1 to 8"},
			{"POST /api/rooms", `{"game":"dots","hosted":true,"seats":2,"bots":3}`, bad, "bad_room", "use 0 to 2"},
			{"POST /api/rooms", `{"game":"dots","hosted":true,"settings":{"speed":"11"}}`, bad, "bad_room", "1 to 10"},
			{"GET /api/mesh?ticket=made-up", ``, missing, "no_seat", "ask for another"},
			{"POST /api/rooms/nowhere/join", ``, missing, "no_room", "pick another"},
			{"GET /api/rooms/nowhere", ``, missing, "no_room", "pick another"},
			{"GET /api/play?ticket=made-up", ``, missing, "no_seat", "ask for another"},
			{"GET /api/watch?token=made-up", ``, http.StatusUnauthorized, "unknown_token", "choose a name"},
			{"PUT /api/rooms", ``, missing, "not_found", "method"},
		} {
			v.ask(c.request, token, c.body).refusedAs(t, c.status, c.code, c.mention)
		}
		v.ask("POST /api/quick", "", `{"game":"dots"}`).refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		pass(nameHold + time.Second)
		v.assertNothingIsHeld()
	})
}

func TestSocketsOpenOnlyForPagesOfTheSameSite(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		const elsewhere = "https://elsewhere.example"
		_, id := v.adaHosts()
		link := v.network.Link()
		for _, path := range []string{"/api/watch", v.ticket(v.token("Bob"), id).Path, v.hosts("Cy", hostedRoom).Path} {
			for origin, want := range map[string]int{elsewhere: http.StatusForbidden, link.URL: http.StatusSwitchingProtocols} {
				options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
				socket, response, err := websocket.Dial(t.Context(), link.URL+path, options) //nolint:bodyclose // Dial closes it.
				if err == nil {
					_ = socket.CloseNow()
				}
				if response.StatusCode != want {
					t.Errorf("%s from %s got %d, want %d", path, origin, response.StatusCode, want)
				}
			}
		}
	})
}
