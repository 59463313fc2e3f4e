//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"

	"github.com/sametick/sametick/internal/agones"
	"github.com/sametick/sametick/internal/lobby"
)

type agonesFlags struct {
	Agones bool `help:"Run as an Agones GameServer. --public-url may then hold {address}, {port}, {dashed-ip} and {name}."`
}

// A pod is a server's dealings with its Agones sidecar. It does nothing without --agones.
type pod struct {
	sidecar *agones.Sidecar
	ctx     context.Context // outlasts the program's, since a server that is stopping is still healthy
	stop    context.CancelFunc
	running sync.WaitGroup
	served  bool
}

func (c serveCommand) checkAgones() error {
	if !c.Agones && strings.Contains(c.PublicURL, "{") {
		return errors.New("--public-url has a blank in braces, which only Agones fills in: add --agones, or write the address out")
	}
	return agones.CheckURL(c.PublicURL)
}

// enterPod starts the health pings, waits to learn where the server is, and makes that the public URL. Call leave even if it fails.
func (c *serveCommand) enterPod(ctx context.Context, log *slog.Logger) (p *pod, err error) {
	p = new(pod)
	if !c.Agones {
		return p, nil
	}
	if p.sidecar, err = agones.New(log); err != nil {
		return p, err
	}
	p.ctx, p.stop = context.WithCancel(context.Background())
	p.running.Go(func() { p.sidecar.Beat(p.ctx) })
	log.Info("waiting for Agones to give this server an address")
	here, err := p.sidecar.Locate(ctx)
	if err != nil {
		return p, err
	}
	if declared := here.RoomCapacity(); declared != 0 && declared != int64(c.MaxRooms) {
		log.Warn("the autoscaler counts on the Fleet's capacity of rooms, which is not --max-rooms: make them equal", "capacity", declared, "max_rooms", c.MaxRooms)
	}
	if c.PublicURL, err = here.URL(cmp.Or(c.PublicURL, c.scheme()+"://{address}:{port}")); err != nil {
		return p, fmt.Errorf("--agones: %w", err)
	}
	return p, nil
}

// report tells Agones that the server is ready, and from then on how full it is.
func (p *pod) report(rooms *lobby.Lobby, maxRooms int, drain func()) {
	if p.served = p.sidecar != nil; p.served {
		p.running.Go(func() { p.sidecar.Report(p.ctx, rooms, maxRooms, drain) })
	}
}

// leave has Agones delete the pod, unless the server never started: its log is then wanted.
func (p *pod) leave() {
	if p.sidecar == nil {
		return
	}
	p.stop()
	p.running.Wait()
	if p.served {
		p.sidecar.Shutdown()
	}
}
