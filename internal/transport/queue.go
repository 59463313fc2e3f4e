package transport

import (
	"bytes"
	"time"
)

// A queue is the outlet of a carrier whose writes may block. It has a goroutine to wait on them.
type queue struct {
	carrier carrier
	packets chan []byte
	drained chan struct{}
	err     error // set before drained is closed
}

func newQueue(carrier carrier, failed func()) *queue {
	q := &queue{carrier: carrier, packets: make(chan []byte, sendQueue), drained: make(chan struct{})}
	go func() {
		defer close(q.drained)
		if q.err = q.drain(); q.err != nil {
			failed()
		}
	}()
	return q
}

func (q *queue) put(packet []byte) bool {
	if len(q.packets) == sendQueue {
		return false
	}
	q.packets <- bytes.Clone(packet)
	return true
}

func (q *queue) flush() {}

func (q *queue) finish() {
	close(q.packets)
	if <-q.drained; q.err == nil {
		q.carrier.farewell()
	}
}

// drain returns once the queue is closed and empty, or a write fails.
func (q *queue) drain() error {
	stall := time.AfterFunc(stallLimit, q.carrier.abort)
	stall.Stop()
	for packet := range q.packets {
		stall.Reset(stallLimit)
		err := q.carrier.write(packet)
		stall.Stop()
		if err != nil {
			return err
		}
	}
	return nil
}
