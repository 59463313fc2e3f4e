//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/lobby"
	"github.com/sametick/sametick/page"
)

// With "mounted --addr HOST:PORT", the program is a studio's own server. It is
// the browser's main too, so that the tests compile one WebAssembly for both.
func init() {
	if len(os.Args) == 4 && os.Args[1] == "mounted" {
		if err := mount(os.Args[3], dots("dots", "Dots")); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}
}

func mount(address string, games ...*sametick.Game) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	built, err := page.Build(ctx, ".", games...)
	if err != nil {
		return err
	}
	tcp, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return err
	}
	rooms, err := lobby.New(lobby.Config{Games: games, Page: built, WebTransport: tcp.Addr().String()})
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("/games/play/", http.StripPrefix("/games/play", rooms))
	server := &http.Server{Handler: mux}
	context.AfterFunc(ctx, func() {
		rooms.Close()
		_ = server.Close()
	})
	fmt.Printf("Open http://%s\n", tcp.Addr())
	if err := server.Serve(tcp); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
