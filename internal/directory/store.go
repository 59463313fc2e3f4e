package directory

import (
	"context"
	"errors"
	"slices"
	"time"
)

// A Store is what the servers of a cluster share. Nothing in it has to last: they put it all back if it is lost.
type Store interface {
	// Listen calls listening once it has subscribed, and then hear with each message, in the order in which
	// the store took them from all its channels. It returns when ctx is done or the connection is lost.
	Listen(ctx context.Context, channels []string, listening func(), hear func(message []byte)) error
	// Publish reports whether anyone was listening.
	Publish(ctx context.Context, channel string, message []byte) (heard bool, err error)
	// Get returns "" for a key that has no value.
	Get(ctx context.Context, key string) (string, error)
	// Claim makes all the claims in one step, and returns the value that each key had.
	Claim(ctx context.Context, claims []Claim) (had []string, err error)
}

// A Claim sets a key, provided that it has no value, has this value already, or has the value Over.
type Claim struct {
	Key, Value string
	Over       string
	Life       time.Duration // after which the key has no value; 0 removes it
}

// Anything is the Over that matches every value.
const Anything = "*"

// ErrDown means that the store cannot be reached.
var ErrDown = errors.New("the directory cannot be reached")

// Get reads a key of the store.
func (n *Node) Get(key string) (value string, err error) {
	err = n.use(func(ctx context.Context) error {
		value, err = n.config.Store.Get(ctx, key)
		return err
	})
	return value, err
}

// maxClaims bounds one step, for which all other users of the store wait.
const maxClaims = 500

// Claim makes claims in the store, in steps of maxClaims, and returns the value that each key had.
func (n *Node) Claim(claims ...Claim) (had []string, err error) {
	for step := range slices.Chunk(claims, maxClaims) {
		if err := n.use(func(ctx context.Context) error {
			some, err := n.config.Store.Claim(ctx, step)
			had = append(had, some...)
			return err
		}); err != nil {
			return had, err
		}
	}
	return had, nil
}

// use fails at once while the store is down, so that only the first request after an outage waits for it.
func (n *Node) use(operation func(context.Context) error) error {
	s := n.live()
	if s == nil {
		return ErrDown
	}
	ctx, cancel := context.WithTimeout(s.ctx, storeLimit)
	defer cancel()
	if err := operation(ctx); err != nil {
		s.end(err)
		return ErrDown
	}
	return nil
}
