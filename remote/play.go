package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/transport"
)

const (
	// usualFrame is the frame of a common display.
	usualFrame = time.Second / 60

	// inbox holds two of the longest snapshots while a frame is being drawn.
	inbox = 64
)

// PlayOptions say how [Guest.Play] runs a client. The zero value works.
type PlayOptions struct {
	Transport Transport
	// Frame is the time between frames. The default is a sixtieth of a second.
	Frame time.Duration
	// OnFrame is called after each frame: draw the client's world and set its input
	// here. Play owns the client at all other times.
	OnFrame func()
	// OnDrop is called when the connection is lost. There are no frames until it is back.
	OnDrop func(cause error)
	// OnMove is called once the guest has followed its room to another server, which is no drop.
	OnMove func()
}

var (
	errSilent = errors.New("the server has fallen silent")
	errHosted = errors.New("this room runs in a player's browser, and only a browser can play in it: join one that the server runs")
)

// epoch starts the clock that clients are given, so one can be played more than once.
var epoch = time.Now()

// Play connects c to the guest's seat and runs it. After a drop it returns to the
// same seat, and it follows a room that moves. It returns nil once ctx is done, with the seat still held as after
// a drop, or else the reason why play ended.
func (g *Guest) Play(ctx context.Context, c *client.Client, options PlayOptions) error {
	if !g.seated {
		return errNoSeat
	}
	if g.room.Hosted {
		return errHosted
	}
	if options.Frame < 0 {
		return fmt.Errorf("a frame cannot last %v: use a positive time, or 0 for the default", options.Frame)
	}
	var closing sync.WaitGroup
	defer closing.Wait()
	ahead := scout{guest: g, running: &closing}
	defer ahead.recall()
	conn, err := g.connectFirst(ctx, options.Transport)
	for err == nil {
		kind := options.Transport
		if conn.Ordered() { // There is no need to find out again that UDP is blocked.
			kind = WebSocket
		}
		cause := run(ctx, c, conn, options, &closing, func(directions string) { ahead.heed(ctx, directions, kind) })
		if ctx.Err() != nil {
			break
		}
		if c.Status() == client.Ended {
			return c.Err()
		}
		if directions, moved := c.Directions(); moved || directions != "" { // The last word may have been lost.
			ahead.heed(ctx, directions, kind)
			if conn, cause = ahead.follow(ctx, kind); cause == nil {
				if options.OnMove != nil {
					options.OnMove()
				}
				continue
			}
		}
		if options.OnDrop != nil {
			options.OnDrop(cause)
		}
		conn, err = g.redial(ctx, options.Transport)
	}
	if ctx.Err() != nil {
		return nil // Whatever failed was interrupted by the caller.
	}
	return err
}

// connectFirst has a second try in a cluster, where the room may have moved since the seat was given.
func (g *Guest) connectFirst(ctx context.Context, kind Transport) (*transport.Conn, error) {
	inCluster := g.door != nil && g.door.Server != ""
	conn, err := g.connect(ctx, kind)
	if err != nil && inCluster {
		return g.connect(ctx, kind)
	}
	return conn, err
}

// run plays over one connection, begins to close it, and returns why it was of no more use.
func run(ctx context.Context, c *client.Client, conn *transport.Conn, options PlayOptions, closing *sync.WaitGroup, heed func(directions string)) error {
	packets := make(chan []byte, inbox)
	var ended error // set before packets is closed
	go func() {
		defer close(packets)
		for {
			var packet []byte
			if packet, ended = conn.Receive(); ended != nil {
				return
			}
			packets <- packet
		}
	}()
	defer closing.Go(func() {
		conn.Close()
		for range packets { //nolint:revive // The reader must be unblocked to see the close.
		}
		<-conn.Done()
	})

	frames := time.NewTicker(cmp.Or(options.Frame, usualFrame))
	defer frames.Stop()
	c.Connect(time.Since(epoch), conn)
	for c.Status() != client.Ended {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case packet, open := <-packets:
			if !open {
				return ended
			}
			c.Receive(time.Since(epoch), packet)
			directions, moved := c.Directions()
			if heed(directions); moved {
				return nil
			}
		case <-frames.C:
			c.Frame(time.Since(epoch))
			if c.Status() == client.Lost {
				return errSilent
			}
			if options.OnFrame != nil {
				options.OnFrame()
			}
		}
	}
	return c.Err()
}
