package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/sametick/sametick/internal/lobbytest"
)

func TestEachPartOfAURLIsRead(t *testing.T) {
	for text, want := range map[string]address{
		"redis://":                   {network: "tcp", place: "localhost:6379"},
		"redis://[::1]/":             {network: "tcp", place: "[::1]:6379"},
		"rediss://me:a%2Fb@host:1/2": {network: "tcp", place: "host:1", secure: true, user: "me", password: "a/b", database: 2},
		"unix://:word@/run/redis":    {network: "unix", place: "/run/redis", password: "word"},
	} {
		if got, err := parseAddress(text); got != want || err != nil {
			t.Errorf("%s is %+v: %v", text, got, err)
		}
	}
}

func TestASocketFile(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "s")
	lobbytest.StartRedis(t, "--unixsocket", socket, "--requirepass", "other", "--user", "me", "on", ">word", "~*", "&*", "+@all")
	if _, err := connect(t, "unix://me:word@"+socket).Get(t.Context(), "k"); err != nil {
		t.Error(err)
	}
}

func TestAnUnknownCertificateIsRefused(t *testing.T) {
	stranger := httptest.NewTLSServer(nil)
	defer stranger.Close()
	_, err := address{network: "tcp", place: stranger.Listener.Addr().String(), secure: true}.dial(context.Background())
	if _, refused := errors.AsType[*tls.CertificateVerificationError](err); !refused {
		t.Errorf("got %v", err)
	}
}
