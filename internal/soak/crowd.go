//go:build unix

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/wait"
	"github.com/sametick/sametick/remote"
)

// What the tally counts, besides the matches of each game and transport.
const (
	visits     = "visits"
	opened     = "rooms opened, besides those of quick play"
	left       = "seats given up"
	abandoned  = "seats abandoned"
	resets     = "connections reset"
	stalls     = "clients stalled until they were dropped"
	returns    = "returns to a seat"
	lists      = "lists sent to watchers"
	relays     = "packets relayed in hosted rooms"
	matchesFor = "matches of %s over %s"
)

var transports = []remote.Transport{remote.WebSocket, remote.WebTransport}

// A crowd is bots that each make one visit after another, under a new name every time.
type crowd struct {
	url   string
	seed  uint64
	games []*sametick.Game
	tally *tally
	names atomic.Int64
}

func newCrowd(url string, seed uint64) *crowd {
	c := &crowd{url: url, seed: seed, games: []*sametick.Game{arena.Game(), shipyard.Game(), wizards.Game(), hoverjet.Game()}}
	expected := []string{visits, opened, left, abandoned, resets, stalls, returns, lists, relays}
	for _, game := range c.games {
		for _, transport := range transports {
			expected = append(expected, fmt.Sprintf(matchesFor, game.Name(), transport))
		}
	}
	c.tally = newTally(expected)
	return c
}

// gather starts the bots. Disperse returns once they have all vanished, wherever they were.
func (c *crowd) gather(ctx context.Context, bots int) (disperse func()) {
	web := &http.Transport{DialContext: dialAbrupt}
	http.DefaultClient.Transport = web
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for i := range bots {
		running.Go(func() {
			dice := rand.New(rand.NewPCG(c.seed, uint64(i)))
			for wait.For(ctx, upTo(dice, shortestStay)); ctx.Err() == nil; {
				c.tally.count(visits)
				if err := (&visit{crowd: c, dice: dice}).run(ctx); err != nil && ctx.Err() == nil {
					c.tally.fail(err)
					wait.For(ctx, time.Second)
				}
			}
		})
	}
	return func() {
		cancel()
		running.Wait()
		web.CloseIdleConnections()
	}
}

func (c *crowd) newName() string { return fmt.Sprintf("soak-%04x-%d", uint16(c.seed), c.names.Add(1)) }

func upTo(dice *rand.Rand, most time.Duration) time.Duration {
	return time.Duration(dice.Int64N(int64(most)))
}

// dialAbrupt makes connections that end with a reset, as those of a killed process may.
func dialAbrupt(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetLinger(0) // It would end politely instead.
	}
	return conn, err
}
