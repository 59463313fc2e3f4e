package core

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// MaxPasses is how many of the targets that came nearest to a shot are remembered.
	MaxPasses = 16
	// MaxTrials bounds the shots in one dossier. The oldest make way.
	MaxTrials = 512
)

// A Trial is one shot, as one machine tested it: a ray, or the whole flight of a projectile.
type Trial struct {
	Tick    int64 // in which it was cast, or last flew
	Named   int64 // the tick that its shooter's machine gave for it, or 0
	Source  ID    // the shooter of a ray, or the projectile
	Weapon  *Weapon
	Targets *Kind
	Rule    HitRule
	player  Player

	// Aim is a digest of a ray's origin and direction.
	Aim uint16
	// View is what the targets were rewound to, if they were.
	View    *View
	Clamped bool // the shooter named a view that is too old
	Refused bool
	Struck  ID
	Passes  []Pass
	Asked   bool // for the dossier's owner to set
}

// A Pass is where a target was when a shot came nearest to it.
type Pass struct {
	ID     ID
	Life   int64
	Tick   int64 // the last in which the target was tested, in this life
	Last   bool  // it came nearest in that one
	Centre geom.Vec3
	Off    float64
	Hit    bool // the shot met its shape, whether or not another's came first
	Beyond bool // it pointed at the target, but ended before it was past
}

// Digest adds a row to a sum of rows.
func Digest(sum uint64, row wire.Row) uint64 { return State{Row: row}.addTo(sum) }

func digest(numbers ...float64) uint16 {
	var sum uint64
	for _, v := range numbers {
		sum = scramble(sum + math.Float64bits(v+0)) // Adding zero makes the two zeros one.
	}
	return uint16(sum)
}

// Arm tells the rays of one weapon, or the plain rays at one kind, from all others.
func (t *Trial) Arm() int64 {
	if t.Weapon != nil {
		return int64(2*t.Weapon.Index + 1)
	}
	return int64(2 * t.Targets.Index)
}

// Pass returns how the shot passed a target, or nil.
func (t *Trial) Pass(id ID) *Pass {
	if i := slices.IndexFunc(t.Passes, func(p Pass) bool { return p.ID == id }); i >= 0 {
		return &t.Passes[i]
	}
	return nil
}

// Lost reports whether a target went while a projectile was still on its way to it.
func (t *Trial) Lost(p *Pass) bool { return !p.Hit && p.Last && p.Tick < t.Tick }

// Mark returns the target that the shot is about: the one that it struck, or else the nearest. It is nil if there was none.
func (t *Trial) Mark() *Pass {
	if struck := t.Pass(t.Struck); struck != nil || len(t.Passes) == 0 {
		return struck
	}
	return t.Pass(slices.MinFunc(t.Passes, byNearness).ID)
}

func byNearness(a, b Pass) int {
	switch {
	case a.Hit == b.Hit:
		return cmp.Compare(a.Off, b.Off)
	case a.Hit:
		return -1
	}
	return 1
}

// shown reports whether a shot's player may know of a target in the pose that was tested: the present one, or that of the trial's view.
func (w *World) shown(t *Trial, e *Entity, pose unsafe.Pointer) bool {
	sent := w.Dossiers[t.player].Sent
	switch {
	case sent == nil || !w.Hides(e.Kind):
		return true
	case pose == e.Data:
		// The game's test is no part of the step that is running. It may cast rays of its own.
		driving, random := w.driving, w.random
		w.driving = nil
		seen := sent(e.ID, 0) && w.MaySee(t.player, e)
		w.driving, w.random = driving, random
		return seen
	}
	v := *t.View
	if v.From == v.To && v.At > v.To*ViewSteps { // It coasts on from the snapshot before.
		v.From--
	}
	return v.From > 0 && sent(e.ID, v.From) && sent(e.ID, v.To)
}

// note keeps a pass if it is its target's nearest so far, and among the nearest of all. A target's first hit stands.
// A hidden target leaves no trace, not even by taking another's place.
func (w *World) note(t *Trial, tick int64, e *Entity, pose unsafe.Pointer, ray geom.Ray, hit bool) {
	if !w.shown(t, e, pose) {
		return
	}
	centre, radius := e.Kind.Bounds(pose)
	_, off := approach(ray, centre)
	along, aside := approach(geom.Ray{From: ray.From, Dir: ray.Dir, Length: math.MaxFloat64}, centre)
	pass, rival := Pass{ID: e.ID, Life: e.Life, Tick: tick, Last: true, Centre: centre, Off: off, Hit: hit}, t.Pass(e.ID)
	pass.Beyond = !hit && aside <= radius && along+radius > ray.Length
	if rival != nil && rival.Life == e.Life {
		rival.Tick, rival.Last = tick, false
	}
	switch {
	case rival != nil && rival.Hit:
		return
	case rival == nil && len(t.Passes) < MaxPasses:
		t.Passes = append(t.Passes, pass)
		return
	case rival == nil:
		rival = t.Pass(slices.MaxFunc(t.Passes, byNearness).ID)
	}
	if byNearness(pass, *rival) < 0 {
		*rival = pass
	}
}

