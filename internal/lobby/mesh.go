package lobby

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/api"
	"github.com/sametick/sametick/internal/server"
)

// gatherTime is how long a hosted room that has moved waits for its members, before it tells any who is there.
// One who is relayed, and back first, would otherwise take the host to have gone.
const gatherTime = 2 * time.Second

// A mesh is the keeper of a room that runs in a player's browser. It knows nothing
// of the game: it says who is there, and passes on what they send each other.
type mesh struct {
	seats    int
	onVacate func(sametick.Player)
	members  []*member // in order of peer
	lastPeer api.Peer
	host     api.Peer
	gathered time.Duration // when members are awaited no longer

	room, server relayLimits
}

// A member is one seat of a mesh. Its allowances outlast its sockets, so that
// connecting again does not refill them.
type member struct {
	api.Member
	outbox         *outbox       // nil while no socket is open
	heldUntil      time.Duration // matters only then
	awaited        bool          // it was connected to the room's last server
	follows        api.Peer
	texts, packets allowance
	relayed        map[api.Peer]relayAllowance
}

// newMesh refuses here what the host's server.New would refuse later.
func newMesh(config server.Config, shared relayLimits) (*mesh, error) {
	if config.Seats > maxHostedSeats {
		return nil, fmt.Errorf("a hosted room cannot seat %d: use at most %d", config.Seats, maxHostedSeats)
	}
	if err := config.Check(); err != nil {
		return nil, err
	}
	return &mesh{
		seats: config.Seats, onVacate: config.OnVacate,
		room: relayLimits{roomRelay.allowance(), roomSignals.allowance()}, server: shared,
	}, nil
}

func (m *mesh) Join(now time.Duration, name string) (sametick.Player, error) {
	if len(m.members) == m.seats {
		return 0, server.ErrFull
	}
	m.lastPeer++
	m.members = append(m.members, &member{
		Member: api.Member{Peer: m.lastPeer, Name: name}, heldUntil: now + server.SeatHold,
		texts: textPace.allowance(), packets: meshPace.allowance(), relayed: map[api.Peer]relayAllowance{},
	})
	return sametick.Player(m.lastPeer), nil
}

func (m *mesh) Leave(now time.Duration, p sametick.Player) {
	gone := m.member(api.Peer(p))
	m.disconnect(now, gone, gone.outbox)
	m.members = slices.DeleteFunc(m.members, func(other *member) bool { return other == gone })
	for _, other := range m.members {
		delete(other.relayed, gone.Peer)
	}
	if gone.awaited {
		m.announce()
	}
	m.onVacate(p)
}

// Advance frees the seats of those who did not come back. A hold that begins
// after it cannot end before the time that it returns.
func (m *mesh) Advance(now time.Duration) (next time.Duration) {
	next = now + server.SeatHold
	if m.gathering() && now < m.gathered {
		next = m.gathered
	} else if m.gathering() {
		m.await(now, nil)
		m.announce()
	}
	for _, held := range slices.Clone(m.members) {
		switch {
		case held.outbox != nil:
		case held.heldUntil <= now:
			m.Leave(now, sametick.Player(held.Peer))
		default:
			next = min(next, held.heldUntil)
		}
	}
	return next
}

func (m *mesh) await(now time.Duration, peers []api.Peer) {
	m.gathered = now + gatherTime
	for _, one := range m.members {
		one.awaited = slices.Contains(peers, one.Peer)
	}
}

func (m *mesh) gathering() bool {
	return slices.ContainsFunc(m.members, func(one *member) bool { return one.awaited })
}

// Close gives no reason, since the match goes on without the lobby.
func (m *mesh) Close(time.Duration, string) {
	for _, connected := range m.connected() {
		connected.outbox.hangUp()
	}
}

func (m *mesh) member(peer api.Peer) *member {
	if i := slices.IndexFunc(m.members, func(other *member) bool { return other.Peer == peer }); i >= 0 {
		return m.members[i]
	}
	return nil
}

func (m *mesh) connected() []*member {
	return slices.DeleteFunc(slices.Clone(m.members), func(other *member) bool { return other.outbox == nil })
}

// connect gives a member a socket in place of any that it had. The page behind
// it may be a new one, so it follows nobody until it says so.
func (m *mesh) connect(who *member, box *outbox) {
	if who.outbox != nil {
		who.outbox.hangUp()
	}
	who.outbox, who.follows, who.awaited = box, 0, false
	m.announce()
}

// disconnect does nothing if the socket has been replaced.
func (m *mesh) disconnect(now time.Duration, who *member, box *outbox) {
	if box == nil || who.outbox != box {
		return
	}
	box.hangUp()
	who.outbox, who.heldUntil = nil, now+server.SeatHold
	m.announce()
}

func (m *mesh) follow(who *member, host api.Peer) {
	if who.follows = host; m.elect() != m.host {
		m.announce()
	}
}

// elect returns the connected member that follows itself and that most others
// follow. One member's word is thus not enough to send newcomers to it.
func (m *mesh) elect() api.Peer {
	connected, votes := m.connected(), map[api.Peer]int{}
	for _, voter := range connected {
		votes[voter.follows]++
	}
	best, most := api.Peer(0), 0
	for _, c := range connected {
		if n := votes[c.Peer]; c.follows == c.Peer && (n > most || n == most && c.Peer == m.host) {
			best, most = c.Peer, n
		}
	}
	return best
}

func (m *mesh) announce() {
	if m.host = m.elect(); m.gathering() {
		return
	}
	connected, news := m.connected(), api.Members{Type: "members", Host: m.host}
	for _, c := range connected {
		news.Members = append(news.Members, c.Member)
	}
	text := encode(news)
	for _, c := range connected {
		c.outbox.setMembers(text)
	}
}

// encode is for the lobby's own messages, whose strings, integers and booleans always encode.
func encode(message any) []byte {
	text, _ := json.Marshal(message)
	return text
}
