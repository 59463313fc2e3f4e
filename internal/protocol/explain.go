package protocol

import (
	"math"
	"time"

	"github.com/sametick/sametick/geom"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// MaxQuestions bounds the questions of one client that wait for their answers.
	MaxQuestions = 128
	// MaxTouches is the most changed fields that an answer names.
	MaxTouches = 32

	digestBits = 16
	// maxMicros keeps a time that a host sends within a time.Duration.
	maxMicros = 1 << 30
	lossSteps = 1000
)

// Explain asks the server to keep evidence for the player, and to send pulses, or to stop.
type Explain struct{ On bool }

// A Pulse is the server's figures since the last one.
type Pulse struct {
	Tick, SlowestTick time.Duration // 0 if the server has no clock to tell
	Loss              float64       // of the packets that it sends to this client
}

// An About says what a question is about.
type About uint8

// What a client can ask about.
const (
	AboutCorrection About = iota // of the entity ID, which was right at Since and wrong at Tick
	AboutRay                     // that ID cast in Tick
	AboutFlight                  // of the projectile ID, which has ended
)

// A Question asks for the server's side of a correction or a shot.
type Question struct {
	Serial int64
	About  About
	ID     core.ID
	Tick   int64

	Since  int64
	Inputs uint16 // a digest of those that the client used after Since, up to Tick; for a ray, of Tick's alone

	Target core.ID // whose place is wanted, in the life that the client saw
	Life   int64
	Aim    uint16
	Arm    int64
}

// An Answer is the server's side of a question.
type Answer struct {
	Serial int64
	Known  bool  // the server has evidence of that time; if not, the rest is empty
	Late   int64 // the most ticks by which the input in question came late

	OtherInput bool
	Touches    []int // the fields that the server changed, or core.Teleported
	// Unrounded is what the server has more finely than it sends it. It is told only of a correction with no other cause.
	Unrounded core.Reads

	Fired            bool
	Shift, Rewind    int64 // in ticks, and in the steps of a view of a tick
	Clamped, Refused bool
	OtherAim         bool
	Struck           core.ID
	// Tested is where the target was. It is nil if that was not tested, or the player may not know.
	Tested *geom.Vec3
	Met    bool // the shot met the target's shape there
	Beyond bool // it pointed at the target, but ended too soon
	Far    bool // the target may have been tested, but others were nearer
}

func (m Explain) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicExplain))
	w.Bool(m.On)
}

func (m Pulse) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicPulse))
	w.Count(min(max(m.Tick.Microseconds(), 0), maxMicros))
	w.Count(min(max(m.SlowestTick.Microseconds(), 0), maxMicros))
	w.Count(int64(math.Round(m.Loss * lossSteps)))
}

func readPulse(r *wire.Reader) Pulse {
	micros := func() time.Duration { return time.Duration(r.CountUpTo(maxMicros)) * time.Microsecond }
	return Pulse{micros(), micros(), float64(r.CountUpTo(lossSteps)) / lossSteps}
}

func (m Question) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicQuestion))
	w.Count(m.Serial)
	w.Count(int64(m.About))
	w.Count(int64(m.ID))
	w.Bits(uint64(m.Tick), CounterBits)
	if w.Bits(uint64(m.Inputs), digestBits); m.About == AboutCorrection {
		w.Count(m.Tick - m.Since)
		return
	}
	w.Count(int64(m.Target))
	w.Count(m.Life)
	w.Bits(uint64(m.Aim), digestBits)
	w.Count(m.Arm)
}

func readQuestion(r *wire.Reader, nearTick int64) Question {
	m := Question{Serial: r.Count(), About: About(r.CountUpTo(int(AboutFlight))), ID: core.ID(r.Count()), Tick: r.Near(nearTick, CounterBits)}
	if m.Inputs = uint16(r.Bits(digestBits)); m.About == AboutCorrection {
		m.Since = m.Tick - r.Count()
	} else {
		m.Target, m.Life, m.Aim, m.Arm = core.ID(r.Count()), r.Count(), uint16(r.Bits(digestBits)), r.Count()
	}
	return m
}

func (m *Answer) flags() [8]*bool {
	return [...]*bool{&m.OtherInput, &m.Fired, &m.Clamped, &m.Refused, &m.OtherAim, &m.Met, &m.Beyond, &m.Far}
}

func (m Answer) write(w *wire.Writer, _ *core.Game) {
	w.Count(int64(TopicAnswer))
	if w.Count(m.Serial); !w.Bool(m.Known) {
		return
	}
	for _, flag := range m.flags() {
		w.Bool(*flag)
	}
	w.Count(m.Late)
	w.Signed(m.Shift)
	w.Count(m.Rewind)
	w.Count(int64(m.Struck))
	w.Count(int64(len(m.Touches)))
	for _, field := range m.Touches {
		w.Count(int64(field - core.Teleported))
	}
	if w.Bool(m.Unrounded != 0) {
		w.Bits(uint64(m.Unrounded), 64)
	}
	if at := m.Tested; w.Bool(at != nil) {
		for _, v := range [...]float64{at.X, at.Y, at.Z} {
			w.Signed(core.ImpactStepsOf(v))
		}
	}
}

func readAnswer(r *wire.Reader) Answer {
	m := Answer{Serial: r.Count(), Known: r.Bool()}
	if !m.Known {
		return m
	}
	for _, flag := range m.flags() {
		*flag = r.Bool()
	}
	const most = 1 << CounterBits
	m.Late, m.Shift, m.Rewind, m.Struck = int64(r.CountUpTo(most)), r.Signed(), int64(r.CountUpTo(most*core.ViewSteps)), core.ID(r.Count())
	r.Require(m.Shift >= -most && m.Shift <= most)
	for range r.CountUpTo(MaxTouches) {
		m.Touches = append(m.Touches, r.CountUpTo(wire.MaxRowBits)+core.Teleported)
	}
	if r.Bool() {
		m.Unrounded = core.Reads(r.Bits(64))
	}
	if r.Bool() {
		units := func() float64 { return float64(r.Signed()) / core.ImpactSteps }
		m.Tested = &geom.Vec3{X: units(), Y: units(), Z: units()}
	}
	return m
}
