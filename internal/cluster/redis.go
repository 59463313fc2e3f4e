// Package cluster joins several servers into one lobby, through Redis. docs/cluster.md says what they then share.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gomodule/redigo/redis"

	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/internal/lobby"
)

const (
	// trialLimit is how long Redis has to refuse a server that is starting.
	trialLimit = 2 * time.Second

	// idleLimit outlasts the wait between two beats, and not an outage. Connections that died without
	// a word would otherwise be tried one by one, and each would be another outage.
	idleLimit = 1500 * time.Millisecond

	// maxCalls is how many calls are under way at once, each on a connection of its own. Further ones wait.
	maxCalls = 32
)

// Redis returns the cluster that meets in the Redis at a URL such as "redis://127.0.0.1:6379/0", and a function to
// call once the lobby has closed. Each database number is a cluster of its own. It is an error if Redis refuses
// the password or a command. It is none if Redis is down: the lobby then works alone until it is back.
func Redis(ctx context.Context, url string) (c lobby.Cluster, disconnect func(), err error) {
	at, err := parseAddress(url)
	if err != nil {
		return nil, nil, err
	}
	s := &store{
		pool:   &redis.Pool{DialContext: at.dial, MaxActive: maxCalls, MaxIdle: maxCalls, Wait: true, IdleTimeout: idleLimit},
		prefix: fmt.Sprintf("sametick:%d:", at.database), // Channels, unlike keys, are shared by all databases.
	}
	s.pool.TestOnBorrow = s.fresh
	disconnect = func() { _ = s.pool.Close() } // It cannot fail.
	if err := s.try(ctx); err != nil {
		disconnect()
		return nil, nil, fmt.Errorf("the Redis at %s said %q: check the URL's user, password and database, and that this Redis takes writes", at.place, err.Error())
	}
	return s, disconnect, nil
}

// A store never sends a call again, which would then be acted on twice. The directory decides what to try again.
type store struct {
	pool   *redis.Pool
	prefix string
	began  atomic.Pointer[time.Time] // when listening last began
}

var errStale = errors.New("the connection is from before an outage")

// fresh refuses a connection that a restart of Redis may have ended. The directory listens anew after each outage.
func (s *store) fresh(_ redis.Conn, used time.Time) error {
	if began := s.began.Load(); began != nil && used.Before(*began) {
		return errStale
	}
	return nil
}

// try returns a refusal that waiting will not mend.
func (s *store) try(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, trialLimit)
	defer cancel()
	_, err := s.Claim(ctx, []directory.Claim{{Key: "trial"}})
	if err == nil {
		_, err = s.Publish(ctx, "trial", nil)
	}
	refusal, refused := errors.AsType[redis.Error](err)
	if !refused || strings.HasPrefix(string(refusal), "LOADING ") || strings.HasPrefix(string(refusal), "ERR max number of clients") {
		return nil
	}
	return err
}

// Listen returns at the first error, since messages have been missed by then.
func (s *store) Listen(ctx context.Context, channels []string, listening func(), hear func([]byte)) error {
	s.began.Store(new(time.Now()))
	conn, err := s.pool.DialContext(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	names := make([]any, len(channels))
	for i, channel := range channels {
		names[i] = s.prefix + channel
	}
	subscription := redis.PubSubConn{Conn: conn}
	for err = subscription.Subscribe(names...); err == nil; {
		switch one := subscription.Receive().(type) {
		case redis.Subscription:
			if one.Count == len(channels) {
				listening()
			}
		case redis.Message:
			hear(one.Data)
		case error:
			err = one
		}
	}
	return cmp.Or(ctx.Err(), err)
}

func (s *store) do(ctx context.Context, command string, arguments ...any) (any, error) {
	conn, err := s.pool.GetContext(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return redis.DoContext(conn, ctx, command, arguments...)
}

func (s *store) Publish(ctx context.Context, channel string, message []byte) (bool, error) {
	listeners, err := redis.Int(s.do(ctx, "PUBLISH", s.prefix+channel, message))
	return listeners > 0, err
}

func (s *store) Get(ctx context.Context, key string) (string, error) {
	value, err := redis.String(s.do(ctx, "GET", s.prefix+key))
	if errors.Is(err, redis.ErrNil) {
		return "", nil
	}
	return value, err
}

// claim takes, for each key, a value, the value that it may replace, and a life in milliseconds.
//
//nolint:dupword // It is Lua.
var claim = redis.NewScript(-1, `
local had = {}
for i, key in ipairs(KEYS) do
	local value, over, life = ARGV[3*i-2], ARGV[3*i-1], ARGV[3*i]
	had[i] = redis.call('GET', key) or ''
	if had[i] == '' or had[i] == value or had[i] == over or over == '`+directory.Anything+`' then
		if life == '0' then redis.call('DEL', key) else redis.call('SET', key, value, 'PX', life) end
	end
end
return had`)

func (s *store) Claim(ctx context.Context, claims []directory.Claim) ([]string, error) {
	keys, arguments := []any{len(claims)}, []any{}
	for _, c := range claims {
		keys, arguments = append(keys, s.prefix+c.Key), append(arguments, c.Value, c.Over, c.Life.Milliseconds())
	}
	conn, err := s.pool.GetContext(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return redis.Strings(claim.DoContext(ctx, conn, append(keys, arguments...)...))
}
