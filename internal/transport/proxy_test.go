package transport

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

var someProxies = proxies{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("fd00::/8")}

func TestThePlayerIsTheFirstStrangerFromTheRight(t *testing.T) {
	for lines, want := range map[string]string{
		"192.0.2.1":                        "192.0.2.1",
		"198.51.100.9, 192.0.2.1":          "192.0.2.1",
		"10.0.0.7,192.0.2.1 , 10.0.0.2":    "192.0.2.1",
		"198.51.100.9\n192.0.2.1\nfd00::1": "192.0.2.1",
		"garbage, 192.0.2.1:4711":          "192.0.2.1",
		"::ffff:192.0.2.1, ::ffff:a00:1":   "192.0.2.1",
		"[2001:db8::1]:80":                 "2001:db8::1",
		"10.0.0.7, 10.0.0.2":               "10.0.0.7",
		"192.0.2.1, unknown, 10.0.0.2":     "10.0.0.2",
		"192.0.2.1, unknown":               "invalid IP",
		"192.0.2.1,":                       "invalid IP",
		"":                                 "invalid IP",
	} {
		if got := someProxies.player(strings.Split(lines, "\n")); got.String() != want {
			t.Errorf("%q gives %v, want %s", lines, got, want)
		}
	}
}

func listenWith(t *testing.T, handler http.HandlerFunc, adjust func(*Listener), with ...Option) *Listener {
	t.Helper()
	listener, err := Listen(t.Context(), "127.0.0.1:0", with...)
	if err != nil {
		t.Fatal(err)
	}
	adjust(listener)
	served := make(chan error)
	go func() { served <- listener.Serve(handler) }()
	t.Cleanup(func() {
		listener.Close()
		if err := <-served; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	return listener
}

func TestOnlyATrustedPeerSpeaksForPlayersAndEachOfThoseHasTheLimit(t *testing.T) {
	hold := func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(w, NetworkOf(r.RemoteAddr))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}
	for network, want := range map[string][]string{
		"127.0.0.0/8": {"192.0.2.1/32", "192.0.2.2/32", "too_many_connections"},
		"10.0.0.0/8":  {"127.0.0.1/32", "too_many_connections", "too_many_connections"},
	} {
		l := listenWith(t, hold, func(l *Listener) { l.census.mostEach = 1 }, TrustedProxies(netip.MustParsePrefix(network)))
		for i, player := range []string{"192.0.2.1", "192.0.2.2", "192.0.2.1"} {
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+l.Addr().String(), nil)
			request.Header.Set("X-Forwarded-For", player)
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			body := make([]byte, 200)
			if n, _ := io.ReadAtLeast(response.Body, body, 1); !strings.Contains(string(body[:n]), want[i]) {
				t.Errorf("trusting %s, request %d got %q, want %q", network, i, body[:n], want[i])
			}
		}
	}
}

func TestWebTransportCanHaveAPortOfItsOwnOrBeAllThatIsServed(t *testing.T) {
	for name, option := range map[string]Option{"apart": UDPAddr("127.0.0.1:0"), "alone": UDPOnly()} {
		accepted := make(chan *Conn, 1)
		l := listenWith(t, func(w http.ResponseWriter, r *http.Request) {
			conn, _ := Accept(w, r)
			accepted <- conn
		}, func(*Listener) {}, option)
		if _, isTCP := l.Addr().(*net.TCPAddr); isTCP != (name == "apart") {
			t.Errorf("%s, the address is a %T", name, l.Addr())
		}
		near, far := testServer{l, accepted}.connect(t, func(ctx context.Context, _ testServer) (*Conn, error) {
			return DialWebTransport(ctx, "https://"+l.udp.LocalAddr().String(), l.Certificates())
		})
		far.Send([]byte(name))
		expect(t, near, []byte(name))
	}
}
