package cluster_test

import (
	"context"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/cluster"
	"github.com/sametick/sametick/internal/lobby"
)

// Each server joins the cluster under an address of its own, and hands its rooms over before it stops.
func Example() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	meeting, disconnect, err := cluster.Redis(ctx, os.Getenv("REDIS_URL"))
	if err != nil {
		panic(err)
	}
	defer disconnect()
	rooms, err := lobby.New(lobby.Config{
		Games:     []*sametick.Game{sametick.NewGame("tag")},
		Cluster:   meeting,
		PublicURL: "http://127.0.0.1:8080",
	})
	if err != nil {
		panic(err)
	}
	defer rooms.Close()
	go func() { _ = http.ListenAndServe("127.0.0.1:8080", rooms) }()

	<-ctx.Done()
	deadline, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	_ = rooms.Drain(deadline) // Close ends what is left.
}
