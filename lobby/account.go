//go:build !js

package lobby

import (
	"net/http"

	inner "github.com/sametick/sametick/internal/lobby"
)

// An Account is what a login says of a player. The zero value is a guest's.
type Account struct {
	// Subject is the login's lasting id for the player, which the game reads with World.Subject.
	Subject string
	// Name, if set, is the name that the player has to use. It is cut to fit, and numbered if another has it.
	Name string
	// Room, if set, is the id of the only room that the player may join or watch.
	Room string
}

// An error of Config.Authenticate may wrap one of these, so that the page can say what to do.
var (
	// ErrNoLogin means that the request had no credential.
	ErrNoLogin = inner.ErrNoLogin
	// ErrLoginExpired means that the credential was good once.
	ErrLoginExpired = inner.ErrLoginExpired
	// ErrLoginUnavailable means that the credential could not be checked, and may well be good.
	ErrLoginUnavailable = inner.ErrLoginUnavailable
)

func authenticator(own func(*http.Request) (Account, error)) func(*http.Request) (inner.Account, error) {
	if own == nil {
		return nil
	}
	return func(r *http.Request) (inner.Account, error) {
		account, err := own(r)
		return inner.Account{Subject: account.Subject, Name: account.Name, Room: account.Room}, err
	}
}
