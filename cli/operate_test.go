//go:build !js

package cli

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/agones"
	"github.com/sametick/sametick/internal/agones/agonestest"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

// standIn serves a stand-in for the Agones sidecar on a port of its own, and points the program at it.
func standIn(t *testing.T) *agonestest.Sidecar {
	sidecar := agonestest.New(t)
	server := httptest.NewServer(sidecar)
	t.Cleanup(server.Close)
	_, port, _ := net.SplitHostPort(server.Listener.Addr().String())
	t.Setenv("AGONES_SDK_HTTP_PORT", port)
	return sidecar
}

// A transcript is what a server that is still running has written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *transcript) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *transcript) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// awaitMatch returns the last group of a pattern, once what read returns has it.
func awaitMatch(t *testing.T, read func() string, pattern string) string {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(read()); match != nil {
			return match[len(match)-1]
		}
	}
	t.Fatalf("%s never came: %s", pattern, read())
	return ""
}

func askAdmin(t *testing.T, method, url string) string {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), method, url, nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return string(text)
}

func TestPodIsReadyThenAllocatedThenDrainsUnderWatchAndShutsDown(t *testing.T) {
	sidecar, output, status := standIn(t), new(transcript), make(chan int, 1)
	sidecar.With(func(g *agonestest.GameServer) { g.State, g.Address = "Starting", "" })
	go func() {
		status <- testEnv(t.Context(), output, output).run("play", strings.Fields("--agones --max-rooms 4 --addr 127.0.0.1:0 --admin-addr 127.0.0.1:0"))
	}()
	awaitMatch(t, output.String, "waiting for Agones")
	if summary := sidecar.Summary(); !strings.HasPrefix(summary, "Starting") {
		t.Errorf("with no address yet, Agones has %s", summary)
	}
	sidecar.With(func(g *agonestest.GameServer) { g.State, g.Address = "Scheduled", "127.0.0.2" })
	awaitMatch(t, output.String, `(?s)make them equal.*Share http://127.0.0.2:7412/`)
	url, admin := awaitMatch(t, output.String, `Open (\S+)`), "http://"+awaitMatch(t, output.String, `admin_addr=(\S+)`)
	awaitMatch(t, sidecar.Summary, "Ready 0/4 rooms")

	id := lobbytest.Enter(t, url, "Ada").Opens(remote.RoomOptions{Game: "dots"})
	sidecar.With(func(g *agonestest.GameServer) { g.Labels[agones.DrainLabel] = "true" })
	awaitMatch(t, sidecar.Summary, `Allocated 1/\d rooms 1/3 players`)
	awaitMatch(t, func() string { return askAdmin(t, http.MethodGet, admin+"/metrics") }, `(?s)refusals_total.*sametick_ready 0.*sametick_rooms{game="dots"} 1`)
	if sidecar.Count("POST /shutdown") != 0 || sidecar.Count("POST /health") == 0 {
		t.Errorf("while a room is left, the sidecar has had %d shutdowns and %d pings", sidecar.Count("POST /shutdown"), sidecar.Count("POST /health"))
	}
	if refusal := askAdmin(t, http.MethodPost, admin+"/rooms/"+id+"/close"); refusal != "" {
		t.Fatal(refusal)
	}
	if got := <-status; got != 0 || !strings.HasPrefix(sidecar.Summary(), "Shutdown") {
		t.Errorf("the server ended with %d, and Agones has %s: %s", got, sidecar.Summary(), output)
	}
}

func TestPodThatNeverServedIsNotShutDown(t *testing.T) {
	sidecar := standIn(t)
	e := testEnv(t.Context(), io.Discard, io.Discard)
	e.carriedPage = "damaged"
	if status := e.run("play", strings.Fields("--agones --addr 127.0.0.1:0 --max-rooms 10")); status != exitFailed {
		t.Errorf("with no page it ended with %d", status)
	}
	sidecar.With(func(g *agonestest.GameServer) { g.Address = "" })
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if o := execute(ctx, "--agones --addr 127.0.0.1:0"); o.status != 0 || sidecar.Summary() != "Scheduled 0/10 rooms 0/3 players" {
		t.Errorf("interrupted while it waited, it gave %+v, and Agones has %s", o, sidecar.Summary())
	}
}

func TestMistakeInAdminOrAgonesGivesOneLine(t *testing.T) {
	standIn(t)
	taken := httptest.NewServer(nil)
	defer taken.Close()
	for args, mention := range map[string]string{
		"--admin-addr 9090": "--admin-addr cannot be",
		"--admin-addr " + taken.Listener.Addr().String(): "in use: stop what is using it, or pick another port with --admin-addr",
		"--public-url http://{address}":                  "add --agones",
		"--agones --public-url http://{host}":            "write only {address}",
	} {
		execute(t.Context(), "--addr 127.0.0.1:0 "+args).assertOneLine(t, exitFailed, mention)
	}
	t.Setenv("AGONES_SDK_HTTP_PORT", "none")
	execute(t.Context(), "--addr 127.0.0.1:0 --agones").assertOneLine(t, exitFailed, "AGONES_SDK_HTTP_PORT")
}
