package transport

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// requestLimit is how long a new connection may take to make its request.
	requestLimit = 10 * time.Second

	// responseLimit lets a few megabytes of wasm reach a slow phone.
	responseLimit = 5 * time.Minute

	// idleLimit is how long an HTTP connection is kept between requests.
	idleLimit = time.Minute

	// maxHeaderBytes allows for cookies that other programs on localhost have set.
	maxHeaderBytes = 64 << 10

	// portAttempts is how many free TCP ports are tried for one whose UDP twin is free too.
	portAttempts = 16
)

// A Listener serves HTTP and WebSocket on a TCP port, and WebTransport on the UDP
// port of the same number.
type Listener struct {
	tcp          net.Listener
	udp          net.PacketConn
	certificates *certificates
	http         *http.Server
	closed       atomic.Bool
}

// Listen binds both ports of a host:port address. Port 0 picks a free pair.
func Listen(ctx context.Context, address string) (*Listener, error) {
	tcp, udp, err := bindPair(ctx, address)
	if err != nil {
		return nil, err
	}
	return &Listener{
		tcp:          tcp,
		udp:          udp,
		certificates: newCertificates(),
		http: &http.Server{
			ReadTimeout:    requestLimit,
			WriteTimeout:   responseLimit,
			IdleTimeout:    idleLimit,
			MaxHeaderBytes: maxHeaderBytes,
		},
	}, nil
}

func bindPair(ctx context.Context, address string) (net.Listener, net.PacketConn, error) {
	var config net.ListenConfig
	_, port, _ := net.SplitHostPort(address) // Listen reports a malformed address.
	for attempt := 1; ; attempt++ {
		tcp, err := config.Listen(ctx, "tcp", address)
		if err != nil {
			return nil, nil, err
		}
		udp, err := config.ListenPacket(ctx, "udp", tcp.Addr().String())
		if err == nil {
			return tcp, udp, nil
		}
		_ = tcp.Close()
		if port != "0" || attempt == portAttempts {
			return nil, nil, err
		}
	}
}

// Addr returns the address that is bound.
func (l *Listener) Addr() net.Addr { return l.tcp.Addr() }

// Certificates returns the base64 SHA-256 hashes by which a WebTransport client
// recognises this listener. They are good for at least five days.
func (l *Listener) Certificates() []string { return l.certificates.hashes() }

// Serve answers requests on both ports with handler. It returns nil after Close.
func (l *Listener) Serve(handler http.Handler) error {
	l.http.Handler = handler
	webTransport := newWebTransportServer(l.certificates, l.http.ReadTimeout)
	webTransport.H3.Handler = handler
	defer webTransport.Close()
	var halves sync.WaitGroup
	defer halves.Wait()
	stopped := make(chan error, 2)
	halves.Go(func() { stopped <- l.http.Serve(l.tcp) })
	halves.Go(func() { stopped <- webTransport.Serve(l.udp) })
	err := <-stopped
	if l.closed.Load() {
		err = nil
	}
	l.Close()
	return err
}

// Close frees both ports and cuts off requests in progress. To end a [Conn] in
// good order, close it first and wait until it is done.
func (l *Listener) Close() {
	l.closed.Store(true)
	// None of these errors leaves anything to be done, and Serve may have closed a port already.
	_ = errors.Join(l.http.Close(), l.tcp.Close(), l.udp.Close())
}

// Accept turns a request into a connection: a WebTransport session if it came to
// a [Listener]'s UDP port, and otherwise a WebSocket, from any HTTP server. A
// page of another origin is refused. On an error Accept has answered the request.
func Accept(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	if arrival, ok := r.Context().Value(arrivalKey{}).(*arrival); ok {
		return arrival.accept(w, r)
	}
	return acceptWebSocket(w, r)
}
