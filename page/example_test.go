//go:build !js

package page_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/lobby"
	"github.com/sametick/sametick/page"
)

// A site of one's own has the games under /play/, with WebTransport beside it.
func Example() {
	ctx, games := context.Background(), []*sametick.Game{arena.Game()}
	built, err := page.Build(ctx, "github.com/sametick/sametick/cmd/sametick", games...)
	if err != nil {
		panic(err)
	}

	// Browsers look for WebTransport on the UDP port that has the number of the page's own.
	tcp, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	rooms, err := lobby.New(lobby.Config{Games: games, Page: built, WebTransport: tcp.Addr().String()})
	if err != nil {
		panic(err)
	}

	mux := http.NewServeMux()
	mux.HandleFunc("/about", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Our studio") })
	mux.Handle("/play/", http.StripPrefix("/play", rooms))
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	defer rooms.Close() // It goes first, so that players are told.
	go func() { _ = server.Serve(tcp) }()

	for _, path := range []string{"/about", "/play/", "/play/api/games"} {
		response, err := http.Get("http://" + tcp.Addr().String() + path)
		if err != nil {
			panic(err)
		}
		_ = response.Body.Close()
		fmt.Println(path, response.StatusCode, response.Header.Get("Content-Type"))
	}
	// Output:
	// /about 200 text/plain; charset=utf-8
	// /play/ 200 text/html; charset=utf-8
	// /play/api/games 200 application/json
}
