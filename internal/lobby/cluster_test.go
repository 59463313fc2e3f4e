package lobby

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

func TestAnyServerListsEveryRoomAndSendsAPlayerStraightToIt(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		id, ada, bob := f.match("", publicRoom)
		hidden := a.enter("Cy").Opens(remote.RoomOptions{Game: "dots"})
		f.assertAllList("[Ada,Bob]")
		for i, m := range f.all() {
			if players := m.playersOf(hidden); players != "Cy" {
				t.Errorf("by its link, a room has %s", players)
			}
			ticket := m.ticket(m.token(fmt.Sprint("Visitor ", i)), id)
			if want := f.holder(id).address; ticket.Server != want || len(ticket.Servers) != 3 || ticket.Servers[0] != want {
				t.Errorf("the ticket leads to %s and names %v, and the room is at %s", ticket.Server, ticket.Servers, want)
			}
		}
		pass(time.Second)
		before := len(f.store.Seen())
		assertPlaysOn(t, ada)
		assertPlaysOn(t, bob)
		if sent := len(f.store.Seen()) - before; sent > 2*3+3 {
			t.Errorf("in 2 s of play, three servers sent the store %d messages", sent)
		}
	})
}

func TestNewRoomsGoWhereThereIsMostRoom(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		holds := func(rooms int) func(*Config) { return func(c *Config) { c.MaxRooms = rooms } }
		small, large := f.start(holds(2)), f.start(holds(5))
		other := f.start(func(c *Config) { c.Build = "second" })
		counts := func() string { return fmt.Sprint(len(small.allRooms()), len(large.allRooms()), len(other.allRooms())) }
		for i, want := range []string{"0 1 0", "0 2 0", "0 3 0", "1 3 0", "1 4 0", "2 4 0", "2 5 0"} {
			if small.enter(fmt.Sprint("Name ", i)).Opens(publicRoom); counts() != want {
				t.Fatalf("after %d rooms the servers have %s, want %s", i+1, counts(), want)
			}
		}
		for _, m := range []*machine{small, large} {
			m.ask("POST /api/rooms", m.token("Late "+m.address[7:12]), listedRoom).refusedAs(t, http.StatusServiceUnavailable, "server_full", "rooms")
		}
	})
}

func TestQuickPlayMeetsInOneRoomWhicheverServerIsAsked(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, _, _, _ *machine) {
		done := make(chan error)
		for i := range 6 {
			p := f.all()[i%3].enter(fmt.Sprint(i))
			go func() {
				_, err := p.QuickPlay(t.Context(), "dots")
				done <- err
			}()
		}
		for range 6 {
			if err := <-done; err != nil {
				t.Error(err)
			}
		}
		pass(time.Second)
		if list := f.all()[0].lists(); strings.Count(list, ",") != 5 {
			t.Errorf("the rooms are %s", list)
		}
	})
}

func TestANameIsOnePersonsOnEveryServer(t *testing.T) {
	fleetStory(t, func(t *testing.T, _ *fleet, a, b, c *machine) {
		token := a.token("Ada")
		b.askName("ada").refusedAs(t, http.StatusConflict, "name_taken", "taken")
		for _, m := range []*machine{b, c} {
			if me := granted[api.Identity](t, m.ask("GET /api/me", token, "")); me.Name != "Ada" {
				t.Errorf("another server takes Ada for %+v", me)
			}
		}
		b.ask("DELETE /api/me", token, "")
		token, old := c.token("ADA"), token
		for _, m := range []*machine{a, b, c} {
			m.ask("GET /api/me", old, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		}

		renamed := a.signIn(token, "Eve").Token
		c.ask("GET /api/me", token, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		b.token("Ada")
		pass(nameHold - time.Second)
		b.askName("Eve").refusedAs(t, http.StatusConflict, "name_taken", "")
		pass(renewInterval + time.Second)
		b.token("Eve")
		c.ask("GET /api/me", renamed, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
	})
}

func TestAPlayerKeepsItsNameAndItsSeatOnEveryServerForAsLongAsItPlays(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.hosts("Ada", hostedRoom)
		ada.v, ada.link = f.at(ada.Server).venue, f.at(ada.Server).link
		ada.connects()
		pass(3 * keyLife)
		for _, m := range f.all() {
			m.askName("Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
			if me := granted[api.Identity](t, m.ask("GET /api/me", ada.token, "")); me.Room != ada.Room.ID {
				t.Errorf("a server takes Ada for %+v", me)
			}
		}
	})
}

func TestAGuestHasOneSeatInAllTheCluster(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, b, c *machine) {
		first, second := a.hosts("Ada", listedRoom), a.hosts("Bob", listedRoom)
		cy := a.token("Cy")
		b.ticket(cy, first.Room.ID)
		c.ticket(cy, second.Room.ID)
		f.assertAllList("[Ada Bob,Cy]")

		third := f.besides(f.at(second.Server))[0]
		third.ask("POST /api/kick", cy, `{"name":"Bob"}`).refusedAs(t, http.StatusForbidden, "not_owner", "")
		third.ask("POST /api/kick", second.token, `{"name":"Cy"}`)
		for _, m := range f.all() {
			m.ask(returnPattern, cy, "").refusedAs(t, http.StatusNotFound, "no_seat", kickReason)
			m.ask("POST /api/rooms/"+second.Room.ID+"/join", cy, "").refusedAs(t, http.StatusForbidden, "kicked", "")
		}
		third.ask("POST /api/leave", second.token, "")
		f.besides(f.at(first.Server))[0].ask("DELETE /api/me", first.token, "")
		f.assertAllList("[]")
		a.ask("POST /api/rooms/"+first.Room.ID+"/join", cy, "").refusedAs(t, http.StatusNotFound, "no_room", "")
	})
}

