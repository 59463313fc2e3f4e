package lobby

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/remote"
)

// assertFollowed checks that a player is who it was, among the same others, and that everyone's score has gone on rising.
func assertFollowed(t *testing.T, p *lobbytest.Player, before lobbytest.View) {
	t.Helper()
	const longestGap = 200 * time.Millisecond
	after := p.Sees()
	if after.Status != client.Playing || after.Drops > 0 || after.Gap > longestGap || after.Player != before.Player || !slices.Equal(after.Seats, before.Seats) {
		t.Errorf("%s went from %+v to %+v", p.Name(), before, after)
	}
	for player, score := range before.Scores {
		if after.Scores[player] <= score {
			t.Errorf("%s saw the scores go from %v to %v", p.Name(), before.Scores, after.Scores)
		}
	}
}

func TestARollingRestartLosesNoPlayerAndNoScore(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, b, c *machine) {
		var players []*lobbytest.Player
		for i := range 4 {
			id, first, second := f.match(fmt.Sprint(i), remote.RoomOptions{Game: "dots", Public: true, Bots: i, Settings: map[string]string{"speed": "7"}})
			watcher := b.enter(fmt.Sprint("Sam", i))
			if _, err := watcher.Spectate(t.Context(), id); err != nil {
				t.Fatal(err)
			}
			players = append(players, first, second, f.plays(watcher))
			pass(time.Second)
		}
		list := a.ask("GET /api/rooms", "", "").Body.String()
		for _, old := range []*machine{a, b, c} {
			var before []lobbytest.View
			for _, p := range players {
				before = append(before, p.Sees())
			}
			if took, err := old.drains(time.Minute); took > moveNotice+drainInterval || err != nil {
				t.Errorf("a drain took %v: %v", took, err)
			}
			fresh := f.start()
			pass(2 * time.Second)
			for i, p := range players {
				assertFollowed(t, p, before[i])
			}
			if now := fresh.ask("GET /api/rooms", "", "").Body.String(); now != list {
				t.Errorf("the list was %sand is %s", list, now)
			}
		}
		for _, p := range players {
			if p.Sees().Moves == 0 {
				t.Errorf("%s never moved", p.Name())
			}
		}
	})
}

func TestWhatTheLobbyKnowsOfARoomMovesWithIt(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.hosts("Ada", listedRoom)
		pest, away := ada.invites("Pest"), ada.invites("Away")
		a.ask("POST /api/kick", ada.token, `{"name":"Pest"}`)
		old := f.at(ada.Server)
		if err := old.Drain(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, m := range f.all() { // The one that it left passes requests on for as long as it runs.
			m.ask("POST /api/rooms/"+ada.Room.ID+"/join", pest.token, "").refusedAs(t, http.StatusForbidden, "kicked", "10 min")
			m.ask("POST /api/kick", away.token, `{"name":"Ada"}`).refusedAs(t, http.StatusForbidden, "not_owner", "")
			if back := m.returns(away.token); back.Server != f.holder(ada.Room.ID).address {
				t.Errorf("one who was not connected is sent to %s", back.Server)
			}
		}
		old.ask("GET "+away.Path, "", "").refusedAs(t, http.StatusNotFound, "no_seat", "ask for another")
		if id := old.enter("Cy").Opens(publicRoom); f.holder(id) == old || old.Ready() {
			t.Error("a server that is draining took a room")
		}
	})
}

func TestAPlayerWhoIsSeatedJustBeforeAMoveFindsTheRoom(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.enter("Ada")
		_, _ = f.holder(ada.Opens(publicRoom)).drains(time.Minute)
		assertPlaysOn(t, f.plays(ada))
	})
}

func TestPlayersConnectAheadOfAMoveAndSoNeedNoHandshakeInThePause(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		old := f.start()
		id, ada, _ := f.match("", publicRoom)
		fresh := f.start()
		fresh.handshake = moveNotice - 100*time.Millisecond
		before := ada.Sees()
		if _, err := old.drains(time.Minute); err != nil || f.holder(id) != fresh {
			t.Fatal(err)
		}
		pass(time.Second)
		assertFollowed(t, ada, before)
	})
}

