package transport

import (
	"crypto/tls"
	"log/slog"
	"net/netip"
	"slices"
)

// An Option changes what [Listen] does.
type Option func(*options)

type options struct {
	certificate func(*tls.ClientHelloInfo) (*tls.Certificate, error) // nil without TLS
	udpAddress  string
	udpOnly     bool
	proxies     proxies
	log         *slog.Logger
}

// TLS serves HTTPS, secure WebSocket and WebTransport with the certificate that get returns for
// each handshake, as [KeyPair.GetCertificate] does. [Listener.Certificates] then returns no hashes.
func TLS(get func(*tls.ClientHelloInfo) (*tls.Certificate, error)) Option {
	return func(o *options) { o.certificate = get }
}

// UDPAddr serves WebTransport at a host:port address of its own. Clients look for it
// at the port of the page's URL, which behind a proxy is the proxy's port.
func UDPAddr(address string) Option { return func(o *options) { o.udpAddress = address } }

// UDPOnly leaves the TCP port to a server of the program's own, and serves WebTransport beside it.
func UDPOnly() Option { return func(o *options) { o.udpOnly = true } }

// TrustedProxies believes the X-Forwarded-For header of TCP peers in the given networks. Their
// requests reach the handler with the player's address as RemoteAddr, and are counted by it.
func TrustedProxies(networks ...netip.Prefix) Option {
	return func(o *options) { o.proxies = slices.Concat(o.proxies, networks) }
}

// Logger takes net/http's own complaints, in place of slog's default.
// What any stranger can cause, such as a failed handshake, is at the debug level.
func Logger(log *slog.Logger) Option { return func(o *options) { o.log = log } }
