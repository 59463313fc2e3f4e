package login

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/lobbytest"
)

// A studio is a login's JWKS on a network in memory, and the log of a verifier that reads it.
type studio struct {
	link *lobbytest.Link

	mu      sync.Mutex
	answer  http.HandlerFunc
	fetches int
	logged  string
}

func newStudio(t *testing.T, keys ...any) *studio {
	s := &studio{}
	s.lists(keys...)
	s.link = lobbytest.Serve(t, s).Link()
	return s
}

func (s *studio) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	answer := s.answer
	s.fetches++
	s.mu.Unlock()
	answer(w, r)
}

func (s *studio) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.logged += string(line)
	return len(line), nil
}

func (s *studio) answers(answer http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answer = answer
}

func (s *studio) lists(keys ...any) {
	s.answers(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(jwksOf(keys...)) })
}

func (s *studio) seen() (fetches int, logged string) {
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.fetches, s.logged
}

func (s *studio) verifier(t *testing.T) *Verifier {
	return must(New(t.Context(), Config{JWKS: s.link.URL + "/keys?key=hunter2", Audience: "game", Logger: slog.New(slog.NewTextHandler(s, nil))}))
}

func TestANewKeyWorksAtOnceAndAWithdrawnOneStopsWorking(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		old, fresh := newKey(), newKey()
		s := newStudio(t, listed("old", old))
		v, began := s.verifier(t), time.Now()
		s.lists(listed("old", old), listed("fresh", fresh))
		assertAccepted(t, v, mint("EdDSA", fresh, "fresh", nil))
		assertAccepted(t, v, mint("EdDSA", old, "old", nil))
		if fetches, logged := s.seen(); fetches != 2 || time.Since(began) > 0 || !strings.Contains(logged, "without TLS") {
			t.Errorf("it took %d fetches and %v, and logged %s", fetches, time.Since(began), logged)
		}
		s.lists(listed("fresh", fresh))
		time.Sleep(refetchPause + refreshInterval + time.Second)
		assertRefused(t, v, mint("EdDSA", old, "old", nil), "does not list")
	})
}

func TestAFileOfKeysIsReadAgainToo(t *testing.T) {
	path, fresh := fileOf(t, jwksOf(listed("old", newKey()))), newKey()
	v := must(New(t.Context(), Config{JWKS: path, Audience: "game"}))
	if err := os.WriteFile(path, jwksOf(listed("fresh", fresh)), 0o600); err != nil {
		t.Fatal(err)
	}
	assertAccepted(t, v, mint("EdDSA", fresh, "fresh", nil))
}

func TestMadeUpKeysNeitherFloodTheLoginNorKeepANewOneOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const length = 10 * refetchPause
		fresh := newKey()
		s := newStudio(t, listed("old", newKey()))
		v := s.verifier(t)
		var flood sync.WaitGroup
		for i := range 100 {
			flood.Go(func() {
				if _, err := v.Verify(t.Context(), mint("EdDSA", fresh, fmt.Sprint(i), nil)); !strings.Contains(fmt.Sprint(err), "does not list") {
					t.Errorf("got %v", err)
				}
			})
			time.Sleep(length / 100)
		}
		s.lists(listed("fresh", fresh))
		assertAccepted(t, v, mint("EdDSA", fresh, "fresh", nil))
		flood.Wait()
		if fetches, _ := s.seen(); fetches > 13 {
			t.Errorf("the keys were fetched %d times in %v", fetches, length)
		}
	})
}

func TestAnOutageKeepsTheKnownKeysAndBlamesNoToken(t *testing.T) {
	for name, fail := range map[string]func(*studio){
		"unreachable": func(s *studio) { s.link.Down() },
		"failing": func(s *studio) {
			s.answers(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
		},
		"hanging": func(s *studio) { s.answers(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }) },
		"garbled": func(s *studio) { s.answers(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") }) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				old, fresh := newKey(), newKey()
				s := newStudio(t, listed("old", old))
				v := s.verifier(t)
				fail(s)
				time.Sleep(refreshInterval + time.Second)
				for range 3 {
					began := time.Now()
					assertAccepted(t, v, mint("EdDSA", old, "old", nil))
					_, err := v.Verify(t.Context(), mint("EdDSA", fresh, "fresh", nil))
					if !errors.Is(err, lobby.ErrLoginUnavailable) || time.Since(began) > refetchPause+fetchLimit {
						t.Errorf("got %v after %v", err, time.Since(began))
					}
				}
				time.Sleep(time.Minute)
				s.link.Up()
				s.lists(listed("fresh", fresh))
				assertAccepted(t, v, mint("EdDSA", fresh, "fresh", nil))
				_, logged := s.seen()
				if strings.Count(logged, "cannot be read") != 1 || strings.Count(logged, "read again") != 1 || strings.Contains(logged, "hunter2") {
					t.Errorf("the log is %s", logged)
				}
			})
		})
	}
}

func TestAServerCanStartDuringAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		key := newKey()
		s := newStudio(t, listed("a", key))
		s.link.Down()
		v := s.verifier(t)
		assertRefused(t, v, mint("EdDSA", key, "", nil), "cannot be checked just now")
		s.link.Up()
		assertAccepted(t, v, mint("EdDSA", key, "", nil))
	})
}
