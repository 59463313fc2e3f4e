package replay_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/simoption"
	"github.com/sametick/sametick/netsim"
)

// A simulated match is recorded, opened, and run again.
func Example() {
	dir, err := os.MkdirTemp("", "replays")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(dir, "duel.replay")

	recorder := replay.Record(replay.Config{
		Room: "Duel", Patient: true,
		Create: func() (io.WriteCloser, error) { return os.Create(path) },
	})
	_, err = netsim.Simulate(arena.Game(), 2*time.Second, nil, netsim.Bots(2), netsim.Option(simoption.Of(recorder.Hook())))
	if err := errors.Join(err, recorder.Close()); err != nil {
		log.Fatal(err)
	}

	data, err := os.ReadFile(path)
	if err := errors.Join(err, os.RemoveAll(dir)); err != nil {
		log.Fatal(err)
	}
	r, err := replay.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		log.Fatal(err)
	}
	s := r.Summary()
	fmt.Printf("%s: %.0f s of %s, with %d players\n", s.Room, s.Seconds, s.Game, len(s.Players))
	fmt.Println("difference:", r.Verify(context.Background(), arena.Game()))
	// Output:
	// Duel: 2 s of arena, with 2 players
	// difference: <nil>
}
