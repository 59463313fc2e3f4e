//go:build !js

// Package lobby puts games inside an HTTP server of your own, in place of cli.Main's.
// A [Lobby] gives out names, opens and runs rooms, and connects their players.
// docs/embedding.md shows how it fits with package page.
package lobby

import (
	"context"
	"io"
	"log/slog"
	"net/http"

	"github.com/sametick/sametick"
	inner "github.com/sametick/sametick/internal/lobby"
)

// Config describes a [Lobby]. Only Games is needed.
type Config struct {
	// Games are the games for which rooms can be opened.
	Games []*sametick.Game
	// Page, if set, answers the paths outside /api/. Package page makes one.
	Page http.Handler
	// WebTransport, if set, is a UDP address to listen on, such as ":443". Browsers look for it
	// at the host and the port of the page's own address. Without it they use WebSocket.
	WebTransport string
	// MaxRooms is how many rooms may be open at once. Zero means the limit of 1,000.
	MaxRooms int
	// Authenticate, if set, decides who may have a name, and so a seat. It is called with each request
	// for one, and may block. The text of its error is shown to the player: see [ErrNoLogin].
	Authenticate func(*http.Request) (Account, error)
	// LoginURL is where the page sends a player whom Authenticate turns away, to sign in.
	LoginURL string
	// ICE holds the STUN and TURN servers that help the players of a hosted room to
	// reach each other, such as "stun:HOST:PORT" or "turn:USER:PASSWORD@HOST:PORT".
	// Every such player is sent them, passwords included.
	ICE []string
	// Record, if set, has each room that this server runs recorded. It is given a new name for the room's
	// replay, which is safe as a file's, and returns where to write. It may block, and so may the writer.
	Record func(name string) (io.WriteCloser, error)
	// Logger is told of faults in games' code, and of recordings. If it is nil, slog's default is used.
	Logger *slog.Logger
}

// A Lobby is an [http.Handler] for the paths that docs/lobby.md describes.
// To serve it under a path, wrap it in [http.StripPrefix].
type Lobby struct {
	rooms     *inner.Lobby
	datagrams *datagrams
}

// New returns a lobby with no rooms, or the mistakes in its config.
func New(config Config) (*Lobby, error) {
	udp, err := listen(config.WebTransport, config.Logger)
	if err != nil {
		return nil, err
	}
	rooms, err := inner.New(inner.Config{
		Games: config.Games, Page: config.Page, Certificates: udp.certificates(), MaxRooms: config.MaxRooms,
		Authenticate: authenticator(config.Authenticate), LoginURL: config.LoginURL,
		ICE: config.ICE, Record: config.Record, Logger: config.Logger,
	})
	if err != nil {
		udp.close()
		return nil, err
	}
	udp.serve(rooms)
	return &Lobby{rooms, udp}, nil
}

func (l *Lobby) ServeHTTP(w http.ResponseWriter, r *http.Request) { l.rooms.ServeHTTP(w, r) }

// Drain has the lobby open no more rooms, and waits until those that it has have
// emptied. It returns ctx's error if that is done first. Call Close afterwards.
func (l *Lobby) Drain(ctx context.Context) error { return l.rooms.Drain(ctx) }

// Close tells every player that the server is stopping, so call it before you close your own port. It returns once
// all rooms, connections and recordings have ended, which a room that is stuck in its game's code never does.
func (l *Lobby) Close() {
	l.rooms.Close()
	l.datagrams.close()
}
