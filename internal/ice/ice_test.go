package ice

import (
	"strings"
	"testing"

	"github.com/sametick/sametick/internal/api"
)

func TestAddressesBecomeWhatABrowserTakes(t *testing.T) {
	for address, want := range map[string]api.ICEServer{
		"stun:stun.example":        {URLs: "stun:stun.example"},
		"stuns:192.0.2.1:5349":     {URLs: "stuns:192.0.2.1:5349"},
		"stun:[2001:db8::1]:3478":  {URLs: "stun:[2001:db8::1]:3478"},
		"turn:ada:pw@turn.example": {URLs: "turn:turn.example", Username: "ada", Credential: "pw"},
		"turns:17%3Aada:p@s:s+/%25=@turn.example:443?transport=tcp": {
			URLs: "turns:turn.example:443?transport=tcp", Username: "17:ada", Credential: "p@s:s+/%=",
		},
	} {
		if got, err := Parse([]string{address}); err != nil || got[0] != want {
			t.Errorf("%s gave %+v, %v", address, got, err)
		}
	}
}

func TestWrongAddressSaysWhatToWriteAndKeepsItsPassword(t *testing.T) {
	for address, want := range map[string]string{
		"":                                  "stun:HOST[:PORT] or turn:",
		"stun.example:3478":                 "does not start with stun:",
		"stun:":                             stunForm,
		"stun://stun.example":               stunForm,
		"stun:stun.example:0":               stunForm,
		"stun:stun.example:65536":           stunForm,
		"stun:a.example,stun:b.example":     stunForm,
		"stun:2001:db8::1":                  stunForm,
		"stun:[stun.example]":               stunForm,
		"stun:stun.example?transport=udp":   stunForm,
		"stun:ada:secret@stun.example":      stunForm,
		"turn:turn.example":                 "needs a user and a password",
		"turn:secret@turn.example":          "needs a user and a password",
		"turn://ada:secret@turn.example":    turnForm,
		"turn:ada:secret@turn.example?quic": turnForm,
		"turn:ada:secret%ab@turn.example":   "not UTF-8",
		"turn:ada:secret%@turn.example":     "%25",
	} {
		_, err := Parse([]string{"stun:fine.example", address})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %v, want it to say %s", address, err, want)
		}
	}
}
