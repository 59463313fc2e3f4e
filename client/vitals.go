package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/sametick/sametick/internal/wire"
)

// Vitals say how a connection is doing now. The server's figures and Traffic are zero unless [Client.Explain] is on.
type Vitals struct {
	RoundTrip time.Duration
	// Jitter is how far, on average, a snapshot's delay is from the usual.
	Jitter time.Duration
	// LossUp and LossDown are the shares of packets that lately did not arrive. LossDown is the server's figure.
	LossUp, LossDown float64
	// InputMargin is how long before its tick input reaches the server, on average. Below zero it is late.
	InputMargin time.Duration
	// ViewDelay is how far in the past interpolated entities are drawn.
	ViewDelay time.Duration
	// ServerTick and SlowestTick are the mean and the most that the server's ticks took, over half a second.
	// They are zero if it does not time them, as in a simulation.
	ServerTick, SlowestTick time.Duration
	// Traffic splits all the bytes that have come since explanations were switched on, the largest part first.
	Traffic []Traffic
}

// Traffic is the bytes that one thing has taken: a kind, an event, a journal, relayed "input", or one of
// "headers" (of packets, with their acks, and messages that were sent again), "framing" (ids, ticks and checksums) and "explanations".
type Traffic struct {
	Name   string    `json:"name"`
	Bytes  float64   `json:"bytes"`
	Fields []Traffic `json:"fields,omitempty"` // the largest first
}

// Vitals returns how the connection is doing. It is zero until there is a scene.
func (c *Client) Vitals() Vitals {
	m := c.match()
	if m == nil || !m.drawn {
		return Vitals{}
	}
	t := &m.timing
	v := Vitals{
		RoundTrip: c.stats.RoundTrip, Jitter: t.jitter, LossUp: m.quality.SeenLoss, InputMargin: t.inputMargin(),
		ViewDelay: time.Duration(max(m.world.Present-m.world.Seen, 0) * float64(t.tick)),
	}
	if r := c.records; r != nil {
		v.LossDown, v.ServerTick, v.SlowestTick, v.Traffic = r.pulse.Loss, r.pulse.Tick, r.pulse.SlowestTick, c.traffic()
	}
	return v
}

func (c *Client) traffic() (parts []Traffic) {
	r, g := c.records, c.game
	rest, counted := r.payload-float64(r.answerBytes), map[*wire.Schema]bool{}
	add := func(name string, s *wire.Schema) {
		part := Traffic{Name: name}
		for i := range s.Fields {
			if bytes := float64(float64(r.meter[&s.Fields[i]]) / 8); bytes > 0 && !counted[s] {
				part.Bytes, part.Fields = part.Bytes+bytes, append(part.Fields, Traffic{Name: s.Fields[i].Name, Bytes: bytes})
			}
		}
		if counted[s] = true; part.Bytes > 0 {
			slices.SortStableFunc(part.Fields, largestFirst)
			parts, rest = append(parts, part), rest-part.Bytes
		}
	}
	for _, k := range g.Kinds {
		add(k.Name, k.Schema)
	}
	for _, t := range g.Events {
		add(t.Name, t.Schema)
	}
	for _, t := range g.Journals {
		add(t.Name, t.Schema)
	}
	add("input", g.Input)
	// A message may have begun before explanations did.
	parts = append(parts, Traffic{Name: "headers", Bytes: max(float64(c.stats.BytesDown-r.before)-r.payload, 0)})
	parts = append(parts, Traffic{Name: "framing", Bytes: max(rest, 0)}, Traffic{Name: "explanations", Bytes: float64(r.answerBytes)})
	slices.SortStableFunc(parts, largestFirst)
	return parts
}

func largestFirst(a, b Traffic) int { return cmp.Compare(b.Bytes, a.Bytes) }

// meter returns what is to count the fields in a payload of some bits, or nil.
func (c *Client) meter(bits int) wire.Meter {
	if c.records == nil {
		return nil
	}
	c.records.payload += float64(float64(bits) / 8)
	return c.records.meter
}
