package wizards

import (
	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const (
	// shortestReach keeps an aimed bolt or a wall clear of its caster.
	shortestReach = 1.5
	longestReach  = 32 // the range of input.Reach
	// A blink tries places this far apart, from the aimed point back, for one that has room.
	blinkStride = 0.25
	// blinkShift is how far a blink may be moved aside to find room.
	blinkShift = 1.25
)

// A bolt is a spell in flight, owned by its caster.
type bolt struct {
	Pos   geom.Vec2      `net:"range=160,step=0.015625,rate=Vel"`
	Vel   geom.Vec2      `net:"range=40,step=0.015625"`
	Spell int            `net:"max=15"`
	Fuse  sametick.Timer `net:"expires"`
}

// A barrier is a wall that stops bolts, blows and wizards, its caster's too.
type barrier struct {
	Pos   geom.Vec2      `net:"range=160,step=0.015625"` // of its middle
	Angle float64        `net:"angle,bits=10"`           // the way that it faces
	Spell int            `net:"max=15"`
	Fuse  sametick.Timer `net:"expires"`
}

// A swing is a spell that is delivered by a ray.
type swing struct {
	Spell int `net:"max=15"`
}

// cast announces a spell. To is where a ray ends, a blink arrives, a wall stands or a bolt is aimed.
type cast struct {
	By       sametick.Player
	Spell    int       `net:"max=15"`
	From, To geom.Vec2 `net:"range=160,step=0.0625"`
}

// conjure casts the first spell that the player asks for and the wizard can pay for.
func (r *game) conjure(w *sametick.World, z *wizard, in input) {
	for index, asked := range in.Cast {
		if !asked || z.Purse.check(w, index) != nil {
			continue
		}
		from := z.chest()
		to, done := r.deliver(w, z, index, in)
		if done {
			z.Purse.pay(w, index)
			z.expose(w)
			r.cast.Emit(w, cast{By: r.wizards.Owner(w, z), Spell: index, From: from, To: to})
			return
		}
	}
}

// deliver sends a spell on its way, and returns where to. Only a blink can fail.
func (r *game) deliver(w *sametick.World, z *wizard, index int, in input) (to geom.Vec2, done bool) {
	s := &spells[index]
	aim := geom.Ray{From: z.chest().Vec3(), Dir: geom.Polar(1, in.Aim).Vec3(), Length: min(max(in.Reach, shortestReach), s.Range)}
	switch s.Delivery {
	case byBolt:
		r.launch(w, z, index, aim)
	case byRay:
		aim.Length = s.Range
		aim = r.clip(w, aim)
		if hit := r.swings.Fire(w, aim, swing{Spell: index}); hit.Target != 0 {
			return hit.Point.XY(), true
		}
	case byWall:
		aim = r.clip(w, aim)
		wall := barrier{Pos: end(aim), Angle: in.Aim, Spell: index}
		wall.Fuse.Start(w, sametick.Seconds(s.Seconds))
		r.barriers.Spawn(w, wall, r.wizards.Owner(w, z))
	case byBlink:
		return r.blink(w, z, aim)
	}
	return end(aim), true
}

func (r *game) launch(w *sametick.World, z *wizard, index int, aim geom.Ray) {
	s := &spells[index]
	if !s.Aimed {
		aim.Length = s.Range
	}
	for i := range s.Count {
		turn := s.Spread * float64(2*i+1-s.Count) / 2
		bolt := bolt{Pos: z.chest(), Vel: aim.Dir.XY().Rotate(turn).Scale(s.Speed), Spell: index}
		bolt.Fuse.Start(w, sametick.Seconds(aim.Length/s.Speed))
		r.bolts.Spawn(w, bolt, r.wizards.Owner(w, z))
	}
}

// blink puts a wizard at rest at the end of its line of sight.
func (r *game) blink(w *sametick.World, z *wizard, sight geom.Ray) (to geom.Vec2, done bool) {
	feet, ok := r.arrival(w, sight)
	if ok {
		z.become(physics.Runner{Pos: feet, Stance: physics.Stance{Held: z.Stance.Held}})
		r.wizards.Teleport(w, z)
	}
	return z.chest(), ok
}

// arrival returns the furthest place along a ray that can be seen from its start and has room for a wizard.
func (r *game) arrival(w *sametick.World, sight geom.Ray) (feet geom.Vec2, ok bool) {
	terrain, walls := r.ground.State(w).Terrain, r.walls(w, nil)
	for sight = r.clip(w, sight); sight.Length >= 2*bodyRadius; sight.Length -= blinkStride {
		point := end(sight)
		feet, ok = body.Fit(terrain, walls, point.Sub(at(0, chestHeight)))
		if ok && chest(feet).Dist(point) <= blinkShift && r.clear(w, sight.From.XY(), chest(feet)) {
			return feet, true
		}
	}
	return geom.Vec2{}, false
}

// walls appends the barriers that stand.
func (r *game) walls(w *sametick.World, walls []physics.Wall) []physics.Wall {
	for b := range r.barriers.All(w) {
		// A player's scene is a little behind its wizard, and may still hold one that has ended.
		if !b.Fuse.Ready(w) {
			s := spellAt(b.Spell)
			half := geom.Polar(1, b.Angle).Perp().Scale(s.Length / 2)
			walls = append(walls, physics.Wall{A: b.Pos.Sub(half), B: b.Pos.Add(half), Radius: s.Size})
		}
	}
	return walls
}

// clip shortens a ray to the first ground or barrier.
func (r *game) clip(w *sametick.World, ray geom.Ray) geom.Ray {
	return r.clipToBarriers(w, r.ground.State(w).Clip(ray))
}

func (r *game) clipToBarriers(w *sametick.World, ray geom.Ray) geom.Ray {
	for _, wall := range r.walls(w, make([]physics.Wall, 0, seats)) {
		ray = wall.Clip(ray)
	}
	return ray
}

// clear reports whether nothing stands between two points.
func (r *game) clear(w *sametick.World, from, to geom.Vec2) bool {
	sight := geom.Between(from.Vec3(), to.Vec3())
	return r.clip(w, sight).Length == sight.Length
}

func end(ray geom.Ray) geom.Vec2 { return ray.At(ray.Length).XY() }
