package lobby

import (
	"net/http"
	"net/netip"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
)

const (
	// barTime outlasts a round, and is short enough for a kick by mistake to need no undoing.
	barTime = 10 * time.Minute

	// maxBars bounds the kicks that a room remembers. The oldest give way.
	maxBars = 256

	kickReason = "the room’s owner removed you from the room"
)

var (
	errNotOwner = refuse(http.StatusForbidden, "not_owner",
		"only the room’s owner can remove a player: that is whoever has been in it longest")
	errNoPlayer = refuse(http.StatusNotFound, "no_player",
		"nobody else in your room has that name: they may have left")
	// The lobby could take the seat away, but not the direct paths on which the match runs.
	errHostedKick = refuse(http.StatusBadRequest, "bad_request",
		"nobody can be removed from a room that a player hosts: open another room instead")
)

// A bar keeps someone who was kicked from coming back. A new name costs nothing, so it holds their address and their subject too.
type bar struct {
	name    string // as nameKey gives it
	account Account
	network netip.Prefix // not valid if it is the owner's too, as behind a proxy, where it would bar everyone
	until   time.Duration
}

func (l *Lobby) postKick(r *http.Request, g *guest) (any, error) {
	request, err := decode[api.NameRequest](r)
	if err != nil {
		return nil, err
	}
	s := l.seatOf(g)
	if s == nil {
		return nil, errNotOwner
	}
	return nil, s.room.ask(func(now time.Duration) error { return s.room.kick(now, s, request.Name) })
}

// kick is for the holder of the oldest seat, connected or not. The world's RoomOwner passes
// to another during a reload, who could otherwise use that moment to take the room.
func (r *room) kick(now time.Duration, by *seat, name string) error {
	game, runsHere := r.keeper.(*server.Server)
	if !runsHere {
		return errHostedKick
	}
	if r.seats[0] != by {
		return errNotOwner
	}
	key, all := nameKey(name), r.everyone()
	i := slices.IndexFunc(all, func(s *seat) bool { return s != by && s.guest.key == key })
	if i < 0 {
		return errNoPlayer
	}
	gone, added := all[i], bar{name: key, until: now + barTime}
	if !gone.guest.account.is(by.guest.account) {
		added.account = gone.guest.account
	}
	r.lobby.mu.Lock()
	if gone.guest.network != by.guest.network {
		added.network = gone.guest.network
	}
	r.lobby.mu.Unlock()
	r.expel(now, game, gone, added, kickReason)
	return nil
}

// expel takes a seat away, tells its holder why, and keeps them out.
func (r *room) expel(now time.Duration, game *server.Server, gone *seat, added bar, reason string) {
	r.lobby.mu.Lock()
	gone.guest.ended = reason
	r.lobby.mu.Unlock()
	if len(r.bars) == maxBars {
		r.bars = slices.Delete(r.bars, 0, 1)
	}
	r.bars = append(r.bars, added)
	game.Kick(now, gone.player, reason)
}

// barred returns why g may not take a new seat here, if it may not.
func (r *room) barred(now time.Duration, g *guest) error {
	network := r.lobby.networkOf(g)
	for _, b := range slices.Backward(r.bars) {
		if now < b.until && (b.name == g.key || b.account.is(g.account) || b.network.IsValid() && b.network == network) {
			return refuse(http.StatusForbidden, "kicked",
				"this room’s owner or the server’s operator removed you, or someone at your address: pick another room, or wait %d min",
				(b.until-now+time.Minute-1)/time.Minute)
		}
	}
	return nil
}
