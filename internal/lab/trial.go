package lab

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/lab/scene"
	"github.com/sametick/sametick/netsim"
)

// warmUp is how long a match runs unseen, for both runners to reach every screen and the clocks to settle.
const warmUp = 2 * time.Second

// A trial is one match under one policy and hit rule.
type trial struct {
	policy, rule string
	scene        *scene.Scene
	match        *netsim.Live
	now          time.Duration // since the warm-up
	picture      Picture
	screens      [2]screen

	botDrives bool
	inputs    [2]scene.Input
	bots      bots
	shots     shots
	meters    meters
}

func newTrial(s Settings, seed uint64) (*trial, error) {
	t := &trial{policy: s["policy"], rule: s["hits"], scene: stage(s["policy"], s["hits"])}
	t.bots.random = rand.New(rand.NewPCG(seed, 0))
	var err error
	t.match, err = netsim.Open(t.scene.Game,
		netsim.Players(2), netsim.Seed(seed), netsim.FrameRate(frameRate), netsim.Over(s.network()), netsim.Set("send", s["send"]))
	if err != nil {
		return nil, err
	}
	if err := t.match.Run(warmUp); err != nil {
		return nil, err
	}
	t.tapServer()
	t.look()
	t.meters.sent, t.meters.got = t.traffic()
	return t, nil
}

// step has each client draw one frame, and takes in all that it shows.
func (t *trial) step() error {
	t.playBots()
	err := errors.Join(t.match.Client(screenA).SetInput(t.inputs[screenA]), t.match.Client(screenB).SetInput(t.inputs[screenB]))
	if err := errors.Join(err, t.match.Run(frame)); err != nil {
		return err
	}
	t.now += frame
	t.look()
	t.followShots()
	t.measure()
	return nil
}

func (t *trial) steer(move geom.Vec2) {
	if in := &t.inputs[screenA]; move != in.Move {
		in.Move, in.Turn = move, in.Turn%scene.Turns+1
		t.meters.turned[in.Turn] = t.now
	}
}

func (t *trial) shove() {
	w := t.match.World()
	if a, _ := t.scene.Find(w); a != nil {
		toward := geom.Vec2{X: -a.Vel.X / scene.RunSpeed, Y: 1}
		if a.Pos.Y > 0 {
			toward.Y = -1
		}
		a.Knock(w, toward)
		t.picture.Panes[onServer].mark(markShoved, a.Pos, a.Pos.Add(toward.Unit()))
	}
}
