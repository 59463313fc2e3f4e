package transport

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
)

// These are from RFC 6455, section 5.
const (
	wholeBinary  = 0x82 // the first byte of a binary message in one frame
	longFrame    = 126  // in place of a length, says that it follows in two bytes
	controlFrame = 127  // the longest that a server sends; a buffer of this size writes each in one piece
)

const (
	// The library reads pings and empty fragments without end, out of sight of any limit on packets. So a peer may send
	// maxChatter bytes that are no packet's, and earns packetFraming back with each packet, which is several times what one needs.
	maxChatter    = 32 << 10
	packetFraming = 32
)

var errChatter = errors.New("the peer sends frames that carry no packets")

// DialWebSocket connects to a ws://, wss://, http:// or https:// address. The
// context bounds the dialling only.
func DialWebSocket(ctx context.Context, address string) (*Conn, error) {
	var socket net.Conn
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) { socket = info.Conn },
	})
	// A redirect would pass the address, with its secret ticket, to whatever host it named.
	client := *http.DefaultClient
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	ws, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: &client}) //nolint:bodyclose // The WebSocket owns the body.
	var refusal api.Refusal
	switch {
	case err == nil:
		return newConn(newMessages(ws, socket), true), nil
	case errors.Is(err, websocket.ErrBadStatus) && json.NewDecoder(response.Body).Decode(&refusal) == nil && refusal.Message != "":
		return nil, fmt.Errorf("dial WebSocket: the server said %q", refusal.Message)
	}
	return nil, fmt.Errorf("dial WebSocket: %w", withoutURL(err))
}

// withoutURL drops the address from an HTTP client's error, since it holds a secret ticket.
func withoutURL(err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		return inner.Err
	}
	return err
}

func acceptWebSocket(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	c := &Conn{ordered: true, done: make(chan struct{})}
	hijacker := &spooler{ResponseWriter: w, failed: c.Close}
	ws, err := websocket.Accept(hijacker, r, nil)
	if err != nil {
		return nil, err
	}
	m := spooled{hijacker.spool, newMessages(ws, hijacker.spool.Conn)}
	c.carrier, c.outlet = m, m
	return c, nil
}

// A spooler puts a spool before the socket that is hijacked through it.
type spooler struct {
	http.ResponseWriter
	failed func()
	spool  *spool
}

func (s *spooler) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	socket, buffers, err := http.NewResponseController(s.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	s.spool = newSpool(socket, s.failed)
	buffers.Writer = bufio.NewWriterSize(s.spool, controlFrame)
	return s.spool, buffers, nil
}

// spooled is a server's WebSocket. It frames packets itself, which for a server is only
// to say how long they are: the library's locks would cost a fifth as much as the system call.
type spooled struct {
	*spool
	*messages
}

func (s spooled) read() ([]byte, error) {
	packet, err := s.messages.read()
	if s.chatter.Add(-int64(len(packet)+packetFraming)) < 0 {
		s.chatter.Store(0)
	}
	return packet, err
}

func (s spooled) put(packet []byte) bool {
	size := len(packet)
	if size < longFrame {
		return s.add([]byte{wholeBinary, byte(size)}, packet)
	}
	return s.add([]byte{wholeBinary, longFrame, byte(size >> 8), byte(size)}, packet)
}

func (s spooled) finish() { s.farewell() }

// messages carries each packet as one binary WebSocket message.
//
// It cancels by closing the socket, not through contexts: those cost allocations
// on every packet, and cannot interrupt the closing handshake.
type messages struct {
	ws     *websocket.Conn
	socket net.Conn
	buffer [MaxPacket + 2]byte // the library reads one byte past its limit, and objects at the next
}

func newMessages(ws *websocket.Conn, socket net.Conn) *messages {
	ws.SetReadLimit(MaxPacket) // It then tells the peer why it closes.
	return &messages{ws: ws, socket: socket}
}

func (m *messages) read() ([]byte, error) {
	_, message, err := m.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	// io.ReadFull would report a whole short message and a cut-off one alike.
	size := 0
	for err == nil {
		var n int
		n, err = message.Read(m.buffer[size:])
		size += n
	}
	if errors.Is(err, websocket.ErrMessageTooBig) {
		return nil, ErrTooLong
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return bytes.Clone(m.buffer[:size]), nil
}

func (m *messages) write(packet []byte) error {
	return m.ws.Write(context.Background(), websocket.MessageBinary, packet)
}

// farewell waits for the peer's answer, which shows that it has had all that came before.
func (m *messages) farewell() { _ = m.ws.Close(websocket.StatusNormalClosure, "") }

func (m *messages) abort() { cut(m.socket) }
