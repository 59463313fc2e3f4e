package lobby

import (
	"crypto/rand"
	"net/http"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/directory"
)

func errNameTaken(name string) error {
	return refuse(http.StatusConflict, "name_taken", "the name “%s” is taken: choose another", name)
}

// A replacement tells the server with a guest's seat that the guest's token has given way to another.
type replacement struct {
	Digest string `json:"digest"`
	Heir   card   `json:"heir"`
}

// giveName registers a name, in place of former's if that is not nil.
func (l *Lobby) giveName(name string, account Account, former *guest) (_ api.Naming, err error) {
	token := rand.Text()
	c := card{digestOf(token), name, account}
	var ousted []card
	if former != nil {
		ousted = append(ousted, l.cardOf(former))
		if !l.claimHeir(ousted[0], c, keyLife) {
			return api.Naming{}, errUnknownToken
		}
		defer func() {
			if err != nil {
				l.claimHeir(ousted[0], c, 0)
			}
		}()
	}
	holder, err := l.claimName(c, ousted)
	if err != nil {
		return api.Naming{}, err
	}
	g, err := l.enrol(c, former)
	if err != nil {
		l.unclaimName(c, holder)
		return api.Naming{}, err
	}
	if holder != nil && (former == nil || holder.Digest != ousted[0].Digest) {
		ousted = append(ousted, *holder)
	}
	l.succeed(g, ousted)
	naming := api.Naming{Servers: l.servers()}
	l.mu.Lock()
	defer l.mu.Unlock()
	naming.Identity = g.identity()
	naming.Token = token
	return naming, nil
}

// claimHeir reports false if a token is being traded in at another server, which would make two sign-ins of one.
func (l *Lobby) claimHeir(old, heir card, life time.Duration) bool {
	if l.node == nil {
		return true
	}
	had, down := l.node.Claim(directory.Claim{Key: "heir:" + old.Digest, Value: heir.Digest, Life: life})
	return down != nil || had[0] == ""
}

// enrol registers a name on this server, and frees the seats of the guests that lose theirs by it.
func (l *Lobby) enrol(c card, former *guest) (*guest, error) {
	l.mu.Lock()
	g, replaced, err := l.guests.add(c, former)
	l.mu.Unlock()
	for _, gone := range replaced {
		l.unseat(gone)
	}
	return g, err
}

func (l *Lobby) unseat(g *guest) {
	g.moving.Lock()
	defer g.moving.Unlock()
	_ = l.seatOf(g).leave()
}

// claimName takes a name in the cluster, and returns who had it if that is the same person.
// While the directory is down, a name need only be free on this server.
func (l *Lobby) claimName(c card, former []card) (holder *card, err error) {
	if l.node == nil {
		return nil, nil
	}
	claim := c.byName()
	had, down := l.node.Claim(claim)
	if down == nil && had[0] != "" {
		other, _ := parseCard(had[0])
		if other.Account.is(c.Account) || len(former) > 0 && former[0].Digest == other.Digest {
			holder = &other
		} else if !l.isRetired(other.Digest) { // A renewal can put a name back just after it was given up.
			return nil, errNameTaken(c.Name)
		}
		claim.Over = had[0]
		if had, down = l.node.Claim(claim); down == nil && had[0] != "" && had[0] != claim.Over {
			return nil, errNameTaken(c.Name)
		}
	}
	l.forgetRetired(nameKey(c.Name))
	return holder, nil
}

// forgetRetired drops this server's memory of a name that was given up at another.
func (l *Lobby) forgetRetired(key string) {
	l.mu.Lock()
	g := l.guests.byName[key]
	l.mu.Unlock()
	if g == nil {
		return
	}
	if digest := l.cardOf(g).Digest; l.isRetired(digest) {
		l.dismiss(g, digest)
	}
}

func (l *Lobby) isRetired(digest string) bool {
	value, _ := l.node.Get(tokenKey(digest))
	return value == retired
}

func (l *Lobby) unclaimName(c card, holder *card) {
	if l.node == nil {
		return
	}
	claim := c.byName()
	if claim.Life = 0; holder != nil {
		claim = holder.byName()
		claim.Over = c.byName().Value
	}
	_, _ = l.node.Claim(claim) // If the directory is down, the claim lapses by itself.
}

// succeed makes a new token known to the cluster, and ends those that it replaces.
func (l *Lobby) succeed(heir *guest, ousted []card) {
	if l.node == nil {
		return
	}
	l.holdHeir(heir)
	for _, old := range ousted {
		l.tellSeat(old.Digest, heir)
		l.retire(old)
	}
}

// holdHeir first waits for any move of the heir's room, which may have been packed with the old token.
func (l *Lobby) holdHeir(heir *guest) {
	if s := l.seatOf(heir); s != nil {
		_ = s.room.awaitMove()
	}
	l.hold(heir)
}

// tellSeat tells the server with a token's seat of its heir.
func (l *Lobby) tellSeat(digest string, heir *guest) {
	r := &replacement{digest, l.cardOf(heir)}
	if server, _ := l.node.Get(seatKey(digest)); server == l.node.ID() {
		l.replace(r) // It may have just moved here.
	} else {
		l.notify(server, call{Replace: r})
	}
}

// replace hands a guest's seat to its heir if that has the same name and account, and otherwise frees it.
func (l *Lobby) replace(r *replacement) {
	old := l.guestBy(r.Digest)
	if old == nil || r.Heir.Digest == r.Digest {
		return
	}
	if heir, err := l.enrol(r.Heir, old); err == nil {
		l.holdHeir(heir)
		l.tellSeat(r.Digest, heir) // It may have just moved on.
	} else {
		l.dismiss(old, r.Digest)
	}
}
