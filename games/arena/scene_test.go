package arena

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

const (
	ada = iota
	bo
	cy

	// catchUp is long enough for news to cross the rough network, and be drawn.
	catchUp = time.Second
	east    = -1.5707963267948966 // a yaw
)

// Places in the court, along a line that nothing crosses.
var (
	westEnd = at(-8, 0, -9)
	middle  = at(0, 0, -9)
	eastEnd = at(8, 0, -9)
)

// A scene is a match whose players a test places and steers.
type scene struct {
	*netsim.Match
	*arena
	t *testing.T
}

// stage starts a match with a player at each place.
func stage(t *testing.T, places []geom.Vec3, options ...netsim.Option) scene {
	t.Helper()
	game, a := declare()
	s := scene{netsim.Start(t, game, append(options, netsim.Players(len(places)))...), a, t}
	for i, place := range places {
		s.put(i, place)
	}
	s.Run(2 * catchUp)
	return s
}

func solo(t *testing.T, place geom.Vec3, options ...netsim.Option) scene {
	t.Helper()
	return stage(t, []geom.Vec3{place}, options...)
}

// duel has Ada and Bo in plain sight of each other.
func duel(t *testing.T, options ...netsim.Option) scene {
	t.Helper()
	return stage(t, []geom.Vec3{westEnd, middle}, options...)
}

func (s scene) player(i int) sametick.Player { return s.Client(i).Player() }

// fighter returns a player's fighter as the server has it.
func (s scene) fighter(i int) *fighter { return s.fighters.Of(s.World(), s.player(i)) }

// seen returns a player's fighter as a viewer's screen has it.
func (s scene) seen(viewer, i int) *fighter {
	return s.fighters.Of(s.Client(viewer).World(), s.player(i))
}

func (s scene) round() *round { return s.rounds.First(s.World()) }

func (s scene) put(i int, place geom.Vec3) {
	s.fighter(i).Pos = place
	s.fighters.Teleport(s.World(), s.fighter(i))
}

// firingAt returns the input that shoots a target where the shooter sees it.
func (s scene) firingAt(shooter, target int) input {
	yaw, pitch := chest(s.seen(shooter, target)).Sub(s.seen(shooter, shooter).eye()).Angles()
	return input{Yaw: yaw, Pitch: pitch, Fire: true}
}

// hold gives an input for a time, then lets go.
func (s scene) hold(i int, in input, d time.Duration) {
	s.Input(i, in)
	s.Run(d)
	s.Input(i, input{Yaw: in.Yaw})
}

// tap holds an input for less than the time between two shots.
func (s scene) tap(i int, in input) { s.hold(i, in, 40*time.Millisecond) }

// shootDead fires until the target dies.
func (s scene) shootDead(shooter, target int) {
	s.Input(shooter, s.firingAt(shooter, target))
	s.RunUntil(func() bool { return s.fighter(target).Dead })
	s.Input(shooter, input{})
}

func expect[T comparable](s scene, what string, got, want T) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func expectOnly[E comparable](s scene, i int, want E) {
	s.t.Helper()
	if events := netsim.EventsOf[E](s.Match, i); len(events) != 1 || events[0] != want {
		s.t.Errorf("player %d was told %+v, want only %+v", i, events, want)
	}
}

func expectNear(s scene, what string, got, want geom.Vec3, tolerance float64) {
	s.t.Helper()
	if got.Dist(want) > tolerance {
		s.t.Errorf("%s: got %v, want within %v of %v", what, got, tolerance, want)
	}
}
