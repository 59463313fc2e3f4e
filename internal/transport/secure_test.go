//go:debug x509usefallbackroots=1

package transport

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/certtest"
)

type logBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBook) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBook) count(words string) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Count(b.text.String(), words)
}

func (b *logBook) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(b, &slog.HandlerOptions{Level: slog.LevelDebug}))
}

// secured is an adjustment for serve, as the option TLS is for Listen.
func secured(t testing.TB) func(*Listener) {
	t.Helper()
	certFile, keyFile := certtest.Issue().Write(t, t.TempDir())
	keys, err := LoadKeyPair(certFile, keyFile, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return func(l *Listener) { TLS(keys.GetCertificate)(&l.options) }
}

func overSecureWebSocket(ctx context.Context, s testServer) (*Conn, error) {
	return DialWebSocket(ctx, "wss://"+s.Addr().String())
}

// overEachSocket runs a test on a plain WebSocket and on a secure one.
func overEachSocket(t *testing.T, test func(t *testing.T, near, far *Conn)) {
	t.Helper()
	t.Run("ws", func(t *testing.T) {
		near, far := serve(t).connect(t, overWebSocket)
		test(t, near, far)
	})
	t.Run("wss", func(t *testing.T) {
		near, far := serve(t, secured(t)).connect(t, overSecureWebSocket)
		test(t, near, far)
	})
}

func TestWithTLSWebTransportIsTrustedByItsChainAndHasNoHashes(t *testing.T) {
	s := serve(t, secured(t))
	if hashes := s.Certificates(); hashes != nil {
		t.Errorf("the hashes are %v", hashes)
	}
	near, far := s.connect(t, overWebTransport)
	far.Send([]byte("hello"))
	expect(t, near, []byte("hello"))
}

func TestASecureSocketThatIsFullDoesNotHoldUpItsClose(t *testing.T) {
	t.Parallel()
	_, far := serve(t, secured(t)).connect(t, overSecureWebSocket)
	fill(far)
	far.Close()
	<-far.Done()
	if under := far.carrier.(spooled).under; under.waiting() > spoolLimit {
		t.Errorf("%d bytes were kept for a peer that does not read", under.waiting())
	}
}

func TestTheSecurePortTellsOfMistakesAndCrowdsAndLogsStrangersQuietly(t *testing.T) {
	t.Parallel()
	var book logBook
	s := serve(t, secured(t), func(l *Listener) {
		l.http.ErrorLog, l.http.ReadTimeout = complaints{book.logger()}.logger(), time.Second
	})
	silent, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()

	response, err := http.Get("http://" + s.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusBadRequest || !bytes.Contains(body, []byte("HTTPS")) {
		t.Errorf("plain HTTP got %d, %q", response.StatusCode, body)
	}

	eager := tls.Dialer{Config: &tls.Config{NextProtos: []string{"h2", "http/1.1"}}}
	socket, err := eager.DialContext(t.Context(), "tcp", s.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	if got := socket.(*tls.Conn).ConnectionState().NegotiatedProtocol; got != "http/1.1" {
		t.Errorf("the protocol is %q", got)
	}

	_ = silent.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := silent.Read(make([]byte, 1)); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a peer that never shakes hands got %v, want a close", err)
	}
	if all := book.count("\n"); all == 0 || book.count(`level=DEBUG msg="http: TLS handshake error`) < all {
		t.Errorf("the log has more than debug lines: %s", &book.text)
	}

	full := serve(t, secured(t), func(l *Listener) { l.census.mostEach = 0 })
	if _, err := overSecureWebSocket(t.Context(), full); err == nil || !strings.Contains(err.Error(), "one address may have 0 connections") {
		t.Errorf("a crowded server gave %v", err)
	}
}

// BenchmarkSend is a room's cost of one small packet, with the receiver's in the same process.
func BenchmarkSend(b *testing.B) {
	for name, dial := range map[string]dialer{"ws": overWebSocket, "wss": overSecureWebSocket} {
		b.Run(name, func(b *testing.B) {
			adjust := func(*Listener) {}
			if name == "wss" {
				adjust = secured(b)
			}
			near, far := serve(b, adjust).connect(b, dial)
			packet := make([]byte, 60)
			for b.Loop() {
				far.Send(packet)
				if _, err := near.Receive(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