func TestATicketThatIsGivenAheadOfARoomTakesNoSeatBeforeIt(t *testing.T) {
	fleetStory(t, func(t *testing.T, _ *fleet, a, _, _ *machine) {
		doors, err := a.expect(&parcel{
			ID: "room", Request: api.RoomRequest{Game: "dots"}, Build: a.self.Build, Schema: a.self.Games["dots"],
			Seats: []packedSeat{{Guest: card{Digest: "d", Name: "Ada"}}},
		})
		if err != nil {
			t.Fatal(err)
		}
		socket, _ := a.socket(a.link, doors[0].Path)
		_ = socket.Write(t.Context(), websocket.MessageBinary, []byte("hello"))
		if waited := drain(socket); waited != 0 {
			t.Errorf("the connection lived for %v", waited)
		}
		pass(nameHold + sweepInterval)
		a.assertNothingIsHeld()
	})
}

func TestManyRoomsAreSharedOutAndAllMoveBeforeAShortDeadline(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		const rooms = maxPlans + 2
		old := f.start()
		for i := range rooms {
			p := old.enter(fmt.Sprint(i))
			p.Opens(remote.RoomOptions{Game: "dots", Settings: map[string]string{"tick": "4", "send": "4"}})
			p.Plays(f.game.Game, remote.WebSocket)
		}
		b, c := f.start(), f.start()
		if _, err := old.drains(time.Second); err != nil || len(b.allRooms()) != rooms/2 || len(c.allRooms()) != rooms/2 {
			t.Errorf("the others have %d and %d rooms: %v", len(b.allRooms()), len(c.allRooms()), err)
		}
	})
}

func TestAHostedRoomMovesWithItsPeers(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.hosts("Ada", hostedRoom)
		bob, cy := ada.invites("Bob"), ada.invites("Cy")
		a.ask("POST /api/leave", cy.token, "")
		_, _ = f.at(ada.Server).drains(time.Minute)
		home := f.holder(ada.Room.ID)
		for _, b := range []*tab{ada, bob} {
			b.v, b.link, b.Ticket = home.venue, home.link, home.returns(b.token)
			b.connects()
		}
		ada.follows(1)
		bob.assertSees("1:Ada 2:Bob, host 1")
		if peer := ada.invites("Di").Hosting.Peer; peer != 4 {
			t.Errorf("a newcomer is peer %d", peer)
		}
		pass(2 * keyLife)
		f.besides(home)[0].askName("Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
	})
}

func TestWithNowhereToGoMatchesPlayOnUntilThereIs(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		cy := f.start(func(c *Config) { c.MaxRooms = 1 }).enter("Cy")
		cy.Opens(remote.RoomOptions{Game: "dots"})
		f.plays(cy)
		old := f.start()
		id, ada, _ := f.match("", publicRoom)
		f.start(func(c *Config) { c.Build = "second" })
		f.start(func(c *Config) { c.Games = []*sametick.Game{lobbytest.Game()} })
		drained := make(chan time.Duration)
		go func() {
			took, _ := old.drains(time.Minute)
			drained <- took
		}()
		pass(20 * time.Second)
		old.ask("POST /api/quick", old.token("Di"), `{"game":"dots"}`).refusedAs(t, http.StatusServiceUnavailable, "draining", "no more rooms")
		if assertPlaysOn(t, ada); f.holder(id) != old {
			t.Fatal("the room went to a server that is full, or of another build or schema")
		}
		before, fresh := ada.Sees(), f.start()
		if took := <-drained; took > 22*time.Second+moveNotice || f.holder(id) != fresh {
			t.Errorf("the drain took %v", took)
		}
		pass(time.Second)
		assertFollowed(t, ada, before)
	})
}

func TestALoneServerDrainsUntilItsMatchesEndOrTheDeadline(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", listedRoom)
		time.AfterFunc(10*time.Second, func() { v.ask("POST /api/leave", ada.token, "") })
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		start := time.Now()
		if err := v.Drain(ctx); !errors.Is(err, context.DeadlineExceeded) || v.playersOf(ada.Room.ID) != "Ada" {
			t.Errorf("at the deadline, the drain gave %v", err)
		}
		v.ask("POST /api/rooms", v.token("Bob"), listedRoom).refusedAs(t, http.StatusServiceUnavailable, "draining", "")
		if err := v.Drain(t.Context()); err != nil || time.Since(start).Round(time.Second) != 10*time.Second {
			t.Errorf("after %v, the drain gave %v", time.Since(start), err)
		}
	})
}

