package remote

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/api"
)

func TestWebTransportGoesToTheTwinOfTheServersPort(t *testing.T) {
	for server, want := range map[string]string{
		"http://play.test:8080": "https://play.test:8080/seat", "https://play.test": "https://play.test/seat",
		"http://play.test": "https://play.test:80/seat", "http://[2001:db8::1]": "https://[2001:db8::1]:80/seat",
		"https://play.test/games/#room=abc": "https://play.test/games/seat",
	} {
		d := door{Door: api.Door{Path: "/seat"}}
		if d.server, _ = parseServer(server); d.sessionAddress() != want {
			t.Errorf("%s has %s, want %s", server, d.sessionAddress(), want)
		}
	}
}

func TestAGuestThatCameWithEncryptionIsNotSentOnWithout(t *testing.T) {
	first, _ := parseServer("https://front.test")
	g := Guest{first: first}
	g.learn([]string{"http://a.test", "https://b.test", "https://c.test", "https://d.test", "https://e.test"})
	if got := fmt.Sprint(g.servers); got != "[https://b.test https://c.test https://d.test https://front.test]" {
		t.Errorf("the guest would ask %s", got)
	}
	if _, err := g.doorFrom(api.Door{Server: "http://a.test", Path: "/seat"}); err == nil || !strings.Contains(err.Error(), "no encryption") {
		t.Errorf("a door without encryption gave %v", err)
	}
}
