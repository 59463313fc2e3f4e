package lab

import (
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/lab/scene"
)

// stateLife is how long a received state is shown once a later one has come.
const stateLife = 350 * time.Millisecond

// A screen is what the lab remembers of a client from frame to frame.
type screen struct {
	heard [2]int64 // the ticks of the newest states of A and of B
	// guessing says that A is drawn past its newest state.
	guessing bool
}

// look fills the panes with what each machine has now.
func (t *trial) look() {
	for i := range t.picture.Panes {
		p := &t.picture.Panes[i]
		p.A, p.B, p.Balls, p.Bolts, p.Marks = nil, nil, p.Balls[:0], p.Bolts[:0], age(p.Marks, markLife, 0)
		if i == onServer {
			// Between two ticks, the truth is where things have got to since the first.
			t.copyBodies(p, t.match.World(), t.match.SinceTick().Seconds())
		} else if w := t.match.Client(i).World(); w != nil {
			t.copyBodies(p, w, 0)
			t.lookAtReceived(p, &t.screens[i], w, t.match.Client(i).Player())
		}
	}
}

func (t *trial) copyBodies(p *Pane, w *sametick.World, ahead float64) {
	runner := func(r *scene.Runner) *Body {
		if r == nil {
			return nil
		}
		return &Body{r.Pos.Add(r.Vel.Scale(ahead)), r.Vel, r.Turn}
	}
	a, b := t.scene.Find(w)
	p.A, p.B = runner(a), runner(b)
	for b := range t.scene.Balls.All(w) {
		p.Balls = append(p.Balls, Body{Pos: b.Pos.Add(b.Vel.Scale(ahead)), Vel: b.Vel})
	}
	for b := range t.scene.Bolts.All(w) {
		p.Bolts = append(p.Bolts, Body{b.Pos, b.Vel, b.Shot})
	}
}

// lookAtReceived notes each state as it comes. With no policy, those are all that a screen draws.
func (t *trial) lookAtReceived(p *Pane, s *screen, w *sametick.World, me sametick.Player) {
	a, b := t.scene.Find(w)
	drawn := [2]*Body{p.A, p.B}
	s.guessing = t.policy != none
	for i, r := range [2]*scene.Runner{a, b} {
		p.Received[i] = age(p.Received[i], stateLife, 1)
		state, tick, ok := lastWord(w, t.scene.Runners, r)
		if !ok {
			continue
		}
		if tick != s.heard[i] {
			s.heard[i], p.Received[i] = tick, append(p.Received[i], Mark{Kind: markState, At: state.Pos, To: state.Pos})
		}
		if t.policy == none {
			*drawn[i] = Body{state.Pos, state.Vel, state.Turn}
		}
		if r == a && drawnBy(w, me, t.scene.Runners, r, tick) {
			s.guessing = false
		}
	}
	if t.policy != none {
		return
	}
	p.Balls = p.Balls[:0]
	for ball := range t.scene.Balls.All(w) {
		if state, _, ok := lastWord(w, t.scene.Balls, ball); ok {
			p.Balls = append(p.Balls, Body{Pos: state.Pos, Vel: state.Vel})
		}
	}
}
