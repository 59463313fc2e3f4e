package transport

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/quic-go/quic-go/http3"
)

// Browsers accept a certificate by its hash only if it is valid for under 14 days.
// Each of ours is presented for one term, and is valid for a margin on both sides
// of it, for clients whose clocks are wrong.
const (
	certificateTerm   = 5 * 24 * time.Hour
	certificateMargin = 4 * 24 * time.Hour
)

// certificates makes a self-signed certificate for each term of the calendar. The
// next term's hash is handed out with the present one, so a client that learned
// the hashes just before a change of term is not refused just after it.
type certificates struct {
	now func() time.Time

	mu     sync.Mutex
	byTerm map[int64]*tls.Certificate
}

func newCertificates() *certificates {
	return &certificates{now: time.Now, byTerm: map[int64]*tls.Certificate{}}
}

func (c *certificates) tlsConfig() *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS13,
		NextProtos: []string{http3.NextProtoH3},
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			pair, err := c.presentAndNext()
			return pair[0], err
		},
	}
}

func (c *certificates) hashes() []string {
	pair, err := c.presentAndNext()
	if err != nil {
		return nil // Without hashes, clients use WebSocket.
	}
	return []string{hashOf(pair[0].Certificate[0]), hashOf(pair[1].Certificate[0])}
}

func (c *certificates) presentAndNext() (pair [2]*tls.Certificate, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// Terms follow the wall clock, as validity does. A timer would stop while a laptop sleeps.
	const seconds = int64(certificateTerm / time.Second)
	present := c.now().Unix() / seconds
	maps.DeleteFunc(c.byTerm, func(term int64, _ *tls.Certificate) bool { return term < present })
	for i := range pair {
		term := present + int64(i)
		if c.byTerm[term] == nil {
			if c.byTerm[term], err = selfSigned(time.Unix(term*seconds, 0)); err != nil {
				return pair, fmt.Errorf("make a WebTransport certificate: %w", err)
			}
		}
		pair[i] = c.byTerm[term]
	}
	return pair, nil
}

func selfSigned(termStart time.Time) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "sametick"},
		NotBefore:   termStart.Add(-certificateMargin),
		NotAfter:    termStart.Add(certificateTerm + certificateMargin),
		KeyUsage:    x509.KeyUsageDigitalSignature, // Chromium refuses a certificate without it.
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		return nil, err
	}
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, nil
}

func hashOf(der []byte) string {
	sum := sha256.Sum256(der)
	return base64.StdEncoding.EncodeToString(sum[:])
}

var errNotPinned = errors.New("the server's certificate is not one that it announced: ask it for a new ticket")

// pinnedTo returns a client's TLS settings that trust exactly the given hashes,
// or the system's authorities if there are none.
func pinnedTo(hashes []string) *tls.Config {
	config := &tls.Config{MinVersion: tls.VersionTLS13}
	if len(hashes) == 0 {
		return config
	}
	config.InsecureSkipVerify = true // The check below takes the place of the chain's.
	config.VerifyConnection = func(state tls.ConnectionState) error {
		if !slices.Contains(hashes, hashOf(state.PeerCertificates[0].Raw)) {
			return errNotPinned
		}
		return nil
	}
	return config
}
