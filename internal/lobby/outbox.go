package lobby

import (
	"context"
	"sync"

	"github.com/coder/websocket"
)

const (
	// maxWaiting bounds the bytes of signals that wait for one socket, and apart from
	// them the bytes of packets. It holds the longest burst from one other member.
	maxWaiting = 512 << 10

	// frameCost is counted for each message besides its length, for the memory that it takes.
	frameCost = 128
)

type frame struct {
	kind websocket.MessageType
	data []byte
}

func (f frame) cost() int { return frameCost + len(f.data) }

// An outbox holds what is on its way to one member, so that no sender waits for a slow reader.
type outbox struct {
	hangUp func() // ends the socket
	filled chan struct{}

	mu      sync.Mutex
	members []byte // the newest list, unless it has been sent
	frames  []frame
	waiting map[websocket.MessageType]int
}

func newOutbox(hangUp func()) *outbox {
	return &outbox{hangUp: hangUp, filled: make(chan struct{}, 1), waiting: map[websocket.MessageType]int{}}
}

// setMembers replaces any list that still waits. It is never dropped, and goes
// first, so that a member is known before anything from it arrives.
func (o *outbox) setMembers(list []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.members = list
	o.wake()
}

// add drops a message for which there is no room.
func (o *outbox) add(f frame) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.waiting[f.kind]+f.cost() <= maxWaiting {
		o.waiting[f.kind] += f.cost()
		o.frames = append(o.frames, f)
		o.wake()
	}
}

func (o *outbox) wake() {
	select {
	case o.filled <- struct{}{}:
	default:
	}
}

// next waits for a message, and reports false if ctx ends first.
func (o *outbox) next(ctx context.Context) (frame, bool) {
	for {
		if f, ok := o.take(); ok {
			return f, true
		}
		select {
		case <-o.filled:
		case <-ctx.Done():
			return frame{}, false
		}
	}
}

func (o *outbox) take() (f frame, ok bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.members != nil:
		f, o.members = frame{websocket.MessageText, o.members}, nil
	case len(o.frames) > 0:
		f, o.frames[0] = o.frames[0], frame{}
		o.frames = o.frames[1:]
		o.waiting[f.kind] -= f.cost()
	default:
		return f, false
	}
	return f, true
}
