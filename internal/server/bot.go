package server

import (
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
)

var botNames = []string{
	"Anvil", "Bramble", "Cinder", "Dynamo", "Ember", "Flint", "Gasket", "Hazel",
	"Ingot", "Jasper", "Kestrel", "Lichen", "Magnet", "Nettle", "Onyx", "Piston",
}

// A bot is an ordinary client that the room runs itself, over a connection in memory.
type bot struct {
	client   *client.Client
	up, down pipe
}

// seatBots fills free seats until the room has the bots that it should.
func (s *Server) seatBots(now time.Duration) {
	wanted := s.config.Bots
	for _, seat := range s.seats {
		if seat.bot != nil {
			wanted--
		}
	}
	for range min(wanted, s.config.Seats-len(s.seats)) {
		seat := s.addSeat(now, s.freeBotName())
		seat.bot = &bot{}
		s.startBot(now, seat)
	}
}

func (s *Server) startBot(now time.Duration, seat *seat) {
	c, err := client.New(client.Config{Game: s.config.Game, Bot: true, Seed: s.config.Seed + uint64(seat.player)})
	if err != nil {
		panic(err) // The game was checked, and that it has a bot.
	}
	seat.bot.client = c
	_ = s.Connect(now, sametick.Player(seat.player), &seat.bot.down) // The seat is there.
	c.Connect(now, &seat.bot.up)
}

func (s *Server) freeBotName() string {
	for i := 0; ; i++ {
		name := fmt.Sprintf("Bot %d", i+1)
		if i < len(botNames) {
			name = "Bot " + botNames[i]
		}
		if !slices.ContainsFunc(s.seats, func(other *seat) bool { return other.name == name }) {
			return name
		}
	}
}

// unseatBot frees the seat of the newest bot, if there is one.
func (s *Server) unseatBot(now time.Duration) bool {
	for _, seat := range slices.Backward(s.seats) {
		if seat.bot != nil {
			s.vacate(now, seat)
			return true
		}
	}
	return false
}

// runBots gives each bot one frame.
func (s *Server) runBots(now time.Duration) {
	for _, seat := range s.seats {
		if b := seat.bot; b != nil {
			b.down.drain(func(packet []byte) { b.client.Receive(now, packet) })
			b.client.Frame(now)
			b.client.TakeChat()
			b.up.drain(func(packet []byte) { s.Receive(now, &b.down, packet) })
		}
	}
}
