package lobby

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/lobbytest"
)

// asItSendsARoom starts something once the server has packed a room, and has the parcel wait until that is under way.
// It gives up the processor to do so, since time stands still while anything waits for the room.
func (m *machine) asItSendsARoom(start func(), underWay func() bool) {
	m.justBefore(func() {
		go start()
		for !underWay() {
			runtime.Gosched()
		}
	}, "publish", `"body":{"room"`)
}

func (m *machine) mustDrain() {
	m.t.Helper()
	if _, err := m.drains(time.Minute); err != nil {
		m.t.Error(err)
	}
}

func TestASeatThatANewTabTakesOverAsItMovesIsKept(t *testing.T) {
	for asked := range 3 {
		fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
			bob := a.hosts("Bob", listedRoom)
			for _, m := range f.all() {
				m.admits(map[string]Account{"ada": {Subject: "1"}})
			}
			oldTab, newTab := a.signIn("ada", "Ada").Token, make(chan string, 1)
			a.ticket(oldTab, bob.Room.ID)
			old := f.at(bob.Server)
			old.asItSendsARoom(func() { newTab <- f.all()[asked].signIn("ada", "Ada").Token }, func() bool { return old.guestBy(digestOf(oldTab)) == nil })
			old.mustDrain()
			token := <-newTab
			pass(renewInterval)
			for _, m := range f.besides(old) {
				if back := m.returns(token); len(back.Room.Players) != 2 {
					t.Errorf("the room has %v", back.Room.Players)
				}
			}
		})
	}
}

func TestASeatThatIsGivenUpForAnotherAsItMovesIsFreed(t *testing.T) {
	emptyFleetStory(t, func(_ *testing.T, f *fleet) {
		old := f.start()
		ada := old.hosts("Ada", listedRoom)
		cy := ada.invites("Cy").token
		full := f.start(func(c *Config) { c.MaxRooms, c.Build = 1, "second" })
		bob := full.hosts("Bob", listedRoom)
		f.start()
		pass(settleTime)
		old.asItSendsARoom(func() { full.ticket(cy, bob.Room.ID) }, func() bool {
			server, _ := full.node.Get(seatKey(digestOf(cy)))
			return server == full.node.ID()
		})
		old.mustDrain()
		f.assertAllList("[Ada Bob,Cy]")
	})
}

func TestASeatThatMovesAsItIsClaimedIsFound(t *testing.T) {
	for _, claim := range []string{"by a join", "by a renewal"} {
		fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
			ada := a.hosts("Ada", listedRoom)
			old := f.at(ada.Server)
			bob := old.token("Bob")
			if claim == "by a renewal" {
				old.ticket(bob, ada.Room.ID)
			}
			old.justBefore(func() { _ = old.Drain(t.Context()) }, "claim "+seatKey(digestOf(bob)))
			if claim == "by a renewal" {
				old.hold(old.guestBy(digestOf(bob)))
			} else {
				old.ticket(bob, ada.Room.ID)
			}
			old.mustDrain()
			for _, m := range f.besides(old) {
				if back := m.returns(bob); len(back.Room.Players) != 2 {
					t.Errorf("claimed %s, the room has %v", claim, back.Room.Players)
				}
			}
		})
	}
}

func TestACopyThatAnUnconfirmedMoveLeftNeverOutranksTheRoom(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		old := f.start()
		id, ada, _ := f.match("", publicRoom)
		copied := f.start()
		pass(settleTime)
		copied.justBefore(func() { old.line.Set(lobbytest.Refusing) }, "publish", `"rooms"`)
		go func() { _, _ = old.drains(time.Minute) }()
		pass(moveNotice + time.Second)
		for range 2 {
			next := f.start()
			if copied.mustDrain(); len(next.allRooms()) != 1 {
				t.Fatal("the copy did not move")
			}
			copied = next
		}
		before := ada.Sees()
		old.line.Set(lobbytest.Working)
		pass(time.Second)
		if assertFollowed(t, ada, before); f.holder(id) != old {
			t.Error("the room is not where its players were")
		}
	})
}

