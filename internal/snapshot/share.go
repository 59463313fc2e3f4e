package snapshot

// Workers do parts of a job at once.
type Workers interface {
	// Count returns how many there are. It is at least 1, and never changes.
	Count() int
	// Run calls job once for each worker, numbered from 0, and returns when all have.
	Run(job func(worker int))
}

// A snapshot is worth waking other cores for if it has this many pairs of a client and an entity.
// A client counts as clientWork entities more, for its packets.
const minSharedWork, clientWork = 200_000, 1000

// sharing is what the clients of one snapshot have in common while it is sent.
type sharing struct {
	books     []*book
	booksOpen int
	packets   []*Packet // by worker

	senders []*Sender
	send    func(packet *Packet, client int)
	count   int // of workers
	phase   phase
	job     func(worker int)
}

// A phase is a part of sending a snapshot whose items do not touch each other. None calls game code.
type phase uint8

const (
	looking phase = iota
	choosing
	surveying // both of those
	planning
	encoding
	sending
)

// Send has send write the newest snapshot for each client, by its index among senders. A sender must be given
// every snapshot from its first on. With workers, which may be nil, a big room's calls of send run at once.
func (h *History) Send(senders []*Sender, workers Workers, send func(packet *Packet, client int)) {
	h.senders, h.send, h.count, h.booksOpen = senders, send, 1, 0
	if workers != nil && len(senders)*(len(h.pages)*pageSize+clientWork) >= minSharedWork {
		h.count = workers.Count()
	}
	for len(h.packets) < h.count {
		h.packets, h.job = append(h.packets, newPacket(h)), h.work
	}
	for _, s := range senders {
		s.team = h.world.TeamOf(s.viewer)
	}
	if h.index.tested {
		h.run(workers, looking)
		for _, s := range senders {
			s.test()
		}
		h.run(workers, choosing)
	} else {
		h.run(workers, surveying)
	}
	for _, s := range senders {
		s.order()
	}
	h.run(workers, planning)
	h.run(workers, encoding)
	h.run(workers, sending)
	h.senders = nil
}

func (h *History) run(workers Workers, p phase) {
	if h.phase = p; h.count == 1 {
		h.work(0)
	} else {
		workers.Run(h.job)
	}
}

// work does one worker's share of the phase.
func (h *History) work(worker int) {
	items := len(h.senders)
	switch h.phase {
	case planning:
		items = h.booksOpen
	case encoding:
		items = len(h.pages)
	default:
	}
	for i := items * worker / h.count; i < items*(worker+1)/h.count; i++ {
		switch h.phase {
		case looking, surveying:
			h.senders[i].begin()
			if h.senders[i].look(); h.phase == surveying {
				h.senders[i].choose()
			}
		case choosing:
			h.senders[i].choose()
		case planning:
			h.books[i].plan(h)
		case encoding:
			for _, b := range h.books[:h.booksOpen] {
				b.code(h.pages[i])
			}
		case sending:
			h.send(h.packets[worker], i)
		}
	}
}
