package transport

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
)

// These are frames as a client sends them, masked with zeros.
var (
	ping          = []byte{0x89, 0x80, 0, 0, 0, 0}
	pong          = []byte{0x8a, 0x80, 0, 0, 0, 0}
	firstFragment = []byte{0x02, 0x81, 0, 0, 0, 0, 'a'}
	emptyFragment = []byte{0x00, 0x80, 0, 0, 0, 0}
	wholePacket   = []byte{0x82, 0x81, 0, 0, 0, 0, 'a'}
)

// sendFrames writes past a client's WebSocket, and then ends its half of the socket.
func sendFrames(near *Conn, frames ...[]byte) {
	socket := near.carrier.(*messages).socket
	go func() {
		_, _ = socket.Write(bytes.Join(frames, nil)) // The server may not wait for it all.
		_ = socket.(interface{ CloseWrite() error }).CloseWrite()
	}()
}

func TestAFloodOfFramesThatCarryNoPacketEndsTheConnection(t *testing.T) {
	for name, frames := range map[string][2][]byte{"pings": {nil, ping}, "pongs": {nil, pong}, "fragments": {firstFragment, emptyFragment}} {
		near, far := serve(t).connect(t, overWebSocket)
		sendFrames(near, frames[0], bytes.Repeat(frames[1], maxChatter/5))
		if _, err := far.Receive(); !errors.Is(err, errChatter) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestPingsAmongPacketsAreNoFlood(t *testing.T) {
	const packets = maxChatter / 4
	near, far := serve(t).connect(t, overWebSocket)
	sendFrames(near, bytes.Repeat(append(pong[:len(pong):len(pong)], wholePacket...), packets))
	for range packets {
		expect(t, far, []byte("a"))
	}
}

func TestAMessageThatIsCutOffIsNoPacket(t *testing.T) {
	near, far := serve(t).connect(t, overWebSocket)
	sendFrames(near, firstFragment)
	if packet, err := far.Receive(); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("received %q, %v", packet, err)
	}
}

func TestAPeerIsToldThatItsMessageWasTooLong(t *testing.T) {
	near, far := serve(t).connect(t, overWebSocket)
	if err := near.carrier.write(make([]byte, 2*MaxPacket)); err != nil {
		t.Fatal(err)
	}
	_, _ = far.Receive()
	if _, err := near.Receive(); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("the peer got %v", err)
	}
}

func TestDiallingFollowsNoRedirectAndKeepsTheTicketOutOfItsError(t *testing.T) {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	}))
	defer server.Close()
	if _, err := DialWebSocket(t.Context(), server.URL+"?ticket=secret"); err == nil || strings.Contains(err.Error(), "secret") || requests.Load() != 1 {
		t.Errorf("it made %d requests, and gave %v", requests.Load(), err)
	}
}
