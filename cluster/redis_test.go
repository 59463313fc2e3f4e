package cluster

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/internal/lobbytest"
)

func connect(t *testing.T, address string) directory.Store {
	t.Helper()
	s, disconnect, err := Redis(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(disconnect)
	return s
}

// listen returns once it is subscribed. The messages end when the listening does.
func listen(t *testing.T, s directory.Store, channels ...string) <-chan string {
	t.Helper()
	subscribed, messages := make(chan struct{}), make(chan string, 16)
	go func() {
		defer close(messages)
		_ = s.Listen(t.Context(), channels, func() { close(subscribed) }, func(m []byte) { messages <- string(m) })
	}()
	select {
	case <-subscribed:
	case <-messages:
		t.Fatal("listening ended before it began")
	}
	return messages
}

// The lobby's tests run on the stand-in, so it is held to all that Redis is.
func TestRedisAndItsStandInAreAlike(t *testing.T) {
	for name, s := range map[string]directory.Store{"Redis": connect(t, lobbytest.StartRedis(t).URL()), "the stand-in": new(lobbytest.Store).Line()} {
		const long = time.Hour
		had, err := s.Claim(t.Context(), []directory.Claim{
			{Key: "k", Value: "first", Life: long}, {Key: "k", Value: "rival", Life: long}, {Key: "k", Value: "heir", Over: "first", Life: long},
			{Key: "k", Value: "rival"}, {Key: "k", Value: "forced", Over: directory.Anything, Life: long}, {Key: "k", Value: "forced"},
			{Key: "k", Value: "last", Life: long}, {Key: "brief", Value: "v", Life: long}, {Key: "brief", Value: "v", Life: time.Millisecond},
		})
		if got := strings.Join(had, ","); err != nil || got != ",first,first,heir,heir,forced,,,v" {
			t.Errorf("in %s, the claims found %s: %v", name, got, err)
		}
		time.Sleep(5 * time.Millisecond)
		for key, want := range map[string]string{"k": "last", "brief": ""} {
			if got, err := s.Get(t.Context(), key); got != want || err != nil {
				t.Errorf("in %s, %s is %q: %v", name, key, got, err)
			}
		}

		messages := listen(t, s, "a", "b")
		for _, channel := range []string{"b", "c", "a"} {
			if heard, err := s.Publish(t.Context(), channel, []byte(channel+"\xff")); err != nil || heard != (channel != "c") {
				t.Errorf("in %s, it is %v that %s was heard: %v", name, heard, channel, err)
			}
		}
		if got := <-messages + <-messages; got != "b\xffa\xff" {
			t.Errorf("%s passed on %q", name, got)
		}
	}
}

func TestEachDatabaseIsAClusterAndListeningEndsWithRedis(t *testing.T) {
	r := lobbytest.StartRedis(t)
	first, second := connect(t, r.URL()), connect(t, r.URL()+"/1")
	messages := listen(t, first, "a")
	if heard, err := second.Publish(t.Context(), "a", nil); heard || err != nil {
		t.Errorf("it is %v that another database heard: %v", heard, err)
	}
	r.Stop()
	if m, open := <-messages; open {
		t.Errorf("got %q", m)
	}
	connect(t, r.URL()) // A server starts while Redis is down.
}

func TestAWrongURLIsRefusedWithoutItsPassword(t *testing.T) {
	r := lobbytest.StartRedis(t, "--requirepass", "right")
	connect(t, "redis://:right@"+r.Addr)
	for address, want := range map[string]string{
		r.Addr: "write it as redis://", "http://" + r.Addr: "scheme", "redis://:hush%@" + r.Addr: "write it as", "redis://:1/hush@" + r.Addr: "write it as",
		r.URL() + "/x": "write it as", r.URL(): "NOAUTH", "redis://:hush@" + r.Addr: "WRONGPASS", "redis://:right@" + r.Addr + "/99": "out of range",
	} {
		if _, _, err := Redis(context.Background(), address); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), "hush") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}
