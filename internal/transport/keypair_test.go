package transport

import (
	"crypto/tls"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/certtest"
)

func TestAChangedPairIsTakenUpOnceItIsWholeAndDropsNobody(t *testing.T) {
	dir, book := t.TempDir(), new(logBook)
	first, second := certtest.Issue("first.example"), certtest.Issue("second.example")
	certFile, keyFile := first.Write(t, dir)
	keys, err := LoadKeyPair(certFile, keyFile, book.logger())
	if err != nil {
		t.Fatal(err)
	}
	s := serve(t, func(l *Listener) { TLS(keys.GetCertificate)(&l.options) })
	socket, farSocket := s.connect(t, overSecureWebSocket)
	session, farSession := s.connect(t, overWebTransport)

	presents := func(when, want string, warnings int) {
		t.Helper()
		for range 2 {
			conn, err := new(tls.Dialer).DialContext(t.Context(), "tcp", s.Addr().String())
			if err != nil {
				t.Fatalf("%s: %v", when, err)
			}
			got := conn.(*tls.Conn).ConnectionState().PeerCertificates[0].DNSNames[0]
			if _ = conn.Close(); got != want || book.count("level=WARN") != warnings {
				t.Fatalf("%s, the server is %s and has logged:\n%s", when, got, &book.text)
			}
		}
	}
	presents("at first", "first.example", 0)
	certtest.Pair{Cert: second.Cert, Key: first.Key}.Write(t, dir)
	presents("with the old key", "first.example", 1)
	certtest.Pair{Cert: second.Cert[:len(second.Cert)-100], Key: second.Key}.Write(t, dir)
	presents("with half of the chain", "first.example", 2)
	_ = os.Remove(keyFile)
	presents("with no key", "first.example", 3)
	second.Write(t, dir)
	presents("with the whole pair", "second.example", 3)

	for near, far := range map[*Conn]*Conn{socket: farSocket, session: farSession} {
		far.Send([]byte("still here"))
		expect(t, near, []byte("still here"))
	}
	if loads := book.count("reloaded the certificate"); loads != 1 {
		t.Errorf("%d loads were logged", loads)
	}
}

// Kubernetes points each file at a link to a folder, and renames a new link over that.
func TestAPairIsFollowedThroughASwappedLink(t *testing.T) {
	dir := t.TempDir()
	publish := func(name string) {
		folder := t.TempDir()
		certtest.Issue(name).Write(t, folder)
		if err := errors.Join(os.Symlink(folder, filepath.Join(dir, "next")), os.Rename(filepath.Join(dir, "next"), filepath.Join(dir, "..data"))); err != nil {
			t.Fatal(err)
		}
	}
	publish("first.example")
	for _, name := range []string{"fullchain.pem", "privkey.pem"} {
		if err := os.Symlink(filepath.Join("..data", name), filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	keys, err := LoadKeyPair(filepath.Join(dir, "fullchain.pem"), filepath.Join(dir, "privkey.pem"), new(logBook).logger())
	if err != nil {
		t.Fatal(err)
	}
	publish("second.example")
	if got, _ := keys.GetCertificate(nil); got.Leaf.DNSNames[0] != "second.example" || keys.Leaf() != got.Leaf {
		t.Errorf("the certificate is for %v", got.Leaf.DNSNames)
	}
}

func TestFilesThatMakeNoPairAreRefusedWithoutShowingTheKey(t *testing.T) {
	good := certtest.Issue()
	for want, pair := range map[string]certtest.Pair{
		"does not match": {Cert: good.Cert, Key: certtest.Issue().Key},
		"switched":       {Cert: good.Key, Key: good.Cert},
		"in the middle":  {Cert: good.Cert[:len(good.Cert)-30], Key: good.Key},
		"both as PEM":    {},
	} {
		certFile, keyFile := pair.Write(t, t.TempDir())
		_, err := LoadKeyPair(certFile, keyFile, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), string(good.Key[60:80])) {
			t.Errorf("got %v, want one line with %q", err, want)
		}
	}
}
