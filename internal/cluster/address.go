package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/gomodule/redigo/redis"
)

var errAddress = errors.New("that is not a Redis URL: write it as redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE], with rediss:// for TLS, or as unix://PATH")

// An address is where a Redis is, and how to get in.
type address struct {
	network, place string
	secure         bool
	user, password string
	database       int
}

// parseAddress quotes nothing in its errors, since a password with a "/" or a "?" ends up in any part of a URL.
func parseAddress(text string) (address, error) {
	u, err := url.Parse(text)
	if err != nil || u.Opaque != "" || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") && u.Scheme != "unix" {
		return address{}, errAddress
	}
	a := address{user: u.User.Username()}
	a.password, _ = u.User.Password()
	switch {
	case u.RawQuery != "" || u.Fragment != "":
		return address{}, fmt.Errorf("%w (it takes no options)", errAddress)
	case a.user != "" && a.password == "":
		return address{}, fmt.Errorf("%w (it has a user and no password: a password alone goes after a colon)", errAddress)
	case u.Scheme == "unix" && (u.Host != "" || u.Path == ""):
		return address{}, fmt.Errorf("%w (the socket's path must begin with a slash)", errAddress)
	case u.Scheme == "unix":
		a.network, a.place = "unix", u.Path
		return a, nil
	case u.Scheme != "redis" && u.Scheme != "rediss":
		return address{}, fmt.Errorf("%w (its scheme is none of these)", errAddress)
	}
	database, err := strconv.ParseUint(cmp.Or(strings.TrimPrefix(u.Path, "/"), "0"), 10, 31)
	if err != nil {
		return address{}, fmt.Errorf("%w (its database is not a number)", errAddress)
	}
	a.network, a.secure, a.database = "tcp", u.Scheme == "rediss", int(database)
	a.place = net.JoinHostPort(cmp.Or(u.Hostname(), "localhost"), cmp.Or(u.Port(), "6379"))
	return a, nil
}

func (a address) dial(ctx context.Context) (redis.Conn, error) {
	dial := new(net.Dialer).DialContext
	if a.secure {
		dial = new(tls.Dialer).DialContext // The library's own handshake would outlast ctx.
	}
	return redis.DialContext(ctx, a.network, a.place,
		redis.DialContextFunc(dial), redis.DialUsername(a.user), redis.DialPassword(a.password), redis.DialDatabase(a.database))
}
