//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http/httptrace"
	"slices"
	"strings"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/wait"
	"github.com/sametick/sametick/remote"
)

const (
	// A bot stays on one connection for between these times.
	shortestStay, longestStay = 5 * time.Second, 20 * time.Second

	// frame is slower than a display, so that one small machine can run the bots beside the server.
	frame = time.Second / 15

	// stall outlasts the silence after which a server drops a connection.
	stall = 11 * time.Second
)

// A visit is one name's time on the server.
type visit struct {
	*crowd
	dice  *rand.Rand
	guest *remote.Guest
	game  *sametick.Game
}

func (v *visit) chance(oneIn int) bool { return v.dice.IntN(oneIn) == 0 }

func (v *visit) stay() time.Duration { return shortestStay + upTo(v.dice, longestStay-shortestStay) }

func (v *visit) run(ctx context.Context) (err error) {
	v.game = v.games[v.dice.IntN(len(v.games))]
	if v.chance(20) {
		return v.browse(ctx)
	}
	if v.guest, err = remote.Enter(ctx, v.url, v.newName()); err != nil {
		return err
	}
	for first := true; first || v.chance(4); first = false { // Some go straight on to another room.
		if err := v.sit(ctx); err != nil {
			return err
		}
		if err := v.play(ctx); err != nil {
			return err
		}
	}
	if v.chance(10) {
		v.tally.count(abandoned)
		return nil
	}
	v.tally.count(left)
	if v.chance(4) {
		return v.guest.Leave(ctx) // The name lapses by itself.
	}
	return v.guest.Close(ctx)
}

// sit opens a room, joins one from the list, or takes what quick play gives.
func (v *visit) sit(ctx context.Context) error {
	if v.chance(12) {
		v.tally.count(opened)
		_, err := v.guest.Create(ctx, remote.RoomOptions{Game: v.game.Name(), Bots: v.dice.IntN(3), Public: v.chance(2)})
		return err
	}
	if v.chance(4) {
		rooms, err := v.guest.Rooms(ctx)
		if err != nil {
			return err
		}
		rooms = slices.DeleteFunc(rooms, func(r remote.Room) bool { return r.Game != v.game.Name() || r.Hosted })
		if len(rooms) > 0 {
			_, err := v.guest.Join(ctx, rooms[v.dice.IntN(len(rooms))].ID)
			if refused, ok := errors.AsType[*remote.RefusedError](err); !ok || !strings.Contains(refused.Code, "room") {
				return err // A room that has filled or closed meanwhile is no failure.
			}
		}
	}
	_, err := v.guest.QuickPlay(ctx, v.game.Name())
	return err
}

// play holds the seat for a while, and may hang up and come back to it with a new client, as a reload does.
func (v *visit) play(ctx context.Context) error {
	for {
		if err := v.connect(ctx); err != nil || !v.chance(5) {
			return err
		}
	}
}

// connect plays for one stay, in the middle of which something may befall the connection.
func (v *visit) connect(ctx context.Context) error {
	c, err := client.New(client.Config{Game: v.game, Bot: true, Seed: v.dice.Uint64()})
	if err != nil {
		return err
	}
	var socket net.Conn // the last that was used, which in play is the WebSocket's
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(got httptrace.GotConnInfo) { socket = got.Conn }})
	transport, stay, mishap := transports[v.dice.IntN(len(transports))], v.stay(), func() {}
	due := time.Now().Add(stay / 2)
	switch {
	case v.chance(12):
		stay += stall
		mishap = func() {
			v.tally.count(stalls)
			wait.For(ctx, stall)
		}
	case transport == remote.WebSocket && v.chance(3):
		mishap = func() {
			v.tally.count(resets)
			_ = socket.Close() // Play finds it closed either way.
		}
	}
	playCtx, cancel := context.WithTimeout(ctx, stay)
	defer cancel()
	awaited := fmt.Sprintf(matchesFor, v.game.Name(), transport) // is counted at the next frame of play
	return v.guest.Play(playCtx, c, remote.PlayOptions{
		Transport: transport,
		Frame:     frame,
		OnDrop:    func(error) { awaited = returns },
		OnFrame: func() {
			if c.TakeChat(); c.Status() != client.Playing {
				return
			}
			if awaited != "" {
				v.tally.count(awaited)
				awaited = ""
				_ = c.Say("hello") // The chat is only to be used, and may refuse.
			}
			if time.Now().After(due) {
				mishap()
				mishap = func() {}
			}
		},
	})
}
