//go:build !js

package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/replay"
	"github.com/sametick/sametick/remote"
)

// recorded returns the path and the bytes of a simulated match of 7 s.
func recorded(t *testing.T) (string, []byte) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "match.replay")
	if o := execute(t.Context(), "sim --players 2 --seconds 7 --record "+path); o.status != 0 || o.stderr != "" {
		t.Fatalf("%+v", o)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, data
}

func stored(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASimulatedMatchIsSummarisedAndVerified(t *testing.T) {
	path, _ := recorded(t)
	other := sametick.NewGame("other")
	if o := execute(t.Context(), "replay info "+path, other); o.status != 0 ||
		!regexp.MustCompile(`(?s)^game +dots\nlength +7(\.\d)?s.*floor=wood.*\n2 +0 +0 +Player 2\n$`).MatchString(o.stdout) {
		t.Errorf("with no such game, info gave %+v", o)
	}
	var s replay.Summary
	if o := execute(t.Context(), "replay info --json "+path); json.Unmarshal([]byte(o.stdout), &s) != nil || len(s.Players) != 2 || s.Seed != 1 {
		t.Errorf("got %+v", o)
	}
	if o := execute(t.Context(), "replay verify "+path); o.status != 0 || o.stderr != "" || !strings.Contains(o.stdout, "as recorded") {
		t.Errorf("got %+v", o)
	}
	changed := lobbytest.Game()
	changed.OnTick(func(w *sametick.World) {
		if w.Tick() == 99 {
			core.WorldOf(w).Tables[0][1].Life++
		}
	})
	execute(t.Context(), "replay verify "+path, changed).assertOneLine(t, exitFailed, path, "tick 99", "dot 2, field life")
	for _, command := range []string{"verify", "view"} {
		execute(t.Context(), "replay "+command+" "+path, other).assertOneLine(t, exitFailed, `"dots"`, "no such game")
	}
}

func TestRecordingChangesNoMatchAndReplacesNoFile(t *testing.T) {
	path, data := recorded(t)
	again := filepath.Join(t.TempDir(), "again")
	with, without := execute(t.Context(), "sim --players 2 --seconds 7 --record "+again), execute(t.Context(), "sim --players 2 --seconds 7")
	if second, _ := os.ReadFile(again); with != without || !bytes.Equal(second, data) {
		t.Errorf("the reports or the files differ: %+v and %+v", with, without)
	}
	execute(t.Context(), "sim --record "+path).assertOneLine(t, exitFailed, path, "exists")
	if now, _ := os.ReadFile(path); !bytes.Equal(now, data) {
		t.Error("the file was changed")
	}
	execute(t.Context(), "sim --record "+filepath.Join(path, "x")).assertOneLine(t, exitFailed, "give a file that can be made")
	execute(t.Context(), "serve --record "+path).assertOneLine(t, exitFailed, "give a folder that can be written")
	execute(t.Context(), "sim --set speed=0 --record "+path+"2").assertOneLine(t, exitFailed, "speed")
	if _, err := os.Stat(path + "2"); err == nil {
		t.Error("a match that never began left a file")
	}
}

func TestAFlawedFileIsNamedAndUsedAsFarAsItGoes(t *testing.T) {
	_, data := recorded(t)
	cut, damaged := stored(t, "cut", data[:len(data)-20]), bytes.Clone(data)
	damaged[len(data)-20]++
	for _, command := range []string{"replay info ", "replay verify "} {
		if o := execute(t.Context(), command+cut); o.status != 0 || !strings.Contains(o.stdout, "360 ticks") ||
			!strings.Contains(o.stderr, "warning: "+cut+": the replay is cut short") {
			t.Errorf("got %+v", o)
		}
		if o := execute(t.Context(), command+stored(t, "x", damaged)); o.status != exitFailed || !strings.Contains(o.stdout, "360 ticks") ||
			!strings.Contains(o.stderr, "is damaged from byte") {
			t.Errorf("got %+v", o)
		}
	}
	for _, command := range []string{"replay info ", "replay verify ", "replay view "} {
		execute(t.Context(), command+stored(t, "e\x1b[2J", nil)).assertOneLine(t, exitFailed, "e\ufffd[2J", "is empty")
		execute(t.Context(), command+stored(t, "x", []byte("hello"))).assertOneLine(t, exitFailed, "not a Sametick replay")
		execute(t.Context(), command+t.TempDir()).assertOneLine(t, exitFailed, "folder")
		execute(t.Context(), command+cut+"x").assertOneLine(t, exitFailed, cut+"x")
		execute(t.Context(), command).assertOneLine(t, exitMisuse, "`play "+command+"--help`")
	}
}

func TestViewServesTheFileBesideThePage(t *testing.T) {
	path, data := recorded(t)
	url, interrupt := startServer(t, "replay", "view", path)
	base, ok := strings.CutSuffix(url, "/?replay")
	for address, want := range map[string]string{url: "the page", base + "/replay": string(data)} {
		response, err := http.Get(address)
		if err != nil {
			t.Fatal(err)
		}
		if body, _ := io.ReadAll(response.Body); response.Body.Close() != nil || !ok || string(body) != want {
			t.Errorf("%s gave %.40q", address, body)
		}
	}
	if o := interrupt(); o.status != 0 {
		t.Errorf("got %+v", o)
	}
}

func TestServeRecordsARoomUnderANameOfItsOwnAndFinishesItOnCtrlC(t *testing.T) {
	const roomName = "../../x\\y; `z`"
	dir := filepath.Join(t.TempDir(), "made", "here")
	url, interrupt := startServer(t, "--record", dir)
	ada := lobbytest.Enter(t, url, "Ada")
	ada.Opens(remote.RoomOptions{Game: "dots", Name: roomName, Bots: 1})
	ada.Plays(lobbytest.Game(), remote.WebSocket)
	interrupt()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(files) != 1 || !regexp.MustCompile(`^dots-\d{8}-\d{6}-\w{8}\.replay$`).MatchString(filepath.Base(files[0])) {
		t.Fatalf("the folder holds %q", files)
	}
	if o := execute(t.Context(), "replay info "+files[0]); o.stderr != "" || !strings.Contains(o.stdout, roomName) || !strings.Contains(o.stdout, "Ada") {
		t.Errorf("got %+v", o)
	}
	if o := execute(t.Context(), "replay verify "+files[0]); o.status != 0 {
		t.Errorf("got %+v", o)
	}
}
