package remote

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/sametick/sametick/internal/api"
)

// parseServer returns an address with nothing after its path, and no slash at the end of that.
func parseServer(address string) (*url.URL, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%.200q is not a server's address: write it as http://HOST:PORT", address)
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimRight(u.Path, "/")}, nil
}

// named returns a server that another has named. One that was reached with encryption cannot send the guest to one without.
func (g *Guest) named(address string) (*url.URL, error) {
	server, err := parseServer(address)
	if err == nil && server.Scheme == "http" && g.first.Scheme == "https" {
		return nil, fmt.Errorf("the server named %q, which has no encryption: give that one an https public URL", server.String())
	}
	return server, err
}

// learn notes the servers of a cluster, in the order in which to ask them.
func (g *Guest) learn(addresses []string) {
	g.servers = nil
	for _, address := range addresses[:min(len(addresses), api.MaxServers)] {
		if server, err := g.named(address); err == nil {
			g.servers = append(g.servers, server)
		}
	}
	g.servers = append(without(g.servers, g.first), g.first)
	if len(addresses) > 0 && addresses[0] == g.first.String() {
		g.prefer(g.first)
	}
}

// prefer has a server asked first.
func (g *Guest) prefer(server *url.URL) {
	g.servers = slices.Insert(without(g.servers, server), 0, server)
	if len(g.servers) > api.MaxServers+1 {
		g.servers = without(g.servers, g.first)[:api.MaxServers]
		g.servers = append(g.servers, g.first)
	}
}

func without(servers []*url.URL, one *url.URL) []*url.URL {
	return slices.DeleteFunc(slices.Clone(servers), func(other *url.URL) bool { return *other == *one })
}
