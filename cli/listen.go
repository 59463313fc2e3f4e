//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/sametick/sametick/internal/transport"
)

// edgeFlags say how the internet reaches a server.
type edgeFlags struct {
	TLSCert      string   `name:"tls-cert" placeholder:"FILE" help:"Serve HTTPS and WebTransport with this certificate and its chain, as PEM. It is reloaded when it changes."`
	TLSKey       string   `name:"tls-key" placeholder:"FILE" help:"The certificate's key, as PEM."`
	PublicURL    string   `name:"public-url" placeholder:"URL" help:"Where players reach this server, such as https://play.example.org. It may have a path."`
	TrustedProxy []string `placeholder:"CIDR" help:"A proxy's address or network, whose X-Forwarded-For is believed. May be repeated."`
	UDPAddr      string   `name:"udp-addr" placeholder:"HOST:PORT" help:"Where to listen for WebTransport, if not at --addr. Behind a proxy, give the proxy's port."`
}

// A port is a listener, and the certificate that it presents if it has one.
type port struct {
	*transport.Listener
	keys *transport.KeyPair
}

func (c serveCommand) listen(ctx context.Context, log *slog.Logger) (p port, err error) {
	address, err := c.address()
	if err != nil {
		return p, err
	}
	proxies, err := parseProxies(c.TrustedProxy)
	if err != nil {
		return p, err
	}
	if c.UDPAddr != "" && !isHostPort(c.UDPAddr) {
		return p, fmt.Errorf("--udp-addr cannot be %q: write HOST:PORT with a port up to 65535, such as :443", c.UDPAddr)
	}
	options := []transport.Option{transport.Logger(log), transport.TrustedProxies(proxies...), transport.UDPAddr(c.UDPAddr)}
	if p.keys, err = c.loadKeys(log); err != nil {
		return p, err
	} else if p.keys != nil {
		options = append(options, transport.TLS(p.keys.GetCertificate))
	}
	if p.Listener, err = transport.Listen(ctx, address, options...); err == nil {
		return p, nil
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Net == "udp" {
		if c.UDPAddr != "" {
			return p, explainListen("--udp-addr", "UDP "+c.UDPAddr, err)
		}
		address = "UDP " + address
	}
	return p, explainListen("--addr", address, err)
}

// scheme is that of the port itself, whatever a proxy in front may offer.
func (f edgeFlags) scheme() string {
	if f.TLSCert != "" {
		return "https"
	}
	return "http"
}

func (f edgeFlags) loadKeys(log *slog.Logger) (*transport.KeyPair, error) {
	switch {
	case f.TLSCert == "" && f.TLSKey == "":
		return nil, nil
	case f.TLSKey == "":
		return nil, errors.New("--tls-cert needs --tls-key: give the file of the certificate's key too")
	case f.TLSCert == "":
		return nil, errors.New("--tls-key needs --tls-cert: give the certificate's file too")
	case strings.Contains(f.TLSCert+f.TLSKey, "-----BEGIN"): // An error would repeat the key as a file's name.
		return nil, errors.New("--tls-cert and --tls-key name files: write the PEM text into two, and give their paths")
	}
	keys, err := transport.LoadKeyPair(f.TLSCert, f.TLSKey, log)
	if err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	return keys, nil
}

func parseProxies(texts []string) ([]netip.Prefix, error) {
	networks := make([]netip.Prefix, len(texts))
	for i, text := range texts {
		network, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if network.Addr().Is4In6() { // Peers are compared in their IPv4 form.
			network = netip.PrefixFrom(network.Addr().Unmap(), network.Bits()-96)
		}
		if err != nil || !network.IsValid() {
			return nil, fmt.Errorf("--trusted-proxy cannot be %q: write an address or a network, such as 127.0.0.1 or 10.0.0.0/8", text)
		}
		networks[i] = network
	}
	return networks, nil
}

func isHostPort(address string) bool {
	_, port, err := net.SplitHostPort(address)
	_, portErr := strconv.ParseUint(port, 10, 16)
	return err == nil && portErr == nil
}

// address returns where to listen. With --lan, loopback gives way to every interface.
func (c addressFlags) address() (string, error) {
	if !isHostPort(c.Addr) {
		return "", fmt.Errorf("--addr cannot be %q: write HOST:PORT with a port up to 65535, such as 127.0.0.1:8080", c.Addr)
	}
	host, port, _ := net.SplitHostPort(c.Addr)
	if c.LAN && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		host = ""
	}
	return net.JoinHostPort(host, port), nil
}

// errWindowsAddressInUse is WSAEADDRINUSE, which syscall.EADDRINUSE does not match.
const errWindowsAddressInUse = syscall.Errno(10048)

func explainListen(flag, address string, err error) error {
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, errWindowsAddressInUse):
		return fmt.Errorf("%s is in use: stop what is using it, or pick another port with %s HOST:PORT", address, flag)
	case errors.Is(err, os.ErrPermission):
		return fmt.Errorf("listening on %s is not permitted: give the program CAP_NET_BIND_SERVICE, or pick a port above 1023 with %s HOST:PORT", address, flag)
	}
	return fmt.Errorf("%w: give %s one of this machine's addresses, such as 127.0.0.1:8080", err, flag)
}
