package snapshot

import "github.com/sametick/sametick/internal/wire"

// closingBits is room enough for the heads of the runs that are still open, and for the end of a packet.
const closingBits = 3*40 + 2*53

// runs gathers records into runs of one op. A run starts with its length, so it is held back until it ends.
type runs struct {
	w     *wire.Writer
	limit int // of the packet, in bits
	op    op
	count int
	body  wire.Writer
	// The listed entities that have been passed over since the last record, which often need no run. One of these is 0.
	resting, deferred int
}

// room returns how many more bits of records fit.
func (r *runs) room() int { return r.limit - closingBits - r.w.Len() - r.body.Len() }

func (r *runs) rest(count int) {
	if count > 0 {
		r.spell(opDeferred, &r.deferred)
		r.resting += count
	}
}

func (r *runs) postpone(count int) {
	r.spell(opResting, &r.resting)
	r.deferred += count
}

// spell makes a run of entities that have been passed over.
func (r *runs) spell(o op, count *int) {
	if *count > 0 {
		r.flush()
		r.op, r.count, *count = o, *count, 0
	}
}

// open returns where to write the records of some entities.
func (r *runs) open(o op, count int) *wire.Writer {
	if o != opPlanned || r.op != o || r.resting+r.deferred > 0 {
		r.turn(o)
	}
	r.count += count
	return &r.body
}

func (r *runs) turn(o op) {
	if o == opWhole || o == opAwaited {
		r.resting = 0 // An id implies that those before it rest.
	}
	if r.spell(opResting, &r.resting); o != opOdd {
		r.spell(opDeferred, &r.deferred)
	}
	if o != r.op {
		r.flush()
	}
	if r.op = o; o == opOdd {
		r.body.Count(int64(r.deferred))
		r.deferred = 0
	}
}

func (r *runs) flush() {
	if r.count == 0 {
		return
	}
	r.w.Count(int64(r.op))
	r.w.Count(int64(r.count - 1))
	r.w.Copy(&r.body, 0, r.body.Len())
	r.body.Truncate(0)
	r.count = 0
}

// end closes the last run of a stretch.
func (r *runs) end() {
	r.spell(opDeferred, &r.deferred)
	r.flush()
	r.w.Count(int64(opEnd))
	r.resting = 0
}
