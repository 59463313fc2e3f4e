package transport

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// A KeyPair is a certificate and its key, as two files have them now. They are read again for each handshake, which costs
// little beside one. So it does not matter how they are replaced: in place, by a rename, or by a link on the way to them.
type KeyPair struct {
	certFile, keyFile string
	log               *slog.Logger
	current           atomic.Pointer[tls.Certificate]

	reading sync.Mutex
	last    pemFiles // what was last read, good or bad
}

type pemFiles struct{ cert, key, failure string }

// LoadKeyPair reads a certificate, followed by its chain, and its key from PEM files. Later changes to
// them are reported to log, or to slog's default if that is nil. While they make no pair, the last one stays.
func LoadKeyPair(certFile, keyFile string, log *slog.Logger) (*KeyPair, error) {
	p := &KeyPair{certFile: certFile, keyFile: keyFile, log: cmp.Or(log, slog.Default())}
	p.last = p.read()
	certificate, err := p.parse(p.last)
	if err != nil {
		return nil, err
	}
	p.use(certificate)
	return p, nil
}

// GetCertificate is for [TLS], and for the field of that name in a [tls.Config]. It never fails.
func (p *KeyPair) GetCertificate(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if p.reading.TryLock() { // A stuck disk then holds up one handshake, and not all.
		p.reload()
		p.reading.Unlock()
	}
	return p.current.Load(), nil
}

// Leaf returns the certificate that was last presented, without reading the files.
func (p *KeyPair) Leaf() *x509.Certificate { return p.current.Load().Leaf }

func (p *KeyPair) reload() {
	files := p.read()
	if files == p.last {
		return
	}
	p.last = files
	if certificate, err := p.parse(files); err != nil {
		p.log.Warn("keeping the old certificate", "error", err)
	} else {
		p.log.Info("reloaded the certificate", "file", p.certFile, "names", certificate.Leaf.DNSNames, "expires", certificate.Leaf.NotAfter)
		p.use(certificate)
	}
}

func (p *KeyPair) use(certificate *tls.Certificate) {
	p.current.Store(certificate)
	if leaf := certificate.Leaf; time.Now().After(leaf.NotAfter) {
		p.log.Warn("the certificate has expired, so browsers will refuse it: renew it", "file", p.certFile, "expired", leaf.NotAfter)
	}
}

func (p *KeyPair) read() pemFiles {
	cert, certErr := os.ReadFile(p.certFile)
	key, keyErr := os.ReadFile(p.keyFile)
	if err := cmp.Or(certErr, keyErr); err != nil {
		return pemFiles{failure: err.Error()}
	}
	return pemFiles{cert: string(cert), key: string(key)}
}

func (p *KeyPair) parse(files pemFiles) (*tls.Certificate, error) {
	if files.failure != "" {
		return nil, fmt.Errorf("%s: give a file that this user can read", files.failure)
	}
	if cutShort([]byte(files.cert)) {
		return nil, fmt.Errorf("%s ends in the middle of a certificate: write it again", p.certFile)
	}
	certificate, err := tls.X509KeyPair([]byte(files.cert), []byte(files.key))
	if err == nil && certificate.Leaf == nil { // GODEBUG can ask for that.
		certificate.Leaf, err = x509.ParseCertificate(certificate.Certificate[0])
	}
	if err != nil {
		return nil, fmt.Errorf("%s and %s are no pair (%w): give a certificate and its own key, both as PEM", p.certFile, p.keyFile, err)
	}
	return &certificate, nil
}

// cutShort finds a chain that is half written, of which package tls would take the first half.
func cutShort(text []byte) bool {
	for {
		block, rest := pem.Decode(text)
		if block == nil {
			return bytes.HasPrefix(bytes.TrimSpace(rest), []byte("-")) || bytes.Contains(rest, []byte("-----BEGIN"))
		}
		text = rest
	}
}
