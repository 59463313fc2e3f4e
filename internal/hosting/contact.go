package hosting

import (
	"cmp"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/server"
)

const (
	// doubtAfter is how long a member may be silent and still count as heard: three stances at the least.
	doubtAfter = 600 * time.Millisecond
	// stallSlack is how late Advance may be before the member is taken not to have been running.
	stallSlack = 100 * time.Millisecond
	// maxContacts bounds what strangers can make a member remember. It is several times the largest hosted room.
	maxContacts = 128
	// reorderSpan is how far back a stance's serial can be and show that it was overtaken, and not that its sender has started again.
	reorderSpan = 1 << 12
)

// A Path says how a peer is reached.
type Path uint8

// The paths.
const (
	Gone Path = iota
	Relayed
	Direct
)

// A Contact is a peer to keep a path to.
type Contact struct {
	Peer Peer
	// Dial says that it is for this machine to open the path.
	Dial bool
}

// A contact is what a member knows of another.
type contact struct {
	peer   Peer
	name   string
	direct bool

	stance stance // the newest
	serial uint32
	heard  time.Duration
	known  bool // it has been heard, and not since found to be gone

	needed, listed  bool // by this member, and by either
	told            stance
	toldAt, changed time.Duration

	// The last session that it asked of this member, and whether the room was full then.
	answered uint32
	refused  bool
}

func (c *contact) note(now time.Duration) { c.heard, c.known = now, true }

// fresh reports whether the contact's stance can be relied on. A nil contact's cannot.
func (c *contact) fresh(now time.Duration) bool {
	return c != nil && c.known && now-c.heard < doubtAfter && !c.stance.leaving
}

func (c *contact) hosts(now time.Duration) bool { return c.fresh(now) && c.stance.host == c.peer }

func (c *contact) follows(now time.Duration, host Peer) bool {
	return c.fresh(now) && c.stance.host == host
}

// wanted reports whether the contact has asked to be kept in touch, and may yet come back if it is silent.
func (c *contact) wanted(now time.Duration) bool {
	return c.known && c.stance.needed && !c.stance.leaving && now-c.heard < server.SeatHold
}

type contacts struct {
	list []*contact // in order of peer
}

func (cs *contacts) search(peer Peer) (int, bool) {
	return slices.BinarySearchFunc(cs.list, peer, func(c *contact, peer Peer) int { return cmp.Compare(c.peer, peer) })
}

func (cs *contacts) find(peer Peer) *contact {
	if i, ok := cs.search(peer); ok {
		return cs.list[i]
	}
	return nil
}

// get returns a peer's contact, which may be new. If there are too many, the one that matters least gives way.
func (cs *contacts) get(peer Peer) *contact {
	if c := cs.find(peer); c != nil {
		return c
	}
	if len(cs.list) >= maxContacts {
		least := slices.MinFunc(cs.list, func(a, b *contact) int {
			return cmp.Or(compareBools(a.needed, b.needed), compareBools(a.listed, b.listed), cmp.Compare(a.heard, b.heard))
		})
		cs.list = slices.DeleteFunc(cs.list, func(c *contact) bool { return c == least })
	}
	i, _ := cs.search(peer)
	cs.list = slices.Insert(cs.list, i, &contact{peer: peer})
	return cs.list[i]
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

func (cs *contacts) hear(now time.Duration, from Peer, data []byte) {
	s, serial, ok := readStance(data)
	if !ok {
		return
	}
	if c := cs.get(from); c.serial == 0 || c.serial-serial >= reorderSpan {
		c.stance, c.serial = s, serial
		c.note(now)
	}
}

// excuse leaves a stall out of every silence.
func (cs *contacts) excuse(now, stall time.Duration) {
	for _, c := range cs.list {
		c.heard = min(c.heard+stall, now)
	}
}

// need says which peers the member must be in touch with, in place of those that it named before.
func (m *Member) need(peers ...Peer) {
	for _, c := range m.contacts.list {
		c.needed = false
	}
	for _, peer := range peers {
		if peer != 0 && peer != m.config.Self {
			m.contacts.get(peer).needed = true
		}
	}
}

// Contacts returns those to keep a path to.
func (m *Member) Contacts() (listed []Contact) {
	for _, c := range m.contacts.list {
		if c.listed {
			listed = append(listed, Contact{c.peer, c.needed})
		}
	}
	return listed
}

// Introduce gives the name under which a peer would be seated. A host seats nobody else, nor anyone whose name will not do.
func (m *Member) Introduce(peer Peer, name string) {
	if name, err := server.CleanName(name); err == nil && peer != m.config.Self {
		m.contacts.get(peer).name = name
	}
}

// Route says how a peer is now reached. A host that is Gone is replaced without a wait.
func (m *Member) Route(peer Peer, path Path) {
	if peer != m.config.Self {
		c := m.contacts.get(peer)
		c.direct, c.known = path == Direct, c.known && path != Gone
	}
}
