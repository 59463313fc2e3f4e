//go:build unix

package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"maps"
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

func TestThreeServersOutlastAKillAnOutageOfRedisAndARollingRestart(t *testing.T) {
	const botsEach = 2
	redis, game := lobbytest.StartRedis(t), lobbytest.Scored()
	members := []member{startMember(t, redis), startMember(t, redis), startMember(t, redis)}
	allList := func(rooms, players int) {
		t.Helper()
		for _, m := range members {
			eventually(t, fmt.Sprintf("%s lists %d rooms with %d players", m.url, rooms, players), func() bool {
				listed, seated := answerTo[[]api.Room](t, http.MethodGet, m.url+"/api/rooms", "", ""), 0
				for _, room := range listed {
					seated += len(room.Players)
				}
				return len(listed) == rooms && seated == players
			})
		}
	}
	var tables []*table
	open := func(at member) *table {
		t.Helper()
		n := len(tables)
		tb := &table{scorer: lobbytest.Enter(t, at.url, rand.Text()[:8])}
		tb.id = tb.scorer.Opens(remote.RoomOptions{Game: "dots", Public: true})
		tb.scorer.KeepsScore(game)
		tb.scorer.Plays(game.Game, transports[n%2])
		tb.bots = newCrowd(t.Context(), game.Game, at.url, transports[(n+1)%2])
		t.Cleanup(tb.bots.disperse)
		party := &party{room: tb.id, options: remote.RoomOptions{Game: "dots", Public: true}}
		for range botsEach {
			if err := tb.bots.add(func(guest *remote.Guest) error { return party.sit(tb.bots.ctx, guest) }); err != nil {
				t.Fatal(err)
			}
		}
		if err := tb.bots.awaitPlaying(); err != nil {
			t.Fatal(err)
		}
		tables = append(tables, tb)
		return tb
	}
	// playOn waits for everyone's score to rise. Scorers fail the test if one ever falls.
	playOn := func(when string) {
		t.Helper()
		for _, tb := range tables {
			before := tb.scorer.Sees()
			eventually(t, when+", all scores rise", func() bool {
				now := tb.scorer.Sees().Scores
				return len(now) == 1+botsEach && !slices.ContainsFunc(slices.Collect(maps.Keys(now)), func(p sametick.Player) bool { return now[p] < before.Scores[p]+10 })
			})
			if seen := tb.scorer.Sees(); seen.Drops > 0 || seen.Player != 1 || seen.Scores[1+botsEach] == 0 || tb.bots.tally().disconnects > 0 {
				t.Fatalf("%s, a player sees %+v and its bots %+v", when, seen, tb.bots.tally())
			}
		}
	}

	// A room that only one server has, and that all list, shows that they are in touch.
	open(members[0])
	allList(1, 3)
	for range 2 {
		open(members[0])
	}
	allList(3, 9)
	playOn("at first")

	victim := members[2]
	lostAt := slices.IndexFunc(tables, func(tb *table) bool { return serverOf(t, members[0].url, tb.id) == victim.url })
	if lostAt < 0 {
		t.Fatal("the three rooms did not go to three servers")
	}
	lost := tables[lostAt]
	tables, members = slices.Delete(tables, lostAt, lostAt+1), members[:2]
	victim.signal(syscall.SIGKILL)
	if err := lost.scorer.Ending(); !strings.Contains(fmt.Sprint(err), "the server that ran your room has stopped") {
		t.Errorf("a player of the killed server was told %v", err)
	}
	eventually(t, "its bots lose their seats", func() bool { return lost.bots.tally().seatsLost == botsEach })
	allList(3, 6+botsEach)
	lost.bots.disperse()
	if err := lost.scorer.Close(t.Context()); err != nil {
		t.Error(err)
	}
	playOn("after the kill")

	redis.Stop()
	members = append(members, startMember(t, redis))
	if local := open(members[2]); serverOf(t, members[2].url, local.id) != members[2].url {
		t.Error("with Redis down, a new room is not on the server that was asked")
	}
	playOn("with Redis down")
	redis.Start()
	allList(3, 9)

	for i, old := range slices.Clone(members) {
		old.signal(syscall.SIGTERM)
		if err := old.Wait(); err != nil || !strings.Contains(old.stderr.String(), "the room has moved") {
			t.Fatalf("a server ended with %v, or moved no room", err)
		}
		members[i] = startMember(t, redis)
		allList(3, 9)
		playOn("after a restart")
	}
	for _, tb := range tables {
		if bots := tb.bots.tally(); bots.moves < botsEach || tb.scorer.Sees().Moves == 0 {
			t.Errorf("a room never moved: its bots have %+v", bots)
		} else {
			t.Logf("%d moves, and the longest gap was %v", bots.moves/botsEach, bots.LongestGap)
		}
	}
}

// serverOf returns the URL of the server that has a room, as a ticket from another gives it.
func serverOf(t *testing.T, asked, room string) string {
	t.Helper()
	token := post[api.Identity](t, asked+"/api/names", "", `{"name":"`+rand.Text()[:8]+`"}`).Token
	return post[api.Ticket](t, asked+"/api/rooms/"+room+"/spectate", token, "").Server
}
