// Package login checks the JSON Web Tokens that a studio's own login gives its players.
// [Verifier.Authenticate] is what lobby.Config.Authenticate takes. docs/accounts.md lists the claims.
package login

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/sametick/sametick/internal/lobby"
)

const (
	// minSecretLength is the size of HS256's hash. Anyone who has one token can guess at the secret at leisure.
	minSecretLength = 32

	// maxToken is what nginx, by default, lets one header hold.
	maxToken = 8 << 10

	// leeway is how far the login's clock may be from this one.
	leeway = 5 * time.Second
)

var (
	secretAlgorithms = []string{"HS256", "HS384", "HS512"}
	publicAlgorithms = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}
)

// Config describes a [Verifier]. It needs an Audience, and either a Secret or a JWKS.
type Config struct {
	// Secret is shared with the login, which signs with HS256, HS384 or HS512. It has at least 32 bytes.
	Secret string
	// JWKS is the URL or the file of the login's public keys: RSA, ECDSA or Ed25519.
	JWKS string
	// Audience must be a token's "aud" or among them, so that a token meant for something else does not get in.
	Audience string
	// Issuer, if set, must be a token's "iss".
	Issuer string
	// Once has the lobby accept each token a single time.
	Once bool
	// Logger is told when the keys cannot be read. If it is nil, slog's default is used.
	Logger *slog.Logger
}

// A Verifier checks tokens. It is safe for concurrent use.
type Verifier struct {
	parser     *jwt.Parser
	algorithms []string
	secret     []byte
	keys       *keyRing // nil if there is a secret
	once       bool
}

// New returns a verifier, or the mistake in its config. It reads a JWKS at once, and keeps it fresh until
// ctx is done. A host that is down is no mistake, so that a server can start during an outage.
func New(ctx context.Context, config Config) (v *Verifier, err error) {
	v = &Verifier{once: config.Once, parser: jwt.NewParser(
		jwt.WithExpirationRequired(), jwt.WithLeeway(leeway), jwt.WithAudience(config.Audience), jwt.WithIssuer(config.Issuer),
	)}
	switch {
	case (config.Secret == "") == (config.JWKS == ""):
		return nil, errors.New("tokens are checked with a secret or with a JWKS: give one of the two")
	case config.Audience == "":
		return nil, errors.New(`tokens need an audience: give the "aud" that the login puts in them`)
	case config.JWKS != "":
		v.algorithms = publicAlgorithms
		if v.keys, err = openKeyRing(ctx, config.JWKS, cmp.Or(config.Logger, slog.Default())); err != nil {
			return nil, err
		}
	case len(config.Secret) < minSecretLength:
		return nil, fmt.Errorf("a secret of %d bytes can be guessed: use at least %d, as from openssl rand -hex 32", len(config.Secret), minSecretLength)
	case strings.Contains(config.Secret, "-----BEGIN"): // Anyone who has the public key could then sign.
		return nil, errors.New("a key in PEM is not a shared secret: give the login's JWKS instead")
	default:
		v.algorithms, v.secret = secretAlgorithms, []byte(config.Secret)
	}
	return v, nil
}

// Authenticate checks a request's bearer token, as [Verifier.Verify] does.
func (v *Verifier) Authenticate(r *http.Request) (lobby.Account, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = "" // A proxy in front may have a password of its own.
	}
	return v.Verify(r.Context(), strings.TrimSpace(token))
}

// Verify returns the account that a token stands for. Its errors are for players to read,
// and hold nothing of the token. It may wait for the keys, if it lacks the one that the token names.
func (v *Verifier) Verify(ctx context.Context, token string) (lobby.Account, error) {
	if token == "" {
		return lobby.Account{}, lobby.ErrNoLogin
	}
	if len(token) > maxToken {
		return lobby.Account{}, refused(fmt.Sprintf("it is longer than %d bytes", maxToken))
	}
	claims := jwt.MapClaims{} // A struct would take "Room" or "SUB" for a claim of ours.
	var keyErr error
	_, err := v.parser.ParseWithClaims(token, claims, func(t *jwt.Token) (key any, _ error) {
		key, keyErr = v.keyFor(ctx, t)
		return key, keyErr
	})
	if err != nil {
		return lobby.Account{}, cmp.Or(keyErr, explain(err))
	}
	account, err := accountIn(claims)
	if err == nil && v.once {
		account.Once, account.Until = singleUse(token, claims)
	}
	return account, err
}

// keyFor lets the config say what sort of key is used, and never the token.
func (v *Verifier) keyFor(ctx context.Context, t *jwt.Token) (any, error) {
	if !slices.Contains(v.algorithms, t.Method.Alg()) {
		return nil, errAlgorithm
	}
	if _, has := t.Header["crit"]; has {
		return nil, refused("it needs an extension that this server lacks")
	}
	if v.keys == nil {
		return v.secret, nil
	}
	id, _ := t.Header["kid"].(string)
	return v.keys.find(ctx, id, t.Method.Alg())
}
