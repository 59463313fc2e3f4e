package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

const (
	// clientProcesses share Colyseus's clients.
	clientProcesses = 2
	// decodeLimit is how many updates a second one of them decodes. A thousand entities for 32 clients can take
	// two whole processors, so the clients past this only count their patches, and leave the server its share.
	decodeLimit = 150_000
)

// colyseusPlayers is a crowd of Colyseus's own clients, in processes of Node.
type colyseusPlayers []*child

func (p colyseusPlayers) tallies() ([]tally, error) { return askAll[tally](p, "tally") }

func (p colyseusPlayers) look() ([]scene, error) { return askAll[scene](p, "look") }

func (p colyseusPlayers) stop() {
	for _, c := range p {
		c.stop()
	}
}

// startColyseus returns a server of the swarm whose rooms are full.
func (k *kit) startColyseus(ctx context.Context, w workload, serverFlags ...string) (*child, colyseusPlayers, error) {
	args := append([]string{filepath.Join(k.colyseus, "server.ts"), fmt.Sprint("--mobs=", w.mobs)}, serverFlags...)
	server, err := startServer(ctx, "the Colyseus server", k.node, args...)
	if err != nil {
		return nil, nil, err
	}
	var clients colyseusPlayers
	var rooms []string
	for i := range clientProcesses {
		args = []string{
			filepath.Join(k.colyseus, "clients.ts"), "--url=" + server.address(),
			fmt.Sprint("--rooms=", w.rooms), fmt.Sprint("--players=", (w.players+i)/clientProcesses),
			fmt.Sprint("--decoders=", max(decodeLimit/sendRate/w.entities()/w.rooms, 1)),
		}
		if k.sparseInput {
			args = append(args, "--sparse-input")
		}
		// A room's id may begin with a hyphen.
		c, err := start(ctx, "a process of Colyseus's clients", k.node, slices.Concat(args, []string{"--"}, rooms)...)
		if err != nil {
			clients.stop()
			server.stop()
			return nil, nil, err
		}
		clients, rooms = append(clients, c), c.greeting
	}
	return server, clients, nil
}

func (k *kit) tryColyseus(ctx context.Context, w workload) (trial, error) {
	server, clients, err := k.startColyseus(ctx, w)
	if err != nil {
		return trial{}, err
	}
	defer server.stop()
	defer clients.stop()
	return watchSwarm(ctx, w, server, clients, k.length)
}

func (k *kit) verifyColyseus(ctx context.Context, w workload) (int, error) {
	server, clients, err := k.startColyseus(ctx, w, "--witness")
	if err != nil {
		return 0, err
	}
	defer server.stop()
	defer clients.stop()
	return verify(ctx, w, clients, func() ([]scene, error) { return askAll[scene]([]*child{server}, "truth") })
}
