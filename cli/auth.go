//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/lobby"
	"github.com/sametick/sametick/internal/login"
)

// authFlags are the flags by which a server takes no guests.
type authFlags struct {
	AuthJWKS     string `name:"auth-jwks" placeholder:"URL|FILE" help:"Let in only those with a JWT that one of these public keys signed."`
	AuthSecret   string `placeholder:"SECRET" help:"Let in only those with a JWT that this secret signed. It has at least 32 bytes."`
	AuthAudience string `placeholder:"NAME" help:"The audience (aud) that a JWT must have. Needed with either of those."`
	AuthIssuer   string `placeholder:"NAME" help:"The issuer (iss) that a JWT must have."`
	AuthOnce     bool   `help:"Accept each JWT a single time."`
	AuthLogin    string `placeholder:"URL" help:"Where the page's Sign in button leads."`
}

// authenticator returns what checks sign-ins until ctx is done, or nil if the server takes guests.
func (f authFlags) authenticator(ctx context.Context, log *slog.Logger) (func(*http.Request) (lobby.Account, error), error) {
	flag := "--auth-secret"
	if f.AuthJWKS != "" {
		flag = "--auth-jwks"
	}
	switch {
	case f == authFlags{}:
		return nil, nil
	case f.AuthJWKS == "" && f.AuthSecret == "": // A secret that was meant to be set must not leave the server open.
		return nil, fmt.Errorf("%s needs --auth-jwks or --auth-secret, or else anyone could play: give one", f.firstDetail())
	case f.AuthJWKS != "" && f.AuthSecret != "":
		return nil, errors.New("--auth-jwks and --auth-secret cannot both be used: give the one that your login signs with")
	case f.AuthAudience == "":
		return nil, fmt.Errorf(`%s needs --auth-audience: give the "aud" that your login puts in its tokens`, flag)
	}
	if err := (api.Login{URL: f.AuthLogin}).Check(); err != nil {
		return nil, fmt.Errorf("--auth-login: %w", err)
	}
	verifier, err := login.New(ctx, login.Config{
		Secret: f.AuthSecret, JWKS: f.AuthJWKS, Audience: f.AuthAudience, Issuer: f.AuthIssuer, Once: f.AuthOnce, Logger: log,
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return verifier.Authenticate, nil
}

func (f authFlags) firstDetail() string {
	switch {
	case f.AuthAudience != "":
		return "--auth-audience"
	case f.AuthIssuer != "":
		return "--auth-issuer"
	case f.AuthOnce:
		return "--auth-once"
	}
	return "--auth-login"
}
