//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/wait"
)

// browse does what only pages do: it watches the list, and relays packets between two members of a hosted room.
func (v *visit) browse(ctx context.Context) error {
	watcher, err := v.openSocket(ctx, "/api/watch")
	if err != nil {
		return err
	}
	defer watcher.CloseNow()
	go v.countMessages(ctx, watcher, websocket.MessageText, lists)

	host, ticket, err := v.enterHosted(ctx, "/api/rooms", api.RoomRequest{Game: v.game.Name(), Hosted: true, Public: true})
	if err != nil {
		return err
	}
	defer host.CloseNow()
	guest, _, err := v.enterHosted(ctx, "/api/rooms/"+ticket.Room.ID+"/join", nil)
	if err != nil {
		return err
	}
	defer guest.CloseNow()
	packet := append(binary.BigEndian.AppendUint32(nil, uint32(ticket.Hosting.Peer)), make([]byte, 100)...)
	for end := time.Now().Add(v.stay()); err == nil && time.Now().Before(end); wait.For(ctx, frame) {
		err = guest.Write(ctx, websocket.MessageBinary, packet)
	}
	return err
}

// enterHosted takes a name, asks for a seat in a hosted room, and connects to it.
func (v *visit) enterHosted(ctx context.Context, path string, request any) (socket *websocket.Conn, ticket api.Ticket, err error) {
	var me api.Identity
	if err = v.post(ctx, "/api/names", "", api.NameRequest{Name: v.newName()}, &me); err != nil {
		return nil, ticket, err
	}
	if err = v.post(ctx, path, me.Token, request, &ticket); err != nil {
		return nil, ticket, err
	}
	if socket, err = v.openSocket(ctx, ticket.Path); err == nil {
		go v.countMessages(ctx, socket, websocket.MessageBinary, relays)
	}
	return socket, ticket, err
}

func (c *crowd) post(ctx context.Context, path, token string, request, answer any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	r.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("a page's request got %s", response.Status)
	}
	return json.NewDecoder(response.Body).Decode(answer)
}

func (c *crowd) openSocket(ctx context.Context, path string) (*websocket.Conn, error) {
	socket, _, err := websocket.Dial(ctx, c.url+path, nil) //nolint:bodyclose // The WebSocket owns the body.
	if err == nil {
		socket.SetReadLimit(-1)
	}
	return socket, err
}

// countMessages reads a socket to its end, and counts each message of one kind as a deed.
func (c *crowd) countMessages(ctx context.Context, socket *websocket.Conn, kind websocket.MessageType, deed string) {
	for {
		got, _, err := socket.Read(ctx)
		if err != nil {
			return
		}
		if got == kind {
			c.tally.count(deed)
		}
	}
}
