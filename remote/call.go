package remote

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/wait"
)

const (
	// callLimit bounds a request, with its waits for a server that says to slow down.
	callLimit = 10 * time.Second

	// turnLimit is the same where another server can be asked. One that passes a request on answers within 4 s.
	turnLimit = 5 * time.Second

	// maxAnswer holds the list of a server that is as full as it can be.
	maxAnswer = 16 << 20
)

// A RefusedError is a server's reason for saying no.
type RefusedError struct {
	Code    string // such as "name_taken" or "room_full"; docs/lobby.md lists them
	Message string // for people
}

func (e *RefusedError) Error() string { return e.Message }

// local lists the refusals that another server of a cluster may not repeat, the most telling first.
var local = []string{"no_directory", "draining", "stopping", "unknown_token"}

// call makes a request of the lobby, at one server after another until one can answer it. Request and answer may each be nil.
func (g *Guest) call(ctx context.Context, method, path string, request, answer any) (failure error) {
	best := len(local) + 1
	for _, server := range g.servers {
		err, rank := g.callAt(ctx, server, method, path, request, answer), len(local)
		if refusal, ok := errors.AsType[*RefusedError](err); ok {
			rank = slices.Index(local, refusal.Code)
		}
		if err == nil || rank < 0 {
			g.prefer(server)
			return err
		}
		if rank < best {
			failure, best = err, rank
		}
	}
	return failure
}

func (g *Guest) callAt(ctx context.Context, server *url.URL, method, path string, request, answer any) error {
	limit := callLimit
	if len(g.servers) > 1 {
		limit = turnLimit
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		delay, err := g.callOnce(ctx, server, method, path, request, answer)
		if err == nil || delay <= 0 || delay >= limit || !wait.For(ctx, delay) {
			return err
		}
	}
}

// callOnce also returns how long the server said to wait before trying again, if it did.
func (g *Guest) callOnce(ctx context.Context, server *url.URL, method, path string, request, answer any) (time.Duration, error) {
	var body bytes.Buffer
	if request != nil {
		if err := json.NewEncoder(&body).Encode(request); err != nil {
			return 0, err
		}
	}
	r, err := http.NewRequestWithContext(ctx, method, server.String()+"/api/"+path, &body)
	if err != nil {
		return 0, err
	}
	r.Header.Set("Content-Type", "application/json")
	if g.token != "" {
		r.Header.Set("Authorization", "Bearer "+g.token)
	}
	// A lobby never redirects, and whatever does could lead the guest to any host.
	client := *http.DefaultClient
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(r)
	if err != nil {
		if inner, ok := errors.AsType[*url.Error](err); ok {
			err = inner.Err
		}
		return 0, fmt.Errorf("cannot reach %s (%w): check the address, and that the server is running", server.Host, err)
	}
	defer response.Body.Close()
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16) // Absent is 0, and too large the most.
	return time.Duration(seconds) * time.Second, read(server, response, answer)
}

func read(server *url.URL, response *http.Response, answer any) error {
	decoder := json.NewDecoder(io.LimitReader(response.Body, maxAnswer))
	var refusal api.Refusal
	switch {
	case response.StatusCode == http.StatusNoContent && answer == nil:
		return nil
	case response.StatusCode == http.StatusOK:
		if decoder.Decode(answer) == nil {
			return nil
		}
	case decoder.Decode(&refusal) == nil && refusal.Code != "":
		return refused(refusal.Code, refusal.Message)
	}
	return errForeign(server, response.StatusCode)
}

// refused leaves out of a server's words whatever a terminal would obey.
func refused(code, message string) *RefusedError {
	plain := func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}
	return &RefusedError{code, strings.Map(plain, cmp.Or(message, code))}
}

func errForeign(server *url.URL, status int) error {
	return fmt.Errorf("%s did not answer as a Sametick server does (status %d): check the address", server.Host, status)
}
