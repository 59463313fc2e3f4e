package netsim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

const (
	// usualPingInterval is every ping's default.
	usualPingInterval = time.Second
	// latestReply is how many pings can overtake a reply. In output with no header, one from further back begins another run.
	latestReply = 64
)

// A pingRun is one run of ping. Its requests are indexed by sequence numbers that do not wrap round.
type pingRun struct {
	numbered     bool // its lines have sequence numbers, as all but Windows's do
	whole, ended bool // its header is there; its summary is
	first, last  int64
	replies      map[int64]pingReply
	interval     time.Duration // as its command or its summary gives it, or 0
}

type pingReply struct{ rtt, stamp time.Duration }

// expect notes a header, after which even the first requests can be missed.
func (r *pingRun) expect(fromOne bool) {
	if r.whole = true; fromOne {
		r.first, r.last = 1, 0
	}
}

func (r *pingRun) empty() bool { return r.last < r.first }

// indexOf returns the index nearest to the newest that has a 16-bit sequence number.
func (r *pingRun) indexOf(seq int64) int64 {
	if r.empty() {
		return seq
	}
	return r.last + int64(int16(seq-r.last))
}

// restartsAt reports whether a reply must be of another run, whose header is missing.
func (r *pingRun) restartsAt(seq int64, flagged bool) bool {
	index := r.indexOf(seq)
	_, answered := r.replies[index]
	return !r.empty() && (answered && !flagged && index != r.last || index < r.first-latestReply)
}

// sent notes that a request was made, and returns its index.
func (r *pingRun) sent(seq int64) int64 {
	index := r.indexOf(seq)
	if r.empty() && !r.whole {
		r.first = index
	}
	if index >= r.first-latestReply {
		r.first, r.last = min(r.first, index), max(r.last, index)
	}
	return index
}

// answer keeps the first reply to a request.
func (r *pingRun) answer(index int64, rtt, stamp time.Duration) {
	if r.replies == nil {
		r.replies = map[int64]pingReply{}
	}
	if _, duplicate := r.replies[index]; !duplicate {
		r.replies[index] = pingReply{rtt, stamp}
	}
}

// sumUp takes a Unix summary, which alone tells of requests that were lost at the end. Only iputils's is timed.
func (r *pingRun) sumUp(sent, received int64, timed bool, took time.Duration) error {
	if r.ended = true; r.whole && received > int64(len(r.replies)) {
		return fmt.Errorf("the summary counts %d replies, but %d are above it: use the whole output, of a ping without -q or -f", received, len(r.replies))
	}
	switch {
	case r.whole:
		r.last = max(r.last, r.first+sent-1)
	case timed:
		r.sent(sent)
	default:
		r.sent(sent - 1)
	}
	if sent > 1 && r.interval == 0 {
		r.interval = took / time.Duration(sent-1)
	}
	return nil
}

// tally takes a Windows summary. A request that was interrupted has no line.
func (r *pingRun) tally(sent int64) error {
	r.ended = true
	if lines := r.last + 1; lines > sent || r.whole && lines < sent-1 {
		return fmt.Errorf("the summary counts %d pings, but %d lines above it read as replies or failures: use the output as it was, or delete the summary", sent, lines)
	}
	return nil
}

// pace returns the time between requests. Of stamps it takes the median, which a clock's jump does not move.
func (r *pingRun) pace(answered []int64) time.Duration {
	var steps []time.Duration
	for i := 1; i < len(answered); i++ {
		before, now := r.replies[answered[i-1]], r.replies[answered[i]]
		if step := (now.stamp - now.rtt) - (before.stamp - before.rtt); before.stamp != 0 && now.stamp != 0 && step > 0 {
			steps = append(steps, step/time.Duration(answered[i]-answered[i-1]))
		}
	}
	if slices.Sort(steps); len(steps) > 0 {
		return max(steps[len(steps)/2].Round(time.Millisecond), time.Millisecond)
	}
	return max(cmp.Or(r.interval, usualPingInterval), time.Millisecond)
}

// traceOfPings plays runs one after another. While pings are lost, the delay is that of the last reply.
func traceOfPings(runs []*pingRun) (*Trace, error) {
	t := &Trace{}
	var delay time.Duration
	heard := false
	for _, r := range runs {
		answered := slices.Sorted(maps.Keys(r.replies))
		interval, next := r.pace(answered), r.first
		if r.last-r.first+1 > int64((maxTraceSpan-t.length)/interval) {
			return nil, errors.New("the pings span over a year: cut the file, since it repeats anyway")
		}
		lastUntil := func(end int64, loss float64) {
			if end > next {
				t.rows = append(t.rows, traceRow{t.length, delay, loss})
				t.length, next = t.length+time.Duration(end-next)*interval, end
			}
		}
		for _, index := range answered {
			if rtt := r.replies[index].rtt; rtt <= 2*maxDelay { // No connection outlasts a longer one, so it is as good as lost.
				lastUntil(index, 1)
				delay, heard = rtt/2, true
				lastUntil(index+1, 0)
			}
		}
		lastUntil(r.last+1, 1)
	}
	if !heard {
		return nil, errors.New("no ping in the file got a reply, so it gives no delay: ping an address that answers")
	}
	return t, nil
}
