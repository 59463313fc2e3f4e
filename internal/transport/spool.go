package transport

import (
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// spoolRoom is the backlog at which a spool takes no more packets.
	spoolRoom = sendQueue * MaxPacket

	// spoolLimit is where it gives up. Only answers to a peer that pings and never reads get that far.
	spoolLimit = 2 * spoolRoom

	// spoolStep is how much of a backlog must leave within stallLimit.
	spoolStep = 4 * MaxPacket
)

var errBacklog = errors.New("the peer asks for answers that it does not read")

// A spool is a socket whose writes never block. What the kernel takes at once goes
// from the writer's own goroutine, which is far cheaper than waking another. A
// goroutine is started only to wait with the rest.
type spool struct {
	net.Conn
	direct *direct // nil if the socket has no way to be tried without waiting
	under  *spool  // if the socket is TLS over a spool, which takes all that is written
	failed func()
	// chatter counts the bytes that have been read, less those that packets have accounted for.
	chatter atomic.Int64

	mu       sync.Mutex
	backlog  []byte
	draining bool // a goroutine is writing the backlog, and may be reading its start
	drained  sync.Cond
	err      error
}

func newSpool(socket net.Conn, failed func()) *spool {
	s := &spool{Conn: socket, direct: newDirect(socket), under: spoolUnder(socket, failed), failed: failed}
	s.drained.L = &s.mu
	return s
}

func (s *spool) readSocket(data []byte) (int, error) {
	if s.direct == nil {
		return s.Conn.Read(data)
	}
	return s.direct.read(data)
}

func (s *spool) Read(data []byte) (int, error) {
	n, err := s.readSocket(data)
	switch {
	case s.chatter.Add(int64(n)) > maxChatter:
		return 0, errChatter
	case errors.Is(err, io.EOF): // The library would take it for the end of a message that was cut off.
		return n, io.ErrUnexpectedEOF
	}
	return n, err
}

func (s *spool) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.backlog)+len(data) > spoolLimit {
		s.fail(errBacklog)
	}
	if s.err != nil {
		return 0, s.err
	}
	s.backlog = append(s.backlog, data...)
	s.send()
	return len(data), nil
}

// add keeps a frame for the next flush or Write, if there is room.
func (s *spool) add(head, body []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil || len(s.backlog)+s.under.waiting() >= spoolRoom {
		return false
	}
	s.backlog = append(append(s.backlog, head...), body...)
	return true
}

// waiting returns the length of the backlog, if there is a spool.
func (s *spool) waiting() int {
	if s == nil {
		return 0
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.backlog)
}

func (s *spool) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.send()
}

// Close gives what is on its way, such as the answer to a farewell, closeLimit to leave.
func (s *spool) Close() error {
	defer time.AfterFunc(closeLimit, func() { cut(s.Conn) }).Stop()
	s.mu.Lock()
	s.settle()
	s.err = net.ErrClosed
	s.mu.Unlock()
	if s.under != nil {
		s.under.mu.Lock()
		s.under.settle()
		s.under.mu.Unlock()
	}
	return s.Conn.Close()
}

// settle waits until the backlog has left, or never will. The caller holds mu.
func (s *spool) settle() {
	for s.draining {
		s.drained.Wait()
	}
}

// send starts the backlog on its way. The caller holds mu.
func (s *spool) send() {
	if s.draining || s.err != nil || len(s.backlog) == 0 {
		return
	}
	if s.under != nil {
		if _, err := s.Conn.Write(s.backlog); err != nil {
			s.fail(err)
		}
		s.backlog = s.backlog[:0]
	} else if s.direct != nil {
		s.forget(s.direct.offer(s.backlog))
	}
	if len(s.backlog) > 0 {
		s.draining = true
		go s.drain()
	}
}

func (s *spool) forget(written int) { s.backlog = s.backlog[:copy(s.backlog, s.backlog[written:])] }

func (s *spool) drain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.backlog) > 0 && s.err == nil {
		step := s.backlog[:min(len(s.backlog), spoolStep)]
		s.mu.Unlock()
		// A socket that takes no deadline is closed, and then the write fails too.
		_ = s.SetWriteDeadline(time.Now().Add(stallLimit))
		written, err := s.Conn.Write(step)
		_ = s.SetWriteDeadline(time.Time{})
		s.mu.Lock()
		if s.forget(written); err != nil {
			s.fail(err)
		}
	}
	s.draining = false
	s.drained.Broadcast()
}

// fail ends the connection, once. The caller holds mu, and may hold the locks that ending takes.
func (s *spool) fail(err error) {
	if s.err != nil {
		return
	}
	s.err = err
	go func() {
		cut(s.Conn)
		s.failed()
	}()
}
