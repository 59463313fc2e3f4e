//go:build !js

package cli

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"

	"github.com/sametick/sametick/internal/dev"
	"github.com/sametick/sametick/internal/source"
)

type devCommand struct {
	addressFlags
}

func (c devCommand) Run(e *env) error {
	address, err := c.address()
	if err = cmp.Or(err, c.Host.check()); err != nil {
		return err
	}
	program, _, err := source.Project(e.ctx)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(e.ctx, "tcp", address)
	if err != nil {
		return explainListen("--addr", address, err)
	}
	defer listener.Close()
	return e.unlessInterrupted(dev.Run(e.ctx, dev.Config{
		Program: program, Listener: listener, Log: e.stderr,
		Guard:  func(next http.Handler) http.Handler { return c.Host.guard(next, func(string) bool { return false }) },
		OnOpen: func() { e.printAddresses("http", netip.MustParseAddrPort(listener.Addr().String()), "", "") },
	}))
}
