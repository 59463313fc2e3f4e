package admin

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/transport"
)

// A rough connection delays what a bot sends, and drops some of what it is sent.
type rough struct {
	*transport.Conn
	delay     atomic.Int64
	dropEvery int

	mu  sync.Mutex
	bot *client.Client
}

func (c *rough) Send(packet []byte) bool {
	packet = slices.Clone(packet)
	time.AfterFunc(time.Duration(c.delay.Load()), func() { c.Conn.Send(packet) })
	return true
}

// Ordered is false since timers that are due together fire in any order.
func (*rough) Ordered() bool { return false }

// play runs the bot until the test ends.
func (c *rough) play(t *testing.T, game *sametick.Game) {
	var err error
	if c.bot, err = client.New(client.Config{Game: game, Bot: true}); err != nil {
		t.Fatal(err)
	}
	began := time.Now()
	c.bot.Connect(0, c)
	var running sync.WaitGroup
	running.Go(func() {
		for n := 1; ; n++ {
			packet, err := c.Receive()
			if err != nil {
				return
			}
			if c.mu.Lock(); c.dropEvery == 0 || n%c.dropEvery != 0 {
				c.bot.Receive(time.Since(began), packet)
			}
			c.mu.Unlock()
		}
	})
	running.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(time.Second / 60) {
			c.mu.Lock()
			c.bot.Frame(time.Since(began))
			c.mu.Unlock()
		}
		c.Close()
		<-c.Done()
	})
	t.Cleanup(running.Wait)
}

func TestRoundTripBytesAndLateInputsAreThoseOfTheLink(t *testing.T) {
	story(t, func(t *testing.T, d *desk) {
		ticket := d.seated("Ada", "/api/rooms", `{"game": "dots"}`)
		conn, err := transport.DialWebSocket(t.Context(), d.network.Link().URL+ticket.Path)
		if err != nil {
			t.Fatal(err)
		}
		link := &rough{Conn: conn}
		link.delay.Store(int64(60 * time.Millisecond))
		link.play(t, d.dots)
		pass(10 * time.Second)
		d.within(8, 10, "round_trip_seconds_count", "websocket")
		d.is(0, "round_trip_seconds_bucket", "websocket", "0.05")
		d.is(d.read("round_trip_seconds_count", "websocket"), "round_trip_seconds_bucket", "websocket", "0.075")
		if ada := d.rooms()[0].Players[0]; ada.RoundTrip < 60 || ada.RoundTrip > 68 || ada.Loss != 0 {
			t.Errorf("Ada is listed as %+v", ada)
		}

		// The counts are up to a second behind the client's own.
		link.mu.Lock()
		stats := link.bot.Stats()
		link.mu.Unlock()
		d.within(0.85*float64(stats.BytesDown), float64(stats.BytesDown), "bytes_total", "websocket", "sent")
		d.within(0.85*float64(stats.BytesUp), float64(stats.BytesUp), "bytes_total", "websocket", "received")
		d.within(0.85*float64(stats.PacketsUp), float64(stats.PacketsUp), "packets_total", "websocket", "received")
		d.within(250, 320, "packets_arrived_total", "websocket")
		d.is(0, "packets_lost_total")

		late := d.read("late_inputs_total", "dots")
		link.delay.Store(int64(1500 * time.Millisecond))
		pass(5 * time.Second)
		d.within(late+1, late+10, "late_inputs_total", "dots")
	})
}

func TestLossIsCountedOverWebTransport(t *testing.T) {
	t.Parallel()
	listener, err := transport.Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(listener.Close)
	d := newDesk(t, lobby.Config{})
	go func() { _ = listener.Serve(d.Lobby) }()
	ticket := d.seated("Ada", "/api/rooms", `{"game": "dots"}`)
	conn, err := transport.DialWebTransport(t.Context(), fmt.Sprintf("https://%s%s", listener.Addr(), ticket.Path), listener.Certificates())
	if err != nil {
		t.Fatal(err)
	}
	(&rough{Conn: conn, dropEvery: 4}).play(t, d.dots)
	patience, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for d.read("packets_lost_total", "webtransport") < 3 && patience.Err() == nil {
		time.Sleep(100 * time.Millisecond)
	}
	if ada := d.rooms()[0].Players[0]; patience.Err() != nil || ada.Transport != "webtransport" || ada.Loss < 0.15 || ada.Loss > 0.6 {
		t.Errorf("with a packet in four dropped, Ada is listed as %+v", ada)
	}
}
