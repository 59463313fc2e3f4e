package directory

import (
	"context"
	"fmt"
	"time"
)

// MaxCall bounds a call, in bytes. By default Redis hangs up on a listener who stays 8 MiB behind.
const MaxCall = 6 << 20

// ErrTooLarge is the error of a call that is over MaxCall.
var ErrTooLarge = fmt.Errorf("it is larger than the %d bytes that one server may send another", MaxCall)

// Call sends JSON to a server's Config.Answer, and returns its reply. By then this node has
// heard of all that the call changed. After an error, the call may still have been acted on, but not
// if it came after ctx's deadline, as it does to a server that was paused: by then the caller has done something else.
func (n *Node) Call(ctx context.Context, server string, body []byte) ([]byte, error) {
	if len(body) > MaxCall {
		return nil, ErrTooLarge
	}
	s := n.session.Load()
	if s == nil {
		return nil, ErrDown
	}
	replies := make(chan []byte, 1)
	n.mu.Lock()
	n.called++
	number := n.called
	n.calls[number] = replies
	call := message{Call: number, Body: body}
	if deadline, has := ctx.Deadline(); has && n.others[server] != nil {
		call.Until = n.others[server].sent + deadline.Sub(n.others[server].heard)
	}
	n.mu.Unlock()
	defer func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.calls, number)
	}()
	if err := n.publish(server, call); err != nil {
		return nil, err
	}
	select {
	case reply := <-replies:
		return reply, nil
	case <-s.ctx.Done():
		return nil, ErrDown
	case <-ctx.Done():
		return nil, fmt.Errorf("that server did not answer in time: %w", ctx.Err())
	}
}

// Spread passes a word to the servers that are in touch just now.
func (n *Node) Spread(word string) { _ = n.publish(everyone, message{Word: word}) }

func (n *Node) answer(call message) {
	if call.Until != 0 && time.Since(n.born) > call.Until {
		return
	}
	reply := message{Reply: call.Call}
	if call.Body != nil {
		reply.Body = n.config.Answer(call.Body)
		n.Tell()
	}
	_ = n.publish(call.From, reply) // The caller gives up by itself.
}

func (n *Node) takeReply(m message) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if replies := n.calls[m.Reply]; replies != nil {
		replies <- m.Body
		delete(n.calls, m.Reply)
	}
}

// catchUp returns once this node has heard all that the others had told by the time of the call.
func (n *Node) catchUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, storeLimit)
	defer cancel()
	_, err := n.Call(ctx, n.id, nil)
	return err
}
