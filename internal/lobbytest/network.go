// Package lobbytest is what the tests of lobbies and their clients share: a tiny
// game, and a network in memory on which whole servers run in virtual time.
package lobbytest

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
)

// A Network joins Go's default HTTP client to one handler, without sockets.
type Network struct {
	arrivals chan net.Conn
	closed   chan struct{}

	mu    sync.Mutex
	links map[string]*Link
}

// Serve routes the default HTTP client to handler until the test ends.
func Serve(t *testing.T, handler http.Handler) *Network {
	n := &Network{arrivals: make(chan net.Conn), closed: make(chan struct{}), links: map[string]*Link{}}
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(listener{n}) }()
	http.DefaultClient.Transport = &http.Transport{DialContext: n.dial, DisableKeepAlives: true}
	t.Cleanup(func() {
		http.DefaultClient.Transport = nil
		_ = server.Close()
		n.mu.Lock()
		defer n.mu.Unlock()
		for _, link := range n.links {
			link.Reset()
		}
	})
	return n
}

// A Link is one machine's way to the server, from an address of its own.
type Link struct {
	URL string // the server's, for requests that are to take this link

	address net.Addr
	mu      sync.Mutex
	down    bool
	wires   []*wire
}

// Link adds a machine to the network.
func (n *Network) Link() *Link {
	n.mu.Lock()
	defer n.mu.Unlock()
	i := len(n.links) + 1
	host := fmt.Sprintf("link%d.test:80", i)
	n.links[host] = &Link{URL: "http://" + host, address: &net.TCPAddr{IP: net.IPv4(127, 1, byte(i>>8), byte(i))}}
	return n.links[host]
}

// Reset ends the link's connections, and both ends are told.
func (l *Link) Reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, w := range l.wires {
		w.close()
	}
	l.wires = nil
}

// Down silences the link's connections for good, telling neither end, and
// refuses new ones until Up.
func (l *Link) Down() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.down = true
	for _, w := range l.wires {
		w.silent.Store(true)
	}
}

// Up lets the link make connections again.
func (l *Link) Up() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.down = false
}

var errUnreachable = errors.New("the network is unreachable")

func (l *Link) connect() (near, far net.Conn, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.down {
		return nil, nil, errUnreachable
	}
	w := new(wire)
	near, w.ends[0] = net.Pipe()
	far, w.ends[1] = net.Pipe()
	go w.carry(w.ends[0], w.ends[1])
	go w.carry(w.ends[1], w.ends[0])
	l.wires = append(l.wires, w)
	return near, addressed{far, l.address}, nil
}

func (n *Network) dial(_ context.Context, _, host string) (net.Conn, error) {
	n.mu.Lock()
	link := n.links[host]
	n.mu.Unlock()
	if link == nil {
		return nil, errUnreachable
	}
	near, far, err := link.connect()
	if err != nil {
		return nil, err
	}
	select {
	case n.arrivals <- far:
		return near, nil
	case <-n.closed:
		return nil, errUnreachable
	}
}

// A wire is the middle of one connection.
type wire struct {
	ends   [2]net.Conn
	silent atomic.Bool
}

func (w *wire) carry(from, to net.Conn) {
	buffer := make([]byte, 4096)
	for {
		n, err := from.Read(buffer)
		if !w.silent.Load() {
			if err == nil {
				_, _ = to.Write(buffer[:n]) // The other direction notices a closed end.
			} else {
				_ = to.Close()
			}
		}
		if err != nil {
			return
		}
	}
}

func (w *wire) close() { _ = errors.Join(w.ends[0].Close(), w.ends[1].Close()) }

type addressed struct {
	net.Conn
	remote net.Addr
}

func (a addressed) RemoteAddr() net.Addr { return a.remote }

type listener struct{ *Network }

func (l listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrivals:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l listener) Close() error {
	close(l.closed)
	return nil
}

func (listener) Addr() net.Addr { return &net.TCPAddr{} }
