package lobby

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/remote"
)

func (v *venue) spectator(t *testing.T, name, id string) *lobbytest.Player {
	t.Helper()
	p := v.enter(name)
	if _, err := p.Spectate(t.Context(), id); err != nil {
		t.Fatalf("%s could not watch: %v", name, err)
	}
	p.Plays(v.dots, remote.WebSocket)
	return p
}

func (v *venue) askToWatch(token, id string) answer {
	return v.ask("POST /api/rooms/"+id+"/spectate", token, "")
}

func (v *venue) whoIsIn(t *testing.T, id string) string {
	t.Helper()
	room := granted[api.Room](t, v.ask("GET /api/rooms/"+id, "", ""))
	return fmt.Sprint(room.Players, room.Spectators)
}

func TestSpectatorWatchesAFullRoomThroughADropUntilItsPlayersGo(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		count, ada := v.turnstile(), v.enter("Ada")
		id := ada.Opens(remote.RoomOptions{Game: "dots", Seats: 1})
		ada.Plays(v.dots, remote.WebSocket)
		sam := v.spectator(t, "Sam", id)
		sam.Link.Reset()
		pass(5 * time.Second)
		before := sam.Sees().Snapshots
		if pass(time.Second); sam.Sees().Snapshots == before {
			t.Fatal("Sam did not come back")
		}
		if who, view := v.whoIsIn(t, id), sam.Sees(); who != "[Ada] [Sam]" || count.joins.Load() != 1 || view.Drops != 1 || len(view.Seats) != 1 {
			t.Errorf("the room holds %s after %d joins, and Sam sees %+v", who, count.joins.Load(), view)
		}
		if err := sam.Says("hello"); !errors.Is(err, client.ErrSpectating) {
			t.Errorf("Sam's chat was met with %v", err)
		}
		if err := ada.Leave(t.Context()); err != nil {
			t.Fatal(err)
		}
		if err := sam.Ending(); code(err) != "everyone has left" {
			t.Errorf("Sam was told %v", err)
		}
		if len(v.guests.tickets) != 0 {
			t.Errorf("%d tickets are left", len(v.guests.tickets))
		}
	})
}

func TestTheRoomDecidesWhetherSpectatorsComeAndWhatTheySee(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, sam := v.token("Ada"), v.token("Sam")
		open := func(options string) answer { return v.ask("POST /api/rooms", ada, `{"game":"dots"`+options+`}`) }
		for options, full := range map[string]bool{``: false, `,"spectate":"fair"`: false, `,"spectate":"full"`: true} {
			id := granted[api.Ticket](t, open(options)).Room.ID
			ticket := granted[api.Ticket](t, v.askToWatch(sam, id))
			if place := core.Player(v.rooms[id].spectators[0].player); !ticket.Spectating || place.Oversees() != full {
				t.Errorf("with %q, Sam has %+v", options, ticket)
			}
		}
		for _, options := range []string{`,"spectate":"none"`, `,"hosted":true`} {
			v.askToWatch(sam, granted[api.Ticket](t, open(options)).Room.ID).refusedAs(t, http.StatusForbidden, "no_spectators", "")
		}
		open(`,"spectate":"yes"`).refusedAs(t, http.StatusBadRequest, "bad_room", `"fair"`)
		open(`,"spectate":"fair","hosted":true`).refusedAs(t, http.StatusBadRequest, "bad_room", "hosts")
	})
}

func TestAGuestMovesBetweenWatchingAndPlaying(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, sam := v.hosts("Ada", listedRoom), v.token("Sam")
		id := ada.Room.ID
		v.askToWatch(ada.token, id).refusedAs(t, http.StatusConflict, "last_player", "")
		granted[api.Ticket](t, v.askToWatch(sam, id))
		place, again := v.seatWith(sam), granted[api.Ticket](t, v.askToWatch(sam, id))
		if me := granted[api.Identity](t, v.ask("GET /api/me", sam, "")); v.seatWith(sam) != place || !me.Spectating || me.Room != id {
			t.Errorf("Sam is %+v, or has another place for asking again", me)
		}
		v.ticket(sam, id)
		v.ask("GET "+again.Path, "", "").refusedAs(t, http.StatusNotFound, "no_seat", "")
		granted[api.Ticket](t, v.askToWatch(ada.token, id))
		if who := v.whoIsIn(t, id); who != "[Sam] [Ada]" {
			t.Errorf("the room holds %s", who)
		}
	})
}

func TestOwnerKicksASpectatorWhoCanKickNobody(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", listedRoom)
		id, eve := ada.Room.ID, v.token("Eve")
		sam := v.spectator(t, "Sam", id)
		granted[api.Ticket](t, v.askToWatch(eve, id))
		v.ask("POST /api/kick", eve, `{"name":"Ada"}`).refusedAs(t, http.StatusForbidden, "not_owner", "")
		ada.kicks("Sam")
		ending := sam.Ending()
		if _, err := sam.Spectate(t.Context(), id); code(ending) != kickReason || code(err) != "kicked" || joining(t, sam, id) != "kicked" {
			t.Errorf("Sam was told %v, and then %v", ending, err)
		}
	})
}

func TestSpectatorsHaveALimitAndThoseWhoNeverConnectLapse(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		_, id := v.adaHosts()
		for i := range server.MaxSpectators {
			granted[api.Ticket](t, v.askToWatch(v.token(fmt.Sprint("Sam ", i)), id))
		}
		v.askToWatch(v.token("Late"), id).refusedAs(t, http.StatusConflict, "room_full", "32 spectators")
		pass(server.SeatHold + time.Second)
		if room := granted[api.Ticket](t, v.askToWatch(v.token("Later"), id)).Room; !slices.Equal(room.Spectators, []string{"Later"}) {
			t.Errorf("%v watch", room.Spectators)
		}
	})
}
