package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

const (
	// linger is the pause before each step of closing. Closing a session discards
	// datagrams that QUIC has not sent yet, or that the peer has not read.
	linger = 100 * time.Millisecond

	// streamAllowance and streamBytes leave room for HTTP/3's own streams and little
	// else: packets travel as datagrams.
	streamAllowance = 8
	streamBytes     = 64 << 10
)

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:                  true,
		EnableStreamResetPartialDelivery: true,
		MaxIncomingStreams:               streamAllowance,
		MaxIncomingUniStreams:            streamAllowance,
		InitialStreamReceiveWindow:       streamBytes,
		MaxStreamReceiveWindow:           streamBytes,
		// Packets never outgrow the smallest path, so there is nothing to discover.
		DisablePathMTUDiscovery: true,
	}
}

// DialWebTransport connects to an https:// address. If certificates are given, in
// the form of [Listener.Certificates], the server must present one of them;
// otherwise it is checked against the system's authorities. The context bounds
// the dialling only.
func DialWebTransport(ctx context.Context, address string, certificates []string) (*Conn, error) {
	var conn *quic.Conn
	stopGuard := func() bool { return false }
	dialer := webtransport.Transport{
		TLSClientConfig: pinnedTo(certificates),
		QUICConfig:      quicConfig(),
		DialAddr: func(ctx context.Context, addr string, secure *tls.Config, config *quic.Config) (_ *quic.Conn, err error) {
			if conn, err = quic.DialAddrEarly(ctx, addr, secure, config); err == nil {
				// The library does not watch the context while it waits for the response.
				stopGuard = context.AfterFunc(ctx, func() { hangUp(conn) })
			}
			return conn, err
		},
	}
	_, session, err := dialer.Dial(ctx, address, nil) //nolint:bodyclose // The session owns the body.
	stopGuard()
	if err != nil {
		return nil, fmt.Errorf("dial WebTransport: %w", err)
	}
	return newConn(&datagrams{session: session, conn: conn}, false), nil
}

func newWebTransportServer(certificates *certificates, patience time.Duration) *webtransport.Server {
	server := &webtransport.Server{
		H3: &http3.Server{
			TLSConfig:      certificates.tlsConfig(),
			QUICConfig:     quicConfig(),
			MaxHeaderBytes: maxHeaderBytes,
		},
		// Safari refuses a server that announces no flow-control settings.
		Config: &webtransport.Config{
			MaxIncomingStreams:    streamAllowance,
			MaxIncomingUniStreams: streamAllowance,
			MaxIncomingData:       streamBytes,
		},
	}
	server.H3.ConnContext = func(ctx context.Context, conn *quic.Conn) context.Context {
		deadline := time.AfterFunc(patience, func() { hangUp(conn) })
		context.AfterFunc(conn.Context(), func() { deadline.Stop() })
		return context.WithValue(ctx, arrivalKey{}, &arrival{server: server, conn: conn, deadline: deadline})
	}
	return server
}

type arrivalKey struct{}

// An arrival is a QUIC connection that must open its one session before a deadline.
type arrival struct {
	server   *webtransport.Server
	conn     *quic.Conn
	deadline *time.Timer
}

func (a *arrival) accept(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	session, err := a.server.Upgrade(w, r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return nil, err
	}
	a.deadline.Stop()
	return newConn(&datagrams{session: session, conn: a.conn}, false), nil
}

// datagrams carries each packet as one datagram of a session that has its QUIC
// connection to itself.
type datagrams struct {
	session *webtransport.Session
	conn    *quic.Conn
}

func (d *datagrams) read() ([]byte, error) {
	return d.session.ReceiveDatagram(context.Background())
}

func (d *datagrams) write(packet []byte) error {
	err := d.session.SendDatagram(packet)
	if _, tooLarge := errors.AsType[*quic.DatagramTooLargeError](err); tooLarge {
		return nil // The peer asked for smaller datagrams: this one is lost, and others may fit.
	}
	return err
}

func (d *datagrams) farewell() {
	lingerOn(d.session.Context())
	_ = d.session.CloseWithError(0, "")
	lingerOn(d.conn.Context())
}

func (d *datagrams) abort() { hangUp(d.conn) }

func lingerOn(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(linger):
	}
}

func hangUp(conn *quic.Conn) {
	_ = conn.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "")
}
