//go:build !js

package lobby

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	inner "github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/transport"
)

// datagrams is a lobby's WebTransport port. A nil one stands for none.
type datagrams struct {
	listener *transport.Listener
	log      *slog.Logger
	serving  sync.WaitGroup
}

func listen(address string, log *slog.Logger) (*datagrams, error) {
	if address == "" {
		return nil, nil
	}
	log = cmp.Or(log, slog.Default())
	listener, err := transport.Listen(context.Background(), address, transport.UDPOnly(), transport.Logger(log))
	if err != nil {
		return nil, fmt.Errorf("cannot listen for WebTransport: %w", err)
	}
	return &datagrams{listener: listener, log: log}, nil
}

func (d *datagrams) certificates() func() []string {
	if d == nil {
		return nil
	}
	return d.listener.Certificates
}

// serve connects players to their seats, under whatever path the lobby is mounted. It answers nothing
// else, since requests to this port pass none of the checks that the program's own server makes.
func (d *datagrams) serve(rooms http.Handler) {
	if d == nil {
		return
	}
	d.serving.Go(func() {
		err := d.listener.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if mount, found := strings.CutSuffix(r.URL.Path, inner.PlayPath); found {
				http.StripPrefix(mount, rooms).ServeHTTP(w, r)
			} else {
				http.NotFound(w, r)
			}
		}))
		if err != nil {
			d.log.Error("WebTransport has stopped, so players use WebSocket", "error", err)
		}
	})
}

func (d *datagrams) close() {
	if d != nil {
		d.listener.Close()
		d.serving.Wait()
	}
}
