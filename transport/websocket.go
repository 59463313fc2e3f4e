package transport

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"

	"github.com/coder/websocket"
)

// DialWebSocket connects to a ws://, wss://, http:// or https:// address. The
// context bounds the dialling only.
func DialWebSocket(ctx context.Context, address string) (*Conn, error) {
	var socket net.Conn
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(info httptrace.GotConnInfo) { socket = info.Conn },
	})
	ws, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // The WebSocket owns the body.
	if err != nil {
		return nil, fmt.Errorf("dial WebSocket: %w", withoutURL(err))
	}
	return newConn(&messages{ws: ws, socket: socket}, true), nil
}

// withoutURL drops the address from an HTTP client's error, since it holds a secret ticket.
func withoutURL(err error) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		return inner.Err
	}
	return err
}

func acceptWebSocket(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	hijacker := &socketKeeper{ResponseWriter: w}
	ws, err := websocket.Accept(hijacker, r, nil)
	if err != nil {
		return nil, err
	}
	return newConn(&messages{ws: ws, socket: hijacker.socket}, true), nil
}

// A socketKeeper remembers the socket that is hijacked through it.
type socketKeeper struct {
	http.ResponseWriter
	socket net.Conn
}

func (k *socketKeeper) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	socket, buffers, err := http.NewResponseController(k.ResponseWriter).Hijack()
	k.socket = socket
	return socket, buffers, err
}

// messages carries each packet as one binary WebSocket message.
//
// It cancels by closing the socket, not through contexts: those cost allocations
// on every packet, and cannot interrupt the closing handshake.
type messages struct {
	ws     *websocket.Conn
	socket net.Conn
	buffer [MaxPacket + 1]byte // the extra byte shows that a message is too long
}

func (m *messages) read() ([]byte, error) {
	_, message, err := m.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	// io.ReadFull would report a whole short message and a cut-off one alike.
	size := 0
	for err == nil && size < len(m.buffer) {
		var n int
		n, err = message.Read(m.buffer[size:])
		size += n
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return bytes.Clone(m.buffer[:size]), nil
}

func (m *messages) write(packet []byte) error {
	return m.ws.Write(context.Background(), websocket.MessageBinary, packet)
}

func (m *messages) farewell() { _ = m.ws.Close(websocket.StatusNormalClosure, "") }

func (m *messages) abort() { _ = m.socket.Close() }
