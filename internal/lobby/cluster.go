package lobby

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/internal/self"
)

// A Cluster is where several servers meet. Package cluster makes them.
type Cluster = directory.Store

var errNoDirectory = refuse(http.StatusServiceUnavailable, "no_directory",
	"this server is out of touch with the others for now: try again in a moment, or make a new room")

// joinCluster starts the goroutines that keep the lobby in touch, if it is to be in a cluster.
func (l *Lobby) joinCluster(config Config) error {
	if config.Cluster == nil {
		return nil
	}
	if l.address == "" {
		return errors.New("a server of a cluster needs a public URL, to which the others can send players")
	}
	l.self = directory.Server{URL: l.address, Build: config.Build, Games: map[string]uint64{}, Capacity: l.capacity}
	if l.self.Build == "" {
		sum, err := self.Sum()
		if err != nil {
			return fmt.Errorf("this program cannot read itself to learn its build (%w): give the build a name", err)
		}
		l.self.Build = hex.EncodeToString(sum[:8])
	}
	for _, game := range l.games {
		l.self.Games[game.Name()] = core.GameOf(game).Hash()
	}
	l.node = directory.New(directory.Config{
		Store: config.Cluster, Self: l.self, Logger: l.log, Answer: l.answerCall, OnRival: l.meetRival, OnWord: l.forget,
		OnUp: func() {
			l.holdNames(func(g *guest) bool { return !g.lapsed() })
			l.holdSpent()
		},
		OnChange: func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.listing.outdate()
		},
	})
	l.addClusterMetrics()
	l.running.Go(func() { l.node.Run(l.ctx) })
	l.running.Go(l.keepNames)
	return nil
}

func (l *Lobby) addClusterMetrics() {
	m := &l.metrics
	m.Gauge("sametick_cluster_up", "1 while the directory is in reach.", func(report func(float64, ...string)) {
		report(map[bool]float64{true: 1}[l.node.Up()])
	})
	m.Gauge("sametick_cluster_servers", "Servers that this one knows of, itself included.", func(report func(float64, ...string)) {
		report(float64(len(l.node.Servers())))
	})
	m.moves = m.Counters("sametick_room_moves_total", "Rooms that moved in or out, and tries at moving one out that failed.", "result")
	for _, result := range []string{"in", "out", "failed"} {
		m.moves.With(result)
	}
}

// A call is one of the things that a server asks of another.
type call struct {
	Request *passedRequest `json:"request,omitempty"`
	Release *newSeat       `json:"release,omitempty"`
	Replace *replacement   `json:"replace,omitempty"`
	Expect  *parcel        `json:"expect,omitempty"` // a room that is about to come, without its checkpoint
	Room    *parcel        `json:"room,omitempty"`
}

// A reply holds an answer or a refusal, or neither.
type reply struct {
	Answer     json.RawMessage `json:"answer,omitempty"`
	Refusal    *api.Refusal    `json:"refusal,omitempty"`
	Status     int             `json:"status,omitempty"`
	RetryAfter int             `json:"retry_after,omitempty"`
}

// call returns a *refusalError if the server said no, and any other error if it may not have heard.
func (l *Lobby) call(ctx context.Context, server string, c call) (json.RawMessage, error) {
	data, err := l.node.Call(ctx, server, encode(c))
	var r reply
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil && r.Refusal != nil {
		if r.Status < http.StatusBadRequest || r.Status > http.StatusNetworkAuthenticationRequired {
			r.Status = http.StatusBadGateway
		}
		err = &refusalError{Refusal: *r.Refusal, status: r.Status, retryAfter: r.RetryAfter}
	}
	return r.Answer, err
}

func (l *Lobby) answerCall(data []byte) []byte {
	var c call
	var answer any
	err := json.Unmarshal(data, &c)
	switch {
	case err != nil:
	case l.ctx.Err() != nil:
		err = errStopping
	case c.Request != nil:
		answer, err = l.answerPassed(c.Request)
	case c.Release != nil:
		l.release(c.Release)
	case c.Replace != nil:
		l.replace(c.Replace)
	case c.Expect != nil:
		answer, err = l.expect(c.Expect)
	case c.Room != nil:
		answer, err = l.takeIn(c.Room)
	default:
		err = errNoRoute
	}
	switch {
	case err != nil:
		refusal := refusalOf(err)
		return encode(reply{Refusal: &refusal.Refusal, Status: refusal.status, RetryAfter: refusal.retryAfter})
	case answer != nil:
		return encode(reply{Answer: encode(answer)})
	}
	return encode(reply{})
}

// servers returns where a client can ask: this server, and some others in case it stops. It is nil for a lone server.
func (l *Lobby) servers() []string {
	if l.node == nil {
		return nil
	}
	others := slices.DeleteFunc(l.node.Servers(), func(s directory.Server) bool { return s.URL == l.address || s.Draining })
	rand.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] }) // They share the rush when one stops.
	urls := []string{l.address}
	for _, other := range others[:min(len(others), api.MaxServers-1)] {
		urls = append(urls, other.URL)
	}
	return urls
}

// noticeTwins reports a mistake that otherwise shows only as tickets that fail. It counts its sightings
// of each server, since this one's own last run is heard of for a few seconds if it was killed.
func (l *Lobby) noticeTwins(sightings map[string]int) {
	for _, s := range l.node.Servers() {
		if s.URL == l.address && s.ID != l.node.ID() {
			if sightings[s.ID]++; sightings[s.ID] == 2 {
				l.log.Error("another server has the same public URL: give each its own, and not the load balancer's", "url", s.URL, "server", s.ID)
			}
		}
	}
}
