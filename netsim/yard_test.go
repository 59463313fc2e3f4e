package netsim

import (
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

const (
	ms    = time.Millisecond
	frame = time.Second / usualFrameRate
)

var (
	east  = testgame.Input{Move: geom.Vec2{X: 1}}
	still = testgame.Input{}
	rough = Network{RTT: 150 * ms, Jitter: 20 * ms, Loss: 0.05}
)

// A yard is a match of the test game, with short ways to look at it.
type yard struct {
	*Match
	*testgame.Game
	t *testing.T
}

func startYard(t *testing.T, options ...Option) yard {
	t.Helper()
	g := testgame.New()
	return yard{Start(t, g.Game, append([]Option{Players(1)}, options...)...), g, t}
}

func withRTT(rtt time.Duration) Option { return Over(Network{RTT: rtt}) }

// runner returns a player's runner as the server has it.
func (y yard) runner(i int) *testgame.Runner { return y.Runners.Of(y.World(), y.players[i].seat) }

// drawnRunner returns the first player's runner as that player sees it.
func (y yard) drawnRunner() *testgame.Runner {
	return y.Runners.Of(y.Client(0).World(), y.players[0].seat)
}

func (y yard) addCrate(pos, vel geom.Vec3) (*testgame.Crate, sametick.ID) {
	c := y.Crates.Spawn(y.World(), testgame.Crate{Pos: pos}, sametick.Nobody)
	c.Push(vel, 0)
	return c, y.Crates.ID(y.World(), c)
}

// drawnCrate returns a crate as the first player sees it, or nil.
func (y yard) drawnCrate(id sametick.ID) *testgame.Crate {
	return y.Crates.Get(y.Client(0).World(), id)
}

func (y yard) eachFrame(d time.Duration, look func()) {
	y.t.Helper()
	for range d / frame {
		y.Run(frame)
		look()
	}
}

// cut loses the packets of some lanes from now until a time has passed.
func (m *Match) cut(d time.Duration, lanes ...*lane) {
	until := m.now + d
	for _, way := range lanes {
		way.drop = func() bool { return m.now < until }
	}
}

// count returns how many events of a name the first player's view has been given.
func (y yard) count(name string, denied bool) (n int) {
	for _, e := range y.Events(0) {
		if e.Name == name && e.Denied == denied {
			n++
		}
	}
	return n
}

// assertNormal plays for a while, and checks that the first player has neither
// late input, nor corrections, nor a starved or needlessly old view.
func (y yard) assertNormal(oneWay time.Duration) {
	y.t.Helper()
	p := y.players[0]
	before, late := p.client.Stats(), y.server.Stats().LateInputs
	p.delay, p.frames = 0, 0
	for range 5 {
		y.Input(0, east)
		y.Run(100 * ms)
		y.Input(0, still)
		y.Run(100 * ms)
	}
	after, delay := p.client.Stats(), time.Duration(p.delay/float64(p.frames)*float64(frame))
	lead := time.Duration(p.client.World().Tick()-y.World().Tick()) * frame
	if late != y.server.Stats().LateInputs || after.Corrections != before.Corrections || after.StarvedFrames != before.StarvedFrames {
		y.t.Errorf("play is not normal: %d late inputs, %d corrections, %d starved frames", y.server.Stats().LateInputs-late,
			after.Corrections-before.Corrections, after.StarvedFrames-before.StarvedFrames)
	}
	if delay > oneWay+120*ms || lead > oneWay+120*ms {
		y.t.Errorf("the view is %v behind and the input %v ahead, on a path of %v", delay, lead, oneWay)
	}
}
