package remote_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/internal/transport"
	"github.com/sametick/sametick/remote"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var dotsRoom = remote.RoomOptions{Game: "dots"}

func newLobby(t *testing.T, certificates func() []string) *lobby.Lobby {
	t.Helper()
	rooms, err := lobby.New(lobby.Config{Games: []*sametick.Game{lobbytest.Game()}, Certificates: certificates})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(rooms.Close)
	return rooms
}

// story runs a test in virtual time, with Ada playing in a room that Bob keeps open.
func story(t *testing.T, tell func(t *testing.T, ada *lobbytest.Player)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		network := lobbytest.Serve(t, newLobby(t, nil))
		ada, bob := network.Enter(t, "Ada"), network.Enter(t, "Bob")
		ada.Joins(bob.Opens(dotsRoom))
		bob.Plays(lobbytest.Game(), remote.Automatic)
		ada.Plays(lobbytest.Game(), remote.Automatic)
		tell(t, ada)
	})
}

func TestGuestReturnsToItsSeatAfterAnOutage(t *testing.T) {
	for _, outage := range []time.Duration{0, 7 * time.Second, server.SeatHold - time.Second} {
		t.Run(outage.String(), func(t *testing.T) {
			story(t, func(t *testing.T, ada *lobbytest.Player) {
				seat := ada.Sees().Player
				ada.Link.Reset()
				ada.Link.Down()
				time.Sleep(outage)
				before := ada.Sees()
				ada.Link.Up()
				time.Sleep(time.Second)
				after := ada.Sees()
				if after.Status != client.Playing || after.Player != seat || after.Drops != 1 || after.Snapshots < before.Snapshots+15 {
					t.Errorf("Ada saw %+v, and a second after the outage %+v", before, after)
				}
			})
		})
	}
}

func TestGuestGivesUpWhenTheHoldIsOver(t *testing.T) {
	story(t, func(t *testing.T, ada *lobbytest.Player) {
		ada.Link.Reset()
		ada.Link.Down()
		start := time.Now()
		err := ada.Ending()
		if !errors.Is(err, remote.ErrSeatLost) || !strings.Contains(err.Error(), "cannot reach") || time.Since(start).Round(time.Second) != server.SeatHold {
			t.Errorf("play ended after %v with %v", time.Since(start), err)
		}
	})
}

func TestGuestWhoseRoomClosedMeanwhileIsToldAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var broken atomic.Bool
		game := lobbytest.Game()
		game.OnTick(func(*sametick.World) {
			if broken.Load() {
				panic("broken")
			}
		})
		rooms, err := lobby.New(lobby.Config{Games: []*sametick.Game{game}, Logger: slog.New(slog.DiscardHandler)})
		if err != nil {
			t.Fatal(err)
		}
		defer rooms.Close()
		ada := lobbytest.Serve(t, rooms).Enter(t, "Ada")
		ada.Opens(dotsRoom)
		ada.Plays(game, remote.WebSocket)
		ada.Link.Down()
		ada.Link.Up()
		broken.Store(true)
		start := time.Now()
		if err := ada.Ending(); !errors.Is(err, remote.ErrSeatLost) || lobbytest.Code(err) != "no_seat" || time.Since(start) > 10*time.Second {
			t.Errorf("play ended after %v with %v", time.Since(start), err)
		}
	})
}

func TestPlayExplainsWhyItCannotStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ada := lobbytest.Serve(t, newLobby(t, nil)).Enter(t, "Ada")
		other := lobbytest.Game()
		other.Rates(30, 30)
		c, err := client.New(client.Config{Game: other})
		if err != nil {
			t.Fatal(err)
		}
		expect := func(options remote.PlayOptions, want string) {
			t.Helper()
			if err := ada.Play(t.Context(), c, options); !strings.Contains(lobbytest.Code(err), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		expect(remote.PlayOptions{}, "call Create, Join or QuickPlay first")
		ada.Opens(dotsRoom)
		expect(remote.PlayOptions{Transport: "pigeon"}, "use websocket or webtransport")
		expect(remote.PlayOptions{Frame: -1}, "use a positive time")
		expect(remote.PlayOptions{}, client.ErrMismatch.Error())
	})
}

func TestGuestWaitsWhenToldToSlowDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ada := lobbytest.Serve(t, newLobby(t, nil)).Enter(t, "Ada")
		id, start := ada.Opens(dotsRoom), time.Now()
		for range 30 {
			ada.Joins(id)
		}
		if time.Since(start) == 0 {
			t.Error("the lobby never asked Ada to wait, so this showed nothing")
		}
	})
}

func TestEnterSaysWhatIsWrongWithAnAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network := lobbytest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") }))
		dead := network.Link()
		dead.Down()
		for address, want := range map[string]string{
			"localhost:8080":   "write it as http://HOST:PORT",
			"ws://localhost":   "write it as http://HOST:PORT",
			dead.URL:           "that the server is running",
			network.Link().URL: "did not answer as a Sametick server does",
		} {
			if _, err := remote.Enter(t.Context(), address, "Ada"); !strings.Contains(lobbytest.Code(err), want) {
				t.Errorf("%s gave %v, want %q", address, err, want)
			}
		}
	})
}

// arrivals wraps a lobby to report the protocol of each connection to a seat.
func arrivals(rooms http.Handler) (http.Handler, <-chan string) {
	protocols := make(chan string, 10)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/play" {
			protocols <- r.Proto
		}
		rooms.ServeHTTP(w, r)
	}), protocols
}

func listen(t *testing.T) *transport.Listener {
	t.Helper()
	listener, err := transport.Listen(t.Context(), "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(listener.Close)
	return listener
}

func TestGuestPlaysOverEachRealTransportUntilTheServerStops(t *testing.T) {
	for kind, want := range map[remote.Transport]string{remote.WebSocket: "HTTP/1.1", remote.WebTransport: "webtransport"} {
		t.Run(string(kind), func(t *testing.T) {
			listener := listen(t)
			rooms := newLobby(t, listener.Certificates)
			handler, protocols := arrivals(rooms)
			go func() { _ = listener.Serve(handler) }()
			ada := lobbytest.Enter(t, "http://"+listener.Addr().String(), "Ada")
			ada.Opens(dotsRoom)
			ada.Plays(lobbytest.Game(), kind)
			if got := <-protocols; !strings.HasPrefix(got, want) {
				t.Errorf("Ada came by %s, want %s", got, want)
			}
			rooms.Close()
			if err := ada.Ending(); !strings.Contains(fmt.Sprint(err), "shutting down") {
				t.Errorf("Ada was told %v", err)
			}
		})
	}
}

func TestAutomaticTriesUDPFirstAndFallsBackWhenItIsDropped(t *testing.T) {
	handler, protocols := arrivals(newLobby(t, func() []string { return []string{"never presented"} }))
	tcp, udp := silentPair(t)
	web := &http.Server{Handler: handler}
	defer web.Close()
	go func() { _ = web.Serve(tcp) }()

	ada := lobbytest.Enter(t, "http://"+tcp.Addr().String(), "Ada")
	ada.Opens(dotsRoom)
	ada.Plays(lobbytest.Game(), remote.Automatic)
	if got := <-protocols; got != "HTTP/1.1" {
		t.Errorf("Ada came by %s, want WebSocket", got)
	}
	_ = udp.SetReadDeadline(time.Now().Add(time.Minute))
	if _, _, err := udp.ReadFrom(make([]byte, 1500)); err != nil {
		t.Errorf("WebTransport was not tried: %v", err)
	}
}

// silentPair returns a TCP port, and its UDP twin on which nothing answers.
func silentPair(t *testing.T) (net.Listener, net.PacketConn) {
	t.Helper()
	for {
		tcp, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		if udp, err := net.ListenPacket("udp", tcp.Addr().String()); err == nil {
			t.Cleanup(func() { _ = udp.Close() })
			return tcp, udp
		}
		_ = tcp.Close()
	}
}
