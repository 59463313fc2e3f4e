package client

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

// A rollback draws InputDriven entities at the player's own tick. It runs a world of guesses on from the
// last tick that the server has spoken for, and starts again from there when a guess proves wrong.
type rollback struct {
	scene, agreed, guess *core.World
	me                   core.Player
	inputAt              func(tick int64) wire.Row // the player's, or nil if it is no longer known
	twins                []*twin
	fraction             float64    // of the way through the guess's tick that was last drawn
	stale                bool       // the agreed world has taken a turn that the guess did not
	explainer            *explainer // nil unless the client explains
}

func newRollback(scene *core.World, me core.Player, inputAt func(int64) wire.Row) *rollback {
	r := &rollback{
		scene: scene, me: me, inputAt: inputAt,
		agreed: core.NewWorld(scene.Game, scene.Settings, 0), guess: core.NewWorld(scene.Game, scene.Settings, 0),
	}
	r.agreed.Mode, scene.Followed = core.Following, r.agreed
	r.guess.OnShot = func(shot core.Shot) {
		if shot.Player == me && scene.OnShot != nil {
			scene.OnShot(shot)
		}
	}
	return r
}

// follow applies one of the server's updates, and notes whether it was foreseen.
func (r *rollback) follow(u core.Update) {
	if r.explainer != nil && u.Sort == core.Patched {
		r.explainer.turns.patch(u, r.agreed.Find(u.Kind, u.ID))
	}
	if r.agreed.Follow(u); r.foresaw(u) {
		return
	}
	// Input that this machine has forgotten says nothing of the server's.
	if r.stale = true; r.explainer != nil && (u.Sort != core.Ran || r.inputAt(r.agreed.Tick) != nil) {
		r.explainer.turns.note(u)
	}
}

func (r *rollback) foresaw(u core.Update) bool {
	if u.Sort == core.Ran {
		used := r.agreed.InputOf(r.me)
		return used == nil || slices.Equal(used, r.inputAt(r.agreed.Tick))
	}
	return u.Sort == core.Checked || u.Sort == core.Steered && u.Owner == r.me
}

// limit returns the last tick that may be guessed. It bounds the work of one replay.
func (r *rollback) limit() int64 { return r.agreed.Tick + r.scene.Game.Ticks(protocol.MaxLead) }

// reconcile brings the guesses to a tick. It reports whether that corrected an entity of the player's.
func (r *rollback) reconcile(tick int64) (corrected bool) {
	g, shown := r.guess, r.guess.Tick
	if tick = min(tick, r.limit()); !r.stale && shown == tick {
		return false
	}
	// Unless the tick that was last drawn is run again, there is nothing to go on from.
	redone := shown > r.agreed.Tick && shown <= tick
	for _, t := range r.twins {
		if redone {
			t.remember(shown)
		} else {
			t.snap()
		}
	}
	g.RollBack(r.agreed)
	r.pair()
	for r.stale = false; ; r.run(core.Replaying) {
		if g.Tick == shown-1 || g.Tick == shown || g.Tick >= tick-1 {
			r.store()
		}
		if redone && g.Tick == shown {
			corrected = r.absorb()
		}
		if g.Tick >= tick {
			break
		}
	}
	if r.explainer != nil {
		r.explainer.turns = turns{}
	}
	return corrected
}

// pair gives the scene an entity for each among the guesses, and no others.
func (r *rollback) pair() {
	gone := func(e *core.Entity) bool {
		return r.scene.PolicyOf(e.Kind) == core.InputDriven && !r.guess.Holds(e.Kind, e.ID)
	}
	had := len(r.twins)
	if r.twins = slices.DeleteFunc(r.twins, func(t *twin) bool { return gone(t.source) }); len(r.twins) < had {
		r.scene.Sweep(gone)
	}
	for e := range r.guess.Shared {
		if !r.scene.Holds(e.Kind, e.ID) {
			r.twins = append(r.twins, newTwin(r.scene.Expect(e.ID, e.Kind, e.Owner), e))
		}
	}
}

func (r *rollback) absorb() (corrected bool) {
	for _, t := range r.twins {
		t.absorb(r.guess.Tick, r.fraction, float64(t.settling(r.me))/float64(r.scene.Game.Duration(1)))
		now := t.at(r.guess.Tick)
		if now == nil || t.shown.tick != now.tick || t.entity.Owner != r.me || !t.shown.contradicts(t.entity.Kind.Schema, now.life, now.row) {
			continue
		}
		if corrected = true; r.explainer != nil {
			r.explainer.rolledBack(t.entity, &t.shown, now)
		}
	}
	return corrected
}

// advance runs a tick for the first time, and hands the scene what the player's entities did in it.
func (r *rollback) advance(tick int64) {
	g := r.guess
	if g.Tick != tick-1 || tick > r.limit() {
		return
	}
	r.run(core.Predicting)
	r.store()
	for _, e := range g.Emitted {
		if e.Cause == r.me {
			r.scene.Record(e)
		}
	}
	for _, f := range g.Foreseen {
		if f.Owner == r.me {
			r.scene.Foreseen = append(r.scene.Foreseen, f)
		}
	}
	g.Emitted, g.Foreseen = g.Emitted[:0], g.Foreseen[:0]
}

func (r *rollback) run(mode core.Mode) {
	g := r.guess
	if row := r.inputAt(g.Tick + 1); row != nil {
		g.SetInput(r.me, row)
	}
	g.Mode, g.HeldAt = mode, r.scene.HeldAt
	g.Guess()
}

func (r *rollback) store() {
	for _, t := range r.twins {
		if s := t.slot(r.guess.Tick); t.source.Absent {
			s.tick = 0
		} else {
			s.store(r.guess, t.source, r.guess.Tick)
		}
	}
}

// draw shows the entities a fraction of the way through a tick. It reports whether they are held short of that.
func (r *rollback) draw(tick int64, fraction float64, elapsed time.Duration) (starved bool) {
	if starved = r.guess.Tick < tick; starved {
		fraction = 1
	}
	r.fraction = fraction
	for _, t := range r.twins {
		t.entity.Owner = t.source.Owner
		t.settle(float64(elapsed) / float64(t.settling(r.me)))
		t.draw(r.guess.Tick, fraction)
	}
	return starved
}
