package lobby

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobbytest"
)

// A wanderer makes random requests of random servers, and remembers where the answers have left it.
type wanderer struct {
	random               *rand.Rand
	subject, name, token string
	room                 string
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (w *wanderer) act(t *testing.T, servers []*machine, rooms []string) {
	m, request, bearer, body, name := pick(w.random, servers), "POST /api/names", w.token, "", w.name
	switch w.random.IntN(8) {
	case 0:
		request, body = "POST /api/rooms", pick(w.random, []string{listedRoom, hostedRoom})
	case 1:
		request, body = "POST /api/quick", `{"game":"dots"}`
	case 2:
		request = "POST /api/leave"
	case 3: // A new name.
		name = fmt.Sprint(w.subject, " ", w.random.Uint32())
		body = `{"name":"` + name + `"}`
	case 4: // A new tab.
		bearer, body = w.subject, `{"name":"`+name+`"}`
	default:
		request = "POST /api/rooms/" + pick(w.random, rooms) + "/join"
	}
	answer := m.ask(request, bearer, body)
	var given struct {
		Token string          `json:"token"`
		Room  json.RawMessage `json:"room"`
	}
	var room api.Room
	_ = json.Unmarshal(answer.Body.Bytes(), &given) // An empty answer leaves it empty.
	_ = json.Unmarshal(given.Room, &room)
	switch {
	case slices.Contains([]string{"no_room", "room_full", "draining"}, answer.Refusal.Code):
	case answer.ResponseRecorder.Code >= http.StatusBadRequest:
		t.Errorf("%s asked %s, and got %s", w.name, request, answer.Body)
	case given.Token == "":
		w.room = room.ID
	case name != w.name:
		w.token, w.name, w.room = given.Token, name, ""
	default:
		w.token = given.Token
	}
}

// assertSeats checks that every server has each wanderer where it believes that it is, and nowhere else.
func (f *fleet) assertSeats(when string, wanderers []*wanderer) (rooms []string) {
	f.t.Helper()
	var want []string
	for _, w := range wanderers {
		if w.room != "" {
			want, rooms = append(want, w.name+" in "+w.room), append(rooms, w.room)
			f.holder(w.room)
		}
	}
	slices.Sort(want)
	for _, m := range f.besides(nil) {
		var got []string
		for _, room := range granted[[]api.Room](f.t, m.ask("GET /api/rooms", "", "")) {
			for _, name := range room.Players {
				got = append(got, name+" in "+room.ID)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			f.t.Fatalf("%s, a server lists\n%q, want\n%q", when, got, want)
		}
		for _, w := range wanderers {
			if me := granted[api.Identity](f.t, m.ask("GET /api/me", w.token, "")); me.Name != w.name || me.Room != w.room {
				f.t.Fatalf("%s, a server takes %s in %q for %+v", when, w.name, w.room, me)
			}
		}
	}
	return append(rooms, "nosuchroomxx")
}

// The seed chooses what is done. In what order it happens is up to the scheduler.
func TestNoSeatIsLostOrDoubledInTurmoil(t *testing.T) {
	seed := rand.Uint64()
	t.Log("seed", seed)
	emptyFleetStory(t, func(t *testing.T, f *fleet) { stir(t, f, seed) })
}

// stir is over before a seat that nobody connects to has lapsed.
func stir(t *testing.T, f *fleet, seed uint64) {
	random, accounts := rand.New(rand.NewPCG(seed, 0)), map[string]Account{}
	for range 7 {
		m := f.start()
		m.admits(accounts)
		m.line.Before(func(string) {
			for range rand.N(4) * rand.N(8) {
				runtime.Gosched()
			}
		})
	}
	pass(settleTime)
	var wanderers []*wanderer
	for i := range 24 {
		w := &wanderer{random: rand.New(rand.NewPCG(seed, uint64(i+1))), subject: fmt.Sprint("W", i)}
		accounts[w.subject] = Account{Subject: w.subject}
		w.name, w.token = w.subject, pick(random, f.all()).signIn(w.subject, w.subject).Token
		wanderers = append(wanderers, w)
	}
	rooms := f.assertSeats("at first", wanderers)
	outageRound := 1 + random.IntN(7)
	for round := range 8 {
		servers := f.besides(nil)
		random.Shuffle(len(servers), func(i, j int) { servers[i], servers[j] = servers[j], servers[i] })
		leaving := servers[:min(round/2, random.IntN(3), len(servers)-2)]
		outage := round == outageRound
		var busy sync.WaitGroup
		for _, m := range leaving {
			busy.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
				defer cancel()
				if err := m.Drain(ctx); err != nil {
					t.Errorf("a drain ended with %v", err)
				}
			})
		}
		if outage { // Nothing that is asked during one is promised to hold across servers.
			for range random.IntN(200) {
				runtime.Gosched()
			}
			f.setStore(lobbytest.Refusing)
			f.store.Wipe()
			pass(time.Duration(random.IntN(1000)) * time.Millisecond)
			f.setStore(lobbytest.Working)
			pass(settleTime + time.Second/2)
		}
		for _, w := range wanderers {
			busy.Go(func() { w.act(t, servers, rooms) })
		}
		busy.Wait()
		for _, m := range leaving {
			m.Close()
		}
		pass(time.Second / 4)
		rooms = f.assertSeats(fmt.Sprintf("after round %d, with %d drains and an outage: %v", round, len(leaving), outage), wanderers)
	}
}
