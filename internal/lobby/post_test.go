package lobby

import (
	"bytes"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/sametick/sametick/internal/crew"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/transport"
)

func TestPostDeliversWhatWasSentFromAnyGoroutineToFewOrMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p post
		accepted := make(chan *outlet)
		link := lobbytest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if conn, err := transport.Accept(w, r); err == nil {
				accepted <- &outlet{Conn: conn, post: &p}
			}
		})).Link()
		var outlets []*outlet
		var players []*transport.Conn
		for range crewFlush {
			player, err := transport.DialWebSocket(t.Context(), link.URL)
			if err != nil {
				t.Fatal(err)
			}
			out := <-accepted
			players, outlets = append(players, player), append(outlets, out)
			defer func() { player.Close(); out.Close(); <-player.Done(); <-out.Done() }()
		}
		workers := crew.New()
		defer workers.Close()
		for _, count := range []int{crewFlush - 1, crewFlush} {
			var senders sync.WaitGroup
			for i, o := range outlets[:count] {
				senders.Go(func() { o.Send([]byte{byte(i), 0}); o.Send([]byte{byte(i), 1}) })
			}
			senders.Wait()
			if len(p.waiting) != count {
				t.Errorf("%d writes wait for %d players", len(p.waiting), count)
			}
			p.flush(workers)
			expectTwoPacketsEach(t, players[:count])
		}
	})
}

func expectTwoPacketsEach(t *testing.T, players []*transport.Conn) {
	t.Helper()
	for i, player := range players {
		for part := range byte(2) {
			if got, err := player.Receive(); !bytes.Equal(got, []byte{byte(i), part}) {
				t.Fatalf("player %d of %d got %v, %v for packet %d", i, len(players), got, err, part)
			}
		}
	}
}
