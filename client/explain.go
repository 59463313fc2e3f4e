package client

import (
	"slices"
	"time"

	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/wire"
)

const (
	// maxRecords bounds the corrections, and the shots, that wait to be taken. The oldest make way.
	maxRecords = 256
	// answerTimeout is how long a record waits for the server's side of it.
	answerTimeout = 5 * time.Second
	// maxShotQuestions leaves room for corrections in a game that casts many rays in every tick.
	maxShotQuestions = 96
)

// A Cause says why a prediction was corrected, or what became of a shot.
type Cause string

// The causes of a [Correction].
const (
	// LateInput: the server used other input than this machine did, since it had not come in time. A shot can have this cause too.
	LateInput Cause = "late input"
	// ServerChanged: code that only the server runs changed the entity, as a hit or a respawn does.
	ServerChanged Cause = "server changed it"
	// Surroundings: the entity's step looks at things that had changed, and that this machine sees at another time than the server does.
	Surroundings Cause = "surroundings"
	// OthersInput: another player's input was not what this machine guessed. Only InputDriven entities have this cause.
	OthersInput Cause = "other player's input"
	// NotDeterministic: the same state and input gave another result, so the rules depend on something that is not sent.
	NotDeterministic Cause = "not deterministic"
	// Refused: the server did not believe this machine's word for an Owned entity, or for a shot.
	Refused Cause = "refused"
	// Interrupted: the server ran an Owned entity itself, or set it again, after a break in the connection.
	Interrupted Cause = "interrupted"
	// Unknown: the server no longer had the evidence, or did not answer. A shot can have this cause too.
	Unknown Cause = "unknown"
)

// records is what a client gathers while it explains, over all its connections.
type records struct {
	corrections []Correction
	shots       []Shot
	pulse       protocol.Pulse
	meter       wire.Meter
	before      int64 // the bytes that had come down at the start
	// Of the bytes since, those of snapshots and messages, and those of the messages that explain.
	payload     float64
	answerBytes int64
}

func keep[T any](list []T, record T) []T {
	return append(slices.Delete(list, 0, max(len(list)+1-maxRecords, 0)), record)
}

// Explain switches explanations on or off. While they are on, the client asks the server for its side of each
// correction and shot, and counts bytes by field. They tell a player nothing that the game hides from that player.
// While they are off, as at first, they cost nothing.
func (c *Client) Explain(on bool) {
	if on == (c.records != nil) {
		return
	}
	c.records = nil
	if on {
		c.records = &records{meter: wire.Meter{}, before: c.stats.BytesDown}
	}
	switch m := c.match(); {
	case m == nil:
	case on:
		m.startExplaining(c.records)
	default:
		m.stopExplaining()
	}
}

// TakeCorrections returns the corrections that have been explained since it was last called, up to the
// newest 256. An explanation takes about a round trip. See [Client.Explain].
func (c *Client) TakeCorrections() (taken []Correction) {
	if c.records != nil {
		taken, c.records.corrections = c.records.corrections, nil
	}
	return taken
}

// TakeShots is like TakeCorrections, for the player's shots: every ray that a step on this
// machine cast, and every [sametick.Projectile] of the player's that has ended.
func (c *Client) TakeShots() (taken []Shot) {
	if c.records != nil {
		taken, c.records.shots = c.records.shots, nil
	}
	return taken
}

// An explainer makes the records of one connection.
type explainer struct {
	*records
	match   *match
	dossier *core.Dossier
	waiting []awaited // oldest first
	turns   turns
	flights []*tracked
	reads   []core.Reads // a ring, by tick: what the player's steps looked at
	since   int64        // the last tick that was run before it began, or that was taken back

	// When a journal last changed, a player came or went, and the server refused a claim.
	journalled, reseated, refused time.Duration
	held                          []time.Duration // by kind, when the scene last had an entity that comes in no snapshot
	now                           time.Duration
}

