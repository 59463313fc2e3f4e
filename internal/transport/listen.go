package transport

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/quic-go/webtransport-go"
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
// port of the same number. It refuses connections past 8,192 from one address, or 65,536 in all.
type Listener struct {
	options
	tcp          *net.TCPListener // nil with UDPOnly
	udp          net.PacketConn
	certificates *certificates
	census       *census
	http         *http.Server
	webTransport *webtransport.Server
	closed       context.Context // done once Close is called
	markClosed   context.CancelFunc
}

// Listen binds both ports of a host:port address. Port 0 picks a free pair.
func Listen(ctx context.Context, address string, with ...Option) (*Listener, error) {
	var o options
	for _, option := range with {
		option(&o)
	}
	tcp, udp, err := o.bind(ctx, address)
	if err != nil {
		return nil, err
	}
	l := newListener(tcp, udp)
	l.options = o
	l.http.ErrorLog = complaints{cmp.Or(o.log, slog.Default())}.logger()
	return l, nil
}

func newListener(tcp *net.TCPListener, udp net.PacketConn) *Listener {
	l := &Listener{
		tcp:          tcp,
		udp:          udp,
		certificates: newCertificates(),
		census:       newCensus(),
		http: &http.Server{
			ReadTimeout:    requestLimit,
			WriteTimeout:   responseLimit,
			IdleTimeout:    idleLimit,
			MaxHeaderBytes: maxHeaderBytes,
		},
	}
	l.closed, l.markClosed = context.WithCancel(context.Background())
	l.webTransport = l.newWebTransportServer()
	return l
}

func (o options) bind(ctx context.Context, address string) (*net.TCPListener, net.PacketConn, error) {
	var config net.ListenConfig
	if o.udpOnly {
		udp, err := config.ListenPacket(ctx, "udp", cmp.Or(o.udpAddress, address))
		return nil, udp, err
	}
	_, port, _ := net.SplitHostPort(address) // Listen reports a malformed address.
	for attempt := 1; ; attempt++ {
		tcp, err := config.Listen(ctx, "tcp", address)
		if err != nil {
			return nil, nil, err
		}
		udp, err := config.ListenPacket(ctx, "udp", cmp.Or(o.udpAddress, tcp.Addr().String()))
		if err == nil {
			return tcp.(*net.TCPListener), udp, nil
		}
		_ = tcp.Close()
		if port != "0" || o.udpAddress != "" || attempt == portAttempts {
			return nil, nil, err
		}
	}
}

// Addr returns the TCP address that is bound, or with [UDPOnly] the UDP one.
func (l *Listener) Addr() net.Addr {
	if l.tcp == nil {
		return l.udp.LocalAddr()
	}
	return l.tcp.Addr()
}

// Certificates returns the base64 SHA-256 hashes by which a WebTransport client
// recognises this listener. They are good for at least five days. With [TLS] there are none.
func (l *Listener) Certificates() []string {
	if l.certificate != nil {
		return nil
	}
	return l.certificates.hashes()
}

// Serve answers requests on both ports with handler. It returns nil after Close.
func (l *Listener) Serve(handler http.Handler) error {
	l.http.Handler, l.webTransport.H3.Handler = l.forwarded(handler), handler
	tcp := &gate{TCPListener: l.tcp, census: l.census, proxies: l.proxies, secure: l.tcpTLS(), refusing: make(chan struct{}, maxRefusals), closed: l.closed}
	defer tcp.refusals.Wait()
	var halves sync.WaitGroup
	defer halves.Wait()
	stopped := make(chan error, 2)
	if l.tcp != nil {
		halves.Go(func() { stopped <- l.http.Serve(tcp) })
	}
	halves.Go(func() { stopped <- l.serveQUIC(&halves) })
	err := <-stopped
	if l.closed.Err() != nil {
		err = nil
	}
	l.Close()
	return err
}

// Close frees both ports and cuts off requests in progress. To end a [Conn] in
// good order, close it first and wait until it is done.
func (l *Listener) Close() {
	l.markClosed()
	// None of these errors leaves anything to be done, and Serve may have closed a port already.
	// QUIC's connections go before their port, or their peers would not be told.
	_ = errors.Join(l.http.Close(), l.webTransport.Close(), l.udp.Close())
	if l.tcp != nil {
		_ = l.tcp.Close()
	}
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
