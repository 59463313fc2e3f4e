package core

// A spectator has a number, as a player does, from a range that no player reaches. The range says what it
// may see, so that both ends of a connection agree on that from the welcome alone.
const (
	FirstSpectator Player = 1 << 52
	FirstOverseer  Player = 3 << 51 // a spectator from whom nothing is hidden
	pastSpectators Player = 1 << 53
)

// Spectates reports whether the number is a spectator's.
func (p Player) Spectates() bool { return FirstSpectator <= p && p < pastSpectators }

// Oversees reports whether the number is that of a spectator from whom nothing is hidden.
func (p Player) Oversees() bool { return FirstOverseer <= p && p < pastSpectators }

// Privy reports whether p is sent the owner's fields of an entity.
func (p Player) Privy(owner Player) bool { return owner == p || owner != 0 && p.Oversees() }

// NoSecret reports whether the game keeps an entity from none of its players, so that a player who
// also spectates learns nothing from it. The owner's test is asked too, for a player who is still alone.
func (w *World) NoSecret(e *Entity) bool {
	if !w.Open(e.Kind) {
		return false
	}
	if e.Kind.Visible == nil {
		return true
	}
	for _, p := range w.Players {
		if !e.Kind.Visible(w, e.Data, p) {
			return false
		}
	}
	return len(w.Players) > 0
}
