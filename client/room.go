package client

import (
	"fmt"
	"slices"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

const (
	// MaxChatLength bounds a line of chat, in characters.
	MaxChatLength = protocol.MaxChatLength
	// maxChatKept bounds the lines that wait for TakeChat. The oldest give way.
	maxChatKept = 200
	// maxNoticeLength has room for a notice that quotes a line with every character escaped.
	maxNoticeLength = 12 * MaxChatLength
)

// A Seat describes one player of a room.
type Seat struct {
	Player sametick.Player
	Name   string // Show it as text, never as markup.
	Bot    bool
	// Connected is false while the seat is held for someone who is not there.
	Connected bool
}

// A Chat is a line that someone said. Show it as text, never as markup.
type Chat struct {
	From sametick.Player // Nobody for a notice from the server
	Name string
	Text string
}

// Seats lists who is in the game, in the order in which they joined.
func (c *Client) Seats() []Seat {
	if m := c.match(); m != nil {
		return slices.Clone(m.seats)
	}
	return nil
}

// Say sends a line to everyone in the room, the player included.
func (c *Client) Say(text string) error {
	text, err := protocol.CleanText("the message", text, MaxChatLength)
	if err != nil {
		return err
	}
	if c.Spectating() {
		return ErrSpectating
	}
	return c.send("the message", protocol.Chat{Text: text})
}

// send queues a reliable message. An error calls it what.
func (c *Client) send(what string, m protocol.Message) error {
	if !c.live() || c.session.lost {
		return fmt.Errorf("%s was not sent: there is no connection", what)
	}
	return c.session.link.Queue(protocol.Encode(c.game, m))
}

// TakeChat returns the lines that have come since it was last called.
func (c *Client) TakeChat() []Chat {
	chat := c.chat
	c.chat = nil
	return chat
}

// hear keeps a line, and reports whether it is one that a server would pass on.
func (c *Client) hear(m *match, chat protocol.Chat) bool {
	limit := MaxChatLength
	if chat.From == 0 {
		limit = maxNoticeLength
	}
	if !protocol.IsClean(chat.Text, limit) {
		return false
	}
	line := Chat{From: sametick.Player(chat.From), Text: chat.Text}
	if i := slices.Index(m.world.Players, chat.From); i >= 0 {
		line.Name = m.seats[i].Name
	}
	if len(c.chat) == maxChatKept {
		c.chat = slices.Delete(c.chat, 0, 1)
	}
	c.chat = append(c.chat, line)
	return true
}

// seat takes news of a player, and reports whether the name is one that a server would give out.
func (m *match) seat(seat protocol.Seat) bool {
	if !seat.Left && !protocol.IsClean(seat.Name, protocol.MaxNameLength) {
		return false
	}
	if m.world.RoomOwner = seat.RoomOwner; m.explainer != nil {
		m.explainer.reseated = m.explainer.now
	}
	switch i := slices.Index(m.world.Players, seat.Player); {
	case i >= 0 && seat.Left:
		m.seats, m.world.Players = slices.Delete(m.seats, i, i+1), slices.Delete(m.world.Players, i, i+1)
	case i >= 0:
		m.seats[i] = Seat(seat.Occupant())
	case !seat.Left && len(m.seats) < core.MaxSeats:
		m.seats, m.world.Players = append(m.seats, Seat(seat.Occupant())), append(m.world.Players, seat.Player)
	}
	return true
}
