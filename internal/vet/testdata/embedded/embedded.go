// Package embedded declares a game and serves it, in one function.
package embedded

import (
	"net"
	"time"

	"github.com/sametick/sametick"
)

func Serve(listener net.Listener) *sametick.Game {
	g := sametick.NewGame("embedded")
	g.OnTick(func(*sametick.World) {
		_ = time.Now() // want "time.Now"
	})
	go accept(listener)
	return g
}

func accept(listener net.Listener) {
	time.Sleep(time.Second)
	_, _ = listener.Accept()
}
