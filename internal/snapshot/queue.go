package snapshot

// A turn is an entity that waits to be sent.
type turn struct {
	source *source
	rank   float32
}

// before puts equals in order of id, since neighbours share the head of a run.
func (t turn) before(other turn) bool {
	return t.rank > other.rank || t.rank == other.rank && t.source.id < other.source.id
}

// A queue is a binary heap with the highest rank first. Package heap would allocate for each that it gives out.
type queue []turn

func (q queue) order() {
	for i := len(q)/2 - 1; i >= 0; i-- {
		q.sink(i)
	}
}

func (q *queue) pop() {
	last := len(*q) - 1
	(*q)[0] = (*q)[last]
	*q = (*q)[:last]
	q.sink(0)
}

func (q queue) sink(i int) {
	for child := 2*i + 1; child < len(q); i, child = child, 2*child+1 {
		if child+1 < len(q) && q[child+1].before(q[child]) {
			child++
		}
		if !q[child].before(q[i]) {
			return
		}
		q[i], q[child] = q[child], q[i]
	}
}
