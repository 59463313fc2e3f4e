//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"time"

	"github.com/sametick/sametick/internal/cluster"
	"github.com/sametick/sametick/internal/lobby"
)

type clusterFlags struct {
	Redis        string        `placeholder:"URL" help:"Share rooms with the other servers that use this Redis, such as redis://127.0.0.1:6379."`
	BuildID      string        `name:"build-id" placeholder:"NAME" help:"Rooms move between servers with the same name here, and the same schema (default: a hash of this program)."`
	MaxRooms     int           `default:"1000" placeholder:"N" help:"How many rooms may be open on this server (default: ${default}). New rooms go to the server with the most to spare."`
	DrainTimeout time.Duration `default:"5m" placeholder:"DURATION" help:"How long matches may go on after SIGTERM, if they cannot move (default: ${default})."`
}

func (f clusterFlags) checkCluster() error {
	switch {
	case f.MaxRooms < 1 || f.MaxRooms > lobby.MaxRooms:
		return fmt.Errorf("--max-rooms cannot be %d: use 1 to %d", f.MaxRooms, lobby.MaxRooms)
	case f.DrainTimeout < 0:
		return errors.New("--drain-timeout cannot be negative: write a time such as 90s or 10m, or 0 to stop at once")
	}
	return nil
}

// connect returns nil for a server that is alone.
func (f clusterFlags) connect(ctx context.Context) (c lobby.Cluster, disconnect func(), err error) {
	if f.Redis == "" {
		return nil, func() {}, nil
	}
	if c, disconnect, err = cluster.Redis(ctx, f.Redis); err != nil {
		return nil, nil, fmt.Errorf("--redis: %w", err)
	}
	return c, disconnect, nil
}

// ownURL returns where the other servers are to send players. Without --public-url, that is where this one listens.
func (c serveCommand) ownURL(p port) (string, error) {
	if c.PublicURL != "" || c.Redis == "" {
		return c.PublicURL, nil
	}
	bound := netip.MustParseAddrPort(p.Addr().String())
	if bound.Addr().IsUnspecified() {
		return "", errors.New("--redis needs --public-url here: give the address at which players reach this very server, such as https://a.play.example.org")
	}
	return c.scheme() + "://" + bound.String(), nil
}

// drain returns once the lobby has no rooms, or the time is up, or the server is told again to stop.
func (f clusterFlags) drain(ctx context.Context, rooms *lobby.Lobby, log *slog.Logger) {
	if open, players := rooms.Occupancy(); open > 0 {
		log.Info("draining", "rooms", open, "players", players, "timeout", f.DrainTimeout.String())
	}
	limited, cancel := context.WithTimeout(ctx, f.DrainTimeout)
	defer cancel()
	if rooms.Drain(limited) != nil && ctx.Err() == nil {
		open, players := rooms.Occupancy()
		log.Info("the time for draining is up, so the rooms that are left are closed", "rooms", open, "players", players)
	}
}
