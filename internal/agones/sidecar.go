// Package agones keeps Agones told of a server, through the REST API of the sidecar in its pod.
// Nothing that a match needs ever waits for the sidecar.
package agones

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/sametick/sametick/internal/wait"
)

const (
	portVariable, usualPort = "AGONES_SDK_HTTP_PORT", "9358"

	countersPath = "/v1beta1/counters/"

	// beat is the time between health pings, of which Agones usually wants one in every 5 s. It bounds each call too.
	beat = 2 * time.Second

	// retryInterval is for a sidecar that has not started yet, or a pod that has no address yet.
	retryInterval = 250 * time.Millisecond

	// shutdownLimit bounds how long an exit waits to tell the sidecar.
	shutdownLimit = 2 * time.Second

	// maxAnswer is more than Kubernetes lets a GameServer hold.
	maxAnswer = 2 << 20
)

// A Sidecar is the client of one pod's sidecar.
type Sidecar struct {
	url    string
	client *http.Client
	log    *slog.Logger

	mu      sync.Mutex
	failing map[string]bool // by method and path, so that an outage is logged once
}

// New finds the sidecar's port in the environment. It makes no call.
func New(log *slog.Logger) (*Sidecar, error) {
	port := cmp.Or(os.Getenv(portVariable), usualPort)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return nil, fmt.Errorf("%s cannot be %q: leave it as Agones sets it, or give the sidecar's port", portVariable, port)
	}
	return &Sidecar{url: "http://localhost:" + port, client: &http.Client{Transport: &http.Transport{}}, log: log, failing: map[string]bool{}}, nil
}

// Beat says that the process is alive, at once and then every 2 s, until ctx is done.
func (s *Sidecar) Beat(ctx context.Context) {
	ticker := time.NewTicker(beat)
	defer ticker.Stop()
	for {
		s.post(ctx, "/health")
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// Shutdown has Agones delete the pod, so it is a server's last act.
func (s *Sidecar) Shutdown() {
	defer s.client.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(context.Background(), shutdownLimit)
	defer cancel()
	for !s.post(ctx, "/shutdown") && wait.For(ctx, retryInterval) { //nolint:revive // The condition does the work.
	}
}

// post sends an empty object, since the sidecar takes no body at all for a mistake.
func (s *Sidecar) post(ctx context.Context, path string) bool {
	return s.call(ctx, http.MethodPost, path, struct{}{}, nil)
}

// counter fails for one that the GameServer does not declare.
func (s *Sidecar) counter(ctx context.Context, name string) (c counter, ok bool) {
	ok = s.call(ctx, http.MethodGet, countersPath+name, nil, &c)
	return c, ok
}

// setCounter sets the "count" or the "capacity" of a counter. The sidecar asks for one to a call.
func (s *Sidecar) setCounter(ctx context.Context, name, field string, value int64) bool {
	return s.call(ctx, http.MethodPatch, countersPath+name, map[string]string{field: strconv.FormatInt(value, 10)}, nil)
}

// call reports whether a call succeeded, and logs when that differs from the last time.
func (s *Sidecar) call(ctx context.Context, method, path string, body, answer any) bool {
	err := s.exchange(ctx, method, path, body, answer)
	if errors.Is(ctx.Err(), context.Canceled) {
		return err == nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	call := method + " " + path
	switch failed := s.failing[call]; {
	case err != nil && !failed:
		s.log.Warn("a call to the Agones sidecar failed, and will be tried again", "call", call, "error", err)
	case err == nil && failed:
		s.log.Info("the Agones sidecar has answered", "call", call)
	}
	s.failing[call] = err != nil
	return err == nil
}

func (s *Sidecar) exchange(ctx context.Context, method, path string, body, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, beat)
	defer cancel()
	var sent []byte
	if body != nil {
		sent, _ = json.Marshal(body) // It holds only strings.
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(sent))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	switch {
	case err != nil:
		return err
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("status %d: %.300s", response.StatusCode, text)
	case answer != nil:
		return json.Unmarshal(text, answer)
	}
	return nil
}
