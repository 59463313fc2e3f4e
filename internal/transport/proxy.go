package transport

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// proxies are the networks whose peers speak for others.
type proxies []netip.Prefix

func (p proxies) hold(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// holdPeer is hold for a host:port.
func (p proxies) holdPeer(remote string) bool {
	peer, err := netip.ParseAddrPort(remote)
	return err == nil && p.hold(peer.Addr())
}

// player reads a trusted peer's X-Forwarded-For lines. Each proxy adds its own peer on the right, so the
// first stranger from that end is the last entry that can be believed: the player wrote the rest.
func (p proxies) player(lines []string) (player netip.Addr) {
	for _, line := range slices.Backward(lines) {
		for line != "" {
			comma := strings.LastIndexByte(line, ',')
			hop, ok := parseHop(line[comma+1:])
			if !ok {
				return player
			}
			if player, line = hop, line[:max(comma, 0)]; !p.hold(hop) {
				return player
			}
		}
	}
	return player
}

// parseHop allows for the port that some load balancers add.
func parseHop(text string) (netip.Addr, bool) {
	text = strings.TrimSpace(text)
	hop, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		hop = withPort.Addr()
	}
	return hop.Unmap().WithZone(""), hop.IsValid()
}

// forwarded puts players in the place of their proxy. One of its connections serves many of them in
// turn, so it is their requests that are counted, of which a seat's lasts as long as its socket.
func (l *Listener) forwarded(next http.Handler) http.Handler {
	if len(l.proxies) == 0 {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var player netip.Addr
		if l.proxies.holdPeer(r.RemoteAddr) {
			player = l.proxies.player(r.Header.Values("X-Forwarded-For"))
		}
		if player.IsValid() {
			r = r.WithContext(r.Context()) // A handler may change only a copy.
			r.RemoteAddr = netip.AddrPortFrom(player, 0).String()
			leave, refused := l.census.count(NetworkOf(r.RemoteAddr), 1, 0)
			if refused != nil {
				refused.ServeHTTP(w, r)
				return
			}
			defer leave()
		}
		next.ServeHTTP(w, r)
	})
}
