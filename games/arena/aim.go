package arena

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
)

const (
	sightRange   = 36
	reactionTime = 350 * time.Millisecond
	turnSpeed    = 7 // radians a second
	// A bot fires once it points within this many radians of where it means to.
	onTarget = 0.08

	// A bot's hand drifts toward a new error this often, covering driftRate times the rest each second.
	driftInterval = 150 * time.Millisecond
	driftRate     = 12
	// The largest error each way, in metres at the target: a part for any range, and a part for each metre of it.
	nearError     = 0.8
	errorPerMetre = 0.02
)

// An aim is where a bot looks. It turns at a human rate, and its hand is unsteady.
type aim struct {
	yaw, pitch float64
	target     sametick.ID

	reaction, drift sametick.Timer
	miss, nextMiss  geom.Vec3 // each part from -1 to 1
	time            float64   // of the last turn
}

func chest(f *fighter) geom.Vec3 { return f.Pos.Add(geom.Vec3{Y: 1.1}) }

func (a *aim) choose(w *sametick.World, target sametick.ID) {
	if target != a.target {
		a.target = target
		a.reaction.Start(w, reactionTime)
	}
}

// track turns toward an enemy, more or less, and reports whether to fire.
func (a *aim) track(w *sametick.World, f, enemy *fighter) bool {
	if a.drift.Ready(w) {
		a.drift.Start(w, driftInterval)
		a.nextMiss = at(w.Random(), w.Random(), w.Random()).Scale(2).Sub(at(1, 1, 1))
	}
	a.miss = a.miss.Add(a.nextMiss.Sub(a.miss).Scale(min(driftRate*a.elapsed(w), 1)))
	toward := chest(enemy).Sub(f.eye())
	spread := nearError + float64(errorPerMetre*toward.Len())
	return a.face(w, toward.Add(a.miss.Scale(spread))) < onTarget && a.reaction.Ready(w)
}

// face turns toward a direction, and returns the angle that is left to turn.
func (a *aim) face(w *sametick.World, direction geom.Vec3) float64 {
	most := turnSpeed * a.elapsed(w)
	a.time = w.Time()
	if direction == (geom.Vec3{}) {
		return 0
	}
	yaw, pitch := direction.Angles()
	a.yaw = geom.WrapAngle(a.yaw + geom.Clamp(geom.WrapAngle(yaw-a.yaw), -most, most))
	a.pitch += geom.Clamp(pitch-a.pitch, -most, most)
	return math.Abs(geom.WrapAngle(yaw-a.yaw)) + math.Abs(pitch-a.pitch)
}

// elapsed returns the seconds since the last turn. A client's clock can be set back.
func (a *aim) elapsed(w *sametick.World) float64 { return max(w.Time()-a.time, 0) }
