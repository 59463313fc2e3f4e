package wizards

import (
	"errors"
	"math"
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
)

// The spells' places in the table.
const (
	fireball = iota
	iceSpikes
	orb
	flash
	blink
	barrierSpell
	melee
)

const (
	// catchUp is long enough for news to cross the network, and be drawn.
	catchUp = 600 * time.Millisecond

	// The lawn is flat, at a height of 0, from -cliff to cliff.
	cliff     = 13
	lawnDepth = 2.5
	lawnBush  = 8
)

// A scene is a match whose players a test places and steers.
type scene struct {
	*netsim.Match
	*game
	t *testing.T
}

// underBoth tells a story once with players as the authority, and once with the server.
func underBoth(t *testing.T, story func(t *testing.T, authority netsim.Option)) {
	t.Helper()
	for _, authority := range []string{"players", "server"} {
		t.Run(authority, func(t *testing.T) { story(t, netsim.Set("authority", authority)) })
	}
}

// stage starts a match on the lawn, with a player standing at each x.
func stage(t *testing.T, places []float64, options ...netsim.Option) scene {
	t.Helper()
	g, r := declare()
	return stageGame(t, g, r, places, options...)
}

// stageGame is stage for rules to which a test has added steps.
func stageGame(t *testing.T, g *sametick.Game, r *game, places []float64, options ...netsim.Option) scene {
	t.Helper()
	options = append([]netsim.Option{netsim.Set("map", "lawn"), netsim.Players(len(places))}, options...)
	s := scene{netsim.Start(t, g, options...), r, t}
	for i, x := range places {
		s.put(i, at(x, 0))
	}
	s.Run(catchUp)
	return s
}

func (s scene) player(i int) sametick.Player { return s.Client(i).Player() }

// wizard returns a player's wizard as the server has it.
func (s scene) wizard(i int) *wizard { return s.wizards.Of(s.World(), s.player(i)) }

// seen returns a player's wizard as a viewer's screen has it, or nil if it is not there.
func (s scene) seen(viewer, i int) *wizard {
	return s.wizards.Of(s.Client(viewer).World(), s.player(i))
}

func (s scene) score(i int) *score { return s.scores.Of(s.World(), s.player(i)) }

func (s scene) round() *round { return s.rounds.First(s.World()) }

// terrain returns the ground as the server has it.
func (s scene) terrain() *ground { return s.ground.State(s.World()) }

func (s scene) put(i int, feet geom.Vec2) {
	s.wizard(i).Pos = feet
	s.wizards.Teleport(s.World(), s.wizard(i))
}

// wound sets a wizard's health, as if it had just been hit, and runs until its player knows.
func (s scene) wound(i, health int) {
	s.wizard(i).Health = health
	s.wizard(i).Mend.Start(s.World(), mendDelay)
	s.Run(catchUp)
}

// dig blows a fireball's crater.
func (s scene) dig(place geom.Vec2) { s.ground.Add(s.World(), crater{Pos: place, Spell: fireball}) }

// raiseFloor puts up a level barrier.
func (s scene) raiseFloor(middle geom.Vec2) {
	floor := barrier{Pos: middle, Angle: math.Pi / 2, Spell: barrierSpell}
	floor.Fuse.Start(s.World(), sametick.Seconds(spells[barrierSpell].Seconds))
	s.barriers.Spawn(s.World(), floor, sametick.Nobody)
}

// casting returns the input that casts a spell at a point.
func (s scene) casting(i, spell int, target geom.Vec2) input {
	aim := target.Sub(s.seen(i, i).chest())
	in := input{Aim: aim.Angle(), Reach: min(aim.Len(), longestReach)}
	in.Cast[spell] = true
	return in
}

// castAt taps a spell's button, aiming at a point.
func (s scene) castAt(i, spell int, target geom.Vec2) {
	s.hold(i, s.casting(i, spell, target), 50*time.Millisecond)
}

// castOn casts a spell at another wizard, where the caster sees it.
func (s scene) castOn(i, spell, target int) { s.castAt(i, spell, s.seen(i, target).chest()) }

// hold gives an input for a time, then lets go.
func (s scene) hold(i int, in input, d time.Duration) {
	s.Input(i, in)
	s.Run(d)
	s.Input(i, input{Aim: in.Aim})
}

// expectRefusal checks that the room has refused claims for one reason only, or for nil none at all.
func (s scene) expectRefusal(want error) {
	s.t.Helper()
	if want != nil && len(s.Refusals()) == 0 {
		s.t.Errorf("nothing was refused, want: %v", want)
	}
	for _, why := range s.Refusals() {
		if !errors.Is(why, want) {
			s.t.Errorf("%v, want: %v", why, want)
		}
	}
}

func expect[T comparable](s scene, what string, got, want T) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func expectBetween[T int | float64](s scene, what string, got, least, most T) {
	s.t.Helper()
	if got < least || got > most {
		s.t.Errorf("%s: got %v, want %v to %v", what, got, least, most)
	}
}
