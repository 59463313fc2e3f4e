package replay_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/fuzz"
	"github.com/sametick/sametick/internal/playback"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
	"github.com/sametick/sametick/replay"
)

// reseal puts right the checksums of a file's chunks, without which a fuzzer would reach nothing behind them.
func reseal(data []byte) []byte {
	const preamble, head = 28, 13
	data = bytes.Clone(data)
	for at := preamble; at+head <= len(data); {
		size := int(min(binary.LittleEndian.Uint32(data[at+1:]), uint32(len(data)-at-head)))
		binary.LittleEndian.PutUint32(data[at+5:], crc32.ChecksumIEEE(data[at+head:][:size]))
		binary.LittleEndian.PutUint32(data[at+9:], crc32.ChecksumIEEE(data[at:at+9]))
		at += head + size
	}
	return data
}

func FuzzReplay(f *testing.F) {
	games := map[string]*sametick.Game{}
	for _, g := range []*sametick.Game{testgame.NewGlade().Game, testgame.NewCircuit().Game, testgame.NewRink().Game} {
		games[g.Name()] = g
		f.Add(replaytest.Record(f, g, func(m *netsim.Match) {
			m.Run(time.Second)
			m.CrashHost()
		}, netsim.Bots(2), netsim.Hosted()))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = reseal(data)
		var r *replay.Replay
		var err error
		// A file may hold many blocks, each of which is let go before the next.
		fuzz.Within(t, 256<<20+len(data)<<16, func() { r, err = replay.Open(bytes.NewReader(data), int64(len(data))) })
		if err != nil {
			return
		}
		game := games[r.Summary().Game]
		if game == nil {
			return
		}
		// A game may panic at a world that it would never have made, but the engine may not.
		if err := r.Verify(t.Context(), game); err != nil && strings.Contains(err.Error(), "out of range") {
			t.Error(err)
		}
		file, _ := tape.Open(bytes.NewReader(data), int64(len(data))) // It has just opened.
		p, err := playback.New(file, core.GameOf(game))
		for i := 0; i < 8 && err == nil; i++ {
			err = p.Show(float64(int64(i*5%8)*file.Moments)/7.5, 1, i%3 == 0)
		}
		if err != nil && !errors.Is(err, replay.ErrDamaged) {
			t.Error(err)
		}
	})
}
