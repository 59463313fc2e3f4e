package lobby

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/remote"
)

// pushes returns who is in each room, for every list that a socket is sent.
func pushes(socket *websocket.Conn) <-chan string {
	lists := make(chan string, 100)
	go func() {
		for {
			_, message, err := socket.Read(context.Background())
			var rooms []api.Room
			if err != nil || json.Unmarshal(message, &rooms) != nil {
				return
			}
			var players [][]string
			for _, room := range rooms {
				players = append(players, room.Players)
			}
			lists <- fmt.Sprint(players)
		}
	}()
	return lists
}

func TestWatcherSeesEachChangeAndARushAsOne(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		socket, _ := v.socket(v.network.Link(), "/api/watch")
		lists := pushes(socket)
		expect := func(want string) {
			t.Helper()
			if got := <-lists; got != want {
				t.Fatalf("the watcher was sent %s, want %s", got, want)
			}
		}
		expect("[]")
		ada := v.enter("Ada")
		id := ada.Opens(publicRoom)
		expect("[[Ada]]")
		v.enter("Bob").Joins(id)
		v.enter("Cy").Joins(id)
		v.enter("Di").Opens(publicRoom)
		expect("[[Ada Bob Cy] [Di]]")
		v.enter("Ed").Opens(remote.RoomOptions{Game: "dots"})
		pass(time.Second)
		if err := ada.Leave(t.Context()); err != nil {
			t.Fatal(err)
		}
		expect("[[Bob Cy] [Di]]")
	})
}

func TestWatcherThatStopsReadingIsDropped(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.socket(v.network.Link(), "/api/watch")
		ada := v.enter("Ada")
		for range 3 {
			ada.Opens(publicRoom)
			pass(time.Second)
		}
		if err := ada.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
		pass(socketPatience)
		v.assertNothingIsHeld()
	})
}
