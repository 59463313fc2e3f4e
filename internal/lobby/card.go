package lobby

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"time"

	"github.com/sametick/sametick/internal/directory"
	"github.com/sametick/sametick/internal/wait"
)

const (
	// A server renews the keys of its guests every renewInterval, so a name outlives the last sign of its holder by nameHold or a little more.
	renewInterval = 10 * time.Second
	keyLife       = nameHold + renewInterval

	// retired is what a token's key holds once the token is given up, so that no server brings it back from its own memory.
	retired = "retired"
)

// A card is all that one server tells another of who a guest is. A cluster keeps it under the token's key and the name's.
type card struct {
	Digest  string  `json:"digest"`
	Name    string  `json:"name"`
	Account Account `json:"account,omitzero"`
}

// digestOf stands for a secret wherever it is kept.
func digestOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}

func tokenKey(digest string) string { return "token:" + digest }

func (c card) byToken() directory.Claim {
	return directory.Claim{Key: tokenKey(c.Digest), Value: string(encode(c)), Life: keyLife}
}

func (c card) byName() directory.Claim {
	return directory.Claim{Key: "name:" + nameKey(c.Name), Value: string(encode(c)), Life: keyLife}
}

func parseCard(value string) (c card, ok bool) {
	err := json.Unmarshal([]byte(value), &c)
	return c, err == nil && c.Digest != ""
}

// card describes g. The caller holds Lobby.mu.
func (g *guest) card() card { return card{g.digest, g.name, g.account} }

func (l *Lobby) cardOf(g *guest) card {
	l.mu.Lock()
	defer l.mu.Unlock()
	return g.card()
}

func (l *Lobby) guestBy(digest string) *guest {
	l.mu.Lock()
	defer l.mu.Unlock()
	g, _ := l.guests.find(digest)
	return g
}

// recognise brings this server's knowledge of a token up to date with the cluster's. It reports
// false if the cluster may know a token that this server does not.
func (l *Lobby) recognise(digest string) (sure bool, err error) {
	g := l.guestBy(digest)
	if l.node == nil || g != nil && l.seatOf(g) != nil { // A change to a guest is told to the server with its seat.
		return true, nil
	}
	value, unread := l.node.Get(tokenKey(digest))
	if c, ok := parseCard(value); ok && g == nil {
		if g, err = l.adopt(c); err != nil {
			return true, err
		}
	}
	if g != nil {
		l.hold(g)
	}
	return value != "" || unread == nil && l.node.Settled(), nil
}

func (l *Lobby) adopt(c card) (*guest, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.guests.adopt(c)
}

func (l *Lobby) keepNames() {
	for twins := map[string]int{}; wait.For(l.ctx, renewInterval); {
		l.holdNames(func(g *guest) bool { return g.seat != nil || g.sockets > 0 })
		l.noticeTwins(twins)
	}
}

func (l *Lobby) holdNames(chosen func(*guest) bool) {
	var guests []*guest
	l.mu.Lock()
	for _, g := range l.guests.byToken {
		if chosen(g) {
			guests = append(guests, g)
		}
	}
	l.mu.Unlock()
	l.hold(guests...)
}

// hold renews the keys of some guests, or puts them back if they were lost, and dismisses the guests that
// are retired. A name that two took while the directory was down goes to the first, and the other keeps its token.
func (l *Lobby) hold(guests ...*guest) {
	cards, claims := make([]card, len(guests)), make([]directory.Claim, len(guests))
	for i, g := range guests {
		cards[i] = l.cardOf(g)
		claims[i] = cards[i].byToken()
	}
	had, err := l.node.Claim(claims...)
	if err != nil {
		return
	}
	claims = nil
	var seated []*guest
	for i, g := range guests {
		if had[i] == retired {
			l.dismiss(g, cards[i].Digest)
			continue
		}
		if claims = append(claims, cards[i].byName()); l.seatOf(g) != nil {
			seated = append(seated, g)
		}
	}
	_, _ = l.node.Claim(claims...) // If the directory is down, all are held again when it is back.
	_, _ = l.claimSeats(seated...)
}

// dismiss takes away a guest's name and seat on this server, unless it has another token by now.
func (l *Lobby) dismiss(g *guest, digest string) {
	l.mu.Lock()
	same := g.digest == digest
	if same {
		l.guests.remove(g)
	}
	l.mu.Unlock()
	if same {
		l.unseat(g)
	}
}

// retire ends a token on every server, and frees its name unless that has passed to another.
func (l *Lobby) retire(c card) {
	if l.node != nil {
		name := c.byName()
		name.Life = 0
		// If the directory is down, both lapse by themselves.
		_, _ = l.node.Claim(directory.Claim{Key: tokenKey(c.Digest), Value: retired, Over: directory.Anything, Life: keyLife}, name)
		l.node.Spread(c.Digest)
	}
}

// forget drops a token that was retired elsewhere, which this server would put back if the directory lost its
// keys. One with a seat here is left to its renewal, since word of its heir may be on the way.
func (l *Lobby) forget(digest string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if g := l.guests.byToken[digest]; g != nil && g.seat == nil {
		l.guests.remove(g)
	}
}
