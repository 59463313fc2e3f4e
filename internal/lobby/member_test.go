package lobby

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/server"
)

const hostedRoom = `{"game":"dots","public":true,"hosted":true}`

// A tab is a page with a seat in a hosted room.
type tab struct {
	api.Ticket
	v      *venue
	token  string
	link   *lobbytest.Link
	socket *websocket.Conn

	mu  sync.Mutex
	got inbox
}

// An inbox is what a tab's socket has brought.
type inbox struct {
	members string // the last list, such as "1:Ada 2:Bob, host 1"
	texts   []api.MeshMessage
	packets [][]byte
	closed  bool
}

func (v *venue) sit(name, request, body string) *tab {
	v.t.Helper()
	token := v.token(name)
	return &tab{Ticket: granted[api.Ticket](v.t, v.ask(request, token, body)), v: v, token: token, link: v.network.Link()}
}

func (v *venue) hosts(name, room string) *tab { return v.sit(name, "POST /api/rooms", room) }

func (b *tab) invites(name string) *tab {
	return b.v.sit(name, "POST /api/rooms/"+b.Room.ID+"/join", "")
}

// trio connects Ada, Bob and Cy, who are peers 1, 2 and 3.
func (v *venue) trio() (ada, bob, cy *tab) {
	ada = v.hosts("Ada", hostedRoom).connects()
	return ada, ada.invites("Bob").connects(), ada.invites("Cy").connects()
}

// dials opens the tab's socket, and does not read it.
func (b *tab) dials() *tab {
	b.v.t.Helper()
	if b.socket != nil { // Its ticket is spent.
		b.Path = b.v.returns(b.token).Path
	}
	var status int
	if b.socket, status = b.v.socket(b.link, b.Path); b.socket == nil {
		b.v.t.Fatalf("the socket was refused with status %d", status)
	}
	b.socket.SetReadLimit(-1)
	synctest.Wait()
	return b
}

func (b *tab) connects() *tab { return b.dials().listens() }

func (b *tab) listens() *tab {
	b.got = inbox{}
	go func(socket *websocket.Conn) {
		for b.note(socket.Read(context.Background())) {
		}
	}(b.socket)
	synctest.Wait()
	return b
}

func (b *tab) note(kind websocket.MessageType, data []byte, err error) (open bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var list api.Members
	var text api.MeshMessage
	switch {
	case err != nil:
		b.got.closed = true
	case kind == websocket.MessageBinary:
		b.got.packets = append(b.got.packets, data)
	case json.Unmarshal(data, &list) == nil && list.Type == "members":
		var names []string
		for _, m := range list.Members {
			names = append(names, fmt.Sprint(m.Peer, ":", m.Name))
		}
		b.got.members = fmt.Sprint(strings.Join(names, " "), ", host ", list.Host)
	case json.Unmarshal(data, &text) == nil:
		b.got.texts = append(b.got.texts, text)
	}
	return err == nil
}

// collects waits for all that is on its way, and takes the messages out of the inbox.
func (b *tab) collects() inbox {
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	got := b.got
	b.got.texts, b.got.packets = nil, nil
	return got
}

func (b *tab) write(kind websocket.MessageType, data []byte) {
	_ = b.socket.Write(b.v.t.Context(), kind, data) // The inbox shows a socket that has closed.
}

func (b *tab) follows(host api.Peer) {
	b.write(websocket.MessageText, fmt.Appendf(nil, `{"type":"follow","host":%d}`, host))
	synctest.Wait()
}

func (b *tab) signals(to api.Peer, data string) {
	b.write(websocket.MessageText, encode(api.MeshMessage{Type: "signal", To: to, Data: data}))
}

func (b *tab) sends(to api.Peer, packet []byte) {
	b.write(websocket.MessageBinary, append(binary.BigEndian.AppendUint32(nil, uint32(to)), packet...))
}

func (b *tab) assertSees(members string) {
	b.v.t.Helper()
	if got := b.collects(); got.members != members || got.closed {
		b.v.t.Errorf("%s sees %q (closed: %v), want %q", b.Hosting.Name, got.members, got.closed, members)
	}
}

func (b *tab) assertDismissed(mention string) {
	b.v.t.Helper()
	got := b.collects()
	if len(got.texts) != 1 || got.texts[0].Type != "refusal" || !strings.Contains(got.texts[0].Error, mention) || !got.closed {
		b.v.t.Errorf("got %+v (closed: %v), want a refusal that mentions %q, and then the end", got.texts, got.closed, mention)
	}
}

func TestNewSocketReplacesTheOldAndFollowsNobody(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob, _ := v.trio()
		ada.follows(1)
		reloaded := (&tab{Ticket: v.returns(ada.token), v: v, link: ada.link}).connects()
		if !ada.collects().closed {
			t.Error("the old socket is still open")
		}
		pass(2 * server.SeatHold)
		reloaded.assertSees("1:Ada 2:Bob 3:Cy, host 0")
		bob.assertSees("1:Ada 2:Bob 3:Cy, host 0")
	})
}

func TestSilentMemberIsFoundOutByPings(t *testing.T) {
	story(t, func(_ *testing.T, v *venue) {
		ada, bob, _ := v.trio()
		ada.link.Down()
		pass(memberPing + socketPatience - time.Millisecond)
		bob.assertSees("1:Ada 2:Bob 3:Cy, host 0")
		pass(time.Millisecond)
		bob.assertSees("2:Bob 3:Cy, host 0")
	})
}

func TestTicketOpensOnlyItsOwnKindOfSocket(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		_, id := v.adaHosts()
		dedicated, hosted := v.ticket(v.token("Bob"), id).Path, v.hosts("Cy", hostedRoom).Path
		v.ask("GET "+strings.Replace(dedicated, PlayPath, meshPath, 1), "", "").
			refusedAs(t, http.StatusBadRequest, "bad_request", "is for /api/play")
		v.ask("GET "+strings.Replace(hosted, meshPath, PlayPath, 1), "", "").
			refusedAs(t, http.StatusBadRequest, "bad_request", "is for /api/mesh")
	})
}

func TestClosingEndsMembersSocketsAtOnceAndTellsOfNoDeparture(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada, bob, cy := v.trio()
		ada.invites("Deaf").dials()
		ada.follows(1)
		start := time.Now()
		v.Close()
		for _, b := range []*tab{ada, bob, cy} {
			if got := b.collects(); !got.closed || got.members != "1:Ada 2:Bob 3:Cy 4:Deaf, host 1" || len(got.texts) > 0 {
				t.Errorf("%s was left with %+v", b.Hosting.Name, got)
			}
		}
		if waited := time.Since(start); waited > 0 {
			t.Errorf("closing took %v", waited)
		}
	})
}
