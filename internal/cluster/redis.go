// Package cluster joins several servers into one lobby, through Redis. docs/cluster.md says what they then share.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"

	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/internal/lobby"
)

const (
	// trialLimit is how long Redis has to refuse a server that is starting.
	trialLimit = 2 * time.Second

	// idleLimit outlasts the wait between two beats, and not an outage. Connections that died without
	// a word would otherwise be tried one by one, and each would be another outage.
	idleLimit = 1500 * time.Millisecond
)

var errAddress = errors.New("that is not a Redis URL: write it as redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE], or with rediss:// for TLS")

// Redis returns the cluster that meets in the Redis at a URL such as "redis://127.0.0.1:6379/0", and a function to
// call once the lobby has closed. Each database number is a cluster of its own. It is an error if Redis refuses
// the password or a command. It is none if Redis is down: the lobby then works alone until it is back.
func Redis(ctx context.Context, address string) (c lobby.Cluster, disconnect func(), err error) {
	options, err := redis.ParseURL(address)
	if _, unparsed := errors.AsType[*url.Error](err); unparsed || err != nil && strings.Contains(address, "@") {
		return nil, nil, errAddress // The cause could quote a part of the password.
	} else if err != nil {
		return nil, nil, fmt.Errorf("%w (%s)", errAddress, strings.TrimPrefix(err.Error(), "redis: "))
	}
	// The directory has its own deadlines and tries. A call that was sent again would be acted on twice.
	options.ContextTimeoutEnabled, options.MaxRetries, options.DialerRetries = true, -1, 1
	options.ConnMaxIdleTime = cmp.Or(options.ConnMaxIdleTime, idleLimit)
	options.Protocol, options.DisableIdentity = 2, true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	// Channels, unlike keys, are shared by all databases.
	s := &store{client: redis.NewClient(options), prefix: fmt.Sprintf("sametick:%d:", options.DB)}
	disconnect = func() { _ = s.client.Close() } // It fails only if it is called twice.
	if err := s.try(ctx); err != nil {
		disconnect()
		return nil, nil, fmt.Errorf("the Redis at %s said %q: check the URL's user, password and database, and that this Redis takes writes", options.Addr, err.Error())
	}
	return s, disconnect, nil
}

type store struct {
	client *redis.Client
	prefix string
}

// try returns a refusal that waiting will not mend.
func (s *store) try(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, trialLimit)
	defer cancel()
	_, err := s.Claim(ctx, []directory.Claim{{Key: "trial"}})
	if err == nil {
		_, err = s.Publish(ctx, "trial", nil)
	}
	if _, refused := errors.AsType[redis.Error](err); refused && !redis.IsLoadingError(err) && !redis.IsMaxClientsError(err) {
		return err
	}
	return nil
}

func (s *store) Listen(ctx context.Context, channels []string, listening func(), hear func([]byte)) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	received := make(chan any)
	// Nothing interrupts the library while it waits to be greeted by a Redis that hangs, so it is not waited for.
	go func() { end(s.subscribe(ctx, channels, received)) }()
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case one := <-received:
			switch m := one.(type) {
			case *redis.Subscription:
				if m.Count == len(channels) {
					listening()
				}
			case *redis.Message:
				hear([]byte(m.Payload))
			}
		}
	}
}

// subscribe returns at the first error. The library would connect again without a word, and messages would have been missed.
func (s *store) subscribe(ctx context.Context, channels []string, received chan<- any) error {
	subscription := s.client.Subscribe(ctx)
	context.AfterFunc(ctx, func() { _ = subscription.Close() })
	names := make([]string, len(channels))
	for i, channel := range channels {
		names[i] = s.prefix + channel
	}
	if err := subscription.Subscribe(ctx, names...); err != nil {
		return err
	}
	for {
		one, err := subscription.Receive(ctx)
		if err != nil {
			return err
		}
		select {
		case received <- one:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *store) Publish(ctx context.Context, channel string, message []byte) (bool, error) {
	listeners, err := s.client.Publish(ctx, s.prefix+channel, message).Result()
	return listeners > 0, err
}

func (s *store) Get(ctx context.Context, key string) (string, error) {
	value, err := s.client.Get(ctx, s.prefix+key).Result()
	if errors.Is(err, redis.Nil) {
		return "", nil
	}
	return value, err
}

// claim takes, for each key, a value, the value that it may replace, and a life in milliseconds.
//
//nolint:dupword // It is Lua.
var claim = redis.NewScript(`
local had = {}
for i, key in ipairs(KEYS) do
	local value, over, life = ARGV[3*i-2], ARGV[3*i-1], ARGV[3*i]
	had[i] = redis.call('GET', key) or ''
	if had[i] == '' or had[i] == value or had[i] == over or over == '` + directory.Anything + `' then
		if life == '0' then redis.call('DEL', key) else redis.call('SET', key, value, 'PX', life) end
	end
end
return had`)

func (s *store) Claim(ctx context.Context, claims []directory.Claim) ([]string, error) {
	var keys []string
	var arguments []any
	for _, c := range claims {
		keys, arguments = append(keys, s.prefix+c.Key), append(arguments, c.Value, c.Over, c.Life.Milliseconds())
	}
	return claim.Run(ctx, s.client, keys, arguments...).StringSlice()
}
