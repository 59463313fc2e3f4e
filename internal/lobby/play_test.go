package lobby

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/remote"
)

// A turnstile counts the game's join and leave calls.
type turnstile struct{ joins, leaves atomic.Int64 }

func (v *venue) turnstile() *turnstile {
	count := new(turnstile)
	v.dots.OnJoin(func(*sametick.World, sametick.Player) { count.joins.Add(1) })
	v.dots.OnLeave(func(*sametick.World, sametick.Player) { count.leaves.Add(1) })
	return count
}

func TestReturnedPlayerOutlivesTheOldConnection(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		count := v.turnstile()
		ada, id := v.adaHosts()
		seat := ada.Sees().Player
		ada.Link.Down()
		ada.Link.Up()
		pass(2 * server.SeatHold)
		before := ada.Sees()
		pass(time.Second)
		if after := ada.Sees(); after.Drops != 1 || after.Player != seat || after.Snapshots == before.Snapshots {
			t.Errorf("Ada sees %+v, want play as player %d after one drop", after, seat)
		}
		if v.playersOf(id) != "Ada" || count.joins.Load() != 1 || count.leaves.Load() != 0 {
			t.Errorf("the game saw %d joins and %d leaves", count.joins.Load(), count.leaves.Load())
		}
	})
}

func TestSeatAndNameAreHeldForThirtySecondsAfterADrop(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		_, id := v.adaHosts()
		bob := v.enter("Bob")
		bob.Joins(id)
		bob.Plays(v.dots, remote.WebSocket)
		bob.Link.Reset()
		bob.Link.Down()
		pass(server.SeatHold - time.Second)
		if players := v.playersOf(id); players != "Ada,Bob" {
			t.Errorf("just before the hold is over, the room holds %s", players)
		}
		pass(2 * time.Second)
		if players := v.playersOf(id); players != "Ada" {
			t.Errorf("just after the hold is over, the room holds %s", players)
		}
		v.token("Bob")
	})
}

func TestDropAtAnyStepOfJoiningLeaksNothing(t *testing.T) {
	ticketed := func(v *venue, id string) string { return v.ticket(v.token("Bob"), id).Path }
	for step, reach := range map[string]func(v *venue, id string) *lobbytest.Link{
		"named": func(v *venue, _ string) *lobbytest.Link { return v.enter("Bob").Link },
		"seated": func(v *venue, id string) *lobbytest.Link {
			ticketed(v, id)
			return v.network.Link()
		},
		"connected": func(v *venue, id string) *lobbytest.Link {
			link := v.network.Link()
			v.socket(link, ticketed(v, id))
			return link
		},
		"spoken": func(v *venue, id string) *lobbytest.Link {
			link := v.network.Link()
			socket, _ := v.socket(link, ticketed(v, id))
			_ = socket.Write(v.t.Context(), websocket.MessageBinary, []byte("not a greeting"))
			return link
		},
		"playing": func(v *venue, id string) *lobbytest.Link {
			bob := v.enter("Bob")
			bob.Joins(id)
			bob.Plays(v.dots, remote.WebSocket)
			return bob.Link
		},
	} {
		t.Run(step, func(t *testing.T) {
			story(t, func(t *testing.T, v *venue) {
				count := v.turnstile()
				ada, id := v.adaHosts()
				link := reach(v, id)
				pass(0)
				link.Down()
				pass(server.SeatHold + 15*time.Second)
				if players, inside := v.playersOf(id), count.joins.Load()-count.leaves.Load(); players != "Ada" || inside != 1 {
					t.Errorf("the room holds %s, and the game counts %d", players, inside)
				}
				v.token("Bob")
				ada.Link.Down()
				pass(server.SeatHold + 15*time.Second)
				v.assertNothingIsHeld()
			})
		})
	}
}

func TestSilentConnectionIsClosedWithoutTakingTheSeat(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, id := v.adaHosts()
		socket, _ := v.socket(v.network.Link(), v.doorTo(v.rooms[id].seats[0]).Path)
		if waited := drain(socket); waited != firstPacketLimit {
			t.Errorf("the connection was closed after %v, want %v", waited, firstPacketLimit)
		}
		assertPlaysOn(t, ada)
	})
}

func TestConnectionThatOutlastsItsSeatCannotTakeTheNextHolders(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		_, id := v.adaHosts()
		token := v.token("Bob")
		stale, _ := v.socket(v.network.Link(), v.ticket(token, id).Path)
		v.ask("POST /api/leave", token, "")
		cy := v.enter("Cy")
		cy.Joins(id)
		cy.Plays(v.dots, remote.WebSocket)
		_ = stale.Write(t.Context(), websocket.MessageBinary, []byte("hello"))
		if waited := drain(stale); waited != 0 {
			t.Errorf("the stale connection lived for %v", waited)
		}
		assertPlaysOn(t, cy)
	})
}

func TestFloodOfPacketsEndsOnlyThatConnection(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, id := v.adaHosts()
		token := v.token("Bob")
		socket, _ := v.socket(v.network.Link(), v.ticket(token, id).Path)
		ended := make(chan time.Duration, 1)
		go func() { ended <- drain(socket) }()
		for i := range packetPace.burst + 1 {
			if err := socket.Write(t.Context(), websocket.MessageBinary, []byte{byte(i), byte(i >> 8), 0xff}); err != nil {
				t.Fatalf("packet %d, within the burst, gave %v", i, err)
			}
		}
		if waited := <-ended; waited > time.Second {
			t.Errorf("the flood was let be for %v", waited)
		}
		again, _ := v.socket(v.network.Link(), v.returns(token).Path)
		_ = again.Write(t.Context(), websocket.MessageBinary, []byte("more"))
		if waited := drain(again); waited > time.Second {
			t.Errorf("a new connection began a new burst, and lived for %v", waited)
		}
		assertPlaysOn(t, ada)
	})
}

func TestMalformedPacketsAreDroppedAndCounted(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, id := v.adaHosts()
		socket, _ := v.socket(v.network.Link(), v.ticket(v.token("Bob"), id).Path)
		go drain(socket)
		for range 3 {
			_ = socket.Write(t.Context(), websocket.MessageBinary, nil)
		}
		assertPlaysOn(t, ada)
		v.Close()
		v.assertLogged("malformed packets", "count=3")
	})
}

func TestOneNameHasOnlySoManyConnections(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		_, id := v.adaHosts()
		link, path := v.network.Link(), v.ticket(v.token("Bob"), id).Path
		for i := range maxSockets + 1 {
			if _, status := v.socket(link, path); (status == http.StatusTooManyRequests) != (i == maxSockets) {
				t.Errorf("connection %d got %d", i+1, status)
			}
		}
		link.Reset()
		pass(0)
		if _, status := v.socket(link, path); status != http.StatusSwitchingProtocols {
			t.Errorf("with the others closed, a connection got %d", status)
		}
	})
}
