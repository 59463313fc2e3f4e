package lobby

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/sametick/sametick/internal/directory"
)

const (
	// maxUsedLogins bounds the one-use credentials that are remembered. It is ten minutes of 300 sign-ins a second.
	maxUsedLogins = 180_000

	// usedSweepInterval spaces out the scans that forget those which have expired.
	usedSweepInterval = 10 * time.Second

	// clockSkew is how far behind this one another server's clock may be, and still not take a spent credential.
	clockSkew = time.Minute
)

var errLoginUsed = refuse(http.StatusUnauthorized, "login_used", "that sign-in has been used already: sign in again")

// usedLogins holds when each spent credential expires. Keys are hashed, to be of one size and no secret.
type usedLogins struct {
	mu    sync.Mutex
	until map[[sha256.Size]byte]time.Time
	swept time.Time
}

// useOnce spends a credential, or refuses one that is spent. It remembers that until the given time.
// While a cluster's directory is down, each server knows only of those that were spent with it.
func (l *Lobby) useOnce(key string, until time.Time) error {
	if err := l.logins.used.spend(key, until); err != nil || l.node == nil {
		return err
	}
	had, down := l.node.Claim(l.spentClaim(sha256.Sum256([]byte(key)), until))
	if down == nil && had[0] != "" {
		return errLoginUsed
	}
	return nil
}

func (l *Lobby) spentClaim(hash [sha256.Size]byte, until time.Time) directory.Claim {
	// A sum of durations could overflow, and Redis would refuse it.
	return directory.Claim{Key: "login:" + hex.EncodeToString(hash[:]), Value: l.node.ID(), Life: time.Until(until.Add(clockSkew))}
}

// holdSpent tells a directory that has come back of the credentials that were spent with this server.
func (l *Lobby) holdSpent() {
	u := &l.logins.used
	u.mu.Lock()
	spent := maps.Clone(u.until)
	u.mu.Unlock()
	var claims []directory.Claim
	for hash, until := range spent {
		if time.Now().Before(until) {
			claims = append(claims, l.spentClaim(hash, until))
		}
	}
	_, _ = l.node.Claim(claims...) // If it is down again, so is this done again.
}

func (u *usedLogins) spend(key string, until time.Time) error {
	hash, now := sha256.Sum256([]byte(key)), time.Now()
	u.mu.Lock()
	defer u.mu.Unlock()
	if !now.Before(until) { // It could not be remembered, and so would be good for ever.
		return loginRefusal(ErrLoginExpired)
	}
	if now.Sub(u.swept) >= usedSweepInterval {
		u.swept = now
		maps.DeleteFunc(u.until, func(_ [sha256.Size]byte, until time.Time) bool { return !now.Before(until) })
	}
	if now.Before(u.until[hash]) {
		return errLoginUsed
	}
	if len(u.until) >= maxUsedLogins {
		return serverFull("one-use sign-ins that have yet to expire", maxUsedLogins)
	}
	if u.until == nil {
		u.until = map[[sha256.Size]byte]time.Time{}
	}
	u.until[hash] = until
	return nil
}
