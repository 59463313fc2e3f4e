package lobbytest

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/sametick/sametick/internal/directory"
)

// A Store stands in for Redis, in memory and so in virtual time.
type Store struct {
	mu        sync.Mutex
	values    map[string]value
	listeners []*listening
	published [][]byte
}

type value struct {
	text  string
	until time.Time
}

type listening struct {
	line     *Line
	channels []string
	messages chan []byte
}

// Wipe loses all keys, as a restart does.
func (s *Store) Wipe() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.values)
}

// Seen returns every message that was published, and every key and value that there is.
func (s *Store) Seen() (all []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, message := range s.published {
		all = append(all, string(message))
	}
	for key := range s.values {
		if text := s.get(key); text != "" {
			all = append(all, key+"="+text)
		}
	}
	return all
}

func (s *Store) get(key string) string {
	if v := s.values[key]; time.Now().Before(v.until) {
		return v.text
	}
	return ""
}

// A Line is one server's connection to a store.
type Line struct {
	store *Store

	// These are guarded by the store's lock.
	state LineState
	loses func(message []byte) bool
	delay func(step string)
}

// A LineState says how a line fails, if it does.
type LineState int

// The states of a line.
const (
	Working LineState = iota
	Refusing
	Hanging // nothing gets through, and neither end is told
)

var errRefused = errors.New("connection refused")

// Line returns a new connection.
func (s *Store) Line() *Line { return &Line{store: s} }

// Set changes how the line works.
func (l *Line) Set(state LineState) {
	s := l.store
	s.mu.Lock()
	defer s.mu.Unlock()
	if l.state = state; state == Refusing {
		s.listeners = slices.DeleteFunc(s.listeners, func(one *listening) bool {
			if one.line == l {
				close(one.messages)
			}
			return one.line == l
		})
	}
}

// Lose has the line drop the messages to it that match.
func (l *Line) Lose(matches func(message []byte) bool) {
	l.store.mu.Lock()
	defer l.store.mu.Unlock()
	l.loses = matches
}

// Before has the line call a function ahead of each step, which waits for it. A step is "get KEY",
// "claim KEY=VALUE" for each of its claims, "publish MESSAGE" or "hear MESSAGE".
func (l *Line) Before(delay func(step string)) {
	l.store.mu.Lock()
	defer l.store.mu.Unlock()
	l.delay = delay
}

func (l *Line) before(step string) {
	l.store.mu.Lock()
	delay := l.delay
	l.store.mu.Unlock()
	if delay != nil {
		delay(step)
	}
}

func (l *Line) do(ctx context.Context, operation func(*Store)) error {
	l.store.mu.Lock()
	state := l.state
	if state == Working {
		operation(l.store)
	}
	l.store.mu.Unlock()
	switch state {
	case Refusing:
		return errRefused
	case Hanging:
		<-ctx.Done()
		return ctx.Err()
	default:
		return nil
	}
}

// Listen is part of a directory.Store.
func (l *Line) Listen(ctx context.Context, channels []string, subscribed func(), hear func([]byte)) error {
	own := &listening{l, channels, make(chan []byte, 1<<12)}
	if err := l.do(ctx, func(s *Store) { s.listeners = append(s.listeners, own) }); err != nil {
		return err
	}
	defer func() {
		l.store.mu.Lock()
		defer l.store.mu.Unlock()
		l.store.listeners = slices.DeleteFunc(l.store.listeners, func(one *listening) bool { return one == own })
	}()
	for subscribed(); ; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case message, open := <-own.messages:
			if !open {
				return errRefused
			}
			l.before("hear " + string(message))
			hear(message)
		}
	}
}

// Publish is part of a directory.Store.
func (l *Line) Publish(ctx context.Context, channel string, message []byte) (heard bool, err error) {
	l.before("publish " + string(message))
	err = l.do(ctx, func(s *Store) {
		s.published = append(s.published, message)
		for _, to := range s.listeners {
			if slices.Contains(to.channels, channel) {
				if heard = true; to.line.state == Working && (to.line.loses == nil || !to.line.loses(message)) {
					to.messages <- message
				}
			}
		}
	})
	return heard, err
}

// Get is part of a directory.Store.
func (l *Line) Get(ctx context.Context, key string) (text string, err error) {
	l.before("get " + key)
	err = l.do(ctx, func(s *Store) { text = s.get(key) })
	return text, err
}

// Claim is part of a directory.Store.
func (l *Line) Claim(ctx context.Context, claims []directory.Claim) (had []string, err error) {
	for _, c := range claims {
		l.before("claim " + c.Key + "=" + c.Value)
	}
	err = l.do(ctx, func(s *Store) {
		if s.values == nil {
			s.values = map[string]value{}
		}
		for _, c := range claims {
			old := s.get(c.Key)
			if had = append(had, old); c.Over == directory.Anything || slices.Contains([]string{"", c.Value, c.Over}, old) {
				s.values[c.Key] = value{c.Value, time.Now().Add(c.Life)}
			}
		}
	})
	return had, err
}
