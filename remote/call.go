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
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/sametick/sametick/internal/api"
)

const (
	// callLimit bounds a request, with its waits for a server that says to slow down.
	callLimit = 10 * time.Second

	// maxAnswer holds the list of a server that is as full as it can be.
	maxAnswer = 16 << 20
)

// A RefusedError is a server's reason for saying no.
type RefusedError struct {
	Code    string // such as "name_taken" or "room_full"; docs/lobby.md lists them
	Message string // for people
}

func (e *RefusedError) Error() string { return e.Message }

// call makes a request of the lobby. Request and answer may each be nil.
func (g *Guest) call(ctx context.Context, method, path string, request, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()
	for {
		wait, err := g.callOnce(ctx, method, path, request, answer)
		if err == nil || wait <= 0 || wait >= callLimit || !pause(ctx, wait) {
			return err
		}
	}
}

// callOnce also returns how long the server said to wait before trying again, if it did.
func (g *Guest) callOnce(ctx context.Context, method, path string, request, answer any) (time.Duration, error) {
	var body bytes.Buffer
	if request != nil {
		if err := json.NewEncoder(&body).Encode(request); err != nil {
			return 0, err
		}
	}
	r, err := http.NewRequestWithContext(ctx, method, g.address("/api/"+path), &body)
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
		return 0, fmt.Errorf("cannot reach %s (%w): check the address, and that the server is running", g.server.Host, err)
	}
	defer response.Body.Close()
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16) // Absent is 0, and too large the most.
	return time.Duration(seconds) * time.Second, g.read(response, answer)
}

func (g *Guest) read(response *http.Response, answer any) error {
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
	return g.errForeign(response.StatusCode)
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

func (g *Guest) errForeign(status int) error {
	return fmt.Errorf("%s did not answer as a Sametick server does (status %d): check the address", g.server.Host, status)
}

// address takes a path that starts with a slash. Any other would run on from the host's name.
func (g *Guest) address(path string) string { return g.server.Scheme + "://" + g.server.Host + path }

// pause reports false if ctx is done before d has passed.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
