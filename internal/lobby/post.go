package lobby

import (
	"sync"
	"sync/atomic"

	"github.com/sametick/sametick/internal/crew"
	"github.com/sametick/sametick/internal/transport"
)

// crewFlush is how many writes take about a millisecond, and so are worth waking other processors for.
const crewFlush = 128

// A post writes each connection once, when the room has no more to say, however
// many packets that was. Writes are most of what a small packet costs.
type post struct {
	mu      sync.Mutex // a big room sends from several goroutines
	waiting []*outlet

	taken atomic.Int64 // how many of those waiting a worker has begun on
	job   func(worker int)
}

// An outlet is a player's connection as the room sees it. One goroutine at a time sends on it.
type outlet struct {
	*transport.Conn
	post   *post
	listed bool
	traffic
}

func (o *outlet) Send(packet []byte) bool {
	if !o.listed {
		o.listed = true
		o.post.mu.Lock()
		o.post.waiting = append(o.post.waiting, o)
		o.post.mu.Unlock()
	}
	taken := o.Queue(packet)
	if taken {
		o.sent.count(packet)
	}
	return taken
}

// flush sends what is waiting. The caller holds the room's lock, so nothing is being added.
func (p *post) flush(workers *crew.Crew) {
	if p.job == nil {
		p.job = p.work
	}
	if p.taken.Store(0); len(p.waiting) < crewFlush {
		p.work(0)
	} else {
		workers.Run(p.job)
	}
	clear(p.waiting)
	p.waiting = p.waiting[:0]
}

func (p *post) work(int) {
	for i := p.taken.Add(1); i <= int64(len(p.waiting)); i = p.taken.Add(1) {
		o := p.waiting[i-1]
		o.listed = false
		o.Flush()
	}
}
