//go:build !js

// Terminal plays tag in a terminal, beside people in browsers. It shows that any Go renderer can sit on
// the client: package remote finds a room and keeps the connection, package client predicts and blends,
// and what is left is to draw a world and set an input once a frame.
//
//	go run ./examples/embed       # serves the game
//	go run ./examples/terminal    # in another terminal
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/examples/internal/tag"
	"github.com/sametick/sametick/remote"
)

func main() {
	server := flag.String("server", "http://127.0.0.1:8080/play", "the address of a lobby that has tag")
	name := flag.String("name", "Terminal", "your name there")
	flag.Parse()
	// A signal must end play and not the process, or the terminal would be left raw.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	err := play(ctx, *server, *name, os.Stdin, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "terminal:", plain(err.Error()))
		os.Exit(1)
	}
}

func play(ctx context.Context, server, name string, in, out *os.File) error {
	game := tag.Game()
	c, err := client.New(client.Config{Game: game})
	if err != nil {
		return err
	}
	guest, err := remote.Enter(ctx, server, name)
	if err != nil {
		return err
	}
	defer leave(guest)
	if _, err := guest.QuickPlay(ctx, game.Name()); err != nil {
		return err
	}

	tty, err := takeOver(in, out)
	if err != nil {
		return err
	}
	defer tty.restore()
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	go tty.readKeys(quit)

	var failed error
	err = guest.Play(ctx, c, remote.PlayOptions{
		Frame: time.Second / 30,
		OnFrame: func() {
			if failed = c.SetInput(tag.Input{Move: tty.heading()}); failed != nil {
				quit()
			}
			if w := c.World(); w != nil {
				tty.show(draw(game, w, c.Seats(), c.Player()))
			}
		},
		OnDrop: func(error) { tty.show([]string{"Reconnecting… Press Q to quit."}) },
	})
	return errors.Join(err, failed)
}

// leave frees the name and the seat. If the server does not answer, they lapse by themselves.
func leave(guest *remote.Guest) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = guest.Close(ctx)
}