// awaited is a record that waits for the server's answer.
type awaited struct {
	serial int64
	asked  time.Duration
	finish func(a protocol.Answer, lack string)
}

func (m *match) startExplaining(r *records) {
	never := m.lastFrame - time.Hour
	m.explainer = &explainer{
		records: r, match: m, dossier: m.world.OpenDossier(m.me),
		reads: make([]core.Reads, len(m.predictor.inputs)), since: m.predictor.tick, now: m.lastFrame,
		journalled: never, reseated: never, refused: never, held: slices.Repeat([]time.Duration{never}, len(m.game.Kinds)),
	}
	for _, f := range m.scene.flights.all {
		f.tracked = true // Nobody has followed it this far.
	}
	m.predictor.explainTo(m.explainer)
	m.uplink.send(protocol.Explain{On: true})
}

func (m *match) stopExplaining() {
	m.world.CloseDossier(m.me)
	m.explainer = nil
	m.predictor.explainTo(nil)
	m.uplink.send(protocol.Explain{})
}

func (p *predictor) explainTo(e *explainer) {
	if p.explainer = e; p.rollback != nil {
		p.rollback.explainer, p.rollback.guess.Dossiers = e, p.world.Dossiers
	}
}

// ask has finish called with the answer to a question, or with an empty one and the reason for that.
func (e *explainer) ask(q protocol.Question, finish func(a protocol.Answer, lack string)) {
	if n := len(e.waiting); n == protocol.MaxQuestions || q.About != protocol.AboutCorrection && n >= maxShotQuestions {
		finish(protocol.Answer{}, "too many shots and corrections were waiting for their answers to ask about this one")
		return
	}
	e.match.questions++
	q.Serial = e.match.questions
	e.match.uplink.send(q)
	e.waiting = append(e.waiting, awaited{q.Serial, e.now, finish})
}

// hearExplanation takes a message of some bytes if it is an answer or a pulse, and reports whether it was.
// Either may come after explanations were switched off.
func (c *Client) hearExplanation(message protocol.Message, size int) bool {
	pulse, isPulse := message.(protocol.Pulse)
	answer, isAnswer := message.(protocol.Answer)
	if m := c.match(); m == nil || !isPulse && !isAnswer {
		return false
	} else if e := m.explainer; e != nil {
		if e.answerBytes += int64(size); isPulse {
			e.pulse = pulse
		} else {
			e.finish(func(w awaited) bool { return w.serial == answer.Serial }, answer, unanswered)
		}
	}
	return true
}

func (e *explainer) finish(due func(awaited) bool, a protocol.Answer, lack string) {
	e.waiting = slices.DeleteFunc(e.waiting, func(w awaited) bool {
		isDue := due(w)
		if isDue {
			w.finish(a, lack)
		}
		return isDue
	})
}

// frame follows the shots of a frame that has just been drawn.
func (e *explainer) frame(now time.Duration) {
	e.now = now
	for _, t := range e.dossier.Trials {
		e.askOfRay(t)
	}
	e.dossier.Trials = nil
	e.followFlights()
	e.noteHeld()
	e.finish(func(w awaited) bool { return now-w.asked > answerTimeout }, protocol.Answer{}, unanswered)
}

// abandon gives up on the answers of a connection that has ended.
func (e *explainer) abandon() {
	if e != nil {
		e.finish(func(awaited) bool { return true }, protocol.Answer{}, unanswered)
	}
}

// takeBack starts over, on the server too, when ticks up to one are to be run anew. What was predicted and asked of them no longer holds.
func (e *explainer) takeBack(last int64) {
	if e == nil {
		return
	}
	e.finish(func(awaited) bool { return true }, protocol.Answer{}, "the server stalled, and this machine took back what it had predicted")
	e.since = max(e.since, last)
	e.match.uplink.send(protocol.Explain{})
	e.match.uplink.send(protocol.Explain{On: true})
}

func (e *explainer) millis(ticks int64) int64 {
	return e.match.game.Duration(ticks).Round(time.Millisecond).Milliseconds()
}
