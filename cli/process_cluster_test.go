//go:build unix

package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/remote"
)

// actAsMember is one server of a cluster, which takes signals as the real command does.
func actAsMember(redis string) int {
	e := testEnv(context.Background(), os.Stdout, os.Stderr, lobbytest.Scored().Game)
	stop := e.heedSignals()
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // It ends with the test, however that does.
		stop()
	}()
	return e.run("play", []string{"--addr", "127.0.0.1:0", "--redis", redis, "--drain-timeout", "1m"})
}

// A member is the process of one server of a cluster.
type member struct {
	*process
	url string
}

func startMember(t *testing.T, redis *lobbytest.Redis) member {
	t.Helper()
	p := start(t, "member "+redis.URL())
	return member{p, strings.TrimSpace(strings.TrimPrefix(must(p.stdout.ReadString('\n'))(t), "Open "))}
}

// eventually has no deadline that a slow machine could miss. The lobby's tests hold the times, on a virtual clock.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

// A table is a room with bots in it, and a player who watches the scores.
type table struct {
	id     string
	scorer *lobbytest.Player
	bots   *crowd
}

const botsAtTable = 2

// A hall is the servers that are running, and the rooms that are being played in.
type hall struct {
	t       *testing.T
	game    lobbytest.ScoredGame
	members []member
	tables  []*table
}

func (h *hall) open(at member) *table {
	t, n := h.t, len(h.tables)
	t.Helper()
	options := remote.RoomOptions{Game: "dots", Public: true}
	tb := &table{scorer: lobbytest.Enter(t, at.url, rand.Text()[:8]), bots: newCrowd(t.Context(), h.game.Game, at.url, transports[(n+1)%2])}
	t.Cleanup(tb.bots.disperse)
	tb.id = tb.scorer.Opens(options)
	tb.scorer.KeepsScore(h.game)
	tb.scorer.Plays(h.game.Game, transports[n%2])
	party := &party{room: tb.id, options: options}
	for range botsAtTable {
		if err := tb.bots.add(func(guest *remote.Guest) error { return party.sit(tb.bots.ctx, guest) }); err != nil {
			t.Fatal(err)
		}
	}
	if err := tb.bots.awaitPlaying(); err != nil {
		t.Fatal(err)
	}
	h.tables = append(h.tables, tb)
	return tb
}

func (h *hall) allList(rooms, players int) {
	h.t.Helper()
	for _, m := range h.members {
		eventually(h.t, fmt.Sprintf("%s lists %d rooms with %d players", m.url, rooms, players), func() bool {
			listed, seated := answerTo[[]api.Room](h.t, http.MethodGet, m.url+"/api/rooms", "", ""), 0
			for _, room := range listed {
				seated += len(room.Players)
			}
			return len(listed) == rooms && seated == players
		})
	}
}

// playOn waits for the score of each of a room's first players to rise. Scorers fail the test if one ever falls.
func (h *hall) playOn(when string) {
	h.t.Helper()
	for _, tb := range h.tables {
		before := tb.scorer.Sees().Scores
		for p := sametick.Player(1); p <= 1+botsAtTable; p++ {
			eventually(h.t, fmt.Sprintf("%s, the score of player %d rises", when, p), func() bool { return tb.scorer.Sees().Scores[p] >= before[p]+10 })
		}
		if seen := tb.scorer.Sees(); seen.Drops > 0 || seen.Player != 1 || tb.bots.tally().disconnects > 0 {
			h.t.Fatalf("%s, a player sees %+v and its bots %+v", when, seen, tb.bots.tally())
		}
	}
}

func (h *hall) killLast() {
	t, victim := h.t, h.members[len(h.members)-1]
	at := slices.IndexFunc(h.tables, func(tb *table) bool { return serverOf(t, h.members[0].url, tb.id) == victim.url })
	if at < 0 {
		t.Fatal("the rooms were not shared out")
	}
	lost := h.tables[at]
	h.tables, h.members = slices.Delete(h.tables, at, at+1), h.members[:len(h.members)-1]
	victim.signal(syscall.SIGKILL)
	if err := lost.scorer.Ending(); !strings.Contains(fmt.Sprint(err), "the server that ran your room has stopped") {
		t.Errorf("a player of the killed server was told %v", err)
	}
	eventually(t, "its bots lose their seats", func() bool { return lost.bots.tally().seatsLost == botsAtTable })
	h.allList(len(h.tables)+1, len(h.tables)*(1+botsAtTable)+botsAtTable)
	lost.bots.disperse()
}

func TestThreeServersOutlastAKillAnOutageOfRedisAndARollingRestart(t *testing.T) {
	redis := lobbytest.StartRedis(t)
	h := &hall{t: t, game: lobbytest.Scored(), members: []member{startMember(t, redis), startMember(t, redis), startMember(t, redis)}}
	for rooms := 1; rooms <= 3; rooms++ {
		h.open(h.members[0])
		h.allList(rooms, 3*rooms)
	}
	h.playOn("at first")

	h.killLast()
	h.playOn("after the kill")

	redis.Stop()
	late := startMember(t, redis)
	if h.members = append(h.members, late); serverOf(t, late.url, h.open(late).id) != late.url {
		t.Error("with Redis down, a new room is not on the server that was asked")
	}
	h.playOn("with Redis down")
	redis.Start()
	h.allList(3, 9)

	for i, old := range slices.Clone(h.members) {
		old.signal(syscall.SIGTERM)
		if err := old.Wait(); err != nil || !strings.Contains(old.stderr.String(), "the room has moved") {
			t.Fatalf("a server ended with %v, or moved no room", err)
		}
		h.members[i] = startMember(t, redis)
		h.allList(3, 9)
		h.playOn("after a restart")
	}
	for _, tb := range h.tables {
		if bots := tb.bots.tally(); bots.moves < botsAtTable || tb.scorer.Sees().Moves == 0 {
			t.Errorf("a room never moved: its bots have %+v", bots)
		}
	}
}

// serverOf returns the URL of the server that has a room, as a ticket from another gives it.
func serverOf(t *testing.T, asked, room string) string {
	t.Helper()
	token := post[api.Identity](t, asked+"/api/names", "", `{"name":"`+rand.Text()[:8]+`"}`).Token
	return post[api.Ticket](t, asked+"/api/rooms/"+room+"/spectate", token, "").Server
}
