package remote_test

import (
	"context"
	"fmt"
	"net/http/httptest"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/remote"
)

func Example() {
	game := sametick.NewGame("tag")
	rooms, err := lobby.New(lobby.Config{Games: []*sametick.Game{game}})
	if err != nil {
		panic(err)
	}
	server := httptest.NewServer(rooms)
	defer server.Close()
	defer rooms.Close()

	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	guest, err := remote.Enter(ctx, server.URL, "Ada")
	if err != nil {
		panic(err)
	}
	if _, err := guest.QuickPlay(ctx, "tag"); err != nil {
		panic(err)
	}
	c, err := client.New(client.Config{Game: game})
	if err != nil {
		panic(err)
	}
	err = guest.Play(ctx, c, remote.PlayOptions{OnFrame: func() {
		// A real program draws c.World() and calls c.SetInput here.
		if c.Status() == client.Playing {
			stop()
		}
	}})
	fmt.Println(c.Seats()[0].Name, "played:", err)
	// Output: Ada played: <nil>
}
