// Package bridge joins a client, compiled to WebAssembly, to the page around it.
//
// A call across that border is cheap only if it passes numbers, so all that the
// page needs for a frame is written as one list of float64s, which it reads
// straight from memory. web/engine/report.ts is the reader.
package bridge

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// The states of a match, as the page knows them.
const (
	joining = iota
	playing
	lost
	ended
	mismatched
)

// A bridge is one player's client, and what the page has been told of it.
type bridge struct {
	client  *client.Client
	rules   *sametick.Game
	game    *core.Game
	kinds   []*core.Kind // those that a view knows
	input   protocol.InputNumbers
	out     numbers
	answers []error // to the page's requests, since the last report

	seats    []client.Seat
	settings map[string]string
	scene    *core.World // a new connection has a new one
	changes  []int64     // of each shown list's journal in that scene
}

func open(games []*sametick.Game, name string) (*bridge, error) {
	i := slices.IndexFunc(games, func(g *sametick.Game) bool { return g.Name() == name })
	if i < 0 {
		return nil, fmt.Errorf("this page was built without the game %q: reload it", name)
	}
	c, err := client.New(client.Config{Game: games[i]})
	if err != nil {
		return nil, err
	}
	game := core.GameOf(games[i])
	return &bridge{client: c, rules: games[i], game: game, kinds: game.Declared()}, nil
}

// frame advances the client with the player's input, and reports the news and the scene.
func (b *bridge) frame(now time.Duration, input []float64) numbers {
	b.input = input
	_ = b.client.SetInput(&b.input) // It takes any numbers.
	b.client.Frame(now)
	b.writeNews()
	if scene := b.client.World(); b.out.flag(scene != nil) {
		b.writeScene(core.WorldOf(scene), core.Player(b.client.Player()), b.client.Events())
	}
	return b.out
}

func (b *bridge) writeScene(scene *core.World, me core.Player, events []client.Event) {
	b.out.add(float64(scene.RoomOwner))
	b.out.phase(scene)
	b.out.entities(scene, b.kinds, me)
	b.out.events(scene, events)
	b.writeShown(scene)
}

// writeShown writes the lists whose journals have changed.
func (b *bridge) writeShown(scene *core.World) {
	if scene != b.scene {
		b.scene, b.changes = scene, make([]int64, len(b.game.Shown))
	}
	for i, s := range b.game.Shown {
		if changes := scene.Journals[s.Journal.Index].Changes; b.out.flag(changes != b.changes[i]) {
			b.changes[i] = changes
			b.out.shown(scene, s)
		}
	}
}

// poll keeps the connection alive while nothing is drawn, and reports the news alone.
func (b *bridge) poll(now time.Duration) numbers {
	b.client.Poll(now)
	b.writeNews()
	b.out.flag(false)
	return b.out
}

// say sends a line of chat, and reports why not, or an empty text.
func (b *bridge) say(text string) numbers {
	b.out = b.out[:0]
	b.out.problem(b.client.Say(text))
	return b.out
}

// request sends a request, given its type's index and its numbers, and reports why not, or an empty text.
func (b *bridge) request(index int, values []float64) numbers {
	b.out = b.out[:0]
	b.out.problem(b.ask(b.game.Requests[index], values))
	return b.out
}

func (b *bridge) ask(t *core.RequestType, values []float64) error {
	row := t.Schema.NewRow()
	for i := range row {
		f := &t.Schema.Fields[i]
		steps, fits := f.Steps(values[i])
		if !fits {
			return fmt.Errorf("request %q was not sent: %w", t.Name, &wire.RangeError{Field: f, Value: values[i]})
		}
		row[i] = steps
	}
	return b.client.Request(t.Schema.Box(row), func(refusal error) { b.answers = append(b.answers, refusal) })
}

func (b *bridge) writeNews() {
	b.out = b.out[:0]
	stats := b.client.Stats()
	b.out.add(float64(b.state()), float64(b.client.Player()), stats.RoundTrip.Seconds(), stats.Loss)
	b.out.add(float64(stats.Checksums), float64(stats.Desyncs))
	b.out.problem(b.client.Err())
	directions, _ := b.client.Directions()
	b.out.text(directions)

	desyncs := b.client.TakeDesyncs()
	b.out.count(len(desyncs))
	for _, found := range desyncs {
		b.out.problem(found)
	}

	chat := b.client.TakeChat()
	b.out.count(len(chat))
	for _, line := range chat {
		b.out.text(line.Name)
		b.out.text(line.Text)
	}

	b.out.count(len(b.answers))
	for _, refusal := range b.answers {
		b.out.problem(refusal)
	}
	b.answers = nil

	// A client that is coming back has forgotten the room, but the page need not.
	seats, settings := b.seats, b.settings
	if b.client.Status() == client.Playing {
		seats = b.client.Seats()
		if settings == nil { // They never change in a room.
			settings = b.client.Settings()
		}
	}
	if b.out.flag(!slices.Equal(seats, b.seats)) {
		b.out.seats(seats)
	}
	if b.out.flag(!maps.Equal(settings, b.settings)) {
		b.out.settings(settings)
	}
	b.seats, b.settings = seats, settings
}

func (b *bridge) state() int {
	switch status := b.client.Status(); {
	case errors.Is(b.client.Err(), client.ErrMismatch):
		return mismatched
	case status == client.Playing:
		return playing
	case status == client.Lost:
		return lost
	case status == client.Ended:
		return ended
	default:
		return joining
	}
}
