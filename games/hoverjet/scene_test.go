package hoverjet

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
)

// catchUp is long enough for news to cross the network, and be drawn.
const catchUp = 400 * time.Millisecond

// Places over the middle of the airfield: in ground effect, in the air, and in space.
var (
	low   = geom.Vec3{Y: hoverHeight}
	sky   = geom.Vec3{Y: 280}
	orbit = geom.Vec3{Y: 900}
)

// hillside returns a place at hoverHeight over a slope of 15° to 25°.
func hillside(t *testing.T) geom.Vec3 {
	t.Helper()
	for place := (geom.Vec3{X: -hillsFrom, Z: 200}); place.X > -border; place.X -= landCell / 2 {
		if steepness := land.Normal(place).Y; steepness > 0.906 && steepness < 0.966 {
			return place.Add(up.Scale(land.Height(place) + hoverHeight))
		}
	}
	t.Fatal("the land has no such slope")
	return geom.Vec3{}
}

// A scene is a match whose players a test places and steers.
type scene struct {
	*netsim.Match
	*game
	t testing.TB
}

// stage starts a match with its players on foot.
func stage(t *testing.T, players int, options ...netsim.Option) scene {
	t.Helper()
	g, r := declare()
	options = append([]netsim.Option{netsim.Players(players), netsim.FrameRate(20)}, options...)
	return scene{netsim.Start(t, g, options...), r, t}
}

// aloft starts a match with a player idling at each place, level and facing -Z.
func aloft(t *testing.T, places ...geom.Vec3) scene {
	t.Helper()
	s := stage(t, len(places)).withJets(len(places))
	for i, place := range places {
		s.launchAt(i, place)
	}
	return s
}

// withJets takes away the jets of all but the first few pads, which makes a match much cheaper to run.
func (s scene) withJets(count int) scene {
	for pad := count; pad < seats; pad++ {
		s.jets.Despawn(s.World(), s.onPad(pad))
	}
	return s
}

// launchAt puts a player in the jet of the pad with its number, and spares it the start-up.
func (s scene) launchAt(i int, place geom.Vec3) {
	s.t.Helper()
	j := s.onPad(i)
	s.pilot(i).Pos = j.Pos
	if err := s.board(s.World(), s.player(i), board{s.id(j)}); err != nil {
		s.t.Fatal(err)
	}
	j.Engine, j.Thrust, j.Parked = idle, idleThrust, false
	s.put(j, place, geom.Vec3{})
}

// put moves a jet, at rest, and turns it from level and facing -Z.
func (s scene) put(j *jet, place, turn geom.Vec3) {
	j.Pos, j.Rot, j.Vel, j.Spin = place, geom.Turn(turn), geom.Vec3{}, geom.Vec3{}
	j.Push = j.toWorld(ahead)
	s.jets.Teleport(s.World(), j)
}

func (s scene) player(i int) sametick.Player { return s.Client(i).Player() }
func (s scene) pilot(i int) *pilot           { return s.pilots.Of(s.World(), s.player(i)) }
func (s scene) score(i int) score            { return *s.scores.Of(s.World(), s.player(i)) }
func (s scene) id(j *jet) sametick.ID        { return s.jets.ID(s.World(), j) }

// jet returns the jet that a player sits in, as the server has it, or nil.
func (s scene) jet(i int) *jet { return s.jets.Of(s.World(), s.player(i)) }

// onPad returns the jet whose home is a pad, wherever it is.
func (s scene) onPad(pad int) *jet {
	for j := range s.jets.All(s.World()) {
		if j.Pad == pad {
			return j
		}
	}
	return nil
}

// hold gives an input for a time, then lets go.
func (s scene) hold(i int, in input, d time.Duration) {
	s.Input(i, in)
	s.Run(d)
	s.Input(i, input{})
}

// until runs until something is so, and returns how many seconds that took.
func (s scene) until(done func() bool) float64 {
	s.t.Helper()
	start := s.World().Time()
	s.RunUntil(done)
	return s.World().Time() - start
}

// watch runs for some seconds, and looks after each tick.
func (s scene) watch(seconds float64, look func()) {
	end := s.World().Time() + seconds
	s.RunUntil(func() bool {
		look()
		return s.World().Time() >= end
	})
}

func (s scene) is(what string, got, want any) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func (s scene) about(what string, got, want, margin float64) {
	s.t.Helper()
	if !(got >= want-margin && got <= want+margin) {
		s.t.Errorf("%s: got %.4g, want %.4g ± %.4g", what, got, want, margin)
	}
}

func (s scene) refused(err error, why refusal) {
	s.t.Helper()
	if err == nil || err.Error() != string(why) {
		s.t.Errorf("got %v, want the refusal %q", err, why)
	}
}
