package main

import (
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	// leastShare of the full rate passes, less edgeSnapshots for those in flight at the ends of the measured time.
	leastShare    = 0.98
	edgeSnapshots = 2

	// maxSkew is how far apart in time the scenes of two clients may be at one look.
	maxSkew = 500 * time.Millisecond

	// leastMoved is the share of entities that must have moved between two looks. One that turns round may be back where it was.
	leastMoved = 0.9

	// A true state is off by no more than its rounding.
	placeError = 0.01/2 + 1e-6
	yawError   = math.Pi/1024 + 1e-6
)

// A scene is the entities of one room at one tick, in order of id.
type scene struct {
	Room   int
	Tick   float64
	Bodies []body
}

type body struct {
	ID           int
	X, Y, Z, Yaw float64
	Health       int
	predicted    bool // drawn ahead of the scene, by its own player
}

func (b body) distance(other body) float64 { return math.Hypot(b.X-other.X, b.Z-other.Z) }

// full reports whether a rate, measured for some time, is the one that was wanted.
func full(rate, wanted float64, length time.Duration) bool {
	return rate >= wanted*(leastShare-edgeSnapshots/(sendRate*length.Seconds()))
}

// checkRates holds every client to every entity in every snapshot. One that skims is held to the bytes of one that decodes.
func checkRates(w workload, rates []tally, length time.Duration) error {
	if len(rates) != w.clients() {
		return fmt.Errorf("%d clients played, not %d", len(rates), w.clients())
	}
	decoder := slices.IndexFunc(rates, func(r tally) bool { return r.Skimmed == 0 })
	for i, r := range rates {
		if r.Skimmed > 0 && decoder >= 0 {
			r.Updates = rates[decoder].Updates * r.BytesDown / rates[decoder].BytesDown
		}
		if each := r.Updates / float64(w.entities()); !full(r.Snapshots, sendRate, length) || !full(each, sendRate, length) {
			return fmt.Errorf("client %d got %.1f snapshots a second, and %.1f updates of each entity, not %d: if the machine is busy, run again when it is not",
				i+1, r.Snapshots, each, sendRate)
		}
	}
	return nil
}

// checkMotion holds two looks at every client to the swarm's rules, and the clients
// of a room to each other. A state that is decoded wrongly stays wrong, so this tells at the end of a run.
func checkMotion(w workload, first, second []scene, elapsed time.Duration) error {
	for i, now := range second {
		roommate := second[slices.IndexFunc(second, func(s scene) bool { return s.Room == now.Room })]
		if err := checkClient(w, first[i].Bodies, now.Bodies, roommate.Bodies, elapsed); err != nil {
			return fmt.Errorf("client %d: %w", i+1, err)
		}
	}
	return nil
}

func checkClient(w workload, before, now, roommate []body, elapsed time.Duration) error {
	if len(before) != w.entities() || len(now) != w.entities() {
		return fmt.Errorf("it has %d and then %d entities, not %d", len(before), len(now), w.entities())
	}
	moved := 0
	for i, b := range now {
		// An entity that is drawn past its last snapshot may overshoot.
		margin := speed * maxSkew.Seconds()
		switch {
		case max(math.Abs(b.X), math.Abs(b.Z)) > edge+margin || math.Abs(b.Y) > swing+margin || b.Health < 0 || b.Health > 100:
			return fmt.Errorf("%+v is outside the world's limits", b)
		case b.ID != before[i].ID || b.distance(before[i]) > speed*elapsed.Seconds()+margin:
			return fmt.Errorf("%+v was %+v only %v before", b, before[i], elapsed)
		case b.ID != roommate[i].ID || b.distance(roommate[i]) > margin:
			return fmt.Errorf("it has %+v where another in its room has %+v", b, roommate[i])
		case b.distance(before[i]) > 0:
			moved++
		}
	}
	if float64(moved) < leastMoved*float64(len(now)) {
		return fmt.Errorf("only %d of its %d entities moved in %v", moved, len(now), elapsed)
	}
	return nil
}

// checkTruth compares every field of a client's scene with the server's own, and returns how many entities that was.
// The truth has each snapshot, oldest first. A scene that is drawn between two is compared with their blend.
func checkTruth(w workload, seen scene, truth []scene) (compared int, err error) {
	var from, to scene
	for _, s := range truth {
		if s.Room == seen.Room && s.Tick <= seen.Tick {
			from = s
		}
		if s.Room == seen.Room && s.Tick >= seen.Tick {
			to = s
			break
		}
	}
	if n := w.entities(); len(seen.Bodies) != n || len(from.Bodies) != n || len(to.Bodies) != n {
		return 0, fmt.Errorf("at tick %.2f it has %d entities, and the server %d and then %d, not %d",
			seen.Tick, len(seen.Bodies), len(from.Bodies), len(to.Bodies), n)
	}
	fraction := (seen.Tick - from.Tick) / max(to.Tick-from.Tick, 1)
	for i, b := range seen.Bodies {
		if b.predicted {
			continue
		}
		if !b.lies(from.Bodies[i], to.Bodies[i], fraction) {
			return 0, fmt.Errorf("at tick %.2f it has %+v, but the server had %+v at %v and %+v at %v",
				seen.Tick, b, from.Bodies[i], from.Tick, to.Bodies[i], to.Tick)
		}
		compared++
	}
	return compared, nil
}

// lies reports whether b is a fraction of the way between two states, to within rounding.
func (b body) lies(from, to body, fraction float64) bool {
	near := func(value, from, to float64) bool { return math.Abs(from+(to-from)*fraction-value) <= placeError }
	turned := func(turn float64) bool {
		return math.Abs(math.Remainder(from.Yaw+turn*fraction-b.Yaw, 2*math.Pi)) <= yawError
	}
	// Rounding decides which way is the shorter for an entity that turns round.
	turn := math.Remainder(to.Yaw-from.Yaw, 2*math.Pi)
	otherWay := math.Pi-math.Abs(turn) <= 2*yawError && turned(turn-math.Copysign(2*math.Pi, turn))
	return b.ID == from.ID && near(b.X, from.X, to.X) && near(b.Y, from.Y, to.Y) && near(b.Z, from.Z, to.Z) &&
		(turned(turn) || otherWay) && (b.Health == from.Health || b.Health == to.Health)
}
