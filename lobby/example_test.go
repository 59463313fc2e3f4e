//go:build !js

package lobby_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/lobby"
	"github.com/sametick/sametick/remote"
)

// A lobby is mounted under /play/, beside whatever else the server offers.
func Example() {
	rooms, err := lobby.New(lobby.Config{Games: []*sametick.Game{sametick.NewGame("tag")}})
	if err != nil {
		panic(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/play/", http.StripPrefix("/play", rooms))
	server := httptest.NewServer(mux)
	defer server.Close()
	defer rooms.Close()

	ctx := context.Background()
	for _, name := range []string{"Ada", "Bob", "ada"} {
		guest, err := remote.Enter(ctx, server.URL+"/play", name)
		if err != nil {
			fmt.Println(err)
			continue
		}
		room, err := guest.QuickPlay(ctx, "tag")
		fmt.Println(room.Name, room.Players, err)
	}
	// Output:
	// Ada’s room [Ada] <nil>
	// Ada’s room [Ada Bob] <nil>
	// the name “ada” is taken: choose another
}
