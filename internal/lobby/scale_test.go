package lobby_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gomodule/redigo/redis"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/cluster"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/lobbytest"
)

// BenchmarkRedis has 50 lobbies share 100,000 seated guests through a real Redis. Their rooms are hosted ones with
// no connections, which cost the directory what any room does. Run it with -benchtime 1x.
func BenchmarkRedis(b *testing.B) {
	const (
		servers, roomsEach, seats = 50, 125, 16
		stay                      = 10 * time.Minute // of a player in a room
		length                    = 30 * time.Second
	)
	ask := func(l *lobby.Lobby, request, token, body string, answer any) bool {
		method, path, _ := strings.Cut(request, " ")
		r, w := httptest.NewRequestWithContext(b.Context(), method, path, strings.NewReader(body)), httptest.NewRecorder()
		r.RemoteAddr = fmt.Sprintf("10.%d.%d.1:1", rand.N(256), rand.N(256))
		r.Header.Set("Authorization", "Bearer "+token)
		l.ServeHTTP(w, r)
		return w.Code == http.StatusNoContent || w.Code == http.StatusOK && json.Unmarshal(w.Body.Bytes(), answer) == nil
	}
	enter := func(l *lobby.Lobby) string {
		var me api.Identity
		ask(l, "POST /api/names", "", fmt.Sprintf(`{"name":"Player %d"}`, rand.N(int64(1e12))), &me)
		return me.Token
	}
	type place struct {
		home        *lobby.Lobby
		room, token string
	}

	// They fill up while Redis is down, and so have to put everything into it at once.
	store, game := lobbytest.StartRedis(b), sametick.NewGame("idle")
	game.Seats(seats)
	store.Stop()
	var lobbies []*lobby.Lobby
	var places []place
	for i := range servers {
		meeting, disconnect, err := cluster.Redis(b.Context(), store.URL())
		if err != nil {
			b.Fatal(err)
		}
		defer disconnect()
		l, err := lobby.New(lobby.Config{
			Games: []*sametick.Game{game}, Cluster: meeting, PublicURL: fmt.Sprintf("https://s%d.example.org", i), Build: "one", Logger: slog.New(slog.DiscardHandler),
		})
		if err != nil {
			b.Fatal(err)
		}
		defer l.Close()
		for lobbies = append(lobbies, l); len(places) < len(lobbies)*roomsEach*seats; {
			var ticket api.Ticket
			for request := "POST /api/rooms"; len(ticket.Room.Players) < seats; request = "POST /api/rooms/" + ticket.Room.ID + "/join" {
				token := enter(l)
				if !ask(l, request, token, `{"game":"idle","public":true,"hosted":true}`, &ticket) {
					b.Fatal("a seat was refused")
				}
				places = append(places, place{l, ticket.Room.ID, token})
			}
			l.HoldSeats(ticket.Room.ID)
		}
	}
	store.Start()
	began := time.Now()
	for _, l := range lobbies {
		for rooms := []json.RawMessage{}; ask(l, "GET /api/rooms", "", "", &rooms) && len(rooms) < servers*roomsEach; {
			time.Sleep(time.Second / 2)
		}
	}
	b.ReportMetric(time.Since(began).Seconds(), "s-to-heal")
	time.Sleep(5 * time.Second)

	read := redisFigures(b, store.Addr)
	cpu := func() float64 { return read("CPU", "used_cpu_sys") + read("CPU", "used_cpu_user") }
	cpuBefore, sentBefore, began := cpu(), read("Stats", "total_net_output_bytes"), time.Now()

	// Each player who leaves is followed by a new one, and every request goes to any server.
	waits := make([]time.Duration, int(length*time.Duration(len(places))/stay))
	var visits sync.WaitGroup
	for i, at := range rand.Perm(len(places))[:len(waits)] {
		time.Sleep(time.Until(began.Add(length * time.Duration(i) / time.Duration(len(waits)))))
		visits.Go(func() {
			p, anyOne := places[at], func() *lobby.Lobby { return lobbies[rand.N(servers)] }
			left, token, asked := ask(anyOne(), "DELETE /api/me", p.token, "", nil), enter(anyOne()), time.Now()
			if !left || !ask(anyOne(), "POST /api/rooms/"+p.room+"/join", token, "", new(api.Ticket)) {
				b.Error("a request was refused")
			}
			waits[i] = time.Since(asked)
			p.home.HoldSeats(p.room)
		})
	}
	visits.Wait()
	slices.Sort(waits)
	took := time.Since(began).Seconds()
	b.ReportMetric(100*(cpu()-cpuBefore)/took, "%-of-a-core")
	b.ReportMetric((read("Stats", "total_net_output_bytes")-sentBefore)/took/1e6, "MB/s-out")
	b.ReportMetric(read("Memory", "used_memory")/1e6, "MB-held")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "ms/join")
	b.ReportMetric(0, "ns/op")
}

// redisFigures returns a function that reads a number from a section of Redis's INFO.
func redisFigures(b *testing.B, addr string) func(section, name string) float64 {
	b.Helper()
	client, err := redis.DialContext(b.Context(), "tcp", addr)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = client.Close() })
	return func(section, name string) float64 {
		info, _ := redis.String(client.Do("INFO", section))
		_, rest, _ := strings.Cut(info, "\n"+name+":")
		text, _, _ := strings.Cut(rest, "\r")
		figure, err := strconv.ParseFloat(text, 64)
		if err != nil {
			b.Fatalf("Redis did not say its %s: %v", name, err)
		}
		return figure
	}
}
