//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/admin"
	"github.com/sametick/sametick/internal/lobby"
)

// adminRequestLimit is how long a connection to the admin port may take to send its headers, and adminIdleLimit how long it is kept between scrapes.
const adminRequestLimit, adminIdleLimit = 10 * time.Second, 5 * time.Minute

type adminFlags struct {
	AdminAddr string `placeholder:"HOST:PORT" help:"Serve metrics, profiles and calls that act on rooms here, such as 127.0.0.1:9090. It has no login, so keep it private."`
}

// An adminPort is bound early, so that one in use is found out at once. It does nothing without --admin-addr.
type adminPort struct {
	listener net.Listener
	server   *http.Server
	hosts    []string
	log      *slog.Logger
}

func (c serveCommand) listenAdmin(ctx context.Context, log *slog.Logger) (p *adminPort, err error) {
	if c.AdminAddr == "" {
		return &adminPort{}, nil
	}
	if !isHostPort(c.AdminAddr) {
		return nil, fmt.Errorf("--admin-addr cannot be %q: write HOST:PORT with a port up to 65535, such as 127.0.0.1:9090", c.AdminAddr)
	}
	host, _, _ := net.SplitHostPort(c.AdminAddr)
	p = &adminPort{hosts: append(slices.Clone(c.Host), host), log: log, server: &http.Server{
		ReadHeaderTimeout: adminRequestLimit, IdleTimeout: adminIdleLimit, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}}
	if p.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", c.AdminAddr); err != nil {
		return nil, explainListen("--admin-addr", c.AdminAddr, err)
	}
	return p, nil
}

func (p *adminPort) serve(rooms *lobby.Lobby, main port) {
	if p.listener == nil {
		return
	}
	p.server.Handler = admin.Handler(admin.Config{Lobby: rooms, Listener: main.Listener, Hosts: p.hosts})
	p.log.Info("the admin port is open", "admin_addr", p.listener.Addr().String())
	go func() {
		if err := p.server.Serve(p.listener); !errors.Is(err, http.ErrServerClosed) {
			p.log.Error("the admin port has failed, and matches go on without it", "error", err)
		}
	}()
}

func (p *adminPort) close() {
	if p.listener != nil {
		_ = errors.Join(p.server.Close(), p.listener.Close()) // The server closes the listener only if it has begun to serve.
	}
}
