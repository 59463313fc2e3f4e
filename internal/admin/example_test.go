package admin_test

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/games/arena"
	"github.com/sametick/sametick/internal/admin"
	"github.com/sametick/sametick/internal/lobby"
)

func ExampleHandler() {
	rooms, err := lobby.New(lobby.Config{Games: []*sametick.Game{arena.Game()}})
	if err != nil {
		log.Fatal(err)
	}
	defer rooms.Close()

	// A real program would listen on a port such as 127.0.0.1:9090.
	private := httptest.NewServer(admin.Handler(admin.Config{Lobby: rooms}))
	defer private.Close()

	response, err := http.Get(private.URL + "/metrics")
	if err != nil {
		fmt.Println(err)
		return
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "sametick_players") {
			fmt.Print(line)
		}
	}
	// Output: sametick_players{game="arena"} 0
}
