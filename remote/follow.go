package remote

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/transport"
)

// A scout connects to where a room is about to move, while play goes on where it is. A connection takes no seat until it is spoken on.
type scout struct {
	guest   *Guest
	running *sync.WaitGroup

	directions string
	door       *door // nil if the directions lead nowhere
	stop       context.CancelFunc
	found      chan *transport.Conn // gets nil if the dial fails
}

// heed starts on directions, unless they are the ones that it has.
func (s *scout) heed(ctx context.Context, directions string, kind Transport) {
	if directions == s.directions {
		return
	}
	s.recall()
	s.directions = directions
	var given api.Door
	if json.Unmarshal([]byte(directions), &given) != nil {
		return
	}
	d, err := s.guest.doorFrom(given)
	if err != nil {
		return
	}
	found := make(chan *transport.Conn, 1)
	ctx, s.stop = context.WithCancel(ctx)
	s.door, s.found = d, found
	s.running.Go(func() {
		conn, _ := d.dial(ctx, kind) // If it fails, so will the next try, which says why.
		found <- conn
	})
}

// recall gives up whatever the scout has found.
func (s *scout) recall() {
	if found := s.found; found != nil {
		s.stop()
		s.running.Go(func() {
			if conn := <-found; conn != nil {
				conn.Close()
				<-conn.Done()
			}
		})
	}
	s.directions, s.door, s.found = "", nil, nil
}

// follow returns a connection to the room where it has gone: the scout's, or else one by a new ticket.
func (s *scout) follow(ctx context.Context, kind Transport) (*transport.Conn, error) {
	defer s.recall()
	if s.found != nil {
		conn := <-s.found
		s.stop()
		s.found = nil
		s.guest.prefer(s.door.server)
		if conn != nil {
			return conn, nil
		}
	}
	return s.guest.connect(ctx, kind)
}
