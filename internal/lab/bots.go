package lab

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/lab/scene"
)

const (
	botShotGap = 1200 * time.Millisecond
	// botWobble is the most that the bot's aim is off, in metres. It is within B, so each beam looks like a hit.
	botWobble = 0.3
)

// bots play B, and A unless a person does. Like people, they go by their own screens.
type bots struct {
	random   *rand.Rand
	nextTurn [2]time.Duration
	nextShot time.Duration
}

func (t *trial) playBots() {
	b := &t.bots
	if own := t.picture.Panes[screenB].B; own != nil && t.now >= b.nextTurn[screenB] {
		t.inputs[screenB].Move = b.turn(screenB, t.now, own.Pos, t.inputs[screenB].Move, scene.Lane)
	}
	own := t.picture.Panes[screenA].A
	if !t.botDrives || own == nil {
		return
	}
	if t.now >= b.nextTurn[screenA] {
		t.steer(b.turn(screenA, t.now, own.Pos, t.inputs[screenA].Move, -scene.Lane))
	}
	if t.now >= max(b.nextShot, botShotGap/2) {
		b.nextShot = t.now + botShotGap
		t.fire(t.aimAtB().Add(geom.Vec2{X: botWobble * (2*b.random.Float64() - 1)}))
	}
}

// turn sends a runner back the way that it came, for about as long as takes it well past the middle, and toward its lane.
func (b *bots) turn(who int, now time.Duration, at, last geom.Vec2, lane float64) geom.Vec2 {
	move := geom.Vec2{X: -math.Copysign(1, last.X)}
	if last.X == 0 && who == screenB {
		move.X = -move.X
	}
	way := max(3+2.5*b.random.Float64()-at.X*move.X, 3)
	move.Y = min(max((lane-at.Y)/way, -0.5), 0.5)
	b.nextTurn[who] = now + time.Duration(way/scene.RunSpeed*float64(time.Second))
	return move
}

// aimAtB returns where B is on A's screen, or for a bolt, where it will be if it keeps its course.
func (t *trial) aimAtB() geom.Vec2 {
	p := &t.picture.Panes[screenA]
	if p.A == nil || p.B == nil {
		return geom.Vec2{}
	}
	aim, lag := p.B.Pos, 0.0
	if t.rule != victim {
		return aim
	}
	// Like a person, it has only a rough feel for the lag.
	if delay := t.meters.delay[screenB]; delay != nil {
		lag = *delay / 1000 * 1.2 * t.bots.random.Float64()
	}
	for range 4 {
		aim = p.B.Pos.Add(p.B.Vel.Scale(lag + aim.Sub(p.A.Pos).Len()/scene.BoltSpeed))
	}
	return aim
}
