package lobby

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
)

const (
	// memberPing is short because the others learn from the lobby that a member has gone.
	memberPing = 5 * time.Second

	// maxMeshMessage holds a signal even if JSON spells each of its bytes with six.
	maxMeshMessage = 7 * maxSignal
)

var errReplaced = errors.New("the seat has a newer socket")

// connectMember connects the holder of a ticket to the others in a hosted room.
func (l *Lobby) connectMember(w http.ResponseWriter, r *http.Request) {
	t, _, err := l.admit(r)
	if err != nil {
		l.writeError(w, err)
		return
	}
	defer l.endSocket(t.guest)
	s := l.redeem(t)
	if s == nil {
		l.writeError(w, errBadTicket)
		return
	}
	ctx, hangUp := context.WithCancel(l.ctx)
	defer hangUp()
	socket, err := acceptSocket(w, r, hangUp)
	if err != nil {
		return // Accept has answered.
	}
	defer socket.CloseNow()
	socket.SetReadLimit(maxMeshMessage)

	var writers sync.WaitGroup
	defer writers.Wait()
	defer hangUp()
	box := newOutbox(hangUp)
	writers.Go(func() { deliver(ctx, socket, box, s.room.meter.relay.sent) })
	writers.Go(func() { keepPinging(ctx, socket, hangUp) })
	s.attendMesh(ctx, socket, box)
}

// attendMesh feeds a socket's messages to the room until either ends.
func (s *seat) attendMesh(ctx context.Context, socket *websocket.Conn, box *outbox) {
	m := s.room.keeper.(*mesh)
	var self *member
	if s.do(func(time.Duration) error {
		self = m.member(api.Peer(s.player))
		m.connect(self, box)
		return nil
	}) != nil {
		return
	}
	defer func() {
		if s.room.lobby.ctx.Err() != nil {
			return // The last to be hung up on must not hear that the others have gone.
		}
		_ = s.do(func(now time.Duration) error { // A seat that is gone needs no telling.
			m.disconnect(now, self, box)
			return nil
		})
	}()
	for {
		kind, data, err := socket.Read(ctx)
		if err != nil {
			return
		}
		s.room.meter.relay.received.add(tally{1, len(data)})
		if err := s.do(func(time.Duration) error {
			if self.outbox != box {
				return errReplaced
			}
			return m.receive(self, frame{kind, data})
		}); err != nil {
			// A closing handshake could carry the reason, but nothing can cut one short.
			write(ctx, socket, frame{websocket.MessageText, encode(api.MeshMessage{Type: "refusal", Error: err.Error()})})
			return
		}
	}
}

func deliver(ctx context.Context, socket *websocket.Conn, box *outbox, sent flow) {
	defer box.hangUp()
	for {
		f, ok := box.next(ctx)
		if !ok || !write(ctx, socket, f) {
			return
		}
		sent.add(tally{1, len(f.data)})
	}
}

func write(ctx context.Context, socket *websocket.Conn, f frame) bool {
	return patiently(ctx, func(ctx context.Context) error { return socket.Write(ctx, f.kind, f.data) })
}

func keepPinging(ctx context.Context, socket *websocket.Conn, hangUp func()) {
	defer hangUp()
	for {
		select {
		case <-time.After(memberPing):
		case <-ctx.Done():
			return
		}
		if !patiently(ctx, socket.Ping) {
			return
		}
	}
}
