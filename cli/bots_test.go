//go:build !js

package cli

import (
	"context"
	"encoding/json"
	"log/slog"
	"math"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/lobbytest"
)

// virtualServer runs a test in virtual time against a lobby at the end of a link.
func virtualServer(t *testing.T, test func(t *testing.T, rooms *lobby.Lobby, link *lobbytest.Link)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		rooms, err := lobby.New(lobby.Config{Games: []*sametick.Game{lobbytest.Game()}})
		if err != nil {
			t.Fatal(err)
		}
		link := lobbytest.Serve(t, rooms).Link()
		defer rooms.Close()
		test(t, rooms, link)
	})
}

// figures reads a report as an outside script would, by its keys.
func (o outcome) figures(t *testing.T) map[string]float64 {
	t.Helper()
	var all map[string]any
	if err := json.Unmarshal([]byte(o.stdout), &all); err != nil || o.status != 0 || o.stderr != "" {
		t.Fatalf("got %+v, want one JSON object and nothing else: %v", o, err)
	}
	figures := map[string]float64{}
	for _, key := range []string{
		"down_bytes_per_client_s", "up_bytes_per_client_s", "entity_updates", "bytes_per_entity_update",
		"disconnects", "updates_per_client_s", "longest_gap_ms",
	} {
		figure, ok := all[key].(float64)
		if !ok {
			t.Fatalf("the report lacks %s: %s", key, o.stdout)
		}
		figures[key] = figure
	}
	return figures
}

func TestBotsReportAnUndisturbedRunAndLeaveNothingBehind(t *testing.T) {
	virtualServer(t, func(t *testing.T, _ *lobby.Lobby, link *lobbytest.Link) {
		got := execute(t.Context(), "bots --rooms 2 --players 3 --seconds 5 --set speed=5 --json --url "+link.URL).figures(t)
		bytesDown := got["down_bytes_per_client_s"] * 6 * 5
		if got["disconnects"] != 0 || math.Abs(got["updates_per_client_s"]-30) > 0.5 || got["longest_gap_ms"] > 70 ||
			got["up_bytes_per_client_s"] <= 0 || got["entity_updates"] <= 0 ||
			math.Abs(got["bytes_per_entity_update"]*got["entity_updates"]/bytesDown-1) > 0.01 {
			t.Errorf("got %v", got)
		}
		if rooms, err := lobbytest.Enter(t, link.URL, "Ada").Rooms(t.Context()); len(rooms) != 0 || err != nil {
			t.Errorf("afterwards the rooms are %+v, %v", rooms, err)
		}
	})
}

func TestBotsReportAnOutageWhetherOrNotItEnds(t *testing.T) {
	for outage, gap := range map[time.Duration]float64{2 * time.Second: 2000, time.Minute: 4000} {
		virtualServer(t, func(t *testing.T, _ *lobby.Lobby, link *lobbytest.Link) {
			time.AfterFunc(time.Second, func() {
				link.Reset()
				link.Down()
			})
			defer time.AfterFunc(time.Second+outage, link.Up).Stop()
			got := execute(t.Context(), "bots --players 3 --seconds 5 --json --url "+link.URL).figures(t)
			if got["disconnects"] != 3 || math.Abs(got["longest_gap_ms"]-gap) > 600 || got["updates_per_client_s"] > 20 {
				t.Errorf("an outage of %v gave %v", outage, got)
			}
		})
	}
}

func TestBotsFollowARoomThatMovesAndRegroupAfterOneIsLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var store lobbytest.Store
		servers := map[string]*lobby.Lobby{}
		network := lobbytest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			servers[strings.TrimSuffix(r.Host, ":80")].ServeHTTP(w, r)
		}))
		var links []*lobbytest.Link
		var lines []*lobbytest.Line
		var all []*lobby.Lobby
		for i := range 3 { // Rooms go to the first that is running.
			link, line := network.Link(), store.Line()
			rooms, err := lobby.New(lobby.Config{
				Games: []*sametick.Game{lobbytest.Game()}, Cluster: line, PublicURL: link.URL, Build: "one", MaxRooms: 30 - 10*i,
				Logger: slog.New(slog.DiscardHandler),
			})
			if err != nil {
				t.Fatal(err)
			}
			defer rooms.Close()
			servers[strings.TrimSuffix(strings.TrimPrefix(link.URL, "http://"), ":80")] = rooms
			links, lines, all = append(links, link), append(lines, line), append(all, rooms)
		}
		time.Sleep(time.Second)
		time.AfterFunc(time.Second, func() {
			_ = all[0].Drain(t.Context())
			all[0].Close()
			links[0].Down()
		})
		bots := "bots --rooms 2 --players 3 --json --url "
		var moved, lost botsReport
		_ = json.Unmarshal([]byte(execute(t.Context(), bots+links[0].URL+" --seconds 5").stdout), &moved)
		if moved.Moves != 6 || moved.Disconnects != 0 || moved.SeatsLost != 0 || moved.LongestGapMS > 200 || moved.UpdatesPerClientS < 28 {
			t.Errorf("a move gave %+v", moved)
		}

		time.AfterFunc(time.Second, func() {
			lines[1].Set(lobbytest.Hanging)
			links[1].Down()
			links[1].Reset()
		})
		_ = json.Unmarshal([]byte(execute(t.Context(), bots+links[2].URL+" --seconds 10").stdout), &lost)
		if lost.Moves != 0 || lost.Disconnects != 6 || lost.SeatsLost != 6 || lost.LongestGapMS < 3000 || lost.LongestGapMS > 8000 || lost.UpdatesPerClientS < 8 {
			t.Errorf("a kill gave %+v", lost)
		}
	})
}

func TestBotsFailWithTheReason(t *testing.T) {
	virtualServer(t, func(t *testing.T, rooms *lobby.Lobby, link *lobbytest.Link) {
		bots := "bots --json --url " + link.URL
		execute(t.Context(), bots+" --players 9").assertOneLine(t, exitFailed, "bot 9 was refused a seat", "full")

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		execute(ctx, bots).assertOneLine(t, exitFailed, "interrupted")

		time.AfterFunc(time.Second, rooms.Close)
		execute(t.Context(), bots).assertOneLine(t, exitFailed, "stopped playing", "shutting down")

		link.Down()
		execute(t.Context(), bots).assertOneLine(t, exitFailed, "cannot reach", "server is running")
	})
}

func TestBotsPlayARealServerOverEachTransport(t *testing.T) {
	url, _ := startServer(t)
	for _, transport := range []string{"websocket", "webtransport"} {
		o := execute(t.Context(), "bots --rooms 2 --players 2 --seconds 0.5 --transport "+transport+" --url "+url)
		if o.status != 0 || !strings.Contains(o.stdout, transport) || !strings.Contains(o.stdout, "disconnects") {
			t.Errorf("over %s: %+v", transport, o)
		}
	}
}
