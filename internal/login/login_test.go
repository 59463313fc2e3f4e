package login

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"maps"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"go.uber.org/goleak"

	"github.com/sametick/sametick/internal/lobby"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const secret = "a secret of thirty-two bytes, no"

type claims = jwt.MapClaims

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func in(d time.Duration) int64 { return time.Now().Add(d).Unix() }

// mint signs a good token, but for some changes. A claim of nil is left out.
func mint(algorithm string, key any, id string, changes claims) string {
	all := claims{"sub": "user|ada", "aud": "game", "iss": "studio", "exp": in(time.Minute)}
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_ string, v any) bool { return v == nil })
	token := jwt.NewWithClaims(jwt.GetSigningMethod(algorithm), all)
	if id != "" {
		token.Header["kid"] = id
	}
	return must(token.SignedString(key))
}

func shared(changes claims) string { return mint("HS256", []byte(secret), "", changes) }

func sharing(t testing.TB) *Verifier {
	return must(New(t.Context(), Config{Secret: secret, Audience: "game", Issuer: "studio"}))
}

func assertAccepted(t *testing.T, v *Verifier, token string) {
	t.Helper()
	if account, err := v.Verify(t.Context(), token); err != nil || account.Subject != "user|ada" {
		t.Errorf("got %+v and %v", account, err)
	}
}

func assertRefused(t *testing.T, v *Verifier, token, why string) {
	t.Helper()
	account, err := v.Verify(t.Context(), token)
	if err == nil || !strings.Contains(err.Error(), why) || account != (lobby.Account{}) {
		t.Fatalf("got %+v and %v, want a refusal that says %q", account, err, why)
	}
	for part := range strings.SplitSeq(token, ".") {
		if len(part) > 8 && strings.Contains(err.Error(), part) {
			t.Errorf("the refusal quotes the token: %v", err)
		}
	}
}

func TestAGoodTokenGivesItsAccount(t *testing.T) {
	v := sharing(t)
	for _, algorithm := range secretAlgorithms {
		assertAccepted(t, v, mint(algorithm, []byte(secret), "", claims{"aud": []string{"shop", "game"}}))
	}
	account, err := v.Verify(t.Context(), shared(claims{"name": "Ada", "room": "k3x7", "SUB": "user|bo", "Room": "other"}))
	if account != (lobby.Account{Subject: "user|ada", Name: "Ada", Room: "k3x7"}) {
		t.Errorf("got %+v and %v", account, err)
	}
}

func TestABadTokenIsRefusedWithItsCause(t *testing.T) {
	good, another := strings.Split(shared(nil), "."), strings.Split(shared(claims{"sub": "admin"}), ".")
	headed := func(header string) string {
		signed := base64.RawURLEncoding.EncodeToString([]byte(header)) + "." + good[1]
		return signed + "." + base64.RawURLEncoding.EncodeToString(must(jwt.SigningMethodHS256.Sign(signed, []byte(secret))))
	}
	for name, c := range map[string]struct{ token, why string }{
		"none":                  {"", "takes no guests"},
		"not a JWT":             {"hunter2hunter2", "not a JWT"},
		"too long":              {shared(claims{"pad": strings.Repeat("x", maxToken)}), "longer than 8192 bytes"},
		"expired":               {shared(claims{"exp": in(-time.Minute)}), "has expired"},
		"not yet valid":         {shared(claims{"nbf": in(time.Minute)}), "has not come yet"},
		"without an expiry":     {shared(claims{"exp": nil}), "lacks an expiry"},
		"with an expiry of 0":   {shared(claims{"exp": 0}), "expir"},
		"with an expiry in ms":  {shared(claims{"exp": time.Now().UnixMilli()}), "not in seconds"},
		"with an expiry a text": {shared(claims{"exp": "tomorrow"}), "not a number"},
		"another secret's":      {mint("HS256", []byte(secret+"!"), "", nil), "signature is wrong"},
		"forged and expired":    {mint("HS256", []byte(secret+"!"), "", claims{"exp": in(-time.Hour)}), "signature is wrong"},
		"with changed claims":   {good[0] + "." + another[1] + "." + good[2], "signature is wrong"},
		"with no signature":     {good[0] + "." + good[1] + ".", "signature is wrong"},
		"of algorithm none":     {mint("none", jwt.UnsafeAllowNoneSignatureType, "", nil), "algorithm"},
		"of algorithm None":     {headed(`{"alg":"None"}`), "algorithm"},
		"of no algorithm":       {headed(`{}`), "algorithm"},
		"of a public key":       {mint("ES256", newCurveKey(elliptic.P256()), "", nil), "algorithm"},
		"with an extension":     {headed(`{"alg":"HS256","crit":["b64"]}`), "extension"},
		"for another audience":  {shared(claims{"aud": "shop"}), "another audience"},
		"for no audience":       {shared(claims{"aud": nil}), "an audience"},
		"from another issuer":   {shared(claims{"iss": "rival"}), "another issuer"},
		"from no issuer":        {shared(claims{"iss": nil}), "the issuer"},
		"without a subject":     {shared(claims{"sub": nil}), "no subject"},
		"with a number for one": {shared(claims{"sub": 7}), "sub is not text"},
		"for a list of rooms":   {shared(claims{"room": []string{"a"}}), "room is not text"},
	} {
		t.Run(name, func(t *testing.T) { assertRefused(t, sharing(t), c.token, c.why) })
	}
}

func TestClocksMayDifferByTheLeewayAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := sharing(t)
		assertAccepted(t, v, shared(claims{"exp": in(time.Second - leeway), "nbf": in(leeway)}))
		assertRefused(t, v, shared(claims{"nbf": in(leeway + time.Second)}), "has not come yet")
		if _, err := v.Verify(t.Context(), shared(claims{"exp": in(-leeway)})); !errors.Is(err, lobby.ErrLoginExpired) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOnlyABearerTokenIsACredential(t *testing.T) {
	token := shared(nil)
	for header, want := range map[string]error{
		"Bearer " + token: nil, "bearer  " + token: nil, "": lobby.ErrNoLogin, "Bearer": lobby.ErrNoLogin, "Basic " + token: lobby.ErrNoLogin,
	} {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/names", nil)
		r.Header.Set("Authorization", header)
		if _, err := sharing(t).Authenticate(r); !errors.Is(err, want) {
			t.Errorf("%.10q gave %v", header, err)
		}
	}
}

func TestAMistakeInTheConfigSaysWhatToDo(t *testing.T) {
	for why, config := range map[string]Config{
		"give one of the two":   {Audience: "game"},
		"a secret or with":      {Audience: "game", Secret: secret, JWKS: "keys.json"},
		"need an audience":      {Secret: secret},
		"use at least 32":       {Audience: "game", Secret: secret[1:]},
		"not a shared secret":   {Audience: "game", Secret: "-----BEGIN PUBLIC KEY-----\n" + secret},
		"as a file or as https": {Audience: "game", JWKS: t.TempDir() + "/missing.json"},
		"give a JWKS as a file": {Audience: "game", JWKS: t.TempDir()},
		"not a JWKS's address":  {Audience: "game", JWKS: "ftp://login.test/keys"},
	} {
		if _, err := New(t.Context(), config); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
}

func newCurveKey(curve elliptic.Curve) *ecdsa.PrivateKey {
	return must(ecdsa.GenerateKey(curve, rand.Reader))
}

// mirrored returns an ES256 token with the other signature that anyone can make from the first.
func mirrored(token string) string {
	cut := strings.LastIndexByte(token, '.') + 1
	signature := must(base64.RawURLEncoding.DecodeString(token[cut:]))
	s := new(big.Int).SetBytes(signature[32:])
	s.Sub(elliptic.P256().Params().N, s).FillBytes(signature[32:])
	return token[:cut] + base64.RawURLEncoding.EncodeToString(signature)
}

func TestAOneUseTokenIsKnownHoweverItsSignatureIsSpelled(t *testing.T) {
	key := newCurveKey(elliptic.P256())
	v := must(New(t.Context(), Config{JWKS: fileOf(t, jwksOf(listed("a", key))), Audience: "game", Once: true}))
	use := func(token string) lobby.Account { return must(v.Verify(t.Context(), token)) }
	expiry := in(time.Minute)
	token := mint("ES256", key, "a", claims{"exp": expiry})
	if first := use(token); first.Once == "" || first != use(mirrored(token)) || !first.Until.Equal(time.Unix(expiry, 0).Add(leeway)) {
		t.Errorf("the token gave %+v, and its twin %+v", first, use(mirrored(token)))
	}
	once := func(changes claims) string { return use(mint("ES256", key, "a", changes)).Once }
	if once(claims{"jti": "1"}) != once(claims{"jti": "1", "name": "Ada"}) || once(claims{"jti": "1"}) == once(claims{"jti": "2"}) ||
		once(claims{"jti": "1"}) == once(claims{"jti": "1", "sub": "user|bo"}) {
		t.Error("tokens are not told apart by their subject and their jti")
	}
}
