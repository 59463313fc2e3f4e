package protocol

import (
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// MaxClientMessage bounds a reliable message going up. The longest is a line of chat.
const MaxClientMessage = 4*MaxChatLength + 16

// A Topic says what a reliable message holds.
type Topic uint8

// The topics of messages.
const (
	TopicHello Topic = iota
	TopicWelcome
	TopicSeat
	TopicChat
	TopicEvents
)

// A Message is something that must arrive, once and in order.
type Message interface {
	write(w *wire.Writer, g *core.Game)
}

// Encode returns the bytes of a message.
func Encode(g *core.Game, m Message) []byte {
	var w wire.Writer
	m.write(&w, g)
	return w.Bytes()
}

// Decode reads a message. Snapshot numbers in it are taken to be close to near.
func Decode(g *core.Game, data []byte, near int64) (Message, error) {
	var m Message
	reader := wire.NewReader(data)
	switch r := &reader; Topic(r.CountUpTo(int(TopicEvents))) {
	case TopicHello:
		hello := Hello{Version: r.Count()}
		if hello.Version != Version && !r.Failed() {
			return hello, nil
		}
		hello.Game = r.Bits(64)
		m = hello
	case TopicWelcome:
		m = Welcome{core.Player(r.Count()), r.Count(), g.ReadSettings(r)}
	case TopicSeat:
		m = Seat{core.Player(r.Count()), r.Bool(), r.Bool(), r.Bool(), readText(r)}
	case TopicChat:
		m = Chat{core.Player(r.Count()), readText(r)}
	case TopicEvents:
		m = readEvents(r, g, near)
	}
	return m, reader.Close()
}

// Hello is a client's first message.
type Hello struct {
	Version int64
	Game    uint64 // the hash of its definition
}

func (m Hello) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicHello))
	w.Count(m.Version)
	w.Bits(m.Game, 64)
}

// Welcome is the server's answer to a Hello that matches.
type Welcome struct {
	Player   core.Player
	Tick     int64 // both ends count the connection's server time from this tick
	Settings []int
}

func (m Welcome) write(w *wire.Writer, g *core.Game) {
	w.Count(int64(TopicWelcome))
	w.Count(int64(m.Player))
	w.Count(m.Tick)
	g.WriteSettings(w, m.Settings)
}

// Seat tells of a player who is in the game, or no longer is.
type Seat struct {
	Player               core.Player
	Left, Bot, Connected bool
	Name                 string
}

func (m Seat) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicSeat))
	w.Count(int64(m.Player))
	w.Bool(m.Left)
	w.Bool(m.Bot)
	w.Bool(m.Connected)
	w.Blob([]byte(m.Name))
}

// Chat is a line of text. From is 0 going up, and in a notice from the server.
type Chat struct {
	From core.Player
	Text string
}

func (m Chat) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicChat))
	w.Count(int64(m.From))
	w.Blob([]byte(m.Text))
}

// Events holds what happened in the ticks that end with one snapshot.
type Events struct {
	Number int64
	List   []Event
}

// An Event is a core.Event as one player is told it.
type Event struct {
	Type     *core.EventType
	Tick     int64
	Personal bool // it was sent to this player alone
	Mine     bool // this player may have predicted it
	Row      wire.Row
}

func (m Events) write(w *wire.Writer, g *core.Game) {
	w.Count(int64(TopicEvents))
	w.Bits(uint64(m.Number), CounterBits)
	for _, e := range m.List {
		w.Bool(true)
		w.Count(int64(e.Type.Index))
		w.Count(m.Number*g.TicksPerSnapshot() - e.Tick)
		w.Bool(e.Personal)
		w.Bool(e.Mine)
		e.Type.Schema.WriteWhole(w, wire.Everyone, e.Row)
	}
	w.Bool(false)
}

func readEvents(r *wire.Reader, g *core.Game, near int64) Events {
	m := Events{Number: r.Near(near, CounterBits)}
	for r.Bool() {
		index := r.CountUpTo(len(g.Events) - 1)
		if r.Failed() {
			break
		}
		t := g.Events[index]
		e := Event{t, m.Number*g.TicksPerSnapshot() - r.Count(), r.Bool(), r.Bool(), t.Schema.NewRow()}
		t.Schema.ReadWhole(r, wire.Everyone, e.Row)
		m.List = append(m.List, e)
	}
	return m
}
