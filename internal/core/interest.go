package core

import (
	"maps"
	"slices"
	"unsafe"

	"github.com/sametick/sametick/geom"
)

// Margin is how many times its kind's radius away an entity must be to leave a player's
// view again, so that one at the edge does not flicker.
const Margin = 1.1

// Interest holds a kind's rules for who is sent its entities, and how eagerly. Each may be nil.
type Interest struct {
	Locate   func(data unsafe.Pointer) geom.Vec3
	Lookout  bool // players see from where their entities of this kind are
	Team     func(w *World, data unsafe.Pointer) int
	Visible  func(w *World, data unsafe.Pointer, viewer Player) bool
	Priority func(data unsafe.Pointer) float64
}

// An outlook is where a player sees from.
type outlook struct {
	eyes []geom.Vec3
	tick int64 // at which they were noted
}

// Open reports whether distance and teams keep no entity of a kind from anyone.
func (w *World) Open(k *Kind) bool { return w.Tuning.Radii[k.Index] == 0 && k.Team == nil }

// Hides reports whether a player may lack entities of a kind.
func (w *World) Hides(k *Kind) bool { return !w.Open(k) || k.Visible != nil }

// Look notes where each player sees from. One who has no lookout left keeps the last places.
func (w *World) Look() {
	for _, k := range w.Game.Kinds {
		if !k.Lookout {
			continue
		}
		for _, e := range w.Tables[k.Index] {
			if e.Owner != 0 && !e.Absent {
				o := w.outlookOf(e.Owner)
				o.eyes = append(o.eyes, k.Locate(e.Data))
			}
		}
	}
	if len(w.outlooks) > len(w.Players) {
		maps.DeleteFunc(w.outlooks, func(p Player, o *outlook) bool { return o.tick != w.Tick && !slices.Contains(w.Players, p) })
	}
}

func (w *World) outlookOf(p Player) *outlook {
	o := w.outlooks[p]
	if o == nil {
		o = &outlook{}
		w.outlooks[p] = o
	}
	if o.tick != w.Tick {
		o.eyes, o.tick = o.eyes[:0], w.Tick
	}
	return o
}

// Eyes returns where a player saw from at the last Look.
func (w *World) Eyes(p Player) []geom.Vec3 {
	if o := w.outlooks[p]; o != nil {
		return o.eyes
	}
	return nil
}

// TeamOf returns a player's team, or 0 for none.
func (w *World) TeamOf(p Player) int {
	if w.Game.Teams == nil || p.Spectates() {
		return 0
	}
	return w.Game.Teams(w, p)
}

// MaySee reports, on the server, whether a player can have been sent an entity as it is now.
func (w *World) MaySee(viewer Player, e *Entity) bool { return w.sees(viewer, e, Margin) }

// MustSee is MaySee without the margin, in which it depends on where the entity came from.
func (w *World) MustSee(viewer Player, e *Entity) bool { return w.sees(viewer, e, 1) }

func (w *World) sees(viewer Player, e *Entity, stretch float64) bool {
	k := e.Kind
	if viewer.Spectates() {
		return viewer.Oversees() || w.NoSecret(e)
	}
	if e.Owner == viewer {
		return true
	}
	return (w.Open(k) || w.near(viewer, e, stretch) || w.allied(viewer, e)) && (k.Visible == nil || k.Visible(w, e.Data, viewer))
}

func (w *World) near(viewer Player, e *Entity, stretch float64) bool {
	radius := float64(w.Tuning.Radii[e.Kind.Index] * stretch)
	if radius == 0 {
		return false
	}
	at := e.Kind.Locate(e.Data)
	return slices.ContainsFunc(w.Eyes(viewer), func(eye geom.Vec3) bool { return Apart(eye, at) <= radius*radius })
}

func (w *World) allied(viewer Player, e *Entity) bool {
	if e.Kind.Team == nil {
		return false
	}
	team := w.TeamOf(viewer)
	return team != 0 && team == e.Kind.Team(w, e.Data)
}

// Apart returns the square of the distance between two points.
func Apart(a, b geom.Vec3) float64 {
	d := a.Sub(b)
	return d.Dot(d)
}

// unseenBy returns, in order, the players who cannot have been sent an entity.
func (w *World) unseenBy(e *Entity) (unseen []Player) {
	if !w.Hides(e.Kind) {
		return nil
	}
	for _, p := range w.Players {
		if !w.MaySee(p, e) {
			unseen = append(unseen, p)
		}
	}
	slices.Sort(unseen)
	return unseen
}
