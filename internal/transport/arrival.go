package transport

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
	"golang.org/x/time/rate"
)

// A first packet can bear any address. Past trustBurst of them at once, and then trustRate a second, a peer must
// first show that the address is its own, at the cost of a round trip. So forgeries use up nobody's share of connections.
const trustBurst, trustRate = 64, 16

var errSecondSession = errors.New("a QUIC connection carries one session: open another connection")

func (l *Listener) newWebTransportServer() *webtransport.Server {
	return &webtransport.Server{
		// It gets no Logger, with which it would log each URL, ticket and all. Panics go to slog's default.
		H3: &http3.Server{MaxHeaderBytes: maxHeaderBytes, ConnContext: l.await},
		// Safari refuses a server that announces no flow-control settings.
		Config: &webtransport.Config{
			MaxIncomingStreams:    streamAllowance,
			MaxIncomingUniStreams: streamAllowance,
			MaxIncomingData:       streamBytes,
		},
	}
}

// serveQUIC takes the place of the library's own loop, which has no way to refuse a connection before its handshake.
func (l *Listener) serveQUIC(running *sync.WaitGroup) error {
	trust := rate.NewLimiter(trustRate, trustBurst)
	port := &quic.Transport{
		Conn:                l.udp,
		VerifySourceAddress: func(net.Addr) bool { return !trust.Allow() },
		ConnContext: func(ctx context.Context, peer *quic.ClientInfo) (context.Context, error) {
			leave, refused := l.census.admit(peer.RemoteAddr)
			if refused != nil {
				return nil, refused
			}
			context.AfterFunc(ctx, leave)
			return ctx, nil
		},
	}
	defer port.Close()
	arrivals, err := port.ListenEarly(l.udpTLS(), quicConfig())
	for err == nil {
		var conn *quic.Conn
		if conn, err = arrivals.Accept(context.Background()); err == nil {
			running.Go(func() {
				defer hangUp(conn)
				_ = l.webTransport.ServeQUICConn(conn) // A stranger's failure is not for the log.
			})
		}
	}
	return err
}

type arrivalKey struct{}

// An arrival is a QUIC connection that must open its one session before a deadline.
type arrival struct {
	server   *webtransport.Server
	conn     *quic.Conn
	deadline *time.Timer
	asked    atomic.Bool
}

func (l *Listener) await(ctx context.Context, conn *quic.Conn) context.Context {
	deadline := time.AfterFunc(l.http.ReadTimeout, func() { hangUp(conn) })
	context.AfterFunc(conn.Context(), func() { deadline.Stop() })
	return context.WithValue(ctx, arrivalKey{}, &arrival{server: l.webTransport, conn: conn, deadline: deadline})
}

func (a *arrival) accept(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	var session *webtransport.Session
	err := errSecondSession // The library allows several, and closing any would end them all.
	if !a.asked.Swap(true) {
		session, err = a.server.Upgrade(w, r)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return nil, err
	}
	a.deadline.Stop()
	return newConn(&datagrams{session: session, conn: a.conn}, false), nil
}
