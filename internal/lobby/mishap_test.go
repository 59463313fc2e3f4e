package lobby

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
)

// justBefore has something happen ahead of the server's next step at the store that holds all of some words.
func (m *machine) justBefore(happen func(), words ...string) {
	var happened atomic.Bool
	m.line.Before(func(step string) {
		for _, word := range words {
			if !strings.Contains(step, word) {
				return
			}
		}
		if !happened.Swap(true) {
			happen()
		}
	})
	m.t.Cleanup(func() {
		if !happened.Load() {
			m.t.Errorf("no step had %q", words)
		}
	})
}

func TestAServerThatWasPausedIgnoresARequestThatWasGivenUpOn(t *testing.T) {
	emptyFleetStory(t, func(t *testing.T, f *fleet) {
		small, large := f.start(func(c *Config) { c.MaxRooms = 1 }), f.start()
		pass(settleTime)
		large.justBefore(func() { time.Sleep(forwardLimit + time.Second/10) }, "hear", `"request"`)
		ada := small.enter("Ada")
		id := ada.Opens(publicRoom)
		f.plays(ada)
		if assertPlaysOn(t, ada); f.holder(id) != small || len(large.allRooms()) > 0 {
			t.Error("the server that was late opened a room too")
		}
	})
}

func TestATokenThatIsTradedInAtTwoServersAtOnceHasOneHeir(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, b, _ *machine) {
		for _, m := range f.all() {
			m.admits(map[string]Account{"once": {Subject: "1", Once: "x", Until: time.Now().Add(time.Minute)}, "other": {Subject: "2"}})
		}
		a.signIn("other", "Taken")
		token := a.signIn("once", "Ada").Token
		a.askAs(token, "Taken").refusedAs(t, http.StatusConflict, "name_taken", "")
		a.justBefore(func() {
			b.askAs(token, "Cy").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		}, "claim name:bob")
		a.signIn(token, "Bob")
	})
}

func TestANameThatIsGivenUpAsItIsRenewedIsFree(t *testing.T) {
	fleetStory(t, func(_ *testing.T, _ *fleet, a, b, c *machine) {
		token := a.token("Ada")
		a.justBefore(func() { b.ask("DELETE /api/me", token, "") }, "claim name:ada")
		a.ask("GET /api/me", token, "")
		c.token("Ada")
	})
}

func TestASpentSignInStaysSpentOnEveryServer(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, b, _ *machine) {
		accounts, soon := map[string]Account{}, time.Now().Add(time.Hour)
		for key, until := range map[string]time.Time{"before": soon, "during": soon, "for ever": soon.AddDate(1000, 0, 0)} {
			accounts[key] = Account{Subject: key, Once: key, Until: until}
		}
		a.admits(accounts)
		b.admits(accounts)
		a.signIn("before", "Ada")
		f.setStore(lobbytest.Refusing)
		f.store.Wipe()
		a.signIn("during", "Bob")
		f.setStore(lobbytest.Working)
		pass(settleTime)
		a.signIn("for ever", "Cy")
		for key := range accounts {
			b.askAs(key, "Di").refusedAs(t, http.StatusUnauthorized, "login_used", "")
		}
	})
}

func TestRequestsThatArePassedOnCountAgainstTheirAddress(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.hosts("Ada", listedRoom)
		home := f.at(ada.Server)
		other := f.besides(home)[0]
		bob := other.token("Bob")
		for home.ask("GET /api/login", "", "").Refusal.Code == "" { //nolint:revive // It uses up the allowance.
		}
		other.ask("POST /api/rooms/"+ada.Room.ID+"/join", bob, "").refusedAs(t, http.StatusTooManyRequests, "slow_down", "this address")
		pass(time.Second)
		granted[api.Ticket](t, other.ask("POST /api/rooms/"+ada.Room.ID+"/join", bob, ""))
	})
}

func TestATokenThatWasGivenUpDoesNotComeBackWhenTheStoreLosesItsKeys(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, b, c *machine) {
		token := a.token("Ada")
		b.signIn(token, "Eve")
		f.setStore(lobbytest.Refusing)
		f.store.Wipe()
		f.setStore(lobbytest.Working)
		pass(time.Second)
		a.ask("GET /api/me", token, "").refusedAs(t, http.StatusUnauthorized, "unknown_token", "")
		c.token("Ada")
	})
}

func TestMoreNamesThanOneOperationTakesAreAllPutBack(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, b, _ *machine) {
		const names = 501
		for i := range names {
			a.token(fmt.Sprint("Name ", i))
		}
		f.setStore(lobbytest.Refusing)
		f.store.Wipe()
		f.setStore(lobbytest.Working)
		pass(time.Second)
		for i := range names {
			b.askName(fmt.Sprint("Name ", i)).refusedAs(t, http.StatusConflict, "name_taken", "")
		}
	})
}

func TestARequestIsNotPassedOnForEver(t *testing.T) {
	fleetStory(t, func(t *testing.T, f *fleet, a, _, _ *machine) {
		ada := a.hosts("Ada", listedRoom)
		other := f.besides(f.at(ada.Server))[0]
		for hops, passedOn := range map[int]bool{maxHops - 1: true, maxHops: false} {
			request := &passedRequest{Pattern: "POST /api/rooms/{id}/join", Room: ada.Room.ID, Guest: card{Digest: "d", Name: "Bob"}, Hops: hops}
			var r reply
			if err := json.Unmarshal(other.answerCall(encode(call{Request: request})), &r); err != nil || (r.Refusal == nil) != passedOn {
				t.Errorf("after %d servers, the refusal is %v: %v", hops, r.Refusal, err)
			}
		}
	})
}
