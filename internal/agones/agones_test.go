package agones

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sametick/sametick/internal/agones/agonestest"
)

// A pod is a client, a stand-in for its sidecar that it reaches without sockets, and a lobby's figures.
type pod struct {
	*Sidecar
	t                      *testing.T
	agones                 *agonestest.Sidecar
	absent, hung, draining atomic.Bool
	rooms, players         atomic.Int64
	logged                 strings.Builder // read only once all has settled
}

func (p *pod) Occupancy() (rooms, players int) { return int(p.rooms.Load()), int(p.players.Load()) }

func (p *pod) Ready() bool { return !p.draining.Load() }

func (p *pod) RoundTrip(r *http.Request) (*http.Response, error) {
	switch {
	case r.URL.Host != "localhost:19358" || p.absent.Load():
		return nil, errors.New("connection refused")
	case p.hung.Load():
		<-r.Context().Done()
		return nil, r.Context().Err()
	}
	w := httptest.NewRecorder()
	p.agones.ServeHTTP(w, r)
	return w.Result(), nil
}

func story(t *testing.T, tell func(t *testing.T, p *pod)) {
	t.Helper()
	t.Setenv(portVariable, "19358")
	synctest.Test(t, func(t *testing.T) {
		p := &pod{t: t, agones: agonestest.New(t)}
		var err error
		if p.Sidecar, err = New(slog.New(slog.NewTextHandler(&p.logged, nil))); err != nil {
			t.Fatal(err)
		}
		p.client.Transport = p
		tell(t, p)
	})
}

// serve does what a server with room for 4 rooms does, until the test ends.
func (p *pod) serve() {
	var running sync.WaitGroup
	p.t.Cleanup(running.Wait)
	ctx := p.t.Context()
	running.Go(func() { p.Beat(ctx) })
	running.Go(func() {
		if _, err := p.Locate(ctx); err == nil {
			p.Report(ctx, p, 4, func() { p.draining.Store(true) })
		}
	})
}

func (p *pod) holds(rooms, players int64) {
	p.rooms.Store(rooms)
	p.players.Store(players)
}

// after lets time pass, and then checks how Agones' view of the server begins.
func (p *pod) after(d time.Duration, want string) {
	p.t.Helper()
	time.Sleep(d)
	synctest.Wait()
	if got := p.agones.Summary(); !strings.HasPrefix(got, want) {
		p.t.Errorf("Agones has %q, want %q", got, want)
	}
}

func (p *pod) made(call string, want int) {
	p.t.Helper()
	if got := p.agones.Count(call); got != want {
		p.t.Errorf("%s was called %d times, want %d", call, got, want)
	}
}

func TestServerIsAllocatedWhileItHasRoomsAndReadyOnceItHasLongHadNone(t *testing.T) {
	story(t, func(_ *testing.T, p *pod) {
		p.serve()
		p.after(0, "Ready 0/4 rooms 0/3 players")
		p.holds(1, 2)
		p.after(glance, "Allocated")
		p.after(beat, "Allocated 1/4 rooms 2/3 players")
		p.holds(4, 9)
		p.after(beat, "Allocated 4/4 rooms 9/9 players")
		p.holds(0, 0)
		p.after(linger-time.Second, "Allocated 0/4 rooms 0/9 players")
		p.holds(1, 1)
		p.after(time.Second, "Allocated")
		p.holds(0, 0)
		p.after(linger-time.Second, "Allocated")
		p.after(time.Second, "Ready")
		p.holds(1, 1)
		p.after(glance, "Allocated")

		p.after(beat, "Allocated 1/4 rooms 1/9 players")
		updates, pings := p.agones.Count("PATCH /v1beta1/counters/rooms"), p.agones.Count("POST /health")
		p.after(time.Minute, "Allocated")
		p.made("PATCH /v1beta1/counters/rooms", updates)
		p.made("POST /health", pings+30)
		p.made("POST /ready", 2)
		p.made("POST /allocate", 2)
		p.Shutdown()
		p.after(time.Minute, "Shutdown")
		p.made("POST /allocate", 2)
	})
}

func TestServerWaitsForItsSidecarAndThenForItsAddress(t *testing.T) {
	story(t, func(t *testing.T, p *pod) {
		p.absent.Store(true)
		p.agones.With(func(g *agonestest.GameServer) { g.State, g.Address = "Starting", "" })
		p.serve()
		p.after(9*time.Second, "Starting")
		p.absent.Store(false)
		p.after(10*time.Second, "Starting")
		p.made("POST /health", 5)
		p.agones.With(func(g *agonestest.GameServer) { g.State, g.Address = "Scheduled", "203.0.113.7" })
		p.after(retryInterval, "Ready")
		if log := p.logged.String(); strings.Count(log, "failed") != 2 || strings.Count(log, "has answered") != 2 {
			t.Errorf("two calls failed for a while, and the log is %s", log)
		}
	})
}

