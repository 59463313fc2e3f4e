package client

import (
	"slices"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

// stirred returns those of the things that were looked at, besides an entity itself, that may have been otherwise on the server.
func (e *explainer) stirred(reads core.Reads, own *core.Entity) (parts core.Reads) {
	m, w := e.match, e.match.world
	for _, k := range m.game.Kinds {
		if reads&core.ReadKind(k) == 0 {
			continue
		}
		private := slices.ContainsFunc(k.Schema.Fields, func(f wire.Field) bool { return f.Owner })
		doubtful := func(other *core.Entity) bool {
			track := m.receiver.Find(other.ID)
			return other != own && (track == nil || track.Stirred() || private && other.Owner != m.me)
		}
		if w.Hides(k) || e.now-e.held[k.Index] < lately || slices.ContainsFunc(w.Tables[k.Index], doubtful) {
			parts |= core.ReadKind(k)
		}
	}
	if e.now-e.journalled < lately {
		parts |= core.ReadJournals
	}
	if e.now-e.reseated < lately {
		parts |= core.ReadPlayers
	}
	return parts & reads
}

// noteHeld remembers the kinds whose entities leave no track behind when they go.
func (e *explainer) noteHeld() {
	w := e.match.world
	for _, k := range w.Game.Kinds {
		if policy := w.PolicyOf(k); len(w.Tables[k.Index]) > 0 && (policy == core.Ballistic || policy == core.InputDriven) {
			e.held[k.Index] = e.now
		}
	}
}

// named lists some parts of the world.
func (e *explainer) named(parts core.Reads) string {
	var names []string
	for _, k := range e.match.game.Kinds {
		switch {
		case parts&core.ReadKind(k) == 0:
		case k == e.match.game.PhaseKind:
			names = append(names, "the phase")
		default:
			names = append(names, "kind "+k.Name)
		}
	}
	if parts&core.ReadJournals != 0 {
		names = append(names, "a journal")
	}
	if parts&core.ReadPlayers != 0 {
		names = append(names, "the players")
	}
	return listed(names)
}
