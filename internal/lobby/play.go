package lobby

import (
	"context"
	"net/http"
	"time"

	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/transport"
)

// play connects the holder of a ticket to its seat.
func (l *Lobby) play(w http.ResponseWriter, r *http.Request) {
	t, s, err := l.admit(r)
	if err != nil {
		l.writeError(w, err)
		return
	}
	defer l.endSocket(t.guest)
	conn, err := transport.Accept(w, r)
	if err != nil {
		return // Accept has answered.
	}
	ended := l.ctx
	if s != nil {
		ended = s.room.ended
	}
	stop := context.AfterFunc(ended, conn.Close)
	defer stop()
	// Only the first packet spends the ticket and claims the seat, so a page may open both
	// transports and use one, and may connect ahead of a room that is moving here.
	deadline := time.AfterFunc(firstPacketLimit, conn.Close)
	if packet, err := conn.Receive(); deadline.Stop() && err == nil {
		if s = l.redeem(t); s != nil {
			stop() // The room has a goodbye to say before the connection closes.
			defer context.AfterFunc(s.room.ended, conn.Close)()
			s.attend(conn, packet)
		}
	}
	conn.Close()
	<-conn.Done()
}

// attend feeds a connection's packets to the room until either ends.
func (s *seat) attend(conn *transport.Conn, packet []byte) {
	r, game := s.room, s.room.keeper.(*server.Server)
	out := &outlet{Conn: conn, post: &r.post}
	if s.do(func(now time.Duration) error {
		r.meter.follow(out, s.player)
		return game.Connect(now, s.player, out)
	}) != nil {
		return
	}
	deliver := func(now time.Duration) error {
		out.received.count(packet)
		game.Receive(now, out, packet)
		return nil
	}
	// A flood ends the connection. Dropping the excess would break an ordered one's promise.
	for err := error(nil); err == nil && !s.floods() && r.do(deliver) == nil; {
		packet, err = conn.Receive()
	}
	_ = r.do(func(now time.Duration) error { // A closed room needs no telling.
		game.Disconnect(now, out)
		return nil
	})
}

// floods takes a packet from the seat's allowance, and reports whether there was none left.
func (s *seat) floods() bool {
	over := s.packets.spend() != nil
	if over {
		s.room.meter.flood.Add(1)
	}
	return over
}
