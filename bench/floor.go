package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/sametick/sametick/internal/transport"
	"github.com/sametick/sametick/remote"
)

// tryFloor measures a server that does no game work, on the traffic of a trial of Sametick.
func (k *kit) tryFloor(ctx context.Context, w workload, over remote.Transport, like trial) (trial, error) {
	server, err := startServer(ctx, "the floor", k.floor,
		fmt.Sprint("-size=", math.Round(like.Down/like.PacketsDown)), fmt.Sprint("-packets=", like.PacketsDown), fmt.Sprint("-bursts=", sendRate))
	if err != nil {
		return trial{}, err
	}
	defer server.stop()
	clients := &idlers{}
	defer clients.stop()
	for range w.clients() {
		var conn *transport.Conn
		if over == remote.WebTransport {
			conn, err = transport.DialWebTransport(ctx, strings.Replace(server.address(), "http", "https", 1), server.greeting[2:])
		} else {
			conn, err = transport.DialWebSocket(ctx, server.address())
		}
		if err != nil {
			return trial{}, err
		}
		clients.add(conn, like)
	}
	t, _, err := watch(ctx, server, clients, k.length)
	if err == nil && (!full(t.PacketsDown, like.PacketsDown, k.length) || !full(t.PacketsUp, like.PacketsUp, k.length)) {
		err = fmt.Errorf("it moved %.1f packets a second down and %.1f up, not %.1f and %.1f: if the machine is busy, run again when it is not",
			t.PacketsDown, t.PacketsUp, like.PacketsDown, like.PacketsUp)
	}
	return t, err
}

// idlers is a crowd that only moves packets.
type idlers struct {
	all     []*idler
	running sync.WaitGroup
}

// An idler sends when a player does: on a frame or as a packet arrives, if one is due by then.
type idler struct {
	conn     *transport.Conn
	packet   []byte
	interval time.Duration

	mu    sync.Mutex
	due   time.Time
	tally tally
}

func (c *idlers) add(conn *transport.Conn, like trial) {
	one := &idler{
		conn: conn, packet: make([]byte, int(math.Round(like.Up/like.PacketsUp))),
		interval: time.Duration(float64(time.Second) / like.PacketsUp),
	}
	one.due = time.Now().Add(rand.N(one.interval))
	c.all = append(c.all, one)
	c.running.Go(one.receive)
	c.running.Go(one.draw)
}

func (i *idler) receive() {
	for {
		packet, err := i.conn.Receive()
		if err != nil {
			return // A connection that ends early shows in the rates.
		}
		i.wake(tally{BytesDown: float64(len(packet)), PacketsDown: 1})
	}
}

func (i *idler) draw() {
	time.Sleep(rand.N(frame))
	for frames := time.Tick(frame); ; {
		select {
		case <-frames:
			i.wake(tally{})
		case <-i.conn.Done():
			return
		}
	}
}

func (i *idler) wake(received tally) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.tally = i.tally.plus(1, received)
	if time.Now().After(i.due) && i.conn.Send(i.packet) {
		i.due = i.due.Add(i.interval)
		i.tally = i.tally.plus(1, tally{BytesUp: float64(len(i.packet)), PacketsUp: 1})
	}
}

func (c *idlers) tallies() (tallies []tally, err error) {
	for _, one := range c.all {
		one.mu.Lock()
		tallies = append(tallies, one.tally)
		one.mu.Unlock()
	}
	return tallies, nil
}

func (c *idlers) stop() {
	for _, one := range c.all {
		one.conn.Close()
	}
	c.running.Wait()
}
