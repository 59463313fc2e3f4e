package netsim

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/testgame"
)

// The pitch's numbers.
const (
	pace      = 6  // metres a second
	whirl     = 6  // radians a second
	ballSpeed = 30 // metres a second
	pitchRTT  = 80 * ms
)

// A Body is a player of the pitch.
type Body struct {
	Pos                      geom.Vec2 `net:"range=5000,step=0.001,rate=Vel"`
	Vel                      geom.Vec2 `net:"range=50,step=0.001"`
	Facing                   float64   `net:"angle,bits=12,rate=Spin"`
	Spin                     float64   `net:"range=10,step=0.001"`
	Presses, Shots           int       `net:"max=100000"`
	Wounds                   int       `net:"max=100000,unpredicted"`
	Pressing, Jammed, Unseen bool
	Trigger                  sametick.Timer

	ledger sametick.Timer // the server's own copy of Trigger
}

// A Ball is what a body throws.
type Ball struct {
	Pos    geom.Vec2      `net:"range=5000,step=0.001,rate=Vel"`
	Vel    geom.Vec2      `net:"range=100000,step=0.001"`
	Facing float64        `net:"angle,bits=12,rate=Spin"`
	Spin   float64        `net:"range=10,step=0.001"`
	Fuse   sametick.Timer `net:"expires"`
}

// keys are the pitch's input. A body throws and zaps eastward.
type keys struct {
	Move              geom.Vec2 `net:"axis"`
	Turn              float64   `net:"axis"`
	Press, Throw, Zap bool
}

var northward = keys{Move: geom.Vec2{Y: 1}}

// A trial says how a match of the pitch is kept in step.
type trial struct {
	policy       sametick.Policy
	beam, flight sametick.HitRule
	ordered      bool
}

var (
	policyNames = map[sametick.Policy]string{
		sametick.Predicted: "Predicted", sametick.Interpolated: "Interpolated", sametick.Extrapolated: "Extrapolated",
		sametick.Ballistic: "Ballistic", sametick.Owned: "Owned", sametick.InputDriven: "InputDriven",
	}
	ruleNames = map[sametick.HitRule]string{
		sametick.Rewound: "Rewound", sametick.Present: "Present", sametick.Victim: "Victim", sametick.Attacker: "Attacker",
	}
	// bodyPolicies leaves out Ballistic, which balls have in every trial.
	bodyPolicies = []sametick.Policy{sametick.Predicted, sametick.Interpolated, sametick.Extrapolated, sametick.Owned, sametick.InputDriven}
)

// eachTrial runs a test for some policies, or with none given for all, over an unordered link and an ordered one.
func eachTrial(t *testing.T, test func(t *testing.T, tr trial), policies ...sametick.Policy) {
	if policies == nil {
		policies = bodyPolicies
	}
	links := []bool{false, true}
	if runtime.GOOS == "js" { // It is several times slower, and the kind of link does not touch its arithmetic.
		links = links[:1]
	}
	for _, policy := range policies {
		for _, ordered := range links {
			t.Run(fmt.Sprintf("%s, ordered %v", policyNames[policy], ordered), func(t *testing.T) {
				test(t, trial{policy, sametick.Rewound, sametick.Present, ordered})
			})
		}
	}
}

// over returns a network that is ordered if the trial is.
func (tr trial) over(n Network) Option {
	n.Ordered = tr.ordered
	return Over(n)
}

// A pitch is a match of a game whose rules are the same under every policy and hit rule.
type pitch struct {
	*Match
	trial
	t      *testing.T
	Game   *sametick.Game
	Bodies sametick.Kind[Body]
	Balls  sametick.Kind[Ball]
	Notes  sametick.Event[testgame.Note]
	Beam   sametick.Beam[testgame.Poke]
	wall   float64 // the x of a wall with no thickness
}

// declare returns a pitch that has yet to start, for a test to add to its game. Bodies start 10 m apart along x.
func (tr trial) declare(t *testing.T) *pitch {
	g := sametick.NewGame("pitch")
	p := &pitch{
		trial: tr, t: t, Game: g, wall: math.Inf(1), Notes: sametick.DefineEvent[testgame.Note](g),
		Bodies: sametick.Define[Body](g, tr.policy), Balls: sametick.Define[Ball](g, sametick.Ballistic),
	}
	g.OnJoin(func(w *sametick.World, who sametick.Player) {
		p.Bodies.Spawn(w, Body{Pos: geom.Vec2{X: float64(10 * (who - 1))}}, who)
	})
	bangs := sametick.DefineEffect[testgame.Bang](g)
	sametick.Drive(p.Bodies, func(w *sametick.World, b *Body, in keys) {
		if b.walk(w, in); (in.Throw || in.Zap) && !b.Jammed && reload(w, &b.Trigger) {
			b.Shots++
			p.shoot(w, b.Pos, p.Bodies.Owner(w, b), in)
			bangs.Emit(w, testgame.Bang{By: p.Bodies.ID(w, b)})
		}
	})
	p.arm()
	p.Balls.CheckLaunch(func(w *sametick.World, by sametick.Player, _ *Ball) error {
		if !reload(w, &p.Bodies.Of(w, by).ledger) {
			return errors.New("too soon")
		}
		return nil
	})
	return p
}

