//go:build !js

// Embed is a web site with an HTTP server of its own, which has a game under /play/. The lobby and its
// page are one http.Handler, mounted like any other.
//
//	go run ./examples/embed
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/examples/internal/tag"
	"github.com/sametick/sametick/lobby"
	"github.com/sametick/sametick/page"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "where to listen")
	flag.Parse()
	if err := serve(*addr); err != nil {
		log.Fatal(err)
	}
}

func serve(addr string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	// The page has the games' views, and the package ./browser as WebAssembly.
	games := []*sametick.Game{tag.Game()}
	built, err := page.Build(ctx, "./browser", games...)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	// Browsers look for WebTransport on the UDP port that has the number of the page's own.
	rooms, err := lobby.New(lobby.Config{Games: games, Page: built, WebTransport: listener.Addr().String()})
	if err != nil {
		return err
	}

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", home)
	// Name the hosts that are yours, or another site could point its own name here and pass for you.
	for _, host := range []string{"127.0.0.1", "localhost"} {
		mux.Handle(host+"/play/", http.StripPrefix("/play", rooms))
	}
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() {
		rooms.Close() // It goes first, so that players are told.
		_ = server.Close()
	})
	fmt.Printf("Open http://%s\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func home(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, `<!doctype html><title>Our studio</title><h1>Our studio</h1><a href="/play/">Play tag</a>`)
}
