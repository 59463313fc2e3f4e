//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/sametick/sametick/remote"
)

// botTokenLife covers the one request that a bot's token is for, on a server whose clock is a little out.
const botTokenLife = 2 * time.Minute

// botLogins are the flags by which bots get into a server that takes no guests.
type botLogins struct {
	AuthSecret   string `placeholder:"SECRET" help:"The server's --auth-secret. Each bot signs a JWT of its own with it."`
	AuthAudience string `placeholder:"NAME" help:"The server's --auth-audience, for those JWTs."`
	AuthIssuer   string `placeholder:"NAME" help:"The server's --auth-issuer, for those JWTs."`
	AuthTokens   string `placeholder:"FILE" help:"A file of JWTs from your login, one on each line and one for each bot."`
}

// credentials returns what one bot after another signs in with.
type credentials func(name string) (string, error)

func asGuest(string) (string, error) { return "", nil }

func (next credentials) enter(ctx context.Context, url, name string) (*remote.Guest, error) {
	token, err := next(name)
	if err != nil {
		return nil, err
	}
	guest, err := remote.SignIn(ctx, url, name, token)
	if refusal, ok := errors.AsType[*remote.RefusedError](err); ok && refusal.Code == "no_login" {
		return nil, errors.New("that server takes no guests: give --auth-secret and --auth-audience, or --auth-tokens")
	}
	return guest, err
}

func (f botLogins) credentials(bots int) (credentials, error) {
	switch {
	case f.AuthTokens != "":
		text, err := os.ReadFile(f.AuthTokens)
		if err != nil {
			// The cause alone, since what was given may be a token and not a file's name.
			return nil, fmt.Errorf("--auth-tokens cannot be read (%w): give it a file with a JWT on each line", errors.Unwrap(err))
		}
		tokens := strings.Fields(strings.TrimPrefix(string(text), "\uFEFF"))
		if len(tokens) < bots {
			return nil, fmt.Errorf("%s has tokens for %d of %d bots: add more, or use fewer bots", f.AuthTokens, len(tokens), bots)
		}
		return func(string) (token string, _ error) {
			token, tokens = tokens[0], tokens[1:]
			return token, nil
		}, nil
	case f.AuthSecret == "":
		return asGuest, nil
	case f.AuthAudience == "":
		return nil, errors.New("--auth-secret needs --auth-audience: give the same as the server has")
	}
	return f.sign, nil
}

// sign makes a token whose subject is the bot's name.
func (f botLogins) sign(name string) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.RegisteredClaims{
		Subject: name, Audience: jwt.ClaimStrings{f.AuthAudience}, Issuer: f.AuthIssuer,
		ExpiresAt: jwt.NewNumericDate(time.Now().Add(botTokenLife)),
	}).SignedString([]byte(f.AuthSecret))
}