func TestARoomWhoseMoveIsNotConfirmedIsOnOneServerAndLosesNothing(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		old := f.start()
		id, ada, _ := f.match("", publicRoom)
		fresh := f.start()
		pass(settleTime)
		before := ada.Sees()
		go func() { _, _ = old.drains(time.Minute) }()
		pass(time.Second)
		old.line.Lose(func(message []byte) bool {
			isReply := strings.Contains(string(message), `"reply"`)
			if isReply {
				go old.line.Set(lobbytest.Refusing)
			}
			return isReply
		})
		pass(moveNotice)
		if len(old.allRooms()) != 1 || len(fresh.allRooms()) != 1 {
			t.Fatal("the two servers do not both have the room")
		}
		old.line.Lose(nil)
		old.line.Set(lobbytest.Working)
		pass(time.Second)
		if assertFollowed(t, ada, before); f.holder(id) != old {
			t.Error("the room is not where its players are")
		}
		fresh.assertLogged("a later version")
		old.assertLogged("could not move")

		before = ada.Sees()
		pass(shunTime + moveNotice)
		if assertFollowed(t, ada, before); f.holder(id) != fresh {
			t.Error("there was no second try")
		}
	})
}

func TestARoomDoesNotWaitLongForAServerThatHasDied(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.hosts("Ada", hostedRoom)
		old := f.at(ada.Server)
		best := slices.DeleteFunc(old.peers("dots"), func(s directory.Server) bool { return s.ID == old.node.ID() })[0]
		f.at(best.URL).kill()
		pass(0) // Virtual time stands still while the room's goroutine waits for its lock.
		if took, err := old.drains(time.Minute); err != nil || took.Round(time.Second/2) != moveLimit+moveRetry+followTime {
			t.Errorf("the drain took %v: %v", took, err)
		}
		if players := f.holder(ada.Room.ID).playersOf(ada.Room.ID); players != "Ada" {
			t.Errorf("the room has %s", players)
		}
	})
}

func TestARoomThatIsTooLargeToSendStays(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.hosts("Ada", listedRoom)
		home := f.at(ada.Server)
		r := home.allRooms()[0]
		_ = r.do(func(time.Duration) error {
			r.bars = append(r.bars, bar{name: strings.Repeat("x", directory.MaxCall)})
			return nil
		})
		if _, err := home.drains(10 * time.Second); err == nil {
			t.Error("the room moved")
		}
		home.assertLogged("could not move", "larger than")
	})
}

func TestTheLongestDirectionsFitAGoodbye(t *testing.T) {
	hash := strings.Repeat("+", 44)
	door := api.Door{
		Server: strings.Repeat("x", maxAddress), WebTransport: true, Certificates: []string{hash, hash},
		Path: PlayPath + "?room=" + strings.Repeat("x", roomIDLength) + "&ticket=" + rand.Text(),
	}
	if size := len(encode(door)); size > protocol.MaxByeText {
		t.Errorf("they take %d bytes", size)
	}
}

// FuzzCalls has a server take any call from another, as from one of a different version.
func FuzzCalls(f *testing.F) {
	guest := `{"digest":"d","name":"Ada"}`
	f.Add(`{"request":{"pattern":"POST /api/rooms","body":"eyJnYW1lIjoiZG90cyJ9","from":"10.0.0.1:1","guest":` + guest + `}}`)
	f.Add(`{"room":{"id":"r","request":{"game":"dots","hosted":true},"version":"m","build":"first","schema":HASH,"seats":[{"guest":` + guest + `,"player":1}],"last_peer":1}}`)
	f.Add(`{"room":{"id":"r","request":{"game":"dots"},"version":"m","build":"first","schema":HASH,"checkpoint":"AAAA"}}`)
	f.Add(`{"replace":{"digest":"d","heir":` + guest + `}}`)
	f.Add(`{"expect":{"id":"r","request":{"game":"dots"},"build":"first","schema":HASH,"seats":[{"guest":` + guest + `,"player":1}]}}`)
	f.Add(`{"release":{"digest":"d","room":"r"}}`)
	f.Fuzz(func(t *testing.T, call string) {
		emptyFleetStory(t, func(t *testing.T, f *fleet) {
			m := f.start()
			_, ada, _ := f.match("", publicRoom)
			var r reply
			if err := json.Unmarshal(m.answerCall([]byte(strings.Replace(call, "HASH", fmt.Sprint(m.self.Games["dots"]), 1))), &r); err != nil {
				t.Error(err)
			}
			if assertPlaysOn(t, ada); strings.Contains(m.logged.String(), "panic") {
				t.Error(m.logged.String())
			}
		})
	})
}
