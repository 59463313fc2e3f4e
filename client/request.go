package client

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
)

// ErrUnanswered stands for the answer to a request whose connection ended first.
// The request may or may not have been done.
var ErrUnanswered = errors.New("the connection ended before the server answered")

// A request has been sent, and its sender has yet to be told the answer.
type request struct {
	answered func(refusal error)
	refusal  error
	number   int64 // of the snapshot that the answer came with, or 0 before it has
}

// Request asks something of the server, as a value of one of the game's request types.
// Unless it returns an error, answered is called once, if it is not nil: by the first
// Frame whose scene shows the outcome, with nil or the server's reason for refusing,
// or else with [ErrUnanswered]. Answers come in the order of the requests.
func (c *Client) Request(value any, answered func(refusal error)) error {
	i := slices.IndexFunc(c.game.Requests, func(t *core.RequestType) bool { return t.Schema.Type == reflect.TypeOf(value) })
	if i < 0 {
		return fmt.Errorf("%s has no request of type %T: declare it with sametick.DefineRequest", c.game.Name, value)
	}
	t, data := c.game.Requests[i], reflect.New(reflect.TypeOf(value))
	data.Elem().Set(reflect.ValueOf(value))
	m := protocol.Request{Type: t, Row: t.Schema.NewRow()}
	if err := t.Schema.Pack(m.Row, data.UnsafePointer()); err != nil {
		return fmt.Errorf("request %q was not sent: %w", t.Name, err)
	}
	return c.ask(m, answered)
}

func (c *Client) askForBot(t *core.RequestType, data unsafe.Pointer) {
	m := protocol.Request{Type: t, Row: t.Schema.NewRow()}
	_ = t.Schema.Pack(m.Row, data) // The nearest values will do.
	_ = c.ask(m, nil)              // The brain will see that nothing came of it.
}

func (c *Client) ask(m protocol.Request, answered func(refusal error)) error {
	if c.Status() == Joining {
		return errors.New("the request was not sent: the game is still being joined")
	}
	if c.Spectating() {
		return ErrSpectating
	}
	err := c.send("the request", m)
	if err == nil {
		c.asked = append(c.asked, request{answered: answered, refusal: ErrUnanswered})
	}
	return err
}

// takeAnswers reports whether as many requests were waiting as a message answers.
func (c *Client) takeAnswers(batch protocol.Events) bool {
	answers := batch.Answers
	for i := 0; i < len(c.asked) && len(answers) > 0; i++ {
		if r := &c.asked[i]; r.number == 0 {
			r.number, r.refusal = batch.Number, nil
			if answers[0] != "" {
				r.refusal = errors.New(answers[0])
			}
			answers = answers[1:]
		}
	}
	return len(answers) == 0
}

// deliverAnswers gives the answers whose outcome a view shows.
func (c *Client) deliverAnswers(view core.View) {
	due := 0
	for due < len(c.asked) && c.asked[due].number != 0 && c.asked[due].number <= view.Base() {
		due++
	}
	c.deliver(due)
}

// abandonRequests gives every request the answer that it has, since no more will come.
func (c *Client) abandonRequests() { c.deliver(len(c.asked)) }

// deliver answers the oldest requests. They leave the list first, since an answer may prompt another request.
func (c *Client) deliver(count int) {
	due := c.asked[:count]
	c.asked = c.asked[count:]
	for _, r := range due {
		if r.answered != nil {
			r.answered(r.refusal)
		}
	}
}
