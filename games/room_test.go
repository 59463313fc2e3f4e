package games_test

import (
	"slices"
	"time"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/server"
)

const (
	frame    = time.Second / 60
	fighters = 3
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A tap is a connection whose packets go to a function.
type tap struct{ take func(packet []byte) }

func (t *tap) Send(packet []byte) bool {
	if t.take != nil {
		t.take(slices.Clone(packet))
	}
	return true
}

func (*tap) Ordered() bool { return true }

func (*tap) Close() {}

// A room is a server, and bots that are its players.
type room struct {
	*server.Server
	game    subject
	now     time.Duration
	players []func()
}

// openFight returns a room in which a projectile has just ended, or someone has just been hit.
func openFight(game subject) *room {
	r := &room{Server: must(server.New(0, server.Config{Game: game.rules(), Settings: game.settings})), game: game}
	for range fighters {
		r.seat(func() {}, func([]byte) {})
	}
	w, fighting := core.WorldOf(r.World()), false
	w.OnEmit = func(e core.Event) { fighting = fighting || r.now > 8*time.Second && !e.Type.Effect }
	for !fighting {
		if r.step(); r.now > time.Minute {
			panic("the bots did not fight")
		}
	}
	return r
}

// seat adds a player. The functions are told of each packet that it sends, and that it is sent.
func (r *room) seat(sent func(), received func(packet []byte)) {
	bot := must(client.New(client.Config{Game: r.game.rules(), Bot: true, Seed: uint64(len(r.players))}))
	var up, down [][]byte
	conn := &tap{func(packet []byte) { down = append(down, packet) }}
	if err := r.Connect(r.now, must(r.Join(r.now, "Ada")), conn); err != nil {
		panic(err)
	}
	bot.Connect(r.now, &tap{func(packet []byte) { up = append(up, packet) }})
	r.players = append(r.players, func() {
		for _, packet := range down {
			bot.Receive(r.now, packet)
			received(packet)
		}
		down = nil
		bot.Frame(r.now)
		for _, packet := range up {
			sent()
			r.Receive(r.now, conn, packet)
		}
		up = nil
	})
}

func (r *room) step() {
	r.now += frame
	r.Advance(r.now)
	for _, play := range r.players {
		play()
	}
}
