package login

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/sametick/sametick/internal/lobby"
)

// lastExpiry, in seconds, is in the year 5138. As milliseconds it is in 1973, so a later one
// is in those by mistake, and would let its token in for ever.
const lastExpiry = 1e11

var errAlgorithm = refused("it is signed by an algorithm that this server does not take")

func refused(why string) error { return fmt.Errorf("your sign-in is not valid here, since %s", why) }

// explain puts the library's error in words of ours, since its own may quote the token.
// Expiry comes last: signing in again would mend nothing else.
func explain(err error) error {
	switch {
	case errors.Is(err, jwt.ErrTokenMalformed):
		return refused("it is not a JWT")
	case errors.Is(err, jwt.ErrTokenUnverifiable):
		return errAlgorithm
	case errors.Is(err, jwt.ErrTokenSignatureInvalid):
		return refused("its signature is wrong")
	case errors.Is(err, jwt.ErrTokenRequiredClaimMissing):
		return refused("it lacks an expiry (exp), an audience (aud) or the issuer (iss) that this server wants")
	case errors.Is(err, jwt.ErrTokenInvalidAudience):
		return refused("it is meant for another audience")
	case errors.Is(err, jwt.ErrTokenInvalidIssuer):
		return refused("it is from another issuer")
	case errors.Is(err, jwt.ErrTokenNotValidYet):
		return refused("its time has not come yet")
	case errors.Is(err, jwt.ErrTokenExpired):
		return lobby.ErrLoginExpired
	}
	return refused("its exp or nbf is not a number, or its aud or iss is not text")
}

// accountIn reads the claims of a token that has passed the parser's checks.
func accountIn(claims jwt.MapClaims) (lobby.Account, error) {
	var texts [3]string
	for i, name := range [...]string{"sub", "name", "room"} {
		var ok bool
		if texts[i], ok = claims[name].(string); !ok && claims[name] != nil {
			return lobby.Account{}, refused("its " + name + " is not text")
		}
	}
	if texts[0] == "" {
		return lobby.Account{}, refused("it has no subject (sub)")
	}
	if expiry, _ := claims["exp"].(float64); expiry > lastExpiry {
		return lobby.Account{}, refused("its expiry (exp) is not in seconds")
	}
	return lobby.Account{Subject: texts[0], Name: texts[1], Room: texts[2]}, nil
}

// singleUse returns what tells a token from all others, and when it stops being accepted. The
// signature has no part in that, since anyone can spell one another way that is just as good.
func singleUse(token string, claims jwt.MapClaims) (key string, until time.Time) {
	key = token[:strings.LastIndexByte(token, '.')]
	if id, _ := claims["jti"].(string); id != "" {
		key = fmt.Sprintf("%q %q", claims["sub"], id)
	}
	expiry, _ := claims.GetExpirationTime() // The parser has checked it.
	return key, expiry.Add(leeway)
}
