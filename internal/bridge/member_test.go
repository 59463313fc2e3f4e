package bridge

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/hosting"
	"github.com/sametick/sametick/internal/server"
)

func TestAnEntryIsReadAsThePageWritesIt(t *testing.T) {
	var c hosting.Config
	err := readEntry(&c, "1\x008\x003\x00tint\x00red\x00A\x00da")
	if err != nil || c.Room.Seats != 8 || c.Room.Bots != 3 || !maps.Equal(c.Room.Settings, map[string]string{"tint": "red"}) || c.Name != "A\x00da" {
		t.Errorf("%+v, %v", c, err)
	}
	for _, text := range []string{"", "0\x00NaN\x000\x00Ada", "999999999\x008\x003\x00Ada"} {
		if err := readEntry(&c, text); !errors.Is(err, errBadEntry) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAStandingIsInTheOrderThatThePageReads(t *testing.T) {
	m, err := hosting.New(0, hosting.Config{Room: server.Config{Game: lamps()}, Name: "Bo", Self: 2, Host: 7, Send: func(hosting.Peer, []byte) {}})
	if err != nil {
		t.Fatal(err)
	}
	var n numbers
	n.standing(m, m.Advance(5*time.Millisecond))
	// The next advance, the state, no problem, no host or successor yet, one contact to dial, and no signals.
	if want := (numbers{25, 0, 0, 0, 0, 1, 7, 1, 0}); !slices.Equal(n, want) {
		t.Errorf("got %v, want %v", n, want)
	}
}
