package lobby

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/remote"
)

func TestHostedRoomIsListedAndRunsNoGameHere(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.dots.OnStart(func(*sametick.World) { t.Error("the lobby started the game") })
		ada := v.hosts("Ada", `{"game":"dots","public":true,"hosted":true,"seats":3,"bots":2}`)
		ada.invites("Bob")
		rooms := granted[[]api.Room](t, v.ask("GET /api/rooms", "", ""))
		if len(rooms) != 1 || !rooms[0].Hosted || fmt.Sprint(rooms[0].Players) != "[Ada Bob]" || rooms[0].Bots != 1 {
			t.Errorf("the list is %+v", rooms)
		}
	})
}

func TestTicketNamesThePeerAndWhetherItOpensTheRoom(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		expect := func(ticket api.Ticket, want string) {
			t.Helper()
			if got := string(encode(ticket.Hosting)); got != want || !strings.HasPrefix(ticket.Path, "/api/mesh?room=") {
				t.Errorf("got %s at %s, want %s", got, ticket.Path, want)
			}
		}
		ada := v.hosts("Ada", hostedRoom)
		bob := ada.invites("Bob")
		expect(ada.Ticket, `{"peer":1,"opens":true,"ice":[],"name":"Ada"}`)
		expect(bob.Ticket, `{"peer":2,"opens":false,"ice":[],"name":"Bob"}`)
		expect(v.ticket(ada.token, ada.Room.ID), `{"peer":1,"opens":false,"ice":[],"name":"Ada"}`)
		v.ask("POST /api/leave", ada.token, "")
		expect(v.ticket(bob.token, ada.Room.ID), `{"peer":2,"opens":true,"ice":[],"name":"Bob"}`)
		expect(v.ticket(ada.token, ada.Room.ID), `{"peer":3,"opens":false,"ice":[],"name":"Ada"}`)
	})
}

func TestTicketCarriesTheICEServers(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		config := Config{Games: v.games, ICE: []string{"stun:stun.example", "turn:ada:pw@turn.example:3478"}}
		var err error
		if v.Lobby, err = New(config); err != nil {
			t.Fatal(err)
		}
		defer v.Close()
		want := `[{"urls":"stun:stun.example"},{"urls":"turn:turn.example:3478","username":"ada","credential":"pw"}]`
		if got := string(encode(v.hosts("Ada", hostedRoom).Hosting.ICE)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if _, err := New(Config{Games: v.games, ICE: []string{"stun.example"}}); !strings.Contains(code(err), "stun:HOST") {
			t.Errorf("a wrong address gave %v", err)
		}
	})
}

func TestHostedRoomSeatsAtMost32(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.dots.Seats(100)
		v.ask("POST /api/rooms", v.token("Greedy"), `{"game":"dots","hosted":true,"seats":33}`).
			refusedAs(t, http.StatusBadRequest, "bad_room", "use at most 32")
		ada := v.hosts("Ada", hostedRoom)
		for i := 1; i < maxHostedSeats; i++ {
			ada.invites(fmt.Sprint("Guest ", i))
		}
		v.ask("POST /api/rooms/"+ada.Room.ID+"/join", v.token("Late"), "").refusedAs(t, http.StatusConflict, "room_full", "32")
	})
}

func TestGoClientsAndQuickPlayKeepOutOfHostedRooms(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob := v.hosts("Ada", hostedRoom), v.enter("Bob")
		if room, err := bob.QuickPlay(t.Context(), "dots"); err != nil || room.Hosted {
			t.Errorf("quick play gave %+v, %v", room, err)
		}
		bob.Joins(ada.Room.ID)
		c, _ := client.New(client.Config{Game: v.dots})
		if err := bob.Play(t.Context(), c, remote.PlayOptions{}); !strings.Contains(code(err), "only a browser") {
			t.Errorf("playing gave %v", err)
		}
	})
}

func TestMembersAreThoseWhoseSocketsAreOpen(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", hostedRoom).connects()
		bob := ada.invites("Bob")
		ada.assertSees("1:Ada, host 0")
		bob.connects().assertSees("1:Ada 2:Bob, host 0")
		ada.assertSees("1:Ada 2:Bob, host 0")
		v.ask("POST /api/leave", bob.token, "")
		ada.assertSees("1:Ada, host 0")
		if !bob.collects().closed {
			t.Error("Bob has left, and his socket is open")
		}
	})
}

func TestHostIsTheOneThatFollowsItselfAndThatMostFollow(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob, cy := v.trio()
		for i, step := range []struct {
			who           *tab
			follows, host api.Peer
		}{
			{cy, 2, 0},  // Bob has not said that he hosts.
			{cy, 99, 0}, // There is no such peer.
			{bob, 2, 2},
			{ada, 1, 2}, // A tie keeps the present one.
			{cy, 1, 1},
			{cy, 2, 2},
			{bob, 0, 1},
		} {
			step.who.follows(step.follows)
			if got := cy.collects().members; !strings.HasSuffix(got, fmt.Sprint("host ", step.host)) {
				t.Errorf("after step %d the list is %q, want host %d", i, got, step.host)
			}
		}
		ada.link.Reset()
		cy.assertSees("2:Bob 3:Cy, host 0")
	})
}

func TestHostedSeatIsHeldWhileItsSocketIsOpenAndForAWhileAfter(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob, cy := v.trio()
		expect := func(after time.Duration, want string) {
			t.Helper()
			pass(after)
			if got := v.playersOf(ada.Room.ID); got != want {
				t.Errorf("seats are held by %s, want %s", got, want)
			}
		}
		ada.invites("Absent")
		expect(server.SeatHold-time.Millisecond, "Ada,Bob,Cy,Absent")
		expect(time.Millisecond, "Ada,Bob,Cy")

		pass(7 * time.Second)
		ada.link.Reset()
		bob.link.Reset()
		expect(server.SeatHold-time.Millisecond, "Ada,Bob,Cy")
		bob.connects()
		expect(time.Millisecond, "Bob,Cy") // The room outlives its creator.
		v.ask(returnPattern, ada.token, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")

		bob.link.Reset()
		cy.link.Reset()
		pass(server.SeatHold + sweepInterval)
		v.assertNothingIsHeld()
	})
}
