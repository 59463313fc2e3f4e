package lobby_test

import (
	"context"
	"fmt"
	"net/http"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/lobby"
	"github.com/sametick/sametick/remote"
	"github.com/sametick/sametick/transport"
)

// A lobby is mounted at /api/, beside whatever else the server offers.
func Example() {
	ctx := context.Background()
	listener, err := transport.Listen(ctx, "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	defer listener.Close()
	rooms, err := lobby.New(lobby.Config{
		Games:        []*sametick.Game{sametick.NewGame("tag")},
		Certificates: listener.Certificates,
	})
	if err != nil {
		panic(err)
	}
	defer rooms.Close()
	mux := http.NewServeMux()
	mux.Handle("/api/", rooms)
	go func() { _ = listener.Serve(mux) }()

	for _, name := range []string{"Ada", "Bob", "ada"} {
		guest, err := remote.Enter(ctx, "http://"+listener.Addr().String(), name)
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
