package bridge

import (
	"github.com/sametick/sametick/client"
	"github.com/sametick/sametick/geom"
)

// explain switches explanations on or off, and reports the vitals and the records since the last call.
// web/engine/explanation.ts is the reader.
func (b *bridge) explain(on bool) numbers {
	b.client.Explain(on)
	b.out = b.out[:0]
	n, v := &b.out, b.client.Vitals()
	n.add(v.RoundTrip.Seconds(), v.Jitter.Seconds(), v.LossUp, v.LossDown, v.InputMargin.Seconds(), v.ViewDelay.Seconds())
	n.add(v.ServerTick.Seconds(), v.SlowestTick.Seconds(), float64(b.client.Stats().BytesUp))
	n.traffic(v.Traffic)
	corrections, shots := b.client.TakeCorrections(), b.client.TakeShots()
	n.count(len(corrections))
	for _, c := range corrections {
		n.correction(c)
	}
	n.count(len(shots))
	for _, s := range shots {
		n.shot(s)
	}
	return b.out
}

func (n *numbers) traffic(parts []client.Traffic) {
	n.count(len(parts))
	for _, part := range parts {
		n.text(part.Name)
		n.add(part.Bytes)
		n.traffic(part.Fields)
	}
}

func (n *numbers) heading(tick int64, cause client.Cause, why, kind string) {
	n.add(float64(tick))
	n.text(string(cause))
	n.text(why)
	n.text(kind)
}

func (n *numbers) correction(c client.Correction) {
	n.heading(c.Tick, c.Cause, c.Why, c.Kind)
	n.add(float64(c.ID))
	n.count(len(c.Fields))
	for _, d := range c.Fields {
		n.text(d.Name)
		n.add(d.Predicted, d.Actual)
	}
}

func (n *numbers) shot(s client.Shot) {
	n.heading(s.Tick, s.Cause, s.Why, s.Kind)
	n.add(float64(s.Target), s.Rewind.Seconds())
	n.text(s.Rule)
	for _, at := range [...]*geom.Vec3{s.Seen, s.Tested} {
		if n.flag(at != nil) {
			n.add(at.X, at.Y, at.Z)
		}
	}
}
