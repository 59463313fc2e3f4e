package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gomodule/redigo/redis"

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

func TestTheFirstCallWorksAfterRedisRestartsAtOnce(t *testing.T) {
	r := lobbytest.StartRedis(t)
	s := connect(t, r.URL())
	r.Stop()
	r.Start()
	listen(t, s, "a")
	if _, err := s.Get(t.Context(), "k"); err != nil {
		t.Error(err)
	}
}

func TestAWrongURLIsRefusedWithoutItsPassword(t *testing.T) {
	r := lobbytest.StartRedis(t, "--requirepass", "right")
	connect(t, "redis://:right@"+r.Addr)
	for address, want := range map[string]string{
		r.Addr: "write it as redis://", "http://" + r.Addr: "scheme", "redis://:hush%@" + r.Addr: "write it as", "redis://:1/hush@" + r.Addr: "write it as",
		r.URL() + "/x": "write it as", r.URL(): "NOAUTH", "redis://:hush@" + r.Addr: "WRONGPASS", "redis://:right@" + r.Addr + "/99": "out of range",
		r.URL() + "?db=1": "no options", "redis://:1?hush@" + r.Addr: "write it as", "redis://:1#hush@" + r.Addr: "write it as",
		"redis://hush@" + r.Addr: "after a colon", "unix://redis.sock": "slash", "redis://nobody:hush@" + r.Addr: "WRONGPASS",
	} {
		if _, _, err := Redis(context.Background(), address); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), "hush") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

// A pathway leads to Redis, and can go dead with no word to either end, as when Redis moves to another machine.
type pathway struct {
	net.Listener

	mu    sync.Mutex
	onTo  []net.Conn
	asked chan struct{} // has an item once a request has gone nowhere
}

// newPathway leads nowhere if to is "".
func newPathway(t *testing.T, to string) *pathway {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &pathway{Listener: listener, asked: make(chan struct{}, 100)}
	t.Cleanup(func() { _ = p.Close() })
	go func() {
		for near, err := p.Accept(); err == nil; near, err = p.Accept() {
			go p.carry(t.Context(), near, to)
		}
	}()
	return p
}

func (p *pathway) carry(ctx context.Context, near net.Conn, to string) {
	defer near.Close()
	if far, err := new(net.Dialer).DialContext(ctx, "tcp", to); err == nil {
		defer far.Close()
		p.mu.Lock()
		p.onTo = append(p.onTo, far)
		p.mu.Unlock()
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
	}
	if _, err := near.Read(make([]byte, 1)); err == nil {
		p.asked <- struct{}{}
	}
	_, _ = io.Copy(io.Discard, near)
}

// cut kills the connections that there are, and returns how many. New ones work.
func (p *pathway) cut() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, far := range p.onTo {
		_ = far.Close()
	}
	return len(p.onTo)
}

// hold takes connections, as calls that are under way do.
func hold(t *testing.T, s directory.Store, count int) (held []redis.Conn) {
	t.Helper()
	for range count {
		conn := s.(*store).pool.Get()
		t.Cleanup(func() { _ = conn.Close() }) // Until then, this keeps the collector from closing it.
		if _, err := conn.Do("PING"); err != nil {
			t.Fatal(err)
		}
		held = append(held, conn)
	}
	return held
}

func TestACallBeyondTheLimitWaitsItsTurn(t *testing.T) {
	s := connect(t, lobbytest.StartRedis(t).URL())
	held := hold(t, s, maxCalls)
	brief, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := s.Get(brief, "k"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no connection to spare, it gave %v", err)
	}
	_ = held[0].Close()
	if _, err := s.Get(t.Context(), "k"); err != nil {
		t.Error(err)
	}
}

func TestAServerStartsThoughRedisHasNoRoomForIt(t *testing.T) {
	r := lobbytest.StartRedis(t, "--maxclients", "1")
	hold(t, connect(t, r.URL()), 1)
	if _, err := connect(t, r.URL()).Get(t.Context(), "k"); err == nil {
		t.Error("Redis had room after all")
	}
}

func TestConnectionsThatDiedWithoutAWordAreNotTriedOneByOne(t *testing.T) {
	t.Parallel()
	p := newPathway(t, lobbytest.StartRedis(t).Addr)
	s := connect(t, "redis://"+p.Addr().String())
	held := hold(t, s, 3)
	for _, conn := range held {
		_ = conn.Close()
	}
	if open := p.cut(); open < len(held) {
		t.Fatalf("there were only %d connections", open)
	}
	time.Sleep(2 * time.Second) // The directory takes at least so long to notice, and to try again.
	if _, err := s.Get(t.Context(), "k"); err != nil {
		t.Error(err)
	}
}

func TestListeningEndsWhenItIsToldToThoughRedisHangs(t *testing.T) {
	t.Parallel()
	p := newPathway(t, "")
	ctx, stop := context.WithCancel(t.Context())
	stop()
	s, disconnect, err := Redis(ctx, "redis://"+p.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer disconnect()
	ctx, stop = context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- s.Listen(ctx, []string{"a"}, func() {}, func([]byte) {}) }()
	<-p.asked
	stop()
	select {
	case <-ended:
	case <-time.After(10 * time.Second):
		t.Error("it is still waiting for Redis")
	}
}
