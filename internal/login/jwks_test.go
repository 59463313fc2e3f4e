package login

import (
	"bytes"
	"crypto"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-jose/go-jose/v4"
)

var rsaKey = sync.OnceValue(func() *rsa.PrivateKey { return must(rsa.GenerateKey(rand.Reader, minRSABits)) })

func newKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil) // It fails only if its reader does.
	return key
}

func listed(id string, key crypto.Signer) jose.JSONWebKey {
	return jose.JSONWebKey{KeyID: id, Key: key.Public()}
}

func jwksOf(keys ...any) []byte {
	return must(json.Marshal(map[string]any{"keys": append([]any{}, keys...)}))
}

func fileOf(t testing.TB, data []byte) string {
	path := filepath.Join(t.TempDir(), "keys.json")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func trusting(t *testing.T, keys ...any) *Verifier {
	return must(New(t.Context(), Config{JWKS: fileOf(t, jwksOf(keys...)), Audience: "game"}))
}

func TestEachPublicAlgorithmIsAcceptedWithItsOwnKeyAlone(t *testing.T) {
	signers := map[string]crypto.Signer{
		"RS": rsaKey(), "PS": rsaKey(), "Ed": newKey(),
		"ES256": newCurveKey(elliptic.P256()), "ES384": newCurveKey(elliptic.P384()), "ES512": newCurveKey(elliptic.P521()),
	}
	keys := []any{listed("other", newKey()), listed("other curve", newCurveKey(elliptic.P256()))}
	for id, key := range signers {
		keys = append(keys, listed(id, key))
	}
	v := trusting(t, keys...)
	for _, algorithm := range publicAlgorithms {
		id := algorithm
		if signers[id] == nil {
			id = id[:2]
		}
		assertAccepted(t, v, mint(algorithm, signers[id], id, nil))
		assertAccepted(t, v, mint(algorithm, signers[id], "", nil))
		assertRefused(t, v, mint(algorithm, signers[id], "other", nil), "not valid here")
		assertRefused(t, v, mint(algorithm, signers[id], "other curve", nil), "not valid here")
	}
}

func TestATokenCannotChooseHowItsKeyIsUsed(t *testing.T) {
	key := listed("a", rsaKey())
	key.Algorithm = "RS256"
	v := trusting(t, key)
	public := must(x509.MarshalPKIXPublicKey(rsaKey().Public()))
	for _, known := range [][]byte{public, pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public}), jwksOf(key)} {
		assertRefused(t, v, mint("HS256", known, "a", nil), "algorithm")
	}
	assertRefused(t, v, mint("PS256", rsaKey(), "a", nil), "algorithm")
	assertAccepted(t, v, mint("RS256", rsaKey(), "a", nil))
}

func TestKeysThatAreUnsafeOrUnknownArePassedOver(t *testing.T) {
	forSecrets := listed("enc", rsaKey())
	forSecrets.Use = "enc"
	unusable := []any{
		forSecrets, listed("weak", must(rsa.GenerateKey(rand.Reader, 1024))), jose.JSONWebKey{KeyID: "private", Key: newKey()},
		jose.JSONWebKey{KeyID: "shared", Key: []byte(secret)}, map[string]string{"kty": "future"}, 7, nil,
	}
	keys, err := parseKeys(append([]byte("\uFEFF"), jwksOf(append(unusable, listed("good", newKey()))...)...))
	if len(keys) != 1 || keys[0].id != "good" {
		t.Errorf("got %v and %v", keys, err)
	}
	good := listed("a", newKey())
	for why, data := range map[string][]byte{
		"no public key":            jwksOf(unusable...),
		"not a JWKS":               []byte(`{"issuer":"https://login.test","jwks_uri":"https://login.test/keys"}`),
		"at byte 12":               []byte(`{"keys":[1,]}`),
		"key 1 cannot be read":     jwksOf(map[string]string{"kty": "okp"}),
		"list at most 64":          jwksOf(slices.Repeat([]any{good}, maxKeys+1)...),
		"longer than 262144 bytes": append(jwksOf(good), bytes.Repeat([]byte(" "), maxJWKS)...),
	} {
		if _, err := New(t.Context(), Config{JWKS: fileOf(t, data), Audience: "game"}); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
}

func TestRedirectsAreFollowedAFewTimesAndNeverOutOfTLS(t *testing.T) {
	keys := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(jwksOf(listed("a", newKey()))) })
	plain, mux := httptest.NewServer(keys), http.NewServeMux()
	defer plain.Close()
	mux.Handle("/keys", keys)
	mux.Handle("/moved", http.RedirectHandler("/keys", http.StatusFound))
	mux.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	mux.Handle("/plain", http.RedirectHandler(plain.URL, http.StatusFound))
	secure := httptest.NewUnstartedServer(mux)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	http.DefaultClient.Transport = secure.Client().Transport
	defer func() { http.DefaultClient.Transport = nil }()
	for path, want := range map[string]string{"/moved": "", "/loop": "status 302", "/plain": "status 302", "/typo": "status 404"} {
		_, err := must(sourceAt(secure.URL+path, slog.Default())).read(t.Context())
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", path, err)
		}
	}
}
