package transport

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

// A testServer hands each accepted connection to the test.
type testServer struct {
	*Listener
	accepted chan *Conn
}

func serve(t testing.TB, adjust ...func(*Listener)) testServer {
	t.Helper()
	listener, err := Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range adjust {
		f(listener)
	}
	s := testServer{listener, make(chan *Conn, 1)}
	served := make(chan error)
	go func() {
		served <- listener.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if conn, err := Accept(w, r); err == nil {
				s.accepted <- conn
			}
		}))
	}()
	t.Cleanup(func() {
		listener.Close()
		if err := <-served; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	return s
}

type dialer func(context.Context, testServer) (*Conn, error)

func overWebSocket(ctx context.Context, s testServer) (*Conn, error) {
	return DialWebSocket(ctx, "ws://"+s.Addr().String())
}

func overWebTransport(ctx context.Context, s testServer) (*Conn, error) {
	return DialWebTransport(ctx, "https://"+s.Addr().String(), s.Certificates())
}

func (s testServer) connect(t testing.TB, dial dialer) (near, far *Conn) {
	t.Helper()
	near, err := dial(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	far = <-s.accepted
	t.Cleanup(func() {
		near.Close()
		far.Close()
		<-near.Done()
		<-far.Done()
	})
	return near, far
}

func overBoth(t *testing.T, test func(t *testing.T, near, far *Conn)) {
	t.Helper()
	for name, dial := range map[string]dialer{"websocket": overWebSocket, "wss": overSecureWebSocket, "webtransport": overWebTransport} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			adjust := func(*Listener) {}
			if name == "wss" {
				adjust = secured(t)
			}
			near, far := serve(t, adjust).connect(t, dial)
			if want := name != "webtransport"; near.Ordered() != want || far.Ordered() != want {
				t.Errorf("Ordered is %v and %v, want %v", near.Ordered(), far.Ordered(), want)
			}
			test(t, near, far)
		})
	}
}

func expect(t *testing.T, conn *Conn, want []byte) {
	t.Helper()
	if got, err := conn.Receive(); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("received %.16q (%d bytes), %v; want %.16q (%d bytes)", got, len(got), err, want, len(want))
	}
}

func TestBurstOfFullPacketsArrivesEachWay(t *testing.T) {
	const burst = 24
	overBoth(t, func(t *testing.T, near, far *Conn) {
		for from, to := range map[*Conn]*Conn{near: far, far: near} {
			for i := range byte(burst) {
				if !from.Send(bytes.Repeat([]byte{i}, MaxPacket)) {
					t.Fatalf("packet %d was dropped", i)
				}
			}
			for i := range byte(burst) {
				expect(t, to, bytes.Repeat([]byte{i}, MaxPacket))
			}
		}
	})
}

func TestLastPacketArrivesBeforeTheClose(t *testing.T) {
	overBoth(t, func(t *testing.T, near, far *Conn) {
		far.Send([]byte("the room has closed"))
		far.Close()
		expect(t, near, []byte("the room has closed"))
		if packet, err := near.Receive(); err == nil {
			t.Errorf("received %q after the close", packet)
		}
	})
}

func TestOverlongPacketEndsTheConnection(t *testing.T) {
	overBoth(t, func(t *testing.T, near, far *Conn) {
		if err := near.carrier.write(make([]byte, MaxPacket+1)); err != nil {
			t.Fatal(err)
		}
		if _, err := far.Receive(); !errors.Is(err, ErrTooLong) {
			t.Errorf("Receive gave %v, want ErrTooLong", err)
		}
		<-far.Done()
	})
}

// fill sends until the queue has stayed full for a while, which means that a write is blocked.
func fill(conn *Conn) {
	for refusals := 0; refusals < 20; {
		if conn.Send(make([]byte, MaxPacket)) {
			refusals = 0
		} else {
			refusals++
			time.Sleep(time.Millisecond)
		}
	}
}

func TestCloseInterruptsAWriteThatIsBlocked(t *testing.T) {
	_, unread := serve(t).connect(t, overWebSocket)
	fill(unread)
	unread.Close()
	<-unread.Done()
}

func TestPageOfAnotherOriginIsRefused(t *testing.T) {
	s := serve(t)
	for _, origin := range []string{"https://elsewhere.example", "null", "http://127.0.0.1:1", "http://" + s.Addr().String() + ".example"} {
		header := http.Header{"Origin": {origin}}
		_, response, err := websocket.Dial(t.Context(), "ws://"+s.Addr().String(), &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it.
		if err == nil || response.StatusCode != http.StatusForbidden {
			t.Fatalf("from %s, WebSocket gave %v, want a refusal", origin, err)
		}
		dialer := webtransport.Transport{TLSClientConfig: pinnedTo(s.Certificates())}
		response, _, err = dialer.Dial(t.Context(), "https://"+s.Addr().String(), header) //nolint:bodyclose // Dial closes the connection.
		if err == nil || response.StatusCode != http.StatusBadRequest {
			t.Fatalf("from %s, WebTransport gave %v, want a refusal", origin, err)
		}
	}
}

func (s testServer) dialQUIC(t *testing.T) *quic.Conn {
	t.Helper()
	secure := pinnedTo(s.Certificates())
	secure.NextProtos = []string{http3.NextProtoH3}
	config := quicConfig()
	config.KeepAlivePeriod = time.Second
	conn, err := quic.DialAddr(t.Context(), s.Addr().String(), secure, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { hangUp(conn) })
	return conn
}

func TestSilentConnectionsAreClosedAndTalkingOnesAreNot(t *testing.T) {
	s := serve(t, func(l *Listener) { l.http.ReadTimeout = requestLimit / 5 })
	nearSocket, farSocket := s.connect(t, overWebSocket)
	nearSession, farSession := s.connect(t, overWebTransport)

	silentQUIC := s.dialQUIC(t)
	silentTCP, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer silentTCP.Close()
	if _, err := io.ReadAll(silentTCP); err != nil {
		t.Errorf("the silent TCP connection ended with %v, want a plain close", err)
	}
	<-silentQUIC.Context().Done()

	for near, far := range map[*Conn]*Conn{nearSocket: farSocket, nearSession: farSession} {
		near.Send([]byte("still here"))
		expect(t, far, []byte("still here"))
	}
}

func TestServerAnnouncesTheFlowControlThatSafariNeeds(t *testing.T) {
	conn := new(http3.Transport).NewClientConn(serve(t).dialQUIC(t))
	<-conn.ReceivedSettings()
	for name, id := range map[string]uint64{"data": 0x2b61, "one-way streams": 0x2b64, "two-way streams": 0x2b65} {
		if conn.Settings().Other[id] == 0 {
			t.Errorf("no initial limit of %s is announced", name)
		}
	}
}

func TestListenFailsAndFreesTCPWhenUDPIsTaken(t *testing.T) {
	first, err := Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := first.Addr().String()
	_ = first.tcp.Close()
	if _, err := Listen(t.Context(), address); err == nil {
		t.Fatal("Listen shared a UDP port")
	}
	first.Close()
	second, err := Listen(t.Context(), address)
	if err != nil {
		t.Fatalf("the failed Listen kept a port: %v", err)
	}
	second.Close()
}
