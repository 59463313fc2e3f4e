//go:build !js

package cli

import (
	"errors"
	"time"
)

// Together these stay under the 2 s in which a server promises to exit.
const (
	// goodbyeTime outlasts the second that a connection gets to deliver its last packets.
	goodbyeTime = 1200 * time.Millisecond
	// cutOffTime is for what was waiting on a peer to notice that the ports have closed.
	cutOffTime = 600 * time.Millisecond
)

var errAbandoned = errors.New("stopped without waiting any longer for a room or a connection: a game's code may be stuck in a loop")

// shutDown closes the rooms while the ports are still open, so that players are told why, and then
// the ports. Each function returns once its goroutines have ended.
func shutDown(closeRooms, closePorts func()) error {
	rooms := inBackground(closeRooms)
	select {
	case <-rooms:
	case <-time.After(goodbyeTime):
	}
	cutOff := time.After(cutOffTime)
	for _, done := range []<-chan struct{}{inBackground(closePorts), rooms} {
		select {
		case <-done:
		case <-cutOff:
			return errAbandoned
		}
	}
	return nil
}

func inBackground(f func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	return done
}
