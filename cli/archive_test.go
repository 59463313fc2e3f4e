//go:build !js

package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/replaytest"
	"github.com/sametick/sametick/netsim"
	"github.com/sametick/sametick/remote"
)

func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestOnlyFinishedReplaysWithALobbysNamesAreDeletedOldestFirst(t *testing.T) {
	whole := replaytest.Record(t, lobbytest.Game(), replaytest.For(7*time.Second), netsim.Bots(1))
	cut, dir := whole[:len(whole)-5], t.TempDir()
	const tail = "-20260102-030405-abcdefgh.replay"
	for _, f := range []struct {
		name    string
		content []byte
		age     time.Duration
	}{
		{"final.replay", whole, 9 * time.Hour}, {"kept" + tail + ".bak", whole, 9 * time.Hour}, {"notes" + tail, []byte("mine"), 9 * time.Hour},
		{"crashed" + tail, cut, 2 * abandoned}, {"elsewhere" + tail, cut, 30 * time.Minute},
		{"older" + tail, whole, 20 * time.Minute}, {"newer" + tail, whole, 10 * time.Minute},
	} {
		path, then := filepath.Join(dir, f.name), time.Now().Add(-f.age)
		if err := errors.Join(os.WriteFile(path, f.content, 0o644), os.Chtimes(path, then, then)); err != nil {
			t.Fatal(err)
		}
	}
	has := func(when string, want ...string) {
		t.Helper()
		want = append(want, "final.replay", "kept.bak", "notes", "elsewhere")
		got := strings.Fields(strings.ReplaceAll(strings.Join(namesIn(dir), " "), tail, ""))
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("%s, the folder has %v, want %v", when, got, want)
		}
	}
	quiet := slog.New(slog.DiscardHandler)
	if _, err := (recordFlags{Record: dir}).recorder(quiet); err != nil {
		t.Fatal(err)
	}
	has("with no limit", "crashed", "older", "newer")
	create, err := recordFlags{dir, fmt.Sprintf("%fkB", 2.5*float64(len(whole))/1000)}.recorder(quiet)
	if err != nil {
		t.Fatal(err)
	}
	has("at the start", "newer")

	live, err := create("live" + tail)
	for range 2 {
		if err == nil {
			_, err = live.Write(whole)
		}
	}
	if has("while one grows", "live"); err != nil {
		t.Fatal(err)
	}
	_, writeErr := live.Write(whole)
	if _, err := create("next" + tail); !errors.Is(err, errArchiveFull) || !errors.Is(writeErr, errArchiveFull) {
		t.Fatalf("past the limit, creating gave %v and writing %v", err, writeErr)
	}
	has("while it is open", "live")
	if err := live.Close(); err != nil {
		t.Fatal(err)
	}
	next, err := create("next" + tail)
	if err != nil {
		t.Fatal(err)
	}
	defer next.Close()
	has("once it is closed", "next")
}

func TestTheLimitKnowsTheNamesThatServeGives(t *testing.T) {
	dir := t.TempDir()
	url, interrupt := startServer(t, "--record", dir, "--record-limit", "1GB")
	ada := lobbytest.Enter(t, url, "Ada")
	ada.Opens(remote.RoomOptions{Game: "dots"})
	ada.Plays(lobbytest.Game(), remote.WebSocket)
	interrupt()
	if names := namesIn(dir); len(names) != 1 || !replayName.MatchString(names[0]) {
		t.Errorf("the folder has %v", names)
	}
}

func TestASizeNeedsItsUnit(t *testing.T) {
	for text, want := range map[string]int64{"10GB": 10e9, "1.5 MiB": 3 << 19, "2tb": 2e12, "10": 0, "0GB": 0, "-1GB": 0, "GB": 0, "1e99GB": 0, "99999999TB": 0} {
		if got, ok := parseSize(text); ok != (want > 0) || ok && got != want {
			t.Errorf("%q is %d, %v", text, got, ok)
		}
	}
}
