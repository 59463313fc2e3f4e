package netsim

import (
	"slices"

	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/internal/core"
)

// A ledger sets the events that one view got against those that it should have.
type ledger struct {
	balance map[entry]int
	// own marks effects that the player caused. The server's can differ from the
	// predicted one in tick and value, so these are balanced by name alone.
	own map[entry]bool
	// landings are the names of projectiles' ends, which a victim can see in another place than the server.
	landings []string
	redos    []*redo
}

type entry struct {
	name  string
	tick  int64
	value any
}

func newLedger(g *core.Game) ledger {
	l := ledger{balance: map[entry]int{}, own: map[entry]bool{}}
	for _, weapon := range g.Weapons {
		if weapon.Kind != nil {
			l.landings = append(l.landings, weapon.Kind.Ended.Name)
		}
	}
	return l
}

func entryOf(e core.Event) entry { return entry{e.Type.Name, e.Tick, e.Type.Schema.Box(e.Row)} }

// expectEvent watches the server emit.
func (m *Match) expectEvent(e core.Event) {
	m.emitted[e.Type.Name]++
	key := entryOf(e)
	var told []*player
	for _, p := range m.players {
		seat := core.Player(p.seat)
		if e.Reaches(seat) && p.attends() {
			p.ledger.add(key, -1)
			if e.Cause == seat {
				p.ledger.own[key] = true
			} else {
				p.ledger.noteRedo(e)
			}
			if m.setup.hosted {
				told = append(told, p)
			}
		}
	}
	if m.setup.hosted {
		m.handovers.emissions = append(m.handovers.emissions, emission{key, told})
	}
}

func (l ledger) predicted(e core.Event) { l.own[entryOf(e)] = true }

func (l ledger) got(e client.Event) {
	if key := (entry{e.Name, e.Tick, e.Value}); e.Denied {
		l.add(key, -1)
	} else {
		l.add(key, 1)
	}
}

func (l ledger) add(key entry, n int) {
	if slices.Contains(l.landings, key.name) {
		key = entry{name: key.name}
	}
	if l.balance[key] += n; l.balance[key] == 0 {
		delete(l.balance, key)
	}
}

func (l ledger) audit() (lost, doubled int) {
	totals := map[entry]int{}
	for key, n := range l.balance {
		if l.own[key] || slices.ContainsFunc(l.redos, func(r *redo) bool { return r.covers(key.tick) }) {
			key = entry{name: key.name}
		}
		totals[key] += n
	}
	for key, n := range totals {
		lost, doubled = lost+max(-n, 0), doubled+max(n-l.neverRedone(key), 0)
	}
	return lost, doubled
}

// fold balances by name alone the player's own effects from before a tick, as audit would, so that a long match's ledger stays small.
func (l ledger) fold(before int64) {
	for key := range l.own {
		if key.tick < before {
			n := l.balance[key]
			delete(l.own, key)
			delete(l.balance, key)
			l.add(entry{name: key.name}, n)
		}
	}
}
