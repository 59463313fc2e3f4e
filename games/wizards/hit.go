package wizards

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	// edgeStrength is the share of a spell's damage and push that is left at the rim of its blast.
	edgeStrength = 0.35
	// loft tilts a push upward, so that its victim leaves the ground and flies.
	loft = 0.45
	// blameTime is how long after a hit a death is still the attacker's doing.
	blameTime = 6 * time.Second
	// standOff moves a burst out of the wall that it met, which would otherwise shelter everyone.
	standOff = 0.1
)

// hurt announces that a spell has affected a wizard, though it may have done no damage.
type hurt struct {
	Victim, By sametick.Player
	Spell      int       `net:"max=15"`
	Damage     int       `net:"max=100"`
	At         geom.Vec2 `net:"range=160,step=0.0625"`
	Dir        geom.Vec2 `net:"axis"`
}

// A blow is a spell reaching one wizard.
type blow struct {
	by       sametick.Player
	spell    int
	dir      geom.Vec2
	strength float64 // 1 for a direct hit
}

// splash applies a bolt's end to a wizard that it struck, or that its blast reaches.
func (r *game) splash(w *sametick.World, z *wizard, b *bolt, hit sametick.Impact) {
	if hit.Target == r.wizards.ID(w, z) {
		r.suffer(w, z, blow{hit.By, b.Spell, hit.Dir.XY(), 1})
		return
	}
	s := spellAt(b.Spell)
	blast := geom.Between(hit.Point.Sub(hit.Dir.Scale(standOff)), z.chest().Vec3())
	if blast.Length >= s.Blast {
		return
	}
	// The ground is no shelter from a blast that removes it. Nor does it then matter
	// whether this machine has heard of the crater yet.
	shelter := r.clip
	if s.Crater > 0 {
		shelter = r.clipToBarriers
	}
	if shelter(w, blast).Length == blast.Length {
		r.suffer(w, z, blow{hit.By, b.Spell, blast.Dir.XY(), 1 - (1-edgeStrength)*blast.Length/s.Blast})
	}
}

func (r *game) smite(w *sametick.World, z *wizard, s *swing, hit sametick.Impact) {
	r.suffer(w, z, blow{hit.By, s.Spell, hit.Dir.XY(), 1})
}

// land digs a bolt's crater. One that meets no ground is not worth telling anyone of.
func (r *game) land(w *sametick.World, b *bolt, hit sametick.Impact) {
	crater := crater{Pos: hit.Point.XY(), Spell: b.Spell}
	if spellAt(b.Spell).Crater > 0 && r.ground.State(w).Touches(crater.circle()) {
		r.ground.Add(w, crater)
	}
}

// suffer applies a spell's effects. A wizard's own spell can only push it.
func (r *game) suffer(w *sametick.World, z *wizard, b blow) {
	s, victim, health := spellAt(b.spell), r.wizards.Owner(w, z), z.Health
	own := b.by == victim
	if health == 0 || own && !s.pushes() || r.over.Active(w) {
		return
	}
	for _, e := range s.Effects {
		if !own || e.Kind == push {
			e.apply(w, z, b)
		}
	}
	// A shot at someone who is already flying from a push does not take the credit, unless it kills.
	flying := !z.Grounded && z.Blame.On != sametick.Nobody && spellAt(z.Blame.Spell).pushes()
	if !own && (!flying || s.pushes() || z.Health == 0) {
		z.Blame = blame{On: b.by, Spell: b.spell}
		z.Blame.Lapse.Start(w, blameTime)
	}
	z.expose(w)
	r.hurt.Emit(w, hurt{Victim: victim, By: b.by, Spell: b.spell, Damage: health - z.Health, At: z.chest(), Dir: b.dir.Limit(1)})
}

func (e effect) apply(w *sametick.World, z *wizard, b blow) {
	switch e.Kind {
	case damage:
		z.Health = max(z.Health-int(math.Round(e.Amount*b.strength)), 0)
		z.Mend.Start(w, mendDelay)
	case push:
		z.throw(b.dir.Add(geom.Vec2{Y: loft}).Unit().Scale(e.Amount * b.strength))
	case slow:
		z.Slowness = max(z.slowness(w), e.Amount)
		extend(w, &z.Slowed, sametick.Seconds(e.Seconds))
	case blind:
		extend(w, &z.Blinded, sametick.Seconds(e.Seconds))
	}
}

// extend makes a timer run for at least d more.
func extend(w *sametick.World, t *sametick.Timer, d time.Duration) { t.Start(w, max(t.Left(w), d)) }
