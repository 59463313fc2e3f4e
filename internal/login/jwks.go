package login

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
)

const (
	// maxJWKS and maxKeys are many times what a login lists, certificates included.
	// A token that names no key is tried against each.
	maxJWKS = 256 << 10
	maxKeys = 64

	// minRSABits is the least that RFC 7518 allows.
	minRSABits = 2048

	// fetchLimit, with refetchPause, is less than the page waits for an answer.
	fetchLimit = 4 * time.Second

	maxRedirects = 5
)

var (
	errOutage = errors.New("the JWKS cannot be fetched")
	errNoJWKS = errors.New(`that is not a JWKS: give JSON of the form {"keys":[…]}, as at an OpenID login's jwks_uri`)

	curveAlgorithms = map[string]string{"P-256": "ES256", "P-384": "ES384", "P-521": "ES512"}
)

// A publicKey is one of a JWKS, and the algorithms that it may be used with.
type publicKey struct {
	id         string
	key        any
	algorithms []string
}

// A source opens a JWKS.
type source func(context.Context) (io.ReadCloser, error)

func sourceAt(place string, log *slog.Logger) (source, error) {
	if !strings.Contains(place, "://") {
		return func(context.Context) (io.ReadCloser, error) {
			file, err := os.Open(place)
			if err != nil {
				return nil, fmt.Errorf("%w: give a JWKS as a file or as https://HOST/PATH", err)
			}
			return file, nil
		}, nil
	}
	address, err := url.Parse(place)
	if err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		return nil, errors.New("that is not a JWKS's address: write it as https://HOST/PATH")
	}
	if host := address.Hostname(); address.Scheme == "http" && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		log.Warn("the login's keys are fetched without TLS, so whoever is on the path can sign in as anyone", "host", host)
	}
	return func(ctx context.Context) (io.ReadCloser, error) { return fetch(ctx, address) }, nil
}

func fetch(ctx context.Context, address *url.URL) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	client := *http.DefaultClient
	client.CheckRedirect = func(next *http.Request, before []*http.Request) error {
		if len(before) > maxRedirects || address.Scheme == "https" && next.URL.Scheme != "https" {
			return http.ErrUseLastResponse
		}
		return nil
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w from %s: %w", errOutage, address.Host, errors.Unwrap(err)) // The whole URL may hold a key.
	}
	status := response.StatusCode
	if status == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	if status >= http.StatusInternalServerError || status == http.StatusTooManyRequests {
		return nil, fmt.Errorf("%w from %s: status %d", errOutage, address.Host, status)
	}
	return nil, fmt.Errorf("%s answered with status %d, and no JWKS: check the address", address.Host, status)
}

func (open source) read(ctx context.Context) ([]publicKey, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchLimit)
	defer cancel()
	body, err := open(ctx)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, maxJWKS+1))
	if _, isFile := body.(*os.File); err != nil && isFile {
		return nil, fmt.Errorf("%w: give a JWKS as a file or as https://HOST/PATH", err)
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", errOutage, err)
	}
	return parseKeys(data)
}

// parseKeys passes over keys that it cannot use, since a login may list some for other ends.
func parseKeys(data []byte) (keys []publicKey, err error) {
	if len(data) > maxJWKS {
		return nil, fmt.Errorf("the JWKS is longer than %d bytes: list fewer keys", maxJWKS)
	}
	var set struct{ Keys []json.RawMessage }
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &set)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("at byte %d, %w, so %w", syntax.Offset, syntax, errNoJWKS)
	}
	if err != nil || set.Keys == nil {
		return nil, errNoJWKS
	}
	if len(set.Keys) > maxKeys {
		return nil, fmt.Errorf("the JWKS has %d keys: list at most %d", len(set.Keys), maxKeys)
	}
	damage := ""
	for i, text := range set.Keys {
		var key jose.JSONWebKey
		if err := key.UnmarshalJSON(text); err != nil {
			damage = fmt.Sprintf(", and key %d cannot be read (%.100q)", i+1, err)
			continue
		}
		if key.Use != "" && key.Use != "sig" {
			continue
		}
		algorithms := algorithmsOf(key.Key)
		if key.Algorithm != "" {
			algorithms = slices.DeleteFunc(algorithms, func(name string) bool { return name != key.Algorithm })
		}
		if len(algorithms) > 0 {
			keys = append(keys, publicKey{key.KeyID, key.Key, algorithms})
		}
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("the JWKS has no public key for signatures%s: list one of RSA with %d bits or more, ECDSA or Ed25519", damage, minRSABits)
	}
	return keys, nil
}

// algorithmsOf gives none for a private or a shared key: whoever else has read the JWKS could sign with that.
func algorithmsOf(key any) []string {
	switch key := key.(type) {
	case *rsa.PublicKey:
		if key.N.BitLen() >= minRSABits {
			return []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512"}
		}
	case *ecdsa.PublicKey:
		if name, ok := curveAlgorithms[key.Params().Name]; ok {
			return []string{name}
		}
	case ed25519.PublicKey:
		return []string{"EdDSA"}
	}
	return nil
}
