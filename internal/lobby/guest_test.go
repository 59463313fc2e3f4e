package lobby

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/remote"
)

func TestTakenNameIsRefusedUntilItIsGivenUp(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		token := v.token(" Ada L ")
		for _, alike := range []string{"Ada L", "ada l", "ADA  L", "A\u200bda L\ufe0f"} {
			v.askName(alike).refusedAs(t, http.StatusConflict, "name_taken", alike)
		}
		if me := granted[api.Identity](t, v.ask("GET /api/me", token, "")); me != (api.Identity{Name: "Ada L"}) {
			t.Errorf("the holder is %+v", me)
		}
		v.ask("DELETE /api/me", token, "")
		v.ask("GET /api/me", token, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "choose a name")
		v.token("Ada L")
	})
}

func TestNameLapsesWhenItsHolderFallsSilent(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		token := v.token("Ada")
		pass(nameHold - time.Second)
		v.ask("GET /api/me", token, "")
		pass(nameHold - time.Second)
		v.askName("Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
		pass(time.Second)
		v.token("Ada")
		v.ask("DELETE /api/me", token, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		v.askName("Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
	})
}

func TestWatchingKeepsANameUntilTheNetworkDies(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		link := v.network.Link()
		socket, _ := v.socket(link, "/api/watch?token="+v.token("Ada"))
		go drain(socket)
		pass(time.Hour)
		v.askName("Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
		link.Down()
		// A busy list must not hide that nobody is reading it.
		bob := v.enter("Bob")
		for range (pingInterval + socketPatience + nameHold + time.Second) / time.Second {
			bob.Opens(publicRoom)
			pass(time.Second)
		}
		v.token("Ada")
	})
}

func TestPlayingKeepsAName(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.adaHosts()
		pass(2 * nameHold)
		v.askName("Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
	})
}

func TestNamesStayText(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		for _, name := range []string{`<img src=x onerror=a()>`, "שלום", "🦊 fox", `"';--`} {
			p := v.enter(name)
			room, err := p.Create(t.Context(), remote.RoomOptions{Game: "dots", Name: name})
			if err != nil || room.Name != name || room.Players[0] != name {
				t.Fatalf("%s became %+v, %v", name, room, err)
			}
			if raw := v.ask("GET /api/rooms/"+room.ID, "", "").Body.String(); strings.Contains(raw, "<") {
				t.Errorf("markup is not escaped in %s", raw)
			}
		}
	})
}

func TestBadNamesAreRefusedWithTheLimitNamed(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.token(strings.Repeat("é", server.MaxNameLength))
		v.askName(strings.Repeat("é", server.MaxNameLength+1)).refusedAs(t, http.StatusBadRequest, "bad_name", "24")
		v.askName(strings.Repeat("a", 1<<20)).refusedAs(t, http.StatusRequestEntityTooLarge, "too_large", "16384")
		for _, name := range []string{"", "  ", "a\x00b", "a\nb", "\x1b[2J"} {
			v.askName(name).refusedAs(t, http.StatusBadRequest, "bad_name", "name")
		}
	})
}
