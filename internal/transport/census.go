package transport

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/sametick/sametick/internal/api"
)

const (
	// maxAddressConnections counts TCP and QUIC together. One address may be a school, each of
	// whose pages holds up to eight while it loads, or a load test of a few thousand players.
	maxAddressConnections = 8192

	// maxConnections is more than a full lobby's players and watchers need. Nothing else would bound QUIC's, which take no file.
	maxConnections = 1 << 16

	// Up to maxRefusals connections at once are told why they are refused, within refusalLimit each. The rest are only closed.
	maxRefusals  = 64
	refusalLimit = time.Second
)

// NetworkOf returns the addresses that count as one, given a peer's host:port. An IPv6
// subscriber has a whole /64. Peers without an IP address, as on a Unix socket, all count as one.
func NetworkOf(remote string) netip.Prefix {
	peer, _ := netip.ParseAddrPort(remote)
	address := peer.Addr().Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return network
}

// A census counts the connections that are open.
type census struct {
	mostEach, most int

	mu    sync.Mutex
	each  map[netip.Prefix]int
	total int
	// refusals counts by code.
	refusals map[string]int
}

func newCensus() *census {
	return &census{
		mostEach: maxAddressConnections, most: maxConnections, each: map[netip.Prefix]int{},
		refusals: map[string]int{"too_many_connections": 0, "server_full": 0},
	}
}

// Refused counts the connections that the listener has turned away, by the code of the refusal.
func (l *Listener) Refused() map[string]int {
	l.census.mu.Lock()
	defer l.census.mu.Unlock()
	return maps.Clone(l.census.refusals)
}

// admit counts a connection until leave is first called.
func (c *census) admit(remote net.Addr) (leave func(), refused *crowdedError) {
	return c.count(NetworkOf(remote.String()), 1, 1)
}

// count adds to a network's number and to the total. Through a proxy, a connection adds to the second, and a request to the first.
func (c *census) count(network netip.Prefix, each, total int) (leave func(), refused *crowdedError) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case each > 0 && c.each[network] >= c.mostEach:
		c.refusals["too_many_connections"]++
		return nil, &crowdedError{http.StatusTooManyRequests, api.Refusal{
			Code: "too_many_connections", Message: fmt.Sprintf("one address may have %d connections: close some, or wait a minute", c.mostEach),
		}}
	case total > 0 && c.total >= c.most:
		c.refusals["server_full"]++
		return nil, &crowdedError{http.StatusServiceUnavailable, api.Refusal{
			Code: "server_full", Message: fmt.Sprintf("this server is at its limit of %d connections: try again later", c.most),
		}}
	}
	c.each[network] += each
	c.total += total
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.total -= total
		if c.each[network] -= each; c.each[network] == 0 {
			delete(c.each, network)
		}
	}), nil
}

// A crowdedError takes the form of a lobby's refusals, so that its clients can show it.
type crowdedError struct {
	status int
	api.Refusal
}

func (e *crowdedError) Error() string { return e.Message }

func (e *crowdedError) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(e.status)
	_ = json.NewEncoder(w).Encode(e.Refusal) // It fails only if the asker has gone.
}

// A halfCloser is a TCP connection, or TLS over one.
type halfCloser interface {
	net.Conn
	CloseWrite() error
}

// answer tells a TCP connection, as the response to whatever it asks, and closes it.
func (e *crowdedError) answer(socket halfCloser) {
	defer cut(socket)
	body, _ := json.Marshal(e.Refusal) // Strings always encode.
	// A client drops a response that comes before its request, and closing
	// with some of that unread would reset the connection ahead of the response.
	if socket.SetDeadline(time.Now().Add(refusalLimit)) != nil {
		return
	}
	if _, err := socket.Read(make([]byte, 1)); err != nil {
		return
	}
	_, err := fmt.Fprintf(socket, "HTTP/1.1 %d %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%s",
		e.status, http.StatusText(e.status), len(body), body)
	if errors.Join(err, socket.CloseWrite()) == nil {
		_, _ = io.CopyN(io.Discard, socket, maxHeaderBytes) // However that ends, it is time to close.
	}
}

// A gate is a TCP listener that accepts only what a census admits.
type gate struct {
	*net.TCPListener
	census   *census
	proxies  proxies
	secure   *tls.Config   // nil for plain HTTP
	refusing chan struct{} // has an item for each refusal under way
	refusals sync.WaitGroup
	closed   context.Context
}

func (g *gate) Accept() (net.Conn, error) {
	for {
		socket, err := g.AcceptTCP()
		if err != nil {
			return nil, err
		}
		remote, each := socket.RemoteAddr().String(), 1
		if g.proxies.holdPeer(remote) {
			each = 0
		}
		leave, refused := g.census.count(NetworkOf(remote), each, 1)
		var refusee halfCloser = socket
		switch {
		case refused == nil && g.secure == nil:
			return &counted{socket, leave}, nil
		case refused == nil: // net/http shakes hands, within its ReadTimeout.
			return tls.Server(&underlay{Conn: &counted{socket, leave}}, g.secure), nil
		case g.secure != nil:
			refusee = tls.Server(socket, g.secure)
		}
		select {
		case g.refusing <- struct{}{}:
			g.refusals.Go(func() {
				defer context.AfterFunc(g.closed, func() { _ = socket.Close() })()
				refused.answer(refusee)
				<-g.refusing
			})
		default:
			_ = socket.Close()
		}
	}
}

// A counted socket is in a census until it is closed.
type counted struct {
	*net.TCPConn
	leave func()
}

func (c *counted) Close() error {
	c.leave()
	return c.TCPConn.Close()
}