func (d *Dossier) add(t *Trial) *Trial {
	if len(d.Trials) == MaxTrials {
		d.Trials = slices.Delete(d.Trials, 0, 1)
	}
	d.Trials = append(d.Trials, t)
	return t
}

// tryRay opens the trial of a ray that is being cast, or returns nil if nobody wants one.
func (w *World) tryRay(c *cast) *Trial {
	if w.Dossiers == nil || w.driving == nil || w.Dossiers[w.driving.Owner] == nil || w.control == nil ||
		w.Mode == Replaying || c.weapon == nil && w.lending() {
		return nil
	}
	ray := c.ray
	t := &Trial{
		Tick: w.Tick, Named: w.control.Named, Source: w.driving.ID, Weapon: c.weapon, Targets: c.targets, Rule: c.rule,
		player: w.driving.Owner,
		Aim:    digest(ray.From.X, ray.From.Y, ray.From.Z, ray.Dir.X, ray.Dir.Y, ray.Dir.Z),
	}
	switch claimed := c.weapon != nil && w.decidesShots(w.driving, c.weapon); {
	case claimed && w.Mode == Deciding:
		return nil // Its claim is what counts.
	case claimed:
		t.Rule = Attacker
	case w.rewinds(c) && !w.PolicyOf(c.targets).Present():
		t.View, t.Clamped = new(w.control.View), w.control.Clamped
	}
	return w.Dossiers[w.driving.Owner].add(t)
}

// tryClaim records what the server made of a beam that its shooter decided.
func (w *World) tryClaim(shooter *Entity, c *Claim, refused bool) {
	d, weapon := w.Dossiers[shooter.Owner], w.Game.Weapons[c.Index]
	if d == nil {
		return
	}
	t := d.add(&Trial{
		Tick: w.Tick, Named: c.Tick, Source: shooter.ID, Weapon: weapon, Targets: weapon.Targets, Rule: Attacker,
		View: new(c.View), Clamped: !w.recalls(c), Refused: refused, player: shooter.Owner,
	})
	for _, e := range w.Tables[weapon.Targets.Index] {
		if pose := w.claimedPose(shooter, e, c); pose != nil {
			w.note(t, w.Tick, e, pose, geom.Ray{From: c.Impact.Point}, e.ID == c.Impact.Target)
		}
	}
	if refused || t.Pass(c.Impact.Target) != nil {
		t.Struck = c.Impact.Target
	}
}

// tryFlight adds a stretch of a projectile's path to its trial on the server.
func (w *World) tryFlight(e *Entity, path geom.Ray) {
	d := w.Dossiers[e.Owner]
	if d == nil || w.Mode != Deciding {
		return
	}
	var t *Trial
	if i := slices.IndexFunc(d.Trials, func(t *Trial) bool { return t.Source == e.ID }); i >= 0 {
		t = d.Trials[i]
	} else {
		t = d.add(w.NewFlightTrial(e))
	}
	w.passAll(t, e, path, w.Tick)
}

// NewFlightTrial returns the trial of a projectile that has passed nothing yet.
func (w *World) NewFlightTrial(e *Entity) *Trial {
	weapon := e.Kind.Weapon
	return &Trial{Source: e.ID, Weapon: weapon, Targets: weapon.Targets, Rule: w.ruleOf(weapon), player: e.Owner}
}

// TryDrawn adds to a trial, on a client, the way that a projectile was drawn to go from one moment to another.
func (w *World) TryDrawn(t *Trial, e *Entity, from, to float64) {
	path := w.path(e, from, to)
	w.passAll(t, e, path, int64(to))
	if t.Struck != 0 {
		return
	}
	if first, _ := w.firstOn(e, path, func(*Entity) bool { return true }); first != nil {
		t.Struck = first.ID
	}
}

func (w *World) passAll(t *Trial, e *Entity, path geom.Ray, tick int64) {
	t.Tick = tick
	for _, target := range w.Tables[t.Targets.Index] {
		if !target.Absent && target.Owner != e.Owner && target.Kind.Hittable(target.Data) {
			_, hit := t.Weapon.Test(target.Data, path)
			w.note(t, tick, target, target.Data, path, hit)
		}
	}
}
