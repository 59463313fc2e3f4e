package transport

import (
	"context"
	"crypto/tls"
	"log"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"time"
)

// tcpTLS returns the settings of the TCP port, or nil if it is plain. It offers no HTTP/2, whose connections cannot
// become WebSockets, and would each carry hundreds of requests past the census. The page is only a few files.
func (l *Listener) tcpTLS() *tls.Config {
	if l.certificate == nil {
		return nil
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1"}, GetCertificate: l.certificate}
}

func (l *Listener) udpTLS() *tls.Config {
	config := l.certificates.tlsConfig()
	if l.certificate != nil {
		config.GetCertificate = l.certificate
	}
	return config
}

// An underlay is the socket beneath a TLS connection. A record cannot be half written and tried again, so
// a WebSocket puts a spool here, after the encryption. Writing to the TLS connection then never blocks.
type underlay struct {
	net.Conn
	spool atomic.Pointer[spool]
}

// spoolUnder returns nil unless the socket is a TLS connection of a [Listener]'s.
func spoolUnder(socket net.Conn, failed func()) *spool {
	if secure, ok := socket.(*tls.Conn); ok {
		if u, ok := secure.NetConn().(*underlay); ok {
			u.spool.Store(newSpool(u.Conn, failed))
			return u.spool.Load()
		}
	}
	return nil
}

func (u *underlay) Read(data []byte) (int, error) {
	if s := u.spool.Load(); s != nil {
		return s.readSocket(data)
	}
	return u.Conn.Read(data)
}

func (u *underlay) Write(data []byte) (int, error) {
	if s := u.spool.Load(); s != nil {
		return s.Write(data)
	}
	return u.Conn.Write(data)
}

// SetWriteDeadline leaves a spool to keep its own.
func (u *underlay) SetWriteDeadline(t time.Time) error {
	if u.spool.Load() != nil {
		return nil
	}
	return u.Conn.SetWriteDeadline(t)
}

// cut closes a socket at once. A TLS connection would wait seconds to say goodbye to a peer that does not read.
func cut(socket net.Conn) {
	if secure, ok := socket.(*tls.Conn); ok {
		socket = secure.NetConn()
	}
	_ = socket.Close() // It may be closed already.
}

// complaints passes what net/http logs on to slog.
type complaints struct{ log *slog.Logger }

func (c complaints) logger() *log.Logger { return log.New(c, "", 0) }

func (c complaints) Write(line []byte) (int, error) {
	level, text := slog.LevelError, strings.TrimSpace(string(line))
	if strings.HasPrefix(text, "http: TLS handshake error") {
		level = slog.LevelDebug // Every scanner on the internet causes these.
	}
	c.log.Log(context.Background(), level, text)
	return len(line), nil
}
