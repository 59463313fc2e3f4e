package client_test

import (
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/swarm"
)

// A mailbox is a connection that holds packets until someone collects them.
type mailbox struct{ packets [][]byte }

func (m *mailbox) Send(packet []byte) bool {
	m.packets = append(m.packets, slices.Clone(packet))
	return true
}

func (*mailbox) Ordered() bool { return true }

func (*mailbox) Close() {}

func (m *mailbox) collect() [][]byte {
	packets := m.packets
	m.packets = nil
	return packets
}

// A client plays a server in the same program. Errors are left out for brevity.
func Example() {
	game := swarm.Game()
	room, _ := server.New(0, server.Config{Game: game})
	seat, _ := room.Join(0, "Ada")
	player, _ := client.New(client.Config{Game: game})

	var up, down mailbox
	_ = room.Connect(0, seat, &down)
	player.Connect(0, &up)
	_ = player.SetInput(swarm.Input{Turn: 40})
	for now := time.Duration(0); now < time.Second; now = room.Advance(now) {
		for _, packet := range up.collect() {
			room.Receive(now, &down, packet)
		}
		for _, packet := range down.collect() {
			player.Receive(now, packet)
		}
		player.Frame(now)
	}
	fmt.Println(player.Status() == client.Playing, player.Seats()[0].Name, player.Settings()["mobs"])
	// Output: true Ada 0
}
