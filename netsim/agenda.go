package netsim

import (
	"container/heap"
	"time"
)

// An agenda is a virtual clock, and what is to happen on it.
type agenda struct {
	now   time.Duration
	tasks tasks
	added int64
}

type task struct {
	when  time.Duration
	order int64 // settles ties, so that a run is the same every time
	do    func()
}

func (a *agenda) at(when time.Duration, do func()) {
	a.added++
	heap.Push(&a.tasks, &task{when, a.added, do})
}

// runTo does all that is due up to a time.
func (a *agenda) runTo(end time.Duration) {
	for len(a.tasks) > 0 && a.tasks[0].when <= end {
		next := a.tasks[0]
		heap.Pop(&a.tasks)
		a.now = max(a.now, next.when)
		next.do()
	}
	a.now = end
}

type tasks []*task

func (t *tasks) Len() int { return len(*t) }

func (t *tasks) Less(i, j int) bool {
	a, b := (*t)[i], (*t)[j]
	return a.when < b.when || a.when == b.when && a.order < b.order
}

func (t *tasks) Swap(i, j int) { (*t)[i], (*t)[j] = (*t)[j], (*t)[i] }

func (t *tasks) Push(x any) {
	if added, ok := x.(*task); ok {
		*t = append(*t, added)
	}
}

func (t *tasks) Pop() any {
	last := len(*t) - 1
	x := (*t)[last]
	(*t)[last], *t = nil, (*t)[:last]
	return x
}
