package directory

import (
	"maps"
	"slices"
	"time"
)

// A beat says that a server is there, and what has changed since its last.
type beat struct {
	Number uint64 `json:"number"`
	// Sent is the sender's age. By it the sender knows how far behind its own listening is, and the others can read its clock.
	Sent time.Duration `json:"sent"`
	// Server is set if the beat has all that the server holds, and not only changes.
	Server   *Server  `json:"server,omitempty"`
	Draining bool     `json:"draining,omitempty"`
	Rooms    []Room   `json:"rooms,omitempty"`
	Closed   []string `json:"closed,omitempty"`
	// Wants lists the servers whose changes the sender has lost track of, or has everyone.
	Wants    []string `json:"wants,omitempty"`
	Farewell bool     `json:"farewell,omitempty"`
}

// untold is what the next beat has to say.
type untold struct {
	urgent bool
	whole  bool
	rooms  map[string]bool
	wants  map[string]bool
	askers map[string]bool // who are each to be sent all that this server holds
}

func newUntold() untold {
	return untold{rooms: map[string]bool{}, wants: map[string]bool{}, askers: map[string]bool{}}
}

// greet has the next beat introduce this server, and ask the same of all others.
func (n *Node) greet() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.untold.urgent, n.untold.whole, n.untold.wants[everyone] = true, true, true
}

// Tell sends this server's news now, if it has any. Whoever is answered after it can go straight to another server.
func (n *Node) Tell() {
	n.telling <- struct{}{}
	defer func() { <-n.telling }()
	news, whole, askers := n.nextBeat()
	if news == nil {
		return
	}
	// A failure of the store ends the session, and the next begins by telling everything.
	for _, asker := range askers {
		_ = n.publish(asker, message{Beat: whole})
	}
	_ = n.publish(everyone, message{Beat: news})
}

func (n *Node) nextBeat() (news, whole *beat, askers []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	s, u := n.session.Load(), n.untold
	if !n.Up() || !u.urgent && time.Since(s.told) < beatInterval-newsDelay/2 {
		return nil, nil, nil
	}
	s.told, n.untold = time.Now(), newUntold()
	n.own.number++
	news = &beat{Number: n.own.number, Sent: s.told.Sub(n.born), Draining: n.own.Draining}
	if u.whole || len(u.askers) > 0 {
		whole = new(*news)
		whole.Server, whole.Rooms = new(n.own.Server), slices.Collect(maps.Values(n.own.rooms))
	}
	if u.whole {
		news, u.rooms, u.askers = whole, nil, nil
	}
	news.Wants = slices.Collect(maps.Keys(u.wants))
	for id := range u.rooms {
		if room, open := n.own.rooms[id]; open {
			news.Rooms = append(news.Rooms, room)
		} else {
			news.Closed = append(news.Closed, id)
		}
	}
	return news, whole, slices.Collect(maps.Keys(u.askers))
}

func (n *Node) sayFarewell() {
	n.telling <- struct{}{}
	defer func() { <-n.telling }()
	_ = n.publish(everyone, message{Beat: &beat{Farewell: true}}) // Unheard, its silence says the same.
	n.session.Store(nil)
}

func (n *Node) hearBeat(s *session, from string, b *beat) {
	n.mu.Lock()
	var changed bool
	var rivals []Room
	if from == n.id {
		s.unechoed.Store(0)
		changed = n.expire(n.born.Add(b.Sent))
	} else {
		changed, rivals = n.apply(from, b)
	}
	if changed {
		n.announceChange()
	}
	owes := len(n.untold.askers)+len(n.untold.wants) > 0
	n.mu.Unlock()
	if owes {
		n.running.Go(n.Tell)
	}
	if changed {
		n.config.OnChange()
	}
	for _, rival := range rivals {
		n.config.OnRival(rival)
	}
}

// expire forgets the servers that were silent for too long before a beat of this server's own, which has just
// come back. All that they sent earlier has been heard by now, however slow the store or this process is.
func (n *Node) expire(sent time.Time) (changed bool) {
	for id, other := range n.others {
		if sent.Sub(other.heard) >= silenceLimit {
			n.config.Logger.Warn("a server has fallen silent, so its rooms are no longer listed", "server", id, "url", other.URL, "rooms", len(other.rooms))
			delete(n.others, id)
			changed = true
		}
	}
	return changed
}

func (n *Node) apply(from string, b *beat) (changed bool, rivals []Room) {
	if slices.Contains(b.Wants, everyone) || slices.Contains(b.Wants, n.id) {
		n.untold.urgent, n.untold.askers[from] = true, true
	}
	other := n.others[from]
	switch {
	case b.Farewell:
		delete(n.others, from)
		return true, nil
	case b.Server != nil:
		other = &holdings{Server: *b.Server, rooms: map[string]Room{}}
		other.ID, n.others[from] = from, other
	case other == nil || b.Number > other.number+1:
		n.untold.urgent, n.untold.wants[from] = true, true
		return false, nil
	}
	changed = b.Server != nil || len(b.Rooms)+len(b.Closed) > 0
	other.number, other.sent, other.heard, other.Draining = b.Number, b.Sent, time.Now(), b.Draining
	for _, id := range b.Closed {
		delete(other.rooms, id)
	}
	for _, room := range b.Rooms {
		room.Server = from
		other.rooms[room.ID] = room
		if _, held := n.own.rooms[room.ID]; held {
			rivals = append(rivals, room)
		}
	}
	return changed, rivals
}

func (n *Node) forgetOthers() {
	n.mu.Lock()
	clear(n.others)
	n.announceChange()
	n.mu.Unlock()
	n.config.OnChange()
}

func (n *Node) announceChange() {
	close(n.changed)
	n.changed = make(chan struct{})
}
