package agones

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/sametick/sametick/internal/wait"
)

// portName is the port that players use, if a GameServer has several.
const portName = "game"

// A GameServer is what Agones knows of this server. The sidecar writes 64-bit integers as strings.
type GameServer struct {
	Meta struct {
		Name   string            `json:"name"`
		Labels map[string]string `json:"labels"`
	} `json:"object_meta"`
	Status struct {
		State     string             `json:"state"`
		Address   string             `json:"address"`
		Addresses []address          `json:"addresses"`
		Ports     []port             `json:"ports"`
		Counters  map[string]counter `json:"counters"`
	} `json:"status"`
}

type address struct {
	Type    string `json:"type"`
	Address string `json:"address"`
}

type port struct {
	Name string `json:"name"`
	Port uint16 `json:"port"`
}

type counter struct {
	Count    int64 `json:"count,string"`
	Capacity int64 `json:"capacity,string"`
}

func (s *Sidecar) gameServer(ctx context.Context) (g GameServer, ok bool) {
	ok = s.call(ctx, http.MethodGet, "/gameserver", nil, &g)
	return g, ok
}

// Locate waits until the sidecar has started and Agones has given the server an address, or else returns ctx's error.
func (s *Sidecar) Locate(ctx context.Context) (GameServer, error) {
	for {
		if g, ok := s.gameServer(ctx); ok && g.Status.Address != "" {
			return g, nil
		}
		if !wait.For(ctx, retryInterval) {
			return GameServer{}, ctx.Err()
		}
	}
}

// RoomCapacity returns the capacity that the GameServer declares for its rooms counter, or 0 if it has none.
func (g GameServer) RoomCapacity() int64 { return g.Status.Counters[roomsCounter].Capacity }

var placeholders = map[string]func(GameServer) (string, error){
	"{address}":   GameServer.address,
	"{port}":      GameServer.port,
	"{dashed-ip}": GameServer.dashedIP,
	"{name}":      GameServer.name,
}

// CheckURL finds a misspelt placeholder before there is anything to fill it with.
func CheckURL(template string) error {
	rest := template
	for name := range placeholders {
		rest = strings.ReplaceAll(rest, name, "x")
	}
	if strings.ContainsAny(rest, "{}") {
		return fmt.Errorf("--public-url cannot be %q: in braces write only {address}, {port}, {dashed-ip} or {name}", template)
	}
	return nil
}

// URL fills in a template's placeholders.
func (g GameServer) URL(template string) (string, error) {
	var pairs []string
	for name, read := range placeholders {
		if strings.Contains(template, name) {
			value, err := read(g)
			if err != nil {
				return "", err
			}
			pairs = append(pairs, name, value)
		}
	}
	return strings.NewReplacer(pairs...).Replace(template), nil
}

func (g GameServer) name() (string, error) {
	if g.Meta.Name == "" {
		return "", errors.New("the GameServer has no name for {name}: use {address} in --public-url")
	}
	return g.Meta.Name, nil
}

func (g GameServer) address() (string, error) {
	if strings.Contains(g.Status.Address, ":") {
		return "[" + g.Status.Address + "]", nil
	}
	return g.Status.Address, nil
}

// port allows for a TCPUDP port, which Agones lists as two of one number, named NAME-tcp and NAME-udp.
func (g GameServer) port() (string, error) {
	ports := g.Status.Ports
	if len(ports) == 0 {
		return "", errors.New("the GameServer has no port: give it one named game, with protocol TCPUDP")
	}
	named := slices.IndexFunc(ports, func(p port) bool { return strings.TrimSuffix(p.Name, "-tcp") == portName })
	return strconv.Itoa(int(ports[max(named, 0)].Port)), nil
}

// dashedIP is the node's address as one label of a name, which a wildcard certificate then covers.
// The main address may be a name, as on EKS, so the public IP is looked for first.
func (g GameServer) dashedIP() (string, error) {
	all := append(slices.Clone(g.Status.Addresses), address{"Main", g.Status.Address})
	for _, sort := range []string{"ExternalIP", "Main", "InternalIP"} {
		for _, a := range all {
			if ip, err := netip.ParseAddr(a.Address); a.Type == sort && err == nil {
				return strings.NewReplacer(".", "-", ":", "-").Replace(ip.StringExpanded()), nil
			}
		}
	}
	return "", errors.New("the GameServer's node has no IP address for {dashed-ip}: use {address} in --public-url")
}
