package lobby

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sametick/sametick/internal/api"
)

// roomPatience is how long a request waits for a room. Only game code that is stuck takes so long.
const roomPatience = 2 * time.Second

var errBusy = &refusalError{
	Refusal: api.Refusal{Code: "room_busy", Message: "that room is not responding: try again, or pick another"},
	status:  http.StatusServiceUnavailable, retryAfter: 1,
}

// ask is like do for a request, which a stuck room must not keep for ever. If it returns errBusy, f is never run.
func (r *room) ask(f func(now time.Duration) error) error {
	if r.overdue.Load() > 0 {
		return errBusy
	}
	var settled atomic.Bool // by whichever comes first: the room's lock, or the end of patience
	answer := r.await(func() error {
		return r.do(func(now time.Duration) error {
			if settled.Swap(true) {
				return nil
			}
			return f(now)
		})
	})
	if len(answer) == 0 && !settled.Swap(true) {
		return errBusy
	}
	return <-answer
}

// await starts something that needs the room, and returns once its answer is ready or is overdue.
func (r *room) await(work func() error) <-chan error {
	answer, returned := make(chan error, 1), make(chan struct{})
	release := sync.OnceFunc(func() { close(returned) })
	go func() {
		late := time.AfterFunc(roomPatience, func() {
			r.overdue.Add(1)
			release()
		})
		if answer <- work(); !late.Stop() {
			r.overdue.Add(-1)
		}
		release()
	}()
	<-returned
	return answer
}
