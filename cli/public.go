//go:build !js

package cli

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/sametick/sametick/internal/api"
)

// ownPaths are the first steps of the server's own paths. One that began a prefix could not be told from it.
var ownPaths = []string{"api", "assets", "lab", "healthz", "readyz"}

// public returns --public-url with no slash at its end, or an empty URL if there is none.
func (f edgeFlags) public() (*url.URL, error) {
	u, ok := api.ParsePublicURL(strings.TrimRight(f.PublicURL, "/"))
	switch {
	case f.PublicURL == "":
	case !ok || u.Port() != "" && !isHostPort(u.Host):
		return nil, fmt.Errorf("--public-url cannot be %.200q: write it as https://HOST, with a port or a path if it has them", f.PublicURL)
	case slices.Contains(ownPaths, strings.Split(u.Path+"/", "/")[1]):
		return nil, fmt.Errorf("--public-url cannot have the path %.200q, which is one of the server's own: choose another", u.Path)
	}
	return u, nil
}

// guard lets in the requests for --host, for the public URL's host, and for the certificate's names.
func (c serveCommand) guard(next http.Handler, p port, public *url.URL, log *slog.Logger) http.Handler {
	names := slices.Clone(c.Host)
	if public.Host != "" {
		names = append(names, public.Hostname())
	}
	certified := func(host string) bool { return p.keys != nil && p.keys.Leaf().VerifyHostname(host) == nil }
	return c.noticeProxy(names.guard(next, certified), log)
}

// sharedURL returns the address for other machines, if the flags tell. A certificate seldom covers a numeric one.
func (c serveCommand) sharedURL(public *url.URL, p port, bound netip.AddrPort) string {
	if c.PublicURL != "" {
		return public.String() + "/"
	}
	if p.keys != nil && !bound.Addr().IsLoopback() {
		for _, name := range slices.Concat(c.Host, p.keys.Leaf().DNSNames) {
			if name != "localhost" && !strings.Contains(name, "*") && p.keys.Leaf().VerifyHostname(name) == nil {
				return strings.TrimSuffix(fmt.Sprintf("https://%s:%d", name, bound.Port()), ":443")
			}
		}
	}
	return ""
}

// noticeProxy warns once of a mistake that shows nowhere else until a second player is refused.
func (f edgeFlags) noticeProxy(next http.Handler, log *slog.Logger) http.Handler {
	if len(f.TrustedProxy) > 0 {
		return next
	}
	var once sync.Once
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Forwarded-For") != "" {
			if peer, _ := netip.ParseAddrPort(r.RemoteAddr); peer.Addr().IsLoopback() || peer.Addr().IsPrivate() {
				once.Do(func() {
					log.Warn("a proxy seems to be in front, and all its players count as one: give its address to --trusted-proxy", "proxy", peer.Addr())
				})
			}
		}
		next.ServeHTTP(w, r)
	})
}

// announce logs and prints where the server can be reached.
func (c serveCommand) announce(e *env, p port, public *url.URL, log *slog.Logger) {
	bound := netip.MustParseAddrPort(p.Addr().String())
	facts := []any{"addr", bound.String(), "tls", p.keys != nil}
	if p.keys != nil {
		facts = append(facts, "names", p.keys.Leaf().DNSNames, "expires", p.keys.Leaf().NotAfter)
	}
	if c.UDPAddr != "" {
		facts = append(facts, "udp_addr", c.UDPAddr)
	}
	if c.PublicURL != "" {
		facts = append(facts, "public_url", public.String())
	}
	log.Info("listening", facts...)

	e.printAddresses(c.scheme(), bound, c.path, c.sharedURL(public, p, bound))
}

// printAddresses gives the one to share too, which is each of the machine's own if that is "". The local
// address is numeric, since a browser may take localhost for ::1 and has no fallback over UDP.
func (e *env) printAddresses(scheme string, bound netip.AddrPort, path, shared string) {
	local := bound
	if bound.Addr().IsUnspecified() {
		local = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), bound.Port())
	}
	var lines strings.Builder
	fmt.Fprintf(&lines, "Open %s://%s%s\n", scheme, local, path)
	if shared != "" {
		fmt.Fprintf(&lines, "Share %s\n", shared)
	} else if local != bound {
		all, _ := net.InterfaceAddrs() // Failing to list them is reported as finding none.
		hosts := shareable(all)
		for _, host := range hosts {
			fmt.Fprintf(&lines, "Share %s://%s%s\n", scheme, netip.AddrPortFrom(host, bound.Port()), path)
		}
		if len(hosts) == 0 {
			fmt.Fprintln(e.stderr, "This machine has no address that others can reach: connect it to a network.")
		}
	}
	fmt.Fprint(e.stdout, lines.String()) // In one write, for a script that reads the first line and goes.
}

// shareable picks the addresses that other machines can use. IPv4 ones are easier
// to read out, so IPv6 ones are given only if there are no others.
func shareable(addresses []net.Addr) []netip.Addr {
	var four, six []netip.Addr
	for _, address := range addresses {
		prefix, err := netip.ParsePrefix(address.String())
		switch host := prefix.Addr(); {
		case err != nil || !host.IsGlobalUnicast():
		case host.Is4():
			four = append(four, host)
		default:
			six = append(six, host)
		}
	}
	if len(four) > 0 {
		return four
	}
	return six
}
