//go:build !js

package lobby_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/lobby"
	"github.com/sametick/sametick/remote"
)

// mount serves a lobby under /games/play, with WebTransport on the same port, and returns its address.
func mount(t *testing.T, config lobby.Config) (*lobby.Lobby, string) {
	t.Helper()
	var err error
	for range 10 { // The UDP port of that number may be another test's.
		server := httptest.NewUnstartedServer(nil)
		t.Cleanup(server.Close)
		config.WebTransport = server.Listener.Addr().String()
		var rooms *lobby.Lobby
		if rooms, err = lobby.New(config); err == nil {
			t.Cleanup(rooms.Close)
			server.Config.Handler = http.StripPrefix("/games/play", rooms)
			server.Start()
			return rooms, server.URL + "/games/play"
		}
	}
	t.Fatal(err)
	return nil, ""
}

func TestAnAccountPlaysOverEachTransportUnderAPath(t *testing.T) {
	subjects, game := make(chan string, 1), sametick.NewGame("tag")
	game.OnJoin(func(w *sametick.World, p sametick.Player) { subjects <- w.Subject(p) })
	_, address := mount(t, lobby.Config{Games: []*sametick.Game{game}, Authenticate: func(r *http.Request) (lobby.Account, error) {
		who, signed := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !signed {
			return lobby.Account{}, lobby.ErrNoLogin
		}
		return lobby.Account{Subject: "user|" + who, Name: who}, nil
	}})
	_, err := remote.Enter(t.Context(), address, "Nobody")
	if refused, _ := errors.AsType[*remote.RefusedError](err); refused == nil || refused.Code != "no_login" {
		t.Errorf("a guest got %v", err)
	}
	for _, transport := range []remote.Transport{remote.WebSocket, remote.WebTransport} {
		guest, err := remote.SignIn(t.Context(), address, "", string(transport))
		if err != nil {
			t.Fatal(err)
		}
		c, _ := client.New(client.Config{Game: game})
		if _, err := guest.QuickPlay(t.Context(), "tag"); err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		err = guest.Play(ctx, c, remote.PlayOptions{Transport: transport, OnFrame: func() {
			if c.World() != nil {
				stop()
			}
		}})
		if stop(); err != nil {
			t.Fatalf("over %s: %v", transport, err)
		}
		if subject := <-subjects; subject != "user|"+string(transport) || guest.Name() != string(transport) {
			t.Errorf("over %s, the game met %q as %q", transport, guest.Name(), subject)
		}
	}
}

func TestADrainedLobbyOpensNoRoom(t *testing.T) {
	rooms, address := mount(t, lobby.Config{Games: []*sametick.Game{sametick.NewGame("tag")}})
	guest, err := remote.Enter(t.Context(), address, "Ada")
	if err := errors.Join(err, rooms.Drain(t.Context())); err != nil {
		t.Fatal(err)
	}
	if _, err := guest.QuickPlay(t.Context(), "tag"); err == nil || !strings.Contains(err.Error(), "opens no more rooms") {
		t.Errorf("quick play gave %v", err)
	}
}

func TestARefusedConfigLeavesItsPortFree(t *testing.T) {
	taken, err := new(net.ListenConfig).ListenPacket(t.Context(), "udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	config := lobby.Config{WebTransport: taken.LocalAddr().String()}
	if _, err := lobby.New(config); err == nil || !strings.Contains(err.Error(), "cannot listen for WebTransport") {
		t.Errorf("a port in use gave %v", err)
	}
	_ = taken.Close()
	for range 2 {
		if _, err := lobby.New(config); err == nil || !strings.Contains(err.Error(), "game") {
			t.Errorf("a lobby with no games gave %v", err)
		}
	}
}
