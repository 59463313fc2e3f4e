package lobby

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
	"github.com/sametick/sametick/internal/server"
	"github.com/sametick/sametick/remote"
)

// admits has the lobby take no guests. A credential is a key of the map, which a test may add to.
func (v *venue) admits(accounts map[string]Account) {
	v.logins.authenticate = func(r *http.Request) (Account, error) {
		if account, ok := accounts[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]; ok {
			return account, nil
		}
		return Account{}, ErrNoLogin
	}
}

func (v *venue) askAs(bearer, name string) answer {
	return v.ask("POST /api/names", bearer, string(encode(api.NameRequest{Name: name})))
}

func (v *venue) signIn(bearer, name string) api.Identity {
	v.t.Helper()
	return granted[api.Identity](v.t, v.askAs(bearer, name))
}

// player signs in from a machine of its own.
func (v *venue) player(credential, name string) *lobbytest.Player {
	v.t.Helper()
	return lobbytest.SignIn(v.t, v.network.Link().URL, name, credential)
}

func TestEachWayOfFailingToSignInHasItsCode(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		if login := granted[api.Login](t, v.ask("GET /api/login", "", "")); login.Required {
			t.Error("a lobby of guests asks for a login")
		}
		for _, c := range []struct {
			account       Account
			err           error
			status        int
			code, mention string
		}{
			{Account{}, ErrNoLogin, http.StatusUnauthorized, "no_login", "sign in"},
			{Account{}, fmt.Errorf("at noon, %w", ErrLoginExpired), http.StatusUnauthorized, "login_expired", "at noon"},
			{Account{}, ErrLoginUnavailable, http.StatusServiceUnavailable, "login_unavailable", "try again"},
			{Account{Subject: "ada"}, errors.New("you are banned"), http.StatusUnauthorized, "bad_login", "you are banned"},
			{Account{Subject: strings.Repeat("a", server.MaxSubjectLength+1)}, nil, http.StatusUnauthorized, "bad_login", "255 bytes"},
			{Account{Subject: "\xff"}, nil, http.StatusUnauthorized, "bad_login", "not text"},
			{Account{Subject: "ada", Name: "A\x1bda"}, nil, http.StatusUnauthorized, "bad_login", "account's name"},
			{Account{Subject: "ada", Once: "for ever"}, nil, http.StatusUnauthorized, "login_expired", "sign in again"},
		} {
			v.logins.authenticate = func(*http.Request) (Account, error) { return c.account, c.err }
			v.askAs("credential", "Ada").refusedAs(t, c.status, c.code, c.mention)
		}
		v.admits(map[string]Account{"a": {Subject: "ada"}})
		v.ask("POST /api/quick", "a", `{"game":"dots"}`).refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		if login := granted[api.Login](t, v.ask("GET /api/login", "", "")); !login.Required {
			t.Error("the lobby does not ask for a login")
		}
	})
}

func TestALoginIsAtAWebAddress(t *testing.T) {
	config := Config{Games: []*sametick.Game{lobbytest.Game()}, LoginURL: "/login"}
	if _, err := New(config); err == nil || !strings.Contains(err.Error(), "takes guests") {
		t.Errorf("with nothing to check sign-ins, got %v", err)
	}
	config.Authenticate = func(*http.Request) (Account, error) { return Account{}, nil }
	for url, good := range map[string]bool{
		"/login?next=play": true, "https://login.test/": true, "javascript:alert(1)": false, "login.test": false, "https://": false,
	} {
		config.LoginURL = url
		l, err := New(config)
		if (err == nil) != good {
			t.Errorf("%q gave %v", url, err)
		}
		if err == nil {
			l.Close()
		}
	}
}

func TestTheGameSeesTheSubjectAndOtherPlayersDoNot(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		seen := make(chan string, 3)
		v.dots.OnJoin(func(w *sametick.World, p sametick.Player) { seen <- w.Subject(p) })
		v.admits(map[string]Account{"a": {Subject: "user|1815"}, "visitor": {}})
		ada, bob := v.player("a", "Ada"), v.player("visitor", "Bob")
		id := ada.Opens(publicRoom)
		ada.Plays(v.dots, remote.WebSocket)
		bob.Joins(id)
		bob.Plays(v.dots, remote.WebSocket)
		if got := []string{<-seen, <-seen}; !slices.Equal(got, []string{"user|1815", ""}) {
			t.Errorf("the game saw %q", got)
		}
		if list := v.ask("GET /api/rooms", "", "").Body.String(); strings.Contains(list, "1815") || !strings.Contains(list, "Ada") {
			t.Errorf("the list is %s", list)
		}
	})
}

func TestAnAccountsNameIsUsedWhateverWasAskedAndIsMadeToFit(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		long := strings.Repeat("é", server.MaxNameLength)
		accounts := map[string]Account{"a": {Subject: "a", Name: long + "é"}, "b": {Subject: "b", Name: long}}
		v.admits(accounts)
		first := v.signIn("a", "")
		if first = v.signIn(first.Token, "Mallory"); first.Name != long || !first.Fixed {
			t.Errorf("the first is %+v", first)
		}
		for range 2 {
			if second := v.signIn("b", "Bob"); second.Name != long[:len(long)-4]+" 2" {
				t.Errorf("the second is %+v", second)
			}
		}
		for i := range maxNamesakes + 1 {
			accounts["next"] = Account{Subject: fmt.Sprint(i), Name: "Alex"}
			if a := v.askAs("next", ""); (a.Refusal.Code == "name_taken") != (i == maxNamesakes) {
				t.Fatalf("namesake %d got %s", i, a.Body)
			}
		}
	})
}

