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
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/internal/tape"
	"github.com/sametick/sametick/internal/testgame"
	"github.com/sametick/sametick/netsim"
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

// specimens returns short matches of games that have every sort of record between them.
func specimens(f *testing.F) (games map[string]*sametick.Game, files [][]byte) {
	games = map[string]*sametick.Game{}
	for _, g := range []*sametick.Game{testgame.NewGlade().Game, testgame.NewCircuit().Game, testgame.NewRink().Game, testgame.New().Game} {
		games[g.Name()] = g
		files = append(files, replaytest.Record(f, g, func(m *netsim.Match) {
			m.Run(time.Second)
			m.CrashHost()
		}, netsim.Bots(2), netsim.Hosted()))
	}
	return games, files
}

func FuzzReplayBytes(f *testing.F) {
	games, files := specimens(f)
	for _, data := range files {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { use(t, games, reseal(data)) })
}

// A changed byte spoils the rest of its section, so this one changes records, and codes them anew.
func FuzzReplayRecords(f *testing.F) {
	games, files := specimens(f)
	for i := range files {
		f.Add(uint8(i), []byte{3, 9, 0, 1, 200})
	}
	f.Fuzz(func(t *testing.T, which uint8, changes []byte) {
		data := files[int(which)%len(files)]
		file, _ := tape.Open(bytes.NewReader(data), int64(len(data))) // It was just recorded.
		b, _ := file.Block(0, tape.Notes, tape.Events, tape.States, tape.Causes)
		for ; len(changes) >= 5; changes = changes[5:] {
			records := b.Parts[changes[0]%4]
			if len(records) == 0 {
				continue
			}
			r, value := &records[int(binary.LittleEndian.Uint16(changes[1:]))%len(records)], int64(int8(changes[4]))<<(changes[0]/4)
			switch column := int(changes[3]) % (len(r.Row) + 2); column - len(r.Row) {
			case 0:
				r.Key = value
			case 1:
				r.Table = int(changes[4]) % len(file.Tables)
				row := make([]int64, len(file.Tables[r.Table].Columns))
				copy(row, r.Row)
				r.Row = row
			default:
				r.Row[column] = file.Tables[r.Table].Columns[column].Diff(value, 0)
			}
		}
		var e tape.Encoder
		start, _ := e.Begin(&file.Header)
		block, err := e.Block(b)
		if err != nil {
			t.Fatal(err)
		}
		use(t, games, append(start, block...))
	})
}

// use does with a file all that a user could.
func use(t *testing.T, games map[string]*sametick.Game, data []byte) {
	var r *replay.Replay
	var err error
	// A file may hold many blocks, each of which is let go before the next.
	fuzz.Within(t, 256<<20+len(data)<<16, func() { r, err = replay.Open(bytes.NewReader(data), int64(len(data))) })
	if err != nil || games[r.Summary().Game] == nil {
		return
	}
	game := games[r.Summary().Game]
	// A game may trip over an entity that it counted on, but nothing may index by a file's number unchecked.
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
}
