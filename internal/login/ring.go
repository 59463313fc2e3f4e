package login

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/wait"
)

const (
	// refreshInterval is how long a key that the login has withdrawn may still be trusted.
	refreshInterval = 5 * time.Minute

	// refetchPause keeps tokens that name made-up keys from flooding the login.
	refetchPause = 3 * time.Second
)

// A keyRing holds the keys that were last read from a JWKS.
type keyRing struct {
	source source
	log    *slog.Logger
	wanted chan struct{}

	mu      sync.Mutex
	keys    []publicKey
	failing bool          // the last reading did
	next    chan struct{} // closed once a reading that has yet to begin is over
}

func openKeyRing(ctx context.Context, place string, log *slog.Logger) (*keyRing, error) {
	from, err := sourceAt(place, log)
	if err != nil {
		return nil, err
	}
	r := &keyRing{source: from, log: log, wanted: make(chan struct{}, 1), next: make(chan struct{})}
	keys, err := from.read(ctx)
	if err != nil && !errors.Is(err, errOutage) {
		return nil, err
	}
	r.take(keys, err)
	go r.keepFresh(ctx)
	return r, nil
}

func (r *keyRing) keepFresh(ctx context.Context) {
	for {
		select {
		case <-r.wanted:
		case <-time.After(refreshInterval):
		case <-ctx.Done():
			return
		}
		r.mu.Lock()
		done := r.next
		r.next = make(chan struct{})
		r.mu.Unlock()
		keys, err := r.source.read(ctx)
		if ctx.Err() != nil {
			return
		}
		r.take(keys, err)
		close(done)
		wait.For(ctx, refetchPause)
	}
}

// take keeps the known keys if a reading failed. The log has a line for each end of an outage.
func (r *keyRing) take(keys []publicKey, err error) {
	r.mu.Lock()
	was := r.failing
	if r.failing = err != nil; err == nil {
		r.keys = keys
	}
	r.mu.Unlock()
	if err != nil && !was {
		r.log.Warn("the login's keys cannot be read, so only those already known are accepted", "error", err)
	} else if err == nil && was {
		r.log.Info("the login's keys can be read again")
	}
}

// find returns the keys that may have signed a token. An id of "" stands for any. One that is not known
// is judged by a reading that begins after it came, so a new key works at once whatever others have sent.
func (r *keyRing) find(ctx context.Context, id, algorithm string) (jwt.VerificationKeySet, error) {
	named, _, next := r.named(id)
	if len(named) == 0 {
		read := r.await(ctx, next)
		var failing bool
		if named, failing, _ = r.named(id); len(named) == 0 && (failing || !read) {
			return jwt.VerificationKeySet{}, lobby.ErrLoginUnavailable
		}
	}
	var set jwt.VerificationKeySet
	for _, key := range named {
		if slices.Contains(key.algorithms, algorithm) {
			set.Keys = append(set.Keys, key.key)
		}
	}
	switch {
	case len(named) == 0:
		return set, refused("it is signed by a key that the login does not list")
	case len(set.Keys) == 0:
		return set, errAlgorithm
	}
	return set, nil
}

// await asks for a reading, and reports whether it was over in time.
func (r *keyRing) await(ctx context.Context, over <-chan struct{}) bool {
	select {
	case r.wanted <- struct{}{}:
	default:
	}
	select {
	case <-over:
		return true
	case <-time.After(refetchPause + fetchLimit):
	case <-ctx.Done():
	}
	return false
}

func (r *keyRing) named(id string) (keys []publicKey, failing bool, next <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, key := range r.keys {
		if id == "" || key.id == id {
			keys = append(keys, key)
		}
	}
	return keys, r.failing, r.next
}
