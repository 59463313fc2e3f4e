package dev

import (
	"context"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync/atomic"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/catalog"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/page"
	"github.com/sametick/sametick/internal/transport"
)

// IsChild reports whether a loop has started the running program.
func IsChild() bool { return os.Getenv(linkVariable) != "" }

// A server is a child, as it sees itself.
type server struct {
	games []*sametick.Game
	page  atomic.Pointer[http.Handler]
	rooms *lobby.Lobby
}

// Serve does what the program's loop orders, and returns once that has gone.
func Serve(ctx context.Context, games []*sametick.Game) error {
	address, secret, _ := strings.Cut(os.Getenv(linkVariable), " ")
	link, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	defer link.Close()
	s, orders := &server{games: games}, json.NewDecoder(link)
	for a := (answer{Secret: secret}); json.NewEncoder(link).Encode(a) == nil; {
		var o order
		if orders.Decode(&o) != nil {
			break
		}
		if a, err = s.obey(ctx, o); err != nil {
			a.Failure = err.Error()
		}
	}
	return nil
}

func (s *server) obey(ctx context.Context, o order) (a answer, err error) {
	switch {
	case o.Build:
		a.Page, err = s.build(ctx)
	case o.Open != "":
		a.Addr, err = s.open(ctx, o.Open, o.Company)
	case o.Describe && s.rooms != nil:
		a.Company, err = json.Marshal(s.rooms.Company())
	}
	return a, err
}

func (s *server) build(ctx context.Context) (version string, err error) {
	if err := catalog.Check(s.games); err != nil {
		return "", err
	}
	if err := page.WriteTypes(ctx, s.games); err != nil {
		return "", err
	}
	built, version, err := page.BuildDraft(ctx, s.games)
	if err == nil {
		s.page.Store(&built)
	}
	return version, err
}

func (s *server) open(ctx context.Context, udp string, company json.RawMessage) (address string, err error) {
	const private = "127.0.0.1:0"
	listener, err := transport.Listen(ctx, private, transport.UDPAddr(udp))
	if err != nil {
		slog.Warn("WebTransport's port cannot be had, so pages use WebSocket", "error", err)
		if listener, err = transport.Listen(ctx, private); err != nil {
			return "", err
		}
	}
	newest := func(w http.ResponseWriter, r *http.Request) { (*s.page.Load()).ServeHTTP(w, r) }
	if s.rooms, err = lobby.New(lobby.Config{Games: s.games, Certificates: listener.Certificates, Page: http.HandlerFunc(newest)}); err != nil {
		return "", err
	}
	var last lobby.Company
	if json.Unmarshal(company, &last) == nil { // The first child has none.
		s.rooms.Reopen(last)
	}
	go func() { _ = listener.Serve(s.rooms) }() // It goes on until the process is killed.
	return listener.Addr().String(), nil
}
