package login

import (
	"crypto/elliptic"
	"encoding/base64"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// FuzzToken signs what it is given, so that the claims are reached, and also tries it with no secret.
func FuzzToken(f *testing.F) {
	f.Add(`{"alg":"HS256"}`, `{"sub":"ada","aud":["game"],"exp":4102444800,"nbf":1,"name":"Ada","room":"r","jti":"1"}`)
	f.Add(`{"alg":"none","kid":1,"crit":[]}`, `{"sub":"ada","aud":"game","exp":1e400}`)
	f.Add(`{"alg":"HS256"}`, `null`)
	v := must(New(f.Context(), Config{Secret: secret, Audience: "game", Once: true}))
	f.Fuzz(func(t *testing.T, header, body string) {
		encode := base64.RawURLEncoding.EncodeToString
		signed := encode([]byte(header)) + "." + encode([]byte(body))
		token := signed + "." + encode(must(jwt.SigningMethodHS256.Sign(signed, []byte(secret))))
		if account, err := v.Verify(t.Context(), token); err == nil && (account.Subject == "" || account.Once == "" || time.Since(account.Until) > time.Minute) {
			t.Errorf("it gave %+v", account)
		}
		for _, forged := range []string{signed + ".", signed + "." + encode([]byte(body)), header + "." + body} {
			if _, err := v.Verify(t.Context(), forged); err == nil || strings.Contains(err.Error(), forged) && len(forged) > 64 {
				t.Errorf("%q gave %v", forged, err)
			}
		}
	})
}

func FuzzJWKS(f *testing.F) {
	f.Add(jwksOf(listed("a", newKey()), listed("b", newCurveKey(elliptic.P256())), listed("c", rsaKey())))
	f.Add([]byte(`{"keys":[{"kty":"RSA","n":"","e":""},{"kty":"oct","k":"AA","alg":"HS256"},null]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		keys, err := parseKeys(data)
		if (err == nil) != (len(keys) > 0) || len(keys) > maxKeys {
			t.Fatalf("it gave %d keys and %v", len(keys), err)
		}
		for _, key := range keys {
			for _, algorithm := range key.algorithms {
				if !slices.Contains(publicAlgorithms, algorithm) || jwt.GetSigningMethod(algorithm).Verify("text", make([]byte, 64), key.key) == nil {
					t.Errorf("key %q passes a blank signature, or should not be used, with %s", key.id, algorithm)
				}
			}
		}
	})
}