func TestAccountsHoldAcrossServers(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		accounts := map[string]Account{"ada": {Subject: "1"}, "once": {Subject: "2", Once: "x", Until: time.Now().Add(time.Minute)}}
		for _, m := range f.all() {
			m.admits(accounts)
		}
		old := a.signIn("ada", "Ada").Token
		ticket := granted[api.Ticket](t, a.ask("POST /api/rooms", old, listedRoom))
		others := f.besides(f.at(ticket.Server))

		newTab := others[0].signIn("ada", "Ada").Token
		if back := others[1].returns(newTab); back.Room.ID != ticket.Room.ID || len(back.Room.Players) != 1 {
			t.Errorf("from a new tab, Ada has %+v", back.Room)
		}
		for _, m := range f.all() {
			m.ask("GET /api/me", old, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		}
		if subject := f.at(ticket.Server).Rooms()[0].Players[0].Subject; subject != "1" {
			t.Errorf("the room has Ada as %q", subject)
		}

		others[0].signIn("once", "Bob")
		others[1].askAs("once", "Cy").refusedAs(t, http.StatusUnauthorized, "login_used", "")
		accounts["confined"] = Account{Subject: "3", Room: "another"}
		others[1].ask("POST /api/rooms/"+ticket.Room.ID+"/join", others[0].signIn("confined", "Di").Token, "").
			refusedAs(t, http.StatusForbidden, "wrong_room", "")
		for _, seen := range f.store.Seen() {
			if strings.Contains(seen, old) || strings.Contains(seen, newTab) {
				t.Errorf("the store was shown a token: %s", seen)
			}
		}
	})
}

func TestAKilledServersRoomsLeaveTheListAndItsPlayersAreTold(t *testing.T) {
	for delay := time.Duration(0); delay < time.Second; delay += 190 * time.Millisecond {
		fleetStory(t, func(t *testing.T, f *fleet, _, _, _ *machine) {
			id, ada, _ := f.match("", publicRoom)
			_, bystander, _ := f.match(" 2", publicRoom)
			pass(delay)
			victim := f.holder(id)
			watcher, _ := victim.socket(f.besides(victim)[0].link, "/api/watch")
			lists := pushes(watcher)
			<-lists
			killed := time.Now()
			victim.kill()

			if list := <-lists; list != "[[Ada 2 Bob 2]]" || time.Since(killed) > 4500*time.Millisecond {
				t.Errorf("%v after the kill, a watcher was sent %s", time.Since(killed), list)
			}
			if err := ada.Ending(); !errors.Is(err, remote.ErrSeatLost) || !strings.Contains(err.Error(), stoppedReason) || time.Since(killed) > 8*time.Second {
				t.Errorf("%v after the kill, Ada was told %v", time.Since(killed), err)
			}
			ada.Opens(publicRoom)
			f.assertAllList("[Ada Ada 2,Bob 2]")
			assertPlaysOn(t, bystander)
		})
	}
}

