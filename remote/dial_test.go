package remote

import (
	"net/url"
	"testing"

	"github.com/sametick/sametick/internal/api"
)

func TestWebTransportGoesToTheTwinOfTheServersPort(t *testing.T) {
	for server, want := range map[string]string{
		"http://play.test:8080": "https://play.test:8080/seat", "https://play.test": "https://play.test/seat",
		"http://play.test": "https://play.test:80/seat", "http://[2001:db8::1]": "https://[2001:db8::1]:80/seat",
	} {
		g := Guest{ticket: api.Ticket{Path: "/seat"}}
		if g.server, _ = url.Parse(server); g.sessionAddress() != want {
			t.Errorf("%s has %s, want %s", server, g.sessionAddress(), want)
		}
	}
}
