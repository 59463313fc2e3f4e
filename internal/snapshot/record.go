package snapshot

import "github.com/sametick/sametick/internal/wire"

// planSlack is how many bits more than its kind's worst a planned record may take, for the baselines that go with it.
const planSlack = 16

// compose writes the record of an entity that has no shared code, or that needs more than that, and returns its op.
func (p *Packet) compose(one *source) op {
	s := p.sender
	switch {
	case !s.now.there.has(one.place):
		return opGone
	case !s.now.fresh.has(one.place):
		p.record.Count(int64(one.id - p.next()))
		return opAwaited
	case s.usual.has(one.place) && p.composePlanned(one):
		return opPlanned
	case s.listed.has(one.place) && p.composeOdd(one):
		return opOdd
	}
	now, k := one.sample(p.history.Newest), one.store.kind
	p.record.Count(int64(one.id - p.next()))
	p.record.Count(int64(k.Index))
	p.record.Count(int64(now.Owner))
	p.record.Count(now.Life)
	k.Schema.WriteWhole(&p.record, now.Audience(s.viewer), now.Row)
	return opWhole
}

func (p *Packet) composePlanned(one *source) bool {
	var basis wire.Basis
	k, from, number := one.store.kind, p.stretch.from, p.history.Newest
	c, sh := &p.codings[k.Index], one.store.shelf(number, from)
	row, ok := sh.fields(one.cell, &basis)
	if !ok {
		return false
	}
	plan := p.planFor(&sh)
	if !p.spaced {
		from.write(&p.record, number, 1, len(from))
	}
	if !c.planned {
		plan.Write(&p.record)
	}
	// A poor plan must not make a record that no packet has room for.
	if !plan.Encode(&p.record, row, &basis) || p.record.Len() > k.Schema.PublicBits+planSlack {
		p.record.Truncate(0)
		return false
	}
	if !c.planned && plan != c.plan {
		p.copied = append(p.copied, one.store.all)
	}
	if c.planned, p.spaced = true, true; p.sender.mine.has(one.place) {
		from.extrapolate(k.Schema, p.guesses[k.Index], &basis, number)
		c.coder.Write(&p.record, wire.Confidant, row, p.guesses[k.Index])
	}
	return true
}

// planFor returns the plan of a kind in this stretch: the book's, or else one drawn from what this client is sent.
func (p *Packet) planFor(sh *shelf) *wire.Plan {
	h, kind := p.history, sh.store.kind.Index
	if b := p.stretch.book; b != nil && b.shared[kind] {
		return b.plans[kind]
	}
	c := &p.codings[kind]
	if !c.planned {
		c.plan.Begin(p.stretch.from.spacing(h.game, h.Newest))
		study(c.plan, sh, p.pages, p.sender.usual, sh.store.countOf(p.pages, p.sender.usual))
	}
	return c.plan
}

func (p *Packet) composeOdd(one *source) bool {
	from, implied := p.sender.ownBaselines(one, p.stretch.from[0])
	if from[0] == 0 {
		return false
	}
	var basis wire.Basis
	k, number := one.store.kind, p.history.Newest
	sh, guess := one.store.shelf(number, from), p.guesses[k.Index]
	row, _ := sh.fields(one.cell, &basis) // These baselines were chosen for being of this life.
	if !p.record.Bool(implied) {
		from.write(&p.record, number, 0, oddBaselines)
	}
	from.extrapolate(k.Schema, guess, &basis, number)
	p.codings[k.Index].coder.Write(&p.record, wire.AudienceOf(p.sender.mine.has(one.place)), row, guess)
	return true
}
