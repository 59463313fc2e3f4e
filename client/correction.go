package client

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sametick/sametick"
	"github.com/sametick/sametick/internal/core"
	"github.com/sametick/sametick/internal/protocol"
	"github.com/sametick/sametick/internal/snapshot"
)

// lately is how long after a change to a journal or the players, or a refusal, that can still be what went wrong.
const lately = 2 * time.Second

// A Correction is one time that an entity turned out to be otherwise than this machine had it.
type Correction struct {
	Tick   int64        `json:"tick"`
	Kind   string       `json:"kind"`
	ID     sametick.ID  `json:"id"`
	Fields []Difference `json:"fields"`
	Cause  Cause        `json:"cause"`
	// Why gives the cause in a sentence, with all that is known of it.
	Why string `json:"why"`
}

// A Difference is one field of a correction, in the game's units. A teleport is a difference in "life".
type Difference struct {
	Name      string  `json:"name"`
	Predicted float64 `json:"predicted"`
	Actual    float64 `json:"actual"`
}

// String returns the correction on one line.
func (c Correction) String() string {
	var fields []string
	for _, d := range c.Fields {
		fields = append(fields, d.Name+" "+d.values())
	}
	return fmt.Sprintf("tick %d: %s %d corrected (%s): %s: %s", c.Tick, c.Kind, c.ID, listed(fields), c.Cause, c.Why)
}

// values writes the two values with three decimals, or as many as it takes to tell them apart.
func (d Difference) values() string {
	scale := 1e3
	for scale < 1e12 && math.Round(d.Predicted*scale) == math.Round(d.Actual*scale) {
		scale *= 10
	}
	plain := func(v float64) string { return strconv.FormatFloat(math.Round(v*scale)/scale+0, 'f', -1, 64) }
	return plain(d.Predicted) + " → " + plain(d.Actual)
}

// listed joins the first few of some names.
func listed(names []string) string {
	const most = 4
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// differences returns a correction with no cause yet, and the fields that are wrong in it.
func differences(e *core.Entity, tick int64, guess, truth *state) (c Correction, wrong []int) {
	c = Correction{Tick: tick, Kind: e.Kind.Name, ID: sametick.ID(e.ID)}
	if guess.life != truth.life {
		c.Fields, wrong = []Difference{{"life", float64(guess.life), float64(truth.life)}}, []int{core.Teleported}
	}
	for i := range truth.row {
		if f := &e.Kind.Schema.Fields[i]; guess.row[i] != truth.row[i] && !f.Unpredicted {
			c.Fields, wrong = append(c.Fields, Difference{f.Name, f.Units(guess.row[i]), f.Units(truth.row[i])}), append(wrong, i)
		}
	}
	return c, wrong
}

func (e *explainer) record(c Correction, cause Cause, why string) {
	c.Cause, c.Why = cause, why
	e.corrections = keep(e.corrections, c)
}

// compare asks about a Predicted entity if the server's state for a tick contradicts it. It was last right at its confirmed tick.
func (e *explainer) compare(o *own, tick int64, truth *snapshot.Sample) {
	guess := o.at(tick)
	if guess == nil || !guess.contradicts(o.entity.Kind.Schema, truth.Life, truth.Row) {
		return
	}
	c, wrong := differences(o.entity, tick, guess, &state{tick, truth.Life, truth.Row})
	var inputs uint64
	var reads core.Reads
	for t := o.confirmed + 1; t <= tick; t++ {
		row := e.match.predictor.knownInput(t)
		if row == nil {
			e.record(c, Unknown, "no state had come for too long to tell")
			return
		}
		inputs, reads = core.Digest(inputs, row), reads|e.reads[t%int64(len(e.reads))]
	}
	q := protocol.Question{About: protocol.AboutCorrection, ID: o.entity.ID, Since: min(o.confirmed, tick), Tick: tick, Inputs: uint16(inputs)}
	stirred := e.stirred(reads, o.entity) // By the time of the answer it may be forgotten.
	e.ask(q, func(a protocol.Answer, lack string) {
		cause, why := Unknown, lack
		if a.Known {
			cause, why = e.causeOf(o.entity, wrong, reads, stirred, a)
		}
		if cause == NotDeterministic && q.Since < e.since { // Too little is known of those steps.
			cause, why = Unknown, "explanations had only just begun, or the server had stalled"
		}
		e.record(c, cause, why)
	})
}

const notDeterministic = "the same state and input gave another result, so the rules are not deterministic: " +
	"look for an unexported field, a clock, or state outside the world"

func (e *explainer) causeOf(own *core.Entity, wrong []int, reads, stirred core.Reads, a protocol.Answer) (Cause, string) {
	switch {
	case overlap(a.Touches, wrong), len(a.Touches) > 0 && !a.OtherInput:
		return ServerChanged, changed(own.Kind, a.Touches)
	case a.OtherInput:
		return LateInput, e.lateness(a.Late)
	}
	if stirred |= e.stirred(reads, own); stirred != 0 {
		return Surroundings, "its step looks at " + e.named(stirred) + ", which this machine does not have as the server did in that tick"
	}
	if rough := reads & a.Unrounded; rough != 0 {
		return Surroundings, "its step looks at " + e.named(rough) + ", which this machine has only rounded to the steps of its fields"
	}
	return NotDeterministic, notDeterministic
}

const unanswered = "the server gave no account of it: explanations had only just begun, or the connection was down"

func overlap(a, b []int) bool {
	return slices.ContainsFunc(a, func(field int) bool { return slices.Contains(b, field) })
}

func (e *explainer) lateness(ticks int64) string {
	if ticks == 0 {
		return "the input had not reached the server, which went on without it"
	}
	return fmt.Sprintf("the input reached the server %d ms late", e.millis(ticks))
}

func changed(k *core.Kind, touches []int) string {
	if slices.Contains(touches, core.Teleported) {
		return "the server teleported it"
	}
	var names []string
	for i := range k.Schema.Fields {
		if slices.Contains(touches, i) {
			names = append(names, k.Schema.Fields[i].Name)
		}
	}
	return "the server changed " + listed(names) + ", outside this player's own steps"
}

// hearEvents looks at a message before it is applied.
func (e *explainer) hearEvents(batch protocol.Events) {
	if len(batch.Entries) > 0 {
		e.journalled = e.now
	}
	for _, o := range batch.Orders {
		e.overrule(o, batch.Number*e.match.game.TicksPerSnapshot())
	}
}

// overrule records an order that sets an Owned entity which the player was running.
func (e *explainer) overrule(o *core.Order, tick int64) {
	list := e.match.predictor.holdings.list
	i := slices.IndexFunc(list, func(h *holding) bool { return h.entity.ID == o.ID && h.entity.Kind == o.Kind })
	if i < 0 || o.Sort != core.Granted {
		return
	}
	if o.Why == core.Disbelieved {
		e.refused = e.now
	}
	switch c, wrong := differences(list[i].entity, tick, &list[i].now, &state{tick, o.State.Life, o.State.Row}); {
	case wrong == nil:
	case o.Why == core.Disbelieved:
		e.record(c, Refused, "the server did not believe what this machine reported, and put it back")
	case o.Why == core.Resumed:
		e.record(c, Interrupted, "the server had lost touch with this machine, and gave it back its own copy")
	case wrong[0] == core.Teleported:
		e.record(c, ServerChanged, changed(o.Kind, wrong))
	default:
		e.record(c, ServerChanged, "the server changed it, which also takes back what it did meanwhile")
	}
}
