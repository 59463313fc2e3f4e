package snapshot

import "github.com/sametick/sametick/internal/core"

// stretchFrom returns the stretch that starts at an id.
func (s *Sender) stretchFrom(first core.ID) stretch {
	h, st, found, step := s.history, stretch{first: first, last: LastID}, 0, int64(1)
	for number := h.Newest - 1; number > h.Newest-int64(len(s.frames)) && found < len(st.from); number -= step {
		ok, until := s.frame(number).has(first)
		if st.last = min(st.last, until); !ok {
			continue
		}
		if found == 0 {
			step = h.spread(h.Newest - number)
		}
		st.from[found] = number
		found++
	}
	return st
}

// spread returns how many snapshots apart baselines should be if the newest has an age. A crowd mostly moves smoothly,
// and wider ones see its course through the rounding. Players change course too often for that.
func (h *History) spread(age int64) int64 {
	const wide = 3
	if age > wide && len(h.pages)*pageSize > 2*len(h.world.Players)+crowd {
		return wide
	}
	return 1
}

// ownBaselines returns the two newest snapshots, up to one, in which the client is known to have an entity in its
// present life and hands, as far as there are any. They are implied if it has had no other word of it since the older.
func (s *Sender) ownBaselines(one *source, upTo int64) (from baselines, implied bool) {
	h, st, found := s.history, one.store, 0
	now := st.row(st.at(h.Newest), one.cell)
	implied = true
	for number := upTo; number > h.Newest-int64(len(s.frames)) && number >= one.first && found < oddBaselines; number-- {
		f := s.frame(number)
		fresh := f.fresh.has(one.place)
		if !fresh && f.there.has(one.place) {
			continue
		}
		if known, _ := f.has(one.id); !fresh || !known {
			if implied = false; found > 0 && !fresh {
				break // It had just come into sight.
			}
			continue
		}
		if !continues(st.row(st.at(number), one.cell), now) {
			break
		}
		from[found] = number
		found++
	}
	return from, implied && found == oddBaselines
}
