// Package crew runs one job on every processor at once, for rooms that are too
// big for one.
package crew

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
)

// A Crew is a fixed number of workers. It starts no goroutine before its first Run.
// It is not safe for concurrent use.
type Crew struct {
	count   int
	helpers []*helper // workers 1 and up, once they have been needed
	busy    sync.WaitGroup
	alive   sync.WaitGroup
}

type helper struct {
	jobs    chan func(worker int)
	failure *failure // of the last job
}

// A failure is a panic on another goroutine, with the stack that the caller's would not show.
type failure struct {
	value any
	stack []byte
}

func (f *failure) Error() string { return fmt.Sprintf("%v\n\nin a worker:\n%s", f.value, f.stack) }

// New returns a crew with a worker for each processor that Go may use.
func New() *Crew { return &Crew{count: runtime.GOMAXPROCS(0)} }

// Count returns how many workers there are.
func (c *Crew) Count() int { return c.count }

// Run calls job once for each worker, all at the same time, and returns when all
// have. The caller is worker 0. If a job panics, so does Run, once the others are done.
func (c *Crew) Run(job func(worker int)) {
	for len(c.helpers) < c.count-1 {
		c.hire()
	}
	c.share(job)
	for _, h := range c.helpers {
		if h.failure != nil {
			panic(h.failure)
		}
	}
}

func (c *Crew) share(job func(worker int)) {
	c.busy.Add(len(c.helpers))
	defer c.busy.Wait()
	for _, h := range c.helpers {
		h.jobs <- job
	}
	job(0)
}

func (c *Crew) hire() {
	h := &helper{jobs: make(chan func(int), 1)}
	c.helpers = append(c.helpers, h)
	worker := len(c.helpers)
	c.alive.Go(func() {
		for job := range h.jobs {
			h.do(job, worker)
			c.busy.Done()
		}
	})
}

func (h *helper) do(job func(int), worker int) {
	h.failure = nil
	defer func() {
		if value := recover(); value != nil {
			h.failure = &failure{value, debug.Stack()}
		}
	}()
	job(worker)
}

// Close returns once the crew's goroutines have ended.
func (c *Crew) Close() {
	for _, h := range c.helpers {
		close(h.jobs)
	}
	c.helpers = nil
	c.alive.Wait()
}
