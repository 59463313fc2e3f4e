package lobby

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

const listedRoom = `{"game":"dots","public":true}`

func (b *tab) kicks(name string) answer {
	return b.v.ask("POST /api/kick", b.token, string(encode(api.NameRequest{Name: name})))
}

// neighbour takes a name from the same address as p.
func neighbour(t *testing.T, p *lobbytest.Player, name string) *lobbytest.Player {
	t.Helper()
	return lobbytest.Enter(t, p.Link.URL, name)
}

func joining(t *testing.T, p *lobbytest.Player, id string) string {
	_, err := p.Join(t.Context(), id)
	return code(err)
}

func TestKickedPlayerIsToldWhyAndCannotComeStraightBack(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		count := v.turnstile()
		ada, bob, cy := v.hosts("Ada", listedRoom), v.enter("Bob"), v.enter("Cy")
		id := ada.Room.ID
		for _, p := range []*lobbytest.Player{bob, cy} {
			p.Joins(id)
			p.Plays(v.dots, remote.WebSocket)
		}
		ada.kicks("bob")
		if err := bob.Ending(); code(err) != kickReason {
			t.Errorf("Bob was told %v", err)
		}
		assertPlaysOn(t, cy)
		if players := v.playersOf(id); players != "Ada,Cy" || count.leaves.Load() != 1 {
			t.Errorf("the room holds %s, and the game saw %d leave", players, count.leaves.Load())
		}

		renamed := neighbour(t, bob, "Robert")
		if same, other := joining(t, bob, id), joining(t, renamed, id); same != "kicked" || other != "kicked" {
			t.Errorf("Bob got %q, and %q under another name", same, other)
		}
		if room, err := bob.QuickPlay(t.Context(), "dots"); err != nil || room.ID == id {
			t.Errorf("quick play gave Bob %+v, %v", room, err)
		}
		v.enter("Di").Joins(id)
	})
}

func TestKickEndsTheTicketAndTellsOneWhoWasAway(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", listedRoom)
		bob := ada.invites("Bob")
		ada.kicks("Bob")
		v.ask("GET "+bob.Path, "", "").refusedAs(t, http.StatusNotFound, "no_seat", "")
		if me := granted[api.Identity](t, v.ask("GET /api/me", bob.token, "")); me != (api.Identity{Name: "Bob", Ended: kickReason}) {
			t.Errorf("Bob finds himself as %+v", me)
		}
		v.ask("POST /api/quick", bob.token, `{"game":"dots"}`)
		if me := granted[api.Identity](t, v.ask("GET /api/me", bob.token, "")); me.Ended != "" {
			t.Errorf("in another room, Bob is still told %q", me.Ended)
		}
	})
}

func TestKickBarsOnlyTheNameAtTheOwnersOwnAddressAndOnlyForAWhile(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", `{"game":"dots","settings":{"tick":"1"}}`)
		join, bob := "POST /api/rooms/"+ada.Room.ID+"/join", ada.invites("Bob")
		ada.kicks("Bob")
		v.ask("DELETE /api/me", bob.token, "")
		const turns = 30
		for i := range turns { // Others from that address come in, and keep the room open.
			ada.invites(fmt.Sprint("Friend ", i))
			pass((barTime - time.Second) / turns)
		}
		token := v.token("BOB")
		v.ask(join, token, "").refusedAs(t, http.StatusForbidden, "kicked", "wait 1 min")
		pass(2 * time.Second)
		v.ticket(token, ada.Room.ID)
	})
}

func TestOnlyTheOwnerKicksAndOnlyOthersInHerRoom(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, elsewhere := v.hosts("Ada", listedRoom), v.hosts("Eve", listedRoom)
		bob, _ := ada.invites("Bob"), ada.invites("Cy")
		// Ada is not connected, as in a reload, and is the owner all the same.
		for _, name := range []string{"Ada", "Cy"} {
			bob.kicks(name).refusedAs(t, http.StatusForbidden, "not_owner", "longest")
		}
		(&tab{v: v, token: v.token("Di")}).kicks("Bob").refusedAs(t, http.StatusForbidden, "not_owner", "")
		elsewhere.kicks("Bob").refusedAs(t, http.StatusNotFound, "no_player", "")
		ada.kicks("Ada").refusedAs(t, http.StatusNotFound, "no_player", "")
		if players := v.playersOf(ada.Room.ID); players != "Ada,Bob,Cy" {
			t.Errorf("the room holds %s", players)
		}
		v.ask("POST /api/leave", ada.token, "")
		bob.kicks("Cy")
		if players := v.playersOf(ada.Room.ID); players != "Bob" {
			t.Errorf("once Bob is the owner and has kicked Cy, the room holds %s", players)
		}
	})
}

func TestHostedRoomSaysThatItHasNoKick(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob, _ := v.trio()
		ada.kicks("Bob").refusedAs(t, http.StatusBadRequest, "bad_request", "a player hosts")
		bob.assertSees("1:Ada 2:Bob 3:Cy, host 0")
	})
}

func TestRoomRemembersOnlySoManyKicks(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", listedRoom)
		var tokens []string
		for i := range maxBars + 1 {
			tokens = append(tokens, ada.invites(fmt.Sprint("Pest ", i)).token)
			ada.kicks(fmt.Sprint("Pest ", i))
		}
		v.ask("POST /api/rooms/"+ada.Room.ID+"/join", tokens[1], "").refusedAs(t, http.StatusForbidden, "kicked", "")
		if back := v.ticket(tokens[0], ada.Room.ID); strings.Join(back.Room.Players, ",") != "Ada,Pest 0" {
			t.Errorf("the room holds %v", back.Room.Players)
		}
	})
}
