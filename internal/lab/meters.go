package lab

import (
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/lab/scene"
)

const (
	sampleFrames = frameRate / 10
	// bytesOver is a second of samples. Traffic is summed over that, so that a low send rate does not make it a comb.
	bytesOver = frameRate / sampleFrames

	// A slips in a frame if it moves otherwise than by its own velocity: by more than slipSpeed, in metres a second,
	// and slipShare of that velocity, which a clock that is being set can add. Slips with fewer than slipPause frames
	// between are one correction, if they add up to leastCorrection metres, which is more than comes of blending two ticks.
	slipSpeed       = 0.4
	slipShare       = 0.25
	slipPause       = 6
	leastCorrection = 0.15
)

// A Sample is a tenth of a second of the plots. Pairs are for A's screen and B's. Nil stands for nothing yet to go by.
type Sample struct {
	Time float64 `json:"time"`
	// Error is the mean distance in metres from where A was drawn to where the server had it at that moment.
	Error [2]*float64 `json:"error"`
	// Delay is how many milliseconds the last of A's turns to reach each pane took to.
	Delay [panes]*float64 `json:"delay"`
	// Corrections is how many metres A was moved by those that ended.
	Corrections [2]float64 `json:"corrections"`
	// Agreement is the percentage of the last shots that looked as they counted.
	Agreement [2]*float64 `json:"agreement"`
	// Bytes is what A sent and what B received in a second.
	Bytes [2]*float64 `json:"bytes"`
}

// meters hold what the next sample is made from.
type meters struct {
	frames int
	gauges [2]gauge

	turned [scene.Turns + 1]time.Duration // when A's player made each turn
	shown  [panes]int                     // the last turn that each pane showed
	delay  [panes]*float64

	sent, got int64      // by the last sample
	traffic   [][2]int64 // in each of the last samples
}

// A gauge follows A on one screen.
type gauge struct {
	errors    float64
	frames    int
	last      *Body
	guessed   bool
	slip      geom.Vec2
	steady    int // frames since it slipped
	corrected float64
}

// measure takes in the frame that was just drawn.
func (t *trial) measure() {
	m, truth := &t.meters, t.picture.Panes[onServer].A
	m.frames++
	for i := range t.picture.Panes {
		p := &t.picture.Panes[i]
		// A turn that is taken back and shown again was still first shown when it was.
		if p.A != nil && p.A.number != 0 && (m.shown[i] == 0 || m.turned[p.A.number] > m.turned[m.shown[i]]) {
			m.shown[i], m.delay[i] = p.A.number, new((t.now-m.turned[p.A.number]).Seconds()*1000)
		}
		if i == onServer {
			continue
		}
		g := &m.gauges[i]
		if p.A != nil && truth != nil {
			g.errors, g.frames = g.errors+p.A.Pos.Sub(truth.Pos).Len(), g.frames+1
		}
		g.followSlips(p, t.screens[i].guessing)
	}
}

// followSlips finds corrections. Only a guess can be corrected, so steps between true states are none.
func (g *gauge) followSlips(p *Pane, guessing bool) {
	last, guessed := g.last, g.guessed
	if g.last, g.guessed = p.A, guessing; last == nil || p.A == nil {
		return
	}
	slip := p.A.Pos.Sub(last.Pos).Sub(last.Vel.Scale(frame.Seconds()))
	if g.steady++; guessed && slip.Len() > (slipSpeed+slipShare*last.Vel.Len())*frame.Seconds() {
		g.slip, g.steady = g.slip.Add(slip), 0
	}
	if g.steady != slipPause {
		return
	}
	if g.slip.Len() >= leastCorrection {
		g.corrected += g.slip.Len()
		p.mark(markCorrected, p.A.Pos.Sub(g.slip), p.A.Pos)
	}
	g.slip = geom.Vec2{}
}

func (t *trial) traffic() (sent, got int64) {
	return t.match.Client(screenA).Stats().BytesUp, t.match.Client(screenB).Stats().BytesDown
}

// sample sums up the frames since the last, if there have been enough.
func (t *trial) sample() (s Sample, due bool) {
	m := &t.meters
	if m.frames%sampleFrames != 0 {
		return s, false
	}
	sent, got := t.traffic()
	m.traffic = append(m.traffic[max(len(m.traffic)+1-bytesOver, 0):], [2]int64{sent - m.sent, got - m.got})
	m.sent, m.got, s.Delay = sent, got, m.delay
	for i := range m.gauges {
		g := &m.gauges[i]
		if g.frames > 0 {
			s.Error[i] = new(g.errors / float64(g.frames))
		}
		s.Corrections[i], s.Agreement[i] = g.corrected, agreement(t.picture.Panes[i].Shots)
		g.errors, g.frames, g.corrected = 0, 0, 0
		if len(m.traffic) == bytesOver {
			s.Bytes[i] = new(0.0)
			for _, bytes := range m.traffic {
				*s.Bytes[i] += float64(bytes[i])
			}
		}
	}
	return s, true
}

func agreement(shots []Outcome) *float64 {
	if len(shots) == 0 {
		return nil
	}
	agreed := 0.0
	for _, s := range shots {
		if s.Agrees {
			agreed++
		}
	}
	return new(100 * agreed / float64(len(shots)))
}
