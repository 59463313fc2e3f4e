package main

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/swarm"
	"github.com/sametick/sametick/internal/transport"
	"github.com/sametick/sametick/remote"
)

// witnessDelay keeps a checked client's view behind every part of a snapshot, even on a busy machine.
const witnessDelay = 300 * time.Millisecond

// trySametick measures `sametick serve`. It writes a CPU profile of it to a file, if one is named.
func (k *kit) trySametick(ctx context.Context, w workload, over remote.Transport, profile string) (trial, error) {
	server, err := startServer(ctx, "sametick serve", k.sametick, "serve", "--addr", "127.0.0.1:0", "--cpu-profile", profile)
	if err != nil {
		return trial{}, err
	}
	defer server.stop()
	clients, err := seatPlayers(ctx, w, swarm.Game(), server.address(), over)
	if err != nil {
		return trial{}, err
	}
	defer clients.stop()
	return watchSwarm(ctx, w, server, clients, k.length)
}

// verifySametick runs the lobby and the transports of `serve` in this process, on a
// swarm with one more step, which notes the true state of each snapshot.
func verifySametick(ctx context.Context, w workload, over remote.Transport) (int, error) {
	listener, err := transport.Listen(ctx, "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	game, testify := witnessed(swarm.Game())
	rooms, err := lobby.New(lobby.Config{Games: []*sametick.Game{game}, Certificates: listener.Certificates})
	if err != nil {
		return 0, err
	}
	defer rooms.Close()
	go func() { _ = listener.Serve(rooms) }() // If it fails, so do the players.
	clients, err := seatPlayers(ctx, w, game, "http://"+listener.Addr().String(), over)
	if err != nil {
		return 0, err
	}
	defer clients.stop()
	return verify(ctx, w, clients, testify)
}

func witnessed(game *sametick.Game) (_ *sametick.Game, testify func() ([]scene, error)) {
	var mu sync.Mutex
	var rooms []*sametick.World
	var truth []scene
	game.Configure(func(w *sametick.World) { w.SetViewDelay(witnessDelay) })
	game.OnStart(func(w *sametick.World) {
		mu.Lock()
		defer mu.Unlock()
		rooms = append(rooms, w)
	})
	game.OnTick(func(w *sametick.World) {
		if w.Tick()%core.WorldOf(w).Game.TicksPerSnapshot() == 0 {
			mu.Lock()
			defer mu.Unlock()
			truth = append(truth, scene{slices.Index(rooms, w), float64(w.Tick()), bodiesOf(w, sametick.Nobody)})
		}
	})
	return game, func() ([]scene, error) {
		mu.Lock()
		defer mu.Unlock()
		return truth, nil
	}
}
