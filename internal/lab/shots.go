package lab

import (
	"math"
	"slices"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/lab/scene"
)

const (
	// shotGap is the least time between pulls of the trigger. It leaves room for a late input, so no pull finds A reloading.
	shotGap = scene.ReloadTime + 150*time.Millisecond
	// shotPatience is how long a shot is followed. One that the server has not decided by then never counted.
	shotPatience = 4 * time.Second
	// graze is how far a runner goes in a tick. A shot that close to B's edge could be taken either way.
	graze = scene.RunSpeed / 60.0
	// shotsShown is how many shots a pane lists, and agreement is taken over.
	shotsShown = 10
)

// shots are those that are not yet over on every machine, oldest first.
type shots struct {
	open  []*shot
	ready time.Duration // when the trigger can next be pulled
}

type shot struct {
	number       int
	fired        time.Duration
	decided, hit bool
	looks        [2]sighting
}

// A sighting is a shot as one screen drew it.
type sighting struct {
	nearest    float64 // that it came to the middle of B
	over, told bool
}

func (s *shots) find(number int) *shot {
	if i := slices.IndexFunc(s.open, func(open *shot) bool { return open.number == number }); i >= 0 {
		return s.open[i]
	}
	return nil
}

func (t *trial) fire(aim geom.Vec2) {
	in, p := &t.inputs[screenA], &t.picture.Panes[screenA]
	if t.now < t.shots.ready || p.A == nil || p.B == nil {
		return
	}
	// The point is kept within the field along its own line, which leaves the aim as it was.
	if over := max(math.Abs(aim.X), math.Abs(aim.Y)); over > scene.HalfWidth {
		aim = p.A.Pos.Add(aim.Sub(p.A.Pos).Limit(3))
	}
	in.Shot, in.Aim, t.shots.ready = in.Shot%scene.Shots+1, aim, t.now+shotGap
	s := &shot{number: in.Shot, fired: t.now, looks: [2]sighting{{nearest: math.Inf(1)}, {nearest: math.Inf(1)}}}
	// A judges a beam by what it sees as it pulls the trigger, however much later the beam is drawn.
	if t.rule != victim {
		s.looks[screenA] = sighting{nearest: clearance(scene.Sight(p.A.Pos, aim), p.B.Pos), over: true}
	}
	t.shots.open = append(t.shots.open, s)
}

// clearance returns how near a ray comes to a point.
func clearance(ray geom.Ray, point geom.Vec2) float64 {
	along := min(max(point.Sub(ray.From.XY()).Dot(ray.Dir.XY()), 0), ray.Length)
	return point.Sub(ray.At(along).XY()).Len()
}

// decided takes the server's verdict, and where it had B for that, if it looked.
func (t *trial) decided(number int, hit bool, tested *geom.Vec2) {
	s, p := t.shots.find(number), &t.picture.Panes[onServer]
	if s == nil || s.decided || p.B == nil {
		return
	}
	if s.decided, s.hit = true, hit; tested != nil {
		p.mark(markTested, *tested, p.B.Pos)
	}
	if hit {
		p.markB(markHit)
	} else {
		p.markB(markMiss)
	}
}

// followShots takes in what the screens have just drawn of shots, and closes those that are over.
func (t *trial) followShots() {
	for i := range t.screens {
		t.sight(i)
	}
	for _, s := range t.shots.open {
		if t.now-s.fired > shotPatience {
			s.decided, s.looks[screenA].over, s.looks[screenB].over = true, true, true
		}
		for i := range s.looks {
			if look := &s.looks[i]; s.decided && look.over && !look.told {
				look.told = true
				t.picture.Panes[i].dispute(s.outcome(i))
			}
		}
	}
	for open := t.shots.open; len(open) > 0 && open[0].looks[screenA].told && open[0].looks[screenB].told; open = t.shots.open {
		for i := range t.picture.Panes {
			p := &t.picture.Panes[i]
			p.Shots = append(slices.Delete(p.Shots, 0, max(len(p.Shots)+1-shotsShown, 0)), open[0].outcome(i))
		}
		t.shots.open = slices.Delete(open, 0, 1)
	}
}

func (t *trial) sight(i int) {
	p := &t.picture.Panes[i]
	see := func(number int, from, to geom.Vec2, over bool) {
		if s := t.shots.find(number); s != nil && !s.looks[i].over && p.B != nil {
			near := clearance(geom.Between(from.Vec3(), to.Vec3()), p.B.Pos)
			s.looks[i] = sighting{nearest: min(s.looks[i].nearest, near), over: over}
		}
	}
	for _, bolt := range p.Bolts {
		see(bolt.number, bolt.Pos, bolt.Pos, false)
	}
	for _, e := range t.match.Client(i).Events() {
		if e.Denied {
			continue
		}
		switch value := e.Value.(type) {
		case scene.Fired:
			p.mark(markBeam, value.From, value.To)
			see(value.Shot, value.From, value.To, true)
		case scene.Bolt: // It has ended.
			see(value.Shot, value.Pos, value.Pos, true)
		case scene.Struck:
			p.markB(markHit)
		}
	}
}

func (s *shot) outcome(pane int) Outcome {
	if pane == onServer || math.Abs(s.looks[pane].nearest-scene.RunnerRadius) <= graze {
		return Outcome{s.hit, true}
	}
	hit := s.looks[pane].nearest < scene.RunnerRadius
	return Outcome{hit, hit == s.hit}
}

func (p *Pane) dispute(seen Outcome) {
	switch {
	case seen.Agrees:
	case seen.Hit:
		p.markB(markRobbed)
	default:
		p.markB(markUnfair)
	}
}
