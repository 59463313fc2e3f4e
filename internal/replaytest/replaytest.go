// Package replaytest records simulated matches for the tests of several packages.
package replaytest

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/simoption"
	"github.com/sametick/sametick/netsim"
)

type memory struct{ bytes.Buffer }

func (*memory) Close() error { return nil }

// Record returns the file of a match in which play does what it likes.
func Record(t testing.TB, game *sametick.Game, play func(*netsim.Match), options ...netsim.Option) []byte {
	t.Helper()
	var file memory
	recorder := replay.Record(replay.Config{Patient: true, Create: func() (io.WriteCloser, error) { return &file, nil }})
	play(netsim.Start(t, game, append(options, netsim.Option(simoption.Of(recorder.Hook())))...))
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// For only lets time pass.
func For(d time.Duration) func(*netsim.Match) { return func(m *netsim.Match) { m.Run(d) } }

// Open fails the test unless a file opens.
func Open(t testing.TB, data []byte) *replay.Replay {
	t.Helper()
	r, err := replay.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Verify fails the test unless a file is whole, and runs again as it was recorded.
func Verify(t testing.TB, data []byte, game *sametick.Game) *replay.Replay {
	t.Helper()
	r := Open(t, data)
	if err := errors.Join(r.Flaw(), r.Verify(t.Context(), game)); err != nil {
		t.Fatal(err)
	}
	return r
}
