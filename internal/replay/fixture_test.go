package replay_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/games/hoverjet"
	"github.com/sametick/sametick/games/shipyard"
	"github.com/sametick/sametick/games/wizards"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/playback"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/internal/tape"
)

// The files in testdata stand for those that users have stored. They are never recorded again, and what is
// said of them here never changes. Nothing here runs a tick, so the games are free to change.
var fixtures = map[string]struct {
	game                    func() *sametick.Game
	ticks                   int64
	players, kills, records int
	sum                     uint32 // of every record, written out
}{
	"arena-v1.replay":    {arena.Game, 848, 5, 4, 7792, 0xa7261b81},
	"shipyard-v1.replay": {shipyard.Game, 1461, 4, 3, 4448, 0x9d0f5fe7},
	"wizards-v1.replay":  {wizards.Game, 1208, 4, 4, 5811, 0x69d1ee75},
	"hoverjet-v1.replay": {hoverjet.Game, 1444, 4, 1, 5729, 0x7aa7a98c},
}

func TestStoredReplaysOpenWholeAndPlay(t *testing.T) {
	for name, want := range fixtures {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("testdata", name))
			if err != nil {
				t.Fatal(err)
			}
			r := replaytest.Open(t, data)
			if s := r.Summary(); r.Flaw() != nil || s.Game != want.game().Name() || s.Ticks != want.ticks ||
				len(s.Players) != want.players || !strings.HasPrefix(s.Players[0].Name, "Player ") || s.Events["killed"] != want.kills {
				t.Errorf("its flaw is %v, and its summary %+v", r.Flaw(), s)
			}
			file, err := tape.Open(bytes.NewReader(data), int64(len(data)))
			if err != nil {
				t.Fatal(err)
			}
			if records, sum := readAll(t, file); records != want.records || sum != want.sum {
				t.Errorf("it has %d records, with the sum %#x", records, sum)
			}
			if kills, owners := playAll(t, file, want.game()); kills != want.kills || owners != want.players {
				t.Errorf("today's game is shown %d kills, and the entities of %d players", kills, owners)
			}
		})
	}
}

func readAll(t *testing.T, file *tape.File) (records int, sum uint32) {
	t.Helper()
	text := crc32.NewIEEE()
	for moment := int64(0); moment < file.Moments; {
		b, err := file.Block(moment, tape.Notes, tape.Events, tape.States, tape.Causes)
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range b.Parts {
			for _, r := range part {
				table := &file.Tables[r.Table]
				fmt.Fprintf(text, "%d %s %s %d %v %x\n", r.Moment, table.Sort, table.Name, r.Key, r.Row, r.Text)
			}
			records += len(part)
		}
		moment += b.Moments
	}
	return records, text.Sum32()
}

func playAll(t *testing.T, file *tape.File, game *sametick.Game) (kills, owners int) {
	t.Helper()
	p, err := playback.New(file, core.GameOf(game))
	owning := map[core.Player]bool{0: true}
	for time := 0.0; err == nil && time < float64(file.Moments)+10; time += 7.3 {
		err = p.Show(time, 0, false)
		for _, e := range p.Events {
			if e.Type.Name == "killed" {
				kills++
			}
		}
		for _, table := range p.World.Tables {
			for _, e := range table {
				owning[e.Owner] = true
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return kills, len(owning) - 1
}