func TestWhatASidecarMissedOrLostIsToldAgain(t *testing.T) {
	for fault, set := range map[string]func(p *pod, on bool){
		"absent":    func(p *pod, on bool) { p.absent.Store(on) },
		"hung":      func(p *pod, on bool) { p.hung.Store(on) },
		"forgetful": func(p *pod, on bool) { p.agones.With(func(g *agonestest.GameServer) { g.Forgetful = on }) },
	} {
		t.Run(fault, func(t *testing.T) {
			story(t, func(_ *testing.T, p *pod) {
				p.serve()
				p.after(time.Second, "Ready")
				set(p, true)
				p.holds(2, 3)
				p.after(time.Minute, "Ready 0/4")
				set(p, false)
				p.after(3*beat, "Allocated 2/4 rooms 3/3 players")
			})
		})
	}
}

func TestStateThatAnotherSetIsPutRight(t *testing.T) {
	story(t, func(_ *testing.T, p *pod) {
		p.serve()
		p.after(time.Minute, "Ready")
		p.agones.With(func(g *agonestest.GameServer) { g.State = "Allocated" }) // by a matchmaker whose player never comes
		p.after(linger-time.Second, "Allocated")
		p.after(2*beat, "Ready")
		p.holds(1, 1)
		p.after(time.Minute, "Allocated")
		p.agones.With(func(g *agonestest.GameServer) { g.State = "Ready" }) // by a call that timed out, and arrived after all
		p.after(beat+2*glance, "Allocated")
	})
}

func TestLabelStartsADrainInWhichNoPlaceIsOffered(t *testing.T) {
	story(t, func(_ *testing.T, p *pod) {
		p.holds(3, 3)
		p.serve()
		p.after(time.Second, "Allocated 3/4")
		p.agones.With(func(g *agonestest.GameServer) { g.Labels[DrainLabel] = "true" })
		p.after(beat, "Allocated 3/3")
		p.holds(1, 1)
		p.after(beat, "Allocated 1/1")
		p.holds(0, 0)
		p.after(2*linger, "Allocated 0/0")
	})
}

func TestCounterThatIsNotDeclaredIsLoggedOnceAndLeftAlone(t *testing.T) {
	story(t, func(t *testing.T, p *pod) {
		p.agones.With(func(g *agonestest.GameServer) { delete(g.Counters, "players") })
		p.holds(1, 2)
		p.serve()
		p.after(time.Minute, "Allocated 1/4 rooms 0/0")
		if log := p.logged.String(); strings.Count(log, "\n") != 1 || !strings.Contains(log, "counter not found: players") {
			t.Errorf("the log is %s", log)
		}
	})
}

func TestExitWaitsOnlySoLongForASidecar(t *testing.T) {
	story(t, func(t *testing.T, p *pod) {
		for _, fault := range []*atomic.Bool{&p.hung, &p.absent} {
			fault.Store(true)
			began := time.Now()
			if p.Shutdown(); time.Since(began) != shutdownLimit {
				t.Errorf("it took %v", time.Since(began))
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := p.Locate(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("with no sidecar, Locate gave %v", err)
		}
		p.hung.Store(false)
		time.AfterFunc(time.Second, func() { p.absent.Store(false) })
		p.Shutdown()
		p.after(0, "Shutdown")
	})
}

func TestAnswerThatIsTooLongIsAFailedCall(t *testing.T) {
	story(t, func(t *testing.T, p *pod) {
		p.agones.With(func(g *agonestest.GameServer) { g.Labels["long"] = strings.Repeat("a", maxAnswer) })
		if _, answered := p.gameServer(t.Context()); answered || !strings.Contains(p.logged.String(), "GET /gameserver") {
			t.Errorf("it was taken: %v, and the log is %s", answered, &p.logged)
		}
	})
}

func TestWrongPortInTheEnvironmentIsNamed(t *testing.T) {
	for _, port := range []string{"0", "65536", "example.org:80", "-1"} {
		t.Setenv(portVariable, port)
		if _, err := New(slog.Default()); err == nil || !strings.Contains(err.Error(), portVariable) {
			t.Errorf("%s gave %v", port, err)
		}
	}
}
