package transport

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"sync/atomic"
	"testing"
	"time"
)

const day = 24 * time.Hour

func TestCertificateMeetsBrowsersRulesAllYear(t *testing.T) {
	certificates := newCertificates()
	start := time.Now()
	for now := start; now.Sub(start) < 365*day; now = now.Add(7 * time.Hour) {
		certificates.now = func() time.Time { return now }
		presented, err := certificates.tlsConfig().GetCertificate(nil)
		if err != nil {
			t.Fatal(err)
		}
		leaf, err := x509.ParseCertificate(presented.Certificate[0])
		if err != nil {
			t.Fatal(err)
		}
		if key, ok := leaf.PublicKey.(*ecdsa.PublicKey); !ok || key.Curve != elliptic.P256() || leaf.KeyUsage == 0 {
			t.Fatalf("want ECDSA P-256 with a key usage, got %v with usage %v", leaf.PublicKeyAlgorithm, leaf.KeyUsage)
		}
		if leaf.NotAfter.Sub(leaf.NotBefore) >= 14*day || now.Add(-day).Before(leaf.NotBefore) || now.Add(day).After(leaf.NotAfter) {
			t.Fatalf("at %v the certificate is valid from %v to %v", now, leaf.NotBefore, leaf.NotAfter)
		}
	}
	if kept := len(certificates.byTerm); kept != 2 {
		t.Errorf("%d certificates are kept, want 2", kept)
	}
}

func TestRotationDropsAndRefusesNobody(t *testing.T) {
	var terms atomic.Int64
	start := time.Now()
	s := serve(t, func(l *Listener) {
		l.certificates.now = func() time.Time { return start.Add(time.Duration(terms.Load()) * certificateTerm) }
	})
	learned := s.Certificates()
	withOldHashes := func(ctx context.Context, s testServer) (*Conn, error) {
		return DialWebTransport(ctx, "https://"+s.Addr().String(), learned)
	}
	near, far := s.connect(t, withOldHashes)

	terms.Add(1)
	s.connect(t, withOldHashes)

	terms.Add(1)
	if _, err := withOldHashes(t.Context(), s); !errors.Is(err, errNotPinned) {
		t.Errorf("hashes from two terms ago gave %v, want a refused certificate", err)
	}
	s.connect(t, overWebTransport)
	near.Send([]byte("still here"))
	expect(t, far, []byte("still here"))
}

func TestSelfSignedCertificateIsNotTrustedWithoutItsHash(t *testing.T) {
	_, err := DialWebTransport(t.Context(), "https://"+serve(t).Addr().String(), nil)
	if _, refused := errors.AsType[*tls.CertificateVerificationError](err); !refused {
		t.Errorf("got %v, want a refused certificate", err)
	}
}
