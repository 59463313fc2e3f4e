// Package ice reads the addresses of STUN and TURN servers. A browser throws on
// one that is malformed, and it is better that whoever wrote it hears first.
package ice

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sametick/sametick/internal/api"
)

const (
	stunForm = "stun:HOST[:PORT]"
	turnForm = "turn:USER:PASSWORD@HOST[:PORT][?transport=udp|tcp]"
)

var hostAndPort = regexp.MustCompile(`^(?:[\w-]+(?:\.[\w-]+)*\.?|\[(.+)\])(?::(\d+))?$`)

// Parse reads addresses such as "stun:HOST:PORT" and "turn:USER:PASSWORD@HOST:PORT".
// The list that it returns is never nil.
func Parse(addresses []string) ([]api.ICEServer, error) {
	servers := make([]api.ICEServer, len(addresses))
	for i, address := range addresses {
		var err error
		if servers[i], err = parse(address); err != nil {
			return nil, fmt.Errorf("the ICE server %q %w", withoutPassword(address), err)
		}
	}
	return servers, nil
}

func parse(address string) (server api.ICEServer, err error) {
	scheme, rest, _ := strings.Cut(address, ":")
	at := strings.LastIndex(rest, "@")
	place := rest[at+1:]
	server.URLs = scheme + ":" + place
	switch scheme {
	case "stun", "stuns":
		if at >= 0 || !isPlace(place) {
			return server, fmt.Errorf("is malformed: write %s", stunForm)
		}
	case "turn", "turns":
		host, query, asks := strings.Cut(place, "?")
		if strings.HasPrefix(rest, "//") || !isPlace(host) || asks && query != "transport=udp" && query != "transport=tcp" {
			return server, fmt.Errorf("is malformed: write %s", turnForm)
		}
		server.Username, server.Credential, err = credentials(rest[:max(at, 0)])
	default:
		err = fmt.Errorf("does not start with stun:, stuns:, turn: or turns:, so write %s or %s", stunForm, turnForm)
	}
	return server, err
}

func credentials(text string) (user, password string, err error) {
	user, password, _ = strings.Cut(text, ":")
	if user == "" || password == "" {
		return "", "", fmt.Errorf("needs a user and a password: write %s", turnForm)
	}
	user, userErr := url.PathUnescape(user)
	password, passwordErr := url.PathUnescape(password)
	if userErr != nil || passwordErr != nil {
		return "", "", errors.New("has a stray % in its user or password: write % as %25, and a colon in the user as %3A")
	}
	if !utf8.ValidString(user) || !utf8.ValidString(password) { // JSON would change it on its way to a browser.
		return "", "", errors.New("has a user or password that is not UTF-8: write % as %25")
	}
	return user, password, nil
}

func isPlace(text string) bool {
	match := hostAndPort.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	if ip, _ := netip.ParseAddr(match[1]); match[1] != "" && (!ip.Is6() || ip.Zone() != "") {
		return false
	}
	port, err := strconv.ParseUint(match[2], 10, 16)
	return match[2] == "" || err == nil && port > 0
}

// withoutPassword makes an address fit for a log.
func withoutPassword(address string) string {
	at := strings.LastIndex(address, "@")
	if at < 0 {
		return address
	}
	return address[:strings.Index(address[:at], ":")+1] + "…" + address[at:]
}
