package lobby

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
)

// maxNamesakes bounds the numbers that are tried after a name that cannot be refused.
const maxNamesakes = 100

// An Account is what a login says of a player. The zero value is a guest's.
type Account struct {
	// Subject is the login's lasting id for the player, which the game reads with World.Subject.
	Subject string `json:"subject,omitempty"`
	// Name, if set, is the name that the player has to use. It is cut to fit, and numbered if another has it.
	Name string `json:"name,omitempty"`
	// Room, if set, is the id of the only room that the player may join or watch.
	Room string `json:"room,omitempty"`
	// Once, if set, identifies a credential that is good a single time. The lobby refuses
	// any other account with the same Once before the time Until.
	Once  string    `json:"-"`
	Until time.Time `json:"-"`
}

// An error of Config.Authenticate may wrap one of these, so that the page can say what to do.
var (
	// ErrNoLogin means that the request had no credential.
	ErrNoLogin = errors.New("this server takes no guests: sign in first")
	// ErrLoginExpired means that the credential was good once.
	ErrLoginExpired = errors.New("your sign-in has expired: sign in again")
	// ErrLoginUnavailable means that the credential could not be checked, and may well be good.
	ErrLoginUnavailable = errors.New("sign-ins cannot be checked just now: try again in a moment")
)

var errWrongRoom = refuse(http.StatusForbidden, "wrong_room",
	"your sign-in is for one room alone: join that room, or sign in again")

// logins is how a lobby lets people in.
type logins struct {
	authenticate func(*http.Request) (Account, error) // nil if all are guests
	url          string
	used         usedLogins
}

func checkLoginURL(config Config) error {
	if config.LoginURL != "" && config.Authenticate == nil {
		return errors.New("a login's address is of no use to a server that takes guests: say how sign-ins are checked")
	}
	return api.Login{URL: config.LoginURL}.Check()
}

func (l *Lobby) getLogin(*http.Request) (any, error) {
	return api.Login{Required: l.logins.authenticate != nil, URL: l.logins.url}, nil
}

// postName gives a name. One who asks with the token of another name gives that up and keeps its
// account, so that a change of name needs no credential, which may be spent or have expired.
func (l *Lobby) postName(r *http.Request) (any, error) {
	request, err := decode[api.NameRequest](r)
	if err != nil {
		return nil, err
	}
	if err := l.addresses.spend(r, namePace); err != nil {
		return nil, err
	}
	account, former, err := l.accountOf(r)
	if err != nil {
		return nil, err
	}
	name := account.Name
	if name == "" {
		if name, err = server.CleanName(request.Name); err != nil {
			return nil, refuse(http.StatusBadRequest, "bad_name", "%v", err)
		}
	}
	// One who has no choice of name, or no second try, must not be turned away because it is taken.
	tries := 1
	if account.Name != "" || account.Once != "" {
		tries = maxNamesakes
	}
	if account.Once != "" {
		if err := l.useOnce(account.Once, account.Until); err != nil {
			return nil, err
		}
	}
	account.Once, account.Until = "", time.Time{}
	for n := 1; ; n++ {
		identity, err := l.giveName(numbered(name, n), account, former)
		if refusal, ok := errors.AsType[*refusalError](err); !ok || refusal.Code != "name_taken" || n == tries {
			return identity, err
		}
	}
}

// accountOf returns whose a request for a name is, and the guest whose token it bears, if any.
func (l *Lobby) accountOf(r *http.Request) (account Account, former *guest, err error) {
	if former, err := l.beginRequest(r); err == nil {
		defer l.endRequest(former)
		return former.account, former, nil
	}
	if l.logins.authenticate == nil {
		return Account{}, nil, nil
	}
	if account, err = l.logins.authenticate(r); err == nil {
		account, err = account.cleaned()
	}
	if err != nil {
		return Account{}, nil, loginRefusal(err)
	}
	return account, nil, nil
}

func loginRefusal(err error) error {
	switch {
	case errors.Is(err, ErrNoLogin):
		return refuse(http.StatusUnauthorized, "no_login", "%v", err)
	case errors.Is(err, ErrLoginExpired):
		return refuse(http.StatusUnauthorized, "login_expired", "%v", err)
	case errors.Is(err, ErrLoginUnavailable):
		return refuse(http.StatusServiceUnavailable, "login_unavailable", "%v", err)
	}
	return refuse(http.StatusUnauthorized, "bad_login", "%v", err)
}

func (a Account) cleaned() (_ Account, err error) {
	// JSON would turn two subjects that are not text into the same one.
	if len(a.Subject) > server.MaxSubjectLength || !utf8.ValidString(a.Subject) {
		return a, fmt.Errorf("your account's subject is not text of at most %d bytes", server.MaxSubjectLength)
	}
	if a.Name = strings.TrimSpace(a.Name); a.Name != "" {
		if a.Name, err = server.CleanName(cut(a.Name, server.MaxNameLength)); err != nil {
			return a, fmt.Errorf("your account's name will not do: %w", err)
		}
	}
	return a, nil
}

// numbered returns the name for the nth person who wants it.
func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	number := fmt.Sprintf(" %d", n)
	return strings.TrimSpace(cut(name, server.MaxNameLength-len(number))) + number
}

func cut(text string, characters int) string {
	if utf8.RuneCountInString(text) <= characters {
		return text
	}
	return string([]rune(text)[:characters])
}

// is reports whether two accounts are one person's. No two guests are.
func (a Account) is(other Account) bool { return a.Subject != "" && a.Subject == other.Subject }

// mayEnter takes the id of a room, or "" for a new one or one that the lobby picks.
func (a Account) mayEnter(room string) error {
	if a.Room != "" && a.Room != room {
		return errWrongRoom
	}
	return nil
}

// seatPlayer asks the room's keeper for a seat. A room that a player hosts is told no subject: its
// game runs on strangers' machines, which could read them all, and could make up any.
func (r *room) seatPlayer(now time.Duration, g *guest) (sametick.Player, error) {
	if game, runsHere := r.keeper.(*server.Server); runsHere {
		return game.JoinAs(now, g.name, g.account.Subject)
	}
	return r.keeper.Join(now, g.name)
}