func TestASubjectTakesItsOwnNameOverWithItsSeat(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.admits(map[string]Account{"a": {Subject: "ada"}, "b": {Subject: "bob"}, "visitor": {}, "confined": {Subject: "ada", Room: "other"}})
		closed := v.signIn("a", "Ada")
		id := granted[api.Ticket](t, v.ask("POST /api/rooms", closed.Token, listedRoom)).Room.ID
		v.askAs("b", "Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
		v.player("visitor", "Guest").Joins(id)
		v.askAs("visitor", "Guest").refusedAs(t, http.StatusConflict, "name_taken", "")

		if again := v.signIn("a", "Ada"); again.Room != id {
			t.Errorf("the new tab is %+v", again)
		}
		v.ask("POST /api/leave", closed.Token, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		if again := v.signIn("confined", "Ada"); again.Room != "" || v.playersOf(id) != "Guest" {
			t.Errorf("a sign-in for another room gives %+v, and leaves %s in this one", again, v.playersOf(id))
		}
	})
}

func TestANameIsTradedForAnotherAndARefusalCostsNothing(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		old := v.hosts("Ada", listedRoom)
		old.invites("Bob")
		v.askAs(old.token, "Bob").refusedAs(t, http.StatusConflict, "name_taken", "")
		respelled := v.signIn(old.token, "ADA")
		v.ask("GET /api/me", old.token, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		if renamed := v.signIn(respelled.Token, "Lovelace"); renamed.Name != "Lovelace" || v.playersOf(old.Room.ID) != "Bob" {
			t.Errorf("she is %+v, and her room holds %s", renamed, v.playersOf(old.Room.ID))
		}
		v.token("Ada")
	})
}

func TestAOneUseSignInIsRefusedTheSecondTimeAndItsHolderCanStillChangeName(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.admits(map[string]Account{"launch": {Subject: "ada", Once: "1", Until: time.Now().Add(time.Hour)}, "b": {Subject: "bob"}})
		v.signIn("b", "Ada")
		v.askAs("launch", "").refusedAs(t, http.StatusBadRequest, "bad_name", "")
		ada := v.signIn("launch", "Ada")
		if ada.Name != "Ada 2" {
			t.Errorf("with her name taken and no second try, she is %+v", ada)
		}
		v.askAs("launch", "Ada 2").refusedAs(t, http.StatusUnauthorized, "login_used", "sign in again")
		v.askAs(ada.Token, "Ada").refusedAs(t, http.StatusConflict, "name_taken", "")
		v.signIn(ada.Token, "Lovelace")
		v.askAs(ada.Token, "Twin").refusedAs(t, http.StatusUnauthorized, "no_login", "")
		pass(time.Hour - time.Second)
		v.askAs("launch", "Ada").refusedAs(t, http.StatusUnauthorized, "login_used", "")
	})
}

func TestSpentSignInsAreBoundedAndForgottenOnceTheyExpire(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		v.admits(map[string]Account{"launch": {Subject: "ada", Once: "1", Until: time.Now().Add(time.Hour)}})
		used, until := make(map[[sha256.Size]byte]time.Time, maxUsedLogins), time.Now().Add(usedSweepInterval)
		for i := range maxUsedLogins {
			used[[sha256.Size]byte{byte(i), byte(i >> 8), byte(i >> 16)}] = until
		}
		v.logins.used.until = used
		v.askAs("launch", "Ada").refusedAs(t, http.StatusServiceUnavailable, "server_full", "180000")
		pass(usedSweepInterval)
		v.signIn("launch", "Ada")
	})
}

func TestASignInForOneRoomEntersNoOther(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		hers, other := v.hosts("Bob", listedRoom).Room.ID, v.hosts("Cy", listedRoom).Room.ID
		v.admits(map[string]Account{"a": {Subject: "ada", Room: hers}})
		ada := v.signIn(v.signIn("a", "Ada").Token, "Lovelace")
		for _, path := range []string{"rooms", "quick", "rooms/" + other + "/join", "rooms/" + other + "/spectate"} {
			v.ask("POST /api/"+path, ada.Token, `{"game":"dots"}`).refusedAs(t, http.StatusForbidden, "wrong_room", "one room")
		}
		for _, way := range []string{"/spectate", "/join"} {
			if ticket := granted[api.Ticket](t, v.ask("POST /api/rooms/"+hers+way, ada.Token, "")); ticket.Room.ID != ada.Only {
				t.Errorf("she is confined to %q, and is in %q", ada.Only, ticket.Room.ID)
			}
		}
	})
}

func TestAKickBarsTheSubjectUnderAnyNameAndFromAnyAddress(t *testing.T) {
	story(t, func(t *testing.T, v *venue) {
		ada := v.hosts("Ada", listedRoom)
		v.admits(map[string]Account{"b": {Subject: "bob"}, "c": {Subject: "cy"}})
		v.player("b", "Bob").Joins(ada.Room.ID)
		ada.kicks("Bob")
		if bob, cy := joining(t, v.player("b", "Robert"), ada.Room.ID), joining(t, v.player("c", "Cy"), ada.Room.ID); bob != "kicked" || cy != "" {
			t.Errorf("Bob got %q, and Cy %q", bob, cy)
		}
	})
}
