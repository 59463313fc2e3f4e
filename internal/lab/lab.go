// Package lab plays one small scene on a real server and two real clients, joined by
// the simulator, and measures what each of the three shows. The page under web/lab draws it.
package lab

import (
	"time"

	"github.com/sametick/sametick/geom"
)

const (
	// frameRate is how often the clients draw. It is well above a screen's, so that slow motion is smooth.
	frameRate = 240
	frame     = time.Second / frameRate
	// maxStep is the most time that one call lets pass. A tab that was hidden goes on from where it was.
	maxStep = 100 * time.Millisecond
)

// The panes. The first two are also the numbers of the clients.
const (
	screenA = iota
	screenB
	onServer
	panes
)

// A Lab is a match, which starts afresh when a setting calls for another room.
type Lab struct {
	settings Settings
	seed     uint64
	trial    *trial
	pushed   geom.Vec2     // by a person, whose keys stay down through a change of match
	owed     time.Duration // less than a frame, either way
	before   time.Duration // how long the earlier trials ran
}

// New returns a lab that has no match until [Lab.Set] is called.
func New(seed uint64) *Lab { return &Lab{seed: seed} }

// Set takes settings that [Parse] gave. The network changes under the match as it runs.
func (l *Lab) Set(s Settings) error {
	if old := l.settings; s["policy"] != old["policy"] || s["hits"] != old["hits"] || s["send"] != old["send"] {
		t, err := newTrial(s, l.seed)
		if err != nil {
			return err
		}
		if l.trial != nil {
			l.before += l.trial.now
		}
		l.trial = t
	}
	l.settings, l.trial.botDrives = s, s["driver"] == "bot"
	l.Steer(l.pushed)
	for i := range l.trial.screens {
		l.trial.match.Link(i).Set(s.network())
	}
	return nil
}

// Steer says which way a person is pushing A. While the bot drives it does nothing.
func (l *Lab) Steer(move geom.Vec2) {
	if l.pushed = move; !l.trial.botDrives {
		l.trial.steer(move)
	}
}

// Fire has A shoot at a point, unless it has only just shot.
func (l *Lab) Fire(aim geom.Vec2) { l.trial.fire(aim) }

// FireAtB has A shoot at B, as its screen shows it.
func (l *Lab) FireAtB() { l.trial.fire(l.trial.aimAtB()) }

// Shove has the server knock A across the field, which no player's machine can foresee.
func (l *Lab) Shove() { l.trial.shove() }

// Run lets time pass, in whole frames, and returns what there is to draw. That is good until the next call.
func (l *Lab) Run(d time.Duration) (*Picture, error) {
	t := l.trial
	t.picture.Samples = t.picture.Samples[:0]
	for l.owed += min(max(d, 0), maxStep); l.owed > frame/2; l.owed -= frame {
		if err := t.step(); err != nil {
			return nil, err
		}
		if sample, due := t.sample(); due {
			sample.Time = (l.before + t.now).Seconds()
			t.picture.Samples = append(t.picture.Samples, sample)
		}
	}
	t.picture.Time = (l.before + t.now).Seconds()
	return &t.picture, nil
}
