package agones

import (
	"encoding/json"
	"strings"
	"testing"
)

const (
	onGKE = `{"object_meta": {"name": "a-b"}, "status": {"address": "203.0.113.7", "counters": {"rooms": {"count": "0", "capacity": "12"}},
		"ports": [{"name": "admin", "port": 7001}, {"name": "game-tcp", "port": 7412}, {"name": "game-udp", "port": 7412}]}}`
	onEKS = `{"status": {"address": "node.example.org", "ports": [{"name": "default", "port": 7777}],
		"addresses": [{"type": "InternalIP", "address": "10.0.0.7"}, {"type": "ExternalIP", "address": "203.0.113.9"}]}}`
	onIPv6 = `{"status": {"address": "2001:db8::", "ports": [{"name": "game", "port": 7000}]}}`
	bare   = `{"status": {"address": "node"}}`
)

func TestPublicURLIsFilledIn(t *testing.T) {
	for _, c := range []struct{ answer, template, want string }{
		{onGKE, "http://{address}:{port}", "http://203.0.113.7:7412"},
		{onGKE, "https://{dashed-ip}.example.org:{port}", "https://203-0-113-7.example.org:7412"},
		{onGKE, "https://example.org/{name}", "https://example.org/a-b"},
		{onEKS, "https://{address}:{port}", "https://node.example.org:7777"},
		{onEKS, "https://{dashed-ip}.example.org", "https://203-0-113-9.example.org"},
		{onIPv6, "http://{address}:{port}", "http://[2001:db8::]:7000"},
		{onIPv6, "https://{dashed-ip}.example.org", "https://2001-0db8-0000-0000-0000-0000-0000-0000.example.org"},
		{bare, "https://example.org", "https://example.org"},
		{bare, "http://{address}:{port}", "the GameServer has no port"},
		{bare, "https://{dashed-ip}.example.org", "the GameServer's node has no IP"},
		{bare, "https://example.org/{name}", "the GameServer has no name"},
		{onGKE, "https://{adress}", "--public-url cannot be"},
		{onGKE, "https://{address", "--public-url cannot be"},
	} {
		var g GameServer
		if err := json.Unmarshal([]byte(c.answer), &g); err != nil {
			t.Fatal(err)
		}
		got, err := "", CheckURL(c.template)
		if err == nil {
			got, err = g.URL(c.template)
		}
		if err == nil && got != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s gave %q, %v, want %q", c.template, got, err, c.want)
		}
	}
}
