package main

import (
	"math/bits"

	"github.com/sametick/sametick/internal/wire"
)

// narrow is the most bits of a field that is cheaper written whole than as a difference.
const narrow = 8

// A discreteCode lists the fields of an entity that are not smooth and have changed. The plain one gives each as a difference.
type discreteCode struct {
	// thrifty has one bit for a batch in which none changed. It gives no value for a
	// bool, counts a timer from the snapshot's tick, and writes a narrow field whole.
	thrifty bool
}

// skips reports whether a batch says if it has any lists.
func (d discreteCode) skips(b *batch) bool { return d.thrifty && len(b.discrete) > 0 }

func widthOf(f *wire.Field) int { return bits.Len64(uint64(f.Max - f.Min)) }

func (d discreteCode) write(w *wire.Writer, b *batch, c change) {
	next := 0
	for at, f := range b.discrete {
		if !c.touches(f) {
			continue
		}
		if w.Bool(true); !d.thrifty || next < len(b.discrete)-1 {
			w.Count(int64(at - next))
		}
		next = at + 1
		switch v := c.row[f.Index]; {
		case d.thrifty && f.Role == wire.Bool:
		case d.thrifty && f.Role == wire.Timer:
			if w.Bool(v != 0) {
				w.Signed(v - b.tick)
			}
		case d.thrifty && widthOf(f) <= narrow:
			w.Bits(uint64(v-f.Min), widthOf(f))
		default:
			w.Signed(f.Diff(v, c.base[0][f.Index]))
		}
	}
	if next < len(b.discrete) {
		w.Bool(false)
	}
}

func (d discreteCode) read(r *wire.Reader, b *batch, c change) {
	for next := 0; next < len(b.discrete) && r.Bool(); next++ {
		if !d.thrifty || next < len(b.discrete)-1 {
			next += int(r.Count())
		}
		f := b.discrete[next]
		switch v := &c.row[f.Index]; {
		case d.thrifty && f.Role == wire.Bool:
			*v ^= 1
		case d.thrifty && f.Role == wire.Timer:
			if *v = 0; r.Bool() {
				*v = b.tick + r.Signed()
			}
		case d.thrifty && widthOf(f) <= narrow:
			*v = int64(r.Bits(widthOf(f))) + f.Min
		default:
			*v = f.Fit(*v + r.Signed())
		}
	}
}
