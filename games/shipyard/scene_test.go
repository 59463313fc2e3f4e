package shipyard

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/netsim"
)

const (
	ada = iota // owns the room
	bo
	cy

	// catchUp is long enough for news to cross the rough network, and be drawn.
	catchUp = time.Second
	oneTick = time.Second / 60
)

// A scene is a match whose ships a test builds, places and steers.
type scene struct {
	*netsim.Match
	*shipyard
	t *testing.T
}

// inLobby starts a match whose space will be empty, wide and slow to close, unless options say otherwise.
func inLobby(t *testing.T, players int, options ...netsim.Option) scene {
	t.Helper()
	game, y := declare()
	usual := []netsim.Option{
		netsim.Players(players), netsim.Set("asteroids", "0"), netsim.Set("arena", "200"), netsim.Set("round", "600"),
	}
	return scene{netsim.Start(t, game, append(usual, options...)...), y, t}
}

func building(t *testing.T, players int, options ...netsim.Option) scene {
	t.Helper()
	s := inLobby(t, players, options...)
	s.ask(ada, start{})
	return s
}

// flying launches a ship for each drawing. They lie 30 m apart up the Y axis, all with their noses up it.
func flying(t *testing.T, drawings []string, options ...netsim.Option) scene {
	t.Helper()
	s := building(t, len(drawings), options...)
	s.launchNow()
	for i, drawing := range drawings {
		*s.ship(i) = ship{Pos: xy(0, 30*float64(i)), Cells: drawn(drawing)}
	}
	return s
}

func solo(t *testing.T, drawing string, options ...netsim.Option) scene {
	t.Helper()
	return flying(t, []string{drawing}, options...)
}

func duel(t *testing.T, adas, bos string, options ...netsim.Option) scene {
	t.Helper()
	return flying(t, []string{adas, bos}, options...)
}

// drawn reads a ship from rows, nose first, that slashes divide. @ is the core, h hull, # armour, and C, G and T
// are weapons that face forward. An arrow is an engine that pushes that way, and c is a cannon that faces back.
func drawn(drawing string) (g grid) {
	legend := map[rune]module{
		'@': newModule(core, forward), 'h': newModule(hull, forward), '#': newModule(armour, forward),
		'C': newModule(cannon, forward), 'G': newModule(gun, forward), 'T': newModule(torpedo, forward),
		'^': newModule(engine, forward), '>': newModule(engine, right), 'v': newModule(engine, back),
		'<': newModule(engine, left), 'c': newModule(cannon, back),
	}
	before, _, _ := strings.Cut(drawing, "@")
	coreRow, coreColumn := strings.Count(before, "/"), len(before)-strings.LastIndex(before, "/")-1
	for row, line := range strings.Split(drawing, "/") {
		for column, letter := range line {
			g[cellAt(column-coreColumn, coreRow-row)] = legend[letter]
		}
	}
	return g
}

func filledWith(p part) (g grid) {
	for cell := range g {
		g[cell] = newModule(p, forward)
	}
	g[coreCell] = newModule(core, forward)
	return g
}

// cellAt returns the cell that is so far right of the core, and so far ahead of it.
func cellAt(right, ahead int) int { return coreCell + ahead*side + right }

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func toward(facing int) (only [4]bool) {
	only[facing] = true
	return only
}

func count(g grid, which func(part) bool) (n int) {
	for _, m := range g {
		if which(m.Part) {
			n++
		}
	}
	return n
}

func anyPart(p part) bool { return p != empty }

func (s scene) player(i int) sametick.Player { return s.Client(i).Player() }

// These return things as the server has them.
func (s scene) ship(i int) *ship    { return s.ships.Of(s.World(), s.player(i)) }
func (s scene) adasGarage() *garage { return s.garages.Of(s.World(), s.player(ada)) }
func (s scene) pilot(i int) *pilot  { return s.pilots.Of(s.World(), s.player(i)) }
func (s scene) round() round        { return *s.rounds.First(s.World()) }

func (s scene) runTo(phase sametick.Phase) {
	s.t.Helper()
	s.RunUntil(func() bool { return phase.Active(s.World()) })
}

func (s scene) launchNow() {
	s.garage.Enter(s.World(), 0)
	s.runTo(s.space)
}

func (s scene) ask(i int, request any) {
	s.t.Helper()
	if err := s.Request(i, request); err != nil {
		s.t.Fatalf("%T%+v was refused: %v", request, request, err)
	}
}

// refuse expects a request to be refused for a reason.
func (s scene) refuse(i int, request any, reason string) {
	s.t.Helper()
	if err := s.Request(i, request); err == nil || !strings.Contains(err.Error(), reason) {
		s.t.Errorf("%T%+v got the answer %v, want %q", request, request, err, reason)
	}
}

// hold gives an input for a time, then lets go.
func (s scene) hold(i int, in input, d time.Duration) {
	s.Input(i, in)
	s.Run(d)
	s.Input(i, input{})
}

// adaFires fires forward once, and waits for the shots to end.
func (s scene) adaFires() {
	s.hold(ada, input{Fire: toward(forward)}, 100*time.Millisecond)
	s.Run(3 * time.Second)
}

// deaths returns those that a player's view has been told of.
func (s scene) deaths(i int) []killed { return netsim.EventsOf[killed](s.Match, i) }

func expect[T comparable](s scene, what string, got, want T) {
	s.t.Helper()
	if got != want {
		s.t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func expectNear(s scene, what string, got, want, tolerance float64) {
	s.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		s.t.Errorf("%s: got %v, want within %v of %v", what, got, tolerance, want)
	}
}

func expectDeath(s scene, i int, want killed) {
	s.t.Helper()
	if got := s.deaths(i); len(got) != 1 || got[0] != want {
		s.t.Errorf("player %d was told of %+v, want only %+v", i, got, want)
	}
}
