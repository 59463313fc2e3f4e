//go:build !js

package main

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/lobby"
)

func serve(*sametick.World) (*lobby.Lobby, error) {
	time.Sleep(time.Second)
	return lobby.New(lobby.Config{})
}