func TestMatchesGoOnWithoutTheStoreAndTheDirectoryHeals(t *testing.T) {
	for _, outage := range []lobbytest.LineState{lobbytest.Refusing, lobbytest.Hanging} {
		fleetStory(t, func(t *testing.T, f *fleet, _, _, _ *machine) {
			id, ada, bob := f.match("", publicRoom)
			home := f.holder(id)
			others := f.besides(home)
			f.setStore(outage)
			f.store.Wipe()

			start := time.Now()
			cy := others[0].enter("Cy")
			if local := cy.Opens(publicRoom); f.holder(local) != others[0] || time.Since(start) > 2*time.Second {
				t.Errorf("a new room took %v, or is not on the server that was asked", time.Since(start))
			}
			f.plays(cy)
			twin := others[1].enter("Cy")
			twin.Opens(publicRoom)
			f.plays(twin)
			others[1].ask("GET /api/rooms/"+id, "", "").refusedAs(t, http.StatusServiceUnavailable, "no_directory", "out of touch")
			pass(renewInterval)
			assertPlaysOn(t, ada)

			// The others cannot know of his seat, and must not tell him that it has gone.
			home.link.Down()
			home.link.Reset()
			pass(2 * time.Second)
			home.link.Up()
			pass(time.Second)
			before := bob.Sees().Snapshots
			if pass(time.Second); bob.Sees().Snapshots == before {
				t.Error("Bob did not get back to his seat")
			}

			f.setStore(lobbytest.Working)
			pass(settleTime + time.Second)
			f.assertAllList("[Ada,Bob Cy Cy]")
			others[1].askName("Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
			home.askName("Cy").refusedAs(t, http.StatusConflict, "name_taken", "")
			twin.Joins(id)
			if logged := home.logged.String(); strings.Count(logged, "goes on alone") != 1 || strings.Count(logged, "joined the directory") != 2 {
				t.Errorf("the log has %s", logged)
			}
		})
	}
}

func TestAServerThatMissesNewsCatchesUp(t *testing.T) {
	fleetStory(t, func(_ *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.hosts("Ada", listedRoom)
		deaf := f.besides(f.at(ada.Server))[0]
		deaf.line.Lose(func(message []byte) bool { return strings.Contains(string(message), "Bob") })
		f.at(ada.Server).ticket(f.at(ada.Server).token("Bob"), ada.Room.ID)
		deaf.line.Lose(nil)
		pass(time.Second)
		f.assertAllList("[Ada,Bob]")
	})
}

func TestAPageOfAnySiteMayUseAClusterButNeverWithCookies(t *testing.T) {
	fleetStory(t, func(t *testing.T, _ *fleet, a, _, _ *machine) {
		from := []string{"Origin", "https://front.example"}
		leave := a.ask("OPTIONS /api/names", "", "", from...).Header()
		if leave.Get("Access-Control-Allow-Origin") != "*" || leave.Get("Access-Control-Allow-Credentials") != "" ||
			!strings.Contains(leave.Get("Access-Control-Allow-Headers"), "Authorization") {
			t.Errorf("a preflight got %v", leave)
		}
		a.ask("POST /api/names", "", `{"name":"Ada"}`, append(from, "Content-Type", "text/plain")...).refusedAs(t, http.StatusForbidden, "cross_origin", "")
		granted[api.Identity](t, a.ask("POST /api/names", "", `{"name":"Ada"}`, append(from, "Content-Type", "application/json")...))
	})
}

func TestMistakesInAClustersAddressesAreNamed(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		for public, want := range map[string]string{
			"": "needs a public URL", "play.example.org": "https://HOST", "https://play.example.org/" + strings.Repeat("x", maxAddress): "the limit is 200",
		} {
			if _, err := New(Config{Games: []*sametick.Game{f.game.Game}, Cluster: f.store.Line(), PublicURL: public}); !strings.Contains(code(err), want) {
				t.Errorf("%q gave %v", public, err)
			}
		}
		a := f.start()
		f.start(func(c *Config) { c.PublicURL = a.address })
		pass(2 * renewInterval)
		a.assertLogged("the same public URL")
	})
}

func TestALongListIsPushedLessOften(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", listedRoom)
		v.mu.Lock()
		v.rooms["long"] = &room{summary: api.Room{Public: true, Players: []string{"Bob"}, Name: strings.Repeat("x", watchRate)}}
		v.mu.Unlock()
		watcher, _ := v.socket(v.network.Link(), "/api/watch")
		watcher.SetReadLimit(-1)
		lists := pushes(watcher)
		<-lists
		start := time.Now()
		v.ticket(v.token("Cy"), ada.Room.ID)
		if strings.Contains(v.ask("GET /api/rooms", "", "").Body.String(), "Cy") {
			t.Error("a long list was made again at once")
		}
		if list := <-lists; !strings.Contains(list, "Cy") || time.Since(start).Round(time.Second/10) != time.Second {
			t.Errorf("after %v a watcher was sent %s", time.Since(start), list)
		}
	})
}
