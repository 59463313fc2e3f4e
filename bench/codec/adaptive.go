package main

import "github.com/sametick/sametick/internal/wire"

// adaptive is the codec that guesses along a line, and learns each field's Rice parameter in the course of a packet.
type adaptive struct {
	w      wire.Writer
	coders map[*layout]wire.Coder
	guess  wire.Row
}

func newAdaptive() *adaptive { return &adaptive{coders: map[*layout]wire.Coder{}} }

func (a *adaptive) encode(batches packet) []byte {
	a.w.Truncate(0)
	for _, b := range batches {
		coder := a.fresh(b.layout)
		for j := range b.changes {
			c := &b.changes[j]
			a.guess = append(a.guess[:0], c.base[0]...)
			for _, f := range b.smooth {
				a.guess[f.Index] = linear(b, f, c)
			}
			coder.Write(&a.w, wire.Everyone, c.row, a.guess)
		}
	}
	return a.w.Bytes()
}

func (a *adaptive) decode(data []byte, batches packet) {
	r := wire.NewReader(data)
	for _, b := range batches {
		coder := a.fresh(b.layout)
		for j := range b.changes {
			c := &b.changes[j]
			for _, f := range b.smooth {
				c.row[f.Index] = linear(b, f, c)
			}
			coder.Read(&r, wire.Everyone, c.row)
		}
	}
}

func (a *adaptive) fresh(l *layout) wire.Coder {
	if _, ok := a.coders[l]; !ok {
		a.coders[l] = wire.NewCoder(l.kind.Schema)
	}
	a.coders[l].Reset()
	return a.coders[l]
}
