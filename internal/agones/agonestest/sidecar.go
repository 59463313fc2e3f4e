// Package agonestest stands in for the Agones sidecar. It follows sdk.proto, beta.proto and pkg/sdkserver
// of github.com/agones-dev/agones, but fails the test on a call that the real one would refuse or shrug off.
package agonestest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// A Counter is one that a GameServer declares.
type Counter struct {
	Count    int64 `json:"count,string"`
	Capacity int64 `json:"capacity,string"`
}

type named struct {
	Name string `json:"name"`
	Counter
}

// A GameServer is what the stand-in holds.
type GameServer struct {
	State, Address string
	Port           int
	Labels         map[string]string
	Counters       map[string]Counter
	// Forgetful has changes accepted and then lost, as by a sidecar that is restarted before it writes them.
	Forgetful bool
	// Calls lists the method and path of each call so far.
	Calls []string
}

// A Sidecar is an [http.Handler].
type Sidecar struct {
	t  testing.TB
	mu sync.Mutex
	g  GameServer
}

// New returns the sidecar of a pod that has been scheduled, with a TCPUDP port and both counters.
func New(t testing.TB) *Sidecar {
	return &Sidecar{t: t, g: GameServer{
		State: "Scheduled", Address: "203.0.113.7", Port: 7412, Labels: map[string]string{},
		Counters: map[string]Counter{"rooms": {0, 10}, "players": {0, 3}},
	}}
}

// With lets a test read or change the GameServer.
func (s *Sidecar) With(use func(g *GameServer)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(&s.g)
}

// Summary gives the state and the counters, as "Allocated 1/10 rooms 2/3 players".
func (s *Sidecar) Summary() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	rooms, players := s.g.Counters["rooms"], s.g.Counters["players"]
	return fmt.Sprintf("%s %d/%d rooms %d/%d players", s.g.State, rooms.Count, rooms.Capacity, players.Count, players.Capacity)
}

// Count returns how often a call such as "POST /health" was made.
func (s *Sidecar) Count(call string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(s.g.Calls), func(other string) bool { return other != call }))
}

// errNoCounter is the one refusal that a client has no other way to foresee.
var errNoCounter = errors.New("counter not found")

var states = map[string]string{"POST /ready": "Ready", "POST /allocate": "Allocated", "POST /shutdown": "Shutdown", "POST /health": ""}

func (s *Sidecar) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The caller has given up.
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	call := r.Method + " " + r.URL.RequestURI()
	s.g.Calls = append(s.g.Calls, call)
	answer, err := s.answer(call, r.Header.Get("Content-Type"), body)
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		if !errors.Is(err, errNoCounter) {
			s.t.Errorf("the sidecar refused %s %s: %v", call, body, err)
		}
		w.WriteHeader(http.StatusInternalServerError) // The real one's errors have no gRPC code, so they come as Unknown.
		answer = map[string]any{"code": 2, "message": err.Error(), "details": []any{}}
	}
	_ = json.NewEncoder(w).Encode(answer) // It fails only if the caller has given up.
}

func (s *Sidecar) answer(call, contentType string, body []byte) (any, error) {
	state, isState := states[call]
	name, isCounter := strings.CutPrefix(call, "PATCH /v1beta1/counters/")
	if name, ok := strings.CutPrefix(call, "GET /v1beta1/counters/"); ok {
		c, declared := s.g.Counters[name]
		if !declared {
			return nil, fmt.Errorf("%w: %s", errNoCounter, name)
		}
		return named{name, c}, nil
	}
	switch {
	case call == "GET /gameserver":
		return s.describe(), nil
	case contentType != "application/json":
		return nil, fmt.Errorf("the content type is %q", contentType)
	case isCounter:
		return s.update(name, body)
	case !isState || string(body) != "{}":
		return nil, fmt.Errorf("no call takes %q there", body)
	case state != "" && !s.g.Forgetful && s.g.State != "Shutdown" && s.g.State != "Unhealthy":
		s.g.State = state
	}
	return struct{}{}, nil
}

func (s *Sidecar) update(name string, body []byte) (any, error) {
	c, declared := s.g.Counters[name]
	var fields map[string]string
	if err := json.Unmarshal(body, &fields); err != nil || !declared || len(fields) != 1 {
		return nil, errors.Join(err, errors.New("want a declared counter, and one integer in a string"))
	}
	for field, text := range fields {
		switch value, err := strconv.ParseInt(text, 10, 64); {
		case err == nil && value >= 0 && field == "capacity":
			c = Counter{min(c.Count, value), value}
		case err == nil && value >= 0 && field == "count" && value <= c.Capacity:
			c.Count = value
		default:
			return nil, fmt.Errorf("%s cannot be %q, with a capacity of %d", field, text, c.Capacity)
		}
	}
	if !s.g.Forgetful {
		s.g.Counters[name] = c
	}
	return named{name, c}, nil
}

// describe uses the proto's own names, and writes what is unset too. A pod has no ports until it has an address.
func (s *Sidecar) describe() any {
	type object = map[string]any
	ports, addresses := []object{}, []object{}
	if s.g.Address != "" {
		ports = []object{{"name": "game-tcp", "port": s.g.Port}, {"name": "game-udp", "port": s.g.Port}}
		addresses = []object{{"type": "InternalIP", "address": "10.0.0.7"}, {"type": "ExternalIP", "address": s.g.Address}}
	}
	return object{
		"object_meta": object{
			"name": "sametick-x7k2p-9fq4d", "namespace": "default", "uid": "1", "resource_version": "1", "generation": "1",
			"creation_timestamp": "1700000000", "deletion_timestamp": "0", "annotations": object{}, "labels": s.g.Labels,
		},
		"spec":   object{"health": object{"disabled": false, "period_seconds": 5, "failure_threshold": 3, "initial_delay_seconds": 5}},
		"status": object{"state": s.g.State, "address": s.g.Address, "addresses": addresses, "ports": ports, "counters": s.g.Counters, "lists": object{}},
	}
}
