//go:build !linux

package transport

import "net"

// A direct is a socket that is read and written in the ordinary way, so every write is left to a goroutine.
type direct struct{ socket net.Conn }

func newDirect(socket net.Conn) *direct { return &direct{socket} }

func (d *direct) read(data []byte) (int, error) { return d.socket.Read(data) }

func (d *direct) offer([]byte) int { return 0 }
