package lobby

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
)

// opens reports whether a path leads to a seat, and spends its ticket if so.
func (m *machine) opens(path string) bool {
	socket, status := m.socket(m.link, path)
	if socket == nil {
		if status != http.StatusNotFound {
			m.t.Errorf("%s was refused with status %d", path, status)
		}
		return false
	}
	go drain(socket)
	_ = socket.Write(m.t.Context(), websocket.MessageBinary, []byte{0, 0, 0, 0, 0})
	pass(0)
	return true
}

func TestTicketsThatAreExpiredForgedReplayedOrForAnotherRoomAreRefused(t *testing.T) {
	for _, kind := range []string{listedRoom, hostedRoom} {
		fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) { tryTickets(t, f, a, kind) })
	}
}

func tryTickets(t *testing.T, f *fleet, a *machine, kind string) {
	t.Helper()
	ada := a.hosts("Ada", kind)
	home := f.at(ada.Server)
	for i := range 3 { // One of these rooms is on the same server.
		a.hosts("Name "+string(rune('A'+i)), kind)
	}
	before, _, _ := strings.Cut(ada.Path, "ticket=")
	if home.opens(before+"ticket="+strings.Repeat("A", 26)) || home.opens(before+"ticket=") || home.opens(before+"ticket="+ada.token) {
		t.Error("a forged ticket was taken")
	}
	if home.opens(strings.Replace(ada.Path, ada.Room.ID, home.allRooms()[1].id, 1)) || f.besides(home)[0].opens(ada.Path) {
		t.Error("a ticket was taken for another room, or by another server")
	}
	if !home.opens(ada.Path) || home.opens(ada.Path) {
		t.Error("a ticket was not good exactly once")
	}
	if earlier, later := a.returns(ada.token), a.returns(ada.token); home.opens(earlier.Path) || !home.opens(later.Path) {
		t.Error("a new ticket did not take the place of the last")
	}
	for wait, good := range map[time.Duration]bool{api.TicketLife: true, api.TicketLife + time.Millisecond: false} {
		// Each has a new seat, since the two waits together outlast a seat's hold.
		guest := a.hosts("Waits "+wait.String(), kind)
		if pass(wait); f.at(guest.Server).opens(guest.Path) != good {
			t.Errorf("after %v, it is %v that a ticket is good", wait, !good)
		}
	}
}

func TestOfTwoConnectionsWithOneTicketOnlyTheFirstToSpeakIsSeated(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		path := v.hosts("Ada", listedRoom).Path
		first, _ := v.socket(v.network.Link(), path)
		second, _ := v.socket(v.network.Link(), path)
		lived := make(chan time.Duration)
		for _, socket := range []*websocket.Conn{first, second} {
			go func() { lived <- drain(socket) }()
			_ = socket.Write(t.Context(), websocket.MessageBinary, []byte("hello"))
			pass(0)
		}
		if short := <-lived; short != 0 || v.Rooms()[0].Players[0].Transport == "" || second.Ping(t.Context()) == nil {
			t.Errorf("the second connection lived for %v, or put out the first", short)
		}
		<-lived
	})
}
