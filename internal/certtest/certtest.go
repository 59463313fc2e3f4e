// Package certtest issues certificates that a test's own clients trust. A test
// file that uses it needs the directive "//go:debug x509usefallbackroots=1".
package certtest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

var authority = sync.OnceValue(func() *tls.Certificate {
	root := sign(&x509.Certificate{
		Subject: pkix.Name{CommonName: "Sametick's tests"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}, nil)
	roots := x509.NewCertPool()
	roots.AddCert(root.Leaf)
	x509.SetFallbackRoots(roots)
	return root
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sign makes a key and its certificate, which is signed by that key if there is no parent.
func sign(template *x509.Certificate, parent *tls.Certificate) *tls.Certificate {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	if parent == nil {
		parent = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(24*time.Hour)
	der := must(x509.CreateCertificate(rand.Reader, template, parent.Leaf, &key.PublicKey, parent.PrivateKey))
	return &tls.Certificate{Leaf: must(x509.ParseCertificate(der)), PrivateKey: key}
}

// A Pair is the PEM text of a certificate with its chain, and of its key.
type Pair struct{ Cert, Key []byte }

// Issue makes a pair for 127.0.0.1 and for some names.
func Issue(names ...string) Pair {
	leaf := sign(&x509.Certificate{
		Subject: pkix.Name{CommonName: "a test's server"}, DNSNames: names, IPAddresses: []net.IP{{127, 0, 0, 1}}, KeyUsage: x509.KeyUsageDigitalSignature,
	}, authority())
	var p Pair
	for _, link := range []*tls.Certificate{leaf, authority()} {
		p.Cert = append(p.Cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: link.Leaf.Raw})...)
	}
	p.Key = pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(leaf.PrivateKey))})
	return p
}

// Write puts the pair into a folder, under certbot's names.
func (p Pair) Write(t testing.TB, dir string) (certFile, keyFile string) {
	t.Helper()
	certFile, keyFile = filepath.Join(dir, "fullchain.pem"), filepath.Join(dir, "privkey.pem")
	for path, text := range map[string][]byte{certFile: p.Cert, keyFile: p.Key} {
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return certFile, keyFile
}
