package lobby

import (
	"net/netip"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
)

// nameHold is how long a name outlives the last sign of its holder. It matches
// the hold on a seat, so that a player who drops loses both together.
const nameHold = server.SeatHold

// A guest is someone who holds a name.
type guest struct {
	name            string
	key             string  // the name as nameKey gives it
	account         Account // all that it has from its login
	joins, connects allowance

	// moving is held while the guest changes seats, so that it never ends up with two.
	moving sync.Mutex

	// These are guarded by Lobby.mu.
	digest   string // of its token
	seat     *seat
	spare    []*seat // that gave way to it, and are yet to be left
	ticket   *ticket
	sockets  int
	requests int
	lastSeen time.Time
	network  netip.Prefix // that its last request came from
	ended    string       // why its last seat was taken away, until it has another
	satHere  bool         // its last seat was on this server, as far as this one has heard
	movedTo  string       // the server to which that seat has gone with its room, until it has another
}

func (g *guest) lapsed() bool {
	return g.seat == nil && g.sockets == 0 && g.requests == 0 && time.Since(g.lastSeen) >= nameHold
}

// identity describes g, without its token. The caller holds Lobby.mu.
func (g *guest) identity() api.Identity {
	me := api.Identity{Name: g.name, Ended: g.ended, Fixed: g.account.Name != "", Only: g.account.Room}
	if g.seat != nil {
		me.Room, me.Spectating = g.seat.room.id, g.seat.spectates
	}
	return me
}

// A register holds the names in use. Lapsed ones are forgotten when they are
// looked for, and by a sweep as new ones are given.
type register struct {
	byToken map[string]*guest // by its digest
	byName  map[string]*guest
	tickets map[string]*ticket // by their secrets
	swept   time.Time
}

func newRegister() register {
	return register{byToken: map[string]*guest{}, byName: map[string]*guest{}, tickets: map[string]*ticket{}}
}

// nameKey is the same for names that differ only in case, spacing or characters that
// are not drawn, which a scoreboard would not tell apart.
func nameKey(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, name)
	return strings.ToLower(strings.ToUpper(strings.Join(strings.Fields(name), " ")))
}

// add gives a name, in place of former's if that is not nil. Whoever holds the name already may ask for it
// again, as from a new tab, and if nothing else differs has the same guest and seat under a new token.
// The guests that are replaced still have their seats.
func (r *register) add(c card, former *guest) (g *guest, replaced []*guest, err error) {
	r.sweep()
	holder := r.byName[nameKey(c.Name)]
	switch held := r.present(holder); {
	case former != nil && !r.present(former):
		return nil, nil, errUnknownToken
	case held && holder != former && !holder.account.is(c.Account):
		return nil, nil, errNameTaken(c.Name)
	case !held && former == nil && len(r.byToken) >= maxNames:
		return nil, nil, serverFull("names", maxNames)
	case former != nil && former.name == c.Name && former.account == c.Account:
		g = former
	case held && holder.name == c.Name && holder.account == c.Account:
		g = holder
	default:
		g = newGuest(c)
	}
	for _, old := range []*guest{holder, former} {
		if r.present(old) {
			if r.remove(old); old != g {
				replaced = append(replaced, old)
			}
		}
	}
	r.put(g, c.Digest)
	return g, replaced, nil
}

func newGuest(c card) *guest {
	return &guest{name: c.Name, key: nameKey(c.Name), account: c.Account, joins: seatPace.allowance(), connects: socketPace.allowance()}
}

func (r *register) put(g *guest, digest string) {
	g.digest, g.lastSeen = digest, time.Now()
	r.byToken[digest], r.byName[g.key] = g, g
}

// adopt returns the guest that another server gave a name to. That counts even if someone here has the same.
func (r *register) adopt(c card) (*guest, error) {
	if g, err := r.find(c.Digest); err == nil {
		g.lastSeen = time.Now()
		return g, nil
	}
	if r.sweep(); len(r.byToken) >= maxNames {
		return nil, serverFull("names", maxNames)
	}
	g := newGuest(c)
	r.put(g, c.Digest)
	return g, nil
}

func (r *register) find(digest string) (*guest, error) {
	if g := r.byToken[digest]; r.present(g) {
		return g, nil
	}
	return nil, errUnknownToken
}

// present reports whether g still holds its name, and forgets it if that has lapsed.
func (r *register) present(g *guest) bool {
	if g != nil && g.lapsed() {
		r.remove(g)
	}
	return g != nil && r.byToken[g.digest] == g
}

func (r *register) remove(g *guest) {
	r.void(g)
	if r.byToken[g.digest] == g {
		delete(r.byToken, g.digest)
	}
	if r.byName[g.key] == g {
		delete(r.byName, g.key)
	}
}

func (r *register) sweep() {
	if time.Since(r.swept) < sweepInterval {
		return
	}
	r.swept = time.Now()
	for _, g := range r.byToken {
		r.present(g)
	}
}

func (l *Lobby) networkOf(g *guest) netip.Prefix {
	l.mu.Lock()
	defer l.mu.Unlock()
	return g.network
}

// beginSocket counts a socket of g, which keeps its name until endSocket. Someone
// who only watches may have no name, and then g is nil. The caller holds mu.
func (l *Lobby) beginSocket(g *guest) error {
	if g != nil {
		if g.sockets >= maxSockets {
			return errTooManySockets
		}
		if err := g.connects.spend(); err != nil {
			return err
		}
	}
	if err := l.begin(); err != nil {
		return err
	}
	if g != nil {
		g.sockets++
	}
	return nil
}

func (l *Lobby) endSocket(g *guest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if g != nil {
		g.sockets--
		g.lastSeen = time.Now()
	}
	l.running.Done()
}
