package lobby

import (
	"net/http"
	"slices"

	"github.com/sametick/sametick/internal/directory"
)

// peers returns the servers that could run a room of a game as this one does, this one included, with the most room first.
func (l *Lobby) peers(game string) []directory.Server {
	return slices.DeleteFunc(l.node.Servers(), func(s directory.Server) bool { return s.Draining || !l.matches(s.Build, s.Games[game], game) })
}

// matches reports whether a build and a schema are this server's.
func (l *Lobby) matches(build string, schema uint64, game string) bool {
	own, has := l.self.Games[game]
	return has && build == l.self.Build && schema == own
}

func (l *Lobby) mayPlace(r *http.Request) bool {
	return l.node != nil && r.Context().Value(placedKey{}) == nil
}

// place returns nil if a new room is to open on this server, and otherwise says where.
func (l *Lobby) place(r *http.Request, game string) error {
	if !l.mayPlace(r) {
		return nil
	}
	if peers := l.peers(game); len(peers) > 0 && peers[0].ID != l.node.ID() {
		return &elsewhereError{server: peers[0].ID, optional: true}
	}
	return nil
}

// fullerElsewhere says which server has the fullest room for quick play, unless that has no more players than one here.
func (l *Lobby) fullerElsewhere(r *http.Request, game string, here *room) error {
	if !l.mayPlace(r) {
		return nil
	}
	most, best, usable := 0, "", map[string]bool{}
	if here != nil {
		most = len(l.summaryOf(here).Players)
	}
	for _, peer := range l.peers(game) {
		usable[peer.ID] = true
	}
	for _, entry := range l.node.Rooms() {
		if people := len(entry.Players); usable[entry.Server] && suitsQuickPlay(entry.Room, game) && people > most {
			most, best = people, entry.Server
		}
	}
	if best == "" {
		return nil
	}
	return &elsewhereError{server: best, optional: true}
}
