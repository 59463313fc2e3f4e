package transport

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/quic-go/testutils/simnet"
	"github.com/quic-go/webtransport-go"
)

const virtualAddress = "https://192.0.2.1"

// An internet is a listener's UDP half and its peers, in memory and on virtual time. It
// drops any datagram that is longer than QUIC requires a path to carry.
type internet struct {
	simnet.PerfectRouter
	*Listener
	t        *testing.T
	accepted chan *Conn
	ports    uint16
	// While one is set, datagrams to or from the listener are lost.
	deaf, mute atomic.Bool
}

func (n *internet) SendPacket(p simnet.Packet) error {
	if up := p.To.String() == n.udp.LocalAddr().String(); len(p.Data) <= 1200 && (up && !n.deaf.Load() || !up && !n.mute.Load()) {
		time.AfterFunc(time.Millisecond, func() { _ = n.PerfectRouter.SendPacket(p) }) // Every node is known.
	}
	return nil
}

func virtually(t *testing.T, test func(t *testing.T, n *internet)) {
	synctest.Test(t, func(t *testing.T) {
		n := &internet{t: t, accepted: make(chan *Conn, 1)}
		n.Listener = newListener(nil, simnet.NewSimConn(net.UDPAddrFromAddrPort(netip.MustParseAddrPort("192.0.2.1:443")), n))
		n.webTransport.H3.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if conn, err := Accept(w, r); err == nil {
				n.accepted <- conn
			}
		})
		var running sync.WaitGroup
		running.Go(func() { _ = n.serveQUIC(&running) })
		t.Cleanup(func() {
			n.Close()
			running.Wait()
		})
		test(t, n)
	})
}

// from returns the way to dial from a new port of an address.
func (n *internet) from(address string) quicDialer {
	n.ports++
	socket := simnet.NewSimConn(net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(address), n.ports)), n)
	port := &quic.Transport{Conn: socket}
	n.t.Cleanup(func() { _, _ = port.Close(), socket.Close() })
	return func(ctx context.Context, to string, secure *tls.Config, config *quic.Config) (*quic.Conn, error) {
		return port.DialEarly(ctx, net.UDPAddrFromAddrPort(netip.MustParseAddrPort(to)), secure, config)
	}
}

func (n *internet) dial(address string) (near, far *Conn, err error) {
	if near, err = dialSession(n.t.Context(), virtualAddress, n.Certificates(), n.from(address)); err != nil {
		return nil, nil, err
	}
	far = <-n.accepted
	n.t.Cleanup(func() {
		near.Close()
		far.Close()
		<-near.Done()
		<-far.Done()
	})
	return near, far, nil
}

func (n *internet) connect(address string) (near, far *Conn) {
	n.t.Helper()
	near, far, err := n.dial(address)
	if err != nil {
		n.t.Fatal(err)
	}
	return near, far
}

func TestFullPacketsCrossTheSmallestPath(t *testing.T) {
	virtually(t, func(t *testing.T, n *internet) {
		near, far := n.connect("192.0.2.2")
		for from, to := range map[*Conn]*Conn{near: far, far: near} {
			from.Send(make([]byte, MaxPacket))
			expect(t, to, make([]byte, MaxPacket))
		}
	})
}

func TestSessionWhosePeerStopsAnsweringNeverBlocksSendAndIsDropped(t *testing.T) {
	virtually(t, func(t *testing.T, n *internet) {
		_, far := n.connect("192.0.2.2")
		n.deaf.Store(true)
		start, accepted := time.Now(), 0
		for range 1000 {
			if far.Send(make([]byte, MaxPacket)) {
				accepted++
			}
			synctest.Wait()
		}
		// The library has a queue of 32, and a congestion window of about as many.
		if accepted > sendQueue+100 || time.Since(start) != 0 {
			t.Errorf("accepted %d packets in %v", accepted, time.Since(start))
		}
		// Each of QUIC's probes for the peer takes a packet from its queue, and they come ever more slowly.
		if _, err := far.Receive(); err == nil || time.Since(start) > quicIdleLimit-time.Second {
			t.Errorf("Receive gave %v after %v", err, time.Since(start))
		}
	})
}

