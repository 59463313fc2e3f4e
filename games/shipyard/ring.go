package shipyard

import (
	"math"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/physics"
)

const (
	widestArena   = 200 // the range of ring.Radius
	mostAsteroids = 40
	// clearance lets the widest ship pass between two asteroids, and launch clear of all.
	clearance = 2*shipReach + 1

	// ringPull is in m/s² for each metre outside. It stops the strongest ship well within the range of ship.Pos.
	ringPull     = 2
	burnInterval = 500 * time.Millisecond
	burnDamage   = 10
)

// The ring bounds space, round the origin, and closes to nothing.
type ring struct {
	Radius float64 `net:"max=200,step=0.05,rate=Growth"`
	Growth float64 `net:"range=20,step=0.01"`
	burn   sametick.Timer
}

// An asteroid stands still, and stops ships and shots.
type asteroid struct {
	Pos    geom.Vec2 `net:"range=200,step=0.01"`
	Radius float64   `net:"max=10,step=0.01"`
}

// scatter strews asteroids. A crowded arena gets fewer than were asked for.
func (y *shipyard) scatter(w *sametick.World, radius float64) {
	for try := 0; try < 10*mostAsteroids && y.asteroids.Count(w) < y.asteroidCount.Get(w); try++ {
		rock := asteroid{
			Pos:    geom.Polar(radius*math.Sqrt(w.Random()), 2*math.Pi*w.Random()),
			Radius: float64(2 + w.RandomInt(7)),
		}
		gap := rock.Pos.Len() // The middle stays open for the last stand.
		for other := range y.asteroids.All(w) {
			gap = min(gap, rock.Pos.Dist(other.Pos)-other.Radius)
		}
		for s := range y.ships.All(w) {
			gap = min(gap, rock.Pos.Dist(s.Pos))
		}
		if gap > rock.Radius+clearance {
			y.asteroids.Spawn(w, rock, sametick.Nobody)
		}
	}
}

// clip cuts a ray short at the first asteroid.
func (y *shipyard) clip(w *sametick.World, _ *shot, ray geom.Ray) geom.Ray {
	for a := range y.asteroids.All(w) {
		if distance, hit := geom.Circle(*a).Raycast(ray); hit {
			ray.Length = distance
		}
	}
	return ray
}

// fence pulls back a ship whose core is outside the ring.
func (y *shipyard) fence(w *sametick.World, s *ship, body *physics.Rigid2) {
	if out := s.Pos.Len() - y.rings.First(w).Radius; out > 0 {
		body.Push(s.Pos.Unit().Rotate(-s.Angle).Scale(-out*ringPull*body.Mass().Total*w.Dt()), body.Mass().Centre)
	}
}

// closeIn shrinks the ring, and burns the ships outside it. Nothing shields a core from that, so a round always ends.
func (y *shipyard) closeIn(w *sametick.World) {
	ring := y.rings.First(w)
	if ring.Radius = -ring.Growth * y.space.Left(w).Seconds(); ring.Radius == 0 {
		ring.Growth = 0
	}
	if !ring.burn.Ready(w) {
		return
	}
	ring.burn.Start(w, burnInterval)
	for s := range y.ships.All(w) {
		if s.Pos.Len() >= ring.Radius {
			s.Cells[coreCell].Health -= burnDamage
			y.shed(w, s, empty)
		}
	}
}
