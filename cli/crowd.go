//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/remote"
)

const (
	// joinLimit is how long the last bot may take to see its first snapshot.
	joinLimit = 30 * time.Second

	// farewellLimit bounds giving up a bot's name. A server that misses it frees the name by itself.
	farewellLimit = 3 * time.Second
)

// A crowd is bots that play on a server, each with a name and a connection of its own.
type crowd struct {
	ctx       context.Context // done when any bot fails, with its error as the cause
	stop      context.CancelCauseFunc
	game      *sametick.Game
	url       string
	login     credentials
	transport remote.Transport
	tag       uint32 // keeps the names of two crowds on one server apart
	bots      []*bot
	running   sync.WaitGroup
}

type bot struct {
	name    string
	playing chan struct{} // closed at the first frame of the game
	arrive  func()        // closes it

	mu           sync.Mutex
	seen         tally // in all its seats
	lastSnapshot time.Time
}

func newCrowd(ctx context.Context, game *sametick.Game, url string, transport remote.Transport) *crowd {
	c := &crowd{game: game, url: url, login: asGuest, transport: transport, tag: rand.Uint32N(1 << 24)}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	return c
}

// add starts a bot in the seat that sit finds for it. If it loses that, as when its server is killed, sit finds it another.
func (c *crowd) add(sit func(*remote.Guest) error) error {
	b := &bot{name: fmt.Sprintf("bot-%06x-%d", c.tag, len(c.bots)+1), playing: make(chan struct{})}
	b.arrive = sync.OnceFunc(func() { close(b.playing) })
	guest, err := c.login.enter(c.ctx, c.url, b.name)
	if err != nil {
		return c.fail(err)
	}
	if err := sit(guest); err != nil {
		c.dismiss(guest)
		return c.fail(fmt.Errorf("bot %d was refused a seat: %w", len(c.bots)+1, err))
	}
	c.bots = append(c.bots, b)
	c.running.Go(func() {
		defer c.dismiss(guest)
		err := b.play(c, guest)
		for errors.Is(err, remote.ErrSeatLost) {
			b.note(func(seen *tally) { seen.seatsLost++ })
			if refused := sit(guest); refused != nil {
				err = fmt.Errorf("%w, and another was refused: %w", err, refused)
				break
			}
			err = b.play(c, guest)
		}
		if err != nil {
			c.stop(fmt.Errorf("%s stopped playing: %w", b.name, err))
		}
	})
	return nil
}

// fail stops the crowd and returns the first failure, of which err may be only a result.
func (c *crowd) fail(err error) error {
	c.stop(err)
	return context.Cause(c.ctx)
}

func (c *crowd) dismiss(guest *remote.Guest) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.ctx), farewellLimit)
	defer cancel()
	_ = guest.Close(ctx)
}

func (c *crowd) awaitPlaying() error {
	limit := time.After(joinLimit)
	for _, b := range c.bots {
		select {
		case <-b.playing:
		case <-c.ctx.Done():
			return context.Cause(c.ctx)
		case <-limit:
			return fmt.Errorf("%s was sent no game within %v: use fewer bots, or another --transport", b.name, joinLimit)
		}
	}
	return nil
}

// disperse returns once every bot has left.
func (c *crowd) disperse() {
	c.stop(nil)
	c.running.Wait()
}

func (c *crowd) tally() tally {
	var sum tally
	for _, b := range c.bots {
		b.mu.Lock()
		sum.add(b.seen)
		// A wait that is not over yet is a gap too.
		sum.LongestGap = max(sum.LongestGap, time.Since(b.lastSnapshot))
		b.mu.Unlock()
	}
	return sum
}

func (b *bot) note(change func(seen *tally)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(&b.seen)
}

// play runs a new client in the seat that the guest has.
func (b *bot) play(c *crowd, guest *remote.Guest) error {
	player, err := client.New(client.Config{Game: c.game, Bot: true, Seed: rand.Uint64()})
	if err != nil {
		return err
	}
	var earlier client.Stats
	b.note(func(seen *tally) { earlier = seen.Stats })
	return guest.Play(c.ctx, player, remote.PlayOptions{
		Transport: c.transport,
		OnFrame: func() {
			b.note(func(seen *tally) {
				now := tally{Stats: player.Stats()}
				now.add(tally{Stats: earlier})
				if now.Snapshots > seen.Snapshots {
					if seen.Snapshots == earlier.Snapshots && seen.Snapshots > 0 { // No client knows of the wait between two seats.
						earlier.LongestGap = max(earlier.LongestGap, time.Since(b.lastSnapshot))
					}
					b.lastSnapshot = time.Now()
				}
				seen.Stats = now.Stats
				seen.LongestGap = max(seen.LongestGap, earlier.LongestGap)
			})
			if player.Status() == client.Playing {
				b.arrive()
			}
		},
		OnDrop: func(error) { b.note(func(seen *tally) { seen.disconnects++ }) },
		OnMove: func() { b.note(func(seen *tally) { seen.moves++ }) },
	})
}
