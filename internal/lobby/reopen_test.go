package lobby

import (
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
)

// succeed closes a venue, and gives its company to one with other rules.
func (v *venue) succeed(game *sametick.Game) *venue {
	v.t.Helper()
	var company Company
	if err := json.Unmarshal(encode(v.Company()), &company); err != nil {
		v.t.Fatal(err)
	}
	v.Close()
	next := &venue{t: v.t, dots: game}
	var err error
	if next.Lobby, err = New(Config{Games: []*sametick.Game{game}, Logger: slog.New(slog.NewTextHandler(&next.logged, nil))}); err != nil {
		v.t.Fatal(err)
	}
	v.t.Cleanup(next.Close)
	next.Reopen(company)
	return next
}

func (v *venue) opens(token, request string) string {
	v.t.Helper()
	return granted[api.Ticket](v.t, v.ask("POST /api/rooms", token, request)).Room.ID
}

func TestALobbyWithOtherRulesGivesEveryoneTheirNameAndPlace(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bo, cy, idle := v.token("Ada"), v.token("Bo"), v.token("Cy"), v.token("Idle")
		id := v.opens(bo, `{"game":"dots","name":"Ring","settings":{"floor":"ice","tick":"50","send":"25"}}`)
		v.ticket(ada, id)
		granted[api.Ticket](t, v.ask("POST /api/rooms/"+id+"/spectate", cy, ""))

		changed := sametick.NewGame("dots")
		changed.Seats(12)
		changed.Number("speed", "Speed", 7, 1, 10)
		changed.Choice("floor", "Floor", "wood", "ice")
		v = v.succeed(changed)
		room := v.returns(ada).Room
		want := map[string]string{"speed": "7", "floor": "ice", "tick": "50", "send": "25"}
		if room.ID != id || room.Name != "Ring" || room.Seats != 12 || !maps.Equal(room.Settings, want) {
			t.Errorf("the room should keep what was chosen, and take the new defaults: %+v", room)
		}
		if v.playersOf(id) != "Bo,Ada" || !slices.Equal(room.Spectators, []string{"Cy"}) {
			t.Errorf("it has %v, watched by %v", room.Players, room.Spectators)
		}
		if me := granted[api.Identity](t, v.ask("GET /api/me", idle, "")); me.Name != "Idle" || me.Room != "" {
			t.Errorf("one who was in the lobby is %+v", me)
		}
		pass(server.SeatHold + time.Second)
		v.ask("GET /api/rooms/"+id, "", "").refusedAs(t, http.StatusNotFound, "no_room", "")
	})
}

func TestWhatTheNewRulesDoNotAllowIsLeftOut(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bo := v.token("Ada"), v.token("Bo")
		id := v.opens(ada, `{"game":"dots","seats":4,"bots":2,"settings":{"floor":"ice","speed":"9"}}`)
		v.ticket(bo, id)

		smaller := sametick.NewGame("dots")
		smaller.Seats(1)
		smaller.Number("speed", "Speed", 2, 1, 5)
		v = v.succeed(smaller)
		if room := v.returns(ada).Room; room.Seats != 1 || room.Bots != 0 || room.Settings["speed"] != "2" || room.Settings["floor"] != "" {
			t.Errorf("the room is %+v", room)
		}
		v.ask(returnPattern, bo, "").refusedAs(t, http.StatusNotFound, "no_seat", "")

		v = v.succeed(sametick.NewGame("renamed"))
		v.ask(returnPattern, ada, "").refusedAs(t, http.StatusNotFound, "no_seat", "")
		if !strings.Contains(v.logged.String(), "could not be opened again") {
			t.Errorf("the log has %q", v.logged.String())
		}
	})
}

func TestTheCompanyOfARoomThatIsStuckCanBeHad(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.token("Ada")
		v.opens(ada, `{"game":"dots"}`)
		pass(time.Millisecond)
		room := v.seatWith(ada).room
		room.mu.Lock()
		defer room.mu.Unlock()
		if c := v.Company(); len(c.Rooms) != 1 || len(c.Rooms[0].Players) != 1 {
			t.Errorf("got %+v", c)
		}
	})
}