func (b *Body) walk(w *sametick.World, in keys) {
	b.Vel, b.Spin = in.Move.Scale(pace), in.Turn*whirl
	b.Pos, b.Facing = b.Pos.Add(b.Vel.Scale(w.Dt())), b.Facing+float64(b.Spin*w.Dt())
	if in.Press && !b.Pressing {
		b.Presses++
	}
	b.Pressing = in.Press
}

func reload(w *sametick.World, trigger *sametick.Timer) (ready bool) {
	if ready = trigger.Ready(w); ready {
		trigger.Start(w, testgame.FireInterval)
	}
	return ready
}

func (p *pitch) arm() {
	targets := sametick.DefineTargets(p.Bodies, func(b *Body) (geom.Circle, bool) { return geom.Circle{Pos: b.Pos, Radius: testgame.Radius}, true })
	p.Beam = sametick.DefineBeam(targets, sametick.BeamRules[testgame.Poke, Body]{
		Rule: p.beam, Strike: func(_ *sametick.World, b *Body, _ *testgame.Poke, _ sametick.Impact) { b.Wounds++ },
	})
	flight := sametick.DefineProjectile(p.Balls, targets, sametick.ProjectileRules[Ball, Body]{
		Rule: p.flight, At: func(b *Ball) geom.Vec3 { return b.Pos.Vec3() },
		Clip: func(_ *sametick.World, _ *Ball, path geom.Ray) geom.Ray { return p.clip(path) },
		Strike: func(w *sametick.World, b *Body, _ *Ball, hit sametick.Impact) {
			if hit.Target == p.Bodies.ID(w, b) {
				b.Wounds++
			}
		},
	})
	p.Game.Configure(func(w *sametick.World) { flight.SetLag(w, 0) })
}

func (p *pitch) clip(path geom.Ray) geom.Ray {
	if path.From.X <= p.wall && path.At(path.Length).X > p.wall {
		path.Length = (p.wall - path.From.X) / path.Dir.X
	}
	return path
}

func (p *pitch) shoot(w *sametick.World, from geom.Vec2, by sametick.Player, in keys) {
	if in.Throw {
		p.Balls.Spawn(w, Ball{Pos: from, Vel: geom.Vec2{X: ballSpeed}}, by).Fuse.Start(w, time.Second)
	} else {
		p.Beam.Fire(w, p.clip(geom.Ray{From: from.Vec3(), Dir: geom.Vec3{X: 1}, Length: 50}), testgame.Poke{})
	}
}

// start opens the match for two players, and lets their clocks settle.
func (p *pitch) start(options ...Option) *pitch {
	p.t.Helper()
	p.Match = Start(p.t, p.Game, append([]Option{Players(2), p.over(Network{RTT: pitchRTT})}, options...)...)
	p.Run(2 * time.Second)
	return p
}

func (tr trial) start(t *testing.T, options ...Option) *pitch {
	t.Helper()
	return tr.declare(t).start(options...)
}

// body returns a player's body as the server has it.
func (p *pitch) body(i int) *Body { return p.Bodies.Of(p.World(), p.players[i].seat) }

// drawn returns a player's body as a viewer has it, or nil.
func (p *pitch) drawn(viewer, i int) *Body {
	return p.Bodies.Of(p.Client(viewer).World(), p.players[i].seat)
}

// near reports whether two places are within a step of each other.
func near(a, b geom.Vec2) bool { return a.Sub(b).Len() < 0.001 }

// respawn begins a new life for a player's body.
func (p *pitch) respawn(i int, at geom.Vec2) {
	p.body(i).Pos = at
	p.Bodies.Teleport(p.World(), p.body(i))
}

// tap has the first player press keys for no time at all.
func (p *pitch) tap(in keys) {
	p.Input(0, in)
	p.Input(0, keys{})
}

func (p *pitch) eachFrame(d time.Duration, look func()) {
	p.t.Helper()
	for range d / frame {
		p.Run(frame)
		look()
	}
}

// given returns how many events of a name a view has had, and how many of those it was later told were denied.
func (p *pitch) given(viewer int, name string) (played, denied int) {
	for _, e := range p.Events(viewer) {
		if e.Name == name && e.Denied {
			denied++
		} else if e.Name == name {
			played++
		}
	}
	return played, denied
}