func TestCloseInterruptsADatagramThatIsBlocked(t *testing.T) {
	virtually(t, func(t *testing.T, n *internet) {
		_, far := n.connect("192.0.2.2")
		n.deaf.Store(true)
		fill(far)
		start := time.Now()
		far.Close()
		if <-far.Done(); time.Since(start) > closeLimit {
			t.Errorf("closing took %v", time.Since(start))
		}
	})
}

func TestClosingAListenerTellsItsSessionsAtOnce(t *testing.T) {
	virtually(t, func(t *testing.T, n *internet) {
		near, _ := n.connect("192.0.2.2")
		start := time.Now()
		n.Close()
		if _, err := near.Receive(); err == nil || time.Since(start) > linger {
			t.Errorf("Receive gave %v after %v", err, time.Since(start))
		}
	})
}

func TestQUICConnectionsAreLimitedForEachAddressAndInAll(t *testing.T) {
	virtually(t, func(t *testing.T, n *internet) {
		n.census.mostEach, n.census.most = 2, 3
		expectRefusal := func(address string) {
			t.Helper()
			start := time.Now()
			if _, _, err := n.dial(address); err == nil || !strings.Contains(err.Error(), "too many connections") || time.Since(start) > linger {
				t.Errorf("%s got %v after %v", address, err, time.Since(start))
			}
		}
		first, _ := n.connect("2001:db8:0:1::1")
		n.connect("2001:db8:0:1::2")
		expectRefusal("2001:db8:0:1:ffff::3")
		n.connect("2001:db8:0:2::1")
		expectRefusal("192.0.2.2")
		first.Close()
		time.Sleep(closeLimit)
		n.connect("2001:db8:0:1::3")
	})
}

func TestHandshakesFromAForgedAddressDoNotUseUpItsShare(t *testing.T) {
	virtually(t, func(t *testing.T, n *internet) {
		n.census.mostEach = trustBurst + 1
		n.mute.Store(true) // A forger hears none of the answers.
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		var forgers sync.WaitGroup
		for range n.census.mostEach + 1 {
			dial := n.from("192.0.2.2")
			forgers.Go(func() { _, _ = dial(ctx, "192.0.2.1:443", quickest(n), quicConfig()) })
		}
		forgers.Wait()
		n.mute.Store(false)
		n.connect("192.0.2.2")
	})
}

// quickest returns settings that a listener accepts, with the cheapest exchange of keys.
func quickest(n *internet) *tls.Config {
	secure := pinnedTo(n.Certificates())
	secure.NextProtos, secure.CurvePreferences = []string{http3.NextProtoH3}, []tls.CurveID{tls.X25519}
	return secure
}

func (n *internet) connectBare() *quic.Conn {
	conn, err := n.from("192.0.2.2")(n.t.Context(), "192.0.2.1:443", quickest(n), quicConfig())
	if err != nil {
		n.t.Fatal(err)
	}
	return conn
}

func TestAQUICConnectionCarriesOneSession(t *testing.T) {
	virtually(t, func(t *testing.T, n *internet) {
		dialer := webtransport.Transport{Config: &webtransport.Config{MaxIncomingData: 1}} // The library allows several only with flow control.
		conn, err := dialer.NewClientConn(n.connectBare())
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := conn.Dial(t.Context(), virtualAddress, nil); err != nil { //nolint:bodyclose // The session owns the body.
			t.Fatal(err)
		}
		defer (<-n.accepted).Close()
		if _, _, err := conn.Dial(t.Context(), virtualAddress, nil); err == nil { //nolint:bodyclose // The same.
			t.Error("a second session was opened")
			(<-n.accepted).Close()
		}
	})
}

func TestStreamsThatNobodyReadsHoldLittle(t *testing.T) {
	virtually(t, func(t *testing.T, n *internet) {
		conn, held, streams := n.connectBare(), 0, 0
		time.Sleep(linger)
		const ofASession = 0x4041 // the first bytes of such a stream
		for stream, err := conn.OpenStream(); err == nil; stream, err = conn.OpenStream() {
			_ = stream.SetWriteDeadline(time.Now().Add(linger))
			written, _ := stream.Write(append(binary.BigEndian.AppendUint16(nil, ofASession), make([]byte, 4*streamBytes)...))
			held, streams = held+written, streams+1
		}
		if held > 3*streamBytes || held < streamBytes || streams != streamAllowance {
			t.Errorf("the server took %d bytes on %d streams", held, streams)
		}
	})
}