func TestARoomThatHasJustComeWaitsForItsPlayersBeforeItMovesAgain(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, _, _, _ *machine) {
		id, ada, _ := f.match("", publicRoom)
		first := f.holder(id)
		go first.mustDrain()
		pass(time.Second)
		before := ada.Sees()
		first.justBefore(func() {
			for _, m := range f.besides(first) {
				if len(m.allRooms()) > 0 {
					m.node.Drain()
					newMover(m.Lobby).work(t.Context())
				}
			}
		}, "hear", `"reply"`)
		pass(moveNotice - time.Second/2)
		f.holder(id).mustDrain()
		pass(time.Second)
		assertFollowed(t, ada, before)
	})
}

func TestARoomThatOneServerRefusesGoesToAnother(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		old := f.start()
		ada := old.hosts("Ada", listedRoom)
		unwilling, small := f.start(), f.start(func(c *Config) { c.MaxRooms = 1 })
		unwilling.capacity = 0 // The others still take it to have the most room.
		if old.mustDrain(); f.holder(ada.Room.ID) != small {
			t.Error("the room did not get to the server that would take it")
		}
	})
}

func TestThoseWithNoDirectionsCanAskTheOnlyServerThatTheyKnow(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		old := f.start()
		ada, bob := old.hosts("Ada", hostedRoom), old.enter("Bob")
		ada.link = old.link
		ada.connects()
		bob.Opens(publicRoom)
		fresh := f.start()
		go old.mustDrain()
		pass(3 * time.Second / 4)
		if back := old.returns(ada.token); back.Server != fresh.address {
			t.Errorf("a member of a hosted room is sent to %s", back.Server)
		}
		assertPlaysOn(t, f.plays(bob))
	})
}

func TestTheFirstBackInAHostedRoomThatMovedIsNotToldThatTheHostHasGone(t *testing.T) {
	for _, hostReturns := range []bool{true, false} {
		fleetStory(t, func(_ *testing.T, f *fleet, a, _, _ *machine) {
			ada := a.hosts("Ada", hostedRoom)
			bob, old := ada.invites("Bob"), f.at(ada.Server)
			ada.invites("Away")
			ada.link, bob.link = old.link, old.link
			ada.connects()
			bob.connects()
			go old.mustDrain()
			pass(100 * time.Millisecond)
			home := f.holder(ada.Room.ID)
			ada.link, bob.link, bob.v, ada.v = home.link, home.link, home.venue, home.venue
			bob.connects().assertSees("")
			if hostReturns {
				ada.connects()
				bob.assertSees("1:Ada 2:Bob, host 0")
			} else {
				pass(2 * time.Second)
				bob.assertSees("2:Bob, host 0")
			}
		})
	}
}

func TestPlayersWhoCameWithTheirRoomAreToldWhenItsServerStops(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, _, _, _ *machine) {
		id, ada, bob := f.match("", publicRoom)
		f.holder(id).mustDrain()
		pass(time.Second)
		f.holder(id).Close()
		for _, p := range []*lobbytest.Player{ada, bob} {
			if err := p.Ending(); !strings.Contains(code(err), "shutting down") || p.Sees().Drops > 0 {
				t.Errorf("%s was told %v", p.Name(), err)
			}
		}
	})
}

func TestASeatThatMovesToWhereItsGuestHasAnOlderOneIsKept(t *testing.T) {
	emptyFleetStory(t, func(_ *testing.T, f *fleet) {
		old := f.start()
		ada := old.hosts("Ada", listedRoom)
		fresh := f.start()
		cy := fresh.hosts("Bob", listedRoom).invites("Cy").token
		pass(settleTime)
		fresh.line.Lose(func(message []byte) bool { return strings.Contains(string(message), `"release"`) })
		old.ticket(cy, ada.Room.ID)
		old.mustDrain()
		f.assertAllList("[Ada,Cy Bob]")
	})
}
