package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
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

	// smallestPath is the size of UDP payload that QUIC requires of every path. The library
	// would start with 1,280 bytes, which a tunnel such as a VPN may drop without a word.
	smallestPath = 1200

	// quicIdleLimit is how long a QUIC connection lives with no packet from its peer. There are no keep-alives: a game is never so quiet.
	quicIdleLimit = 30 * time.Second
)

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:                  true,
		EnableStreamResetPartialDelivery: true,
		MaxIncomingStreams:               streamAllowance,
		MaxIncomingUniStreams:            streamAllowance,
		InitialStreamReceiveWindow:       streamBytes,
		MaxStreamReceiveWindow:           streamBytes,
		InitialConnectionReceiveWindow:   2 * streamBytes,
		MaxConnectionReceiveWindow:       2 * streamBytes,
		RequireStreamCreditRelease:       true,
		MaxIdleTimeout:                   quicIdleLimit,
		InitialPacketSize:                smallestPath,
		DisablePathMTUDiscovery:          true, // A packet fits the smallest path, so there is nothing to gain.
	}
}

// DialWebTransport connects to an https:// address. If certificates are given, in
// the form of [Listener.Certificates], the server must present one of them;
// otherwise it is checked against the system's authorities. The context bounds
// the dialling only.
func DialWebTransport(ctx context.Context, address string, certificates []string) (*Conn, error) {
	return dialSession(ctx, address, certificates, quic.DialAddrEarly)
}

type quicDialer func(ctx context.Context, addr string, secure *tls.Config, config *quic.Config) (*quic.Conn, error)

func dialSession(ctx context.Context, address string, certificates []string, dial quicDialer) (*Conn, error) {
	var conn *quic.Conn
	stopGuard := func() bool { return false }
	dialer := webtransport.Transport{
		TLSClientConfig: pinnedTo(certificates),
		QUICConfig:      quicConfig(),
		DialAddr: func(ctx context.Context, addr string, secure *tls.Config, config *quic.Config) (_ *quic.Conn, err error) {
			if _, _, err := net.SplitHostPort(addr); err != nil {
				addr += ":443" // The library knows no default.
			}
			if conn, err = dial(ctx, addr, secure, config); err == nil {
				// The library does not watch the context while it waits for the response.
				stopGuard = context.AfterFunc(ctx, func() { hangUp(conn) })
			}
			return conn, err
		},
	}
	_, session, err := dialer.Dial(ctx, address, nil) //nolint:bodyclose // The session owns the body.
	if !stopGuard() && ctx.Err() != nil {             // A session that opened at the last moment has been hung up on.
		err = context.Cause(ctx)
	}
	if refusal, ok := errors.AsType[*quic.TransportError](err); ok && refusal.ErrorCode == quic.ConnectionRefused {
		err = fmt.Errorf("the server is stopping, or has too many connections from this address or in all: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("dial WebTransport: %w", err)
	}
	return newConn(&datagrams{session: session, conn: conn}, false), nil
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
